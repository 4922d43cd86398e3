"""The tables as portable items, and back."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from cardhall.server.store.contract import Entry, Key
from cardhall.server.store.portable import CHUNK, IndexChunk, Item, JobState, LogChunk, Record, Stamp
from cardhall.server.store.sqlite.sweep import save_stamp, stamp_from

DATA_TABLES = ("entries", "records", "members", "jobs")


def dump_items(db: sqlite3.Connection) -> Iterator[Item]:
    """One snapshot, whatever is committed meanwhile. The connection must serve nothing else."""
    db.execute("BEGIN")
    for log, rows in _chunks(db.execute("SELECT * FROM entries ORDER BY part, log, position")):
        yield LogChunk(log, rows[0][2], [Entry(*row[3:]) for row in rows])
    for part, name, version, value in db.execute("SELECT * FROM records ORDER BY part, name"):
        yield Record(Key(part, name), version, value)
    for index, rows in _chunks(db.execute("SELECT * FROM members ORDER BY part, name, member")):
        yield IndexChunk(index, [row[2] for row in rows])
    for row in db.execute("SELECT part, queue, name, due_ms, attempts FROM jobs"):
        yield JobState(*row)
    for row in db.execute("SELECT * FROM stamps"):
        yield stamp_from(*row)


def _chunks(cursor: sqlite3.Cursor) -> Iterator[tuple[Key, list[Any]]]:
    for key, rows in groupby(cursor, lambda row: row[:2]):
        while chunk := list(islice(rows, CHUNK)):
            yield Key(*key), chunk


def load_items(db: sqlite3.Connection, items: Sequence[Item]) -> None:
    for item in items:
        match item:
            case LogChunk(log, start, entries):
                db.execute("DELETE FROM entries WHERE part = ? AND log = ? AND position >= ?", (*log, start))
                rows = [(*log, position, *entry) for position, entry in enumerate(entries, start)]
                db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            case Record(record, version, value):
                db.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (*record, version, value))
            case IndexChunk(index, members):
                db.executemany("REPLACE INTO members VALUES (?, ?, ?)", [(*index, one) for one in members])
            case JobState():
                db.execute("REPLACE INTO jobs VALUES (?, ?, ?, ?, ?, NULL)", item)
            case Stamp():
                save_stamp(db, item)


def clear_tables(db: sqlite3.Connection) -> None:
    for table in (*DATA_TABLES, "stamps"):
        db.execute(f"DELETE FROM {table}")
