"""The faces that the same cards can wear."""

from typing import Final

from cardhall.engines.cards import RANK_CODES, code_of


class Face:
    """How cards, suits and ranks are written for a person."""

    def __init__(self, name: str, suits: tuple[str, ...], one_of_suit: tuple[str, ...]) -> None:
        self.name = name
        self.suits = suits
        self.one_of_suit = one_of_suit

    def card(self, card: int) -> str:
        return code_of(card)

    def rank(self, rank: int) -> str:
        return RANK_CODES[rank]


FRENCH: Final = Face(
    "french",
    ("clubs", "diamonds", "hearts", "spades", "trumps"),
    ("a club", "a diamond", "a heart", "a spade", "a trump"),
)

FACES: Final[dict[str, Face]] = {face.name: face for face in (FRENCH,)}
