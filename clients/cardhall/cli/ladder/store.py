"""A ladder's settings, bots and results, in a SQLite file that one command at a time may hold."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from cardhall.engines.errors import BadInput

FILE = "ladder.sqlite"
FORMAT = 1
_SCHEMA = f"""
create table settings (json text not null);
create table bots (
    number integer primary key autoincrement, name text not null, spec text not null, directory text not null,
    file text
);
create table results (
    first integer references bots on delete cascade,
    second integer references bots on delete cascade,
    board integer,
    lead real not null,
    first_forfeited integer not null,
    second_forfeited integer not null,
    primary key (first, second, board)
) without rowid;
pragma user_version = {FORMAT};
"""


class Settings(BaseModel):
    game: str
    players: int
    options: dict[str, Any]  # those that were given
    whole_matches: bool
    seed: str
    boards: int = 100
    move_time: float = 10


class Entry(NamedTuple):
    number: int
    name: str
    spec: str  # as `load_bot` takes it
    directory: str  # in which it was added, and runs
    file: str | None  # as the spec names it, if the ladder has a copy


class Result(NamedTuple):
    """One board of two bots, by their numbers. The first has the lower one."""

    first: int
    second: int
    board: int  # from 1
    lead: float  # the first's board score less the second's
    first_forfeited: bool
    second_forfeited: bool


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def settings(self) -> Settings | None:
        row = self._db.execute("select json from settings").fetchone()
        return None if row is None else Settings.model_validate_json(row[0])

    def set_settings(self, settings: Settings) -> None:
        self._db.execute("delete from settings")
        self._db.execute("insert into settings values (?)", [settings.model_dump_json()])

    def bots(self) -> list[Entry]:
        return [Entry(*row) for row in self._db.execute("select * from bots order by number")]

    def add_bot(self, name: str, spec: str, directory: str, file: str | None) -> Entry:
        added = self._db.execute(
            "insert into bots values (null, ?, ?, ?, ?) returning *", [name, spec, directory, file]
        )
        return Entry(*added.fetchone())

    def remove_bot(self, bot: Entry) -> None:
        self._db.execute("delete from bots where number = ?", [bot.number])

    def results(self) -> list[Result]:
        return [Result(*row) for row in self._db.execute("select * from results")]

    def add_result(self, result: Result) -> None:
        self._db.execute("insert into results values (?, ?, ?, ?, ?, ?)", result)
        self.commit()

    def commit(self) -> None:
        """Other changes than results are undone unless this follows."""
        self._db.commit()

    def roll_back(self) -> None:
        self._db.rollback()


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    with closing(sqlite3.connect(folder / FILE, timeout=0)) as db:
        try:
            db.executescript(
                "pragma locking_mode = exclusive; begin exclusive; commit; pragma foreign_keys = on"
            )
        except sqlite3.DatabaseError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise BadInput(
                f"{folder} is in use by another run" if busy else f"{folder / FILE}: {error}"
            ) from None
        version = db.execute("pragma user_version").fetchone()[0]
        if version > FORMAT:
            raise BadInput(f"{folder} was written by a newer cardhall")
        if not version:
            db.executescript(f"begin; {_SCHEMA} commit")
        yield Store(db)
