"""The parts of events and views that recur at any table of a game, each serialised once."""

from functools import lru_cache
from typing import Final

from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.engines.cards.values import PACK_78
from cardhall.engines.rules.events import (
    Asked,
    DealBegan,
    DealEnded,
    Event,
    MatchEnded,
    Moved,
    StandingChanged,
)
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import Move
from cardhall.engines.rules.zones import Zone
from cardhall.engines.setup import Setup
from cardhall.engines.text.phrases import Phrase
from cardhall.engines.views import BACK, Sight, Sights
from cardhall.server.tables.messages import event_message
from cardhall.server.tables.state import SeatChanged
from cardhall.server.watching.encoding.fields import nested_field, number_field
from cardhall.v1 import events_pb2, table_pb2
from cardhall.wire.cards import encode_cards, encode_choice, encode_sight
from cardhall.wire.phrases import encode_phrase
from cardhall.wire.views import NamedNote, encode_notes, encode_zone

_MADE_ONCE: Final = frozenset([DealBegan, StandingChanged, DealEnded, MatchEnded])
_as_asked: Final = nested_field(events_pb2.Event, "asked")
_as_turn: Final = number_field(events_pb2.Asked, "turn")
_as_zone: Final = nested_field(table_pb2.View, "zones")
_as_seconds: Final = lru_cache(maxsize=256)(number_field(Timestamp, "seconds"))
_as_nanos: Final = lru_cache(maxsize=1000)(number_field(Timestamp, "nanos"))
_default_setup: Final = lru_cache(maxsize=None)(Setup)


def event(seen: Event | SeatChanged, setup: Setup) -> bytes:
    """An Event without its number."""
    if type(seen) is Asked:
        seat, turn, prompt, choices = seen
        words, question = _question(setup.game, setup.seats, seat, prompt)
        return words + _as_asked(b"".join([question, _as_turn(turn), *map(_choice_in_asked, choices)]))
    if type(seen) is Moved and len(seen.cards) > 1:
        return _several_moved(setup.game, setup.seats, seen)
    if type(seen) in _MADE_ONCE:
        return event_message(seen, setup).SerializeToString()
    return _recurring(setup.game, setup.seats, type(seen), seen)  # type: ignore[arg-type]  # it is hashable


@lru_cache(maxsize=4096)
def _recurring(game: Game, seats: int, kind: type, seen: Event | SeatChanged) -> bytes:
    """`kind` keeps equal tuples apart."""
    return event_message(seen, _default_setup(game, seats)).SerializeToString()


@lru_cache(maxsize=512)
def _several_moved(game: Game, seats: int, moved: Moved) -> bytes:
    """A trick or a hand recurs only for its table's other viewers. The event but for its cards does."""
    alike = Moved(moved.source, moved.target, moved.size, PACK_78[:1], moved.seen_by, moved.mark)
    message = events_pb2.Event.FromString(_recurring(game, seats, Moved, alike))
    message.moved.cards[:] = message.phrase.arguments[-1].cards.codes[:] = encode_cards(moved.cards)
    return message.SerializeToString()


@lru_cache(maxsize=2048)
def _question(game: Game, seats: int, seat: int, prompt: Phrase) -> tuple[bytes, bytes]:
    """An Event without its `asked`, and that without its turn and choices."""
    message = event_message(Asked(seat, 0, prompt, ()), _default_setup(game, seats))
    asked = message.asked.SerializeToString()
    message.ClearField("asked")
    return message.SerializeToString(), asked


@lru_cache(maxsize=4096)
def _choice_in_asked(move: Move) -> bytes:
    return events_pb2.Asked(choices=[encode_choice(move)]).SerializeToString()


# Each of the rest gives a View with only what it is named for.


@lru_cache(maxsize=4096)
def choice(move: Move) -> bytes:
    return table_pb2.View(choices=[encode_choice(move)]).SerializeToString()


@lru_cache(maxsize=1024)
def prompt(phrase: Phrase) -> bytes:
    return table_pb2.View(prompt=encode_phrase(phrase)).SerializeToString()


@lru_cache(maxsize=2048)
def notes(*named: NamedNote) -> list[bytes]:
    return each_field(encode_notes(*named), ("notes", "rank_orders"))


@lru_cache(maxsize=256)
def card_order(cards: tuple[int, ...]) -> bytes:
    return table_pb2.View(card_order=encode_cards(cards)).SerializeToString()


def each_field(view: table_pb2.View, names: tuple[str, ...]) -> list[bytes]:
    present = {field.name: value for field, value in view.ListFields()}
    return [
        table_pb2.View(**{name: present[name]}).SerializeToString() if name in present else b""
        for name in names
    ]


def timestamp(milliseconds: int) -> bytes:
    """A Timestamp, and not a View."""
    seconds, nanos = milliseconds // 1000, milliseconds % 1000 * 1_000_000
    return _as_seconds(seconds) + _as_nanos(nanos) if nanos else _as_seconds(seconds)


def zone(place: Zone, sights: Sights) -> bytes:
    if not sights or (sights[0] is BACK and sights.count(BACK) == len(sights)):
        return _as_zone(_empty_zone(place) + _card(BACK) * len(sights))
    return _open_zone(place, sights)


@lru_cache(maxsize=512)  # a trick recurs for its table's other viewers
def _open_zone(place: Zone, sights: Sights) -> bytes:
    return _as_zone(b"".join([_empty_zone(place), *map(_card, sights)]))


@lru_cache(maxsize=4096)
def _empty_zone(place: Zone) -> bytes:
    return encode_zone(place, ()).SerializeToString()


@lru_cache(maxsize=4096)
def _card(sight: Sight) -> bytes:
    return table_pb2.Zone(cards=[encode_sight(sight)]).SerializeToString()
