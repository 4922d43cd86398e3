"""Games from other packages, on a node that has them and beside one that has not."""

import asyncio
import json
from contextlib import aclosing

import pytest

from cardhall.client import Client
from tests.support.api import GrpcApi, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.plugins import HEARTS, install_plugin, write_plugin
from tests.support.redis_servers import RedisServer

FAULTY = """
from dataclasses import replace
from cardhall_hearts import GAME as HEARTS, HeartsDeal

class Faulty(HeartsDeal):
    def {method}(self, *arguments):
        if {condition}:
            raise KeyError("the secret card is QS")
        return super().{method}(*arguments)

GAME = replace(HEARTS, id="{name}", name="{name}", deal=Faulty)
"""
MODULES = {
    "stillborn": FAULTY.format(name="stillborn", method="begin", condition="True"),
    "brittle": FAULTY.format(name="brittle", method="apply", condition="self.to_act == 1"),
    "witless": FAULTY.format(name="witless", method="greedy", condition="True"),
    "unloadable": "raise ImportError('no such thing')",
}
ONE_DEAL = {"max_deals": 1}


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """A node with the plugins, and one without, on one Redis."""
    folder = tmp_path_factory.mktemp("plugins")
    install_plugin(HEARTS, folder / "site")
    path = install_plugin(write_plugin(folder / "faulty", MODULES), folder / "site")["PYTHONPATH"]
    with (
        RedisServer(folder) as redis,
        NodeProcess(folder, store=redis.url, env={"PYTHONPATH": path}) as having,
        NodeProcess(folder, store=redis.url) as lacking,
    ):
        yield having, lacking


async def test_the_guides_game_is_played_over_the_network_by_people_and_bots(nodes, tmp_path):
    having, _ = nodes
    async with GrpcApi(having) as api:
        assert "hearts" in [game["id"] for game in (await api.ListGames())["games"]]
        assert (await api.GetRulebook(game="hearts"))["markdown"].startswith("# Hearts")
        table, tokens = await api.seated("hearts", ["", "search:easy", "greedy", "random"], options=ONE_DEAL)
        while await api.step(table, tokens):
            pass
        record = (await api.GetRecord(tokens[0], tableId=table))["record"]
    assert sum(record["scores"]) in (-26, -78)
    (tmp_path / "hearts.json").write_text(json.dumps(record))
    replayed = run_cardhall("replay", tmp_path / "hearts.json", "--json", env=having.env)
    assert json.loads(replayed.stdout)["scores"] == record["scores"]
    assert "the plugin unloadable" in having.log_file.read_text()


@pytest.mark.parametrize(
    ("game", "seats", "moves"),
    [("stillborn", ["random"] * 4, 0), ("brittle", ["random"] * 4, 3), ("brittle", [""] * 4, 3)],
)
async def test_a_game_that_raises_stops_only_its_table_which_says_so(nodes, game, seats, moves):
    having, _ = nodes
    async with GrpcApi(having) as api:
        other, other_tokens = await api.seated("hearts", [""] * 4)
        table, tokens = await api.seated(game, seats, HOST_KEY)
        for _ in range(moves if tokens[0] else 0):
            await api.step(table, tokens)
        if tokens[0]:
            refusal = await refused(api.step(table, tokens))
            assert (refusal.code, refusal.reason) == ("INTERNAL", "GAME_FAULT")
        view = (await api.to_the_end(HOST_KEY, table, sentences=True))[-1]["view"]
        assert await api.step(other, other_tokens)
    result = view["table"]["result"]
    assert (result["reason"], view["turn"]) == ("END_REASON_ABORTED", moves + 1)
    assert result["remarks"][0]["text"] == "the game's code failed, so this table was stopped"
    log = having.log_file.read_text()
    assert '"error": "KeyError"' in log and "secret card" not in log


async def test_a_bot_that_raises_in_a_game_does_not_stall_its_table(nodes):
    async with GrpcApi(nodes[0]) as api:
        table = await api.table(HOST_KEY, "witless", ["greedy"] + ["random"] * 3, options=ONE_DEAL)
        view = (await api.to_the_end(HOST_KEY, table))[-1]["view"]
    assert view["table"]["result"]["reason"] == "END_REASON_PLAYED_OUT"


async def test_a_node_that_lacks_a_game_refuses_clearly_and_harms_nothing(nodes):
    having, lacking = nodes
    async with GrpcApi(having) as api, GrpcApi(lacking) as other:
        clock = {"moveTime": "1s", "onTimeout": "ON_TIMEOUT_FORFEIT"}
        table, tokens = await api.seated("hearts", [""] * 4, clock=clock)
        having.pause()
        try:
            move = other.PlayMove(tokens[0], tableId=table, turn=1, move="pass 2C")
            for call in (other.view(tokens[0], table), other.first(tokens[0], table), move):
                refusal = await refused(call)
                assert (refusal.code, refusal.reason) == ("FAILED_PRECONDITION", "GAME_NOT_INSTALLED")
            assert (await other.ListMyTables(tokens[0]))["tables"][0]["game"] == "hearts"
            before = lacking.metric("due_work_lag_seconds_count", queue="clocks")

            async def met_the_clock_often():
                return lacking.metric("due_work_lag_seconds_count", queue="clocks") > before + 2

            await eventually(met_the_clock_often)
            assert (lacking.metric("due_work_failures_total"), lacking.metric("parked_jobs")) == (0, 0)
        finally:
            having.resume()
        view = (await asyncio.wait_for(api.to_the_end(HOST_KEY, table), 60))[-1]["view"]
    assert view["table"]["result"]["reason"] == "END_REASON_FORFEITED"


async def test_a_play_stream_is_told_of_a_missing_game_and_the_sdk_tries_the_next_node(nodes):
    having, lacking = nodes
    async with GrpcApi(having) as api:
        table, (token, *_) = await api.seated("hearts", ["", "random", "random", "random"])
    for servers, told in [([lacking], ["GAME_NOT_INSTALLED"]), ([lacking, having], [table])]:
        async with (
            Client([node.address for node in servers], token) as client,
            aclosing(client.play().batches()) as batches,
        ):
            batch = await anext(batch async for batch in batches if batch.refusals or batch.updates)
        assert [each.reason for each in batch.refusals] + [each.table_id for each in batch.updates] == told
