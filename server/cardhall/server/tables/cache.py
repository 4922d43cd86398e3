"""The tables in a node's memory, and which of them it drops to stay within its limit."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.store.contract import Head
from cardhall.server.tables.messages import summary_of
from cardhall.server.tables.state import Table
from cardhall.v1 import table_pb2

_TABLE_WEIGHT = 100  # in events
_FINISHED_PART = 10  # finished tables get a tenth as much, or memory would grow with the pace of matches
_MOST_DROPPED_AT_ONCE = 50


class CachedTable:
    """One table's place in memory. Only the TableWriter changes it, under its lock.

    Where replicas are awaited, it never holds an entry that they lack.
    """

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.lock = FairLock()
        self.table: Table | None = None  # None until it is loaded, and while it is ahead of the store
        self.entry_ids: list[str] = []  # as far as this node knows the log, a commit under way included
        self.announced = ""  # the last entry that a notification named, which replicas therefore hold
        self.dropped_at: Head | None = None  # while the table is out of memory for lack of room
        self.encoder: object = None  # the watchers' own, which goes when the table does
        self.names: dict[str, str] = {}  # by player
        self.names_are_stale = False
        self._summary = table_pb2.Table()
        self._summarised: object = None

    def summary(self, table: Table) -> table_pb2.Table:
        """With names. The message is shared: copy it before you change it."""
        if self._summarised != (state := (table, table.reshaped_at, self.names)):
            self._summary, self._summarised = summary_of(table, self.names), state
        return self._summary

    def drop(self) -> None:
        self.dropped_at = self.table.head if self.table else None
        self.table, self.entry_ids, self.encoder, self._summarised = None, [], None, None


class _Kept:
    """Loaded tables, least recently used first, that hold up to so many events."""

    def __init__(self, most: int) -> None:
        self.events = 0
        self._most = most
        self._weights: OrderedDict[CachedTable, int] = OrderedDict()

    def add(self, cached: CachedTable) -> None:
        self.remove(cached)
        self._weights[cached] = _weight(cached)
        self.events += self._weights[cached]

    def touch(self, cached: CachedTable) -> None:
        if cached in self._weights:
            self._weights.move_to_end(cached)

    def remove(self, cached: CachedTable) -> None:
        self.events -= self._weights.pop(cached, 0)

    def make_room(self) -> None:
        """A table first loses its earlier deals. If that frees little, it goes, whoever watches it."""
        for _ in range(min(len(self._weights), _MOST_DROPPED_AT_ONCE)):
            if self.events <= self._most:
                return
            oldest, weight = next(iter(self._weights.items()))
            if oldest.lock.locked:
                self.touch(oldest)
            elif (
                (table := oldest.table)
                and table.anchor - table.first_event > weight // 4
                and table.shorten(0)
            ):
                self.add(oldest)
            else:
                self.remove(oldest)
                oldest.drop()


def _weight(cached: CachedTable) -> int:
    return _TABLE_WEIGHT + (len(cached.table.events) if cached.table else 0)


class TableCache:
    """Keeps the most recently used tables, up to a number of events."""

    def __init__(self, events: int) -> None:
        self.all: WeakValueDictionary[str, CachedTable] = WeakValueDictionary()  # the kept, and those in use
        self._live = _Kept(events)
        self._finished = _Kept(events // _FINISHED_PART)

    @property
    def events(self) -> int:
        return self._live.events + self._finished.events

    def get(self, table_id: str) -> CachedTable:
        """It stays the table's one place for as long as anybody holds it."""
        cached = self.all.get(table_id)
        if cached is None:
            cached = self.all[table_id] = CachedTable(table_id)
        return cached

    def keep(self, cached: CachedTable) -> None:
        """Call this under the table's lock, which spares it."""
        self.forget(cached)
        kept = self._live if cached.table is None or cached.table.result is None else self._finished
        kept.add(cached)
        kept.make_room()

    def touch(self, cached: CachedTable) -> None:
        self._live.touch(cached)
        self._finished.touch(cached)

    def forget(self, cached: CachedTable) -> None:
        self._live.remove(cached)
        self._finished.remove(cached)
