"""The languages on offer. Each is read when it is first asked for."""

from contextlib import suppress
from functools import cache
from importlib.resources.abc import Traversable
from typing import Final

from cardhall.engines.cards.faces import Face
from cardhall.engines.languages.po_files import plural_rule, read_translations
from cardhall.engines.registry import all_games
from cardhall.engines.rulebooks import resource
from cardhall.engines.text.card_names import TranslatedFace
from cardhall.engines.text.language import ENGLISH, Language

BUILT_IN: Final = "cardhall.engines:languages"
TRANSLATED: Final = ("hr", "it")
LANGUAGES: Final = (ENGLISH.code, *TRANSLATED)


def find_language(tag: str) -> Language:
    """The language of a tag such as "it", "IT-it" or "hr_HR". English if it is not on offer."""
    code = tag.strip()[:8].lower().replace("_", "-").partition("-")[0]
    return _load(code) if code in TRANSLATED else ENGLISH


@cache
def face_in(face: Face, language: Language) -> Face:
    return face if language is ENGLISH else TranslatedFace(face, language)


def po_file(folder: str, code: str) -> Traversable:
    return resource(folder).joinpath(f"{code}.po")


@cache
def _load(code: str) -> Language:
    """A plugin adds translations, but replaces none. Whatever is wrong in its file stays English."""
    texts = read_translations(po_file(BUILT_IN, code), code).sound
    for folder in sorted({game.translations for game in all_games().values()} - {""}):
        with suppress(Exception):  # `cardhall check` tells its author
            texts = read_translations(po_file(folder, code), code).sound | texts
    return Language(code, texts, plural_rule(code))
