"""`kill -9` loses no acknowledged move, and stalls no table."""

import asyncio

import pytest

from tests.support.api import GrpcApi, Refused, eventually
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer


@pytest.fixture(params=["sqlite", "redis"])
def victim_and_heir(request, tmp_path):
    """A running node, and what gives the node that serves after its death: itself again, or another."""
    if request.param == "sqlite":
        with NodeProcess(tmp_path) as node:
            yield node, node.start
    else:
        with (
            RedisServer(tmp_path) as redis,
            NodeProcess(tmp_path, store=redis.url) as node,
            NodeProcess(tmp_path, store=redis.url) as heir,
        ):
            yield node, lambda: heir


async def test_every_acknowledged_move_is_there_and_play_goes_on(victim_and_heir):
    victim, heir = victim_and_heir
    async with GrpcApi(victim) as api:
        tables = [await api.seated("libera", options={"max_deals": 2}) for _ in range(4)]
        bots = await api.table(HOST_KEY, "libera", ["random"] * 3, options={"max_deals": 3}, botPace="0.03s")
        acknowledged = {table: [] for table, _ in tables}

        async def play_until_it_dies(table, tokens):
            with pytest.raises(Refused, match="UNAVAILABLE"):
                while True:
                    acknowledged[table].append(await api.step(table, tokens))
                    if sum(map(len, acknowledged.values())) == 60:
                        asyncio.get_running_loop().call_later(0.003, victim.kill)

        await asyncio.gather(*[play_until_it_dies(*table) for table in tables])

    async with GrpcApi(heir()) as api:
        for table, tokens in tables:
            assert (await api.view(tokens[0], table))["turn"] - 1 - len(acknowledged[table]) in (0, 1)
            while await api.step(table, tokens):
                pass
            record = (await api.GetRecord(tokens[0], tableId=table))["record"]
            assert record["moves"][: len(acknowledged[table])] == acknowledged[table]
            assert record["ending"] == {"reason": "played_out"}
        assert (await api.to_the_end(HOST_KEY, bots))[-1]["view"]["standing"]["deals"] == 3


async def test_bots_and_clocks_go_on_though_nobody_calls(victim_and_heir):
    victim, heir = victim_and_heir
    async with GrpcApi(victim) as api:
        await api.table(HOST_KEY, "karnoeffel", ["random"] * 4, options={"max_deals": 1}, botPace="0.2s")
        timed, _ = await api.seated(clock={"moveTime": "2s", "onTimeout": "ON_TIMEOUT_FORFEIT"})
    victim.kill()
    survivor = heir()

    async def both_finished():
        return survivor.metric("matches_finished_total") == 2

    await eventually(both_finished)
    assert (survivor.metric("timeouts_total"), survivor.metric("live_tables")) == (1, 0)
    async with GrpcApi(survivor) as api:
        assert (await api.view(HOST_KEY, timed))["table"]["result"]["reason"] == "END_REASON_FORFEITED"


async def test_a_caller_who_gives_up_in_mid_commit_leaves_the_table_whole(two_apis):
    api = two_apis[0]
    table, tokens = await api.seated()
    for attempt in range(40):
        view = await api.mover_view(table, tokens)
        move = {"tableId": table, "turn": view["turn"], "move": view["choices"][0]["text"]}
        await asyncio.gather(
            api.call("PlayMove", tokens[view["toAct"]], move, attempt / 10_000), return_exceptions=True
        )
        after = (await api.PlayMove(tokens[view["toAct"]], **move))["view"]
        assert (after["turn"], after["revision"]) == (view["turn"] + 1, view["revision"] + 1)
    assert (await two_apis[1].view(HOST_KEY, table))["turn"] == 41
