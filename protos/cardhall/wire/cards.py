"""Suits, cards, moves and audiences on the wire."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from cardhall.engines.cards.notation import CARDS_BY_CODE, RANK_CODES, RANKS_BY_CODE, code_of
from cardhall.engines.cards.values import FOOL, NONE, RANK
from cardhall.engines.rules.moves import Move, notation
from cardhall.engines.rules.zones import EVERYONE, MAX_SEATS
from cardhall.engines.views import Sight
from cardhall.v1 import cards_pb2, events_pb2


def optional(value: int) -> int | None:
    """The value for an optional field."""
    return None if value == NONE else value


def present(message: Any, field: str) -> int:
    """The value of an optional field, or NONE."""
    return int(getattr(message, field)) if message.HasField(field) else NONE


def encode_suit(suit: int) -> cards_pb2.Suit:
    return cast(cards_pb2.Suit, suit + 1)


def decode_suit(suit: int) -> int:
    return suit - 1


def encode_cards(cards: Iterable[int]) -> list[str]:
    return [code_of(card) for card in cards]


def decode_cards(codes: Iterable[str]) -> tuple[int, ...]:
    return tuple(CARDS_BY_CODE[code] for code in codes)


@lru_cache(maxsize=4096)
def encode_sight(sight: Sight) -> cards_pb2.Card:
    card = cards_pb2.Card(
        suit=encode_suit(sight.suit), played_by=optional(sight.played_by), won_by=optional(sight.won_by)
    )
    if sight.card != NONE:
        card.code = code_of(sight.card)
        card.rank = RANK_CODES[RANK[sight.card]] if sight.card < FOOL else str(RANK[sight.card])
    if sight.mark:
        card.marks.append(sight.mark)
    return card


def _parts(move: Move) -> dict[str, Any]:
    return {
        "text": notation(move),
        "verb": move.verb,
        "kind": move.kind,
        "cards": encode_cards(move.cards),
        "suit": encode_suit(move.suit),
        "rank": RANK_CODES.get(move.rank, ""),
        "seat": optional(move.seat),
        "tail": move.tail,
        "targets": encode_cards(move.targets),
        "link": move.link,
    }


def _from_parts(parts: cards_pb2.Move | cards_pb2.Choice, amount: int, upto: int = NONE) -> Move:
    cards, rank = decode_cards(parts.cards), RANKS_BY_CODE.get(parts.rank, NONE)
    suit, seat = decode_suit(parts.suit), present(parts, "seat")
    targets = decode_cards(parts.targets)
    return Move(
        parts.verb, parts.kind, cards, suit, rank, seat, amount, parts.tail, upto, targets, parts.link
    )


def encode_move(move: Move) -> cards_pb2.Move:
    return cards_pb2.Move(amount=optional(move.amount), **_parts(move))


def decode_move(move: cards_pb2.Move) -> Move:
    return _from_parts(move, present(move, "amount"))


@lru_cache(maxsize=4096)
def encode_choice(choice: Move) -> cards_pb2.Choice:
    if choice.upto == NONE:
        return cards_pb2.Choice(number=optional(choice.amount), **_parts(choice))
    return cards_pb2.Choice(amount=cards_pb2.Range(min=choice.amount, max=choice.upto), **_parts(choice))


def decode_choice(choice: cards_pb2.Choice) -> Move:
    if choice.HasField("amount"):
        return _from_parts(choice, choice.amount.min, choice.amount.max)
    return _from_parts(choice, present(choice, "number"))


def encode_audience(seen_by: int) -> events_pb2.Audience:
    if seen_by == EVERYONE:
        return events_pb2.Audience(everyone=True)
    return events_pb2.Audience(seats=[seat for seat in range(MAX_SEATS) if seen_by >> seat & 1])


def decode_audience(audience: events_pb2.Audience) -> int:
    return EVERYONE if audience.everyone else sum(1 << seat for seat in audience.seats)
