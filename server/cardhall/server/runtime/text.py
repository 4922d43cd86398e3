"""Users' names, labels and lines of chat, as they may be stored and shown."""

import unicodedata

import regex

from cardhall.engines.errors import quoted
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import MAX_NAME_LENGTH, check_length

_SHRINKS_BY = 4  # composing turns at most so many characters into one
_STEERING = regex.compile(r"[\p{Control}\u202a-\u202e\u2066-\u2069]")
# The last two are Braille's blank and music's, which Unicode counts as symbols.
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Space}\p{Format}\p{Mark}\u2800\U0001d159]")


def clean_line(what: str, text: str, limit: int, reason: str) -> str:
    """One line that is empty or has something to see, and cannot steer a terminal or the text around it."""
    text = " ".join(text.split())
    if len(text) <= _SHRINKS_BY * limit:  # normalising a run of accents takes quadratic time
        text = unicodedata.normalize("NFC", text)
    check_length(what, text, limit)
    if _STEERING.search(text):
        raise invalid(reason, f"{what} cannot hold control characters, as {quoted(text)} does")
    if text and not _VISIBLE.search(text):
        raise invalid(reason, f"{what} needs a character that can be seen, and {text[:20]!a} has none")
    return text


def clean_name(name: str, default: str = "Guest") -> str:
    return clean_line("a name", name, MAX_NAME_LENGTH, "BAD_NAME") or default
