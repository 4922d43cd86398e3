"""Follows all the tables on one shelf, for one stream."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from cardhall.server.listings.owners import TableLists, live_key
from cardhall.server.runtime.errors import ApiError, as_api_error
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import StoreError
from cardhall.server.tables.room import Room
from cardhall.server.tables.state import Table
from cardhall.server.tables.tables import Tables
from cardhall.server.tables.writer import no_answer
from cardhall.server.watching.watchers import RECHECK_SECONDS, RETRY_SECONDS

MAX_TABLES_IN_BATCH = 200
RELIST_SECONDS = 0.02  # the least time between two readings of the shelf
RELIST_SECONDS_PER_TABLE = 0.000_1
HOLD_SECONDS = 0.1  # the longest that news which can wait is held, for more to join it
LATE_MS = 5_000  # by which a table may reach a shelf after the time that it bears

Listing = Callable[[], Awaitable[list[str]]]


@dataclass
class Followed:
    room: Room
    wake: Callable[[], None]
    cursor: str
    checked: bool = False  # against the store: until then, the cached table may be behind the client
    introduced: bool = False  # whether the stream has told of it
    abandoned: bool = False  # off the shelf again, before that


def live_or_new(lists: TableLists, owner: str) -> Listing:
    """A listing that misses no table made from now on, however soon it finishes."""
    opened = listed = now_ms()

    async def listing() -> list[str]:
        nonlocal listed
        began = now_ms()
        tables = [
            *await lists.live_ids(owner),
            *await lists.ids_since(owner, max(opened, listed - LATE_MS)),
        ]
        listed = began
        return tables

    return listing


class ListWatch:
    def __init__(
        self,
        tables: Tables,
        owner: str,
        listing: Listing,
        signal: StreamSignal,
        can_wait: Callable[[Table], bool] | None = None,
    ) -> None:
        self.followed: dict[str, Followed] = {}
        self.changed: dict[str, None] = {}  # in order of arrival
        self._tables = tables
        self._owner = owner
        self._listing = listing
        self._signal = signal
        self._can_wait = can_wait
        self._held: dict[str, float] = {}  # until when, in that order
        self._release: asyncio.TimerHandle | None = None
        self._done: set[str] = set()  # still listed, but with nothing more to tell
        self._tasks = Tasks()

    @asynccontextmanager
    async def open(self, cursors: Mapping[str, str]) -> AsyncIterator[None]:
        try:
            for table_id, cursor in cursors.items():
                self._follow(table_id, cursor)
            await self._read_shelf()
            self._tasks.start(self._watch_shelf())
            yield
        finally:
            for table_id in list(self.followed):
                self._drop(table_id)
            if self._release is not None:
                self._release.cancel()
            await self._tasks.stop()

    def take_news(
        self, tell: Callable[[Followed, Table], bool], refuse: Callable[[str, ApiError], None]
    ) -> None:
        """Pass on the tables that may have changed. `tell` says whether there can be more of one."""
        for table_id in list(islice(self.changed, MAX_TABLES_IN_BATCH)):
            del self.changed[table_id]
            self._held.pop(table_id, None)
            followed = self.followed.get(table_id)
            if followed is None or not followed.checked:
                continue
            room = followed.room
            if room.table is not None:
                if room.settled and not tell(followed, room.table):
                    self._drop(table_id, for_good=not followed.abandoned)
            elif room.failure is not None:
                missing = room.failure.reason == "UNKNOWN_TABLE"  # it may be on the shelf before it exists
                if followed.cursor or not missing:
                    refuse(table_id, room.failure)
                if followed.cursor or not missing or followed.abandoned:
                    self._drop(table_id, for_good=not missing)

    def _follow(self, table_id: str, cursor: str = "") -> None:
        followed = Followed(self._tables.writer.room(table_id), partial(self._mark, table_id), cursor)
        self.followed[table_id] = followed
        self._tables.following.add(followed.room, followed.wake)
        self._tasks.start(self._check(followed))

    async def _check(self, followed: Followed) -> None:
        while not followed.checked:
            try:
                await self._tables.writer.read(followed.room.id, no_answer)
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception as error:
                followed.room.failure = as_api_error(error)
            followed.checked = True
        followed.wake()

    def _drop(self, table_id: str, for_good: bool = False) -> None:
        followed = self.followed.pop(table_id)
        self._tables.following.remove(followed.room, followed.wake)
        if for_good:
            self._done.add(table_id)

    def _mark(self, table_id: str) -> None:
        if self._can_wait is not None and (followed := self.followed.get(table_id)) and followed.introduced:
            table = followed.room.table
            if table is not None and self._can_wait(table):
                if table_id not in self._held:
                    self._held[table_id] = time.monotonic() + HOLD_SECONDS
                    if self._release is None:
                        self._release_held()
                return
        self.changed[table_id] = None
        self._signal.wake()

    def _release_held(self) -> None:
        self._release, now = None, time.monotonic()
        for table_id, until in list(self._held.items()):
            if until > now + 0.002:  # timers are no more exact
                self._release = asyncio.get_running_loop().call_later(until - now, self._release_held)
                break
            del self._held[table_id]
            self.changed[table_id] = None
            self._signal.wake()

    async def _read_shelf(self) -> None:
        listed = dict.fromkeys(await self._listing())
        for table_id in listed:
            if table_id in self.followed:
                self.followed[table_id].abandoned = False
            elif table_id not in self._done:
                self._follow(table_id)
        self._done.intersection_update(listed)
        for table_id in self.followed.keys() - listed.keys():
            followed = self.followed[table_id]
            if not followed.introduced and (followed.room.failure is not None or not followed.cursor):
                followed.abandoned = True
                followed.wake()

    async def _watch_shelf(self) -> None:
        stale = asyncio.Event()
        while True:
            try:
                async with self._tables.store.listen(live_key(self._owner), lambda _: stale.set()):
                    while True:
                        stale.clear()
                        await self._read_shelf()
                        await asyncio.sleep(RELIST_SECONDS + RELIST_SECONDS_PER_TABLE * len(self.followed))
                        with suppress(TimeoutError):
                            async with asyncio.timeout(RECHECK_SECONDS):
                                await stale.wait()
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
            except ApiError as error:
                return self._signal.end(error)
