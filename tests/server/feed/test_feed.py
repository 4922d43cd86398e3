import base64
import threading
from collections import Counter

import pytest
from standardwebhooks import Webhook

from cardhall.server.store.portable import JobState, Stamp
from tests.support.api import GrpcApi, events_of, eventually, first_where, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.receivers import Receiver
from tests.support.redis_servers import RedisServer
from tests.support.store_calls import items_in
from tests.support.users import new_user, people, seat_all

SECRETS = [f"whsec_{base64.b64encode(bytes([n]) * 32).decode()}" for n in (1, 2)]
SHORT = {"options": {"max_deals": 1}}


async def notices_from(api, cursor="", size=1000):
    notices = []
    while (page := await api.ReadFeed(HOST_KEY, cursor=cursor, pageSize=size)).get("notices"):
        assert "cursorLost" not in page
        notices, cursor = notices + page["notices"], page["cursor"]
    return notices, page["cursor"]


def table_in(notice):
    return notice.get("table", {}).get("id")


def kinds(notices):
    return [notice["kind"].removeprefix("NOTICE_KIND_") for notice in notices]


async def test_the_feed_has_each_notice_once_and_can_be_read_from_any_cursor(pair):
    one, other = pair
    _, cursor = await notices_from(one)
    user, label, (bob,) = new_user(), new_user(), await people(one, 1)
    ann = await one.MintToken(HOST_KEY, userId=user, name="Ann")
    seats = [{"reservedFor": ann["player"]["id"]}, {}]
    table = (await one.CreateTable(HOST_KEY, game="munta", seats=seats, labels=[label]))["table"]["id"]
    stream, streamed = other.WatchFeed(HOST_KEY, cursor=cursor), []

    async def until(kind):
        while kind not in kinds(streamed):
            streamed.extend(
                each for each in (await anext(stream)).get("notices", []) if table_in(each) == table
            )

    await until("INVITED")
    for token in (ann["token"], bob.token):
        await one.JoinTable(token, tableId=table)
    await until("STARTED")
    await other.Resign(bob.token, tableId=table)
    await until("FINISHED")
    read, _ = await notices_from(one, cursor, size=2)
    assert [each for each in read if table_in(each) == table] == streamed
    assert kinds(streamed) == ["INVITED", "STARTED", "FINISHED"]
    assert streamed[2]["recipients"] == [
        {"playerId": ann["player"]["id"], "userId": user, "seat": 0},
        {"playerId": bob.id, "seat": 1},
    ]
    assert (streamed[2]["table"]["result"]["winners"], streamed[2]["table"]["labels"]) == ([0], [label])
    assert (await refused(one.ReadFeed(HOST_KEY, cursor="what"))).reason == "BAD_CURSOR"
    lost = (await notices_from(one))[1].rpartition("-")[0] + "-0123"  # as after a failover
    assert (await one.ReadFeed(HOST_KEY, cursor=lost))["cursorLost"]


async def test_a_labels_stream_gives_what_a_spectator_sees_of_each_table(pair):
    one, other = pair
    label, (ann, bob) = new_user(), await people(one, 2)
    early, unlabelled = (
        await seat_all(one, [ann, bob], HOST_KEY, labels=[label]),
        await seat_all(one, [ann, bob]),
    )
    stream = other.WatchLabel(HOST_KEY, label=label.upper(), cursors={unlabelled: "1-0"})
    updates = (await first_where(stream, lambda batch: "updates" in batch))["updates"]
    quick = [await one.table(HOST_KEY, "munta", ["random"] * 2, labels=[label], **SHORT) for _ in range(3)]
    await one.Resign(ann.token, tableId=early)
    while sum("matchEnded" in event for event in events_of(updates)) < 4:
        updates += (await anext(stream)).get("updates", [])
    assert {update["tableId"] for update in updates} == {early, *quick}
    for table in (early, *quick):
        own = [update for update in updates if update["tableId"] == table]
        assert own[0]["reset"] and events_of(own) == events_of(await one.to_the_end(HOST_KEY, table))


@pytest.mark.parametrize("on_redis", [False, True], ids=["sqlite", "redis"])
async def test_long_turns_are_told_and_in_the_end_only_players_and_ratings_remain(on_redis, tmp_path):
    flags = ["--turn-notice-delay", 0.2, "--feed-retention", 3, "--retention", 1, "--ticket-timeout", 0.5]
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, *flags, store=redis.url if on_redis else None) as node,
    ):
        async with GrpcApi(node) as api:
            players = ann, bob = await people(api, 2)
            tokens, stream = [ann.token, bob.token], api.WatchFeed(HOST_KEY)
            settings = {"rated": True, "spectators": "SPECTATORS_INVITED", "visibility": "VISIBILITY_PUBLIC"}
            table = await seat_all(api, players, HOST_KEY, labels=["x"], **settings)
            for _ in range(3):
                view = await api.mover_view(table, tokens)
                news = await first_where(stream, lambda news: "TURN_DUE" in kinds(news.get("notices", [])))
                due = news["notices"][-1]
                assert (due["turn"], due["deadline"]) == (view["turn"], view["deadline"])
                assert due["recipients"] == [{"playerId": players[view["toAct"]].id, "seat": view["toAct"]}]
                await api.step(table, tokens)
            await api.Say(ann.token, tableId=table, text="hello")
            await api.EnterQuickMatch(ann.token, game="rose")
            await api.Resign(ann.token, tableId=table)

            async def what_remains():
                items = [item for item in await items_in(node.store) if not isinstance(item, Stamp)]
                names = {item.name if isinstance(item, JobState) else item[0].name for item in items}
                copier = set() if on_redis else {"archive", "archive-copy:queue", "bell:archive-copy:queue"}
                return {name.partition(":")[0] for name in names - copier}

            async def all_else_is_gone():
                return await what_remains() == {"player", "rating", "change", "leaders", "feed"}

            try:
                await eventually(all_else_is_gone)
            except TimeoutError:
                pytest.fail(str(await what_remains()))
            await eventually(lambda: is_lost(api, news["cursor"]))
            assert (await notices_from(api))[0] == []


async def test_a_player_who_watches_the_table_is_not_told_of_their_turn_until_they_go(tmp_path):
    with NodeProcess(tmp_path, "--turn-notice-delay", 1) as node:
        async with GrpcApi(node) as api:
            ann, bob = await people(api, 2)
            watched = await api.table(ann.token, "munta", ["", ""])
            streams = [api.WatchTable(each.token, tableId=watched) for each in (ann, bob)]
            for player, stream in zip((ann, bob), streams, strict=True):
                await anext(stream)
                await api.JoinTable(player.token, tableId=watched)

            async def turns_told(count):
                told = [table_in(each) for each in (await notices_from(api))[0] if "turn" in each]
                return len(told) >= count and told

            later = await seat_all(api, [ann, bob])
            assert await eventually(lambda: turns_told(1)) == [later]
            for stream in streams:
                await stream.aclose()
            assert await eventually(lambda: turns_told(2)) == [later, watched]


async def test_a_sealed_tables_result_waits_for_its_board_and_a_tournaments_end_is_told(api):
    _, cursor = await notices_from(api)
    settings = {"game": "munta", "wholeMatches": True, "boards": 1, "clock": {"moveTime": "600s"}, **SHORT}
    ids = {"tournamentId": (await api.CreateTournament(HOST_KEY, settings=settings))["tournament"]["id"]}
    players = await people(api, 2)
    for player in players:
        await api.EnterTournament(player.token, **ids)
    await api.StartTournament(HOST_KEY, **ids)

    async def in_play(count):
        tables = (await api.GetStandings(HOST_KEY, **ids))["tournament"].get("openTables", [])
        return len(tables) == count and tables

    async def told(kind):
        notices = (await notices_from(api, cursor))[0]
        own = [each for each in notices if ids["tournamentId"] in str(each)]
        return [each for each in own if each["kind"] == f"NOTICE_KIND_{kind}"]

    for number, table in enumerate(tables := await eventually(lambda: in_play(2))):
        if number:
            await eventually(lambda: in_play(1))
            assert await told("FINISHED") == []
        while await api.step(table["tableId"], [players[each - 1].token for each in table["entrants"]]):
            pass
    (end,) = await eventually(lambda: told("TOURNAMENT_FINISHED"))
    assert end["tournament"]["status"] == "TOURNAMENT_STATUS_FINISHED" and "P0" not in str(end)
    assert end["recipients"] == [{"playerId": player.id} for player in players]
    scored = [table_in(each) for each in await told("FINISHED") if each["table"]["scores"]]
    assert sorted(scored) == sorted(table["tableId"] for table in tables)


async def is_lost(api, cursor):
    return (await api.ReadFeed(HOST_KEY, cursor=cursor)).get("cursorLost")


async def test_a_receiver_that_is_down_hangs_fails_and_redirects_gets_every_result(tmp_path):
    received, paths, mood, released = Counter(), set(), ["hangs"], threading.Event()

    def answer(path, headers, body):
        paths.add(path)
        payloads = [Webhook(secret).verify(body, headers) for secret in SECRETS]
        assert payloads[0]["type"] == "table.finished" and payloads[0]["data"]["id"] == headers["webhook-id"]
        if mood == ["hangs"]:
            released.wait(60)
        if mood != ["takes"]:
            return 307 if mood == ["redirects"] else 500, {"location": "/elsewhere"}, {}
        received[payloads[0]["data"]["table"]["id"], headers["webhook-id"]] += 1
        return 200, {}, {}

    with Receiver(answer) as receiver:
        url = f"http://user:password@127.0.0.1:{receiver.port}/hook?key=hidden"
        flags = ["--webhook-urls", url, "--webhook-secrets", ",".join(SECRETS), "--webhook-kinds", "Finished"]
        with NodeProcess(tmp_path, *flags, "--webhook-timeout", 1) as node:
            async with GrpcApi(node) as api:
                tables = []

                async def play(count):
                    for _ in range(count):
                        tables.append(await api.table(HOST_KEY, "munta", ["random"] * 2, **SHORT))
                        await api.to_the_end(HOST_KEY, tables[-1])

                async def all_failed_with(cause):
                    failed = (await api.ListFailedDeliveries(HOST_KEY)).get("deliveries", [])
                    return sum(cause in each["lastError"] for each in failed) == len(tables) and failed

                await play(3)
                failed = await eventually(lambda: all_failed_with("could not be reached"))
                assert "ConnectionRefusedError" in failed[0]["lastError"]
                assert failed[0]["url"] == f"{receiver.url}/hook" and "nextAttemptTime" in failed[0]
                assert node.metric("failed_deliveries") == 3
                receiver.start()
                await play(3)  # while deliveries hang
                await eventually(lambda: all_failed_with("did not answer"))
                for mood[0], status in (("fails", "500"), ("redirects", "307")):
                    released.set()
                    assert await api.RetryDeliveries(HOST_KEY) == {"deliveries": 6}
                    await eventually(lambda status=status: all_failed_with(status))
                node.kill()
            mood[0] = "takes"
            async with GrpcApi(node.start()) as api:

                async def none_is_left():
                    return await api.ListFailedDeliveries(HOST_KEY) == {}

                await eventually(none_is_left)
                notices, _ = await notices_from(api)
                assert received.keys() == {(each["table"]["id"], each["id"]) for each in notices}
                assert sorted(table for table, _ in received) == sorted(tables)
                assert await api.RetryDeliveries(HOST_KEY, ids=[failed[0]["id"], "x"]) == {}
            assert paths == {"/hook?key=hidden"} and "password" not in node.log_file.read_text()
