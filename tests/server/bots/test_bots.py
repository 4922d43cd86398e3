"""The built-in bots in a node."""

import asyncio

import psutil

from tests.support.api import GrpcApi, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import wait_until

ONE_DEAL = {"max_deals": 1}


def thinkers(node):
    return [
        child
        for child in psutil.Process(node.process.pid).children()
        if "spawn_main" in " ".join(child.cmdline())
    ]


async def test_an_unknown_level_is_refused_with_the_list(api):
    refusal = await refused(api.table(HOST_KEY, seats=["search:brutal", "", ""]))
    assert (
        refusal.reason == "UNKNOWN_BOT"
        and "random, greedy, search:easy, search, search:hard" in refusal.message
    )


async def test_hints_are_legal_moves_with_estimates_and_only_where_allowed(api):
    table, tokens = await api.seated("libera", hints=True)
    answer = await api.GetHints(tokens[0], tableId=table)
    legal = {choice["text"] for choice in (await api.view(tokens[0], table))["choices"]}
    assert answer["turn"] == 1 and len(answer["hints"]) == 5
    assert all(hint["move"] in legal and abs(hint["estimate"]) < 75 for hint in answer["hints"])
    assert (await refused(api.GetHints(tokens[1], tableId=table))).reason == "NOT_YOUR_TURN"
    table, tokens = await api.seated("libera")
    assert (await refused(api.GetHints(tokens[0], tableId=table))).reason == "HINTS_OFF"


async def test_the_pool_is_bounded_thinks_less_under_load_and_outlives_a_killed_process(tmp_path):
    with NodeProcess(tmp_path, "--bot-workers", "1") as node:
        async with GrpcApi(node) as api:
            seats = ["search:10ms", "greedy", "search:easy", "search:20"]
            tables = await asyncio.gather(
                *[api.table(HOST_KEY, "karnoeffel", seats, options=ONE_DEAL) for _ in range(25)]
            )

            async def overloaded():
                return node.metric("bot_decisions_total") > 0 and node.metric("bot_effort") < 1

            await eventually(overloaded)
            (thinker,) = thinkers(node)
            assert thinker.nice() > psutil.Process(node.process.pid).nice() or thinker.nice() == 19
            thinker.kill()
            for table in tables:
                view = (await api.to_the_end(HOST_KEY, table))[-1]["view"]
                assert view["table"]["result"]["reason"] == "END_REASON_PLAYED_OUT"
        assert node.metric("bot_pool_restarts_total") == 1
        assert node.metric("bot_decisions_total", result="fell_back") == 0
        (thinker,) = thinkers(node)
    wait_until(lambda: has_ended(thinker), "the thinking process follows its node")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
