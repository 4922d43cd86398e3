"""Clocks on a real node. They assert what happens and in which order, never how fast."""

import asyncio
import json
from datetime import datetime

import pytest

from cardhall.engines.records.reading import read_record
from cardhall.server.store import Outage
from cardhall.server.tables import decisions
from cardhall.server.tables.clocks import RECONNECT_GRACE_MS, Clocks
from cardhall.server.tables.entries import Clock
from tests.support.api import GrpcApi, Refused, events_of, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.paper_tables import paper_table, play, play_until, take

ONE_DEAL = {"max_deals": 1}
HOUR = "3600s"


def seat_changes(messages):
    changes = [event["seatChanged"] for event in events_of(messages) if "seatChanged" in event]
    return [(change["seat"], change["change"].removeprefix("SEAT_CHANGE_")) for change in changes]


def seconds_left(view, key="deadline"):
    return (datetime.fromisoformat(view[key]) - datetime.fromisoformat(view["serverTime"])).total_seconds()


async def timed_table(api, game, seats, **settings):
    """A started table, its tokens, and the cursor from before anyone sat."""
    table = await api.table(HOST_KEY, game, seats, **settings)
    cursor = (await api.first(HOST_KEY, table))["cursor"]
    tokens = [None if bot else await api.guest() for bot in seats]
    for token in filter(None, tokens):
        await api.JoinTable(token, tableId=table)
    return table, tokens, cursor


@pytest.mark.parametrize(("asked", "timeouts"), [({}, 2), ({"onTimeout": "ON_TIMEOUT_BOT_MOVES"}, 11)])
async def test_after_two_timeouts_a_bot_holds_the_seat_unless_the_table_asked_otherwise(api, asked, timeouts):
    seats, clock = ["", "random", "random"], {"moveTime": "0.01s"} | asked
    table, _, cursor = await timed_table(api, "libera", seats, options=ONE_DEAL, clock=clock)
    messages = await api.to_the_end(HOST_KEY, table, cursor=cursor)
    assert messages[-1]["view"]["table"]["result"]["reason"] == "END_REASON_PLAYED_OUT"
    assert seat_changes(messages) == [(0, "SAT")] + [(0, "TIMED_OUT")] * timeouts


def test_only_timeouts_in_a_row_give_the_seat_away():
    table = paper_table("libera", ["ann", "bob", "eve"], clock=Clock(move_time=1))
    away = []
    for answers in (False, True, False, False):
        play_until(table, lambda: table.to_act == 0)
        if not answers:
            take(table, [decisions.time_out(table, 0, None)])
        play(table)
        away.append(table.away[0])
    assert away == [False, False, False, True]


async def test_a_bot_takes_the_seat_until_its_owner_returns(api):
    clock = {"bank": "0.05s", "increment": HOUR, "onTimeout": "ON_TIMEOUT_BOT_TAKES_SEAT"}
    table, tokens, cursor = await timed_table(api, "karnoeffel", ["", "", "random", "random"], clock=clock)

    async def turn_passed():
        return (await api.view(HOST_KEY, table))["turn"] > 2

    await eventually(turn_passed)
    assert (await refused(api.PlayMove(tokens[1], tableId=table, turn=2, move="play 2C"))).code == "ABORTED"
    assert await api.JoinTable(tokens[0], tableId=table) == {"seat": 0}
    view = await api.mover_view(table, [tokens[0], None, None, None])
    assert [seat.get("away", False) for seat in view["table"]["seats"]] == [False, True, False, False]
    assert view["choices"] and 3000 < seconds_left(view) <= 3600
    history = [await api.first(HOST_KEY, table, cursor=cursor)]
    assert seat_changes(history)[2:] == [(0, "TIMED_OUT"), (1, "TIMED_OUT"), (0, "RETURNED")]


async def test_a_timeout_can_forfeit_the_match(api):
    clock = {"moveTime": "0.05s", "onTimeout": "ON_TIMEOUT_FORFEIT"}
    table, tokens, _ = await timed_table(api, "rose", [""] * 4, clock=clock)
    view = (await api.to_the_end(tokens[0], table))[-1]["view"]
    assert (view["table"]["result"]["reason"], view["table"]["result"]["seat"]) == ("END_REASON_FORFEITED", 0)
    assert view["winners"] == [1, 3]
    assert [remark["key"] for remark in view["table"]["result"]["remarks"]] == ["ending.out_of_time"]
    late = await refused(api.PlayMove(tokens[0], tableId=table, turn=1, move="play 7H"))
    assert (late.code, late.reason) == ("ABORTED", "TIMED_OUT")


async def test_g9_a_timeout_can_be_a_foul(api):
    clock = {"moveTime": "0.02s", "onTimeout": "ON_TIMEOUT_FOUL"}
    table, _, _ = await timed_table(api, "great-satire", [""] * 4, clock=clock, options=ONE_DEAL)
    view = (await api.to_the_end(HOST_KEY, table))[-1]["view"]
    assert view["standing"]["writtenScores"] == ["0.0", "10.0", "0.0", "10.0"]
    record = (await api.GetRecord(HOST_KEY, tableId=table))["record"]
    assert record["moves"] == ["foul"]
    assert read_record(json.dumps(record)).replay().result.winners == (1, 3)


async def test_the_limit_on_the_match_ranks_the_seats_as_they_stand(api):
    settings = {"clock": {"matchTime": "0.1s"}, "options": {"start_scores": [5, 9, 7]}}
    table, _, _ = await timed_table(api, "scarto", [""] * 3, **settings)
    result = (await api.to_the_end(HOST_KEY, table))[-1]["view"]["table"]["result"]
    assert (result["reason"], result["winners"], result["places"]) == (
        "END_REASON_TIME_LIMIT",
        [1],
        [3, 1, 2],
    )


async def test_a_view_shows_days_long_clocks(api):
    clock = {"moveTime": "259200s", "bank": "864000s", "increment": HOUR, "matchTime": "8640000s"}
    table, tokens, _ = await timed_table(api, "scarto", [""] * 3, clock=clock)
    await api.step(table, tokens)
    view = await api.view(HOST_KEY, table)
    assert view["table"]["clock"] == clock | {"onTimeout": "ON_TIMEOUT_BOT_MOVES"}
    assert 259_000 < seconds_left(view) <= 259_200 and seconds_left(view, "matchDeadline") > 8_639_000
    assert view["banks"][0] == "864000s" and 867_000 < float(view["banks"][2][:-1]) <= 867_600


async def test_of_a_move_and_its_deadline_exactly_one_wins(two_apis):
    one, other = two_apis
    token = await one.guest()
    clock = {"moveTime": "0.1s", "onTimeout": "ON_TIMEOUT_FORFEIT"}

    async def race(delay):
        table = await one.table(HOST_KEY, "munta", ["", "random"], clock=clock, botPace="60s")
        await one.JoinTable(token, tableId=table)
        await asyncio.sleep(delay)
        try:
            await other.PlayMove(token, tableId=table, turn=1, move="bet 1")
            expected = (2, "TABLE_STATUS_PLAYING")
        except Refused as refusal:
            assert refusal.reason == "TIMED_OUT"
            expected = (1, "TABLE_STATUS_FINISHED")
        await asyncio.sleep(0.15)
        view = await one.view(token, table)
        assert (view["turn"], view["status"], view["revision"]) == (*expected, 4)
        await one.AbortTable(HOST_KEY, tableId=table)

    for delays in ([0, 0.09, 0.095], [0.097, 0.099, 0.1], [0.093, 0.101, 0.2]):
        await asyncio.gather(*map(race, delays))


async def test_a_table_can_ask_for_a_human_pace(api):
    table = await api.table(HOST_KEY, "karnoeffel", ["random"] * 4, options=ONE_DEAL, botPace="0.05s")
    view = (await api.to_the_end(HOST_KEY, table))[-1]["view"]
    lasted = datetime.fromisoformat(view["table"]["endTime"]) - datetime.fromisoformat(
        view["table"]["createTime"]
    )
    assert lasted.total_seconds() >= 0.05 * (view["turn"] - 1)


async def test_unused_tables_are_closed_and_finished_ones_go_after_their_time(tmp_path):
    flags = ("--waiting-timeout", "3", "--idle-timeout", "0.3", "--retention", "3")
    with NodeProcess(tmp_path, *flags) as node:
        async with GrpcApi(node) as api:
            idle, tokens = await api.seated()
            unjoined = await api.table(tokens[0])
            for table in (idle, unjoined):
                view = (await api.to_the_end(HOST_KEY, table))[-1]["view"]
                assert view["table"]["result"]["reason"] == "END_REASON_ABANDONED"
                assert "winners" not in view

            async def gone():
                results = await asyncio.gather(
                    api.view(HOST_KEY, idle), api.view(HOST_KEY, unjoined), return_exceptions=True
                )
                return all(isinstance(result, Refused) and result.code == "NOT_FOUND" for result in results)

            await eventually(gone)
            assert await api.ListMyTables(tokens[0]) == {}


def test_a_bank_runs_down_and_gains_its_increment():
    clocks = Clocks(Clock(move_time=8_000, bank=10_000, increment=2_000), 2, now=1_000)
    assert clocks.deadline(0) == 9_000
    clocks.charge(0, now=8_000)
    clocks.begin_turn(8_000)
    assert (clocks.banks, clocks.deadline(0), clocks.deadline(1)) == ([5_000, 10_000], 13_000, 16_000)


@pytest.mark.parametrize(
    ("outages", "credit"),
    [
        ([], 0),
        ([(50_000, 90_000)], 0),  # before the turn
        ([(121_000, 150_000)], 0),  # after its time had run out
        ([(110_000, 140_000)], 30_000 + RECONNECT_GRACE_MS),
        ([(95_000, 106_000)], 6_000 + RECONNECT_GRACE_MS),
        ([(110_000, 116_000), (130_000, 137_000)], 13_000 + 2 * RECONNECT_GRACE_MS),
    ],
)
def test_an_outage_is_credited_once_to_a_running_clock(outages, credit):
    clocks = Clocks(Clock(bank=20_000, match_time=500_000), 2, now=100_000)
    outages = [Outage(*outage) for outage in outages]
    if entry := clocks.owed(outages, clocks.deadline(0), now=160_000):
        clocks.credit(entry)
    assert (clocks.deadline(0), clocks.match_deadline()) == (120_000 + credit, 600_000 + credit)
    assert clocks.owed(outages, clocks.deadline(0), now=160_000) is None
    clocks.charge(0, now=105_000 + credit)
    assert clocks.banks[0] == 15_000
