"""One node: wires the parts together, starts them, and stops them in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from cardhall.server.calls import Calls, Method, methods_of
from cardhall.server.due import DueWork
from cardhall.server.grpc_adapter import GrpcAdapter
from cardhall.server.health import STOPPING, Health
from cardhall.server.http_adapter import ConnectApp
from cardhall.server.http_server import HttpServer, main_app, metrics_app
from cardhall.server.limits import RateLimiter
from cardhall.server.metered_store import MeteredStore
from cardhall.server.metrics import Metrics
from cardhall.server.players import Players
from cardhall.server.services.games import GameService
from cardhall.server.services.host import HostService
from cardhall.server.services.players import PlayerService
from cardhall.server.services.replays import ReplayService
from cardhall.server.services.tables import TableService
from cardhall.server.services.tournaments import TournamentService
from cardhall.server.settings import Settings
from cardhall.server.sockets import address_of, listening_socket
from cardhall.server.store import open_store
from cardhall.server.streams import OpenStreams
from cardhall.server.tables.following import Following
from cardhall.server.tables.hall import Hall
from cardhall.server.tables.jobs import TableJobs
from cardhall.server.tables.shelves import Shelves
from cardhall.server.thinking import Thinking
from cardhall.server.tournaments.director import Director
from cardhall.server.tournaments.tables import BoardTables


@dataclass(frozen=True)
class Node:
    """Where a running node can be reached."""

    grpc_address: str
    http_url: str
    metrics_url: str
    store_location: str
    warnings: list[str]


class _Parts:
    """The logic of a node, without its ports."""

    def __init__(self, store: MeteredStore, metrics: Metrics, settings: Settings) -> None:
        limiter = RateLimiter(not settings.no_rate_limits)
        players = Players(store, settings.host_key)
        self.thinking = Thinking(settings.bot_workers, metrics)
        self.due = DueWork(store, metrics)
        self.streams = OpenStreams(players, settings)
        self.health = Health(store, self.due, self.streams, metrics)
        self.calls = Calls(players, limiter, self.streams, metrics, settings)
        self.hall = Hall(store, self.due, players, metrics, settings)
        shelves = Shelves(store, self.due, players, settings)
        director = Director(BoardTables(self.hall, shelves, store), store, self.due, settings)
        jobs = TableJobs(self.hall, shelves, store, self.due, players, self.thinking, settings)
        jobs.on_finish.append(director.report)
        tables = TableService(
            self.hall, shelves, Following(self.hall, store), director, store, self.thinking, limiter, settings
        )
        self.methods: list[Method] = methods_of(
            GameService(),
            PlayerService(players, limiter),
            tables,
            ReplayService(limiter),
            TournamentService(director, players, store, limiter),
            HostService(self.hall, players, self.due),
        )


@asynccontextmanager
async def run_node(settings: Settings) -> AsyncIterator[Node]:
    """Serve while entered. Raises StartupError or StoreError if the node cannot start."""
    async with AsyncExitStack() as stack:
        http_socket = stack.enter_context(
            listening_socket(settings.host, settings.http_port, "--http-port", shared=settings.workers > 1)
        )
        metrics_socket = stack.enter_context(
            listening_socket(settings.host, settings.metrics_port, "--metrics-port")
        )
        store = await open_store(settings.store)
        stack.push_async_callback(store.close)
        metrics = Metrics()
        parts = _Parts(MeteredStore(store, metrics), metrics, settings)
        stack.push_async_callback(parts.thinking.close)

        app = main_app(ConnectApp(parts.methods, parts.calls), parts.health.why_not_ready, metrics, settings)
        http = HttpServer(app, http_socket, settings, tls=True)
        scrapes = HttpServer(
            metrics_app(metrics, parts.health.refresh_gauges), metrics_socket, settings, tls=False
        )
        grpc = GrpcAdapter(parts.methods, parts.calls, metrics, settings)
        warnings = await store.warnings()
        await grpc.start()
        await grpc.set_ready(True)
        http.start()
        scrapes.start()
        parts.due.start()
        parts.health.start(grpc.set_ready)
        try:
            yield Node(
                address_of(settings.host, grpc.port),
                f"{'https' if settings.tls_cert else 'http'}://{address_of(settings.host, http.port)}",
                f"http://{address_of(settings.host, scrapes.port)}/metrics",
                store.location,
                warnings,
            )
        finally:
            await parts.health.stop()
            await grpc.set_ready(False)
            await asyncio.sleep(settings.drain_delay)
            parts.streams.end_all("SHUTTING_DOWN", STOPPING, for_good=True)
            half = settings.shutdown_grace / 2  # for the calls, and then for the commits that they leave
            await asyncio.gather(grpc.stop(half), http.stop(), scrapes.stop(), parts.due.stop(half))
            await parts.hall.changes.stop(half)
