"""Group commit: the writes that arrive together share one transaction, and so one fsync."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cardhall.server.runtime.store_errors import Conflict, StoreUnavailable
from cardhall.server.store.sqlite.file import is_full, store_error

T = TypeVar("T")

# The statements run on the event loop, so a group must stay short.
_LARGEST_GROUP = 256


@dataclass(slots=True)
class _Write:
    """A change that waits for its group, and then its outcome."""

    change: Callable[[sqlite3.Connection], Any]
    when_stored: Callable[[], None] | None
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupWriter:
    """Makes all the writes. Only COMMIT runs in a thread, where each statement would wait for the GIL."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._path = path
        self._waiting: list[_Write] = []
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "sqlite-sync")
        self._closed = False

    def write(
        self, change: Callable[[sqlite3.Connection], T], when_stored: Callable[[], None] | None = None
    ) -> asyncio.Future[T]:
        """Make the change, all or nothing. Cancelling the future stops neither it nor `when_stored`."""
        if self._closed:
            raise StoreUnavailable("The store is closed.")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(change, when_stored, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return done

    async def close(self) -> None:
        self._closed = True
        if self._task is not None:
            await asyncio.wait([self._task])
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            await self._store(group)
            for write in group:
                _answer(write)

    async def _store(self, group: list[_Write]) -> None:
        db = self._db
        try:
            try:
                db.execute("BEGIN IMMEDIATE")
                for write in group:
                    self._attempt(write)
                await asyncio.get_running_loop().run_in_executor(self._thread, db.commit)
            except sqlite3.Error:
                db.rollback()
                raise
        except sqlite3.Error as error:
            for write in group:
                if is_full(error) and len(group) > 1:
                    await self._store([write])  # alone, one that only removes may fit
                else:
                    write.error = store_error(self._path, error)

    def _attempt(self, write: _Write) -> None:
        self._db.execute("SAVEPOINT one")
        try:
            write.result, write.error = write.change(self._db), None
        except sqlite3.OperationalError:
            raise  # trouble with the file, which may have ended the whole transaction
        except Exception as error:
            write.error = store_error(self._path, error) if isinstance(error, sqlite3.Error) else error
            if isinstance(error, Conflict):  # these are common, and the traceback makes a reference cycle
                error.__traceback__ = None
            self._db.execute("ROLLBACK TO one")
        self._db.execute("RELEASE one")


def _answer(write: _Write) -> None:
    if not write.done.cancelled():
        if write.error is None:
            write.done.set_result(write.result)
        else:
            write.done.set_exception(write.error)
    if write.error is None and write.when_stored is not None:
        write.when_stored()
