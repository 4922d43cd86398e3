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
    people = None  # who is connected, and the names, as last told
    while True:
        now = (watch.attendance.connected, watch.cached.names)
        told = people is not None and (not presence or people == now)
        quiet = told and watch.is_level
        if not quiet and watch.must_load:
            await watch.load(viewer.player)
        if watch.failure is not None:
            raise watch.failure
        if quiet or (table := watch.cached.table) is None:
            if not await signal.wait():
                yield WatchTableResponse(cursor=watch.cursor)
            continue
        seat = table.viewer(viewer.player)
        if by_seat and seat == SPECTATOR and table.match is not None:
            raise not_invited("watch", "")
        people = (watch.attendance.connected, watch.cached.names)
        data, over = await watch.next_update(table, viewer, seat)
        del table  # so that the cache can drop it
        yield data
        del data
        if over:
            return
