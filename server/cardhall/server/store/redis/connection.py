"""A Redis client on hiredis: one pipelined connection to each server, which never sends a command twice.

docs/performance.md compares it with redis-py.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import hiredis

from cardhall.server.runtime.store_errors import StoreUnavailable
from cardhall.server.store.redis.url import Address, ConnectionSettings

Command = tuple[str | bytes | int, ...]

# Silence is counted in ticks, so that a stall of this process is not blamed on the server.
_TICK_S = 0.25
_SILENT_TICKS = 6
_OLDEST_VERSION = 7
_CODES_LEFT_UNSAID = ("CLUSTERDOWN", "CROSSSLOT", "ERR", "LOADING", "MASTERDOWN", "NOPERM")

pack = cast(Callable[[Command], bytes], hiredis.pack_command)  # its stub allows only one item


class ErrorReply(Exception):
    """The server's refusal of one command. `code` is its first word, such as MOVED."""

    def __init__(self, line: str) -> None:
        self.code, _, text = line.partition(" ")
        super().__init__(text if self.code in _CODES_LEFT_UNSAID else line)


class Connection(asyncio.Protocol):
    """Shared by many callers. The commands of one turn of the loop go out in one write.

    Commands wait until the login has succeeded. A connection that has failed stays failed.
    """

    _transport: asyncio.Transport | None = None

    def __init__(self, address: Address, settings: ConnectionSettings, *, needs_primary: bool = True) -> None:
        self.address = address
        self.failure: str | None = None
        self._settings = settings
        self._needs_primary = needs_primary
        self._loop = asyncio.get_running_loop()
        self._logged_in = False
        self._unsent: list[bytes] = []
        self._unanswered: deque[asyncio.Future[Any]] = deque()
        self._parser = hiredis.Reader(replyError=ErrorReply)
        self._silent_ticks = 0
        self._timer = self._loop.call_later(_TICK_S, self._check_silence)
        self.connecting = asyncio.create_task(self._connect())

    def call(self, command: Command) -> asyncio.Future[Any]:
        """The reply, or else ErrorReply or StoreUnavailable."""
        if self.failure is not None:
            raise StoreUnavailable(self.failure)
        self.send(command)
        reply = self._loop.create_future()
        self._unanswered.append(reply)
        return reply

    def send(self, command: Command) -> None:
        """Only for a command whose reply a subclass takes in `_receive`."""
        if self.failure is None:
            if not self._unsent:
                self._loop.call_soon(self._flush)
            self._unsent.append(pack(command))

    def fail(self, reason: str) -> None:
        """Close the connection, and fail every call that has no reply yet."""
        if self.failure is not None:
            return
        self.failure = f"Redis at {self.address} {reason.rstrip('.')}."
        self._timer.cancel()
        self.connecting.cancel()
        if self._transport is not None:
            self._transport.abort()
        while self._unanswered:
            if not (reply := self._unanswered.popleft()).done():
                reply.set_exception(StoreUnavailable(self.failure))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        username, password = self._settings.username, self._settings.password
        if password:
            self._transport.write(pack(("AUTH", username, password) if username else ("AUTH", password)))
        if self._settings.database:
            self._transport.write(pack(("SELECT", self._settings.database)))
        self._transport.write(pack(("HELLO", 2)))

    def connection_lost(self, error: Exception | None) -> None:
        self.fail(f"cannot be reached: {error or 'it closed the connection'}")

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        self._parser.feed(data)
        try:
            while self.failure is None and (reply := self._parser.gets()) is not False:
                if not self._logged_in:
                    self._receive_login(reply)
                elif isinstance(reply, ErrorReply):
                    self._receive_error(reply)
                else:
                    self._receive(reply)
        except Exception as error:
            self.fail(f"is not understood: {error}")

    def _receive(self, reply: Any) -> None:
        if not (caller := self._unanswered.popleft()).done():
            caller.set_result(reply)

    def _receive_error(self, error: ErrorReply) -> None:
        if error.code == "READONLY":
            self.fail("has become a replica")  # a new connection looks its name up afresh
        elif error.code in ("LOADING", "NOAUTH"):
            self.fail(self._refusal(error))
        else:
            self._refused(error)

    def _refused(self, error: Exception) -> None:
        if not (caller := self._unanswered.popleft()).done():
            caller.set_exception(error)

    def _receive_login(self, reply: Any) -> None:
        if isinstance(reply, ErrorReply):
            self.fail(self._refusal(reply))
        elif reply != b"OK":  # which AUTH and SELECT say
            hello = fields_of(reply)
            if int(hello["version"].split(".")[0]) < _OLDEST_VERSION:
                self.fail(f"has version {hello['version']}, and cardhall needs {_OLDEST_VERSION} or later")
            elif self._needs_primary and hello["mode"] == "standalone" and hello["role"] != "master":
                self.fail("is a replica, and cardhall needs the primary")
            else:
                self._logged_in = True
                self._flush()

    def _refusal(self, error: ErrorReply) -> str:
        text, password = str(error), self._settings.password
        if error.code in ("NOAUTH", "WRONGPASS") or "without any password configured" in text:
            return f"{'refused the user or password' if password else 'needs a password'} ({error.code})"
        if "unknown command" in text:
            return f"is too old: cardhall needs version {_OLDEST_VERSION} or later"
        if password and password in text:
            text = "its answer quotes the password"
        for_now = error.code == "LOADING" or text == "max number of clients reached"
        return f"{'cannot be reached' if for_now else 'refused the connection'}: {text}"

    async def _connect(self) -> None:
        host, port = self.address
        try:
            tls = self._settings.tls.current() if self._settings.tls else None
            if port is None:
                await self._loop.create_unix_connection(lambda: self, host)
            else:
                await self._loop.create_connection(lambda: self, host, port, ssl=tls)
        except Exception as error:
            self.connection_lost(error)

    def _flush(self) -> None:
        if self._logged_in and self._transport is not None and not self._transport.is_closing():
            self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def _check_silence(self) -> None:
        self._silent_ticks = self._silent_ticks + 1 if self._unanswered else 0
        if self._silent_ticks > _SILENT_TICKS:
            self.fail("does not answer")
        else:
            self._timer = self._loop.call_later(_TICK_S, self._check_silence)


C = TypeVar("C", bound=Connection)


class Connections(Generic[C]):
    """A connection to each server, made on demand and replaced once it has failed."""

    def __init__(self, connect: Callable[[Address], C]) -> None:
        self._connect = connect
        self._by_address: dict[Address, C] = {}
        self._closed = False

    def to(self, address: Address) -> C:
        connection = self._by_address.get(address)
        if connection is None or connection.failure is not None:
            if self._closed:
                raise StoreUnavailable("The store is closed.")
            connection = self._by_address[address] = self._connect(address)
        return connection

    def working(self) -> list[C]:
        return [connection for connection in self._by_address.values() if connection.failure is None]

    async def close(self) -> None:
        self._closed = True
        for connection in self.working():
            connection.fail("was let go, as the store is closed")
        await asyncio.gather(*(each.connecting for each in self._by_address.values()), return_exceptions=True)


def fields_of(reply: Any) -> dict[str, str]:
    """The text fields of a reply that alternates names and values."""
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


def info_of(reply: bytes) -> dict[str, str]:
    """The fields of a reply to INFO."""
    return dict(line.split(":", 1) for line in reply.decode(errors="replace").splitlines() if ":" in line)
