"""What a person may type for a move, besides its whole notation."""

from collections.abc import Sequence
from contextlib import suppress

from cardhall.engines.cards.faces import Face
from cardhall.engines.cards.notation import codes_of, plain, read_cards
from cardhall.v1.cards_pb2 import Choice


class Unclear(Exception):
    """The message says what to type."""


def complete(typed: str, choices: Sequence[Choice], face: Face) -> str:
    """A move in notation. The verb may be left out where only one fits; the server judges the rest."""
    text = face.to_notation(typed)
    if not text:
        if len(choices) == 1 and not choices[0].HasField("amount"):
            return choices[0].text
        raise Unclear("type one of the moves, or `help`")
    meant = [choice.text for choice in choices if choice.text.upper().partition(" ")[2] == plain(text)]
    if text.isascii() and text.isdigit():
        meant += [f"{choice.text} {text}" for choice in choices if choice.HasField("amount")]
    with suppress(ValueError):
        cards = codes_of(read_cards(text))
        verbs = list(dict.fromkeys(choice.verb for choice in choices if choice.cards))
        fitting = [choice.text for choice in choices if cards and " ".join(choice.cards) == cards]
        meant = fitting or meant or [f"{verb} {cards}" for verb in verbs[:1]]
    if len(meant) > 1:
        raise Unclear("say which: " + " or ".join(meant))
    return meant[0] if meant else text
