"""A store that waits for a replica, which the tests pause."""

import asyncio

import pytest

from cardhall.server.store import Commit, Conflict, Key, Unconfirmed, confirmed_reads
from cardhall.server.store.redis.keys import SLOTS
from tests.support.redis_groups import RedisCluster, paused, replicated_redis
from tests.support.store_calls import NOW, appending, commit_until_stored, entry, eventually, sweep, whole

KEY = Key(3, "thing")


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with replicated_redis(tmp_path_factory.mktemp("replicas")) as both:
        yield both


@pytest.fixture
async def waiting(servers, opened):
    servers[0].client.flushall()
    return await opened(servers[0].url, "serve", 1)


async def test_a_write_that_the_replica_lacks_is_never_acknowledged_though_it_can_be_read(waiting, servers):
    commit, heard = appending(KEY, [], move := entry(), notifies=[KEY.name]), []
    async with waiting.listen(KEY, heard.append):
        with paused(servers[1]):
            first = asyncio.create_task(waiting.commit(commit))
            await eventually(lambda: whole(waiting, KEY))
            with confirmed_reads():
                rivals = [
                    waiting.commit(commit),
                    waiting.commit(appending(KEY, [], entry())),
                    whole(waiting, KEY),
                ]
                outcomes = await asyncio.gather(first, *rivals, waiting.try_writing(), return_exceptions=True)
            assert ({type(each) for each in outcomes}, heard) == ({Unconfirmed}, [])
        await commit_until_stored(waiting, commit)
        assert servers[1].client.llen(*servers[1].client.keys("*:log:*")) == 1
        await eventually(lambda: commit.id in heard)
    assert await whole(waiting, KEY) == [move]
    with pytest.raises(Conflict):
        await waiting.commit(appending(KEY, [], entry()))


async def test_listeners_hear_of_a_write_in_doubt_once_the_replica_has_it(waiting, servers):
    heard = []
    async with waiting.listen(KEY, heard.append):
        with paused(servers[1]), pytest.raises(Unconfirmed):
            await waiting.commit(appending(KEY, [], entry(), notifies=[KEY.name]))
        await commit_until_stored(waiting, Commit(KEY.partition))
        await sweep(waiting, KEY.partition, NOW)
        await eventually(lambda: heard)


async def test_one_wait_serves_a_batch_and_leaves_nothing_behind(waiting, servers):
    await commit_until_stored(waiting, Commit(0, puts={"x": b""}))
    servers[0].client.config_resetstat()
    await asyncio.gather(*(waiting.commit(Commit(partition, puts={"x": b""})) for partition in range(64)))
    assert servers[0].client.info("commandstats")["cmdstat_wait"]["calls"] == 1
    assert len(servers[1].client.keys("*")) == len(["format", *range(64)])


@pytest.mark.parametrize(
    ("awaited", "warning"), [(0, "Set --wait-for-replicas"), (1, "Add one"), (2, "nothing can be written")]
)
async def test_replicas_that_do_not_fit_the_wait_are_warned_of(servers, opened, awaited, warning):
    store = await opened(servers[0].url, "serve", awaited)
    assert warning in (await store.warnings())[-1]


@pytest.mark.long
async def test_a_shard_whose_replica_lags_holds_up_no_other(tmp_path, opened):
    with RedisCluster(tmp_path, replicas=1, node_timeout_ms=60_000) as cluster:
        store, other = await opened(cluster.url, "serve", 1), Key(60, "thing")
        cluster.primary_and_replicas(SLOTS[other.partition])
        with paused(*cluster.primary_and_replicas(SLOTS[KEY.partition])[1]):
            stuck = asyncio.create_task(store.commit(appending(KEY, [], entry())))
            await asyncio.gather(store.commit(appending(other, [], entry())), store.try_writing())
            assert not stuck.done()
            with pytest.raises(Unconfirmed):
                await stuck
