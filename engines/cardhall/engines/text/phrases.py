"""Whatever a person reads is a phrase: a stable key with typed arguments, and an English sentence."""

from string import Formatter
from typing import Any, Final, NamedTuple

# How a sentence can write an argument, and the type of that argument.
ARGUMENT_TYPES: Final[dict[str, str]] = {
    "seat": "seat",
    "seats": "seats",
    "card": "card",
    "cards": "cards",
    "suit": "suit",
    "a_suit": "suit",  # "a heart"
    "rank": "rank",
    "ranks": "ranks",
    "number": "number",
    "text": "text",
    "phrase": "phrase",
}


class Phrase(NamedTuple):
    """A sentence's key, the values of its arguments in their order, and the rule that it cites."""

    key: str
    values: tuple[Any, ...] = ()
    rule: str = ""

    def under(self, rule: str) -> "Phrase":
        return Phrase(self.key, self.values, rule)


class Sentence:
    """An entry of the catalogue. Making one adds it; calling it with its arguments gives a Phrase.

    The text names each argument in braces, as `{winner:seat}`. An argument that is named after its
    type needs no colon (`{card}`), and any other without one is a number. Values are passed in the
    order in which the text first names them.
    """

    def __init__(self, key: str, text: str, rule: str = "") -> None:
        self.key = key
        self.text = text
        self.rule = rule
        self.parts: list[tuple[str, str, str]] = []  # literal text, then an argument's name and style
        self.arguments: dict[str, str] = {}  # each argument's type
        for literal, name, style, _ in Formatter().parse(text):
            style = style or (name if name in ARGUMENT_TYPES else "number")
            self.parts.append((literal, name or "", style))
            if name:
                self.arguments.setdefault(name, ARGUMENT_TYPES[style])
        if CATALOGUE.setdefault(key, self).text != text:
            raise ValueError(f"the key {key!r} already has another sentence")

    def __call__(self, *values: object) -> Phrase:
        if len(values) != len(self.arguments):
            raise TypeError(f"{self.key} takes {list(self.arguments)}, but got {len(values)} values")
        return Phrase(self.key, values, self.rule)


CATALOGUE: Final[dict[str, Sentence]] = {}
