"""The API over the WebSocket in JSON, by another library than the server's."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from itertools import count

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from tests.support.api import Api, Refused, path_of


def open_socket(node, kind="json", **how):
    url = f"{node.http.replace('http', 'ws', 1)}/socket"
    return connect(url, **{"subprotocols": [f"cardhall.v1.{kind}"], "max_size": None, "proxy": None} | how)


def method_of(name):
    return path_of(name).removeprefix("/cardhall.v1.")


async def exchange(socket, **frame):
    await socket.send(json.dumps(frame))
    return json.loads(await socket.recv())


class SocketApi(Api):
    def __init__(self, node, headers=None):
        self._opening = open_socket(node, additional_headers=headers)
        self._inboxes, self._ids = defaultdict(asyncio.Queue), count(1)

    async def __aenter__(self):
        self.socket = await self._opening
        self._reader = asyncio.create_task(self._read())
        return self

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                frame = json.loads(text)
                self._inboxes[frame.get("id")].put_nowait(frame)
        closed = {"code": "unavailable", "reason": "", "message": f"closed with {self.socket.close_code}"}
        for inbox in self._inboxes.values():
            inbox.put_nowait({"error": closed})

    async def _send(self, **frame):
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps(frame, separators=(",", ":")))

    async def _begin(self, name, token, fields):
        call = next(self._ids)
        inbox = self._inboxes[call]
        await self._send(id=call, method=method_of(name), token=token or "", request=fields)
        return call, inbox

    async def call(self, name, token, fields):
        _, inbox = await self._begin(name, token, json.loads(fields) if isinstance(fields, bytes) else fields)
        return _response_in(await inbox.get())

    async def stream(self, name, token, fields):
        """For Play, `fields` may be a queue of requests."""

        async def send_the_rest():
            while isinstance(fields, asyncio.Queue):
                await self._send(id=call, request=await fields.get())

        first = await fields.get() if isinstance(fields, asyncio.Queue) else fields
        call, inbox = await self._begin(name, token, first)
        writer = asyncio.create_task(send_the_rest())
        try:
            while "end" not in (frame := await inbox.get()):
                yield _response_in(frame)
        finally:
            writer.cancel()
            await self._send(id=call, cancel=True)


def _response_in(frame):
    if (error := frame.get("error")) is None:
        return frame["response"]
    refusal = Refused(error["code"].upper(), error["message"], [])
    refusal.reason = error["reason"]
    refusal.details = {"Phrase": error.get("phrase"), "RetryInfo": {"retryDelay": error.get("retryDelay")}}
    raise refusal
