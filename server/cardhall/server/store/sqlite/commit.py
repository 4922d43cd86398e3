"""A commit as SQL."""

import sqlite3

from cardhall.server.runtime.store_errors import Conflict
from cardhall.server.store.contract import EMPTY, Commit, Head


def apply_commit(db: sqlite3.Connection, commit: Commit) -> None:
    part = commit.partition
    heads = {append.log: _head(db, part, append.log) for append in commit.appends}
    for log, expected, _ in commit.appends:
        if expected is not None and expected != heads[log]:
            raise Conflict(f"The log {log} is not as expected.")
    for name, version in commit.expects.items():
        found = db.execute("SELECT version FROM records WHERE part = ? AND name = ?", (part, name)).fetchone()
        if version != (found[0] if found else None):
            raise Conflict(f"The record {name} is not as expected.")

    for log, _, entries in commit.appends:
        for entry in entries:
            position = heads[log].length
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (part, log, position, *entry))
            heads[log] = Head(position + 1, entry.id)
    for name, value in commit.puts.items():
        db.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (part, name, commit.id, value))
    for name in commit.deletes:
        db.execute("DELETE FROM records WHERE part = ? AND name = ?", (part, name))
    for log in commit.drops_logs:
        db.execute("DELETE FROM entries WHERE part = ? AND log = ?", (part, log))
    for index, member in commit.indexes:
        db.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", (part, index, member))
    for index, member in commit.unindexes:
        db.execute("DELETE FROM members WHERE part = ? AND name = ? AND member = ?", (part, index, member))
    for claim in commit.finishes:
        db.execute(
            "DELETE FROM jobs WHERE part = ? AND queue = ? AND name = ? AND token = ?",
            (part, claim.job.queue, claim.job.name, claim.token),
        )
    for _, (queue, name, due_ms), token, _ in commit.hands_back:
        db.execute(
            """UPDATE jobs SET due_ms = ?, attempts = 0, token = NULL
                WHERE part = ? AND queue = ? AND name = ? AND token = ?""",
            (due_ms, part, queue, name, token),
        )
    for queue, name in commit.cancels:
        db.execute("DELETE FROM jobs WHERE part = ? AND queue = ? AND name = ?", (part, queue, name))
    for queue, name, due_ms in commit.schedules:
        db.execute("REPLACE INTO jobs VALUES (?, ?, ?, ?, 0, NULL)", (part, queue, name, int(due_ms)))


def _head(db: sqlite3.Connection, part: int, log: str) -> Head:
    last = db.execute(
        "SELECT position + 1, id FROM entries WHERE part = ? AND log = ? ORDER BY position DESC LIMIT 1",
        (part, log),
    ).fetchone()
    return Head(*last) if last else EMPTY
