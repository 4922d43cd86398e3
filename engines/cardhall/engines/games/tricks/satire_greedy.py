"""The greedy player's call in the satires."""

from functools import cache
from typing import Final

from cardhall.engines.cards.values import DIAMONDS, HEARTS, SUIT, total
from cardhall.engines.rules.moves import Move

SUIT_BONUS: Final = {HEARTS: 3, DIAMONDS: 1}
MARGIN: Final = 2  # a hand within this of the average is played closed


@cache
def strengths(pack: tuple[int, ...], heights: tuple[int, ...]) -> tuple[tuple[int, ...], float]:
    """Each card's strength, and the pack's mean."""
    table = tuple([height + SUIT_BONUS.get(SUIT[card], 0) for card, height in enumerate(heights)])
    return table, total(table, pack) / len(pack)


def best_call(hand: tuple[int, ...], pack: tuple[int, ...], heights: tuple[int, ...]) -> Move:
    table, mean = strengths(pack, heights)
    surplus = total(table, hand) - mean * len(hand)
    return Move("active" if surplus > MARGIN else "passive" if surplus < -MARGIN else "closed")
