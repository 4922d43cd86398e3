"""The part of a view that follows from the viewer's events, on the wire. See nesting.py for the pieces."""

from functools import lru_cache

from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import TAROTS
from cardhall.engines.rules.moves import Move
from cardhall.engines.rules.zones import Zone
from cardhall.engines.text.phrases import Phrase
from cardhall.engines.text.rank_order import rank_orders
from cardhall.engines.views import BACK, Sight, Sights, View
from cardhall.v1 import table_pb2
from cardhall.wire.cards import encode_choice, encode_sight, encode_suit, optional
from cardhall.wire.nesting import nesting
from cardhall.wire.phrases import encode_phrase

_as_zone = nesting(table_pb2.View, "zones")


def write_felt(out: table_pb2.View, view: View) -> None:
    out.MergeFromString(FeltWriter().serialised(view))


class FeltWriter:
    """Serialises one viewer's views in turn, and of each only what has changed."""

    def __init__(self) -> None:
        self._notes: dict[tuple[str, int], Phrase] = {}
        self._notes_part = b""
        self._zones: dict[Zone, tuple[Sights, bytes]] = {}

    def serialised(self, view: View) -> bytes:
        """A View with only the zones, the notes and the order of ranks."""
        if view.notes != self._notes:
            self._notes, self._notes_part = view.notes.copy(), _notes_in_view(*view.notes.items())
        parts = [self._notes_part]
        for zone, sights in view.zones():
            last = self._zones.get(zone)
            if last is not None and (last[0] is sights or last[0] == sights):
                parts.append(last[1])
            else:
                parts.append(_zone_in_view(zone, sights))
                self._zones[zone] = (sights, parts[-1])
        return b"".join(parts)


@lru_cache(maxsize=1024)
def serialised_prompt(seat: int, prompt: Phrase) -> bytes:
    """A View with only who is to act, and what they are to do."""
    return table_pb2.View(to_act=seat, prompt=encode_phrase(prompt)).SerializeToString()


@lru_cache(maxsize=4096)
def serialised_choice(choice: Move) -> bytes:
    """A View with only this choice."""
    return table_pb2.View(choices=[encode_choice(choice)]).SerializeToString()


@lru_cache(maxsize=2048)
def _notes_in_view(*notes: tuple[tuple[str, int], Phrase]) -> bytes:
    view = table_pb2.View()
    for (name, seat), phrase in notes:
        view.notes.add(name=name, seat=optional(seat), phrase=encode_phrase(phrase))
    for suit, ranks in rank_orders(dict(notes)):
        codes = [str(rank) if suit == TAROTS else RANK_CODES[rank] for rank in ranks]
        view.rank_orders.add(suit=encode_suit(suit), ranks=codes)
    return view.SerializeToString()


def _zone_in_view(zone: Zone, sights: Sights) -> bytes:
    if not sights or (sights[0] is BACK and sights.count(BACK) == len(sights)):
        return _backs_in_view(zone, len(sights))
    return _cards_in_view(zone, sights)


@lru_cache(maxsize=2048)
def _backs_in_view(zone: Zone, size: int) -> bytes:
    return _as_zone(_empty_zone(zone) + _card_in_zone(BACK) * size)


@lru_cache(maxsize=512)  # a trick recurs for its table's other viewers
def _cards_in_view(zone: Zone, sights: Sights) -> bytes:
    return _as_zone(b"".join([_empty_zone(zone), *map(_card_in_zone, sights)]))


@lru_cache(maxsize=4096)
def _empty_zone(zone: Zone) -> bytes:
    return table_pb2.Zone(
        id=zone.id,
        role=f"ZONE_ROLE_{zone.kind.role.name}",
        owner=optional(zone.owner),
        layout=f"ZONE_LAYOUT_{zone.kind.spread.name}",
        label=encode_phrase(zone.label),
    ).SerializeToString()


@lru_cache(maxsize=4096)
def _card_in_zone(sight: Sight) -> bytes:
    return table_pb2.Zone(cards=[encode_sight(sight)]).SerializeToString()
