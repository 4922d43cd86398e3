"""The store as the rest of the server uses it: committing, retrying after a conflict, and listening."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from cardhall.server.runtime.logs import ThrottledLog
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.store_errors import Conflict, StoreError, StoreFull, StoreUnavailable
from cardhall.server.store.contract import Commit, Entry, Key, Store, Stored, Sweep
from cardhall.server.store.models import StoredModel

T = TypeVar("T")
M = TypeVar("M", bound=StoredModel)
RECHECK_SECONDS = 10.0  # notifications are only hints, so a listener also looks this often
RETRY_SECONDS = 0.25
_CHUNK = 1_000


class Transaction(Commit):
    """A commit that is stored only if the records that it has read are unchanged: an optimistic lock."""

    def __init__(self, store: "StoreClient", partition: int) -> None:
        super().__init__(partition)
        self._store = store

    async def get(self, record: Key) -> bytes | None:
        stored = await self._store.get(record)
        self.expects[record.name] = stored and stored.version
        return stored and stored.value

    async def load(self, record: Key, kind: type[M]) -> M | None:
        data = await self.get(record)
        return None if data is None else kind.from_stored(data)

    def save(self, record: Key, model: StoredModel) -> None:
        self.puts[record.name] = model.to_stored()

    def create(self, record: Key, model: StoredModel) -> None:
        """Save a record that must not exist yet."""
        self.expects[record.name] = None
        self.save(record, model)

    def changes_nothing(self) -> bool:
        writes = (self.appends, self.puts, self.deletes, self.drops_logs, self.indexes, self.unindexes)
        return not any((*writes, self.finishes, self.hands_back, self.cancels, self.schedules))


class StoreClient:
    """Times each call to the store, and counts and logs each failure."""

    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.raw = store
        self.on_commit: Callable[[Commit], None] = lambda commit: None  # once this node has stored it
        self._failed: set[int] = set()  # partitions in which a write has failed since this node's last sweep
        self._log = ThrottledLog()
        self._errors = metrics.store_errors
        self._seconds = {
            name: metrics.store_seconds.labels(name) for name in ("commit", "read", "get", "index")
        }

    async def commit(self, commit: Commit) -> bool:
        """False if one of its checks failed, and so nothing was written."""
        try:
            await self._timed("commit", self.raw.commit(commit))
        except Conflict:
            return False
        except (StoreUnavailable, StoreFull):
            self._failed.add(commit.partition)
            raise
        self.on_commit(commit)
        return True

    async def sweep(
        self, partition: int, queue: str, *, now_ms: int, due_by_ms: int, lease_ms: int, limit: int
    ) -> Sweep:
        """As the store's, which also records as an outage any write of this node that has failed."""
        failed = partition in self._failed
        self._failed.discard(partition)
        try:
            return await self.raw.sweep(
                partition,
                queue,
                now_ms=now_ms,
                due_by_ms=due_by_ms,
                lease_ms=lease_ms,
                limit=limit,
                after_failure=failed,
            )
        except StoreError as error:
            self._failed.add(partition)
            self.log_failure(error)
            raise

    def begin(self, partition: int) -> Transaction:
        """For a writer that has nothing left to do if another comes first. Others use `transact`."""
        return Transaction(self, partition)

    async def transact(self, partition: int, decide: Callable[[Transaction], Awaitable[T]]) -> T:
        """Have `decide` read and fill a transaction, and store it. If another writer came first, repeat."""
        while True:
            transaction = self.begin(partition)
            answer = await decide(transaction)
            if transaction.changes_nothing() or await self.commit(transaction):
                return answer

    def read(self, log: Key, start: int, limit: int) -> Awaitable[list[Entry]]:
        return self._timed("read", self.raw.read(log, start, limit))

    def read_last(self, log: Key, limit: int) -> Awaitable[list[Entry]]:
        return self._timed("read", self.raw.read_last(log, limit))

    def get(self, record: Key) -> Coroutine[Any, Any, Stored | None]:
        return self._timed("get", self.raw.get(record))

    async def load(self, record: Key, kind: type[M]) -> M | None:
        stored = await self.get(record)
        return None if stored is None else kind.from_stored(stored.value)

    def members(self, index: Key, after: str, limit: int) -> Coroutine[Any, Any, list[str]]:
        return self._timed("index", self.raw.members(index, after, limit))

    def count(self, index: Key) -> Awaitable[int]:
        return self._timed("index", self.raw.count(index))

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

    @asynccontextmanager
    async def listen(self, topic: Key, hear: Callable[[str], None]) -> AsyncIterator[None]:
        try:
            async with self.raw.listen(topic, hear):
                yield
        except StoreError as error:
            self.log_failure(error)
            raise

    async def follow(
        self,
        topic: Key,
        refresh: Callable[[], Awaitable[None]],
        stale: asyncio.Event | None = None,
        hear: Callable[[str], None] | None = None,
    ) -> None:
        """For ever, call `refresh` whenever the topic may have news, through any failure of the store.

        With `hear`, a notification goes there, and counts as news only if that sets `stale`.
        """
        stale = stale or asyncio.Event()
        while True:
            with suppress(StoreError):
                async with self.listen(topic, hear or (lambda commit_id: stale.set())):
                    while True:
                        stale.clear()
                        await refresh()
                        with suppress(TimeoutError):
                            async with asyncio.timeout(RECHECK_SECONDS):
                                await stale.wait()
            await asyncio.sleep(RETRY_SECONDS)

    def log_failure(self, error: StoreError) -> None:
        """Callers are told only that the store failed, so the operator must learn why."""
        if not isinstance(error, Conflict):
            self._log.warning("the store failed", cause=str(error))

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
