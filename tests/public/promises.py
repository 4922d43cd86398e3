"""Compares the list of what is public with what the code offers today."""

from pathlib import Path
from typing import NamedTuple

from tests.public.commands import command_lines
from tests.public.names import OPTIONAL, python_lines

LIST = Path(__file__).with_name("public.txt")


class Difference(NamedTuple):
    broken: list[str]
    unlisted: list[str]


def compare(listed, offered):
    """An argument may become optional. One that is new must be optional, unless what takes it is new too."""
    kept = offered | {line.removesuffix(OPTIONAL) for line in offered}
    new = offered - listed
    old_calls = {line.removesuffix(" is async").removesuffix(" is callable") for line in listed}
    required = {
        line
        for line in new
        if " takes " in line and line.split(" takes ")[0] in old_calls and OPTIONAL not in line
    }
    broken = [f"gone: {line}" for line in listed - kept] + [f"now required: {line}" for line in required]
    return Difference(sorted(broken), sorted(new - required))


def compare_with_today(node, folder):
    listed = {line for line in LIST.read_text().splitlines() if line and not line.startswith("#")}
    return compare(listed, {*python_lines(listed), *command_lines(node, folder)})
