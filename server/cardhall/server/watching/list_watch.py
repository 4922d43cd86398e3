"""Watches all the tables on one player's or label's list, for one stream."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import islice

from cardhall.server.listings.owners import TableLists, live_key
from cardhall.server.runtime.errors import NODE_TOO_OLD, ApiError
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_pieces, step_is_long
from cardhall.server.store import RETRY_SECONDS, StoreError
from cardhall.server.tables.state import Table
from cardhall.server.watching.watchers import Watch, Watchers

MAX_TABLES_IN_BATCH = 200
MAX_BYTES_IN_BATCH = 512 * 1024  # it is closed once it has so many
MAX_WATCHED = 20_000  # tables that the other streams of a player's list watch on this node
RELIST_SECONDS = 0.02  # the least time between two readings of the list
RELIST_SECONDS_PER_TABLE = 0.000_1
HOLD_SECONDS = 0.1  # the longest that news which can wait is held, for more to join it
LATE_MS = 5_000  # by which a table may reach a list after the time that it bears

Listing = Callable[[], Awaitable[list[str]]]


class ListedTable:
    """One table of the list, and how far the stream has got with it."""

    def __init__(self, watch: Watch, checked: bool) -> None:
        self.watch = watch
        self.checked = checked  # against the store: until then, the cached table may be behind the client
        self.introduced = False  # whether the stream has told of it
        self.abandoned = False  # off the list again, before that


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


async def _nothing() -> list[str]:
    return []


class ListWatch:
    """With `can_wait`, a table's news is held for a moment while that says so."""

    def __init__(
        self,
        watchers: Watchers,
        owner: str,
        listing: Listing,
        signal: StreamSignal,
        can_wait: Callable[[Table], bool] | None = None,
        most_watched: int | None = None,
    ) -> None:
        self.watchers, self.owner, self.listing, self.signal = watchers, owner, listing, signal
        self.can_wait, self.most_watched = can_wait, most_watched or MAX_WATCHED
        self.tables: dict[str, ListedTable] = {}
        self.changed: dict[str, None] = {}  # in order of arrival
        self._held: dict[str, float] = {}  # until when, in that order
        self._release: asyncio.TimerHandle | None = None
        self._done: set[str] = set()  # still listed, but with nothing more to tell
        self._tasks = Tasks()

    async def open(self, cursors: Mapping[str, str]) -> None:
        """Call `aclose` whether or not this succeeds."""
        async for table_id, cursor in in_pieces(cursors.items()):
            self._follow(table_id, cursor)
        await self._read_list()
        self._tasks.keep_running(partial(self.watchers.store.follow, live_key(self.owner), self._refresh))

    async def aclose(self) -> None:
        for table_id in list(self.tables):
            self._drop(table_id)
        if self._release is not None:
            self._release.cancel()
        self.can_wait = self._release = None  # these and `listing` lead back to the stream
        await self._tasks.stop()
        self.listing = _nothing

    async def take_news(
        self, tell: Callable[[ListedTable, Table], Awaitable[bool]], refuse: Callable[[str, ApiError], None]
    ) -> None:
        """Pass on the tables that may have changed. `tell` says whether there can be more of one."""
        size = 0
        for table_id in list(islice(self.changed, MAX_TABLES_IN_BATCH)):
            if size >= MAX_BYTES_IN_BATCH:
                break
            if step_is_long():
                await asyncio.sleep(0)
            del self.changed[table_id]
            self._held.pop(table_id, None)
            listed = self.tables.get(table_id)
            if listed is None or not listed.checked:
                continue
            watch = listed.watch
            if watch.must_load:
                await watch.load(self.owner)
            if watch.cached.table is not None:
                if not await tell(listed, watch.cached.table):
                    self._drop(table_id, for_good=not listed.abandoned)
                size += watch.update_size
            elif watch.failure is not None:
                if watch.failure.reason == NODE_TOO_OLD:  # the client then tries another node
                    raise watch.failure
                missing = watch.failure.reason == "UNKNOWN_TABLE"  # it may be on the list before it exists
                if watch.cursor or not missing:
                    refuse(table_id, watch.failure)
                if watch.cursor or not missing or listed.abandoned:
                    self._drop(table_id, for_good=not missing)

    def _follow(self, table_id: str, cursor: str = "") -> None:
        if self.watchers.listed[self.owner] - len(self.tables) >= self.most_watched:
            raise too_many("TOO_MANY_STREAMS", "tables on your other streams", self.most_watched)
        watch = self.watchers.watch(table_id, partial(self._mark, table_id), cursor)
        listed = self.tables[table_id] = ListedTable(watch, checked=watch.is_followed and not cursor)
        self.watchers.listed[self.owner] += 1
        if listed.checked:  # another stream has read it already
            watch.wake()
        else:
            self._tasks.start(self._check(listed))

    async def _check(self, listed: ListedTable) -> None:
        while not listed.checked:
            try:
                await listed.watch.refresh()
                listed.checked = True
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
        listed.watch.wake()

    def _drop(self, table_id: str, for_good: bool = False) -> None:
        self.tables.pop(table_id).watch.close()
        self.watchers.listed[self.owner] -= 1
        if not self.watchers.listed[self.owner]:
            del self.watchers.listed[self.owner]
        if for_good:
            self._done.add(table_id)

    def _mark(self, table_id: str) -> None:
        if self.can_wait is not None and (listed := self.tables.get(table_id)) and listed.introduced:
            table = listed.watch.cached.table
            if table is not None and self.can_wait(table):
                if table_id not in self._held:
                    self._held[table_id] = time.monotonic() + HOLD_SECONDS
                    if self._release is None:
                        self._release_held()
                return
        self.changed[table_id] = None
        self.signal.wake()

    def _release_held(self) -> None:
        self._release, now = None, time.monotonic()
        for table_id, until in list(self._held.items()):
            if until > now + 0.002:  # timers are no more exact
                self._release = asyncio.get_running_loop().call_later(until - now, self._release_held)
                break
            del self._held[table_id]
            self.changed[table_id] = None
            self.signal.wake()

    async def _read_list(self) -> None:
        ids = dict.fromkeys(await self.listing())
        async for table_id in in_pieces(ids):
            if table_id in self.tables:
                self.tables[table_id].abandoned = False
            elif table_id not in self._done:
                self._follow(table_id)
        self._done.intersection_update(ids)
        for table_id in self.tables.keys() - ids.keys():
            listed = self.tables[table_id]
            if not listed.introduced and (listed.watch.failure is not None or not listed.watch.cursor):
                listed.abandoned = True
                listed.watch.wake()

    async def _refresh(self) -> None:
        try:
            await self._read_list()
        except ApiError as error:
            self.signal.end(error)
        await asyncio.sleep(RELIST_SECONDS + RELIST_SECONDS_PER_TABLE * len(self.tables))
