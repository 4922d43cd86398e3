"""The HTTP and metrics ports: uvicorn in the node's own loop, and the routes beside the API."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardhall.server.runtime.errors import StartupError
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.settings import Settings
from cardhall.server.transport.calls import REQUEST_ID
from cardhall.server.transport.socket.server import PATH
from cardhall.server.transport.web_app import web_routes

_API_PREFIX = "/cardhall.v1."
_NO_UPGRADE = "This is a WebSocket. If you asked for one, a proxy has dropped the Upgrade header.\n"
_INDEX = (
    "cardhall. Try: curl -H 'content-type: application/json' -d '{}' HOST/cardhall.v1.GameService/ListGames\n"
)


def main_app(
    api: Any, why_not_ready: Callable[[], Awaitable[str]], metrics: Metrics, settings: Settings
) -> ASGIApp:
    async def ready(request: Request) -> Response:
        cause = await why_not_ready()
        return PlainTextResponse(f"{cause or 'ready'}\n", 503 if cause else 200)

    pages = Starlette(
        routes=[
            *([Route("/", PlainTextResponse(_INDEX))] if settings.no_web else []),
            *web_routes(settings),
            Route(PATH, PlainTextResponse(_NO_UPGRADE, 426, {"upgrade": "websocket"})),
            Route("/livez", PlainTextResponse("alive\n")),
            Route("/readyz", ready),
        ]
    )

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_or_drop(message: Message) -> None:
            try:
                async with asyncio.timeout(settings.stall_timeout):
                    await send(message)
            except TimeoutError:
                metrics.stalled_readers.inc()
                raise

        if scope["path"].startswith(_API_PREFIX):
            scope["headers"] = [
                (name, value.decode(errors="replace").encode()) for name, value in scope["headers"]
            ]
            await (api.objection(scope) or api)(scope, receive, send_or_drop)
        else:
            await pages(scope, receive, send)

    exposed = ["grpc-status", "grpc-message", "grpc-status-details-bin", "retry-after", REQUEST_ID]
    return CORSMiddleware(
        route,
        settings.cors_origins,
        ["GET", "POST"],
        allow_headers=["*"],
        expose_headers=exposed,
        max_age=7200,
    )


def metrics_app(metrics: Metrics, refresh: Callable[[], Awaitable[None]]) -> ASGIApp:
    async def scrape(request: Request) -> Response:
        await refresh()
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return Starlette(routes=[Route("/metrics", scrape)])


class HttpServer(uvicorn.Server):
    def __init__(
        self, app: ASGIApp, listening: socket.socket, settings: Settings, tls: bool, sockets: Any = "none"
    ) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws=sockets,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than a proxy's, so that it is the one that closes
            timeout_graceful_shutdown=max(1, int(settings.shutdown_grace / 2)),
            ssl_certfile=settings.tls_cert if tls else None,
            ssl_keyfile=settings.tls_key if tls else None,
        )
        try:
            config.load()
        except OSError as error:
            raise StartupError(
                f"cannot use {settings.tls_cert} with {settings.tls_key} for TLS: {error}"
            ) from None
        super().__init__(config)
        self.port: int = listening.getsockname()[1]
        self._socket = listening
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The node decides when to stop."""
        yield

    def start(self) -> None:
        self._task = asyncio.create_task(self.serve([self._socket]))

    async def stop(self) -> None:
        self.should_exit = True
        if self._task is not None:
            await self._task
