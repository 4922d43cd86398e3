"""The API in its JSON spelling, over either adapter, with none of the SDK's retries."""

import asyncio
import base64
import json
import struct
from contextlib import aclosing
from importlib import import_module
from pkgutil import iter_modules
from random import Random

import grpc
import httpx
from google.protobuf import descriptor_pool, json_format
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2, status_pb2  # noqa: F401  (the first puts ErrorInfo in the pool)

from cardhall import v1

FILES = [
    import_module(f"cardhall.v1.{file.name}")
    for file in iter_modules(v1.__path__)
    if file.name.endswith("_pb2")
]
METHODS = {
    method.name: method
    for file in FILES
    for service in file.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


class Refused(Exception):
    def __init__(self, code, message, details):
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message
        pool = descriptor_pool.Default()
        parsed = {
            name: GetMessageClass(pool.FindMessageTypeByName(name)).FromString(data) for name, data in details
        }
        self.details = {
            name.rpartition(".")[2]: json_format.MessageToDict(part) for name, part in parsed.items()
        }
        self.reason = self.details.get("ErrorInfo", {}).get("reason", "")


def path_of(name):
    return f"/{METHODS[name].containing_service.full_name}/{name}"


class Api:
    """`await api.GetView(token, tableId=...)`, and so for each method."""

    def __getattr__(self, name):
        if name not in METHODS:
            raise AttributeError(name)
        how = self.stream if METHODS[name].server_streaming else self.call
        return lambda token=None, **fields: how(name, token, fields)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *raised):
        await self.close()

    def _headers(self, token):
        return self.headers | ({"authorization": f"Bearer {token}"} if token else {})

    async def guest(self, name="Ann"):
        return (await self.CreateGuest(name=name))["token"]

    async def table(self, token, game="scarto", seats=("", "", ""), **settings):
        seats = [{"bot": bot} if bot else {} for bot in seats]
        return (await self.CreateTable(token, game=game, seats=seats, **settings))["table"]["id"]

    async def seated(self, game="scarto", seats=("", "", ""), creator=None, **settings):
        """A started table, and for each of its seats a token, or None for a bot."""
        tokens = [None if bot else await self.guest(f"P{seat}") for seat, bot in enumerate(seats)]
        table = await self.table(creator or next(filter(None, tokens)), game, seats, **settings)
        for seat, token in enumerate(tokens):
            if token:
                await self.JoinTable(token, tableId=table, seat=seat)
        return table, tokens

    async def view(self, token, table, **wording):
        return (await self.GetView(token, tableId=table, **wording))["view"]

    async def mover_view(self, table, tokens):
        """The view of the seat to act, or None once the match is over. It waits for the bots."""
        while "toAct" in (view := await self.view(next(filter(None, tokens)), table)):
            if tokens[view["toAct"]]:
                return await self.view(tokens[view["toAct"]], table)
            await asyncio.sleep(0.005)
        return None

    async def step(self, table, tokens, rng=None):
        """Make one move as a client that knows only `choices`; gives it, or None at the end."""
        view = await self.mover_view(table, tokens)
        if view is None:
            return None
        move = pick(view["choices"], rng or Random(view["turn"]))
        await self.PlayMove(tokens[view["toAct"]], tableId=table, turn=view["turn"], move=move)
        return move

    async def first(self, token, table, **fields):
        async with aclosing(self.WatchTable(token, tableId=table, **fields)) as stream:
            return await anext(stream)

    async def to_the_end(self, token, table, **fields):
        return [message async for message in self.WatchTable(token, tableId=table, **fields)]


def pick(choices, rng):
    choice = rng.choice(choices)
    span = choice.get("amount")
    return f"{choice['text']} {rng.randint(span['min'], span['max'])}" if span else choice["text"]


def events_of(messages):
    return [event for message in messages for event in message.get("events", [])]


async def refused(call):
    try:
        await call
    except Refused as refusal:
        return refusal
    raise AssertionError("the call succeeded")


class GrpcApi(Api):
    def __init__(self, node, headers=None, options=()):
        self.channel = grpc.aio.insecure_channel(
            node.address, [("grpc.use_local_subchannel_pool", 1), *options]
        )
        self.headers = headers or {}

    async def close(self):
        await self.channel.close()

    def _parse(self, name, data):
        return json_format.MessageToDict(GetMessageClass(METHODS[name].output_type).FromString(data))

    def _serialise(self, name, fields):
        if isinstance(fields, bytes):
            return fields
        return json_format.ParseDict(fields, GetMessageClass(METHODS[name].input_type)()).SerializeToString()

    async def call(self, name, token, fields, timeout=60):
        method, metadata = self.channel.unary_unary(path_of(name)), tuple(self._headers(token).items())
        try:
            return self._parse(
                name, await method(self._serialise(name, fields), metadata=metadata, timeout=timeout)
            )
        except grpc.aio.AioRpcError as error:
            raise _from_grpc(error) from None

    async def stream(self, name, token, fields):
        """For Play, `fields` may be a queue of requests."""

        async def requests():
            while (request := await fields.get()) is not None:
                yield self._serialise(name, request)

        metadata = tuple(self._headers(token).items())
        if isinstance(fields, asyncio.Queue):
            call = self.channel.stream_stream(path_of(name))(requests(), metadata=metadata)
        else:
            call = self.channel.unary_stream(path_of(name))(self._serialise(name, fields), metadata=metadata)
        try:
            async for data in call:
                yield self._parse(name, data)
        except grpc.aio.AioRpcError as error:
            raise _from_grpc(error) from None
        finally:
            call.cancel()


def _from_grpc(error):
    packed = dict(list(error.trailing_metadata() or ())).get("grpc-status-details-bin", b"")
    details = [(detail.TypeName(), detail.value) for detail in status_pb2.Status.FromString(packed).details]
    return Refused(error.code().name, error.details(), details)


class HttpApi(Api):
    def __init__(self, node, headers=None):
        limits = httpx.Limits(max_connections=None)
        self.client = httpx.AsyncClient(
            base_url=node.http, timeout=60, trust_env=False, verify=False, limits=limits
        )
        self.headers = headers or {}

    async def close(self):
        await self.client.aclose()

    async def call(self, name, token, fields):
        body = fields if isinstance(fields, bytes) else json.dumps(fields)
        headers = self._headers(token) | {"content-type": "application/json"}
        response = await self.client.post(path_of(name), content=body, headers=headers)
        if response.status_code != 200:
            raise _from_connect(response.json())
        return response.json()

    async def stream(self, name, token, fields):
        headers = self._headers(token) | {"content-type": "application/connect+json"}
        body = envelope(json.dumps(fields).encode())
        async with self.client.stream("POST", path_of(name), content=body, headers=headers) as response:
            buffer = b""
            async for chunk in response.aiter_bytes():
                frames, buffer = frames_in(buffer + chunk)
                for flags, data in frames:
                    if not flags:
                        yield json.loads(data)
                    elif error := json.loads(data).get("error"):
                        raise _from_connect(error)


def _from_connect(error):
    details = [
        (detail["type"], base64.b64decode(detail["value"] + "==")) for detail in error.get("details", [])
    ]
    return Refused(error["code"].upper(), error["message"], details)


def envelope(data):
    return struct.pack(">BI", 0, len(data)) + data


def frames_in(buffer):
    """The whole frames, each with its flags, and the bytes left over."""
    frames = []
    while len(buffer) >= 5 and len(buffer) >= (end := 5 + int.from_bytes(buffer[1:5])):
        frames.append((buffer[0], buffer[5:end]))
        buffer = buffer[end:]
    return frames, buffer


async def eventually(check, seconds=60):
    """Poll an async check until it is true, and give its value."""
    async with asyncio.timeout(seconds):
        while not (value := await check()):
            await asyncio.sleep(0.05)
    return value


async def first_where(stream, wanted, seconds=60):
    """The stream's next message of which `wanted` is true."""
    async with asyncio.timeout(seconds):
        while not wanted(message := await anext(stream)):
            pass
    return message


async def ending_of(stream):
    """The refusal with which a stream ends."""
    return await refused(first_where(stream, lambda message: False))
