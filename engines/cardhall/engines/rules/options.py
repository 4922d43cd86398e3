"""A game's options: their types, bounds and defaults, and how a user's values are read."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import Final, NamedTuple

from cardhall.engines.errors import BadOption, quoted
from cardhall.engines.text.phrases import Sentence

Value = bool | int | str | tuple[int, ...]

MAX_SCORE: Final = 1_000_000
MAX_TEXT: Final = 1_000  # of a name or a value
_FLAG_WORDS: Final = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class OptionType(Enum):
    FLAG = "flag"
    NUMBER = "number"
    WORD = "word"
    SEAT = "seat"  # up to the last seat or `high`, whichever is less; that is also its default
    NUMBER_PER_SEAT = "number_per_seat"  # partners alike; empty by default


class Option(NamedTuple):
    """A setting that a game offers, with its type, bounds and default."""

    name: str
    about: Sentence  # what it does, and by which rule
    type: OptionType
    default: Value
    low: int = 0
    high: int = 0
    words: tuple[str, ...] = ()
    other_defaults: tuple[tuple[int, int], ...] = ()  # a number of seats, and the default for so many
    label: str = ""  # its name for people; by default made from `name`
    word_labels: tuple[str, ...] = ()  # and those of its words


def flag(name: str, about: Sentence, label: str = "") -> Option:
    """An option that is off unless asked for."""
    return Option(name, about, OptionType.FLAG, False, label=label)


def number(name: str, about: Sentence, default: int, low: int, high: int, label: str = "") -> Option:
    """An option whose value is a whole number from `low` to `high`."""
    return Option(name, about, OptionType.NUMBER, default, low, high, label=label)


def word(
    name: str, about: Sentence, *words: str, label: str = "", word_labels: tuple[str, ...] = ()
) -> Option:
    """An option whose value is one of these words, by default the first."""
    return Option(name, about, OptionType.WORD, words[0], words=words, label=label, word_labels=word_labels)


# C8. A game changes one of these by listing its own under the same name.
FIRST_DEALER: Final = Option(
    "first_dealer",
    Sentence("option.first_dealer", "the seat that deals first", "C8"),
    OptionType.SEAT,
    14,
    0,
    14,
)
START_SCORES: Final = Option(
    "start_scores",
    Sentence("option.start_scores", "each seat's score at the start of the first game", "C8"),
    OptionType.NUMBER_PER_SEAT,
    (),
    -MAX_SCORE,
    MAX_SCORE,
    label="Starting scores",
)
MAX_DEALS: Final = number(
    "max_deals",
    Sentence("option.max_deals", "the match ends after this many deals", "C8"),
    200,
    1,
    10_000,
    "Most deals",
)


def snake_case(text: str) -> str:
    """Text that is too long for a name is left as it is, and so matches none."""
    return text if len(text) > MAX_TEXT else re.sub(r"[\s_-]+", "_", text.strip().lower())


def default_value(option: Option, seats: int) -> Value:
    for count, default in option.other_defaults:
        if count == seats:
            return default
    return min(option.high, seats - 1) if option.type is OptionType.SEAT else option.default


def read_value(option: Option, given: object, sides: Sequence[tuple[int, ...]]) -> Value:
    """A value from JSON or from a command line. Raises BadOption with what the option allows."""
    seats = sum([len(side) for side in sides])
    text = snake_case(given) if isinstance(given, str) else ""
    high = min(option.high, seats - 1) if option.type is OptionType.SEAT else option.high
    value: Value | None
    if option.type is OptionType.FLAG:
        allowed = "true or false"
        value = given if isinstance(given, bool) else _FLAG_WORDS.get(text)
    elif option.type is OptionType.WORD:
        allowed = " or ".join(option.words)
        value = text if text in option.words else None
    elif option.type is OptionType.NUMBER_PER_SEAT:
        allowed = f"{seats} whole numbers from {option.low} to {high}, one for each seat, partners alike"
        value = _read_per_seat(given, option, sides)
    else:
        allowed = f"a whole number from {option.low} to {high}"
        value = read_whole(given, option.low, high)
    if value is None:
        raise BadOption(f"the option {option.name} must be {allowed}, not {quoted(given)}")
    return value


def read_whole(given: object, low: int, high: int) -> int | None:
    """A whole number within bounds, which JSON may write as 1.0 and a command line as text."""
    if isinstance(given, bool) or not isinstance(given, int | float | str):
        return None
    try:
        exact = float(given)
    except (ValueError, OverflowError):
        return None
    return int(exact) if exact.is_integer() and low <= exact <= high else None


def _read_per_seat(given: object, option: Option, sides: Sequence[tuple[int, ...]]) -> tuple[int, ...] | None:
    listed = re.findall(r"[^\s,\[\]]+", given) if isinstance(given, str) and len(given) <= MAX_TEXT else given
    if not isinstance(listed, list | tuple):
        return None
    if not listed:
        return ()
    if len(listed) != sum([len(side) for side in sides]):
        return None
    read = [read_whole(item, option.low, option.high) for item in listed]
    if None in read or any(read[seat] != read[side[0]] for side in sides for seat in side):
        return None
    return tuple([item for item in read if item is not None])
