"""One connection, shared by many callers.

redis-py's clients take a connection for each call, resend scripts after a lost reply, and make a Cluster
pipeline wait for its slowest shard. So the store has its own on hiredis, which sends nothing twice.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from hiredis import Reader, pack_command
from redis.asyncio.connection import DefaultParser
from redis.exceptions import AuthenticationError, ReadOnlyError, RedisError, ResponseError

from cardhall.server.runtime.store_errors import StoreError, StoreUnavailable
from cardhall.server.store.redis.url import Access, Address

Command = tuple[str | bytes | int, ...]

# Silence is counted in ticks, so that a stall of this process is not blamed on the server.
_TICK_S = 0.25
_SILENT_TICKS = 6
_OLDEST_VERSION = 7
_CHUNK_BYTES = 1 << 18


class Link:
    """The calls of one turn of the loop go out in one write. A link that fails stays failed."""

    def __init__(self, address: Address, access: Access, *, needs_primary: bool = False) -> None:
        self.address = address
        self.failure: str | None = None
        self._access = access
        self._needs_primary = needs_primary
        self._loop = asyncio.get_running_loop()
        self._outbox: list[bytes] = []
        self._writer: asyncio.StreamWriter | None = None  # once the server has let us in
        self._replies = Reader(replyError=DefaultParser.parse_error)
        self._awaited: deque[asyncio.Future[Any]] = deque()
        self._silent_ticks = 0
        self._timer = self._loop.call_later(_TICK_S, self._tick)
        self.task = asyncio.create_task(self._run())

    def call(self, command: Command) -> asyncio.Future[Any]:
        """The reply, or else the server's ResponseError or StoreUnavailable."""
        if self.failure is not None:
            raise StoreUnavailable(self.failure)
        self.send(command)
        reply = self._loop.create_future()
        self._awaited.append(reply)
        return reply

    def send(self, command: Command) -> None:
        if self.failure is None:
            if not self._outbox:
                self._loop.call_soon(self._flush)
            self._outbox.append(pack_command(command))  # type: ignore[arg-type]  # its stub allows one item

    def fail(self, reason: str) -> None:
        if self.failure is not None:
            return
        self.failure = f"Redis at {self.address} {reason.rstrip('.')}."
        self._timer.cancel()
        self.task.cancel()
        self._outbox.clear()
        while self._awaited:
            if not (reply := self._awaited.popleft()).done():
                reply.set_exception(StoreUnavailable(self.failure))

    def _receive(self, answer: Any) -> None:
        if not (reply := self._awaited.popleft()).done():
            reply.set_result(answer)

    def _receive_error(self, error: ResponseError) -> None:
        if isinstance(error, ReadOnlyError):
            self.fail("has become a replica")  # a new link looks its name up afresh
        elif not (reply := self._awaited.popleft()).done():
            reply.set_exception(error)

    def _tick(self) -> None:
        self._silent_ticks = self._silent_ticks + 1 if self._awaited else 0
        if self._silent_ticks > _SILENT_TICKS:
            self.fail("does not answer")
        else:
            self._timer = self._loop.call_later(_TICK_S, self._tick)

    def _flush(self) -> None:
        if self._writer is not None and self._outbox and not self._writer.is_closing():
            self._writer.write(b"".join(self._outbox))
            self._outbox.clear()

    async def _run(self) -> None:
        try:
            reader, writer = await self._connect()
            try:
                await self._greet(reader, writer)
                self._writer = writer
                self._flush()
                await self._read(reader)
            finally:
                writer.transport.abort()
        except Exception as error:
            self.fail(self._reason(error))

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        (host, port), tls = self.address, self._access.tls
        if port is None:
            return await asyncio.open_unix_connection(host)
        return await asyncio.open_connection(host, port, ssl=tls and tls.context())

    async def _greet(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def ask(*command: str | int) -> Any:
            writer.write(pack_command(command))  # type: ignore[arg-type]
            while (answer := self._replies.gets()) is False:
                await self._take_in(reader)
            if isinstance(answer, Exception):
                raise answer
            return answer

        access = self._access
        if access.password:
            await ask("AUTH", *([access.username] if access.username else []), access.password)
        if access.database:
            await ask("SELECT", access.database)
        hello = fields_of(await ask("HELLO", 2))
        if int(hello["version"].split(".")[0]) < _OLDEST_VERSION:
            raise StoreError(f"has version {hello['version']}, and cardhall needs {_OLDEST_VERSION} or later")
        if self._needs_primary and hello["mode"] == "standalone" and hello["role"] != "master":
            raise StoreError("is a replica, and cardhall needs the primary")

    async def _take_in(self, reader: asyncio.StreamReader) -> None:
        data = await reader.read(_CHUNK_BYTES)
        if not data:
            raise ConnectionError("it closed the connection")
        self._replies.feed(data)

    async def _read(self, reader: asyncio.StreamReader) -> None:
        while self.failure is None:
            answer = self._replies.gets()
            if answer is False:
                await self._take_in(reader)
                continue
            self._silent_ticks = 0
            if not isinstance(answer, Exception):
                self._receive(answer)
            elif isinstance(answer, ResponseError):
                self._receive_error(answer)
            else:  # about the connection: it is not let in, or the server is still loading
                raise answer

    def _reason(self, error: BaseException) -> str:
        text = str(error)
        if isinstance(error, StoreError):
            return text
        if isinstance(error, AuthenticationError):
            cause = "refused the user or password" if self._access.password else "needs a password"
            return f"{cause} ({error.status_code})"
        if isinstance(error, ResponseError) and "unknown command" in text:
            return f"is too old: cardhall needs version {_OLDEST_VERSION} or later"
        if self._access.password and self._access.password in text:
            text = "its answer quotes the password"
        if isinstance(error, ResponseError):
            return f"refused the connection: {text}"
        unreachable = isinstance(error, RedisError | OSError)
        return f"cannot be reached: {text}" if unreachable else f"is not understood: {text}"


def fields_of(reply: Any) -> dict[str, str]:
    """The text fields of a reply that alternates names and values."""
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


def info_of(reply: bytes) -> dict[str, str]:
    """The fields of a reply to INFO."""
    return dict(line.split(":", 1) for line in reply.decode(errors="replace").splitlines() if ":" in line)


L = TypeVar("L", bound=Link)


class Links(Generic[L]):
    """A link to each server, made on demand and replaced once it has failed."""

    def __init__(self, connect: Callable[[Address], L]) -> None:
        self._connect = connect
        self._links: dict[Address, L] = {}
        self._closed = False

    def to(self, address: Address) -> L:
        link = self._links.get(address)
        if link is None or link.failure is not None:
            if self._closed:
                raise StoreUnavailable("The store is closed.")
            link = self._links[address] = self._connect(address)
        return link

    def working(self) -> list[L]:
        return [link for link in self._links.values() if link.failure is None]

    async def close(self) -> None:
        self._closed = True
        for link in self.working():
            link.fail("was let go, as the store is closed")
        await asyncio.gather(*(link.task for link in self._links.values()), return_exceptions=True)
