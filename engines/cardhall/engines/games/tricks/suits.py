"""The suit that each card counts as in a deal, which need not be the one that is printed on it."""

from functools import lru_cache
from typing import Final

from cardhall.engines.cards.masks import mask_of
from cardhall.engines.cards.values import ALL_CARDS, JOKERS, SUIT


class Suits:
    """It never changes, so copies of a deal share it."""

    def __init__(self, of: tuple[int, ...]) -> None:
        self.of = of  # by card
        self.cards = [
            frozenset([card for card in ALL_CARDS if of[card] == suit]) for suit in range(JOKERS + 1)
        ]
        self.masks = [mask_of(tuple(cards)) for cards in self.cards]


PRINTED: Final = Suits(SUIT)


@lru_cache(maxsize=256)
def with_trumps(cards: frozenset[int], trumps: int) -> Suits:
    return Suits(tuple([trumps if card in cards else suit for card, suit in enumerate(SUIT)]))
