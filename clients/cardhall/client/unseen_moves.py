"""Moves that were acknowledged, but that this client's watch of their table has not shown.

A failover may lose a move before the watch hears of it. The watch then has nothing to reset, and its
player would wait for a turn that is still their own. So such a move is sent again, which is always safe.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cardhall.client.errors import CardhallError
from cardhall.v1.table_service_pb2 import WatchTableResponse

PATIENCE_SECONDS = 3.0
REPEATS = 3


class UnseenMoves:
    def __init__(self) -> None:
        self._asked: dict[str, int] = {}  # by table: the turn at which a watch last offered choices
        self._repeaters: dict[str, asyncio.Task[None]] = {}

    def watched(self, table_id: str, update: WatchTableResponse) -> None:
        if update.reset or update.view.turn != self._asked.get(table_id) or not update.view.choices:
            self.forget(table_id)
        if update.view.choices:
            self._asked[table_id] = update.view.turn

    def acknowledged(self, table_id: str, turn: int, send: Callable[[], Awaitable[object]]) -> None:
        if self._asked.get(table_id) == turn and table_id not in self._repeaters:
            self._repeaters[table_id] = asyncio.create_task(_repeat(send))

    def forget(self, table_id: str) -> None:
        self._asked.pop(table_id, None)
        if repeater := self._repeaters.pop(table_id, None):
            repeater.cancel()

    def close(self) -> None:
        for table_id in list(self._asked):
            self.forget(table_id)


async def _repeat(send: Callable[[], Awaitable[object]]) -> None:
    with suppress(CardhallError):  # the table has moved on, and the watch will say so
        for _ in range(REPEATS):
            await asyncio.sleep(PATIENCE_SECONDS)
            await send()
