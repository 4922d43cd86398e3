"""The engines' events on the wire. Nothing is hidden here: encode only what `as_seen` gave."""

from functools import lru_cache
from typing import Any

from cardhall.engines.cards.notation import CARDS_BY_CODE
from cardhall.engines.cards.values import CARD_SLOTS, PACK_78
from cardhall.engines.narration import is_notable, tell
from cardhall.engines.rules.events import (
    Acted,
    Asked,
    Backs,
    DealBegan,
    DealEnded,
    Event,
    Lacks,
    MatchEnded,
    Moved,
    Noted,
    Said,
    Shown,
    Shuffled,
    StandingChanged,
    Totals,
)
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import Move
from cardhall.engines.text.phrases import Phrase
from cardhall.v1 import events_pb2
from cardhall.wire.cards import (
    decode_audience,
    decode_cards,
    decode_choice,
    decode_move,
    decode_suit,
    encode_audience,
    encode_cards,
    encode_choice,
    encode_move,
    encode_suit,
    optional,
    present,
)
from cardhall.wire.nesting import nesting
from cardhall.wire.phrases import decode_phrase, encode_phrase
from cardhall.wire.sheet import (
    decode_result,
    decode_row,
    decode_standing,
    encode_result,
    encode_row,
    encode_standing,
)

_MADE_ONCE = frozenset([DealBegan, StandingChanged, DealEnded, MatchEnded])
_as_asked = nesting(events_pb2.Event, "asked")


def write_event(out: events_pb2.Event, event: Event, setup: Setup) -> None:
    """Fill an empty message, but for its number."""
    out.MergeFromString(serialised_event(event, setup))


def serialised_event(event: Event, setup: Setup) -> bytes:
    """An Event message without its number."""
    if type(event) is Asked:
        seat, turn, prompt, choices = event
        words, question = _question(setup.game, setup.seats, seat, prompt)
        return words + _as_asked(b"".join([question, _turn_in_asked(turn), *map(_choice_in_asked, choices)]))
    if type(event) is Moved and len(event.cards) > 1:
        return _several_moved(setup.game, setup.seats, event)
    if type(event) in _MADE_ONCE:
        return _encode(event, setup).SerializeToString()
    return _recurring(setup.game, setup.seats, type(event), event)  # type: ignore[arg-type]  # it is hashable


@lru_cache(maxsize=4096)
def _recurring(game: Game, seats: int, kind: type, event: Event) -> bytes:
    """Most events come again and again, at any table of a game. `kind` keeps equal tuples apart."""
    return _encode(event, _plain_setup(game, seats)).SerializeToString()


@lru_cache(maxsize=512)
def _several_moved(game: Game, seats: int, event: Moved) -> bytes:
    """A trick or a hand recurs only for its table's other viewers. The event but for its cards does."""
    alike = Moved(event.source, event.target, event.size, PACK_78[:1], event.seen_by, event.mark)
    message = events_pb2.Event.FromString(_recurring(game, seats, Moved, alike))
    message.moved.cards[:] = message.phrase.arguments[-1].cards.codes[:] = encode_cards(event.cards)
    return message.SerializeToString()


@lru_cache(maxsize=2048)
def _question(game: Game, seats: int, seat: int, prompt: Phrase) -> tuple[bytes, bytes]:
    """An Event without its `asked`, and that without its turn and choices."""
    message = _encode(Asked(seat, 0, prompt, ()), _plain_setup(game, seats))
    asked = message.asked.SerializeToString()
    message.ClearField("asked")
    return message.SerializeToString(), asked


@lru_cache(maxsize=2048)
def _turn_in_asked(turn: int) -> bytes:
    return events_pb2.Asked(turn=turn).SerializeToString()


@lru_cache(maxsize=4096)
def _choice_in_asked(choice: Move) -> bytes:
    return events_pb2.Asked(choices=[encode_choice(choice)]).SerializeToString()


_plain_setup = lru_cache(maxsize=None)(Setup)


def _encode(event: Event, setup: Setup) -> events_pb2.Event:
    phrase = encode_phrase(tell(event, setup))
    return events_pb2.Event(phrase=phrase, notable=is_notable(event), **_kind(event, setup))


def _kind(event: Event, setup: Setup) -> dict[str, Any]:
    zones = [zone.id for zone in setup.layout.zones]
    match event:
        case DealBegan(standing):
            return {"deal_began": encode_standing(standing, setup)}
        case StandingChanged(standing):
            return {"standing_changed": encode_standing(standing, setup)}
        case Shuffled(kept):
            return {"shuffled": {"kept": [zones[zone] for zone in kept]}}
        case Asked(seat, _, prompt, _):
            return {"asked": {"seat": seat, "prompt": encode_phrase(prompt)}}
        case Acted(seat, move, seen_by):
            return {"acted": {"seat": seat, "move": encode_move(move), "audience": encode_audience(seen_by)}}
        case Moved(source, target, size, cards, seen_by, mark):
            seen = _seen(size, cards, seen_by)
            return {"moved": {"source": zones[source], "target": zones[target], "mark": mark, **seen}}
        case Shown(zone, size, cards, seen_by):
            return {"shown": {"zone": zones[zone], **_seen(size, cards, seen_by)}}
        case Noted(name, seat, phrase):
            return {
                "noted": {"name": name, "seat": optional(seat), "phrase": phrase and encode_phrase(phrase)}
            }
        case Said():
            return {"said": {}}
        case Lacks(zone, lacking):
            return {
                "lacks": {
                    "zone": zones[zone],
                    "cards": encode_cards(sorted(lacking.intersection(setup.pack))),
                }
            }
        case Totals(summed, values, totals):
            counted = [card for card in PACK_78 if values[card] and card in setup.pack]
            terms = {"cards": encode_cards(counted), "values": [values[card] for card in counted]}
            return {"totals": {"zones": [zones[zone] for zone in summed], "totals": totals, **terms}}
        case Backs(zone, suits):
            return {"backs": {"zone": zones[zone], "suits": [encode_suit(suit) for suit in suits]}}
        case DealEnded(row):
            return {"deal_ended": encode_row(row, setup)}
        case MatchEnded(result):
            return {"match_ended": encode_result(result)}


def _seen(size: int, cards: tuple[int, ...], seen_by: int) -> dict[str, Any]:
    return {"size": size, "cards": encode_cards(cards), "audience": encode_audience(seen_by)}


def decode_event(event: events_pb2.Event, setup: Setup) -> Event | None:
    """The engines' event, or None for one that is about the table and not its match."""
    zones = setup.layout.by_id
    kind = event.WhichOneof("kind")
    part: Any = getattr(event, kind) if kind else None
    match kind:
        case "deal_began":
            return DealBegan(decode_standing(event.deal_began))
        case "standing_changed":
            return StandingChanged(decode_standing(event.standing_changed))
        case "shuffled":
            return Shuffled(tuple(zones[zone] for zone in event.shuffled.kept))
        case "asked":
            choices = tuple(decode_choice(choice) for choice in part.choices)
            return Asked(part.seat, part.turn, decode_phrase(part.prompt), choices)
        case "acted":
            return Acted(part.seat, decode_move(part.move), decode_audience(part.audience))
        case "moved":
            cards, seen_by = decode_cards(part.cards), decode_audience(part.audience)
            return Moved(zones[part.source], zones[part.target], part.size, cards, seen_by, part.mark)
        case "shown":
            return Shown(
                zones[part.zone], part.size, decode_cards(part.cards), decode_audience(part.audience)
            )
        case "noted":
            phrase = decode_phrase(part.phrase) if part.HasField("phrase") else None
            return Noted(part.name, present(part, "seat"), phrase)
        case "said":
            return Said(decode_phrase(event.phrase))
        case "lacks":
            return Lacks(zones[part.zone], frozenset(decode_cards(part.cards)))
        case "totals":
            values = [0] * CARD_SLOTS
            for code, value in zip(part.cards, part.values, strict=True):
                values[CARDS_BY_CODE[code]] = value
            return Totals(tuple(zones[zone] for zone in part.zones), tuple(values), tuple(part.totals))
        case "backs":
            return Backs(zones[part.zone], tuple(decode_suit(suit) for suit in part.suits))
        case "deal_ended":
            return DealEnded(decode_row(event.deal_ended))
        case "match_ended":
            return MatchEnded(decode_result(event.match_ended))
    return None
