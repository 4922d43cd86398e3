"""Calls over a list of nodes, which move on to the next when one fails."""

import asyncio
import random
import re
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from typing import Any

from google.protobuf.message import Message

from cardhall.client.channel import Channel, M
from cardhall.client.credentials import Credentials, TokenSource
from cardhall.client.errors import CardhallError
from cardhall.client.grpc_channel import GrpcChannel
from cardhall.v1.player_service_pb2 import RenewTokenRequest, RenewTokenResponse

_ADDRESS = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+):[0-9]{1,5}")
_SOCKET_URL = re.compile(r"wss?://[^/?#]+[^?#]*")
_ANOTHER_NODE_MAY_HELP = {"GAME_NOT_INSTALLED"}
_WAITING_HELPS = {"RATE_LIMITED", "READER_STALLED", "STORE_FULL", "ARCHIVE_UNAVAILABLE"}


def _is_passing(error: CardhallError) -> bool:
    """A failure without a reason came from the network or a proxy, and not from the server's logic."""
    if error.reason:
        return error.code == "UNAVAILABLE" or error.reason in _WAITING_HELPS
    return error.code in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL", "UNKNOWN")


class Connection:
    def __init__(
        self, servers: str | Sequence[str], token: str | TokenSource, patience: float, tls: bool | bytes
    ) -> None:
        listed = re.split(r"[\s,]+", servers if isinstance(servers, str) else ",".join(servers))
        self.servers = [server for server in listed if server]
        for server in self.servers or [""]:
            if not _ADDRESS.fullmatch(server) and not _SOCKET_URL.fullmatch(server):
                forms = "HOST:PORT, the address of a node's gRPC port, or ws://HOST:PORT for its HTTP port"
                message = f"a server is {forms}, and not {server!r}"
                raise CardhallError("INVALID_ARGUMENT", "BAD_ADDRESS", message)
        self.credentials = Credentials(token, lambda: self.call(RenewTokenRequest(), RenewTokenResponse))
        self.patience = patience
        self.current = 0
        self.has_answered = False
        self.tls = tls
        self._channels: dict[int, Channel] = {}

    async def close(self) -> None:
        await self.credentials.close()
        await asyncio.gather(*[channel.close() for channel in self._channels.values()])
        self._channels = {}

    @property
    def channel(self) -> Channel:
        """To the current node."""
        if self.current not in self._channels:
            server = self.servers[self.current]
            if _SOCKET_URL.fullmatch(server):
                from cardhall.client.socket_channel import SocketChannel  # its libraries are slow to load

                self._channels[self.current] = SocketChannel(server, self.tls)
            else:
                self._channels[self.current] = GrpcChannel(server, self.tls)
        return self._channels[self.current]

    async def call(self, request: Message, response_type: type[M]) -> M:
        """Make a call, again if need be."""
        retries = Retries(self)
        while True:
            token = await retries.token()
            try:
                response = await self.channel.call(request, response_type, token)
            except CardhallError as error:
                await retries.after(error)
            else:
                retries.succeeded()
                return response

    async def pages(self, request: Any, response_type: type[M]) -> AsyncGenerator[M]:
        while True:
            page: Any = await self.call(request, response_type)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def follow(self, request: Callable[[], Message], response_type: type[M]) -> AsyncGenerator[M]:
        """A stream's messages, for ever: whenever it ends, it is opened again with a new `request`."""
        retries = Retries(self)
        while True:
            token = await retries.token()
            try:
                async with aclosing(self.channel.stream(request(), response_type, token)) as messages:
                    async for message in messages:
                        retries.succeeded()
                        yield message
                raise CardhallError("UNAVAILABLE", "", "the stream ended early")
            except CardhallError as error:
                await retries.after(error)


class Retries:
    """The attempts of one call or stream."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._node = connection.current
        self._failures = 0
        self._first_failure = 0.0
        self._token = ""
        self._has_new_token = False

    async def token(self) -> str:
        self._token = await self._connection.credentials.current()
        return self._token

    def succeeded(self) -> None:
        self._connection.has_answered = True
        self._connection.credentials.accepted()
        self._failures, self._has_new_token = 0, False

    async def after(self, error: CardhallError) -> None:
        """Wait until the next attempt, or raise the error if another would not help."""
        connection, nodes = self._connection, len(self._connection.servers)
        if (
            error.code == "UNAUTHENTICATED"
            and connection.credentials.refused(self._token)
            and not self._has_new_token
        ):
            self._has_new_token = True
            return
        self._first_failure = self._first_failure if self._failures else time.monotonic()
        self._failures += 1
        if not _is_passing(error) and not (error.reason in _ANOTHER_NODE_MAY_HELP and self._failures < nodes):
            raise error from None
        connection.has_answered |= bool(error.reason)
        # A mistyped address should not cost the whole patience.
        patience = connection.patience if connection.has_answered else min(connection.patience, 3.0)
        if time.monotonic() - self._first_failure >= patience and self._failures >= nodes:
            if error.reason:
                raise error from None
            message = f"no cardhall node answers at {', '.join(connection.servers)}: {error.message}"
            raise CardhallError("UNAVAILABLE", "UNREACHABLE", message) from None
        if error.reason not in _WAITING_HELPS and connection.current == self._node:
            connection.current = (self._node + 1) % nodes
        if self._failures >= nodes or error.reason in _WAITING_HELPS:
            backoff = min(1.0, 0.02 * 2 ** min(self._failures, 8)) * random.uniform(0.5, 1)
            await asyncio.sleep(max(backoff, error.retry_after))
        self._node = connection.current
