"""Sets of cards as masks of bits, which cost nothing to copy."""

from functools import cache
from typing import Final

from cardhall.engines.cards.values import CARD_SLOTS, SUIT_CARDS

BIT: Final[tuple[int, ...]] = tuple([1 << card for card in range(CARD_SLOTS)])
SUIT_MASKS: Final[tuple[int, ...]] = tuple([sum([BIT[card] for card in cards]) for cards in SUIT_CARDS])


def mask_of(cards: tuple[int, ...]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


@cache
def mask_of_pack(pack: tuple[int, ...]) -> int:
    return mask_of(pack)
