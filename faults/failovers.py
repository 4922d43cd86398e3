"""Failovers behind Sentinels and in a Cluster, where each primary has two replicas."""

import asyncio
import time
from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager, closing
from typing import NamedTuple

import redis

from cardhall.server.store import PARTITIONS, partition_of
from cardhall.server.store.redis.keys import SLOTS
from faults.history import Failover
from faults.rigs import LOGIN
from faults.stage import Stage
from tests.support.redis_groups import RedisCluster, catch_up
from tests.support.redis_servers import RedisServer, wait_until

LAG_SECONDS = 0.4  # for which replicas are kept behind before their primary is lost
SETTLING_SECONDS = 2.0  # for the nodes to find the new primary


class _Shard(NamedTuple):
    primary: RedisServer
    replicas: list[RedisServer]
    partitions: Container[int]


async def kill_primary(stage: Stage) -> None:
    async with _failing_over(stage) as shard:
        async with _lagging(stage, shard):
            shard.primary.kill()
            killed = time.monotonic()
        await _promotion(shard)
        promoted = time.monotonic()
    moved = [
        at
        for table in stage.load.tables.values()
        if partition_of(table.id) in shard.partitions
        for _, at in table.acknowledged
        if at > promoted
    ]
    if moved:
        stage.findings.recoveries.append((min(moved) - killed, min(moved) - promoted))


async def cut_off_primary(stage: Stage) -> None:
    """The nodes still reach it, but its replicas and the Sentinels do not.

    A Cluster's bus has no login to shut, so there the primary is frozen too, until it has been replaced.
    """
    async with _failing_over(stage) as shard:
        with closing(redis.Redis("127.0.0.1", shard.primary.port, **LOGIN)) as primary:
            async with _lagging(stage, shard):
                primary.execute_command("ACL", "SETUSER", "default", "off")
                primary.client_kill_filter(user="default")
            if isinstance(stage.rig.redis, RedisCluster):
                await asyncio.sleep(LAG_SECONDS)
                shard.primary.pause()
            await _promotion(shard)
            shard.primary.resume()
            await asyncio.sleep(SETTLING_SECONDS / 2)
            primary.execute_command("ACL", "SETUSER", "default", "on")
        shard.primary.client.close()  # its connections were killed with the others


async def keep_a_shard_down(stage: Stage) -> None:
    async with _failing_over(stage) as shard:
        async with _lagging(stage, shard, all_of_them=True):
            shard.primary.kill()
            await stage.expect_a_whole_match("while one shard was down")
        await _promotion(shard)


async def replace_running_primary(stage: Stage) -> None:
    """It takes writes until the nodes hear of the new one, and a replica may still confirm them."""
    async with _failing_over(stage):
        await asyncio.to_thread(stage.rig.redis.fail_over)


@asynccontextmanager
async def _failing_over(stage: Stage) -> AsyncIterator[_Shard]:
    """The block must see a replica promoted. Afterwards the shard is whole again."""
    group, slot = stage.rig.redis, stage.rng.choice(SLOTS)
    in_cluster = isinstance(group, RedisCluster)
    old, replicas = await asyncio.to_thread(group.primary_and_replicas, slot)
    partitions: Container[int] = range(PARTITIONS)
    if in_cluster:
        partitions = await asyncio.to_thread(_partitions_of, old)
    began = time.monotonic()
    for replica in replicas:  # so that they hold all from before then
        await asyncio.to_thread(catch_up, replica, old)
    yield (shard := _Shard(old, replicas, partitions))
    new = await _promotion(shard)
    await asyncio.sleep(SETTLING_SECONDS)
    stage.findings.counts["failovers"] += 1
    if not stage.awaits_replicas:
        stage.failovers.append(Failover(began, time.monotonic(), partitions))
    for other in set(replicas) - {new}:
        await asyncio.to_thread(catch_up, other, new)
    if not old.running:
        await asyncio.to_thread(old.start)
    if not in_cluster:
        old.client.replicaof("127.0.0.1", new.port)  # the Sentinels would, some 10 s later
    await asyncio.to_thread(catch_up, old, new)


@asynccontextmanager
async def _lagging(stage: Stage, shard: _Shard, all_of_them: bool = False) -> AsyncIterator[None]:
    """On loopback a replica is hardly ever behind, so one or both are paused until the block has ended."""
    behind = shard.replicas if all_of_them else stage.rng.sample(shard.replicas, stage.rng.choice([1, 2]))
    for replica in behind:
        replica.pause()
    shard.primary.client.client_kill_filter(_type="replica")  # or their sockets would still fill
    await asyncio.sleep(LAG_SECONDS)
    yield
    for replica in behind:
        replica.resume()


def _partitions_of(primary: RedisServer) -> set[int]:
    own = [
        range(first, last + 1) for first, last, by, *_ in primary.cluster("SLOTS") if by[1] == primary.port
    ]
    return {partition for partition, slot in enumerate(SLOTS) if any(slot in slots for slots in own)}


async def _promotion(shard: _Shard) -> RedisServer:
    def promoted() -> RedisServer | None:
        return next((each for each in shard.replicas if each.client.role()[0] == "master"), None)

    return await asyncio.to_thread(wait_until, promoted, "a replica is promoted")
