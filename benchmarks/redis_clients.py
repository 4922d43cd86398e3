"""The node's CPU time for a move with our Redis client and with redis-py's, under the loads of `peers`.

A node of each kind has its own Redis and its own players. They run in short turns while the others are
paused, so that all meet the same noise from the machine.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.figures import ratios, spread, table
from benchmarks.rig import rig
from benchmarks.throughput import BATCHED
from benchmarks.turns import stretches_in_turn
from tests.support.nodes import CARDHALL

_ON_REDIS_PY = [sys.executable, "-P", Path(__file__).with_name("redis_py_node.py")]
LOADS = {
    "A connection for each seat": {},
    "Batched, with views": BATCHED,
    "Batched, events and choices only": BATCHED | {"events_only": True},
}
PROGRAMS = [[CARDHALL], [*_ON_REDIS_PY, "pooled"], [*_ON_REDIS_PY, "pipelined"]]


async def _round(how: dict[str, Any]) -> list[float]:
    """For each program, the node's microseconds for a move."""
    with ExitStack() as stack:
        rigs = [stack.enter_context(rig(program=program)) for program in PROGRAMS]
        return [each.node_cpu / each.report["moves"] * 1e6 for each in await stretches_in_turn(rigs, how)]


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
