import asyncio
from contextlib import aclosing
from itertools import permutations
from random import Random

import pytest

from cardhall.server.lobby.matching import Waiting, find_tables
from tests.support.api import eventually, refused
from tests.support.moderation import exported
from tests.support.nodes import HOST_KEY
from tests.support.users import people, seat_all


@pytest.mark.parametrize("blocker", [0, 1])
async def test_neither_sits_at_the_others_table_until_the_block_is_lifted(api, blocker):
    ann, bob, cat = pair = await people(api, 3)
    block = {"token": pair[blocker].token, "playerId": pair[1 - blocker].id}
    anns, cats = await api.table(ann.token), await api.table(cat.token)
    await api.JoinTable(ann.token, tableId=cats)
    for _ in range(2):
        await api.BlockPlayer(**block)
    assert [each["id"] for each in (await api.ListBlockedPlayers(block["token"]))["players"]] == [
        block["playerId"]
    ]
    for table in (anns, cats):
        assert (await refused(api.JoinTable(bob.token, tableId=table))).reason == "BLOCKED"
    await api.BlockPlayer(**block, lift=True)
    assert (await api.JoinTable(bob.token, tableId=cats))["seat"] == 1


async def test_of_two_who_join_at_once_on_two_nodes_one_sits(two_apis):
    ann, bob = await people(two_apis[0], 2)
    await two_apis[0].BlockPlayer(ann.token, playerId=bob.id)
    for _ in range(5):
        table = await two_apis[0].table(HOST_KEY)
        joins = [
            api.JoinTable(each.token, tableId=table) for api, each in zip(two_apis, (ann, bob), strict=True)
        ]
        outcomes = await asyncio.gather(*joins, return_exceptions=True)
        assert sorted(getattr(each, "reason", "") for each in outcomes) == ["", "BLOCKED"]


async def test_the_hosts_seating_stands_and_a_shared_table_goes_on(api):
    ann, bob, cat = await people(api, 3)
    for other in (bob, cat):
        await api.BlockPlayer(ann.token, playerId=other.id)
    seats = [{"reservedFor": ann.id}, {"reservedFor": bob.id}, {}]
    table = (await api.CreateTable(HOST_KEY, game="scarto", seats=seats))["table"]["id"]
    assert (await refused(api.JoinTable(cat.token, tableId=table))).reason == "BLOCKED"
    assert [(await api.JoinTable(each.token, tableId=table))["seat"] for each in (ann, bob, bob)] == [0, 1, 1]


async def test_no_invitation_rematch_or_line_gets_through(api):
    ann, bob, cat = await people(api, 3)
    played, bobs, cats = (
        await seat_all(api, [ann, bob]),
        await api.table(bob.token),
        await api.table(cat.token),
    )
    await api.Say(bob.token, tableId=played, text="Hello")
    await api.Resign(ann.token, tableId=played)
    for inviter, table in ((bob, bobs), (cat, cats)):
        await api.InvitePlayer(inviter.token, tableId=table, playerId=ann.id)
    await api.BlockPlayer(ann.token, playerId=bob.id)
    await api.InvitePlayer(bob.token, tableId=await api.table(bob.token), playerId=ann.id)
    assert ann.id not in str((await api.Rematch(bob.token, tableId=played))["table"]["seats"])
    assert [each["table_id"] for each in (await exported(api, ann.token))["invitation"]] == [cats]
    async with aclosing(api.WatchChat(ann.token, tableId=played)) as chat:
        assert "lines" not in await anext(chat)


async def test_quick_match_passes_over_a_blocked_player(api):
    ann, bob, cat = await people(api, 3)
    await api.BlockPlayer(bob.token, playerId=ann.id)
    for each in (ann, bob, cat):
        await api.EnterQuickMatch(each.token, game="munta", seats=2, options={"max_deals": 47})

    async def matched(player):
        return (await api.GetTicket(player.token, game="munta"))["ticket"].get("tableId")

    assert await eventually(lambda: matched(cat)) == await matched(ann)
    assert (await api.CancelQuickMatch(bob.token, game="munta"))["ticket"][
        "status"
    ] == "TICKET_STATUS_CANCELLED"


@pytest.mark.parametrize("seed", range(20))
def test_no_matched_table_holds_a_block_and_the_others_still_play(seed):
    rng, names = Random(seed), [f"p{number}" for number in range(30)]
    pool = [Waiting(since, name, 1000, rng.choice([0, 1]), "") for since, name in enumerate(names)]
    blocks, seats = {name: rng.sample(names, 2) for name in names[::2]}, rng.randint(2, 4)
    tables = [[party.members[0].player for party in table] for table in find_tables(pool, seats, 100, blocks)]
    assert not [
        pair for table in tables for pair in permutations(table, 2) if pair[1] in blocks.get(pair[0], ())
    ]
    assert sum(map(len, tables)) >= 20


async def test_only_another_player_can_be_blocked(api):
    (ann,) = await people(api, 1)
    assert (await refused(api.BlockPlayer(ann.token, playerId=ann.id))).reason == "BAD_USER"
    assert (await refused(api.BlockPlayer(ann.token, playerId="0" * 16))).reason == "UNKNOWN_PLAYER"
