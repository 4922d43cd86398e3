"""WatchTable: one table's updates for one viewer."""

from collections.abc import AsyncGenerator

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.tables.codes import not_invited
from cardhall.server.watching.encoding import Viewer
from cardhall.server.watching.watchers import Watch
from cardhall.v1.table_service_pb2 import WatchTableResponse


async def table_updates(
    watch: Watch, viewer: Viewer, signal: StreamSignal, by_seat: bool, presence: bool
) -> AsyncGenerator[WatchTableResponse | bytes]:
    """With `by_seat`, the viewer may watch the match only from a seat."""
    connected = None  # as last told
    while True:
        table = watch.cached.table
        if watch.failure is not None:
            raise watch.failure
        told = connected is not None and (not presence or connected == watch.attendance.connected)
        if table is None or (told and watch.cursor == table.cursor):
            if not await signal.wait():
                yield WatchTableResponse(cursor=watch.cursor)
            continue
        seat = table.viewer(viewer.player)
        if by_seat and seat == SPECTATOR and table.match is not None:
            raise not_invited("watch", "")
        data, whole = watch.next_update(table, viewer, seat)
        over, connected = whole and table.result is not None, watch.attendance.connected
        yield data
        if over:
            return
