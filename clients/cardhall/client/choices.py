"""Turns what a bot or an app has picked into a move."""

from collections.abc import Iterable

from cardhall.v1.cards_pb2 import Choice


def move_text(picked: str | Choice, choices: Iterable[Choice] = ()) -> str:
    """The move in notation. A choice that needs a number gets its least, as does the bare text of one."""
    if isinstance(picked, Choice):
        return f"{picked.text} {picked.amount.min}" if picked.HasField("amount") else picked.text
    stem = picked.rpartition(" ")[0]
    meant = [
        each for each in choices if each.text == picked or (each.text == stem and each.HasField("amount"))
    ]
    return move_text(meant[0]) if len(meant) == 1 and meant[0].text == picked else picked
