"""Faults of the nodes, and of the links before and behind them."""

import asyncio
import time

from faults.proxy import Proxy
from faults.stage import Stage
from tests.support.nodes import CARDHALL

ORPHANED_CLOCKS = 20
ORPHANS_SECONDS = 4.0


async def kill_node(stage: Stage) -> None:
    node = stage.rng.choice(stage.rig.nodes)
    node.kill()
    await asyncio.sleep(stage.seconds() / 4)
    await asyncio.to_thread(node.start)


async def pause_node(stage: Stage) -> None:
    node = stage.rng.choice(stage.rig.nodes)
    node.pause()
    await asyncio.sleep(stage.seconds())
    node.resume()


async def restart_nodes_in_turn(stage: Stage) -> None:
    for node in stage.rig.nodes:
        if status := await asyncio.to_thread(node.terminate):
            stage.findings.violations.append(f"a node exited with {status} on SIGTERM")
        await asyncio.to_thread(node.start)


async def upgrade_a_node(stage: Stage) -> None:
    """Replace one of those that still run the release."""
    node = next(node for node in stage.rig.nodes if node.command[0] != CARDHALL)
    if status := await asyncio.to_thread(node.terminate):
        stage.findings.violations.append(f"a node of the release exited with {status} on SIGTERM")
    node.command[0] = CARDHALL
    await asyncio.to_thread(node.start)


async def refuse_store_link(stage: Stage) -> None:
    await stage.rng.choice(stage.rig.store_links).spoil("refusing", stage.seconds())


async def silence_store_link(stage: Stage) -> None:
    await stage.rng.choice(stage.rig.store_links).spoil("silent", stage.seconds())


async def lose_store_replies(stage: Stage) -> None:
    await _lose_replies(stage, stage.rig.store_links)


async def lose_node_replies(stage: Stage) -> None:
    await _lose_replies(stage, stage.rig.client_links + stage.rig.socket_links)


async def _lose_replies(stage: Stage, links: list[Proxy]) -> None:
    """Many short losses catch more requests in flight than one long loss."""
    for link in stage.rng.choices(links, k=round(stage.longest) + 1):
        await link.spoil("one-way", stage.rng.uniform(0.05, 0.4))
        await asyncio.sleep(0.3)


async def kill_clock_setter(stage: Stage) -> None:
    """Nobody calls about these tables until their clocks have had time to fire, so only a sweep can."""
    node, load = stage.rng.choice(stage.rig.nodes), stage.load
    tables = await asyncio.gather(*[load.half_filled_table(ORPHANS_SECONDS) for _ in range(ORPHANED_CLOCKS)])
    async with load.last_sleeper(node.address) as sleeper:
        await asyncio.gather(*[sleeper.join(table.id) for table in tables])
        node.kill()
        killed_at_ms = time.time() * 1000
    await asyncio.sleep(ORPHANS_SECONDS + 2)
    await asyncio.to_thread(node.start)
    for table in tables:
        table.orphaned_at_ms = killed_at_ms
        stage.load.attend(table)
