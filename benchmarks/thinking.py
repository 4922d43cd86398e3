"""How long a move takes to be answered while 20 other tables of `search` bots think without a pause."""

import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from cardhall.client import Client
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer

MOVES = 2_000
ENDLESS = {"target": 10**6, "max_deals": 10_000}


async def latencies(address: str) -> list[float]:
    async with Client(address, HOST_KEY) as host:
        for _ in range(20):
            await host.create_table("rose", ["search"] * 4, options=ENDLESS)
        table = (await host.create_table("rose", [""] * 4, options=ENDLESS)).id
        players = [Client(address) for _ in range(4)]
        for player in players:
            await player.create_guest()
            await player.join(table)
        view, taken = await host.get_view(table), []
        for _ in range(MOVES):
            mover = players[view.to_act]
            view = await mover.get_view(table)
            await asyncio.sleep(random.random() / 100)
            began = time.perf_counter()
            view = await mover.play_move(table, view.turn, random.choice(view.choices).text)
            taken.append((time.perf_counter() - began) * 1000)
        await asyncio.gather(*[player.close() for player in players])
    return taken


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        NodeProcess(folder, store=redis.url) as node,
    ):
        taken = asyncio.run(latencies(node.address))
        print(
            f"beside 20 tables of search, which made {node.metric('bot_decisions_total'):,.0f} decisions: "
            f"{MOVES:,} moves answered in {median(taken):.1f} ms at the median, "
            f"{quantiles(taken, n=100)[-1]:.1f} ms at the 99th percentile, {max(taken):.0f} ms at worst"
        )


if __name__ == "__main__":
    main()
