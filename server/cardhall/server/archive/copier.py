"""The one job that writes to the archive. It applies the queue in batches, on one node at a time."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from cardhall.server.archive.database import Archive, Work
from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.queue import QUEUE, ArchiveQueue, Item
from cardhall.server.archive.sources import Source, Write
from cardhall.server.jobs import kinds, request_batch
from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Key, LeaveToOthers, StoreClient, StoredModel, StoreError, random_id

STATE = Key(QUEUE.partition, "archive")  # a record, from the first time that a node had an archive
BATCH = 100
LEASE_MS = 10_000
TURN_SECONDS = 3.0
RETRY_MS = 1_000
SET_ASIDE_MS = 60_000  # for an item that could not be copied


class CopyState(StoredModel):
    """Turns are counted in the archive, which refuses a write of any turn but the latest."""

    turn: int = 0  # the last that was finished
    leased_until: int = 0
    holder: str = ""


def fill_request(due_ms: int) -> Commit:
    """Asks for a pass over the whole store, even if one is under way."""
    commit = Commit(QUEUE.partition)
    request_batch(commit, kinds.FILL_ARCHIVE, "all")
    return replace(commit, schedules=[kinds.FILL_ARCHIVE.at(due_ms, "all")])


class Copier:
    def __init__(
        self, archive: Archive, queue: ArchiveQueue, store: StoreClient, metrics: Metrics, settings: Settings
    ) -> None:
        self.sources: list[Source] = []
        # Each removes some of what has expired, and says whether there is more.
        self.clean_ups: list[Callable[[Write], Awaitable[bool]]] = []
        self._archive = archive
        self._queue = queue
        self._store = store
        self._metrics = metrics
        self._node = random_id()
        self._clean_every_ms = int(
            min(60, max(1, min(settings.retention, settings.token_lifetime) / 10)) * 1000
        )
        self._clean_at = 0

    async def refresh_gauge(self) -> None:
        for source in self.sources:  # an alert must see the first rise
            self._metrics.archived.labels(source.kind)
        if self._archive.is_on:
            self._metrics.archive_waiting.set(await self._store.count(QUEUE))

    async def copy_some(self, subject: str) -> int:
        """The job never ends, since there is always something that will expire."""
        if not self._archive.is_on:
            raise LeaveToOthers
        lease = self._store.begin(STATE.partition)
        state = await lease.load(STATE, CopyState) or CopyState()
        is_held = state.holder != self._node and 0 < state.leased_until - now_ms() <= LEASE_MS
        lease.save(STATE, CopyState(turn=state.turn, leased_until=now_ms() + LEASE_MS, holder=self._node))
        if is_held or not self._archive.is_up or not await self._store.commit(lease):
            return now_ms() + RETRY_MS
        turn = state.turn
        try:
            turn = await self._next_turn(state.turn)
            return await self._take_turn(partial(self._write, turn))
        except ArchiveUnavailable:
            return now_ms() + RETRY_MS
        finally:
            release = self._store.begin(STATE.partition)
            release.expects[STATE.name] = lease.id
            release.save(STATE, CopyState(turn=turn))
            await self._store.commit(release)

    async def _next_turn(self, last: int) -> int:
        turn = await self._archive.write(lambda db: db.next_turn())
        if not last or turn <= last:  # the archive is new to this store, or has been restored from a backup
            await self._store.commit(fill_request(now_ms()))
        return turn

    async def _write(self, turn: int, work: Work[None]) -> None:
        """A node that wakes from a pause must not write what it read before."""
        await self._archive.write(lambda db: work(db.in_turn(turn)))

    async def _take_turn(self, write: Write) -> int:
        """Gives when to come back."""
        until = time.monotonic() + TURN_SECONDS
        while time.monotonic() < until:
            items, now = await self._queue.oldest(BATCH), now_ms()
            due = [item for item in items if item.at <= now]
            by_kind: dict[str, list[Item]] = defaultdict(list)
            for item in due:
                by_kind[item.kind].append(item)
            for of_one_kind in by_kind.values():
                await self._copy(of_one_kind, write)
            if len(due) < BATCH and not await self._clean_up(write):
                return min([self._clean_at, *(item.at for item in items if item.at > now)])
        return now_ms()

    async def _copy(self, items: list[Item], write: Write) -> None:
        """An item that cannot be copied goes to the back, so that it holds up no other."""
        kind = items[0].kind
        commit = Commit(QUEUE.partition, unindexes=[(QUEUE.name, item.member) for item in items])
        try:
            (source,) = (each for each in self.sources if each.kind == kind)
            await source.copy(list(dict.fromkeys(item.subject for item in items)), write)
            self._metrics.archived.labels(kind).inc(len(items))
        except StoreError:
            raise
        except Exception as error:
            if items[1:]:
                for item in items:
                    await self._copy([item], write)
                return
            self._metrics.archive_errors.inc()
            log_fault("an item could not be archived", error, kind=kind, subject=items[0].subject)
            commit.indexes.append((QUEUE.name, items[0]._replace(at=now_ms() + SET_ASIDE_MS).member))
        await self._store.commit(commit)

    async def _clean_up(self, write: Write) -> bool:
        if now_ms() < self._clean_at:
            return False
        more = any([await clean_up(write) for clean_up in self.clean_ups])
        self._clean_at = 0 if more else now_ms() + self._clean_every_ms
        return more
