"""A language: the translations of texts, and the rule that picks among plural forms."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from cardhall.engines.text.phrases import Sentence

OTHER: Final = "other"  # the plural category that every language has

Wordings = Mapping[str, str]  # by CLDR plural category; only OTHER if the text has no plural


class Text(NamedTuple):
    """Something to translate. A translation holds only while both its context and its English stay."""

    context: str
    english: str


class Language:
    """What it has no translation for, it gives in English."""

    def __init__(self, code: str, texts: Mapping[Text, Wordings], category_of: Callable[[int], str]) -> None:
        self.code = code
        self._texts = texts
        self._category_of = category_of

    def translate(self, text: Text) -> str:
        return self.wordings(text)[OTHER]

    def wordings(self, text: Text) -> Wordings:
        return self._texts.get(text) or {OTHER: text.english}

    def for_number(self, text: Text, number: int) -> str:
        wordings = self.wordings(text)
        return wordings.get(self._category_of(abs(number))) or wordings[OTHER]


def text_of(sentence: Sentence) -> Text:
    return Text(sentence.key, sentence.text)


ENGLISH: Final = Language("en", {}, lambda _: OTHER)
