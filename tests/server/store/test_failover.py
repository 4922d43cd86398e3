"""Sentinel failovers, and Clusters whose shards freeze, die and trade slots."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from cardhall.server.store import Commit, Job, Key, StoreUnavailable
from cardhall.server.store.redis.keys import SLOTS
from tests.support.redis_groups import RedisCluster, RedisSentinels, Sentinel
from tests.support.store_calls import (
    NOW,
    appending,
    commit_until_stored,
    entry,
    eventually,
    notifying,
    sweep,
    whole,
)

KEY = Key(3, "thing")
SLOT = SLOTS[KEY.partition]


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster"), node_timeout_ms=60_000) as running:
        yield running


@pytest.fixture
def cluster(shared_cluster):
    for server in shared_cluster.servers:
        server.client.flushall()
    return shared_cluster


@asynccontextmanager
async def surviving(store):
    """After the block, the listener is told of a gap, and the log and its notifications go on."""
    heard, sent, log = [], [], await whole(store, KEY)
    async with store.listen(KEY, heard.append):
        await store.commit(appending(KEY, log, first := entry()))
        yield
        await eventually(lambda: "" in heard)
        await commit_until_stored(store, appending(KEY, [*log, first], second := entry()))
        async with asyncio.timeout(30):  # a failover can make a second gap, in which a hint may be lost
            while not set(sent) & set(heard):
                await commit_until_stored(store, commit := notifying(KEY))
                sent.append(commit.id)
                await asyncio.sleep(0.2)
    assert await whole(store, KEY) == [*log, first, second]


async def test_it_follows_a_sentinel_failover_while_the_old_primary_runs(tmp_path, opened):
    with RedisSentinels(tmp_path, sentinels=1, down_after_ms=60_000) as group:
        async with surviving(await opened(group.url)):
            await asyncio.to_thread(group.fail_over)
        assert [group.primary.client.llen(key) for key in group.primary.client.keys("*:log:*")] == [2]


async def test_a_sentinel_that_missed_a_failover_is_not_believed(tmp_path, server, opened):
    with (
        RedisSentinels(tmp_path, sentinels=1, down_after_ms=60_000) as group,
        Sentinel(tmp_path / "stale", f"sentinel monitor cards 127.0.0.1 {server.port} 1") as stale,
    ):
        group.fail_over()
        stale.pause()
        store = await opened(f"redis+sentinel://{stale.address},{group.sentinels[0].address}/cards")
        await store.commit(appending(KEY, [], move := entry()))
        group.sentinels[0].kill()
        stale.resume()
        await asyncio.sleep(1.2)  # the store asks twice a second
        assert await whole(store, KEY) == [move]


async def test_it_follows_the_sentinels_when_the_primary_is_killed(tmp_path, opened):
    with RedisSentinels(tmp_path) as group:
        store = await opened(group.url)
        async with surviving(store):
            await asyncio.to_thread(group.kill_primary)
        for sentinel in group.sentinels:
            sentinel.kill()
        assert len(await whole(store, KEY)) == 2


async def test_it_follows_a_clusters_failovers_though_its_only_seed_is_killed(tmp_path, opened):
    with RedisCluster(tmp_path, replicas=1) as cluster:
        for fault in (cluster.fail_over, cluster.kill_primary):
            async with surviving(await opened(f"redis+cluster://{cluster.primary_of(SLOT).address}")):
                await asyncio.to_thread(fault, SLOT)


async def test_a_plain_url_finds_the_whole_cluster(cluster, opened):
    store = await opened(cluster.servers[1].url)
    await asyncio.gather(*(store.commit(Commit(partition, puts={"x": b""})) for partition in range(64)))
    assert all(server.client.keys("*:record:x") for server in cluster.servers)
    assert len(await store.warnings()) == 3


async def test_a_frozen_shard_holds_up_no_other(cluster, opened):
    store, frozen = await opened(cluster.url), cluster.primary_of(SLOT)
    other = next(Key(p, "thing") for p in range(64) if cluster.primary_of(SLOTS[p]) is not frozen)
    frozen.pause()
    try:
        stuck = asyncio.create_task(store.commit(appending(KEY, [], entry())))
        await asyncio.gather(store.commit(appending(other, [], entry())), store.ping())
        assert not stuck.done()
        with pytest.raises(StoreUnavailable):
            await stuck
    finally:
        frozen.resume()


async def test_listeners_follow_a_moved_slot(cluster, opened):
    async with surviving(await opened(cluster.url)):
        await asyncio.to_thread(cluster.move_slot, SLOT)


async def test_a_half_moved_slot_is_read_and_written_where_its_keys_are(cluster, opened):
    store, log = await opened(cluster.url), [entry(), entry(), entry()]
    await store.commit(appending(KEY, [], log[0]))
    move = cluster.begin_move(SLOT)
    cluster.move_keys(SLOT, *move)
    try:
        await store.commit(appending(KEY, log[:1], log[1]))
        assert await whole(store, KEY) == log[:2]
        needs_a_new_key = appending(KEY, log[:2], log[2], puts={"new": b""})
        with pytest.raises(StoreUnavailable, match="moving a slot"):
            await store.commit(needs_a_new_key)
        waiting = asyncio.create_task(store.commit(needs_a_new_key))
        await asyncio.sleep(0.05)
    finally:
        cluster.end_move(SLOT, *move)
    await waiting
    assert await whole(store, KEY) == log


async def test_a_commit_that_empties_a_key_of_a_moving_slot_is_not_torn(cluster, opened):
    store, part = await opened(cluster.url), KEY.partition
    await store.commit(Commit(part, schedules=[Job("work", "old", NOW)], indexes=[("thing", "old")]))
    claims = (await sweep(store, part, NOW)).claims
    move = cluster.begin_move(SLOT)
    try:
        swap = {"unindexes": [("thing", "old")], "indexes": [("thing", "new")], "finishes": claims}
        await store.commit(
            Commit(part, cancels=[("work", "old")], schedules=[Job("work", "new", NOW)], **swap)
        )
    finally:
        cluster.move_keys(SLOT, *move)
        cluster.end_move(SLOT, *move)
    assert await store.members(KEY, "", 9) == ["new"]
    assert [claim.job.name for claim in (await sweep(store, part, NOW + 10**6)).claims] == ["new"]


async def test_no_commit_is_lost_or_doubled_while_slots_move_under_load(cluster, opened):
    store = await opened(cluster.url)
    logs = {Key(10 + number % 4, str(number)): [] for number in range(24)}

    def move_slots():
        for partition in [10, 11, 12, 13] * 3:
            cluster.move_slot(SLOTS[partition])

    async def play(key, log):
        while not moving.done():
            job = Job("clock", key.name, NOW + len(log))
            await commit_until_stored(store, appending(key, log, move := entry(), schedules=[job]))
            log.append(move)

    moving = asyncio.ensure_future(asyncio.to_thread(move_slots))
    await asyncio.gather(moving, *(play(key, log) for key, log in logs.items()))
    assert {key: await whole(store, key) for key in logs} == logs
    sweeps = [await sweep(store, partition, NOW + 10**6, queue="clock") for partition in range(10, 14)]
    dues = {claim.job.name: claim.job.due_ms for swept in sweeps for claim in swept.claims}
    assert dues == {key.name: NOW + len(log) - 1 for key, log in logs.items()}
