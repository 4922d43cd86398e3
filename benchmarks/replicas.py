"""What waiting for a replica costs: the CPU time of the node and the primary for a move, with and without.

Both nodes have their own primary, replica and players, and run in short turns, so they meet the same noise.
"""

from contextlib import ExitStack
from typing import Any

from benchmarks.figures import ratios, spread, table
from benchmarks.rig import rig
from benchmarks.throughput import BATCHED, CHANGES
from benchmarks.turns import stretches_in_turn

LOADS = {"A socket for each seat": CHANGES, "Batched, with changes to the views": BATCHED | CHANGES}


async def _round(how: dict[str, Any]) -> list[float]:
    with ExitStack() as stack:
        rigs = [stack.enter_context(rig(awaited=awaited)) for awaited in (0, 1)]
        return [each.microseconds_a_move for each in await stretches_in_turn(rigs, how, sockets=True)]


async def waiting_for_a_replica(rounds: int) -> str:
    rows = []
    for load, how in LOADS.items():
        without, waiting = zip(*[await _round(how) for _ in range(rounds)], strict=True)
        rows.append((load, spread(without), spread(waiting), ratios(without, waiting)))
    return table(["Load", "µs a move without waiting", "Waiting", "Moves per CPU-second, × without"], rows)
