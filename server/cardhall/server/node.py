"""One node: opens its ports and its store, starts its parts, and stops them in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from cardhall.server.archive.urls import check_file, location_of
from cardhall.server.runtime.clock import CLOCK, skew_warnings
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.settings import Settings, host_key_warnings
from cardhall.server.store import StoreClient, open_store
from cardhall.server.transport.connect import ConnectApp
from cardhall.server.transport.grpc_server import GrpcServer
from cardhall.server.transport.health import STOPPING
from cardhall.server.transport.http_server import HttpServer, main_app, metrics_app
from cardhall.server.transport.ports import address_of, first_free_socket, listening_socket
from cardhall.server.transport.socket.server import SocketServer
from cardhall.server.wiring import Wiring


@dataclass(frozen=True)
class Node:
    """Where a running node can be reached."""

    grpc_address: str
    http_url: str
    metrics_url: str
    store_location: str
    warnings: list[str]
    archive_location: str = ""


@asynccontextmanager
async def run_node(settings: Settings, spare_metrics_ports: int = 0) -> AsyncIterator[Node]:
    """Serve while entered. Raises StartupError or StoreError if the node cannot start."""
    async with AsyncExitStack() as stack:
        http_socket = stack.enter_context(
            listening_socket(settings.host, settings.http_port, "--http-port", shared=settings.workers > 1)
        )
        metrics_socket = stack.enter_context(
            first_free_socket(settings.host, settings.metrics_port, "--metrics-port", spare_metrics_ports)
        )
        settings = settings.model_copy(update={"http_port": http_socket.getsockname()[1]})  # never 0
        store = await open_store(settings.store, replicas=settings.wait_for_replicas)
        stack.push_async_callback(store.close)
        await CLOCK.set_by(store.time_ns)
        check_file(settings.archive_url)
        metrics = Metrics()
        parts = Wiring(StoreClient(store, metrics), metrics, settings)
        stack.push_async_callback(parts.bots.close)
        stack.push_async_callback(parts.archive.stop)

        app = main_app(ConnectApp(parts.methods, parts.calls), parts.health.why_not_ready, metrics, settings)
        sockets = SocketServer(parts.methods, parts.calls)
        http = HttpServer(app, http_socket, settings, tls=True, sockets=sockets.protocol)
        scrapes = HttpServer(metrics_app(metrics, parts.refresh_gauges), metrics_socket, settings, tls=False)
        grpc = GrpcServer(parts.methods, parts.calls, metrics, settings)
        warnings = [*await store.warnings(), *skew_warnings(), *host_key_warnings(settings.host_key)]
        await grpc.start()
        await grpc.set_ready(True)
        http.start()
        scrapes.start()
        parts.start()
        parts.health.start(grpc.set_ready)
        try:
            yield Node(
                address_of(settings.host, grpc.port),
                f"{'https' if settings.tls_cert else 'http'}://{address_of(settings.host, http.port)}",
                f"http://{address_of(settings.host, scrapes.port)}/metrics",
                store.location,
                warnings,
                location_of(settings.archive_url),
            )
        finally:
            await parts.health.stop()
            await grpc.set_ready(False)
            await asyncio.sleep(settings.drain_delay)
            parts.streams.end_all("SHUTTING_DOWN", STOPPING, for_good=True)
            half = settings.shutdown_grace / 2  # for the calls, and then for the commits that they leave
            await asyncio.gather(
                grpc.stop(half), sockets.stop(half), http.stop(), scrapes.stop(), parts.stop(half)
            )
            await parts.writer.tasks.stop(half)
