"""The calls and streams of one socket."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import aclosing
from contextvars import Context
from functools import partial
from typing import Any

from google.protobuf.message import Message
from picows import WSCloseCode

from cardhall.engines.errors import quoted
from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError, Code, as_api_error, invalid, not_found
from cardhall.server.runtime.limits import MAX_CALLS_ON_SOCKET, MAX_TOKEN_LENGTH, check_length, too_many
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.work import add_cost, in_thread, work_for
from cardhall.server.transport.calls import CALL_SECONDS, Call, Calls, Method
from cardhall.server.transport.health import STOPPING
from cardhall.server.transport.parsing import JSON_BYTES_ON_LOOP, Body, as_json
from cardhall.server.transport.socket.connection import Connection
from cardhall.server.transport.socket.frames import Format, Frame, error_frame
from cardhall.v1.socket_pb2 import ServerFrame

FRAMES_AT_ONCE = 4


class Service:
    """What all of a node's sockets share."""

    def __init__(self, methods: list[Method], calls: Calls) -> None:
        self.methods: Mapping[str, Method] = {
            f"{method.descriptor.containing_service.name}/{method.name}": method for method in methods
        }
        self.calls = calls
        self.tasks = Tasks()
        self.is_stopping = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """In a context of its own, since it is not the work of whoever's task starts it."""
        return Context().run(self.tasks.start, self.calls.run(work))


class _OpenCall:
    __slots__ = ("call", "later_requests", "task")

    def __init__(self, call: Call) -> None:
        self.call = call
        self.task: asyncio.Task[None]
        self.later_requests: asyncio.Queue[Body] | None = None  # of a two-way stream


class Session:
    """Frames are taken in order. While any wait for their turn, the socket is not read."""

    def __init__(
        self,
        service: Service,
        connection: Connection,
        format: Format,
        address: str,
        on_close: Callable[[], None],
    ) -> None:
        self._service, self._connection, self._format, self._address = service, connection, format, address
        self._on_close = on_close
        self._token = ""
        self._banned_token: str | None = None  # of a stream that a ban has ended
        self._payer = Call("", address, "")  # for reading the frames: the latest call whose player is known
        self._latest = self._payer
        self._open: dict[int, _OpenCall] = {}
        self._waiting: deque[bytes] | None = None
        self._reader: asyncio.Task[None] | None = None

    def receive(self, message: bytes) -> None:
        if self._waiting is not None:
            self._waiting.append(message)
            self._connection.read_on(False)
        elif not self._passed_on(message):
            self._waiting = deque([message])
            self._reader = self._service.start(self._read_waiting(self._waiting))

    def closed(self) -> None:
        self._on_close()
        if self._reader is not None:
            self._reader.cancel()
        for call_id in list(self._open):
            self._end(call_id)

    def _passed_on(self, message: bytes) -> bool:
        """The short way, for a move on a Play stream that is waiting for one."""
        if len(message) > JSON_BYTES_ON_LOOP or not self._open:
            return False
        frame = self._format.read(message)
        if frame.id is None or frame.method or frame.cancel or frame.fault or frame.id not in self._open:
            return False
        queue = self._open[frame.id].later_requests
        if queue is None or queue.full():
            return False
        queue.put_nowait(frame.request)
        return True

    async def _read_waiting(self, waiting: deque[bytes]) -> None:
        while waiting:
            self._payer = self._latest if self._latest.player else self._payer
            await work_for(self._payer.player, Lane.STREAM, self._address)
            for _ in range(min(len(waiting), FRAMES_AT_ONCE)):
                await self._connection.room()
                read = partial(self._format.read, waiting.popleft())
                is_long = self._format.is_text and len(read.args[0]) > JSON_BYTES_ON_LOOP
                await self._take(await in_thread(read) if is_long else read())
            self._connection.hear()  # its pong may be among what is not read yet
            if waiting:
                add_cost(CALL_SECONDS)
                await asyncio.sleep(0)
        self._waiting = self._reader = None
        self._connection.read_on(True)

    async def _take(self, frame: Frame) -> None:
        try:
            if frame.id is None or frame.fault:
                raise invalid("MALFORMED_FRAME", f"the frame cannot be read: {frame.fault}")
            if frame.cancel:
                if self._end(frame.id):
                    self._send(ServerFrame(id=frame.id, end=True))
            elif frame.method:
                self._begin(frame.id, frame)
            elif frame.id in self._open and (queue := self._open[frame.id].later_requests):
                await queue.put(frame.request)
            else:
                raise not_found("UNKNOWN_CALL", f"the frame has no method, and no Play has the id {frame.id}")
        except ApiError as error:
            if frame.id is not None:
                self._end(frame.id)
            self._send(error_frame(frame.id, error))

    def _begin(self, call_id: int, frame: Frame) -> None:
        service = self._service
        if frame.token is not None:
            self._token = ""  # also if the new one is refused
            self._token = check_length("token", frame.token, MAX_TOKEN_LENGTH).strip()
        if call_id in self._open:
            raise invalid("CALL_ID_IN_USE", f"the call {call_id} was still open, and has now been ended")
        if frame.method not in service.methods:
            message = f'there is no method {quoted(frame.method)}; one is "TableService/GetView"'
            raise ApiError(Code.UNIMPLEMENTED, "UNKNOWN_METHOD", message)
        if service.is_stopping:
            raise ApiError(Code.UNAVAILABLE, "SHUTTING_DOWN", STOPPING)
        if len(self._open) >= MAX_CALLS_ON_SOCKET:
            raise too_many("TOO_MANY_STREAMS", "open calls on one socket", MAX_CALLS_ON_SOCKET)
        method = service.methods[frame.method]
        self._latest = Call(self._token, self._address, frame.request_id)
        opened = self._open[call_id] = _OpenCall(self._latest)
        request: Body | AsyncIterator[Message] = frame.request
        if method.descriptor.client_streaming:
            opened.later_requests = asyncio.Queue(1)
            opened.later_requests.put_nowait(frame.request)
            request = _parse_each(opened.later_requests, method)
        opened.task = service.start(self._serve(call_id, method, opened.call, request))

    async def _serve(
        self, call_id: int, method: Method, call: Call, request: Body | AsyncIterator[Message]
    ) -> None:
        calls, connection, format, last = self._service.calls, self._connection, self._format, None
        try:
            if isinstance(request, Body) and not method.descriptor.server_streaming:
                data = await calls.unary(method, call, request)
                with calls.holding(call, data):
                    if format.is_text:
                        data = await as_json(data, method.response_type)
                    await connection.room()
                connection.send(format.response(call_id, data))
            else:
                async with aclosing(calls.stream(method, call, request)) as responses:
                    async for data in responses:
                        if format.is_text:
                            data = await as_json(data, method.response_type)
                        if connection.is_full:
                            await connection.room()
                        connection.send(format.response(call_id, data))
                        del data  # or each quiet stream would keep its last message
                last = ServerFrame(id=call_id, end=True)
        except Exception as error:
            last = error_frame(call_id, as_api_error(error), call.request_id)
            if last.error.reason == "BANNED" and call.player:  # so it had been let in
                self._banned_token = call.token
        if call_id in self._open and self._open[call_id].call is call:
            self._forget(call_id)
            if last is not None:
                self._send(last)
            if self._token == self._banned_token and not self._open:
                connection.close(WSCloseCode.POLICY_VIOLATION, "the host has banned this player")

    def _end(self, call_id: int) -> bool:
        """False if no such call is open."""
        return call_id in self._open and self._forget(call_id).task.cancel()

    def _forget(self, call_id: int) -> _OpenCall:
        opened = self._open.pop(call_id)
        if opened.later_requests is not None and opened.later_requests.full():
            opened.later_requests.get_nowait()  # the reader may be waiting to add one
        return opened

    def _send(self, frame: ServerFrame) -> None:
        self._connection.send(self._format.write(frame))


async def _parse_each(requests: asyncio.Queue[Body], method: Method) -> AsyncIterator[Message]:
    while True:
        yield await (await requests.get()).parse(method.request_type)
