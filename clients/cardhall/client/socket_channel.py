"""Calls to one node over its WebSocket."""

import asyncio
import logging
import ssl
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from itertools import count

import picows
from google.protobuf.message import Message

from cardhall.client.channel import CALL_SECONDS, M, method_of
from cardhall.client.errors import CardhallError
from cardhall.v1.socket_pb2 import ClientFrame, ServerFrame

PING_SECONDS = 5  # so that a frozen node is noticed
_MOST_UNREAD = 1_000  # messages of one stream
_MAX_FRAME_BYTES = 128 * 1024 * 1024
_LOST = ServerFrame(error={"code": "unavailable", "message": "the socket has closed"})
_BEHIND = ServerFrame(
    error={"code": "resource_exhausted", "reason": "READER_STALLED", "message": "the stream was not read"}
)
_UNSAID = logging.Logger("cardhall.sockets", logging.CRITICAL)  # every failure is raised instead


class _Socket(picows.WSListener):
    """Sorts the frames that arrive by their calls."""

    def __init__(self) -> None:
        self.inboxes: dict[int, asyncio.Queue[ServerFrame]] = {}
        self.token = ""

    def send(self, frame: ClientFrame) -> None:
        self.transport.send(picows.WSMsgType.BINARY, frame.SerializeToString())

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        if frame.msg_type is picows.WSMsgType.BINARY:
            message = ServerFrame.FromString(frame.get_payload_as_bytes())
            if inbox := self.inboxes.get(message.id):
                inbox.put_nowait(message)
                if inbox.qsize() > _MOST_UNREAD:  # it will be resumed from its cursor
                    self.inboxes.pop(message.id).put_nowait(_BEHIND)
                    self.send(ClientFrame(id=message.id, cancel=True))
        elif frame.msg_type is picows.WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        for inbox in self.inboxes.values():
            inbox.put_nowait(_LOST)


class SocketChannel:
    """The socket is opened when a call needs it, and again after it has closed."""

    def __init__(self, url: str, tls: bool | bytes) -> None:
        self._url = f"{url.rstrip('/')}/socket"
        self._trust: ssl.SSLContext | None = None  # the system's roots
        if isinstance(tls, bytes):
            self._trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            self._trust.load_verify_locations(cadata=tls.decode())
        self._socket: _Socket | None = None
        self._opening = asyncio.Lock()
        self._ids = count(1)

    async def call(self, request: Message, response_type: type[M], token: str) -> M:
        try:
            async with (
                asyncio.timeout(CALL_SECONDS),
                aclosing(self._ask(request, response_type, token, False)) as answers,
            ):
                return await anext(answers)
        except TimeoutError:
            raise CardhallError("DEADLINE_EXCEEDED", "", "the node did not answer in time") from None

    def stream(
        self, requests: Message | AsyncIterator[Message], response_type: type[M], token: str
    ) -> AsyncGenerator[M]:
        return self._ask(requests, response_type, token, True)

    async def close(self) -> None:
        if self._socket is not None:
            self._socket.transport.send_close(picows.WSCloseCode.OK)
            self._socket.transport.disconnect()

    async def _open(self) -> _Socket:
        async with self._opening:
            if self._socket is None or self._socket.transport.is_disconnected:
                socket = _Socket()
                try:
                    async with asyncio.timeout(PING_SECONDS):
                        await picows.ws_connect(
                            lambda: socket,
                            self._url,
                            ssl_context=self._trust,
                            extra_headers={"Sec-WebSocket-Protocol": "cardhall.v1.proto"},
                            enable_auto_ping=True,
                            auto_ping_idle_timeout=PING_SECONDS,
                            auto_ping_reply_timeout=PING_SECONDS,
                            max_frame_size=_MAX_FRAME_BYTES,
                            logger_name=_UNSAID,
                        )
                except (OSError, picows.WSError) as error:
                    raise CardhallError("UNAVAILABLE", "", str(error) or "the socket did not open") from None
                if not hasattr(socket, "transport"):
                    raise CardhallError("UNAVAILABLE", "", "the socket closed as it opened")
                self._socket = socket
            return self._socket

    async def _ask(
        self, requests: Message | AsyncIterator[Message], response_type: type[M], token: str, streams: bool
    ) -> AsyncGenerator[M]:
        first = requests if isinstance(requests, Message) else await anext(requests)
        socket, call_id, is_over = await self._open(), next(self._ids), False
        inbox = socket.inboxes[call_id] = asyncio.Queue()
        opening = ClientFrame(id=call_id, method=method_of(response_type), request=first.SerializeToString())
        if token != socket.token:
            opening.token = socket.token = token
        socket.send(opening)
        writer = (
            None if isinstance(requests, Message) else asyncio.create_task(_write(socket, call_id, requests))
        )
        try:
            while (frame := await inbox.get()).HasField("response"):
                is_over = not streams
                yield response_type.FromString(frame.response)
            is_over = True
            if frame.HasField("error"):
                error = frame.error
                phrase, wait = error.phrase if error.phrase.key else None, error.retry_delay.ToNanoseconds()
                raise CardhallError(error.code.upper(), error.reason, error.message, phrase, wait / 1e9)
        finally:
            if writer is not None:
                writer.cancel()
            if socket.inboxes.pop(call_id, None) and not is_over:
                socket.send(ClientFrame(id=call_id, cancel=True))


async def _write(socket: _Socket, call_id: int, requests: AsyncIterator[Message]) -> None:
    async for request in requests:
        socket.send(ClientFrame(id=call_id, request=request.SerializeToString()))
