"""`cardhall serve --workers N`: so many nodes on one pair of ports, each started again if it dies."""

import asyncio
import multiprocessing
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection

from cardhall.cli.collector import collecting
from cardhall.cli.event_loop import run, until_signalled
from cardhall.server.node import Node, run_node
from cardhall.server.runtime.errors import StartupError
from cardhall.server.runtime.logs import configure_logging, log
from cardhall.server.settings import Settings
from cardhall.server.store import StoreError
from cardhall.server.transport.ports import listening_socket

RESTART_SECONDS = 1.0


@asynccontextmanager
async def run_workers(settings: Settings) -> AsyncIterator[Node]:
    """Serve while entered. The system spreads the connections over the workers."""
    with ExitStack() as reserved:
        shared = {
            "grpc_port": _reserve(reserved, settings.host, settings.grpc_port, "--grpc-port"),
            "http_port": _reserve(reserved, settings.host, settings.http_port, "--http-port"),
        }
        first = settings.metrics_port
        workers = [
            _Worker(settings.model_copy(update=shared | {"metrics_port": first and first + number}))
            for number in range(settings.workers)
        ]
        keepers = []
        try:
            for worker in workers:
                worker.launch()
            nodes = [await worker.serving() for worker in workers]
            keepers = [asyncio.create_task(worker.keep_alive()) for worker in workers]
            yield replace(nodes[0], metrics_url=" ".join(node.metrics_url for node in nodes))
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.gather(*keepers, return_exceptions=True)
            await asyncio.gather(*[worker.stop() for worker in workers])


def _reserve(stack: ExitStack, host: str, port: int, flag: str) -> int:
    """Check that nobody else listens, as the workers cannot, and hold the port without listening."""
    with listening_socket(host, port, flag) as probe:
        family, address = probe.family, probe.getsockname()
    holder = stack.enter_context(socket.socket(family))
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    holder.bind(address)
    return int(address[1])


class _Worker:
    """A node in a process of its own, which stops when its pipe to this one closes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def launch(self) -> None:
        spawn = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_work, args=(self._settings, theirs))
        self._process.start()
        theirs.close()

    async def serving(self) -> Node:
        await _readable(self._pipe.fileno())
        try:
            answer: Node | str = self._pipe.recv()
        except EOFError:
            answer = "a worker died as it started"
        if isinstance(answer, str):
            raise StartupError(answer)
        return answer

    async def keep_alive(self) -> None:
        while True:
            await self._ended()
            log.error("a worker ended, and is started again", exit_code=self._process.exitcode)
            await asyncio.sleep(RESTART_SECONDS)
            self._pipe.close()
            self.launch()
            try:
                await self.serving()
            except StartupError as error:
                log.error("a worker could not start", cause=str(error))

    async def stop(self) -> None:
        self._pipe.close()
        await self._ended()

    async def _ended(self) -> None:
        await _readable(self._process.sentinel)
        self._process.join()


async def _readable(descriptor: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


def _work(settings: Settings, parent: Connection) -> None:
    async def serve() -> None:
        stop = until_signalled(signal.SIGTERM)
        async with run_node(settings) as node:
            parent.send(node)
            orphaned = asyncio.create_task(_readable(parent.fileno()))
            orphaned.add_done_callback(lambda _: stop.set())
            with collecting():
                await stop.wait()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then closes the pipe
    configure_logging(settings.log_level)
    with suppress(BrokenPipeError):
        try:
            run(serve())
        except (StartupError, StoreError) as error:
            parent.send(str(error))
