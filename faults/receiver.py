"""A receiver of webhooks on loopback, which can be down, slow or failing."""

import asyncio
import base64
import http.client
import io
import json
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal, Self

from google.protobuf.json_format import ParseDict
from standardwebhooks import Webhook, WebhookVerificationError

from cardhall.v1.notice_pb2 import Notice
from tests.support.redis_servers import free_port

SECRET = "whsec_" + base64.b64encode(b"a secret for the fault run's hooks").decode()
# "down" does not listen, "slow" never answers, and "failing" answers with 500. None of them keeps a notice.
State = Literal["well", "down", "slow", "failing"]


class Receiver:
    def __init__(self) -> None:
        self.accepted: list[tuple[str, Notice]] = []  # each with its webhook-id
        self.badly_signed = 0
        self.turned_away = 0
        self._port = free_port()
        self.url = f"http://127.0.0.1:{self._port}/"
        self._state: State = "well"
        self._callers: set[asyncio.StreamWriter] = set()

    @property
    def flags(self) -> tuple[str, ...]:
        """Of `cardhall serve`, to have the results posted here."""
        return "--webhook-urls", self.url, "--webhook-secrets", SECRET, "--webhook-kinds", "finished"

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self._port)
        return self

    async def __aexit__(self, *raised: object) -> None:
        self._server.close()
        self._hang_up()
        await asyncio.sleep(0.05)  # for the connections' tasks to end

    @asynccontextmanager
    async def being(self, state: State) -> AsyncIterator[None]:
        self._state = state
        with socket.socket() as keeper:  # of the port, while nothing listens there
            if state == "down":
                self._server.close()
                self._hang_up()
                keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                keeper.bind(("127.0.0.1", self._port))
            yield
        self._state = "well"
        if state == "down":
            await self.__aenter__()
        elif state == "slow":
            self._hang_up()

    def _hang_up(self) -> None:
        for caller in self._callers:
            caller.transport.abort()

    async def _serve(self, requests: asyncio.StreamReader, caller: asyncio.StreamWriter) -> None:
        self._callers.add(caller)
        with suppress(OSError, asyncio.IncompleteReadError):
            while await requests.readline():
                headers = http.client.parse_headers(io.BytesIO(await requests.readuntil(b"\r\n\r\n")))
                body = await requests.readexactly(int(headers["content-length"]))
                if self._state == "well":
                    self._accept(dict(headers), body)
                    caller.write(b"HTTP/1.1 204 No Content\r\n\r\n")
                    continue
                self.turned_away += 1
                if self._state == "failing":
                    caller.write(b"HTTP/1.1 500 Internal Server Error\r\ncontent-length: 0\r\n\r\n")
        caller.close()
        self._callers.remove(caller)

    def _accept(self, headers: dict[str, str], body: bytes) -> None:
        headers = {name.lower(): value for name, value in headers.items()}
        try:
            Webhook(SECRET).verify(body, headers)
        except WebhookVerificationError:
            self.badly_signed += 1
        else:
            self.accepted.append((headers["webhook-id"], ParseDict(json.loads(body)["data"], Notice())))
