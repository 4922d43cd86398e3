"""The moves that a search compares."""

from collections.abc import Sequence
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
    """At most twice greedy's amount: one deal's score would stake everything on the slightest edge."""
    if high - low < FEW_AMOUNTS:
        return list(range(low, high + 1))
    return [min(high, amount) for amount in (low, (low + near) // 2, near + max(1, near // 8), 2 * near)]
