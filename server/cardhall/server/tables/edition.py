"""What a table's viewers are sent while it stands at one revision. What they share is serialised once."""

from bisect import bisect_left
from typing import NamedTuple

from cardhall.server.limits import MAX_EVENTS_IN_UPDATE
from cardhall.server.tables import messages
from cardhall.server.tables.table import Table
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.wire.nesting import nesting

_as_view = nesting(WatchTableResponse, "view")
_as_cursor = nesting(WatchTableResponse, "cursor")


class Update(NamedTuple):
    data: bytes  # a WatchTableResponse, and so also a TableUpdate without its table's id
    cursor: str
    whole: bool  # False if more of a backlog follows


class Edition:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.revision = table.revision
        self._latest_events: messages.ToldEvents = {}
        self._clocks = b""

    def view(self, viewer: int, slow_part: bytes, now: int) -> bytes:
        self._clocks = self._clocks or messages.turn_and_clocks(self.table)
        return messages.serialised_view(self.table, viewer, slow_part + self._clocks, now)

    def update(self, viewer: int, cursor: str, slow_part: bytes | None, now: int) -> Update:
        """What follows a cursor, or a reset if it is empty or unknown. Without `slow_part` it has no view."""
        table, stop, reset = self.table, self.revision, b""
        revision = _revision_at(table, cursor)
        if revision is None or revision < table.reseated_at:
            start, lost = table.anchor, bool(cursor) and revision is None
            reset = WatchTableResponse(reset=True, cursor_lost=lost).SerializeToString()
        else:
            start = table.event_counts[revision - 1]
        if len(table.events) - start > MAX_EVENTS_IN_UPDATE:
            stop = max(table.reseated_at, bisect_left(table.event_counts, start + MAX_EVENTS_IN_UPDATE) + 1)
        told = self._latest_events if revision == stop - 1 else {}
        parts = messages.serialised_events(table, viewer, start, table.event_counts[stop - 1], told)
        whole = stop == self.revision
        if whole and slow_part is not None:
            parts.append(_as_view(self.view(viewer, slow_part, now)))
        cursor = table.cursor if whole else table.cursor_at(stop)
        parts += (_as_cursor(cursor.encode()), reset)
        return Update(b"".join(parts), cursor, whole)


def _revision_at(table: Table, cursor: str) -> int | None:
    digits = cursor.partition("-")[0]
    number = int(digits) if digits.isascii() and digits.isdigit() else 0
    return number if 1 <= number <= table.revision and table.cursor_at(number) == cursor else None
