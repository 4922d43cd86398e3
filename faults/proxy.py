"""A TCP proxy on loopback that can cut a link, or lose what comes back over it."""

import asyncio
from contextlib import suppress
from typing import Literal, Self

from tests.support.redis_servers import free_port

# "refusing" closes each connection, "silent" passes nothing on, and "one-way" passes only requests on.
State = Literal["open", "refusing", "silent", "one-way"]


class Proxy:
    def __init__(self, target_port: int) -> None:
        self._target_port = target_port
        self._state: State = "open"
        self._ends: set[asyncio.StreamWriter] = set()

    async def __aenter__(self) -> Self:
        port = free_port()
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", port)
        self.address = f"127.0.0.1:{port}"
        return self

    async def __aexit__(self, *raised: object) -> None:
        self._server.close()
        self._sever()
        await asyncio.sleep(0.05)  # for the connections' tasks to end

    async def spoil(self, state: State, seconds: float) -> None:
        """Afterwards all connections are closed, since each may have a hole in it."""
        self._state = state
        if state == "refusing":
            self._sever()
        await asyncio.sleep(seconds)
        self._sever()
        self._state = "open"

    def _sever(self) -> None:
        for end in self._ends:
            end.transport.abort()

    async def _connect(self, requests: asyncio.StreamReader, caller: asyncio.StreamWriter) -> None:
        ends = {caller}
        self._ends.add(caller)
        with suppress(OSError):
            if self._state != "refusing":
                replies, target = await asyncio.open_connection("127.0.0.1", self._target_port)
                ends.add(target)
                self._ends.add(target)
                await asyncio.gather(
                    self._pass_on(requests, target, ("open", "one-way")),
                    self._pass_on(replies, caller, ("open",)),
                )
        caller.close()
        self._ends -= ends

    async def _pass_on(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, states: tuple[State, ...]
    ) -> None:
        with suppress(OSError):
            while (data := await source.read(1 << 16)) and not sink.is_closing():
                if self._state in states:
                    sink.write(data)
                    await sink.drain()
        sink.close()
