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
        """The same phrase, citing this rule."""
        return Phrase(self.key, self.values, rule)


def parts_of(text: str) -> list[tuple[str, str, str]]:
    """A sentence in pieces: literal text, then an argument's name and style. Raises ValueError."""
    return [
        (literal, name or "", style or (name if name and name in ARGUMENT_TYPES else "number"))
        for literal, name, style, _ in Formatter().parse(text)
    ]


class Sentence:
    """An entry of the catalogue. Making one adds it; calling it with its arguments gives a Phrase.

    The text names each argument in braces, as `{winner:seat}`. An argument that is named after its
    type needs no colon (`{card}`), and any other without one is a number. Values are passed in the
    order in which the text first names them. `plural` names the number that picks a translation's form.
    """

    def __init__(self, key: str, text: str, rule: str = "", plural: str = "") -> None:
        self.key = key
        self.text = text
        self.rule = rule
        self.plural = plural
        self.parts = parts_of(text)
        self.arguments: dict[str, str] = {}  # each argument's type
        self.narrower: list[tuple[str, Sentence]] = []  # see `without`
        for _, name, style in self.parts:
            if name:
                self.arguments.setdefault(name, ARGUMENT_TYPES[style])
        if plural and self.arguments.get(plural) != "number":
            raise ValueError(f"{key!r} has no number called {plural!r}")
        if CATALOGUE.setdefault(key, self).text != text:
            raise ValueError(f"the key {key!r} already has another sentence")

    def __call__(self, *values: object) -> Phrase:
        if len(values) != len(self.arguments):
            raise TypeError(f"{self.key} takes {list(self.arguments)}, but got {len(values)} values")
        return Phrase(self.key, values, self.rule)

    def without(self, verb: str, narrower: "Sentence") -> "Sentence":
        """For a prompt: a mover who has no legal move with this verb reads the other sentence instead."""
        if not set(narrower.arguments) <= set(self.arguments):
            raise ValueError(f"{narrower.key!r} takes an argument that {self.key!r} lacks")
        self.narrower.append((verb, narrower))
        return self


CATALOGUE: Final[dict[str, Sentence]] = {}
