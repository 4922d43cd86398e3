"""A tournament of 100,000 tables: how soon it starts, and a node's memory and time per table as it goes on.

The server runs both entrants, `random` at Munta, on a real Redis. It is cancelled at 20,000 tables.
"""

import asyncio
import tempfile
import time
from contextlib import aclosing
from pathlib import Path

import psutil

from cardhall.client import Client
from cardhall.v1.tournament_pb2 import TournamentSettings
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer

TABLES_A_BOARD = 2
WINDOWS = [(1_000, 2_000), (19_000, 20_000)]


async def measure(address: str, node: psutil.Process) -> None:
    settings = TournamentSettings(
        game="munta", boards=50_000, tables_at_once=32, whole_matches=True, options={"max_deals": 1}
    )
    async with Client(address, HOST_KEY) as host:
        began = time.perf_counter()
        tournament = await host.tournaments.create(settings, bots=["random", "random"])
        await host.tournaments.start(tournament.id)
        while not (await host.tournaments.results(tournament.id)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        print(
            f"100,000 tables: the first result came {time.perf_counter() - began:.2f} s after it was created"
        )
        marks: list[tuple[int, float]] = []
        async with aclosing(host.tournaments.watch(tournament.id)) as stream:
            async for news in stream:
                tables = news.tournament.boards_played * TABLES_A_BOARD
                if tables >= WINDOWS[len(marks) // 2][len(marks) % 2]:
                    marks.append((tables, sum(node.cpu_times()[:2])))
                    if len(marks) % 2 == 0:
                        (first, then), (last, now) = marks[-2:]
                        cost, memory = (now - then) / (last - first) * 1000, node.memory_info().rss / 2**20
                        print(
                            f"at {last:,} tables: {cost:.1f} ms of the node's CPU a table, {memory:.0f} MiB",
                            flush=True,
                        )
                if len(marks) == 2 * len(WINDOWS):
                    break
        await host.tournaments.cancel(tournament.id)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        NodeProcess(folder, store=redis.url) as node,
    ):
        asyncio.run(measure(node.address, psutil.Process(node.process.pid)))


if __name__ == "__main__":
    main()
