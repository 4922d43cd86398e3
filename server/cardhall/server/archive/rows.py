"""What goes into the archive and comes out of it, as plain values. Times are milliseconds since 1970."""

import unicodedata
from typing import Any, NamedTuple

from cardhall.v1 import table_pb2

Row = dict[str, Any]  # by the names of a table's columns


class Packed(NamedTuple):
    """A table's logs, compressed."""

    entry_ids: bytes
    entries: bytes
    sheet: bytes
    snapshots: bytes


class Match(NamedTuple):
    """A finished table, as it was read from the store."""

    summary: table_pb2.Table
    version: str  # of the summary's record, which changes with the log
    code: str
    moves: int
    points: list[list[int]]  # for each deal, by seat
    listed: dict[str, int]  # by owner, its position on their list
    packed: Packed


class ChatChanges(NamedTuple):
    """What the store holds of one table's chat."""

    table_id: str
    lines: list[Row]
    deleted: list[str]


class MatchFilter(NamedTuple):
    """Which of a player's matches are wanted. They come newest first."""

    player: str
    game: str
    opponent: str
    since: int
    before: tuple[int, str]  # an end time and a table's id


class Totals(NamedTuple):
    """A player's statistics in one game."""

    game: str
    matches: int
    wins: int
    total_score: int
    run: int
    best_run: int
    last_time: int


class Gain(NamedTuple):
    """What a period's rated matches did for one player."""

    player: str
    gain: int
    matches: int
    wins: int


class DueGuest(NamedTuple):
    """A guest whose tokens may all have expired."""

    id: str
    has_played: bool
    is_mentioned: bool  # by a table or a line of chat that can still be read


def search_name(name: str) -> str:
    """A name as `players.search_name` holds it."""
    return unicodedata.normalize("NFKC", name).casefold()
