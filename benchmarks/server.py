"""The server's moves per CPU-second, a node's and its Redis's together, and a move's cost late in a log.

The workload is 100 tables of Scarto at once. Each seat has its own connection and Play stream, gets its
own view after every move, and answers at once with a random card. Finished matches are replaced.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

import psutil

from cardhall.client import Client
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer

WARM_UP_SECONDS = 5


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


class Load:
    """Groups of three players, each of which keeps so many tables going."""

    def __init__(self, address: str, events_only: bool) -> None:
        self.moves = 0
        self._address = address
        self._events_only = events_only

    async def run(self, groups: int, tables_each: int) -> None:
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
            for _ in range(groups):
                players = [await stack.enter_async_context(Client(self._address)) for _ in range(3)]
                for player in players:
                    await player.create_guest()
                    tasks.create_task(self._play(player, players if player is players[0] else [], tasks))
                for _ in range(tables_each):
                    await self._open_table(players)

    async def _open_table(self, players: Sequence[Client]) -> None:
        table = await players[0].create_table("scarto", [""] * 3, move_time=60)
        for player in players:
            await player.join(table.id)

    async def _play(self, player: Client, replace_for: Sequence[Client], tasks: asyncio.TaskGroup) -> None:
        session = player.play(self._events_only)
        async with aclosing(session.batches()) as batches:
            async for batch in batches:
                for update in batch.updates:
                    last = update.events[-1]
                    if last.asked.choices:
                        session.send(update.table_id, last.asked.turn, random.choice(last.asked.choices).text)
                        self.moves += 1
                    elif replace_for and last.HasField("match_ended"):
                        tasks.create_task(self._open_table(replace_for))


async def throughput(
    address: str, processes: Sequence[psutil.Process], seconds: float, groups: int, events_only: bool
) -> str:
    load = Load(address, events_only)
    running = asyncio.create_task(load.run(groups, 100 // groups))
    await asyncio.sleep(WARM_UP_SECONDS)
    moves, used = load.moves, cpu_seconds(processes)
    await asyncio.sleep(seconds)
    moves, used = load.moves - moves, cpu_seconds(processes) - used
    if running.done():
        running.result()
    running.cancel()
    await asyncio.wait([running])
    return f"{moves / used:,.0f} moves per CPU-second ({moves / seconds:,.0f} a second)"


async def cost_by_length(address: str, processes: Sequence[psutil.Process]) -> str:
    """Two long matches of Rose by PlayMove: one at its start and one from its 5,000th move, in turns."""
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(Client(address, HOST_KEY))
        players = [await stack.enter_async_context(Client(address)) for _ in range(4)]
        tables = [
            (await host.create_table("rose", [""] * 4, options={"target": 10**6, "max_deals": 10_000})).id
            for _ in range(2)
        ]
        for player in players:
            await player.create_guest()
            for table in tables:
                await player.join(table)

        async def cost(table: str, moves: int) -> float:
            view, used = await host.get_view(table), cpu_seconds(processes)
            for _ in range(moves):
                mover = players[view.to_act]
                view = await mover.get_view(table)
                view = await mover.play_move(table, view.turn, random.choice(view.choices).text)
            return cpu_seconds(processes) - used

        await cost(tables[1], 5_000)
        costs = [[await cost(table, 100) for table in tables] for _ in range(10)]
    early, late = (sum(each) for each in zip(*costs, strict=True))
    return f"moves 5,000 to 6,000 cost {late / early:.2f} times what the first 1,000 do"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="how long to measure each workload")
    seconds = parser.parse_args().seconds
    for name, measure in {
        "a connection and a view for each seat": lambda *node: throughput(*node, seconds, 100, False),
        "batched on three streams, with views": lambda *node: throughput(*node, seconds, 1, False),
        "batched on three streams, events only": lambda *node: throughput(*node, seconds, 1, True),
        "a long log": cost_by_length,
    }.items():
        with (
            tempfile.TemporaryDirectory() as folder,
            RedisServer(Path(folder)) as redis,
            NodeProcess(folder, store=redis.url) as node,
        ):
            processes = [psutil.Process(server.process.pid) for server in (node, redis)]
            print(f"{name}: {await measure(node.address, processes)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
