"""The moves that a search compares."""

from collections.abc import Sequence
from math import isqrt
from typing import Final

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.moves import Move, with_amount

FEW_AMOUNTS: Final = 5


def candidates(choices: Sequence[Move], favourite: Move) -> list[Move]:
    """Greedy's move first, then every other choice, with a few amounts from each range."""
    moves = [favourite]
    for choice in choices:
        if choice.upto == NONE:
            moves.append(choice)
        else:
            in_range = with_amount(choice, favourite.amount) == favourite
            amounts = _amounts(choice.amount, choice.upto, favourite.amount if in_range else choice.amount)
            moves += [with_amount(choice, amount) for amount in amounts]
    return list(dict.fromkeys(moves))


def _amounts(low: int, high: int, near: int) -> list[int]:
    """Some near greedy's amount, and some up to the most."""
    if high - low < FEW_AMOUNTS:
        return list(range(low, high + 1))
    return [min(high, amount) for amount in (low, near + max(1, near // 8), isqrt((near + 1) * high), high)]
