"""Reads and writes PO files. Babel is imported only then, so that a node which speaks English never waits."""

from collections.abc import Callable, Iterable
from gettext import c2py
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Final, NamedTuple

from cardhall.engines.text.language import OTHER, Text, Wordings

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

_SAMPLES: Final = (*range(200), 1_000_000)  # among them is a number of every plural category


class Wanted(NamedTuple):
    """A text that needs a translation."""

    text: Text
    plural: str = ""  # the argument that picks the wording


class Translations(NamedTuple):
    """What a file holds: the sound translations, and for each of the others what is wrong with it."""

    sound: dict[Text, Wordings]
    faults: dict[Text, str]
    plurals: set[Text]


def plural_rule(code: str) -> Callable[[int], str]:
    """Gives a number's CLDR category."""
    from babel import Locale

    return Locale(code).plural_form


def read_translations(file: Traversable, code: str) -> Translations:
    """Raises whatever a file that cannot be read or parsed gives rise to."""
    catalog = _read(file, code)
    form_of, category_of = c2py(catalog.plural_expr), plural_rule(code)
    forms = {category_of(number): form_of(number) for number in reversed(_SAMPLES)}
    found = Translations({}, {}, set())
    for message in catalog:
        if message.id:
            text, strings = _text_of(message), _strings_of(message)
            places = forms if message.pluralizable else {OTHER: 0}
            if message.pluralizable:
                found.plurals.add(text)
            if fault := _fault_in(text, strings, max(places.values()) + 1, message.fuzzy):
                found.faults[text] = fault
            else:
                found.sound[text] = {category: strings[place] for category, place in places.items()}
    return found


def update_file(path: Path, code: str, wanted: Iterable[Wanted]) -> None:
    """Add what is new, and drop what is gone. A sentence whose English has changed is marked fuzzy."""
    from babel.messages.catalog import Catalog
    from babel.messages.pofile import write_po

    catalog = _read(path, code) if path.exists() else Catalog(code, header_comment="", fuzzy=False)
    old = {_text_of(message): message for message in catalog if message.id}
    kept = {each.text: each for each in wanted}
    reworded = {text.context: old[text] for text in old if text not in kept and "." in text.context}
    for text in old:
        catalog.delete(text.english, text.context)
    for text, plural in kept.values():
        before = old.get(text) or (None if " " in text.context else reworded.get(text.context))
        strings = [*(_strings_of(before) if before else []), *[""] * catalog.num_plurals]
        doubtful = before is not None and (before.fuzzy or text not in old) and any(strings)
        message = catalog.add(
            (text.english, text.english) if plural else text.english,
            tuple(strings[: catalog.num_plurals]) if plural else strings[0],
            auto_comments=[f"The plural follows {{{plural}}}."] if plural else [],
            user_comments=before.user_comments if before else [],
            context=text.context,
        )
        message.flags = {"fuzzy"} if doubtful else set()
    written = BytesIO()
    write_po(written, catalog, width=110, ignore_obsolete=True)
    path.write_bytes(written.getvalue().rstrip() + b"\n")


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    """Raises ValueError for a stray brace."""
    return {(name, style, how) for _, name, style, how in Formatter().parse(text) if name is not None}


def _read(file: Traversable, code: str) -> "Catalog":
    from babel.messages.pofile import read_po

    return read_po(BytesIO(file.read_bytes()), code, abort_invalid=True)


def _text_of(message: "Message") -> Text:
    return Text(message.context or "", message.id if isinstance(message.id, str) else message.id[0])


def _strings_of(message: "Message") -> list[str]:
    return [message.string] if isinstance(message.string, str) else list(message.string or ())


def _fault_in(text: Text, strings: list[str], needed: int, fuzzy: bool) -> str:
    if not any(strings):
        return "is not translated"
    if fuzzy:
        return "is marked fuzzy"
    if len(strings) < needed or not all(strings):
        return "lacks a plural form"
    try:
        same = all(placeholders(string) == placeholders(text.english) for string in strings)
    except ValueError:
        return "has a stray brace"
    return "" if same else "has other arguments than the English"
