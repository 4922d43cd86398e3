"""Two nodes on one Redis serve the same table."""

import asyncio
import json
from contextlib import aclosing
from itertools import cycle
from random import Random

import pytest

from cardhall.engines.records.reading import read_record
from tests.support.api import Refused, events_of, pick
from tests.support.nodes import HOST_KEY


async def outcomes(*calls):
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(result, dict | Refused) for result in results), results
    return [result.reason if isinstance(result, Refused) else "OK" for result in results]


async def test_a_match_whose_calls_alternate_ends_as_its_record_replays(two_apis):
    nodes, rng, moves = cycle(two_apis), Random(1), []
    tokens = [await next(nodes).guest() for _ in range(4)]
    table = await next(nodes).table(tokens[0], "rose", [""] * 4, options={"max_deals": 2})
    for token in tokens:
        await next(nodes).JoinTable(token, tableId=table)
    while "toAct" in (view := await next(nodes).view(HOST_KEY, table)):
        token = tokens[view["toAct"]]
        moves.append(pick((await next(nodes).view(token, table))["choices"], rng))
        await next(nodes).PlayMove(token, tableId=table, turn=view["turn"], move=moves[-1])
    record = (await next(nodes).GetRecord(HOST_KEY, tableId=table))["record"]
    match = read_record(json.dumps(record)).replay()
    assert record["moves"] == moves
    assert (list(match.standing.scores), list(match.result.winners)) == (view["scores"], view["winners"])


async def test_of_twenty_who_race_for_one_seat_one_sits(two_apis):
    tokens = [await two_apis[0].guest(f"P{number}") for number in range(20)]
    for _ in range(3):
        table = await two_apis[0].table(HOST_KEY)
        results = await outcomes(
            *[api.JoinTable(token, tableId=table, seat=1) for api, token in zip(cycle(two_apis), tokens)]
        )
        assert sorted(results) == ["OK"] + ["SEAT_TAKEN"] * 19
        view = await two_apis[1].view(HOST_KEY, table)
        assert (view["revision"], view["table"]["seats"][1]["player"]["name"]) == (
            2,
            f"P{results.index('OK')}",
        )
    listed = [await two_apis[1].ListMyTables(token) for token in tokens]
    assert sum(len(page.get("tables", [])) for page in listed) == 3


async def test_the_same_move_sent_to_both_nodes_counts_once(two_apis):
    table, tokens = await two_apis[0].seated()
    for turn in range(1, 31):
        view = await two_apis[turn % 2].mover_view(table, tokens)
        move = {"tableId": table, "turn": turn, "move": view["choices"][0]["text"]}
        assert (
            await outcomes(*[api.PlayMove(tokens[view["toAct"]], **move) for api in two_apis * 2])
            == ["OK"] * 4
        )
        assert (await two_apis[0].view(HOST_KEY, table))["revision"] == view["revision"] + 1


async def test_of_two_moves_for_one_turn_one_wins_and_the_other_is_told(two_apis):
    table, tokens = await two_apis[0].seated("rose", [""] * 4)
    won = []
    for turn in range(1, 21):
        view = await two_apis[turn % 2].mover_view(table, tokens)
        moves = [choice["text"] for choice in view["choices"] if choice["verb"] != "open"][-2:]
        token = tokens[view["toAct"]]
        results = await outcomes(
            *[
                api.PlayMove(token, tableId=table, turn=turn, move=move)
                for api, move in zip(two_apis, moves, strict=False)
            ]
        )
        assert sorted(results) == ["OK", "WRONG_TURN"][: len(moves)]
        won.append(moves[results.index("OK")])
    await two_apis[1].AbortTable(HOST_KEY, tableId=table)
    assert (await two_apis[0].GetRecord(HOST_KEY, tableId=table))["record"]["moves"] == won


async def test_a_node_with_a_stale_cache_neither_refuses_nor_answers_from_it(two_apis):
    one, other = two_apis
    table, tokens = await one.seated()
    await other.view(HOST_KEY, table)
    await one.step(table, tokens)
    move = (await one.view(tokens[2], table))["choices"][0]["text"]
    assert (await other.PlayMove(tokens[2], tableId=table, turn=2, move=move))["view"]["turn"] == 3
    assert (await one.view(HOST_KEY, table))["turn"] == 3


@pytest.mark.parametrize("game", ["libera", "ajnc"])
async def test_a_watcher_who_drops_at_any_point_gets_each_event_once_and_in_order(two_apis, game):
    one, other = two_apis
    tokens = [await one.guest() for _ in range(3)]
    table = await one.table(HOST_KEY, game, options={"max_deals": 3})
    opening = await one.first(tokens[1], table)

    async def play():
        for token in tokens:
            await other.JoinTable(token, tableId=table)
        nodes = cycle(two_apis)
        while await next(nodes).step(table, tokens):
            pass

    async def watch_and_drop():
        messages, nodes, rng = [opening], cycle(two_apis), Random(2)
        while "winners" not in messages[-1].get("view", {}):
            async with aclosing(
                next(nodes).WatchTable(tokens[1], tableId=table, cursor=messages[-1]["cursor"])
            ) as stream:
                async for message in stream:
                    messages.append(message)
                    if rng.random() < 0.5:
                        break
        return messages

    _, broken, unbroken = await asyncio.gather(
        play(), watch_and_drop(), one.to_the_end(tokens[1], table, cursor=opening["cursor"])
    )
    events = events_of(broken)
    assert events == events_of(unbroken)
    assert [event["number"] for event in events] == list(range(1, len(events) + 1))
    assert not any(message.get("reset") for message in broken[1:])
    for place in range(0, len(broken), 7):  # and so from any cursor, long afterwards
        later = await other.to_the_end(tokens[1], table, cursor=broken[place]["cursor"])
        assert events_of(broken[: place + 1]) + events_of(later) == events
