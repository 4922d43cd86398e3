"""Takes a connection over from the HTTP port, decides whether it may be a socket, and ends them all."""

import asyncio
import logging
from collections import Counter
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from picows import WSAutoPingStrategy, WSCloseCode, WSUpgradeRequest, WSUpgradeResponse
from picows import WSUpgradeResponseWithListener as Answer
from picows.picows import WSProtocol  # type: ignore[attr-defined]

from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.limits import MAX_FRAME_BYTES, MAX_SOCKETS_BY_ADDRESS
from cardhall.server.runtime.work import in_pieces
from cardhall.server.transport.calls import Calls, Method
from cardhall.server.transport.health import STOPPING
from cardhall.server.transport.socket.connection import Connection
from cardhall.server.transport.socket.frames import FORMATS, Format
from cardhall.server.transport.socket.session import Service, Session

PATH = "/socket"
_READ_BYTES = 4096
_UNSAID = logging.Logger("cardhall.sockets", logging.CRITICAL)  # or any client could fill the log


class SocketServer:
    def __init__(self, methods: list[Method], calls: Calls) -> None:
        self._service = Service(methods, calls)
        self._calls = calls
        self._connections: set[Connection] = set()
        self._by_address: Counter[str] = Counter()
        calls.metrics.open_sockets.set_function(lambda: len(self._connections))

    def protocol(self, **from_uvicorn: object) -> asyncio.Protocol:
        """What uvicorn hands a connection to, when its request asks for a WebSocket."""
        return _Handover(self)

    async def stop(self, grace: float) -> None:
        """Calls that are under way get so long to be answered."""
        self._service.is_stopping = True
        await self._service.tasks.stop(grace)
        async for connection in in_pieces(list(self._connections)):
            connection.close(WSCloseCode.GOING_AWAY, STOPPING)

    def answer(self, peer: str, request: WSUpgradeRequest) -> Answer:
        headers, calls = request.headers, self._calls
        address = calls.address_of(peer, ",".join(headers.getall("x-forwarded-for", [])))
        offered = ",".join(headers.getall("sec-websocket-protocol", [])).replace(",", " ").split()
        chosen = next((name for name in offered if name in FORMATS), "")
        try:
            calls.limiter.spend(rates.CALLS_BY_ADDRESS, address)
        except ApiError as error:
            return _refusal(HTTPStatus.TOO_MANY_REQUESTS, error.message)
        if request.path.partition(b"?")[0] != PATH.encode():
            return _refusal(HTTPStatus.NOT_FOUND, f"the socket is at {PATH}")
        if not self._may_call(request):
            return _refusal(HTTPStatus.FORBIDDEN, "this page's origin is not among the node's --cors-origins")
        if offered and not chosen:
            return _refusal(HTTPStatus.BAD_REQUEST, f"the subprotocol must be {' or '.join(FORMATS)}")
        if self._service.is_stopping:
            return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, STOPPING)
        if self._by_address[address] >= MAX_SOCKETS_BY_ADDRESS and not calls.settings.no_rate_limits:
            limit = f"too many sockets from one address: the limit is {MAX_SOCKETS_BY_ADDRESS}"
            return _refusal(HTTPStatus.TOO_MANY_REQUESTS, limit)
        format = FORMATS[chosen or "cardhall.v1.json"]
        opened = partial(self._opened, format, address)
        response = WSUpgradeResponse.create_101_response({"Sec-WebSocket-Protocol": chosen} if chosen else {})
        return Answer(response, Connection(format.is_text, calls.metrics, calls.settings, opened))

    def _may_call(self, request: WSUpgradeRequest) -> bool:
        """CORS does not cover sockets. A client without an Origin is no browser."""
        origin, allowed = request.headers.get("origin", "").lower(), self._calls.settings.cors_origins
        own = [request.headers.get(name, "").lower() for name in ("host", "x-forwarded-host")]
        return (
            not origin or origin in allowed or "*" in allowed or (origin.partition("://")[2] or origin) in own
        )

    def _opened(self, format: Format, address: str, connection: Connection) -> Session:
        self._connections.add(connection)
        self._by_address[address] += 1
        return Session(self._service, connection, format, address, partial(self._closed, connection, address))

    def _closed(self, connection: Connection, address: str) -> None:
        self._connections.remove(connection)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


class _SmallReads(WSProtocol):  # type: ignore[misc]
    """picows takes all the frames of one read in one step, so a read must be small."""

    def get_buffer(self, size_hint: int) -> Any:
        return super().get_buffer(size_hint)[:_READ_BYTES]


class _Handover(asyncio.Protocol):
    """uvicorn repeats the request to this, which passes it and the connection on to picows."""

    def __init__(self, server: SocketServer) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, request: bytes) -> None:
        transport = self._transport
        protocol = _SmallReads(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=partial(self._server.answer, transport.get_extra_info("peername")[0]),
            logger=logging.LoggerAdapter(_UNSAID),
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MAX_FRAME_BYTES,
            extra_headers=None,
            read_buffer_init_size=len(request) + 1024,
        )
        transport.pause_reading()  # picows reads into its own buffer, which uvloop notices only on resuming
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        WSProtocol.get_buffer(protocol, len(request))[: len(request)] = request
        protocol.buffer_updated(len(request))
        if not transport.is_closing():
            transport.resume_reading()


def _refusal(status: HTTPStatus, cause: str) -> Answer:
    return Answer(WSUpgradeResponse.create_error_response(status, f"{cause}\n".encode()), None)
