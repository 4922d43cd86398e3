"""Sets of cards as masks of bits, which cost nothing to copy."""

from functools import cache, lru_cache
from typing import Final

from cardhall.engines.cards.copies import MAX_COPIES, copies_of, numbered
from cardhall.engines.cards.values import CARD_SLOTS, SUIT_CARDS

BIT: Final[tuple[int, ...]] = tuple([1 << card for card in range(CARD_SLOTS * MAX_COPIES)])
SUIT_MASKS: Final[tuple[int, ...]] = tuple([sum([BIT[card] for card in cards]) for cards in SUIT_CARDS])


def mask_of(cards: tuple[int, ...]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


@cache
def mask_of_pack(pack: tuple[int, ...]) -> int:
    """With a bit for each copy."""
    return mask_of(numbered(pack))


@lru_cache(maxsize=1024)
def mask_of_copies(cards: frozenset[int], pack: int) -> int:
    """Every copy of these cards that the mask of a pack has."""
    return pack & mask_of(tuple([copy for card in cards for copy in copies_of(card)]))
