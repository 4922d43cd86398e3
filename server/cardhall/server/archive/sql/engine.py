"""Connections to the database, with a limit on every wait."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import Connection, exc
from sqlalchemy.ext.asyncio import create_async_engine

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.sql import migrating
from cardhall.server.archive.sql.queries import Queries
from cardhall.server.archive.urls import file_of
from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.runtime.work import metered

T = TypeVar("T")
READERS, WRITERS = 4, 2  # at once, on one node. One more connection is for `prepare`
READ_SECONDS, WRITE_SECONDS, MIGRATION_SECONDS = 3, 30, 3_600
CANCEL_SECONDS = 1  # for the database to call a query off, before its connection is cut
_BAD_DATA = ("22", "23", "54")  # PostgreSQL's classes of error that no waiting will mend


class Engine:
    def __init__(self, url: str) -> None:
        self.url, self._file = url, file_of(url)
        self._engine = create_async_engine(
            "sqlite+aiosqlite:///archive" if self._file else "postgresql+asyncpg://",
            async_creator=self._open_file if self._file else self._connect,
            isolation_level="AUTOCOMMIT",  # so that a read is one round trip. Writes say BEGIN themselves
            skip_autocommit_rollback=True,
            pool_size=READERS + WRITERS + 1,
            hide_parameters=True,
        )
        self.read_seconds = WRITE_SECONDS if self._file else READ_SECONDS  # a file does not go away
        self._readers, self._writers = (deque(FairLock() for _ in range(n)) for n in (READERS, WRITERS))
        self._preparing = deque([FairLock()])
        self._had_tables = False  # at the last look, so that the next can be cheap
        self._sockets: WeakSet[Any] = WeakSet()  # asyncpg's connections
        self._running: set[asyncio.Task[Any]] = set()

    async def prepare(self) -> None:
        """See that the database answers, and that it has our tables."""
        look = migrating.is_latest if self._had_tables else migrating.is_current
        self._had_tables = False
        if not await self._run(look, self._preparing, self.read_seconds):
            await self._run(partial(_in_transaction, migrating.migrate), self._preparing, MIGRATION_SECONDS)
        self._had_tables = True

    async def read(self, work: Callable[[Queries], T]) -> T:
        return await self._run(lambda db: work(Queries(db)), self._readers, self.read_seconds)

    async def write(self, work: Callable[[Queries], T], seconds: float | None = WRITE_SECONDS) -> T:
        return await self._run(partial(_in_transaction, lambda db: work(Queries(db))), self._writers, seconds)

    async def read_at_length(self, work: Callable[[Queries], T]) -> T:
        """For an export, which takes as long as it takes."""
        return await self._run(lambda db: work(Queries(db)), self._readers, None)

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        for connection in list(self._sockets):
            connection.terminate()
        closing = self._start(self._engine.dispose())
        await asyncio.wait([closing, *self._running], timeout=1)

    async def _run(
        self, work: Callable[[Connection], T], places: deque[FairLock], seconds: float | None
    ) -> T:
        """The work has a task of its own, since even cancelling it waits for a database that is frozen."""

        async def run() -> T:
            places.rotate()
            async with min(places, key=lambda place: place.locked), self._engine.connect() as connection:
                used.append((await connection.get_raw_connection()).driver_connection)
                return await connection.run_sync(work)

        def hang_up() -> None:
            if not task.done() and used and used[0] in self._sockets:
                used[0].terminate()

        used: list[Any] = []
        task = self._start(run())
        try:
            await asyncio.wait([task], timeout=seconds)
        finally:
            if is_late := task.cancel():
                asyncio.get_running_loop().call_later(CANCEL_SECONDS, hang_up)
        if is_late:
            raise ArchiveUnavailable(f"it did not answer within {seconds} seconds")
        try:
            return task.result()
        except exc.DBAPIError as error:
            if (
                isinstance(error, exc.IntegrityError)
                or str(getattr(error.orig, "sqlstate", ""))[:2] in _BAD_DATA
            ):
                raise
            raise _unavailable(error.orig) from None
        except (OSError, sqlite3.Error, exc.TimeoutError) as error:
            raise _unavailable(error) from None

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        def forget(task: asyncio.Task[T]) -> None:
            self._running.discard(task)
            with suppress(asyncio.CancelledError):
                task.exception()  # its caller has it, or no longer waits

        task = asyncio.create_task(metered(work))
        self._running.add(task)
        task.add_done_callback(forget)
        return task

    async def _open_file(self) -> Any:
        import aiosqlite

        assert self._file is not None
        if not self._file.exists():
            self._file.touch(mode=0o600)
        db = await aiosqlite.connect(self._file, isolation_level=None, timeout=WRITE_SECONDS / 3)
        try:
            await db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA secure_delete = ON"
            )
        except BaseException:
            await db.close()
            raise
        return db

    async def _connect(self) -> Any:
        """asyncpg reads the URL as libpq does, with `sslmode`, several hosts and PGPASSWORD."""
        import asyncpg

        try:
            connection = await asyncpg.connect(self.url, timeout=READ_SECONDS)
        except ValueError:  # whose text may quote the password
            raise ArchiveUnavailable("its URL cannot be read; write a password's signs as %XX") from None
        except Exception as error:
            raise _unavailable(error) from None
        self._sockets.add(connection)
        return connection


def _unavailable(error: BaseException | None) -> ArchiveUnavailable:
    return ArchiveUnavailable(str(error).partition("\n")[0][:200] or type(error).__name__)


def _in_transaction(work: Callable[[Connection], T], db: Connection) -> T:
    try:
        if db.dialect.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        else:  # a node that is paused must not hold its locks for ever
            db.exec_driver_sql("BEGIN")
            db.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{WRITE_SECONDS}s'")
        answer = work(db)
        db.exec_driver_sql("COMMIT")
    except BaseException:
        db.invalidate()  # closing the connection rolls back
        raise
    return answer
