"""The tables in a node's memory, and which of them it keeps while nobody uses them."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cardhall.server.tables.messages import summary_of
from cardhall.server.tables.state import Table
from cardhall.v1 import table_pb2

_TABLE_WEIGHT = 100  # in events
_FINISHED_PART = 10  # finished tables get a tenth as much, or memory would grow with the pace of matches


class CachedTable:
    """One table's place in memory. Only the TableWriter changes it, under its lock."""

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.lock = asyncio.Lock()
        self.table: Table | None = None  # None until it is loaded, and while it is ahead of the store
        self.entry_ids: list[str] = []  # as far as this node knows the log, a commit under way included
        self.names: dict[str, str] = {}  # by player
        self.names_are_stale = False
        self._summary = table_pb2.Table()
        self._summarised: object = None

    def summary(self, table: Table) -> table_pb2.Table:
        """With names. The message is shared: copy it before you change it."""
        if self._summarised != (state := (table, table.reshaped_at, self.names)):
            self._summary, self._summarised = summary_of(table, self.names), state
        return self._summary


def _weight(cached: CachedTable, most: int) -> int:
    return min(most, _TABLE_WEIGHT + (len(cached.table.events) if cached.table else 0))


def _holding(events: int) -> LRUCache[str, CachedTable]:
    return LRUCache(events, partial(_weight, most=events))


class TableCache:
    """Keeps the most recently used tables, up to a number of events."""

    def __init__(self, events: int) -> None:
        self.all: WeakValueDictionary[str, CachedTable] = WeakValueDictionary()  # the kept, and those in use
        self._live = _holding(events)
        self._finished = _holding(max(1, events // _FINISHED_PART))

    def get(self, table_id: str) -> CachedTable:
        """It stays the table's one place for as long as anybody holds it."""
        cached = self.all.get(table_id)
        if cached is None:
            cached = self.all[table_id] = CachedTable(table_id)
        return cached

    def keep(self, cached: CachedTable) -> None:
        if cached.table is None or cached.table.result is None:
            self._live[cached.id] = cached
        else:
            self._live.pop(cached.id, None)
            self._finished[cached.id] = cached

    def touch(self, table_id: str) -> None:
        if self._live.get(table_id) is None:
            self._finished.get(table_id)

    def forget(self, table_id: str) -> None:
        self._live.pop(table_id, None)
        self._finished.pop(table_id, None)
