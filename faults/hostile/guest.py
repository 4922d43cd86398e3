"""A guest who calls as fast as they can, and heeds no refusal."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from itertools import cycle
from types import SimpleNamespace
from typing import Any

import grpc
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection

from cardhall.v1.socket_pb2 import ClientFrame
from tests.support.api import GrpcApi, HttpApi, Refused, path_of
from tests.support.sockets import method_of, open_socket

Fields = dict[str, Any]


class Guest:
    """Floods do not parse their answers, so that this process is not what limits them."""

    def __init__(self, node: SimpleNamespace, token: str = "") -> None:
        self.node, self.token = node, token
        self.grpc = GrpcApi(node, options=[("grpc.max_receive_message_length", -1)])
        self.http = HttpApi(node)
        self.outcomes: Counter[str] = Counter()
        self.facts: dict[str, object] = {}

    @property
    def _metadata(self) -> tuple[tuple[str, str], ...]:
        return (("authorization", f"Bearer {self.token}"),) if self.token else ()

    async def call(self, name: str, /, **fields: Any) -> Fields | None:
        """None if it is refused."""
        try:
            answer = await self.grpc.call(name, self.token, fields)
        except Refused as refusal:
            self.outcomes[refusal.reason or refusal.code] += 1
            return None
        self.outcomes["OK"] += 1
        return answer

    async def insist(self, name: str, /, **fields: Any) -> Fields:
        for _ in range(600):
            if (answer := await self.call(name, **fields)) is not None:
                return answer
            await asyncio.sleep(0.1)
        raise RuntimeError(f"{name} stays refused: {self.outcomes}")

    async def tables(self, count: int, game: str, bots: list[str], **settings: Any) -> list[str]:
        fields = {"game": game, "seats": [{"bot": bot} for bot in bots], **settings}
        return [(await self.insist("CreateTable", **fields))["table"]["id"] for _ in range(count)]

    async def flood(self, name: str, *requests: Fields, at_once: int = 50) -> None:
        method = self.grpc.channel.unary_unary(path_of(name))
        bodies = cycle([self.grpc._serialise(name, fields) for fields in requests])

        async def once() -> None:
            await method(next(bodies), metadata=self._metadata)

        await self.repeat(once, at_once)

    async def flood_json(self, name: str, fields: Fields, at_once: int = 20) -> None:
        body = json.dumps(fields, separators=(",", ":"))
        headers = {"content-type": "application/json", **dict(self._metadata)}

        async def once() -> str:
            answer = await self.http.client.post(path_of(name), content=body, headers=headers, timeout=None)
            return "OK" if answer.is_success else answer.json()["code"].upper()

        await self.repeat(once, at_once)

    async def streams(self, name: str, fields: Fields, count: int, read: bool = True) -> None:
        """Each is opened again when it ends."""
        method, body = self.grpc.channel.unary_stream(path_of(name)), self.grpc._serialise(name, fields)

        async def once() -> None:
            stream = method(body, metadata=self._metadata)
            try:
                async for _ in stream:
                    self.outcomes["messages"] += 1
                    if not read:
                        await stream.code()
            finally:
                await asyncio.sleep(count / 1000)

        await self.repeat(once, count)

    async def flood_socket(self, frames: Iterable[str | bytes], sockets: int = 1, read: bool = True) -> None:
        """Sends the frames again and again, and waits for no answer. A closed socket is opened again."""
        frames = list(frames)

        async def count_answers(socket: ClientConnection) -> None:
            with suppress(WebSocketException):
                async for _ in socket:
                    self.outcomes["frames"] += 1

        async def once() -> str:
            kind = "json" if isinstance(frames[0], str) else "proto"
            with suppress(WebSocketException, OSError):
                socket = await open_socket(self.node, kind, ping_interval=None)
                reader = asyncio.create_task(count_answers(socket) if read else asyncio.sleep(0))
                try:
                    for number, frame in enumerate(cycle(frames)):
                        await socket.send(frame)
                        if number % 100 == 0:
                            await asyncio.sleep(0)
                finally:
                    reader.cancel()
                    socket.transport.abort()
            await asyncio.sleep(1)
            return "closed sockets"

        await self.repeat(once, sockets)

    def frames(self, name: str, fields: Fields, ids: Iterable[int] = range(2_000)) -> list[bytes]:
        opening = {
            "method": method_of(name),
            "token": self.token,
            "request": self.grpc._serialise(name, fields),
        }
        return [ClientFrame(id=call, **opening).SerializeToString() for call in ids]

    async def repeat(self, once: Callable[[], Awaitable[str | None]], at_once: int) -> None:
        async def for_ever() -> None:
            while True:
                try:
                    outcome = await once() or "OK"
                except grpc.aio.AioRpcError as error:
                    outcome = error.code().name
                self.outcomes[outcome] += 1

        await asyncio.gather(*[for_ever() for _ in range(at_once)])
