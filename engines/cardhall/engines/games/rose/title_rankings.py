"""How the play changes while one of Subrosa's great titles rules (S5, S9)."""

from functools import cache
from typing import Final

from cardhall.engines.cards.values import NONE, RANK, RANKS_32, SUIT, heights_of, round_the_corner
from cardhall.engines.games.rose.ranking import EITHER, HIGHER, POINTS, Ranking
from cardhall.engines.text.phrases import Phrase, Sentence

NO_RANKS: Final = Sentence("subrosa.no_ranks", "ranks do not count", "S5")
NO_SUITS: Final = Sentence("subrosa.no_suits", "suits do not count", "S5")
NEW_RANKS: Final = Sentence("subrosa.new_ranks", "ranks run {ranks}, and each {rank} is worth {value}", "S5")
SPECIAL: Final = Sentence("subrosa.special", "{suit} are special, and run {ranks}", "S9")

ANY_OF_SUIT: Final = Sentence("subrosa.any_of_suit", "{suit:a_suit} of any rank")
ANY_HIGHER: Final = Sentence("subrosa.any_higher", "any card of higher rank")
EQUAL_JOKER: Final = Sentence("subrosa.equal_joker", "{joker:a_suit} of equal rank")
IN_ORDER: Final = Sentence("subrosa.in_order", "{needs:phrase}, in the order {ranks}")


class TitleRanking(Ranking):
    """Of those declared, the one with the greatest `strength` rules."""

    def __init__(
        self, strength: int, about: Phrase, ranks: tuple[int, ...] = RANKS_32, points: dict[int, int] = POINTS
    ) -> None:
        super().__init__(about.rule, ranks, points)
        self.strength = strength
        self.about = about


class Smalls(TitleRanking):
    """Ranks do not count."""

    def beats(self, card: int, top: int, suit: int, joker: int) -> bool:
        return SUIT[card] in (suit, joker)

    def needs(self, top: int, suit: int, joker: int) -> Phrase:
        return ANY_OF_SUIT(suit) if joker in (NONE, suit) else EITHER(ANY_OF_SUIT(suit), ANY_OF_SUIT(joker))


class Uprising(TitleRanking):
    """The Small Coup and the Great Revolt, which each put a low rank on top and give it a value."""

    def __init__(self, strength: int, rank: int, value: int) -> None:
        ranks = round_the_corner(rank)
        super().__init__(strength, NEW_RANKS(ranks, rank, value), ranks, POINTS | {rank: value})

    def needs(self, top: int, suit: int, joker: int) -> Phrase:
        return IN_ORDER(super().needs(top, suit, joker), self.ranks)


class Rainbow(TitleRanking):
    """Suits do not count."""

    def beats(self, card: int, top: int, suit: int, joker: int) -> bool:
        return super().beats(card, top, SUIT[card], joker)

    def needs(self, top: int, suit: int, joker: int) -> Phrase:
        return ANY_HIGHER() if joker == NONE else EITHER(ANY_HIGHER(), EQUAL_JOKER(joker))


class SpecialSuit(TitleRanking):
    """S9. The suit of a title of seven has an order of its own."""

    def __init__(self, lacking: int) -> None:
        ranks = round_the_corner(RANK[lacking])
        super().__init__(5, SPECIAL(SUIT[lacking], ranks))
        self.special = SUIT[lacking]
        self.special_ranks = ranks
        self.special_heights = heights_of(ranks)

    def beats(self, card: int, top: int, suit: int, joker: int) -> bool:
        if SUIT[top] == self.special:
            return SUIT[card] == self.special and self.special_heights[card] > self.special_heights[top]
        return SUIT[card] == self.special or super().beats(card, top, suit, joker)

    def needs(self, top: int, suit: int, joker: int) -> Phrase:
        if SUIT[top] == self.special:
            return IN_ORDER(HIGHER(self.special), self.special_ranks)
        plain = super().needs(top, suit, NONE if joker == self.special else joker)
        return EITHER(plain, ANY_OF_SUIT(self.special))


SMALLS: Final = Smalls(1, NO_RANKS())
SMALL_COUP: Final = Uprising(2, rank=7, value=5)
RAINBOW: Final = Rainbow(3, NO_SUITS())
GREAT_REVOLT: Final = Uprising(4, rank=10, value=10)


@cache
def special_suit(lacking: int) -> TitleRanking:
    """The ranking after seven of a suit that lacked this card."""
    return SpecialSuit(lacking)
