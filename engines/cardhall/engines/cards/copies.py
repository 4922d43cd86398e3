"""Numbers for the equal cards of a doubled pack, for whoever must count them.

The felt and the events never use these, so nothing can tell a viewer which of two equal cards they saw.
The first copy's number is the card itself, and each later one's is CARD_SLOTS more.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from cardhall.engines.cards.values import CARD_SLOTS

MAX_COPIES: Final = 16


@lru_cache(maxsize=256)
def numbered(pack: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([card + CARD_SLOTS * pack[:place].count(card) for place, card in enumerate(pack)])


def unnumbered(copies: Iterable[int]) -> tuple[int, ...]:
    return tuple([copy % CARD_SLOTS for copy in copies])


def copies_of(card: int) -> range:
    return range(card, CARD_SLOTS * MAX_COPIES, CARD_SLOTS)


@lru_cache(maxsize=1024)
def by_copy(values: tuple[int, ...]) -> tuple[int, ...]:
    """A table that is indexed by card, made to take any copy's number."""
    return (values + (0,) * CARD_SLOTS)[:CARD_SLOTS] * MAX_COPIES
