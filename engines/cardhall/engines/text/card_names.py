"""The names of the cards in other languages than English."""

from typing import Final

from cardhall.engines.cards.faces import Face
from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import ACE, CAVALIER, FOOL, JACK, JOKER, KING, QUEEN, RANK, RED_JOKER, SUIT
from cardhall.engines.text.language import Language, Text

_NAMED: Final = {
    FOOL: Text("card", "the Fool"),
    JOKER: Text("card", "the joker"),
    RED_JOKER: Text("card", "the red joker"),
}
TAROT: Final = Text("card", "tarot {number}")
_PATTERN: Final = "{rank} of {suit}"
_COURT: Final = {JACK: "jack", CAVALIER: "cavalier", QUEEN: "queen", KING: "king", ACE: "ace"}


class TranslatedFace(Face):
    """A face in another language, which a Speaker then speaks. It writes names in full, and reads none."""

    def __init__(self, face: Face, language: Language) -> None:
        def translate(english: str) -> str:
            return language.translate(Text(f"face {face.name}", english))

        super().__init__(
            face.name,
            tuple([translate(suit) for suit in face.suits[:4]]),
            tuple([translate(one) for one in face.one_of_suit[:4]]),
            ranks={rank: translate(name) for rank, name in _rank_names(face).items()},
        )
        self.language = language
        self.suits = (*self.suits[:4], *[language.translate(Text("card", suit)) for suit in face.suits[4:]])
        self.one_of_suit = (
            *self.one_of_suit[:4],
            *[language.translate(Text("card", one)) for one in face.one_of_suit[4:]],
        )
        self._pattern = translate(_PATTERN)

    def card(self, card: int) -> str:
        if card in _NAMED:
            return self.language.translate(_NAMED[card])
        if card > FOOL:
            return self.language.translate(TAROT).format(number=RANK[card])
        return self._pattern.format(rank=self.rank(RANK[card]), suit=self.suits[SUIT[card]])


def texts_of_face(face: Face) -> list[Text]:
    own = [_PATTERN, *face.suits[:4], *face.one_of_suit[:4], *_rank_names(face).values()]
    shared = [
        *_NAMED.values(),
        TAROT,
        *[Text("card", name) for name in face.suits[4:] + face.one_of_suit[4:]],
    ]
    return shared + [Text(f"face {face.name}", english) for english in own]


def _rank_names(face: Face) -> dict[int, str]:
    """Those that are words. Where the face has only a letter, it is the usual English word."""
    return _COURT | {rank: face.rank(rank) for rank, code in RANK_CODES.items() if face.rank(rank) != code}
