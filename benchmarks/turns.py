"""Compares nodes by running them in short turns, so that all meet the same noise from the machine."""

import asyncio
from typing import Any

from benchmarks.rig import Rig, Stretch
from benchmarks.throughput import MOVES, TABLES, WARM_UP_SECONDS
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from tests.support.nodes import NodeProcess

TURN_SECONDS = 0.5


async def _take_turns(nodes: list[NodeProcess]) -> None:
    """A node that is taken from the list gets no more turns."""
    for node in nodes:
        node.pause()
    while nodes:
        for node in nodes.copy():
            node.resume()
            await asyncio.sleep(TURN_SECONDS)
            node.pause()


async def stretches_in_turn(rigs: list[Rig], how: dict[str, Any], sockets: bool = False) -> list[Stretch]:
    """Each rig has one node, and gets players of its own."""
    nodes = [each.nodes[0] for each in rigs]

    async def stretch_of(rig: Rig) -> Stretch:
        async with playing(Plan(rig.sockets if sockets else rig.addresses, tables=TABLES, **how)) as crowd:
            await asyncio.sleep(WARM_UP_SECONDS * len(rigs))
            stretch = await rig.measure(crowd, lambda crowd: crowd.tally.moves >= MOVES)
        nodes.remove(rig.nodes[0])
        return stretch

    turns = asyncio.create_task(_take_turns(nodes))
    try:
        return await asyncio.gather(*map(stretch_of, rigs))
    finally:
        turns.cancel()
