import asyncio
import json
from contextlib import aclosing
from random import Random

import pytest

from cardhall.engines.packs import commitment_of
from cardhall.engines.records.reading import read_record
from cardhall.server.listings.paging import first_members
from cardhall.server.store import PARTITIONS, Commit, open_store
from tests.support.api import GrpcApi, ending_of, eventually, first_where, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.users import new_user, people, seat_all

PUBLIC, PRIVATE = {"visibility": "VISIBILITY_PUBLIC"}, {"visibility": "VISIBILITY_PRIVATE"}


async def listed(api, token, **filters):
    ids, page = [], {"nextPageToken": ""}
    while "nextPageToken" in page:
        page = await api.ListTables(token, pageToken=page["nextPageToken"], **filters)
        ids += [table["id"] for table in page.get("tables", [])]
    return ids


async def next_notice(stream, kind):
    def of_kind(news):
        return [each for each in news.get("notices", []) if each["kind"] == f"NOTICE_KIND_{kind}"]

    return of_kind(await first_where(stream, of_kind))[0]


async def test_the_list_has_each_live_public_table_once_newest_first(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    made = []
    for _ in range(25):
        made.insert(0, await one.table(ann.token, "ajnc", **PUBLIC))
        await asyncio.sleep(0.002)
    rated = await one.table(ann.token, "munta", ["", ""], rated=True, **PUBLIC)
    playing, finished = [await seat_all(one, [ann, bob], **PUBLIC) for _ in range(2)]
    await one.Resign(ann.token, tableId=finished)
    hidden = [await one.table(ann.token), await one.table(ann.token, **PRIVATE)]
    ours = {*made, rated, playing, finished, *hidden}

    async def found(**filters):
        return [table for table in await listed(other, bob.token, **filters) if table in ours]

    assert await found(pageSize=7) == [playing, rated, *made]
    assert await found(game=" AJNC") == made
    assert await found(status="TABLE_STATUS_PLAYING") == [playing]
    assert await found(rated=True) == await found(game="munta", status="TABLE_STATUS_WAITING") == [rated]
    assert await found(game="munta", rated=False) == [playing]
    assert (await refused(other.ListTables(bob.token, pageToken="x"))).reason == "BAD_PAGE"
    assert (
        await refused(other.ListTables(bob.token, status="TABLE_STATUS_FINISHED"))
    ).reason == "BAD_SETTING"


async def test_labels_and_metadata_are_the_hosts(pair):
    one, other = pair
    label, guest = new_user(), await one.guest()
    own = {"labels": [f" {label.upper()} "], "metadata": {"order": "<17>"}}
    public, unlisted, closed = [await one.table(HOST_KEY, **own, **more) for more in (PUBLIC, {}, PUBLIC)]
    await one.CloseTable(HOST_KEY, tableId=closed)
    assert await listed(other, guest, label=label) == [public]
    assert set(await listed(other, HOST_KEY, label=label)) == {public, unlisted}
    assert await listed(other, HOST_KEY, label=label, status="TABLE_STATUS_FINISHED") == [closed]
    table = (await other.view(guest, public))["table"]
    assert (table["labels"], table["metadata"]) == ([label], {"order": "<17>"})
    assert (await refused(one.table(guest, **own))).reason == "HOST_ONLY"
    for too_much in ({"labels": list("abcdefghi")}, {"labels": [""]}, {"metadata": {"a": "x" * 5000}}):
        assert (await refused(one.table(HOST_KEY, **too_much))).code == "INVALID_ARGUMENT"


async def test_a_private_table_opens_to_its_code_however_it_is_typed(pair):
    one, other = pair
    ann, bob, eve = await people(one, 3)
    request = {"game": "munta", "seats": [{}, {}], "requestId": "r", **PRIVATE}
    made = await one.CreateTable(ann.token, **request)
    assert await other.CreateTable(ann.token, **request) == made
    table, code = made["table"]["id"], made["invitationCode"]
    for wrong in ({}, {"invitationCode": "A" * 12}, {"invitationCode": "é"}):
        for call in (other.JoinTable, other.GetView, other.GetTable, other.ListSheetRows, other.GetRecord):
            assert (await refused(call(eve.token, tableId=table, **wrong))).reason == "NOT_INVITED"
    assert (await refused(other.GetTable(eve.token, invitationCode="A" * 12))).reason == "UNKNOWN_TABLE"
    typed = f" {code[:4]}-{code[4:8]} {code[8:]}\n".lower().replace("0", "o").replace("1", "l")
    assert await other.GetTable(bob.token, invitationCode=typed) == {"table": made["table"]}
    assert await other.JoinTable(bob.token, tableId=table, invitationCode=typed) == {"seat": 0}
    assert (await other.GetTable(bob.token, tableId=table))["invitationCode"] == code
    assert await other.JoinTable(ann.token, tableId=table) == {"seat": 1}
    view = await other.view(eve.token, table, invitationCode=code)
    assert view["status"] == "TABLE_STATUS_PLAYING" and code not in str(view)


async def test_whoever_leaves_a_table_without_spectators_does_not_see_its_match(api):
    ann, bob, eve = await people(api, 3)
    table = await api.table(ann.token, "munta", ["", ""], spectators="SPECTATORS_NOBODY")
    assert (await refused(api.view(eve.token, table))).reason == "NO_SPECTATORS"
    await api.JoinTable(eve.token, tableId=table)
    streams = api.WatchTable(eve.token, tableId=table), api.WatchChat(eve.token, tableId=table)
    for stream in streams:
        await anext(stream)
    await api.LeaveTable(eve.token, tableId=table)
    for player in (ann, bob):
        await api.JoinTable(player.token, tableId=table)
    ended = await refused(first_where(streams[0], lambda update: "toAct" in update.get("view", {})))
    assert ended.reason == (await ending_of(streams[1])).reason == "NOT_INVITED"


async def test_a_reserved_seat_waits_for_its_player_who_is_invited(pair):
    one, other = pair
    ann, bob, eve, joe = await people(one, 4)
    seats = [{}, {"reservedFor": bob.id.upper()}]
    made = (await one.CreateTable(ann.token, game="munta", seats=seats))["table"]
    assert made["seats"][1]["reservedFor"] == {"id": bob.id, "name": "P1"}
    assert (await refused(one.JoinTable(eve.token, tableId=made["id"], seat=1))).reason == "SEAT_RESERVED"
    await one.JoinTable(eve.token, tableId=made["id"])
    assert (await refused(one.JoinTable(joe.token, tableId=made["id"]))).reason == "SEAT_RESERVED"
    invitation = await next_notice(other.WatchNotices(bob.token), "INVITED")
    assert (invitation["table"]["id"], invitation["inviter"]["name"]) == (made["id"], "P0")
    assert await other.JoinTable(bob.token, tableId=made["id"]) == {"seat": 1}
    for bad, reason in ([seats[1]] * 2, "BAD_SEAT"), ([{}, {"reservedFor": "x"}], "UNKNOWN_PLAYER"):
        assert (await refused(one.CreateTable(ann.token, game="munta", seats=bad))).reason == reason


async def test_one_stream_tells_of_an_invitation_the_start_each_turn_and_the_result(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    stream = other.WatchNotices(bob.token)
    assert await anext(stream) == {}
    table = await one.table(ann.token, "munta", ["", ""], options={"max_deals": 2}, **PRIVATE)
    await one.InvitePlayer(ann.token, tableId=table, playerId=bob.id)
    invitation = await next_notice(stream, "INVITED")
    await one.JoinTable(bob.token, tableId=table, invitationCode=invitation["invitationCode"])
    assert await first_where(stream, lambda news: news.get("lapsed") == [invitation["id"]])
    await one.JoinTable(ann.token, tableId=table)
    told, tokens, turns = [], [bob.token, ann.token], 0

    async def told_of(kind, turn=None):
        while not any((each["kind"], each.get("turn")) == (f"NOTICE_KIND_{kind}", turn) for each in told):
            told.extend((await anext(stream)).get("notices", []))

    while view := await one.mover_view(table, tokens):
        if view["toAct"] == 0:
            turns += 1
            await told_of("TURN_DUE", view["turn"])
            assert (await next_notice(one.WatchNotices(bob.token), "TURN_DUE"))["id"] == told[-1]["id"]
        await one.step(table, tokens)
    await told_of("FINISHED")
    assert [each["kind"][12:] for each in told] == ["STARTED", *["TURN_DUE"] * turns, "FINISHED"] and turns


async def test_a_player_who_comes_back_is_told_that_a_bot_played_for_them(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    clock = {"bank": "0.001s", "increment": "3600s", "onTimeout": "ON_TIMEOUT_BOT_TAKES_SEAT"}
    table = await seat_all(one, [ann, bob], clock=clock, botPace="60s")

    async def absent():
        seats = (await one.view(ann.token, table))["table"]["seats"]
        return next(
            (player for player, seat in zip([ann, bob], seats, strict=True) if seat.get("away")), None
        )

    player = await eventually(absent)
    stream = other.WatchNotices(player.token)
    notice = await next_notice(stream, "BOT_PLAYED")
    assert [each["playerId"] for each in notice["recipients"]] == [player.id]
    await one.JoinTable(player.token, tableId=table)
    await first_where(stream, lambda news: notice["id"] in news.get("lapsed", []))


async def test_a_timed_turn_says_how_long_is_left(api):
    players = await people(api, 2)
    table = await seat_all(api, players, clock={"moveTime": "3600s"})
    mover = players[(await api.view(HOST_KEY, table))["toAct"]]
    notice = await next_notice(api.WatchNotices(mover.token), "TURN_DUE")
    assert 3000 < float(notice["timeLeft"].removesuffix("s")) <= 3600


async def test_a_new_name_reaches_open_tables_on_any_node(pair):
    ann, bob = await people(pair[0], 2)
    table = await seat_all(pair[0], [ann, bob])
    streams = [api.WatchTable(HOST_KEY, tableId=table, presence=True) for api in pair]
    for stream in streams:
        await anext(stream)
    await pair[0].Rename(bob.token, name="Roberto")
    for stream in streams:
        update = await first_where(stream, lambda update: "view" in update)
        assert [seat["player"]["name"] for seat in update["view"]["table"]["seats"]] == ["P0", "Roberto"]


async def test_an_invitation_lapses_when_declined_or_closed_and_a_muted_player_sends_none(pair):
    one, other = pair
    ann, bob, eve = await people(one, 3)
    await one.MutePlayer(bob.token, playerId=eve.id)
    await one.InvitePlayer(eve.token, tableId=await one.table(eve.token), playerId=bob.id)
    stream = other.WatchNotices(bob.token)
    for end, token in ((one.DeclineInvitation, bob.token), (one.CloseTable, ann.token)):
        table = await one.table(ann.token)
        await one.InvitePlayer(ann.token, tableId=table, playerId=bob.id)
        invitation = await next_notice(stream, "INVITED")
        assert invitation["table"]["id"] == table
        await end(token, tableId=table)
        assert await first_where(stream, bool) == {"lapsed": [invitation["id"]]}


async def test_bots_take_the_empty_seats_and_a_rematch_is_one_table_for_all(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    label = new_user()
    table = await one.table(HOST_KEY, "libera", labels=[label], metadata={"order": "1"}, packs=["AS"])
    for player in (ann, bob):
        await one.JoinTable(player.token, tableId=table)
    assert (await refused(one.SeatBot(ann.token, tableId=table, seat=1))).reason == "SEAT_TAKEN"
    for api in pair:
        started = (await api.SeatBot(ann.token, tableId=table, seat=2, bot="Greedy"))["table"]
    assert (started["status"], started["seats"][2]["bot"]) == ("TABLE_STATUS_PLAYING", "greedy")
    assert (await refused(one.CloseTable(HOST_KEY, tableId=table))).reason == "TABLE_STARTED"
    assert (await refused(one.Rematch(ann.token, tableId=table))).reason == "NO_REMATCH"
    await one.Resign(ann.token, tableId=table)
    first, second = await asyncio.gather(
        one.Rematch(ann.token, tableId=table), other.Rematch(bob.token, tableId=table)
    )
    again = first["table"]
    assert first == second and (again["rematchOf"], again["labels"]) == (table, [label])
    assert "preset" not in again and "metadata" not in again and again["commitment"]
    assert [await one.JoinTable(each.token, tableId=again["id"]) for each in (bob, ann)] == [
        {"seat": 1},
        {"seat": 0},
    ]
    assert (await one.view(ann.token, again["id"]))["status"] == "TABLE_STATUS_PLAYING"


async def test_the_packs_follow_from_the_published_seed_and_the_seats_entropy(api):
    ann, bob, eve = await people(api, 3)
    made = (await api.CreateTable(ann.token, game="munta", seats=[{}, {}]))["table"]
    table = {"tableId": made["id"]}
    assert (await refused(api.JoinTable(eve.token, **table, entropy="a:b"))).reason == "BAD_ENTROPY"
    await api.JoinTable(eve.token, **table, entropy="gone")
    await api.LeaveTable(eve.token, **table)
    await api.JoinTable(ann.token, **table)
    await api.JoinTable(bob.token, **table, entropy="Bob7")
    await api.Resign(ann.token, **table)
    record = (await api.GetRecord(ann.token, **table))["record"]
    assert record["entropy"] == ["", "Bob7"]
    assert record["commitment"] == made["commitment"] == commitment_of(record["seed"])

    def first_pack(**changes):
        return read_record(json.dumps(record | changes)).replay().packs()

    assert first_pack() == first_pack(packs=[]) != first_pack(packs=[], entropy=[])


async def test_a_view_shows_who_is_connected_on_any_node(pair):
    one, other = pair
    ann, bob, eve = await people(one, 3)
    table = await seat_all(one, [ann, bob])

    def shows(*seats):
        return lambda update: "view" in update and update["view"].get("connected", []) == list(seats)

    watcher = other.WatchTable(eve.token, tableId=table, presence=True)
    assert shows()(await anext(watcher))
    requests = asyncio.Queue()
    requests.put_nowait({})
    async with aclosing(one.stream("Play", bob.token, requests)) as play:
        await first_where(play, lambda batch: batch.get("updates"))
        async with aclosing(one.WatchTable(ann.token, tableId=table)) as watch:
            assert shows(0, 1)(await anext(watch))
            assert "events" not in await first_where(watcher, shows(0, 1))
        await first_where(watcher, shows(1))
    await first_where(watcher, shows())


@pytest.mark.timeout(120)
async def test_the_players_of_a_dead_node_are_shown_as_gone(two_nodes, two_apis, tmp_path):
    survivor = two_apis[0]
    ann, bob = await people(survivor, 2)
    table = await seat_all(survivor, [ann, bob])

    async def connected_are(*seats):
        return (await survivor.view(bob.token, table)).get("connected", []) == list(seats)

    with NodeProcess(tmp_path, store=two_nodes[0].store) as victim:
        async with GrpcApi(victim) as api:
            stream = api.WatchTable(ann.token, tableId=table)
            await anext(stream)
            await eventually(lambda: connected_are(0))
            victim.kill()
            await eventually(connected_are)


@pytest.mark.parametrize("count", [1, 30, 101, 400])
async def test_a_page_merges_the_partitions_however_unevenly_they_are_filled(count, tmp_path):
    store, rng = await open_store(f"sqlite:///{tmp_path}/store"), Random(count)
    members = sorted(f"{rng.getrandbits(40):014}" for _ in range(300))
    crowded = [rng.choice([3, 3, 3, rng.randrange(PARTITIONS)]) for _ in members]
    await asyncio.gather(
        *[
            store.commit(Commit(part, indexes=[("list", each)]))
            for part, each in zip(crowded, members, strict=True)
        ]
    )
    assert await first_members(store, "list", members[9], count) == members[10 : 10 + count]
    await store.close()
