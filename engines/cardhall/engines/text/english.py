"""Fills in the catalogue's sentences."""

from collections.abc import Sequence
from typing import Any

from cardhall.engines.cards.faces import FRENCH, Face
from cardhall.engines.cards.values import NONE
from cardhall.engines.text.phrases import CATALOGUE, Phrase


class Speaker:
    """Writes phrases in English, with these names for the seats and this face for the cards."""

    def __init__(self, names: Sequence[str] = (), face: Face = FRENCH) -> None:
        self.names = names
        self.face = face

    def say(self, phrase: Phrase) -> str:
        sentence = CATALOGUE[phrase.key]
        values = dict(zip(sentence.arguments, phrase.values, strict=True))
        return "".join(
            [
                text + (self._write(style, values[name]) if name else "")
                for text, name, style in sentence.parts
            ]
        )

    def cite(self, phrase: Phrase) -> str:
        """The sentence behind the number of its rule, as a refusal is written."""
        return f"{phrase.rule}: {self.say(phrase)}" if phrase.rule else self.say(phrase)

    def name(self, seat: int) -> str:
        return (self.names[seat] if seat < len(self.names) else "") or f"seat {seat}"

    def _write(self, style: str, value: Any) -> str:
        if style == "seat":
            return self.name(value)
        if style == "seats":
            return " and ".join([self.name(seat) for seat in value])
        if style == "card":
            return "a card" if value == NONE else self.face.card(value)
        if style == "cards":
            return self.face.separator.join([self.face.card(card) for card in value]) or "cards"
        if style == "suit":
            return self.face.suits[int(value)]
        if style == "a_suit":
            return self.face.one_of_suit[int(value)]
        if style == "rank":
            return self.face.rank(value)
        if style == "ranks":
            return self.face.separator.join([self.face.rank(rank) for rank in value])
        return self.say(value) if style == "phrase" else str(value)
