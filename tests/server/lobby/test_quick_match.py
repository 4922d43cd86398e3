import asyncio
from collections import Counter
from datetime import datetime, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.server.lobby.matching import FIRST_RANGE, WIDENING_PER_SECOND, Waiting, find_tables
from tests.support.api import GrpcApi, Refused, eventually, first_where, refused
from tests.support.nodes import NodeProcess
from tests.support.redis_servers import RedisServer
from tests.support.repeats import repeats
from tests.support.users import people, person

MATCHED = "TICKET_STATUS_MATCHED"


def tables_of(pool, seats, now):
    return [
        [each.player for party in table for each in party.members] for table in find_tables(pool, seats, now)
    ]


def test_the_range_widens_with_the_wait_and_the_nearest_is_taken():
    pool = [Waiting(0, "a", 1000, 0, ""), Waiting(5, "far", 1500, 0, ""), Waiting(9, "near", 700, 0, "")]
    reached = (300 - FIRST_RANGE) * 1000 // WIDENING_PER_SECOND
    assert tables_of(pool, 2, reached - 1) == []
    assert tables_of(pool, 2, reached) == tables_of(pool, 2, 10**6) == [["a", "near"]]


def test_singles_make_room_for_a_pair():
    singles = [Waiting(n, name, 1000, 0, "") for n, name in enumerate("abc")]
    pair = [Waiting(9, "x", 1100, 0, "y"), Waiting(9, "y", 1100, 0, "x")]
    assert tables_of(singles + pair, 4, 10) == [["a", "x", "y", "b"]]


def test_people_who_wait_for_bots_alike_share_one_table():
    ann = Waiting(0, "ann", 1000, 20_000, "")
    soon, late = Waiting(3_000, "soon", 2000, 23_000, ""), Waiting(19_000, "late", 1000, 39_000, "")
    patient, never = Waiting(1, "patient", 1000, 300_000, ""), Waiting(2, "never", 1000, 0, "")
    assert tables_of([ann, soon], 3, 19_999) == []
    assert tables_of([ann, soon], 3, 20_000) == [["ann", "soon"]]
    assert tables_of([ann, late, patient, never], 5, 20_000) == [["ann", "late"]]


tickets = st.tuples(
    st.integers(0, 50_000), st.integers(0, 2000), st.sampled_from([0, 1, 10**6]), st.integers(-8, 3)
)


@given(st.lists(tickets, max_size=30), st.integers(2, 5))
def test_no_ticket_is_matched_twice_or_against_its_terms(drawn, seats):
    pool = [
        Waiting(since, str(n), strength, bots_at, "" if partner < 0 else str(n ^ 1 if partner else n + 2))
        for n, (since, strength, bots_at, partner) in enumerate(drawn)
    ]
    by_player, tables = {each.player: each for each in pool}, tables_of(pool, seats, 60_000)
    assert max(Counter(player for table in tables for player in table).values(), default=1) == 1
    for table in tables:
        assert len(table) == seats or (len(table) < seats and all(by_player[p].bots_at == 1 for p in table))
        for player in table:
            partner = by_player[player].partner
            assert not partner or (partner in table and by_player[partner].partner == player)
    left = [each for each in pool if not any(each.player in table for table in tables) and not each.partner]
    assert not any(each.bots_at == 1 for each in left)


def own_pool(request):
    """Settings that no other test's tickets have."""
    return {"clock": {"moveTime": f"{1000 + Random(request.node.nodeid).randrange(10**6)}s"}}


async def table_of(api, player, game):
    async def matched():
        return (await api.GetTicket(player.token, game=game))["ticket"].get("tableId")

    return (await api.view(player.token, await eventually(matched)))["table"]


async def test_a_pair_sits_as_partners_and_all_are_told(pair, request):
    players = ann, bob, eve, joe = await people(pair[0], 4)
    wish = {"game": "karnoeffel", "rated": True, **own_pool(request)}
    stream = pair[1].WatchNotices(eve.token)
    await anext(stream)
    for number, (player, partner) in enumerate([(ann, bob.id), (eve, ""), (joe, ""), (bob, ann.id)]):
        await pair[number % 2].EnterQuickMatch(player.token, **wish, partnerId=partner)
    found = (await first_where(stream, bool))["notices"][0]
    table = await table_of(pair[0], ann, "karnoeffel")
    assert (found["kind"], found["table"]["id"]) == ("NOTICE_KIND_MATCH_FOUND", table["id"])
    sides = {seat["player"]["id"]: seat["side"] for seat in table["seats"]}
    assert sides.keys() == {each.id for each in players} and sides[ann.id] == sides[bob.id]
    assert (table["status"], table["rated"], table["quickMatch"]) == ("TABLE_STATUS_PLAYING", True, True)
    assert (await pair[1].CancelQuickMatch(joe.token, game="karnoeffel"))["ticket"]["status"] == MATCHED


async def test_a_player_holds_one_ticket_and_gets_bots_only_by_agreeing(pair, request):
    one, other = pair
    ann, bob = await people(one, 2)
    wish = {"game": "libera", "rated": True, **own_pool(request)}
    assert (await refused(one.GetTicket(ann.token, game="libera"))).reason == "UNKNOWN_TICKET"
    held = await one.EnterQuickMatch(ann.token, **wish)
    assert await other.EnterQuickMatch(ann.token, **wish) == held
    assert (await refused(other.EnterQuickMatch(ann.token, **wish, seats=4))).reason == "TICKET_HELD"
    await one.EnterQuickMatch(bob.token, **wish, botsAfter="0.2s", requestId="r")
    table = await table_of(other, bob, "libera")
    assert sorted(seat.get("bot", "") for seat in table["seats"]) == ["", "search", "search"]
    assert "rated" not in table
    repeated = await one.EnterQuickMatch(bob.token, **wish, botsAfter="0.2s", requestId="r")
    assert repeated["ticket"]["tableId"] == table["id"]
    cancelled = (await other.CancelQuickMatch(ann.token, game="libera"))["ticket"]
    assert cancelled == held["ticket"] | {"status": "TICKET_STATUS_CANCELLED"}
    assert (await refused(one.EnterQuickMatch(ann.token, **wish, partnerId=bob.id))).reason == "NOT_RATEABLE"
    assert (
        await refused(one.EnterQuickMatch(ann.token, game="rose", partnerId=ann.id))
    ).reason == "BAD_TICKET"


@pytest.mark.timeout(400)
async def test_each_of_hundreds_who_stayed_sits_at_one_table_though_a_node_dies(tmp_path):
    players = repeats(300, 1_000)
    wish = {"game": "munta", "seats": 2, "clock": {"moveTime": "3600s"}}
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, store=redis.url) as victim,
        NodeProcess(tmp_path, store=redis.url) as survivor,
    ):
        async with GrpcApi(victim) as doomed, GrpcApi(survivor) as safe:
            rng, at_once, entered = Random(1), asyncio.Semaphore(50), []

            async def on_any_node(name, token, fields):
                try:
                    return (await rng.choice([doomed, safe]).call(name, token, fields))["ticket"]
                except Refused as refusal:
                    assert refusal.code == "UNAVAILABLE"
                    return (await safe.call(name, token, fields))["ticket"]

            async def visit(cancels):
                """The player, and whether they stayed."""
                async with at_once:
                    player = await person(safe)
                    await on_any_node("EnterQuickMatch", player.token, wish | {"requestId": "once"})
                    entered.append(player)
                    if len(entered) == players // 2:
                        victim.kill()
                    ticket = cancels and await on_any_node(
                        "CancelQuickMatch", player.token, {"game": "munta"}
                    )
                    return player, not cancels or ticket["status"] == MATCHED

            visits = await asyncio.gather(*[visit(number % 5 == 0) for number in range(players)])
            if sum(stayed for _, stayed in visits) % 2:
                visits.append(await visit(False))

            async def seats_of(player, stayed):
                async with at_once:
                    expected = [(await table_of(safe, player, "munta"))["id"]] if stayed else []
                    tables = (await safe.ListMyTables(player.token)).get("tables", [])
                    assert [table["id"] for table in tables] == expected
                    return expected

            sitting = await asyncio.gather(*[seats_of(*each) for each in visits])
            tables = Counter(table for own in sitting for table in own)
            assert set(tables.values()) == {2} and 0.4 * players <= len(tables) < players / 2
            assert survivor.metric("live_tables") == len(tables)


async def test_a_ticket_with_a_lease_waits_only_while_its_request_is_repeated(pair, request):
    one, other = pair
    ann, bob = await people(one, 2)
    wish = {"game": "munta", "seats": 2, "requestId": "r", **own_pool(request)}
    first = (await one.EnterQuickMatch(bob.token, **wish, lease="300s"))["ticket"]
    await asyncio.sleep(0.01)
    renewed = (await other.EnterQuickMatch(bob.token, **wish, lease="300s"))["ticket"]
    assert renewed["id"] == first["id"]
    assert datetime.fromisoformat(renewed["expireTime"]) > datetime.fromisoformat(first["expireTime"])
    await one.CancelQuickMatch(bob.token, game="munta")

    await one.EnterQuickMatch(ann.token, **wish, lease="0.1s")

    async def has_expired():
        return (await other.GetTicket(ann.token, game="munta"))["ticket"]["status"] == "TICKET_STATUS_EXPIRED"

    await eventually(has_expired)
    await one.EnterQuickMatch(ann.token, **wish, lease="0.1s")
    assert await has_expired()
    longest = (await one.EnterQuickMatch(ann.token, **wish | {"requestId": "s"}, lease="9000s"))["ticket"]
    waits = datetime.fromisoformat(longest["expireTime"]) - datetime.fromisoformat(longest["createTime"])
    assert waits == timedelta(minutes=10)
    await one.CancelQuickMatch(ann.token, game="munta")
