"""The node's CPU time for a move with our Redis client and with redis-py's, under the loads of `peers`.

A node of each kind has its own Redis and its own players. They run in short turns while the others are
paused, so that all meet the same noise from the machine.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks.figures import ratios, spread, table
from benchmarks.rig import Rig, rig
from benchmarks.throughput import BATCHED, MOVES, TABLES, WARM_UP_SECONDS
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from tests.support.nodes import CARDHALL, NodeProcess

TURN_SECONDS = 0.5
_ON_REDIS_PY = [sys.executable, "-P", Path(__file__).with_name("redis_py_node.py")]
LOADS = {
    "A connection for each seat": {},
    "Batched, with views": BATCHED,
    "Batched, events and choices only": BATCHED | {"events_only": True},
}
PROGRAMS = [[CARDHALL], [*_ON_REDIS_PY, "pooled"], [*_ON_REDIS_PY, "pipelined"]]


async def _take_turns(nodes: list[NodeProcess]) -> None:
    """A node that is taken from the list gets no more turns."""
    for node in nodes:
        node.pause()
    while nodes:
        for node in nodes.copy():
            node.resume()
            await asyncio.sleep(TURN_SECONDS)
            node.pause()


async def _round(how: dict[str, Any]) -> list[float]:
    """For each program, the node's microseconds for a move."""
    async with AsyncExitStack() as stack:
        rigs = [stack.enter_context(rig(program=program)) for program in PROGRAMS]
        nodes = [each.nodes[0] for each in rigs]
        stack.callback(asyncio.create_task(_take_turns(nodes)).cancel)

        async def cost(servers: Rig) -> float:
            async with playing(Plan(servers.addresses, tables=TABLES, **how)) as crowd:
                await asyncio.sleep(WARM_UP_SECONDS * len(rigs))
                stretch = await servers.measure(crowd, lambda crowd: crowd.tally.moves >= MOVES)
            nodes.remove(servers.nodes[0])
            return stretch.node_cpu / stretch.report["moves"] * 1e6

        return await asyncio.gather(*map(cost, rigs))


async def beside_redis_py(rounds: int) -> str:
    costs: dict[str, list[list[float]]] = {load: [] for load in LOADS}
    for _ in range(rounds):
        for load, how in LOADS.items():
            costs[load].append(await _round(how))
            print(f"{load}: {[round(cost) for cost in costs[load][-1]]}", file=sys.stderr, flush=True)
    rows = []
    for load, by_round in costs.items():
        ours, pooled, pipelined = zip(*by_round, strict=True)
        rows.append((load, spread(ours), ratios(pooled, ours), ratios(pipelined, ours)))
    return table(["Load", "Our client, µs a move", "× with redis-py, pooled", "× pipelined"], rows)
