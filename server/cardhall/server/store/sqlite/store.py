"""The store's calls on SQLite. Reads have their own connection, which sees only what is on disk."""

import sqlite3
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

from cardhall.server.runtime.store_errors import Conflict, StoreError, StoreFull
from cardhall.server.store.contract import Claim, Commit, Entry, Key, Stored, Sweep
from cardhall.server.store.listeners import Listeners
from cardhall.server.store.portable import Item, PortableStore, Purpose, Stamp
from cardhall.server.store.repeats import was_applied
from cardhall.server.store.sqlite.commit import apply_commit
from cardhall.server.store.sqlite.dump import DATA_TABLES, clear_tables, dump_items, load_items
from cardhall.server.store.sqlite.file import connect, is_importing, open_file, store_error
from cardhall.server.store.sqlite.sweep import DUE_JOBS, claim_jobs, stamp_partition
from cardhall.server.store.sqlite.writer import GroupWriter

# Idle sweeps reach the disk once in this time, so after a crash an outage seems up to this much longer.
_STAMP_SAVED_MS = 1_000


class SqliteStore(PortableStore):
    def __init__(self, path: Path, purpose: Purpose) -> None:
        self._path = path.resolve()
        self.location = f"sqlite:///{self._path}"
        with ExitStack() as held:
            self._writer = GroupWriter(open_file(self._path, purpose, held), self._path)
            self._reader = held.enter_context(closing(connect(self._path)))
            self._held = held.pop_all()
        self._stamps: dict[int, Stamp] = {}
        self._listeners = Listeners()

    async def commit(self, commit: Commit) -> None:
        try:
            await self._writer.write(lambda db: apply_commit(db, commit), lambda: self._notify(commit))
        except (Conflict, StoreFull):
            if not await was_applied(self, commit):
                raise

    async def read(self, log: Key, start: int, limit: int) -> list[Entry]:
        sql = "SELECT id, data FROM entries WHERE part = ? AND log = ? AND position >= ? ORDER BY position"
        return [Entry(*row) for row in self._rows(f"{sql} LIMIT ?", *log, start, max(limit, 0))]

    async def read_last(self, log: Key, limit: int) -> list[Entry]:
        sql = "SELECT id, data FROM entries WHERE part = ? AND log = ? ORDER BY position DESC LIMIT ?"
        return [Entry(*row) for row in reversed(self._rows(sql, *log, max(limit, 0)))]

    async def get(self, record: Key) -> Stored | None:
        rows = self._rows("SELECT value, version FROM records WHERE part = ? AND name = ?", *record)
        return Stored(*rows[0]) if rows else None

    async def members(self, index: Key, after: str, limit: int) -> list[str]:
        sql = "SELECT member FROM members WHERE part = ? AND name = ? AND member > ? ORDER BY member LIMIT ?"
        return [member for (member,) in self._rows(sql, *index, after, max(limit, 0))]

    async def count(self, index: Key) -> int:
        return self._count("members WHERE part = ? AND name = ?", *index)

    async def sweep(
        self,
        partition: int,
        queue: str,
        *,
        now_ms: int,
        due_by_ms: int,
        lease_ms: int,
        limit: int,
        after_failure: bool = False,
    ) -> Sweep:
        last = self._stamps.get(partition)
        saved_lately = last is not None and now_ms // _STAMP_SAVED_MS == last.at_ms // _STAMP_SAVED_MS
        any_due = limit > 0 and self._rows(DUE_JOBS, partition, queue, due_by_ms, 1)
        if last is not None and saved_lately and not any_due and not after_failure:
            self._stamps[partition] = last._replace(at_ms=max(last.at_ms, now_ms))
            return Sweep([], list(last.outages))

        def change(db: sqlite3.Connection) -> tuple[list[Claim], Stamp, bool]:
            asked = (now_ms, due_by_ms, lease_ms, max(limit, 0), not after_failure)
            claims = claim_jobs(db, partition, queue, *asked)
            return claims, *stamp_partition(db, partition, now_ms, self._stamps.get(partition), after_failure)

        claims, stamp, set_back = await self._writer.write(change)
        at_ms = stamp.at_ms if set_back else max(stamp.at_ms, self._stamps.get(partition, stamp).at_ms)
        self._stamps[partition] = stamp._replace(at_ms=at_ms)
        return Sweep(claims, list(stamp.outages), set_back)

    async def parked(self, partition: int, queue: str) -> int:
        return self._count("jobs WHERE part = ? AND queue = ? AND due_ms IS NULL", partition, queue)

    async def parked_names(self, partition: int, queue: str, start: int, limit: int) -> list[str]:
        sql = "SELECT name FROM jobs WHERE part = ? AND queue = ? AND due_ms IS NULL ORDER BY name LIMIT ?, ?"
        return [name for (name,) in self._rows(sql, partition, queue, start, max(limit, 0))]

    async def retry_parked(self, partition: int, queue: str, now_ms: int) -> int:
        sql = """UPDATE jobs SET due_ms = ?, attempts = 0, token = NULL
            WHERE part = ? AND queue = ? AND due_ms IS NULL"""
        return await self._writer.write(lambda db: db.execute(sql, (now_ms, partition, queue)).rowcount)

    @asynccontextmanager
    async def listen(self, topic: Key, hear: Callable[[str], None]) -> AsyncIterator[None]:
        with self._listeners.registered(topic, hear):
            yield

    async def ping(self) -> None:
        self._count("marks")

    async def try_writing(self) -> None:
        def mark_and_unmark(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO marks VALUES ('trial')")
            db.execute("DELETE FROM marks WHERE name = 'trial'")

        await self._writer.write(mark_and_unmark)

    async def time_ns(self) -> int:
        return time.time_ns()

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        with suppress(StoreError):
            await self._save_stamps()
        await self._writer.close()
        self._held.close()

    async def dump(self) -> AsyncGenerator[Item, None]:
        await self._save_stamps()
        try:
            with closing(connect(self._path)) as db:
                for item in dump_items(db):
                    yield item
        except sqlite3.Error as error:
            raise store_error(self._path, error) from None

    async def load(self, items: Sequence[Item]) -> None:
        await self._writer.write(lambda db: load_items(db, items))

    async def is_empty(self) -> bool:
        return not any(self._rows(f"SELECT 1 FROM {table} LIMIT 1") for table in DATA_TABLES)

    async def clear(self) -> None:
        await self._writer.write(clear_tables, self._stamps.clear)

    async def is_importing(self) -> bool:
        return await self._writer.write(is_importing)

    async def set_importing(self, importing: bool) -> None:
        sql = "REPLACE INTO marks VALUES (?)" if importing else "DELETE FROM marks WHERE name = ?"
        await self._writer.write(lambda db: db.execute(sql, ("importing",)).rowcount)

    async def _save_stamps(self) -> None:
        if times := [(stamp.at_ms, partition) for partition, stamp in self._stamps.items()]:
            sql = "UPDATE stamps SET at_ms = max(at_ms, ?) WHERE part = ?"
            await self._writer.write(lambda db: db.executemany(sql, times).rowcount)

    def _notify(self, commit: Commit) -> None:
        for name in commit.notifies:
            self._listeners.notify(Key(commit.partition, name), commit.id)

    def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise store_error(self._path, error) from None

    def _count(self, source: str, *values: object) -> int:
        return int(self._rows(f"SELECT count(*) FROM {source}", *values)[0][0])
