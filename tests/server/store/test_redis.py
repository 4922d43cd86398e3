"""One Redis server, and what can go wrong with it."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from cardhall.server.store import Append, Commit, Job, Key, StoreFull, StoreUnavailable
from cardhall.server.store.redis.keys import PREFIXES, SLOTS
from tests.support.redis_servers import RedisServer, free_port
from tests.support.store_calls import NOW, appending, entry, eventually, notifying, sweep, whole

KEY = Key(5, "thing")
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@pytest.fixture
def url(server):
    return server.url


@asynccontextmanager
async def proxy_to(server):
    """Yields a URL, and an event that when set makes the proxy hang up in place of the next reply."""
    lose_reply, relays = asyncio.Event(), []

    async def relay(reader, writer, lossy):
        while (data := await reader.read(65536)) and not (lossy and lose_reply.is_set()):
            writer.write(data)
        if lossy:
            lose_reply.clear()
        writer.close()

    async def serve(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        relays.append(asyncio.current_task())
        await asyncio.gather(relay(from_client, to_server, False), relay(from_server, to_client, True))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", lose_reply
        await asyncio.gather(*relays)


def test_the_tags_are_fixed_and_spread_evenly():
    assert (PREFIXES[0], PREFIXES[63]) == ("cardhall:{0.178}:", "cardhall:{63.28}:")
    for shards in range(2, 17):
        loads = Counter(slot * shards // 16384 for slot in SLOTS).values()
        assert all(abs(load - 64 / shards) < 2 for load in loads)


async def test_the_calls_of_one_turn_share_a_connection_and_a_write(server, store):
    before = server.client.info("stats")
    await asyncio.gather(*(store.get(KEY) for _ in range(200)))
    after = server.client.info("stats")
    assert after["total_connections_received"] == before["total_connections_received"]
    assert after["total_reads_processed"] - before["total_reads_processed"] < 10


async def test_a_lost_reply_doubles_no_commit(server, opened):
    async with proxy_to(server) as (url, lose_reply):
        store, checked, unchecked = await opened(url), entry(), entry()
        await store.commit(Commit(0, puts={"script": b"loaded"}))
        commits = [
            appending(KEY, [], checked),
            Commit(KEY.partition, appends=[Append(KEY.name, None, [unchecked])]),
        ]
        for commit in commits:
            await store.ping()
            lose_reply.set()
            with pytest.raises(StoreUnavailable):
                await store.commit(commit)
        await store.commit(commits[0])
        assert await whole(store, KEY) == [checked, unchecked]
        await store.close()


async def test_it_recovers_from_a_restart_with_its_data_scripts_and_listeners(tmp_path, opened):
    with RedisServer(tmp_path / "durable", *DURABLE) as server:
        store, heard, first, second = await opened(server.url), [], entry(), entry()
        async with store.listen(KEY, heard.append):
            await store.commit(appending(KEY, [], first))
            server.kill()
            for call in (store.ping(), store.get(KEY), store.listen(Key(1, "new"), print).__aenter__()):
                with pytest.raises(StoreUnavailable):
                    await call
            await asyncio.to_thread(server.restart)
            await eventually(lambda: heard == [""])
            await store.commit(commit := appending(KEY, [first], second, notifies=[KEY.name]))
            await eventually(lambda: heard == ["", commit.id])
        assert await whole(store, KEY) == [first, second]


async def test_a_frozen_server_is_unavailable_until_it_thaws(server, store):
    await store.commit(Commit(KEY.partition, puts={"thing": b"right", "other": b"wrong"}))
    server.pause()
    with pytest.raises(StoreUnavailable, match="does not answer"):
        await store.get(Key(KEY.partition, "other"))
    server.resume()
    assert (await store.get(KEY)).value == b"right"


async def test_a_primary_that_turns_replica_is_unavailable_until_it_turns_back(server, store):
    server.client.replicaof("127.0.0.1", free_port())
    for call in (store.commit(appending(KEY, [], entry())), store.get(KEY)):
        with pytest.raises(StoreUnavailable, match="replica"):
            await call
    server.client.replicaof("NO", "ONE")
    assert await whole(store, KEY) == []


async def test_a_full_redis_refuses_additions_but_is_opened_read_swept_and_cleaned(server, store, opened):
    move, changes = entry(), {"puts": {"thing": b"x"}, "indexes": [("thing", "a")]}
    await store.commit(stored := appending(KEY, [], move, schedules=[Job("work", "job", NOW)], **changes))
    server.client.config_set("maxmemory", 1)
    server.client.script_flush()
    store = await opened(server.url)
    with pytest.raises(StoreFull):
        await store.commit(appending(KEY, [move], entry(), deletes=["thing"]))
    await store.commit(stored)
    assert (await whole(store, KEY), (await store.get(KEY)).value) == ([move], b"x")
    (claim,) = (await sweep(store, KEY.partition, NOW)).claims
    removals = {"deletes": ["thing"], "drops_logs": ["thing"], "unindexes": [("thing", "a")]}
    await store.commit(appending(KEY, [move], finishes=[claim], notifies=["thing"], **removals))
    assert {key.rpartition(":")[2] for key in server.client.keys("*")} == {"format", "stamp"}


async def test_a_node_hears_other_nodes_but_not_other_databases(server, store, opened):
    heard = []
    async with store.listen(KEY, heard.append):
        await (await opened(f"{server.url}/1")).commit(notifying(KEY))
        await (await opened(server.url)).commit(commit := notifying(KEY))
        await eventually(lambda: heard)
    assert heard == [commit.id]


async def test_twenty_thousand_topics_share_a_connection_survive_its_loss_and_are_let_go(server, store):
    def subscribers():
        return [int(client["ssub"]) for client in server.client.client_list() if client["ssub"] != "0"]

    heard = []
    async with AsyncExitStack() as listening:
        listens = (store.listen(Key(number % 64, str(number)), heard.append) for number in range(20_000))
        await asyncio.gather(*map(listening.enter_async_context, listens))
        assert subscribers() == [20_000]
        server.client.client_kill_filter(_type="pubsub")
        await eventually(lambda: len(heard) == 20_000)
        assert (set(heard), subscribers()) == ({""}, [20_000])
    await eventually(lambda: not subscribers())


@pytest.mark.parametrize(
    ("config", "warned"),
    [
        (DURABLE, []),
        ((*DURABLE, "--maxmemory-policy", "volatile-lru"), []),
        (("--maxmemory-policy", "allkeys-lru"), ["allkeys-lru", "loses everything"]),
        (("--save", "60 1"), ["since its last snapshot"]),
        (("--appendonly", "yes"), ["appendfsync everysec"]),
        (
            (*DURABLE, "--maxmemory-policy", "allkeys-lfu", "--rename-command", "CONFIG", "HIDDEN"),
            ["allkeys-lfu", "does not tell its appendfsync"],
        ),
    ],
)
async def test_settings_that_can_lose_tables_are_warned_of(tmp_path, opened, config, warned):
    with RedisServer(tmp_path, *config) as server:
        warnings = await (await opened(server.url)).warnings()
    assert all(cause in warning for cause, warning in zip(warned, warnings, strict=True))
