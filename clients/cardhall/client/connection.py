"""Calls over a list of nodes, which move on to the next when one fails."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from cardhall.client.credentials import Credentials, TokenSource
from cardhall.client.errors import CardhallError, from_rpc
from cardhall.v1.player_service_pb2 import RenewTokenRequest, RenewTokenResponse

M = TypeVar("M", bound=Message)

CALL_SECONDS = 10.0
MAX_CONNECTIONS = 10_000  # to one address
_OPTIONS = [
    ("grpc.max_receive_message_length", 128 * 1024 * 1024),
    ("grpc.keepalive_time_ms", 5_000),  # so that a frozen node is noticed
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.min_reconnect_backoff_ms", 3_000),  # in truth, how long an attempt to connect may take
    ("grpc.max_reconnect_backoff_ms", 1_000),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
    # A proxy allows only so many streams on a connection. When all are in use, gRPC opens another.
    (
        "grpc.service_config",
        json.dumps({"connectionScaling": {"maxConnectionsPerSubchannel": MAX_CONNECTIONS}}),
    ),
    ("grpc.max_connections_per_subchannel_cap", MAX_CONNECTIONS),
]
_ANOTHER_NODE_MAY_HELP = {"GAME_NOT_INSTALLED"}
_WAITING_HELPS = {"RATE_LIMITED", "READER_STALLED"}


def _is_passing(error: CardhallError) -> bool:
    """A failure without a reason came from the network or a proxy, and not from the server's logic."""
    if error.reason:
        return error.code == "UNAVAILABLE" or error.reason in _WAITING_HELPS
    return error.code in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL", "UNKNOWN")


def _path_of(response_type: Any) -> str:
    """Each file has one service, and each method a response that is named after it."""
    (service,) = response_type.DESCRIPTOR.file.services_by_name.values()
    return f"/{service.full_name}/{response_type.DESCRIPTOR.name.removesuffix('Response')}"


class Connection:
    def __init__(
        self, servers: str | Sequence[str], token: str | TokenSource, patience: float, tls: bool | bytes
    ) -> None:
        listed = re.split(r"[\s,]+", servers if isinstance(servers, str) else ",".join(servers))
        self.servers = [server for server in listed if server]
        for server in self.servers or [""]:
            if not re.fullmatch(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+):[0-9]{1,5}", server):
                message = f"a server is HOST:PORT, the address of a node's gRPC port, and not {server!r}"
                raise CardhallError("INVALID_ARGUMENT", "BAD_ADDRESS", message)
        self.credentials = Credentials(token, lambda: self.call(RenewTokenRequest(), RenewTokenResponse))
        self.patience = patience
        self.current = 0
        self.has_answered = False
        self.tls = tls
        self._channels: dict[int, grpc.aio.Channel] = {}

    async def close(self) -> None:
        await self.credentials.close()
        await asyncio.gather(*[channel.close() for channel in self._channels.values()])
        self._channels = {}

    def metadata(self) -> tuple[tuple[str, str], ...]:
        token = self.credentials.token
        return (("authorization", f"Bearer {token}"),) if token else ()

    def open(self, kind: str, response_type: type[Message]) -> Any:
        """The method with this response, on the current node. `kind` is gRPC's name for its shape."""
        if self.current not in self._channels:
            server = self.servers[self.current]
            if self.tls:
                trust = grpc.ssl_channel_credentials(self.tls if isinstance(self.tls, bytes) else None)
                self._channels[self.current] = grpc.aio.secure_channel(server, trust, _OPTIONS)
            else:
                self._channels[self.current] = grpc.aio.insecure_channel(server, _OPTIONS)
        return getattr(self._channels[self.current], kind)(
            _path_of(response_type),
            request_serializer=lambda request: request.SerializeToString(),
            response_deserializer=response_type.FromString,
        )

    async def call(self, request: Message, response_type: type[M]) -> M:
        """Make a call, again if need be."""
        retries = Retries(self)
        while True:
            try:
                metadata = await retries.metadata()
                method = self.open("unary_unary", response_type)
                response: M = await method(request, metadata=metadata, timeout=CALL_SECONDS)
            except grpc.aio.AioRpcError as failure:
                await retries.after(from_rpc(failure))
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
            metadata = await retries.metadata()
            stream = self.open("unary_stream", response_type)(request(), metadata=metadata)
            try:
                async for message in stream:
                    retries.succeeded()
                    yield message
                error = CardhallError("UNAVAILABLE", "", "the stream ended early")
            except grpc.aio.AioRpcError as failure:
                error = from_rpc(failure)
            finally:
                stream.cancel()  # gRPC does not end a stream that is merely dropped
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

    async def metadata(self) -> tuple[tuple[str, str], ...]:
        self._token = await self._connection.credentials.current()
        return self._connection.metadata()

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
