"""Real nodes on a real Redis, and what a stretch of play costs them."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from cardhall.cli.load.command import report_of
from cardhall.cli.load.crowd import Crowd
from tests.support.nodes import CARDHALL, NodeProcess
from tests.support.redis_groups import RedisCluster, replicated_redis
from tests.support.redis_servers import RedisServer


def cpu_seconds(servers: Sequence[NodeProcess | RedisServer]) -> float:
    """User and system time, of all threads."""
    return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in servers)


class Stretch(NamedTuple):
    report: dict[str, Any]  # as `cardhall load --json` gives it
    node_cpu: float
    redis_cpu: float

    @property
    def microseconds_a_move(self) -> float:
        return (self.node_cpu + self.redis_cpu) / self.report["moves"] * 1e6


@dataclass
class Rig:
    folder: Path
    url: str
    shards: list[RedisServer]
    nodes: list[NodeProcess]

    @property
    def addresses(self) -> list[str]:
        return [node.address for node in self.nodes]

    @property
    def sockets(self) -> list[str]:
        return [node.socket for node in self.nodes]

    def cpu(self) -> float:
        return cpu_seconds([*self.nodes, *self.shards])

    async def idle(self, seconds: float) -> list[float]:
        """The shares of a core that the nodes and Redis take without any play."""
        before = [cpu_seconds(self.nodes), cpu_seconds(self.shards)]
        await asyncio.sleep(seconds)
        after = [cpu_seconds(self.nodes), cpu_seconds(self.shards)]
        return [(now - then) / seconds for then, now in zip(before, after, strict=True)]

    async def measure(self, crowd: Crowd, is_enough: Callable[[Crowd], bool]) -> Stretch:
        crowd.tally.restart()
        in_nodes, in_redis = cpu_seconds(self.nodes), cpu_seconds(self.shards)
        while not is_enough(crowd):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        stretch = Stretch(
            report_of(crowd), cpu_seconds(self.nodes) - in_nodes, cpu_seconds(self.shards) - in_redis
        )
        if stretch.report["errors"]:
            raise RuntimeError(f"the load met errors: {stretch.report['errors']}")
        return stretch


def lasting(seconds: float) -> Callable[[Crowd], bool]:
    return lambda crowd: time.monotonic() - crowd.tally.began >= seconds


@contextmanager
def rig(
    nodes: int = 1,
    shards: int = 1,
    program: Sequence[object] = (CARDHALL,),
    awaited: int | None = None,
    flags: Sequence[object] = (),
) -> Iterator[Rig]:
    """`cardhall serve` with its defaults but for the rate limits, since all the load has one address.

    With `awaited`, Redis has a replica, and the nodes wait for so many.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if awaited is None:
            redis = stack.enter_context(RedisServer(folder) if shards == 1 else RedisCluster(folder))
        else:
            redis, _ = stack.enter_context(replicated_redis(folder))
        flags = [*flags, "--wait-for-replicas", awaited] if awaited else flags
        started = [NodeProcess(folder, *flags, store=redis.url) for _ in range(nodes)]
        for node in started:
            node.command[:1] = program
            stack.callback(node.launch().kill)
        for node in started:
            node.wait_until_serving()
        yield Rig(folder, redis.url, [redis] if shards == 1 else redis.servers, started)


@asynccontextmanager
async def watchers(
    address: str, tables: Sequence[str], count: int, connections: int
) -> AsyncIterator[Callable[[], Any]]:
    """So many in all, in a process of their own. Gives a call that asks how many updates they have had."""
    pipe = asyncio.subprocess.PIPE
    command = [sys.executable, "-m", "benchmarks.watchers", address, str(count), str(connections), *tables]
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)

    async def updates() -> int:
        process.stdin.write(b"\n")
        return int(await process.stdout.readline())

    try:
        await updates()
        yield updates
    finally:
        process.kill()
        await process.wait()
