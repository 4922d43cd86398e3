"""What the engines raise for bad input. Each message names the cause, and nothing has changed."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches

from cardhall.engines.text.english import Speaker
from cardhall.engines.text.phrases import Phrase


class BadInput(ValueError):
    """The base of them all. `reason` is a stable name for programs."""

    reason = "BAD_INPUT"


class UnknownGame(BadInput):
    reason = "UNKNOWN_GAME"


class UnknownBot(BadInput):
    reason = "UNKNOWN_BOT"


class BadSeatCount(BadInput):
    reason = "BAD_SEAT_COUNT"


class BadOption(BadInput):
    reason = "BAD_OPTION"


class BadPack(BadInput):
    reason = "BAD_PACK"


class BadRecord(BadInput):
    reason = "BAD_RECORD"


class RefusedMove(BadInput):
    """A move was not made. `phrase` says why, and can be translated."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(Speaker().cite(phrase))
        self.phrase = phrase


class MalformedMove(RefusedMove):
    """The text is no move of this game."""

    reason = "MALFORMED_MOVE"


class IllegalMove(RefusedMove):
    """The rules forbid the move now."""

    reason = "ILLEGAL_MOVE"


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    return reprlib.repr(value)


def no_such(what: str, name: object, names: Iterable[str]) -> str:
    """A message for an unknown name, with the nearest known one and the whole list."""
    known = list(names)
    nearest = get_close_matches(str(name)[:64].strip().lower(), known, n=1, cutoff=0.5)
    guess = f"; did you mean {nearest[0]!r}?" if nearest else "."
    return f"there is no {what} {quoted(name)}{guess} The choices are: {', '.join(known)}"
