"""The store as the services use it: each call is timed, and each failure counted and logged."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from cardhall.server.runtime.logs import ThrottledLog
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.store import (
    Commit,
    Conflict,
    Entry,
    Key,
    Store,
    Stored,
    StoreError,
    StoreFull,
    StoreUnavailable,
)

T = TypeVar("T")
_CHUNK = 1_000


class StoreClient:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.raw = store
        self._log = ThrottledLog()
        self._errors = metrics.store_errors
        self._seconds = {
            name: metrics.store_seconds.labels(name) for name in ("commit", "read", "get", "index")
        }

    def commit(self, commit: Commit) -> Awaitable[None]:
        return self._timed("commit", self.raw.commit(commit))

    def read(self, log: Key, start: int, limit: int) -> Awaitable[list[Entry]]:
        return self._timed("read", self.raw.read(log, start, limit))

    def get(self, record: Key) -> Awaitable[Stored | None]:
        return self._timed("get", self.raw.get(record))

    def members(self, index: Key, after: str, limit: int) -> Awaitable[list[str]]:
        return self._timed("index", self.raw.members(index, after, limit))

    def count(self, index: Key) -> Awaitable[int]:
        return self._timed("index", self.raw.count(index))

    @asynccontextmanager
    async def listen(self, topic: Key, hear: Callable[[str], None]) -> AsyncIterator[None]:
        try:
            async with self.raw.listen(topic, hear):
                yield
        except StoreError as error:
            self.log_failure(error)
            raise

    def log_failure(self, error: StoreError) -> None:
        """Callers are told only that the store failed, so the operator must learn why."""
        if not isinstance(error, Conflict):
            self._log.warning("the store failed", cause=str(error))

    async def read_to_end(self, log: Key, start: int) -> list[Entry]:
        """The entries from `start` on. Chunks overlap by one, so that two histories are never joined."""
        entries = chunk = await self.read(log, start, _CHUNK)
        while len(chunk) == _CHUNK:
            chunk = await self.read(log, start + len(entries) - 1, _CHUNK)
            if not chunk or chunk[0].id != entries[-1].id:
                raise StoreUnavailable("the log changed while it was read")
            entries.extend(chunk[1:])
        return entries

    async def all_members(self, index: Key) -> list[str]:
        members = chunk = await self.members(index, "", _CHUNK)
        while len(chunk) == _CHUNK:
            chunk = await self.members(index, members[-1], _CHUNK)
            members.extend(chunk)
        return members

    async def _timed(self, operation: str, call: Awaitable[T]) -> T:
        start = time.perf_counter()
        try:
            return await call
        except StoreError as error:
            if isinstance(error, StoreUnavailable | StoreFull):
                self._errors.labels(type(error).__name__).inc()
            self.log_failure(error)
            raise
        finally:
            self._seconds[operation].observe(time.perf_counter() - start)
