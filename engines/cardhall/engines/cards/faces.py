"""The five faces that the same cards can wear: how each is written, and how it is read back."""

import re
from typing import Final

from cardhall.engines.cards.notation import RANK_CODES, RANKS_BY_CODE, SUIT_CODES, code_of
from cardhall.engines.cards.values import (
    ACE,
    CAVALIER,
    FOOL,
    JACK,
    KING,
    LOWER_HOUSE,
    QUEEN,
    RANK,
    SUIT,
    UPPER_HOUSE,
    card_of,
)

_ENGLISH_RANKS: Final = {
    "ten": 10,
    "jack": JACK,
    "cavalier": CAVALIER,
    "queen": QUEEN,
    "king": KING,
    "ace": ACE,
}
_ENGLISH_SUITS: Final = ("clubs", "diamonds", "hearts", "spades")


class Face:
    """One way to name the cards. Suits come as clubs, diamonds, hearts, spades. The rest never differ."""

    def __init__(
        self,
        name: str,
        suits: tuple[str, ...],
        one_of_suit: tuple[str, ...],
        other_names: tuple[str, ...] = _ENGLISH_SUITS,
        ranks: dict[int, str] | None = None,
        link: str = "of",
    ) -> None:
        self.name = name
        self.suits = (*suits, "trumps", "jokers")
        self.one_of_suit = (*one_of_suit, "a trump", "a joker")
        self.separator = ", " if link else " "
        self._ranks = RANK_CODES | (ranks or {})
        self._link = link  # between the rank and the suit; without one, cards are written in notation
        self._rank_words = _ENGLISH_RANKS | {word.lower(): rank for rank, word in (ranks or {}).items()}
        self._suit_words = {
            word.lower(): suit
            for names in (_ENGLISH_SUITS, other_names, suits)
            for suit, word in enumerate(names)
        }
        rank_word, suit_word = "|".join(self._rank_words), "|".join(self._suit_words)
        card = rf"({rank_word}|10|[2-9TJCQKA])[ -]*(?:(?:of|di)[ -]+)?({suit_word})"
        self._words = re.compile(rf"\b(?:{card}|({rank_word})|({suit_word}))\b", re.IGNORECASE | re.ASCII)

    def card(self, card: int) -> str:
        if card >= FOOL or not self._link:
            return code_of(card)
        return f"{self.rank(RANK[card])} {self._link} {self.suits[SUIT[card]]}"

    def short(self, card: int) -> str:
        """The card among others of its suit."""
        return self.card(card) if card >= FOOL or not self._link else self.rank(RANK[card])

    def rank(self, rank: int) -> str:
        return self._ranks[rank]

    def to_notation(self, text: str) -> str:
        """A move or a pack with this face's names put into notation. All else is left as it is."""
        return self._words.sub(self._code, " ".join(text.split()))

    def _code(self, found: re.Match[str]) -> str:
        rank, suit = (found[1] or found[3] or "").lower(), (found[2] or found[4] or "").lower()
        rank_code = RANK_CODES[self._rank_words.get(rank) or RANKS_BY_CODE[rank.upper()]] if rank else ""
        return rank_code + (SUIT_CODES[self._suit_words[suit]] if suit else "")


class Damjanicus(Face):
    """Two houses of four numbers, told apart by letter case: `3p` is 9C and `3P` is KC."""

    def __init__(self) -> None:
        ranks = {rank: f"small {number}" for number, rank in enumerate(LOWER_HOUSE, 1)}
        ranks |= {rank: f"Great {number}" for number, rank in enumerate(UPPER_HOUSE, 1)}
        suits = ("Pinecone", "Quince", "Rose", "Green")
        super().__init__("damjanicus", suits, tuple([f"a {suit}" for suit in suits]), ranks=ranks)

    def card(self, card: int) -> str:
        for house, letters in ((LOWER_HOUSE, "pqrg"), (UPPER_HOUSE, "PQRG")):
            if card < FOOL and RANK[card] in house:
                return f"{house.index(RANK[card]) + 1}{letters[SUIT[card]]}"
        return super().card(card)

    def short(self, card: int) -> str:
        return self.card(card) if " " not in self.card(card) else super().short(card)

    def to_notation(self, text: str) -> str:
        text = re.sub(r"\b([1-4]) ?([pqrgPQRG])\b", _damjanicus_code, super().to_notation(text))
        return re.sub(
            r"(?<=[a-zA-Z] )[pqrg](?=$| [a-zA-Z]{2})",
            lambda letter: SUIT_CODES["pqrg".index(letter[0])],
            text,
        )


def _damjanicus_code(found: re.Match[str]) -> str:
    house = UPPER_HOUSE if found[2].isupper() else LOWER_HOUSE
    return code_of(card_of(house[int(found[1]) - 1], "pqrg".index(found[2].lower())))


FRENCH: Final = Face("french", _ENGLISH_SUITS, ("a club", "a diamond", "a heart", "a spade"), link="")
_OTHERS: Final = (
    Face(
        "italian",
        ("bastoni", "denari", "coppe", "spade"),
        ("a baton", "a coin", "a cup", "a sword"),
        ("batons", "coins", "cups", "swords"),
        {JACK: "fante", CAVALIER: "cavallo", QUEEN: "donna", KING: "re", ACE: "asso"},
        link="di",
    ),
    Face("swiss", ("acorns", "bells", "flowers", "shields"), ("an acorn", "a bell", "a flower", "a shield")),
    Damjanicus(),
    Face(
        "satire",
        ("Ice", "Sun", "Fire", "Leaf"),
        ("Ice", "Sun", "Fire", "Leaf"),
        ("blue", "yellow", "red", "green"),
    ),
)
FACES: Final[dict[str, Face]] = {face.name: face for face in (FRENCH, *_OTHERS)}
