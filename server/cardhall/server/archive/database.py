"""The archive as the rest of the server uses it: opened late, and never waited for without a limit."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from cardhall.server.archive.errors import ArchiveUnavailable, no_archive
from cardhall.server.archive.urls import file_of
from cardhall.server.runtime.logs import ThrottledLog, log
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings

if TYPE_CHECKING:
    from cardhall.server.archive.sql.engine import Engine
    from cardhall.server.archive.sql.queries import Queries

T = TypeVar("T")
Work = Callable[["Queries"], T]  # plain code, though each statement in it lets the loop go on
CHECK_SECONDS = 1.0
LATE_OPENING_SECONDS = 5.0


class Archive:
    """Runs queries. While the database is away they fail at once, so that nothing piles up behind it."""

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self.is_on = bool(settings.archive_url)
        self.is_up = False
        self.on_up: Callable[[], object] = lambda: None  # each time that it begins to answer
        self._settings = settings
        self._file = file_of(settings.archive_url)
        self._engine: Engine | None = None
        self._wanted, self._tried = asyncio.Event(), asyncio.Event()
        self._tasks = Tasks()
        self._log = ThrottledLog()
        self._errors = metrics.archive_errors
        metrics.archive_down.set_function(lambda: self._tried.is_set() and not self.is_up)

    @property
    def has_tables(self) -> bool:
        """False if it is certain, without opening it, that no table has ever moved here."""
        return self.is_on and (self.is_up or self._file is None or self._file.exists())

    @property
    def oldest_kept(self) -> int:
        """A table that ended before this time can no longer be read."""
        return max(0, now_ms() - int(self._settings.retention * 1000))

    def start(self) -> None:
        if self.is_on:
            self._tasks.keep_running(self._keep_open)

    async def close(self) -> None:
        await self._tasks.stop()
        if self._engine is not None:
            await self._engine.close()

    async def opened(self) -> None:
        """Wait for the first attempt to open it, however that ends."""
        if not self.is_on:
            raise no_archive()
        self._wanted.set()
        await self._tried.wait()

    async def read(self, work: "Work[T]") -> T:
        """Raises ApiError if there is no archive, or it does not answer."""
        return await self._run(work, writes=False)

    async def write(self, work: "Work[T]") -> T:
        """As `read`, in one transaction. After ArchiveUnavailable it may or may not have been committed."""
        return await self._run(work, writes=True)

    async def _run(self, work: "Work[T]", writes: bool) -> T:
        await self.opened()
        if self._engine is None or not self.is_up:
            raise ArchiveUnavailable("it is away")
        try:
            return await (self._engine.write if writes else self._engine.read)(work)
        except ArchiveUnavailable as error:
            self._failed(error)
            raise

    def _failed(self, error: ArchiveUnavailable) -> None:
        self._errors.inc()
        self._log.warning("the archive failed", cause=error.cause)

    async def _keep_open(self) -> None:
        """SQLAlchemy is slow to load, so a node that nobody gave an --archive may end without it."""
        if not self._settings.archive:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(LATE_OPENING_SECONDS, self._settings.stay_ms / 1000)):
                    await self._wanted.wait()
        try:
            if self._engine is None:
                sql = await asyncio.to_thread(import_module, "cardhall.server.archive.sql.engine")
                self._engine = sql.Engine(self._settings.archive_url)
            # A migration may take much longer than a call should wait.
            asyncio.get_running_loop().call_later(self._engine.read_seconds, self._tried.set)
            while True:
                await self._check(self._engine)
                self._tried.set()
                await asyncio.sleep(CHECK_SECONDS)
        finally:
            self.is_up = False
            self._tried.set()

    async def _check(self, engine: "Engine") -> None:
        try:
            await engine.prepare()
        except ArchiveUnavailable as error:
            self.is_up = False
            self._failed(error)
        else:
            if not self.is_up:
                if self._tried.is_set():
                    log.warning("the archive answers again")
                self.is_up = True
                self.on_up()
