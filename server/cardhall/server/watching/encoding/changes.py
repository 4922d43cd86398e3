"""A view as serialised pieces, and the changes that lead from one such view to the next."""

from functools import lru_cache
from typing import Final

from cardhall.engines.rules.zones import Zone
from cardhall.engines.views import Sight, Sights
from cardhall.server.watching.encoding import pieces
from cardhall.server.watching.encoding.fields import nested_field, number_field
from cardhall.v1 import table_pb2
from cardhall.wire.cards import encode_sight

# The fields of a View but for its zones, in the order in which the encoder lists them.
STANDING_FIELDS: Final = ("table", "status", "scores", "standing", "winners", "connected", "last_deal")
FIELDS: Final = (
    *STANDING_FIELDS,
    *("revision", "turn", "deadline", "match_deadline", "banks"),
    *("server_time", "seat", "notes", "rank_orders", "card_order", "to_act", "prompt", "choices"),
)

_as_cleared: Final = nested_field(table_pb2.ViewChanges, "cleared")
_as_view: Final = nested_field(table_pb2.ViewChanges, "view")
_as_splice: Final = nested_field(table_pb2.ViewChanges, "splices")
_as_path: Final = nested_field(type(table_pb2.ViewChanges().cleared), "paths")
_as_zone: Final = number_field(table_pb2.Splice, "zone")
_as_start: Final = number_field(table_pb2.Splice, "start")
_as_count: Final = number_field(table_pb2.Splice, "count")


class ViewPieces:
    """One viewer's view at one moment. It never changes, so streams can share it."""

    def __init__(self, fields: list[bytes], zones: list[tuple[Zone, Sights]]) -> None:
        self.fields = fields  # for each of FIELDS, a View with only that; empty if it is absent
        self.zones = zones

    def changes_since(self, last: "ViewPieces") -> bytes:
        """A ViewChanges."""
        cleared, replaced, splices = b"", [], []
        for place, field in enumerate(self.fields):
            if field is last.fields[place] or field == last.fields[place]:
                continue
            if field:
                replaced.append(field)
            else:
                cleared += _as_path(FIELDS[place].encode())
        if self._has_the_zones_of(last):
            for place, (_, sights) in enumerate(self.zones):
                earlier = last.zones[place][1]
                if sights is not earlier and sights != earlier:
                    splices.append(_splice(place, earlier, sights))
        elif self.zones:
            replaced += [pieces.zone(zone, sights) for zone, sights in self.zones]
        else:
            cleared += _as_path(b"zones")
        return b"".join([_as_cleared(cleared) if cleared else b"", _as_view(b"".join(replaced)), *splices])

    def _has_the_zones_of(self, other: "ViewPieces") -> bool:
        return len(self.zones) == len(other.zones) and all(
            zone is other.zones[place][0] for place, (zone, _) in enumerate(self.zones)
        )


def _splice(zone: int, old: Sights, new: Sights) -> bytes:
    """Keeps what the two have in common at each end."""
    start, old_end, new_end = 0, len(old), len(new)
    while start < old_end and start < new_end and _alike(old[start], new[start]):
        start += 1
    while start < old_end and start < new_end and _alike(old[old_end - 1], new[new_end - 1]):
        old_end, new_end = old_end - 1, new_end - 1
    cards = [_card(sight) for sight in new[start:new_end]]
    return _as_splice(b"".join([_as_zone(zone), _as_start(start), _as_count(old_end - start), *cards]))


def _alike(one: object, other: object) -> bool:
    return one is other or one == other


@lru_cache(maxsize=4096)
def _card(sight: Sight) -> bytes:
    return table_pb2.Splice(cards=[encode_sight(sight)]).SerializeToString()
