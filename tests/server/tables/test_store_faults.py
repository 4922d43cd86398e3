"""A node whose store goes away, fills up, or loses a log's tail."""

import asyncio
from contextlib import aclosing

import pytest

from cardhall.server.store.contract import OUTAGE_MS
from tests.server.tables.test_clocks import seconds_left
from tests.support.api import GrpcApi, events_of, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer, wait_until


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
def own_node(tmp_path, redis):
    with NodeProcess(tmp_path, store=redis.url) as node:
        yield node


async def test_while_the_store_is_away_calls_fail_and_nobody_loses_on_time(redis, own_node):
    async with GrpcApi(own_node) as api:
        table, tokens = await api.seated(clock={"moveTime": "6s", "onTimeout": "ON_TIMEOUT_FORFEIT"})
        opening = await api.first(tokens[2], table)
        watching = asyncio.create_task(refused(api.to_the_end(HOST_KEY, table)))
        await asyncio.sleep(0.2)
        redis.pause()
        away = await refused(api.view(HOST_KEY, table))
        assert (away.code, away.reason, "RetryInfo" in away.details) == (
            "UNAVAILABLE",
            "STORE_UNAVAILABLE",
            True,
        )
        assert not await asyncio.to_thread(own_node.is_ready)
        assert (await watching).code == "UNAVAILABLE"
        await asyncio.sleep(OUTAGE_MS / 1000 - 2)
        redis.resume()
        await asyncio.to_thread(wait_until, own_node.is_ready, "the node is ready again")
        await api.PlayMove(tokens[2], tableId=table, turn=1, move=opening["view"]["choices"][0]["text"])
        update = await api.first(tokens[2], table, cursor=opening["cursor"])
    assert update["events"][0]["seatChanged"] == {"seat": 2, "change": "SEAT_CHANGE_CREDITED"}
    assert update["view"]["turn"] == 2


async def test_a_lost_tail_is_detected_and_told(redis, own_node):
    async with GrpcApi(own_node) as api:
        table, tokens = await api.seated()
        await api.step(table, tokens)
        redis.client.save()
        lost = [await api.step(table, tokens) for _ in range(3)]
        cursor = (await api.first(HOST_KEY, table))["cursor"]
        async with aclosing(api.WatchTable(HOST_KEY, tableId=table, cursor=cursor)) as stream:
            await anext(stream)
            own_node.pause()  # so that it cannot take the restart for an outage, and end the stream
            await asyncio.to_thread(redis.restart)
            own_node.resume()
            told = await anext(message async for message in stream if "view" in message)
        assert (told["reset"], told["cursorLost"], told["view"]["turn"]) == (True, True, 2)
        assert own_node.metric("lost_tails_total") == 1

        other = next(
            choice["text"]
            for choice in (await api.view(tokens[2], table))["choices"]
            if choice["text"] not in lost
        )
        await api.PlayMove(tokens[2], tableId=table, turn=2, move=other)
        for _ in range(2):
            await api.step(table, tokens)
        resumed = await api.first(HOST_KEY, table, cursor=cursor)  # its number is in use again
        assert resumed["cursor"].partition("-")[0] == cursor.partition("-")[0]
        assert resumed["cursorLost"] and len([e for e in events_of([resumed]) if "acted" in e]) == 4


async def test_a_full_redis_is_read_but_is_not_ready_and_nobody_loses_on_time(redis, own_node):
    async with GrpcApi(own_node) as api:
        table, tokens = await api.seated(clock={"moveTime": "4s", "onTimeout": "ON_TIMEOUT_FORFEIT"})
        redis.client.config_set("maxmemory", 1)
        view = await api.view(tokens[2], table)
        move = {"tableId": table, "turn": 1, "move": view["choices"][0]["text"]}
        for call in (api.PlayMove(tokens[2], **move), api.table(HOST_KEY), api.guest()):
            refusal = await refused(call)
            assert (refusal.code, refusal.reason) == ("RESOURCE_EXHAUSTED", "STORE_FULL")
        await asyncio.to_thread(wait_until, lambda: not own_node.is_ready(), "it is not ready")
        await asyncio.sleep(seconds_left(view) + 1)
        assert (await api.view(tokens[2], table))["turn"] == 1
        redis.client.config_set("maxmemory", 0)
        assert (await api.PlayMove(tokens[2], **move))["view"]["turn"] == 2
        await asyncio.to_thread(wait_until, own_node.is_ready, "it is ready again")


async def test_the_log_has_each_reason_that_redis_gives_once(tmp_path, redis):
    def causes(word):
        return [line for line in node.log() if word in line.get("cause", "")]

    async def calls_fail_with(word):
        await asyncio.to_thread(wait_until, lambda: causes(word), "an idle node finds out")
        for _ in range(20):
            refusal = await refused(api.guest())
            assert refusal.reason == "STORE_UNAVAILABLE" and word not in refusal.message
        assert len(causes(word)) == 1

    redis.client.execute_command("ACL", "SETUSER", "cards", "on", ">hunter2", "~*", "&*", "+@all")
    with NodeProcess(tmp_path, store=f"redis://cards:hunter2@{redis.address}") as node:
        async with GrpcApi(node) as api:
            redis.client.config_set("min-replicas-to-write", 1)
            await calls_fail_with("NOREPLICAS")
            redis.client.config_set("min-replicas-to-write", 0)

            (tmp_path / "dump.rdb").mkdir()  # so that no snapshot can be saved
            redis.client.config_set("save", "3600 1")
            redis.client.bgsave()
            await calls_fail_with("MISCONF")
            redis.client.config_set("save", "")

            redis.client.execute_command("ACL", "SETUSER", "cards", "resetpass", ">another")
            redis.client.client_kill_filter(user="cards")
            await calls_fail_with("WRONGPASS")
        assert "hunter2" not in node.log_file.read_text()


async def test_a_node_hears_only_of_the_tables_that_it_follows(redis, own_node):
    async with GrpcApi(own_node) as api:
        followed, _ = await api.table(HOST_KEY), await api.table(HOST_KEY)

        async def channels():
            return [*redis.client.pubsub_channels(), *redis.client.pubsub_shardchannels()]

        async def none():
            return not any("table:" in channel for channel in await channels())

        async def only_the_followed():
            return [channel[-20:] for channel in await channels() if "table:" in channel] == [followed]

        async with aclosing(api.WatchTable(HOST_KEY, tableId=followed)) as stream:
            await anext(stream)
            await eventually(only_the_followed)
        await eventually(none)


def test_settings_that_can_lose_tables_are_warned_of(tmp_path):
    with (
        RedisServer(tmp_path, "--maxmemory-policy", "allkeys-lru") as redis,
        NodeProcess(tmp_path, store=redis.url) as node,
    ):
        warnings = " ".join(line["event"] for line in node.log() if line["level"] == "warning")
    assert "allkeys-lru" in warnings and "appendonly" in warnings
