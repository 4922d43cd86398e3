"""Serves the methods over HTTP: Connect JSON for curl, and gRPC-Web for browsers."""

import base64
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NamedTuple

from connectrpc.code import Code as ConnectCode
from connectrpc.compression.gzip import GzipCompression
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from protobuf.wkt import Any as PackedDetail
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import Scope

from cardhall.engines.errors import no_such
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.limits import MAX_REQUEST_BYTES
from cardhall.server.transport.calls import REQUEST_ID, Call, Calls, Method
from cardhall.server.transport.parsing import Body, as_json

Context = RequestContext[Any, Any]
_GRPC_WEB_TYPES = ("application/grpc-web", "application/grpc-web+proto", "application/grpc-web+json")
_UNARY_TYPES = ("application/json", "application/proto")
_STREAM_TYPES = ("application/connect+json", "application/connect+proto")
_TEXT_MODE = "application/grpc-web-text"
_NO_TEXT_MODE = (
    f"gRPC-Web is served in binary only, and not as {_TEXT_MODE}: generate Google's client "
    "with mode=grpcweb, or use @connectrpc/connect-web, which can also read streams"
)


class _Codec(NamedTuple):
    """Converts nothing: the endpoints do that, once they know the caller."""

    kind: str

    def name(self) -> str:
        return self.kind

    def encode(self, data: bytes) -> bytes:
        return data

    def decode(self, data: bytes | bytearray, message_class: type[Message]) -> Body:
        return Body(bytes(data), self.kind == "json")


async def _in_kind(request: Body, method: Method, response: bytes) -> bytes:
    """The response in the request's format."""
    return await as_json(response, method.response_type) if request.is_json else response


class _WithoutTracebacks:
    """connectrpc keeps an error in a frame of its own traceback. That cycle would hold the request."""

    async def on_start(self, ctx: Context) -> None:
        return None

    async def on_end(self, token: None, ctx: Context, error: BaseException | None) -> None:
        if isinstance(error, ConnectError):
            error.__traceback__ = error.__context__ = error.__cause__ = None


class ConnectApp(ConnectASGIApplication[None]):
    def __init__(self, methods: list[Method], calls: Calls) -> None:
        self._calls = calls
        endpoints = {
            f"/{method.service_name}/{method.name}": self._endpoint(method)
            for method in methods
            if not method.descriptor.client_streaming  # HTTP/1.1 has no two-way streams
        }
        self._streams = {
            path: endpoint.method.stream_type is not StreamType.UNARY for path, endpoint in endpoints.items()
        }
        codecs: list[Any] = [_Codec("proto"), _Codec("json")]
        super().__init__(
            service=None,
            endpoints=lambda _: endpoints,
            read_max_bytes=MAX_REQUEST_BYTES,
            codecs=codecs,
            interceptors=[_WithoutTracebacks()],
            compressions=[GzipCompression(level=1)],
        )

    @property
    def path(self) -> str:
        return "/"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self._calls.run(super().__call__(scope, receive, send))

    def objection(self, scope: Scope) -> Response | None:
        """An answer that names the cause, for the mistakes that connectrpc refuses without one."""
        if scope["path"] not in self._streams:
            method = no_such(
                "method over HTTP",
                scope["path"].partition(".v1.")[2],
                [path.partition(".v1.")[2] for path in self._streams],
            )
            return JSONResponse({"code": "unimplemented", "message": method}, 404)
        headers = Headers(scope=scope)
        given = headers.get("content-type", "")
        wanted = _STREAM_TYPES if self._streams[scope["path"]] else _UNARY_TYPES
        # As connectrpc reads them: only Connect's own types may have capitals or a charset.
        if scope["method"] != "POST" or given in _GRPC_WEB_TYPES:
            return None
        if given.partition(";")[0].strip().lower() in wanted:
            return None
        message = f"this call needs the header content-type: {' or '.join((*wanted, _GRPC_WEB_TYPES[0]))}"
        if given.startswith(_TEXT_MODE):
            if _TEXT_MODE in headers.get("accept", ""):
                return _text_mode_refusal()
            message = _NO_TEXT_MODE
        return JSONResponse({"code": "invalid_argument", "message": message}, 415)

    def _begin(self, context: Context) -> Call:
        headers = context.request_headers
        peer = (context.client_address or "").rpartition(":")[0]
        forwarded_for = ",".join(headers.getall("x-forwarded-for"))
        call = self._calls.begin(
            headers.get("authorization", ""), peer, forwarded_for, headers.get(REQUEST_ID, "")
        )
        context.response_headers[REQUEST_ID] = call.request_id
        context.response_headers["cache-control"] = "no-store"
        return call

    def _endpoint(self, method: Method) -> Any:
        async def unary(request: Body, context: Context) -> bytes:
            try:
                response = await self._calls.unary(method, self._begin(context), request)
                return await _in_kind(request, method, response)
            except ApiError as error:
                raise _connect_error(error, context) from None

        async def server_stream(request: Body, context: Context) -> AsyncIterator[bytes]:
            try:
                async with aclosing(self._calls.stream(method, self._begin(context), request)) as responses:
                    async for response in responses:
                        yield await _in_kind(request, method, response)
            except ApiError as error:
                raise _connect_error(error, context) from None

        streams = method.descriptor.server_streaming
        options = method.descriptor.GetOptions()
        reads_only = options.idempotency_level == options.NO_SIDE_EFFECTS
        info: MethodInfo[Any, Any] = MethodInfo(
            name=method.name,
            service_name=method.service_name,
            input=method.request_type,
            output=method.response_type,
            idempotency_level=IdempotencyLevel.NO_SIDE_EFFECTS if reads_only else IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if streams else StreamType.UNARY,
        )
        return Endpoint.server_stream(info, server_stream) if streams else Endpoint.unary(info, unary)


def _text_mode_refusal() -> Response:
    """Google's client shows the cause only if it comes in its own format: a frame of trailers, in Base64."""
    status = {"grpc-status": str(Code.UNIMPLEMENTED.value), "grpc-message": _NO_TEXT_MODE}
    trailers = "".join(f"{name}: {value}\r\n" for name, value in status.items()).encode()
    return Response(base64.b64encode(b"\x80" + len(trailers).to_bytes(4) + trailers), 415, status, _TEXT_MODE)


def _connect_error(error: ApiError, context: Context) -> ConnectError:
    if error.retry_after:
        context.response_headers["retry-after"] = str(max(1, round(error.retry_after)))
    details = [PackedDetail(type_url=detail.type_url, value=detail.value) for detail in error.details()]
    return ConnectError(ConnectCode[error.code.name], error.message, details)
