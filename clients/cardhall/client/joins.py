"""A failover may lose a join after it was acknowledged, and then no stream says so. So it is sent again."""

import asyncio

from cardhall.client.connection import Connection
from cardhall.client.errors import CardhallError
from cardhall.v1.table_service_pb2 import JoinTableRequest, JoinTableResponse

PAUSES_SECONDS = (3, 7, 20)


class Joins:
    """Joins tables. With its receipt, a repeated join does nothing unless the first was lost."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._repeaters: dict[str, asyncio.Task[None]] = {}  # by table

    async def join(self, request: JoinTableRequest) -> int:
        request.wants_receipt = True
        joined = await self._connection.call(request, JoinTableResponse)
        if joined.receipt:
            self.forget(request.table_id)
            self._repeaters[request.table_id] = asyncio.create_task(self._repeat(request, joined))
        return joined.seat

    def forget(self, table_id: str) -> None:
        if repeater := self._repeaters.pop(table_id, None):
            repeater.cancel()

    def close(self) -> None:
        for table_id in list(self._repeaters):
            self.forget(table_id)

    async def _repeat(self, request: JoinTableRequest, joined: JoinTableResponse) -> None:
        pauses = iter(PAUSES_SECONDS)
        while joined.receipt and (pause := next(pauses, 0)):
            await asyncio.sleep(pause)
            request.seat, request.receipt = joined.seat, joined.receipt
            try:
                joined = await self._connection.call(request, JoinTableResponse)
            except CardhallError as error:
                if error.reason != "UNKNOWN_TABLE":  # which a node may say while it is on the old primary
                    break
            if joined.receipt != request.receipt:  # a new join, which can be lost in its turn
                pauses = iter(PAUSES_SECONDS)
        del self._repeaters[request.table_id]
