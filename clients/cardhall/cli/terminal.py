"""Keeps users' text from acting on a terminal."""


def printable(text: str) -> str:
    """The text with each control character written as its escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
