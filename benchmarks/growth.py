"""Whether a move gets dearer as its log grows, or as the store fills."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from benchmarks.figures import spread, table
from benchmarks.rig import Rig, lasting, rig
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from cardhall.client import Client
from tests.support.nodes import HOST_KEY, NodeProcess

LONG = 5_000
ENDLESS = {"target": 10**6, "max_deals": 10_000}
MOVES_A_SECOND = 500


async def a_long_log(rounds: int) -> str:
    """Rose by GetView and PlayMove: the first 100 moves of new matches, in turns with 100 of a long one."""
    with rig() as servers:
        async with AsyncExitStack() as stack:
            host = await stack.enter_async_context(Client(servers.addresses, HOST_KEY))
            players = [await stack.enter_async_context(Client(servers.addresses)) for _ in range(4)]
            for player in players:
                await player.create_guest()

            async def new_match() -> str:
                made = await host.create_table("rose", [""] * 4, options=ENDLESS, move_time=600)
                for player in players:
                    await player.join(made.id)
                return made.id

            async def cost(match: str, moves: int) -> float:
                view, used = await host.get_view(match), servers.cpu()
                for _ in range(moves):
                    mover = players[view.to_act]
                    view = await mover.get_view(match)
                    view = await mover.play_move(match, view.turn, random.choice(view.choices).text)
                return servers.cpu() - used

            long = await new_match()
            await cost(long, LONG)
            cold = [await _first_answer_ms(servers, long) for _ in range(rounds)]
            costs = [(await cost(await new_match(), 100), await cost(long, 100)) for _ in range(8)]
    early, late = (sum(each) for each in zip(*costs, strict=True))
    rows = [
        (f"The cost of moves {LONG:,} to {LONG + 800:,}, against moves 1 to 100", f"{late / early:.2f} ×"),
        (f"A new node's first view of a table of {LONG:,} moves", f"{spread(cold)} ms"),
    ]
    return table(["A long log", "Result"], rows)


async def _first_answer_ms(servers: Rig, match: str) -> float:
    with NodeProcess(servers.folder, store=servers.url) as node:
        async with Client(node.address, HOST_KEY) as host:
            await host.list_games()  # connects
            began = time.perf_counter()
            await host.get_view(match)
            return (time.perf_counter() - began) * 1000


async def many_tables(rounds: int) -> str:
    """The same moves a second in all, with a connection for each seat of each live table."""
    costs = {size: await _cost_among(*size) for size in [(100, 200), (1_000, 200), (100, 2_000)]}
    rows = [
        (f"{live:,}", f"{finished:,}", f"{cost:,.0f} µs", f"{cost / costs[100, 200]:.2f}")
        for (live, finished), cost in costs.items()
    ]
    return table(["Live tables", "Finished tables", "CPU time for a move", "× the first"], rows)


async def _cost_among(live: int, finished: int) -> float:
    with rig() as servers:
        async with Client(servers.addresses, HOST_KEY) as host:

            async def finish_some() -> None:
                for _ in range(finished // 20):
                    await host.abort_table((await host.create_table("scarto", [""] * 3)).id)

            await asyncio.gather(*[finish_some() for _ in range(20)])
        async with playing(Plan(servers.addresses, tables=live, pace=live / MOVES_A_SECOND)) as crowd:
            await asyncio.sleep(6)  # past the jobs that follow taking a seat
            return (await servers.measure(crowd, lasting(10))).microseconds_a_move
