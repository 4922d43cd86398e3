"""What the fault run found wrong at failovers, in the server and in the SDK."""

import asyncio
from contextlib import aclosing

import pytest

from cardhall.client import BuiltInBot, CardhallError, Client, joins, run_bot
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.settings import Settings
from cardhall.server.store import open_store
from cardhall.server.store.client import StoreClient
from cardhall.server.store.redis.keys import PREFIXES
from cardhall.server.transport.parsing import Body
from cardhall.server.wiring import Wiring
from cardhall.v1.table_service_pb2 import CreateTableRequest, PlayRequest, PlayResponse, TableMove
from tests.server.watching.test_play_stream import playing
from tests.support.api import GrpcApi, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer


@pytest.fixture(scope="module")
def redis_and_node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("play-stream-faults")
    with RedisServer(folder) as redis, NodeProcess(folder, store=redis.url) as node:
        yield redis, node


def lose(redis, pattern, topic=None):
    """As a failover does, after which a node's listeners hear of a gap."""
    assert redis.client.delete(*redis.client.keys(pattern))
    for channel in redis.client.pubsub_shardchannels(topic) if topic else []:
        redis.client.spublish(channel, "")


async def first_with(field, batches):
    async with asyncio.timeout(30):
        return await anext(batch[field][0] async for batch in batches if field in batch)


async def test_a_node_with_an_old_copy_of_a_table_does_not_set_a_stream_back(two_apis):
    one, other = two_apis
    table, tokens = await one.seated()
    await other.view(HOST_KEY, table)
    for _ in range(3):
        await one.step(table, tokens)
    cursor = (await one.first(tokens[0], table))["cursor"]
    async with playing(other, tokens[0], cursors={table: cursor}) as (_, batches):
        update = await first_with("updates", batches)
    assert (update["cursor"], update["view"]["turn"], "reset" in update) == (cursor, 4, False)


async def test_a_seat_is_put_back_on_a_list_that_lost_it(redis_and_node):
    redis, node = redis_and_node
    async with GrpcApi(node) as api:
        token, table = await api.guest(), await api.table(HOST_KEY)
        await api.JoinTable(token, tableId=table)
        for kind in ("link", "live", "tables"):
            lose(redis, f"*:{kind}:{token.partition('.')[0]}*")
        async with playing(api, token) as (_, batches):
            assert (await first_with("joined", batches))["table"]["id"] == table


async def test_a_table_that_left_the_list_is_told_of_when_it_is_joined_after_all(redis_and_node):
    redis, node = redis_and_node
    async with GrpcApi(node) as api:
        token = await api.guest()
        player, table = token.partition(".")[0], await api.table(token)

        async def followers():
            return len(redis.client.pubsub_shardchannels(f"*table:{table}"))

        async def dropped():
            return not await followers()

        async with playing(api, token) as (_, batches):
            await anext(batches)
            await eventually(followers)
            lose(redis, f"*:live:{player}", f"*:live:{player}")
            await eventually(dropped)
            await api.JoinTable(token, tableId=table)
            assert (await first_with("joined", batches))["table"]["id"] == table


async def test_a_bot_hears_that_a_table_is_gone_and_plays_on_at_the_others(redis_and_node):
    redis, node = redis_and_node
    async with Client(node.address) as client, asyncio.timeout(60):
        await client.create_guest()
        doomed = await client.create_table("scarto", ["", "", ""])
        kept = await client.create_table("munta", ["", "random"], options={"max_deals": 1})
        await client.join(doomed.id)
        finished = asyncio.Queue()
        waiting = asyncio.create_task(run_bot(client, lambda: BuiltInBot("random"), [doomed.id]))
        lasting = asyncio.create_task(run_bot(client, lambda: BuiltInBot("random"), [], finished.put_nowait))
        async with aclosing(client.play().batches()) as batches:
            await anext(batch async for batch in batches if batch.updates)
        await asyncio.sleep(1)
        lose(redis, f"*:table:{doomed.id}", f"*:table:{doomed.id}")
        with pytest.raises(CardhallError, match="there is no table"):
            await waiting
        await client.join(kept.id)
        assert (await finished.get()).table.id == kept.id and not lasting.done()
        lasting.cancel()


async def test_a_table_can_be_watched_though_its_creators_stream_looked_for_it_too_early(redis_and_node):
    redis, node = redis_and_node
    async with GrpcApi(node) as api:
        token = await api.guest()
        table = await api.table(token)
        (log,) = redis.client.keys(f"*:table:{table}")
        redis.client.rename(log, "aside")  # as between the list's commit and the table's
        async with playing(api, token) as (_, batches):
            await anext(batches)
            await asyncio.sleep(0.5)
            redis.client.rename("aside", log)  # and the notification is lost
            assert (await api.first(token, table))["reset"]


async def test_a_move_that_is_lost_before_it_is_told_of_is_refused_so_that_it_comes_again(redis_and_node):
    """The stream is run here, and not behind a port, so that it can be kept from its next batch."""
    redis, node = redis_and_node
    async with GrpcApi(node) as api:
        table, tokens = await api.seated()
        move = TableMove(
            table_id=table, turn=1, move=(await api.view(tokens[2], table))["choices"][0]["text"]
        )
    store, metrics, requests = await open_store(redis.url), Metrics(), asyncio.Queue()
    parts = Wiring(StoreClient(store, metrics), metrics, Settings(archive="off"))
    play = next(method for method in parts.methods if method.name == "Play")
    call = parts.calls.begin(f"Bearer {tokens[2]}", "127.0.0.1", "", "")

    async def sent():
        yield PlayRequest()
        yield await requests.get()

    async def is_stored():
        return await parts.writer.read(table, lambda room, table: table.turn == 2)

    async with aclosing(parts.calls.stream(play, call, sent())) as batches, asyncio.timeout(30):
        while not PlayResponse.FromString(await anext(batches)).updates:
            pass
        requests.put_nowait(PlayRequest(moves=[move]))
        await eventually(is_stored)
        redis.client.ltrim(*redis.client.keys(f"*:table:{table}"), 0, -2)
        assert not await is_stored()
        (refusal,) = PlayResponse.FromString(await anext(batches)).refusals
    await parts.stop(0)
    await store.close()
    assert (refusal.move, refusal.code) == (move, "UNAVAILABLE")


async def test_the_sdk_repeats_a_lost_move_that_its_watch_has_not_shown(redis_and_node):
    redis, node = redis_and_node
    async with GrpcApi(node) as api:
        table, tokens = await api.seated()

        async def is_played():
            return (await api.view(HOST_KEY, table))["turn"] == 2

        async with Client(node.address, tokens[2]) as client, aclosing(client.watch(table)) as updates:
            view = (await anext(updates)).view
            await client.play_move(table, view.turn, view.choices[0].text)
            redis.client.ltrim(*redis.client.keys(f"*:table:{table}"), 0, -2)
            await eventually(is_played, 30)


async def test_the_sdk_repeats_a_join_that_was_lost_but_not_one_that_was_undone(redis_and_node, monkeypatch):
    monkeypatch.setattr(joins, "PAUSES_SECONDS", [0.2, 3])
    redis, node = redis_and_node
    async with GrpcApi(node) as api, Client(node.address) as client:
        await client.create_guest()
        table = await api.table(HOST_KEY)

        async def sits():
            return "seat" in await api.view(client.token, table)

        await client.join(table, 1)
        for _ in range(3):  # more often than it would repeat a join that held
            redis.client.ltrim(*redis.client.keys(f"*:log:table:{table}"), 0, 0)
            while redis.client.llen(*redis.client.keys(f"*:log:table:{table}")) == 1:
                await asyncio.sleep(0.01)
        assert await sits()
        await client.leave(table)
        receipt = (await api.JoinTable(client.token, tableId=table, wantsReceipt=True))["receipt"]
        await api.LeaveTable(client.token, tableId=table)
        assert (
            await refused(api.JoinTable(client.token, tableId=table, receipt=receipt))
        ).reason == "NOT_SEATED"
        assert not await sits()
        receipt = (await api.JoinTable(client.token, tableId=table, wantsReceipt=True))["receipt"]
        await api.AbortTable(HOST_KEY, tableId=table)
        again = await api.JoinTable(client.token, tableId=table, wantsReceipt=True, receipt=receipt)
        assert again["receipt"] == receipt


async def test_a_table_that_is_lost_as_it_is_created_may_be_asked_for_again(redis_and_node):
    redis, _ = redis_and_node

    class FailingOver(StoreClient):
        async def read(self, log, start, limit):
            redis.client.delete(PREFIXES[log.partition] + f"log:{log.name}")
            return await super().read(log, start, limit)

    store, metrics = await open_store(redis.url), Metrics()
    parts = Wiring(FailingOver(store, metrics), metrics, Settings(host_key=HOST_KEY, archive="off"))
    create = next(method for method in parts.methods if method.name == "CreateTable")
    call = parts.calls.begin(f"Bearer {HOST_KEY}", "127.0.0.1", "", "")
    with pytest.raises(ApiError) as refusal:
        await parts.calls.unary(
            create, call, Body(CreateTableRequest(game="munta", seats=[{}, {}]).SerializeToString())
        )
    await store.close()
    assert refusal.value.code == Code.UNAVAILABLE
