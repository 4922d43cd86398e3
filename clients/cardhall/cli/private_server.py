"""A node of a command's own, in another process, for when no server is given."""

import asyncio
import multiprocessing
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any


class NoServer(Exception):
    """The private node did not start."""


@contextmanager
def private_server(**settings: Any) -> Iterator[str]:
    """Gives the node's gRPC address. The node ends with this process, and by default keeps nothing."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with tempfile.TemporaryDirectory(prefix="cardhall-") as folder:
        defaults = {
            "store": f"sqlite:///{folder}/cardhall.sqlite",
            "host": "127.0.0.1",
            "no_rate_limits": True,
        }
        process = spawn.Process(target=_serve, args=(theirs, defaults | settings))
        process.start()
        theirs.close()
        try:
            address, fault = ours.recv()
            if fault:
                raise NoServer(fault)
            yield address
        finally:
            ours.close()
            process.join()


def _serve(parent: Connection, chosen: dict[str, Any]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # these are for the command, whose end closes the pipe
        signal.signal(number, signal.SIG_IGN)
    from cardhall.server.errors import StartupError
    from cardhall.server.logs import configure_logging
    from cardhall.server.node import run_node
    from cardhall.server.settings import Settings
    from cardhall.server.store import StoreError

    async def serve() -> None:
        # Built without the environment, whose settings are meant for `cardhall serve`.
        settings = Settings.model_construct(
            grpc_port=0, http_port=0, metrics_port=0, shutdown_grace=2, **chosen
        )
        async with run_node(settings) as node:
            parent.send((node.grpc_address, ""))
            await asyncio.to_thread(parent.poll, None)

    configure_logging("error")
    try:
        asyncio.run(serve())
    except (StartupError, StoreError) as error:
        parent.send(("", str(error)))
    except BrokenPipeError:
        pass  # the command was interrupted before the node was up
