"""Serves the methods over gRPC, with health and reflection."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message
from google.rpc import status_pb2
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from cardhall.server.runtime.errors import ApiError, Code, StartupError
from cardhall.server.runtime.limits import MAX_REQUEST_BYTES, stalled
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.settings import Settings
from cardhall.server.transport.calls import REQUEST_ID, Call, Calls, Method
from cardhall.server.transport.parsing import Body, parse_binary
from cardhall.server.transport.ports import address_of, listening_socket

Context = grpc.aio.ServicerContext[bytes, bytes]

# gRPC hands calls over one by one, so a caller who repeats at once would keep all others waiting in line.
REFUSAL_DELAY_SECONDS = 0.25
_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_REQUEST_BYTES),
    ("grpc.max_metadata_size", 16_384),  # beyond its default of 8 KiB, gRPC refuses a long JWT at random
    ("grpc.enable_channelz", 0),  # nothing reads its statistics
    ("grpc.http2.bdp_probe", 0),  # requests are small, and its pings cost a tenth of a move
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 4_000),
    ("grpc.server.max_pending_requests", 20_000),
    ("grpc.server.max_pending_requests_hard_limit", 60_000),
]


class GrpcServer:
    def __init__(self, methods: list[Method], calls: Calls, metrics: Metrics, settings: Settings) -> None:
        self.port = 0
        self._calls = calls
        self._metrics = metrics
        self._settings = settings
        self._writing: dict[asyncio.Timeout, float] = {}  # since when each stream's write has waited
        self._tasks = Tasks()
        # By gRPC's default, a second node would share a busy port without a word.
        self._server = grpc.aio.server(options=[*_OPTIONS, ("grpc.so_reuseport", int(settings.workers > 1))])
        self._health = health.aio.HealthServicer()
        handlers: dict[str, dict[str, Any]] = defaultdict(dict)
        for method in methods:
            handlers[method.service_name][method.name] = self._handler(method)
        self._services = list(handlers)
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(name, served) for name, served in handlers.items()]
        )
        # A registered method has a queue of its own, so a move does not wait behind a flood of other calls.
        tables = "cardhall.v1.TableService"
        self._server.add_registered_method_handlers(tables, {"PlayMove": handlers[tables]["PlayMove"]})
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection(
            [*handlers, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )

    async def start(self) -> None:
        settings = self._settings
        if settings.workers == 1:  # gRPC would not say why it cannot listen; the workers' parent has checked
            listening_socket(settings.host, settings.grpc_port, "--grpc-port").close()
        address = address_of(settings.host, settings.grpc_port)
        try:
            if settings.tls_cert is None or settings.tls_key is None:
                self.port = self._server.add_insecure_port(address)
            else:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                self.port = self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        except RuntimeError:
            raise StartupError(f"cannot listen for gRPC on {address}; choose another --grpc-port") from None
        await self._server.start()
        self._tasks.keep_running(self._drop_stalled_readers)

    async def set_ready(self, ready: bool) -> None:
        status = (
            health_pb2.HealthCheckResponse.SERVING if ready else health_pb2.HealthCheckResponse.NOT_SERVING
        )
        for service in ("", *self._services):
            await self._health.set(service, status)

    async def stop(self, grace: float) -> None:
        await self._server.stop(grace)
        await self._tasks.stop()

    def _begin(self, context: Context) -> Call:
        headers: dict[str, Any] = defaultdict(str)
        for name, value in context.invocation_metadata() or ():
            headers[name] = f"{headers[name]},{value!s}" if name in headers else value
        peer = unquote(context.peer()).partition(":")[2].rpartition(":")[0].strip("[]")
        return self._calls.begin(
            headers["authorization"], peer, headers["x-forwarded-for"], headers[REQUEST_ID]
        )

    def _handler(self, method: Method) -> Any:
        run = self._calls.run

        async def unary(data: bytes, context: Context) -> bytes:
            call = self._begin(context)
            try:
                response = await run(self._calls.unary(method, call, Body(data)))
            except ApiError as error:
                await _refuse(context, call, error)
                return b""
            context.set_trailing_metadata(((REQUEST_ID, call.request_id),))
            return response

        async def server_stream(data: bytes, context: Context) -> None:
            await run(self._write_all(method, context, Body(data)))

        async def two_way_stream(batches: AsyncIterator[bytes], context: Context) -> None:
            await run(self._write_all(method, context, _parse_each(batches, method)))

        if method.descriptor.client_streaming:
            return grpc.stream_stream_rpc_method_handler(two_way_stream)
        if method.descriptor.server_streaming:
            return grpc.unary_stream_rpc_method_handler(server_stream)
        return grpc.unary_unary_rpc_method_handler(unary)

    async def _write_all(
        self, method: Method, context: Context, request: Body | AsyncIterator[Message]
    ) -> None:
        call = self._begin(context)
        try:
            async with (
                asyncio.timeout(None) as patience,
                aclosing(self._calls.stream(method, call, request)) as responses,
            ):
                async for response in responses:
                    self._writing[patience] = time.monotonic()
                    try:
                        await context.write(response)
                    finally:
                        del self._writing[patience], response
        except TimeoutError:
            self._metrics.stalled_readers.inc()
            await _refuse(context, call, stalled())
        except ApiError as error:
            await _refuse(context, call, error)

    async def _drop_stalled_readers(self) -> None:
        """One watch over all the writes, since a timer for each would cost a tenth of what it does."""
        limit = self._settings.stall_timeout
        while True:
            await asyncio.sleep(min(1.0, limit / 4))
            for patience, since in self._writing.items():
                if time.monotonic() - since >= limit and patience.when() is None:
                    patience.reschedule(0)


async def _parse_each(batches: AsyncIterator[bytes], method: Method) -> AsyncIterator[Message]:
    async for data in batches:
        yield parse_binary(data, method.request_type)


async def _refuse(context: Context, call: Call, error: ApiError) -> None:
    """Not by `context.abort`, whose exception ties the request into a reference cycle."""
    status = rpc_status.to_status(
        status_pb2.Status(code=error.code, message=error.message, details=error.details())
    )
    context.set_code(status.code)
    context.set_details(status.details)
    context.set_trailing_metadata((*status.trailing_metadata, (REQUEST_ID, call.request_id)))
    if error.code is Code.RESOURCE_EXHAUSTED:
        await asyncio.sleep(min(error.retry_after, REFUSAL_DELAY_SECONDS))
