"""Faults of a Redis server, a Sentinel set-up and a Cluster."""

import asyncio
import time
from collections.abc import Container

from cardhall.server.store import PARTITIONS
from cardhall.server.store.redis.keys import SLOTS
from faults.history import Failover
from faults.stage import Stage
from tests.support.redis_servers import RedisServer, wait_until

LAG_SECONDS = 0.4  # for which a replica is kept behind before its primary dies
SETTLING_SECONDS = 2.0  # for the nodes to find the new primary


async def kill_redis(stage: Stage, seconds: float | None = None) -> None:
    stage.rig.redis.kill()
    await asyncio.sleep(seconds or stage.seconds() / 2)
    await asyncio.to_thread(stage.rig.redis.start)


async def freeze_redis(stage: Stage, seconds: float) -> None:
    stage.rig.redis.pause()
    await asyncio.sleep(seconds)
    stage.rig.redis.resume()


async def fail_over_by_sentinel(stage: Stage) -> None:
    """The old primary runs on, and takes writes until the nodes hear of the new one."""
    group = stage.rig.redis
    old, began = group.primary, time.monotonic()
    await asyncio.to_thread(group.fail_over)
    await _settle(stage, began, range(PARTITIONS))
    await asyncio.to_thread(_wait_until_following, old)


async def kill_sentinel_primary(stage: Stage) -> None:
    group = stage.rig.redis
    old, began = group.primary, time.monotonic()
    await asyncio.to_thread(group.wait_for_replica)
    (replica,) = (server for server in group.servers if server is not old)
    await asyncio.to_thread(_kill_ahead_of, old, replica)
    replica.resume()
    await asyncio.to_thread(wait_until, lambda: group.primary is replica, "the replica is promoted")
    await _settle(stage, began, range(PARTITIONS))
    await asyncio.to_thread(old.start)
    old.client.replicaof("127.0.0.1", replica.port)  # the Sentinels would, some 10 s later
    await asyncio.to_thread(_wait_until_following, old)


async def kill_cluster_primary(stage: Stage) -> None:
    cluster, slot = stage.rig.redis, stage.rng.choice(SLOTS)
    old = await asyncio.to_thread(cluster.primary_of, slot)
    shard = await asyncio.to_thread(lambda: {SLOTS.index(s) for s in SLOTS if cluster.primary_of(s) is old})
    began = time.monotonic()
    _, replica = await asyncio.to_thread(cluster.primary_and_replica, slot)
    await asyncio.to_thread(_kill_ahead_of, old, replica)
    await stage.expect_a_whole_match("while one shard was down")
    replica.resume()
    await asyncio.to_thread(wait_until, lambda: cluster.primary_of(slot) is replica, "a replica is promoted")
    await _settle(stage, began, shard)
    await asyncio.to_thread(old.start)
    await asyncio.to_thread(_wait_until_following, old)


async def move_slots(stage: Stage) -> None:
    """Each slot stays half moved for a moment."""
    cluster = stage.rig.redis
    for slot in stage.rng.sample(SLOTS, round(2 * stage.longest)):
        source, target = await asyncio.to_thread(cluster.begin_move, slot)
        await asyncio.sleep(stage.rng.uniform(0, 0.3))
        await asyncio.to_thread(cluster.move_keys, slot, source, target)
        await asyncio.to_thread(cluster.end_move, slot, source, target)
        stage.findings.counts["slots moved"] += 1


def _kill_ahead_of(primary: RedisServer, replica: RedisServer) -> None:
    """On loopback a replica is hardly ever behind, so it is paused. The caller resumes it."""
    replica.pause()
    primary.client.client_kill_filter(_type="replica")
    time.sleep(LAG_SECONDS)
    primary.kill()


async def _settle(stage: Stage, began: float, partitions: Container[int]) -> None:
    await asyncio.sleep(SETTLING_SECONDS)
    stage.failovers.append(Failover(began, time.monotonic(), partitions))


def _wait_until_following(server: RedisServer) -> None:
    wait_until(
        lambda: server.client.info("replication").get("master_link_status") == "up", "the old primary follows"
    )
