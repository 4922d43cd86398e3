"""A table's life, by both adapters."""

import asyncio
import json
from random import Random

from cardhall.engines.records.reading import read_record
from cardhall.server.runtime.streams import WOKEN_AT_ONCE
from tests.support.api import events_of, refused
from tests.support.nodes import HOST_KEY

ONE_DEAL = {"options": {"max_deals": 1}}


def zone(view, zone_id):
    return next(zone.get("cards", []) for zone in view["zones"] if zone["id"] == zone_id)


async def test_a_table_waits_until_its_seats_are_full(either):
    ann, bob = await either.guest("Ann"), await either.guest("Bob")
    table = await either.table(ann, seats=["", "random", ""], options={"first_dealer": 0.0})
    assert await either.JoinTable(ann, tableId=table) == {"seat": 0}
    assert await either.JoinTable(ann, tableId=table, seat=2) == {"seat": 0}
    waiting = await either.view(ann, table)
    assert (waiting["status"], waiting["turn"], waiting["revision"]) == ("TABLE_STATUS_WAITING", 1, 2)
    assert "toAct" not in waiting

    assert await either.JoinTable(bob, tableId=table) == {"seat": 2}
    view = await either.view(ann, table)
    assert (view["status"], view["turn"], view["toAct"], view["seat"]) == ("TABLE_STATUS_PLAYING", 1, 0, 0)
    assert [seat.get("bot") or seat["player"]["name"] for seat in view["table"]["seats"]] == [
        "Ann",
        "random",
        "Bob",
    ]
    assert len([card["code"] for card in zone(view, "hand/0")]) == 28
    assert zone(view, "hand/2") == [{}] * 25
    assert {choice["verb"] for choice in view["choices"]} == {"discard"}
    assert "choices" not in await either.view(bob, table)


async def test_a_match_ends_as_its_record_replays(either):
    table, tokens = await either.seated("libera", ["", "random", "random"], options={"max_deals": 2})
    watching = asyncio.create_task(either.to_the_end(HOST_KEY, table))
    assert (await refused(either.GetRecord(HOST_KEY, tableId=table))).reason == "MATCH_NOT_OVER"
    while await either.step(table, tokens):
        pass
    view = (await watching)[-1]["view"]
    record = (await either.GetRecord(tokens[0], tableId=table))["record"]
    assert [len(pack.split()) for pack in record["packs"]] == [32, 32]
    assert (len(record["seed"]), record["ending"]) == (64, {"reason": "played_out"})
    for part in ({"seed": "another"}, {"packs": []}):  # the packs and the seed each give the match
        match = read_record(json.dumps(record | part)).replay()
        assert (list(match.standing.scores), list(match.result.winners)) == (view["scores"], view["winners"])
    assert view["table"]["result"]["reason"] == "END_REASON_PLAYED_OUT"

    first = await either.ListSheetRows(HOST_KEY, tableId=table, pageSize=1)
    second = await either.ListSheetRows(HOST_KEY, tableId=table, pageToken=first["nextPageToken"])
    assert second == {"rows": [view["lastDeal"]]}
    assert [
        a + b for a, b in zip(first["rows"][0]["points"], view["lastDeal"]["points"], strict=True)
    ] == view["scores"]


async def test_a_repeated_move_succeeds_and_changes_nothing(either):
    table, tokens = await either.seated()
    view = await either.view(tokens[2], table)
    move, other = (choice["text"] for choice in view["choices"][:2])
    after = (await either.PlayMove(tokens[2], tableId=table, turn=1, move=move))["view"]
    again = (await either.PlayMove(tokens[2], tableId=table, turn=1, move=f"  {move.upper()} "))["view"]
    assert (again["revision"], again["turn"]) == (after["revision"], 2)
    for token, turn, text in [(2, 1, other), (2, 1, "nonsense"), (0, 1, move), (2, 3, other)]:
        refusal = await refused(either.PlayMove(tokens[token], tableId=table, turn=turn, move=text))
        assert (refusal.code, refusal.reason) == ("ABORTED", "WRONG_TURN")


async def test_a_request_id_makes_one_table(either):
    ann, bob = await either.guest(), await either.guest()
    tables = await asyncio.gather(*[either.table(ann, requestId="evening") for _ in range(5)])
    assert len(set(tables)) == 1
    assert await either.table(bob, requestId="evening") != tables[0]
    assert (await refused(either.table(ann, "libera", requestId="evening"))).code == "ALREADY_EXISTS"
    assert [table["id"] for table in (await either.ListMyTables(ann))["tables"]] == tables[:1]


async def test_a_player_leaves_a_waiting_table_but_not_a_match(api):
    ann, bob = await api.guest(), await api.guest()
    table = await api.table(HOST_KEY, seats=["", "", "random"])
    await api.JoinTable(ann, tableId=table)
    for _ in range(2):
        await api.LeaveTable(ann, tableId=table)
    assert await api.ListMyTables(ann) == {}
    assert await api.JoinTable(bob, tableId=table) == {"seat": 0}
    assert await api.JoinTable(ann, tableId=table) == {"seat": 1}
    assert (await refused(api.LeaveTable(ann, tableId=table))).reason == "TABLE_STARTED"


async def test_a_side_that_resigns_comes_last(api):
    table, tokens = await api.seated("rose", [""] * 4, options={"start_scores": [100, 0, 100, 0]})
    for _ in range(2):
        view = (await api.Resign(tokens[2], tableId=table))["view"]
    assert (view["status"], view["winners"]) == ("TABLE_STATUS_FINISHED", [1, 3])
    assert view["table"]["result"]["places"] == [2, 1, 2, 1]
    assert "toAct" not in view
    assert (await refused(api.Resign(tokens[1], tableId=table))).reason == "TABLE_FINISHED"
    record = (await api.GetRecord(tokens[0], tableId=table))["record"]
    assert record["ending"] == {"reason": "resigned", "seat": 2}
    assert read_record(json.dumps(record)).replay().result.winners == (1, 3)


async def test_a_player_pages_through_their_tables_newest_first(api):
    ann = await api.guest("Ann")
    made = []
    for _ in range(5):
        made.append(await api.table(HOST_KEY, "ajnc", ["", "random"]))
        await api.JoinTable(ann, tableId=made[-1])
        await asyncio.sleep(0.002)
    await api.AbortTable(HOST_KEY, tableId=made[1])
    listed, token = [], ""
    while token is not None:
        page = await api.ListMyTables(ann, pageSize=2, pageToken=token)
        listed, token = listed + page["tables"], page.get("nextPageToken")
    assert [table["id"] for table in listed] == made[::-1]
    assert listed[3]["result"]["reason"] == "END_REASON_ABORTED"
    assert listed[3]["seats"][0]["player"]["name"] == "Ann"
    assert made[1] not in [table["id"] for table in (await api.ListMyTables(ann, liveOnly=True))["tables"]]


async def test_the_host_presets_packs_and_the_table_says_so(either):
    table, tokens = await either.seated("rose", [""] * 4, HOST_KEY, packs=["7♠ 8s  TS"])
    view = await either.view(tokens[0], table)
    assert view["table"]["preset"]
    assert {"7S", "8S", "10S"} <= {card["code"] for card in zone(view, "hand/0")}
    assert zone(await either.view(HOST_KEY, table), "hand/0") == [{}] * 8


async def test_the_last_trick_stays_in_view_with_who_played_each_card(api):
    table, tokens = await api.seated(creator=HOST_KEY, packs=["7C"])  # a Fool would stay with its owner
    moves = [await api.step(table, tokens) for _ in range(6)]
    view = await api.view(HOST_KEY, table)
    assert [(card["playedBy"], f"play {card['code']}") for card in zone(view, "last_trick")] == list(
        zip([2, 0, 1], moves[3:], strict=True)
    )
    taken = [card for card in zone(view, "last_trick") if card["code"] != "FOOL"]
    assert {card["wonBy"] for card in taken} == {view["toAct"]}
    assert sum(len(zone.get("cards", [])) for zone in view["zones"]) == 78


async def test_sentences_come_only_when_asked_for(either):
    table, tokens = await either.seated()
    assert "text" not in (await either.view(tokens[2], table))["prompt"]
    view = await either.view(tokens[2], table, sentences=True)
    assert view["prompt"] == {
        "key": "tarot.lay_away",
        "arguments": [{"name": "left", "number": 3}],
        "rule": "T3",
        "text": "lay a card away in the scart (3 to go)",
    }
    await either.step(table, tokens)
    told = [
        event["phrase"]["text"]
        for event in (await either.first(HOST_KEY, table, sentences=True))["events"]
        if event.get("notable")
    ]
    assert told == ["deal 1 begins, with P2 as the dealer", "P2 lays a card away"]


async def test_a_watch_opens_at_the_last_deal_that_began_with_a_shuffle(api):
    table, tokens = await api.seated("libera")
    while (await api.view(HOST_KEY, table))["standing"].get("deals", 0) < 1:
        await api.step(table, tokens)
    opening = await api.first(tokens[0], table)
    assert opening["reset"] and "cursorLost" not in opening
    assert opening["events"][0]["dealBegan"]["deals"] == 1
    assert "shuffled" in opening["events"][1]
    for cursor in ("5-0123456789abcdef", "99999-x", "nonsense", "²-x"):
        lost = await api.first(tokens[0], table, cursor=cursor)
        assert (lost["reset"], lost["cursorLost"], lost["events"]) == (True, True, opening["events"])
    resumed = await api.first(tokens[0], table, cursor=opening["cursor"])
    assert resumed.keys() == {"view", "cursor"}


async def test_a_watcher_who_sits_down_sees_the_hand(api):
    ann = await api.guest()
    table = await api.table(ann, "rose", ["", "random", "random", "random"])
    stream = api.WatchTable(ann, tableId=table)
    assert "seat" not in (await anext(stream))["view"]
    await api.JoinTable(ann, tableId=table)
    update = await anext(stream)
    assert update["events"][0]["seatChanged"] == {"seat": 0, "change": "SEAT_CHANGE_SAT"}
    assert len(update["view"]["choices"]) >= 8
    await stream.aclose()


async def test_a_long_backlog_comes_in_pieces_with_the_view_last(api):
    ann = await api.guest()
    table = await api.table(HOST_KEY, "rose", ["random"] * 4, options={"max_deals": 30, "target": 9999})
    cursor = (await api.first(ann, table))["cursor"]
    await api.to_the_end(ann, table)
    messages = await api.to_the_end(ann, table, cursor=cursor)
    numbers = [event["number"] for event in events_of(messages)]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    assert ["view" in message for message in messages] == [False] * (len(messages) - 1) + [True]
    assert len(messages) > 1


async def test_the_largest_table_has_views_of_ordinary_size(api):
    table, tokens = await api.seated("baccarat", [""] * 12, options={"chips": 10_000})
    view = await api.mover_view(table, tokens)
    assert view["choices"] == [{"text": "bank", "verb": "bank", "amount": {"min": 1, "max": 10_000}}]
    rng = Random(1)
    for _ in range(20):
        await api.step(table, tokens, rng)
    assert len(json.dumps(await api.mover_view(table, tokens))) < 20_000


async def test_each_of_a_crowd_is_told_all_in_its_own_way_and_nothing_of_a_seats(api):
    table, tokens = await api.seated("libera", **ONE_DEAL)
    guest = await api.guest()
    wishes = [(guest, {}), (guest, {"sentences": True}), (guest, {"sentences": True, "face": "italian"})]
    wishes += [(tokens[0], {}), (tokens[0], {"sentences": True})]
    crowd = [
        asyncio.create_task(api.to_the_end(token, table, **how)) for token, how in wishes * WOKEN_AT_ONCE
    ]
    while await api.step(table, tokens):
        pass
    told = await asyncio.gather(*crowd)
    for number, (token, how) in enumerate(wishes):
        alone = await api.first(token, table, **how)
        for messages in told[number :: len(wishes)]:
            assert events_of(messages) == alone["events"]
            assert {message["view"].get("seat") for message in messages} == {alone["view"].get("seat")}
