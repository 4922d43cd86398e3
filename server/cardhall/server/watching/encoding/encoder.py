"""Serialises a table's views and updates. What several viewers get alike is serialised once."""

from bisect import bisect_left

from cardhall.server.runtime.limits import MAX_EVENTS_IN_UPDATE
from cardhall.server.tables import messages
from cardhall.server.tables.state import Table
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.wire.nesting import nesting
from cardhall.wire.views import FeltWriter

_as_view = nesting(WatchTableResponse, "view")
_as_cursor = nesting(WatchTableResponse, "cursor")

# A WatchTableResponse, which is also a TableUpdate without its table's id; its cursor; and whether it is
# whole, or more of a backlog follows.
Update = tuple[bytes, str, bool]


class UpdateWriter:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._told: messages.ToldEvents = {}
        self._felts: dict[int, FeltWriter] = {}  # by viewer
        self._clocks = b""
        self._clocks_at = 0  # the revision

    def view(self, viewer: int, slow_part: bytes, now: int) -> bytes:
        if self._clocks_at != self.table.revision:
            self._clocks, self._clocks_at = messages.turn_and_clocks(self.table), self.table.revision
        if viewer not in self._felts:
            self._felts[viewer] = FeltWriter()
        own_part = messages.own_part_of_view(self.table, viewer, self._felts[viewer], now)
        return b"".join([slow_part, self._clocks, *own_part])

    def update(self, viewer: int, cursor: str, slow_part: bytes | None, now: int) -> Update:
        """What follows a cursor, or a reset if it is empty or unknown. Without `slow_part` it has no view."""
        table, stop, reset = self.table, self.table.revision, b""
        revision = _revision_at(table, cursor)
        if revision is None or revision < table.reseated_at:
            start, lost = table.anchor, bool(cursor) and revision is None
            reset = WatchTableResponse(reset=True, cursor_lost=lost).SerializeToString()
        else:
            start = table.event_counts[revision - 1]
        if len(table.events) - start > MAX_EVENTS_IN_UPDATE:
            stop = max(table.reseated_at, bisect_left(table.event_counts, start + MAX_EVENTS_IN_UPDATE) + 1)
        parts = messages.serialised_events(table, viewer, start, table.event_counts[stop - 1], self._told)
        whole = stop == table.revision
        if whole and slow_part is not None:
            parts.append(_as_view(self.view(viewer, slow_part, now)))
        cursor = table.cursor if whole else table.cursor_at(stop)
        parts += (_as_cursor(cursor.encode()), reset)
        return b"".join(parts), cursor, whole


def _revision_at(table: Table, cursor: str) -> int | None:
    digits = cursor.partition("-")[0]
    number = int(digits) if digits.isascii() and digits.isdigit() else 0
    return number if 1 <= number <= table.revision and table.cursor_at(number) == cursor else None
