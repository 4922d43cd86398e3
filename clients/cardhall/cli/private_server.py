"""A node of a command's own, in another process, for when no server is given."""

import asyncio
import multiprocessing
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any, NamedTuple


class NoServer(Exception):
    """The private node did not start."""


class Addresses(NamedTuple):
    grpc_address: str
    http_url: str


@contextmanager
def private_server(**settings: Any) -> Iterator[Addresses]:
    """The node ends with this process, and by default keeps nothing."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with tempfile.TemporaryDirectory(prefix="cardhall-") as folder:
        defaults = {
            "store": f"sqlite:///{folder}/cardhall.sqlite",
            "archive": "off",
            "host": "127.0.0.1",
            "no_rate_limits": True,
            "grpc_port": 0,
            "http_port": 0,
            "metrics_port": 0,
            "shutdown_grace": 2,
        }
        process = spawn.Process(target=_serve, args=(theirs, defaults | settings))
        process.start()
        theirs.close()
        try:
            addresses, fault = ours.recv()
            if fault:
                raise NoServer(fault)
            yield addresses
        finally:
            ours.close()
            process.join()


def _serve(parent: Connection, chosen: dict[str, Any]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # these are for the command, whose end closes the pipe
        signal.signal(number, signal.SIG_IGN)
    from cardhall.server import embedded
    from cardhall.server.runtime.logs import configure_logging

    async def serve() -> None:
        async with embedded.serve(**chosen) as node:
            parent.send((Addresses(node.grpc_address, node.http_url), ""))
            await asyncio.to_thread(parent.poll, None)

    configure_logging("error")
    try:
        asyncio.run(serve())
    except (embedded.StartupError, embedded.StoreError) as error:
        parent.send((None, str(error)))
    except BrokenPipeError:
        pass  # the command was interrupted before the node was up
