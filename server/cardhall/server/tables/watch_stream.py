"""WatchTable: one table's updates for one viewer."""

from collections.abc import AsyncGenerator

from cardhall.engines.zones import SPECTATOR
from cardhall.server.limits import too_many
from cardhall.server.streams import Signal
from cardhall.server.tables.following import Following
from cardhall.server.tables.room import Audience, Room, cursor_at
from cardhall.server.tables.table import Table
from cardhall.v1.table_service_pb2 import WatchTableResponse


def admit(room: Room, table: Table, player: str, max_watchers: int) -> bool:
    """Whether the player is seated. Seats are always let in."""
    seated = table.viewer(player) != SPECTATOR
    if (
        not seated
        and len(room.followers) >= max_watchers
        and list(room.followers.values()).count(False) >= max_watchers
    ):
        raise too_many("TOO_MANY_WATCHERS", "spectators at this table on this node", max_watchers)
    return seated


async def watch(
    following: Following, room: Room, seated: bool, audience: Audience, cursor: str, signal: Signal
) -> AsyncGenerator[WatchTableResponse]:
    """Nothing is queued for a reader: whenever it is ready, it gets all that follows its cursor."""
    following.add(room, signal.wake, seated)
    opened = False
    try:
        while True:
            table = room.table
            if room.failure is not None:
                raise room.failure
            if (
                table is not None
                and room.settled
                and not (opened and cursor == cursor_at(table, table.revision))
            ):
                update = WatchTableResponse()
                whole = room.write_update(update, table, audience, cursor)
                over = whole and table.result is not None
                cursor, opened = update.cursor, True
                yield update
                if over:
                    return
            elif not await signal.wait():
                yield WatchTableResponse(cursor=cursor)
    finally:
        following.remove(room, signal.wake)
