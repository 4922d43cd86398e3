"""Text for a terminal."""

import shlex
import sys
from pathlib import Path


def own_command() -> str:
    """How to run this program from another shell, where its virtual environment is not active."""
    script = Path(sys.argv[0]).absolute()
    if script.name != "cardhall":
        return f"{shlex.quote(sys.executable)} -m cardhall.cli"
    inside = script.is_relative_to(Path.cwd()) and script.parent != Path.cwd()
    return shlex.quote(str(script.relative_to(Path.cwd()))) if inside else "cardhall"


def printable(text: str) -> str:
    """The text with each control character written as its escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
