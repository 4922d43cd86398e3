"""Fills in the catalogue's sentences: in English, unless the face has another language."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from cardhall.engines.cards.faces import FRENCH, Face
from cardhall.engines.cards.values import NONE
from cardhall.engines.text.card_names import TranslatedFace
from cardhall.engines.text.language import ENGLISH, Text, text_of
from cardhall.engines.text.phrases import CATALOGUE, Phrase, parts_of

SEAT: Final = Text("argument", "seat {number}")
AND: Final = Text("argument", "and")
A_CARD: Final = Text("argument", "a card")
CARDS: Final = Text("argument", "cards")

_parts_of: Final = lru_cache(maxsize=2048)(parts_of)


class Speaker:
    """Writes phrases with these names for the seats and this face for the cards."""

    def __init__(self, names: Sequence[str] = (), face: Face = FRENCH) -> None:
        self.names = names
        self.face = face
        self.language = face.language if isinstance(face, TranslatedFace) else ENGLISH

    def say(self, phrase: Phrase) -> str:
        sentence = CATALOGUE[phrase.key]
        values = dict(zip(sentence.arguments, phrase.values, strict=True))
        parts = sentence.parts
        if self.language is not ENGLISH:
            parts = _parts_of(self.language.for_number(text_of(sentence), values.get(sentence.plural, 0)))
        return "".join(
            [text + (self._write(style, values[name]) if name else "") for text, name, style in parts]
        )

    def cite(self, phrase: Phrase) -> str:
        """The sentence behind the number of its rule, as a refusal is written."""
        return f"{phrase.rule}: {self.say(phrase)}" if phrase.rule else self.say(phrase)

    def name(self, seat: int) -> str:
        name = self.names[seat] if seat < len(self.names) else ""
        return name or self.language.translate(SEAT).format(number=seat)

    def _write(self, style: str, value: Any) -> str:
        if style == "seat":
            return self.name(value)
        if style == "seats":
            return f" {self.language.translate(AND)} ".join([self.name(seat) for seat in value])
        if style == "card":
            return self.language.translate(A_CARD) if value == NONE else self.face.card(value)
        if style == "cards":
            cards = self.face.separator.join([self.face.card(card) for card in value])
            return cards or self.language.translate(CARDS)
        if style == "suit":
            return self.face.suits[int(value)]
        if style == "a_suit":
            return self.face.one_of_suit[int(value)]
        if style == "rank":
            return self.face.rank(value)
        if style == "ranks":
            return self.face.separator.join([self.face.rank(rank) for rank in value])
        return self.say(value) if style == "phrase" else str(value)
