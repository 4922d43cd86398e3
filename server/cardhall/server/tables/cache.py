"""Which tables a node keeps in memory while nobody uses them."""

from functools import partial

from cachetools import LRUCache

from cardhall.server.tables.room import Room

_ROOM_WEIGHT = 100  # in events
_FINISHED_PART = 10  # finished tables get a tenth as much, or memory would grow with the pace of matches


def _weight(room: Room, most: int) -> int:
    return min(most, _ROOM_WEIGHT + (len(room.table.events) if room.table else 0))


def _holding(events: int) -> LRUCache[str, Room]:
    return LRUCache(events, partial(_weight, most=events))


class RoomCache:
    def __init__(self, events: int) -> None:
        self._live = _holding(events)
        self._finished = _holding(max(1, events // _FINISHED_PART))

    def keep(self, room: Room) -> None:
        if room.table is None or room.table.result is None:
            self._live[room.id] = room
        else:
            self._live.pop(room.id, None)
            self._finished[room.id] = room

    def touch(self, table_id: str) -> None:
        if self._live.get(table_id) is None:
            self._finished.get(table_id)

    def forget(self, table_id: str) -> None:
        self._live.pop(table_id, None)
        self._finished.pop(table_id, None)
