"""A load's spectators. Each has a connection of its own, as a browser would."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from cardhall.cli.load.tally import Tally
from cardhall.client import CardhallError, Client
from cardhall.client.connection import Connection
from cardhall.v1.table_service_pb2 import WatchTableRequest, WatchTableResponse

RETRY_SECONDS = 0.5
_SHARING_A_GUEST = 500  # well within the streams that one player may have


@asynccontextmanager
async def spectators(
    servers: Sequence[str], count: int, tls: bool | bytes
) -> AsyncIterator[list[Connection]]:
    async with AsyncExitStack() as stack:
        connections, token = [], ""
        for number in range(count):
            if number % _SHARING_A_GUEST == 0:
                async with Client(servers, tls=tls) as guest:
                    await guest.create_guest("Load")
                    token = guest.token
            connection = Connection(servers, token, 0, tls)
            connection.current = number % len(servers)
            stack.push_async_callback(connection.close)
            connections.append(connection)
        yield connections


async def watch(connection: Connection, table_id: str, tally: Tally) -> None:
    """Until the match is over."""
    request = WatchTableRequest(table_id=table_id)
    while True:
        updates = connection.channel.stream(request, WatchTableResponse, connection.credentials.token)
        try:
            async with aclosing(updates):
                async for update in updates:
                    tally.watched += update.HasField("view")
                    request.cursor = update.cursor
            return
        except CardhallError as error:
            tally.add_error(error)
        connection.current = (connection.current + 1) % len(connection.servers)
        await asyncio.sleep(RETRY_SECONDS)
