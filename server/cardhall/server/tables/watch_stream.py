"""WatchTable: one table's updates for one viewer."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.limits import too_many
from cardhall.server.streams import Signal
from cardhall.server.tables.codes import not_invited
from cardhall.server.tables.following import Following
from cardhall.server.tables.room import Audience, Room
from cardhall.v1 import table_pb2
from cardhall.v1.table_service_pb2 import WatchTableResponse


def is_seated(summary: table_pb2.Table, player: str) -> bool:
    return bool(player) and any(seat.player.id == player for seat in summary.seats)


def is_coming(summary: table_pb2.Table, player: str) -> bool:
    """Whether the player is a substitute who waits for the next deal."""
    return bool(player) and any(seat.next_player.id == player for seat in summary.seats)


def check_room(room: Room, summary: table_pb2.Table, player: str, max_watchers: int) -> None:
    """Seats are always let in."""
    if len(room.followers) - len(room.present) >= max_watchers and not is_seated(summary, player):
        raise too_many("TOO_MANY_WATCHERS", "spectators at this table on this node", max_watchers)


@dataclass(slots=True)
class Watch:
    following: Following
    room: Room
    audience: Audience
    signal: Signal
    by_seat: bool  # the viewer may watch only what a seat of theirs could
    presence: bool

    async def run(self, cursor: str) -> AsyncGenerator[WatchTableResponse | bytes]:
        """Nothing is queued for a reader: whenever it is ready, it gets all that follows its cursor."""
        room, player, wake = self.room, self.audience.player, self.signal.wake
        self.following.add(room, wake)
        connected = None  # as last told
        try:
            while True:
                table = room.table
                if room.failure is not None:
                    raise room.failure
                told = connected is not None and (not self.presence or connected == room.connected)
                if table is None or not room.settled or (told and cursor == table.cursor):
                    if not await self.signal.wait():
                        yield WatchTableResponse(cursor=cursor)
                    continue
                viewer = table.viewer(player)
                seated = viewer != SPECTATOR
                if self.by_seat and not seated and table.match is not None:
                    raise not_invited("watch", "")
                self.following.seat(room, wake, player if seated else "")
                data, cursor, whole = room.update(table, viewer, self.audience, cursor)
                over, connected = whole and table.result is not None, room.connected
                yield data
                if over:
                    return
        finally:
            self.following.remove(room, wake)
