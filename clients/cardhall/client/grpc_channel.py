"""Calls to one node over gRPC."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

import grpc
from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2

from cardhall.client.channel import CALL_SECONDS, M, method_of
from cardhall.client.errors import CardhallError
from cardhall.v1.words_pb2 import Phrase

MAX_CONNECTIONS = 10_000  # to one address
_OPTIONS = [
    ("grpc.max_receive_message_length", 128 * 1024 * 1024),
    ("grpc.keepalive_time_ms", 5_000),  # so that a frozen node is noticed
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.min_reconnect_backoff_ms", 3_000),  # in truth, how long an attempt to connect may take
    ("grpc.max_reconnect_backoff_ms", 1_000),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
    # A proxy allows only so many streams on a connection. When all are in use, gRPC opens another.
    (
        "grpc.service_config",
        json.dumps({"connectionScaling": {"maxConnectionsPerSubchannel": MAX_CONNECTIONS}}),
    ),
    ("grpc.max_connections_per_subchannel_cap", MAX_CONNECTIONS),
]


class GrpcChannel:
    def __init__(self, server: str, tls: bool | bytes) -> None:
        if tls:
            trust = grpc.ssl_channel_credentials(tls if isinstance(tls, bytes) else None)
            self._channel = grpc.aio.secure_channel(server, trust, _OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(server, _OPTIONS)

    async def call(self, request: Message, response_type: type[M], token: str) -> M:
        try:
            response: M = await self._begin("unary_unary", request, response_type, token, CALL_SECONDS)
        except grpc.aio.AioRpcError as failure:
            raise _from_rpc(failure) from None
        return response

    async def stream(
        self, requests: Message | AsyncIterator[Message], response_type: type[M], token: str
    ) -> AsyncGenerator[M]:
        shape = "unary_stream" if isinstance(requests, Message) else "stream_stream"
        stream = self._begin(shape, requests, response_type, token, None)
        try:
            async for message in stream:
                yield message
        except grpc.aio.AioRpcError as failure:
            raise _from_rpc(failure) from None
        except asyncio.CancelledError:  # gRPC raises this too when a write finds the stream dead
            task = asyncio.current_task()
            if task is None or task.cancelling():
                raise
            raise CardhallError("UNAVAILABLE", "", "the stream was cut") from None
        finally:
            stream.cancel()  # gRPC does not end a stream that is merely dropped

    async def close(self) -> None:
        await self._channel.close()

    def _begin(
        self, shape: str, requests: object, response_type: type[M], token: str, timeout: float | None
    ) -> Any:
        method = getattr(self._channel, shape)(
            f"/cardhall.v1.{method_of(response_type)}",
            request_serializer=lambda request: request.SerializeToString(),
            response_deserializer=response_type.FromString,
        )
        metadata = (("authorization", f"Bearer {token}"),) if token else ()
        return method(requests, metadata=metadata, timeout=timeout)


def _from_rpc(failure: grpc.aio.AioRpcError) -> CardhallError:
    info, retry, phrase = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo(), Phrase()
    for name, value in failure.trailing_metadata() or ():
        if name == "grpc-status-details-bin":
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info) or detail.Unpack(retry) or detail.Unpack(phrase)
    wait = retry.retry_delay.ToNanoseconds() / 1e9
    return CardhallError(
        failure.code().name, info.reason, failure.details() or "", phrase if phrase.key else None, wait
    )
