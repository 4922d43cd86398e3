"""Faults of one Redis server, and of a Cluster's slots."""

import asyncio

from cardhall.server.store.redis.keys import SLOTS
from faults.stage import Stage


async def kill_redis(stage: Stage, seconds: float | None = None) -> None:
    stage.rig.redis.kill()
    await asyncio.sleep(seconds or stage.seconds() / 2)
    await asyncio.to_thread(stage.rig.redis.start)


async def freeze_redis(stage: Stage, seconds: float) -> None:
    stage.rig.redis.pause()
    await asyncio.sleep(seconds)
    stage.rig.redis.resume()


async def fill_redis(stage: Stage, seconds: float) -> None:
    stage.rig.redis.client.config_set("maxmemory", 1)
    await asyncio.sleep(seconds)
    stage.rig.redis.client.config_set("maxmemory", 0)


async def move_slots(stage: Stage) -> None:
    """Each slot stays half moved for a moment."""
    cluster = stage.rig.redis
    for slot in stage.rng.sample(SLOTS, round(2 * stage.longest)):
        source, target = await asyncio.to_thread(cluster.begin_move, slot)
        await asyncio.sleep(stage.rng.uniform(0, 0.3))
        await asyncio.to_thread(cluster.move_keys, slot, source, target)
        await asyncio.to_thread(cluster.end_move, slot, source, target)
        stage.findings.counts["slots moved"] += 1
