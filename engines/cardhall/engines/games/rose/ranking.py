"""Which cards beat the top card (R2), and what the cards are worth (R11)."""

from functools import cache
from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import (
    ACE,
    JACK,
    KING,
    NONE,
    PACK_32,
    QUEEN,
    RANKS_32,
    SUIT,
    by_rank,
    heights_of,
)
from cardhall.engines.text.phrases import Phrase, Sentence

POINTS: Final = {ACE: 4, KING: 3, QUEEN: 2, JACK: 1}

HIGHER: Final = Sentence("rose.higher", "{suit:a_suit} of higher rank")
AS_HIGH: Final = Sentence("rose.as_high", "{joker:a_suit} of equal or higher rank")
EITHER: Final = Sentence("rose.either", "{one:phrase}, or {other:phrase}")


@mypyc_attr(allow_interpreted_subclasses=True)
class Ranking:
    """Which cards beat which. `suit` is the trick's suit, and `joker` is the joker suit or NONE."""

    def __init__(self, rule: str, ranks: tuple[int, ...], points: dict[int, int]) -> None:
        self.rule = rule
        self.ranks = ranks
        self.heights = heights_of(ranks)
        self.values = by_rank(points)

    def beats(self, card: int, top: int, suit: int, joker: int) -> bool:
        if SUIT[card] == joker:
            return self.heights[card] >= self.heights[top]
        return SUIT[card] == suit and self.heights[card] > self.heights[top]

    def needs(self, top: int, suit: int, joker: int) -> Phrase:
        """What it takes to beat the top card."""
        if joker == NONE:
            return HIGHER(suit)
        return AS_HIGH(joker) if suit == joker else EITHER(HIGHER(suit), AS_HIGH(joker))


USUAL: Final = Ranking("R2", RANKS_32, POINTS)


@cache
def beaters(ranking: Ranking, top: int, suit: int, joker: int) -> frozenset[int]:
    return frozenset([card for card in PACK_32 if ranking.beats(card, top, suit, joker)])
