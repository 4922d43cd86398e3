"""One WebSocket as whole messages in and out, with its pings and its flow control."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport

from cardhall.server.runtime.limits import MAX_FRAME_BYTES
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.settings import Settings

SCRAPS_A_SECOND, SCRAPS_AT_ONCE = 20, 200  # pings, pongs and tiny fragments
_SCRAP_BYTES = 128
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)


class Receiver(Protocol):
    def receive(self, message: bytes) -> None: ...

    def closed(self) -> None: ...


class Connection(WSListener):
    """Drops a client that answers no ping, or that leaves what it was sent unread."""

    def __init__(
        self, is_text: bool, metrics: Metrics, settings: Settings, opened: Callable[["Connection"], Receiver]
    ) -> None:
        self.is_full = False  # of what the client has yet to read
        self._kind = WSMsgType.TEXT if is_text else WSMsgType.BINARY
        self._metrics, self._settings, self._opened = metrics, settings, opened
        self._receiver: Receiver | None = None
        self._fragments = bytearray()
        self._scraps = 0.0
        self._is_wanted = True
        self._has_room = asyncio.Event()
        self._heard_at = time.monotonic()
        self._stall: asyncio.TimerHandle | None = None

    def send(self, message: bytes) -> None:
        self._socket.send(self._kind, message)

    async def room(self) -> None:
        while self.is_full:
            await self._has_room.wait()

    def read_on(self, wanted: bool) -> None:
        """While it is not read, a client that sends is held up by TCP."""
        self._is_wanted, transport = wanted, self._socket.underlying_transport
        if not transport.is_closing():
            (transport.resume_reading if wanted and not self.is_full else transport.pause_reading)()

    def hear(self) -> None:
        self._heard_at = time.monotonic()

    def close(self, code: WSCloseCode, why: str) -> None:
        self._socket.send_close(code, why)
        self._socket.disconnect()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._socket, self._receiver = transport, self._opened(self)
        self._ping = asyncio.get_running_loop().call_later(self._settings.heartbeat, self._check)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        silence = time.monotonic() - self._heard_at
        self._heard_at += silence
        self._scraps -= min(self._scraps, silence * SCRAPS_A_SECOND)
        if self._receiver is None or transport.is_close_frame_sent:
            return
        if frame.fin and frame.msg_type in _DATA:
            self._receiver.receive(frame.get_payload_as_bytes())
        else:
            self._take_other(frame, self._receiver)

    def _take_other(self, frame: WSFrame, receiver: Receiver) -> None:
        """Nobody is charged for these, so they have a limit of their own."""
        self._scraps += frame.payload_size < _SCRAP_BYTES
        if self._scraps > SCRAPS_AT_ONCE:
            self.close(WSCloseCode.POLICY_VIOLATION, "too many pings, pongs or tiny fragments")
        elif frame.msg_type is WSMsgType.PING:
            self._socket.send_pong(frame.get_payload_as_bytes())
        elif frame.msg_type is WSMsgType.CLOSE:
            self.close(WSCloseCode.OK, "")
        elif len(self._fragments) + frame.payload_size > MAX_FRAME_BYTES:
            self.close(WSCloseCode.MESSAGE_TOO_BIG, f"a frame has at most {MAX_FRAME_BYTES} bytes")
        elif frame.msg_type is not WSMsgType.PONG:
            self._fragments += frame.get_payload_as_memoryview()
            if frame.fin:
                message, self._fragments = bytes(self._fragments), bytearray()
                receiver.receive(message)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.resume_writing()
        self._ping.cancel()
        if self._receiver is not None:
            self._receiver.closed()
        self._receiver = None  # which leads back here

    def pause_writing(self) -> None:
        self.is_full = True
        self._has_room.clear()
        self.read_on(self._is_wanted)
        self._stall = asyncio.get_running_loop().call_later(self._settings.stall_timeout, self._drop_stalled)

    def resume_writing(self) -> None:
        self.is_full = False
        self._has_room.set()
        self.read_on(self._is_wanted)
        if self._stall is not None:
            self._stall.cancel()

    def _drop_stalled(self) -> None:
        self._metrics.stalled_readers.inc()
        self._socket.disconnect(graceful=False)

    def _check(self) -> None:
        if time.monotonic() - self._heard_at > self._settings.heartbeat + self._settings.stall_timeout:
            self._socket.disconnect(graceful=False)
        else:
            self._socket.send_ping()
            self._ping = asyncio.get_running_loop().call_later(self._settings.heartbeat, self._check)
