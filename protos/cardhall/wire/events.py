"""The engines' events on the wire. Nothing is hidden here: encode only what `as_seen` gave."""

from typing import Any

from cardhall.engines.cards.notation import CARDS_BY_CODE
from cardhall.engines.cards.values import CARD_SLOTS
from cardhall.engines.narration import is_notable, tell
from cardhall.engines.rules.events import (
    Acted,
    Arranged,
    Asked,
    Backs,
    DealBegan,
    DealEnded,
    Event,
    Lacks,
    MatchEnded,
    Moved,
    Noted,
    Revealed,
    Said,
    Shown,
    Shuffled,
    StandingChanged,
    Totals,
)
from cardhall.engines.setup import Setup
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
from cardhall.wire.phrases import decode_phrase, encode_phrase
from cardhall.wire.sheet import (
    decode_result,
    decode_row,
    decode_standing,
    encode_result,
    encode_row,
    encode_standing,
)


def encode_event(event: Event, setup: Setup) -> events_pb2.Event:
    """Without its number."""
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
        case Asked(seat, turn, prompt, choices):
            offered = [encode_choice(choice) for choice in choices]
            return {
                "asked": {"seat": seat, "turn": turn, "prompt": encode_phrase(prompt), "choices": offered}
            }
        case Acted(seat, move, seen_by, secret):
            audience = encode_audience(seen_by)
            return {
                "acted": {"seat": seat, "move": encode_move(move), "audience": audience, "secret": secret}
            }
        case Revealed(seat, move):
            return {"revealed": {"seat": seat, "move": encode_move(move)}}
        case Arranged(cards):
            return {"arranged": {"cards": encode_cards(cards)}}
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
            counted = [card for card in sorted(set(setup.pack)) if values[card]]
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
            return Acted(part.seat, decode_move(part.move), decode_audience(part.audience), part.secret)
        case "revealed":
            return Revealed(part.seat, decode_move(part.move))
        case "arranged":
            return Arranged(decode_cards(part.cards))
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
