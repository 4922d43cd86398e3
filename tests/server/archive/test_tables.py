"""Tables that leave the store, on both databases."""

from contextlib import aclosing
from random import Random

import pytest

from cardhall.server.archive.matches import LONG
from cardhall.server.jobs import kinds
from tests.server.jobs.test_kinds import RELEASED
from tests.support.api import METHODS, GrpcApi, Refused, eventually, first_where, refused
from tests.support.archiving import id_of, resigned, until_gone, until_rows
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.postgres import sql
from tests.support.redis_servers import RedisServer

CALLS = (
    "GetTable GetView GetRecord ListSheetRows WatchTable WatchChat GetMatchRating Resign JoinTable LeaveTable"
)


async def answer(api, name, token, **fields):
    """The reason of a refusal, or the answer without what must differ."""
    try:
        if not METHODS[name].server_streaming:
            found = await api.call(name, token, fields)
        else:
            async with aclosing(api.stream(name, token, fields)) as stream:
                found = await anext(stream)
    except Refused as refusal:
        return refusal.reason
    found.get("view", {}).pop("serverTime", None)
    return found | {"cursor": ""} if name == "WatchChat" else found


async def play_some(api):
    """Gives the tables, and the calls to compare."""
    ann, bea, stranger = [await api.guest(name) for name in ("Ann", "Bea", "Cid")]
    request = {"game": "munta", "seats": [{}, {}], "visibility": "VISIBILITY_PRIVATE", "requestId": "once"}
    made = await api.CreateTable(ann, **request, options={"max_deals": 2})
    private, code = made["table"]["id"], made["invitationCode"]
    for token in (ann, bea):
        await api.JoinTable(token, tableId=private, invitationCode=code)
    cursor = (await api.first(bea, private))["cursor"]
    for token, text in ((ann, "one"), (bea, "two"), (stranger, "three"), (ann, "rude")):
        line = (await api.Say(token, tableId=private, text=text, invitationCode=code))["line"]
    await api.DeleteLine(HOST_KEY, tableId=private, lineId=line["id"])
    while await api.step(private, [ann, bea], Random(1)):
        pass
    rematch = (await api.Rematch(bea, tableId=private))["table"]["id"]
    await api.CloseTable(bea, tableId=rematch)
    live = (await api.Rematch(bea, tableId=private))["table"]["id"]
    rated = await resigned(api, HOST_KEY, [ann, bea], bea, rated=True, labels=["cup"])
    long = await api.table(ann, "blackjack", ["random"] * 6, options={"max_deals": 100, "chips": 10_000})
    early = (await api.first(ann, long))["cursor"]
    await api.to_the_end(ann, long)

    async def is_rated():
        return "change" in await api.GetMatchRating(ann, tableId=rated)

    await eventually(is_rated)
    tables = [private, rematch, rated, long]
    callers = (ann, stranger, HOST_KEY)
    calls = [(name, who, {"tableId": table}) for name in CALLS.split() for who in callers for table in tables]
    calls += [(name, stranger, {"tableId": private, "invitationCode": code}) for name in CALLS.split()[:6]]
    calls += [
        ("GetTable", stranger, {"invitationCode": code.lower()}),
        ("WatchTable", bea, {"tableId": private, "cursor": cursor}),
        ("WatchTable", ann, {"tableId": long, "cursor": early}),
        ("ListSheetRows", ann, {"tableId": long, "pageSize": 7, "pageToken": "7"}),
        ("CreateTable", ann, request | {"options": {"max_deals": 2}}),
        ("Rematch", ann, {"tableId": private}),
        ("ListTables", HOST_KEY, {"label": "cup", "status": "TABLE_STATUS_FINISHED"}),
        ("ListMyTables", bea, {}),
        ("ListMyTables", ann, {"pageToken": (await api.ListMyTables(ann, pageSize=1))["nextPageToken"]}),
        ("ListMyTables", bea, {"pageSize": 2}),
    ]
    assert live != rematch and (await refused(api.GetStatistics(ann))).reason == "NO_ARCHIVE"
    return tables, calls


@pytest.mark.parametrize(
    "archive_url", [pytest.param("sqlite", marks=pytest.mark.long), "postgresql"], indirect=True
)
async def test_old_tables_move_by_themselves_and_every_call_answers_as_before(archive_url, tmp_path):
    with RedisServer(tmp_path) as redis:
        with NodeProcess(tmp_path, store=redis.url) as node:
            async with GrpcApi(node) as api:
                tables, calls = await play_some(api)
                before = [await answer(api, name, token, **fields) for name, token, fields in calls]
        jobs = [job for key in redis.client.keys("*:jobs:work") for job in redis.client.zrange(key, 0, -1)]
        assert {job.partition(":")[0] for job in jobs} <= set(RELEASED.split())
        with NodeProcess(tmp_path, "--archive", archive_url, "--archive-after", 0, store=redis.url) as node:
            await until_gone(redis, *tables[:2], tables[3])
            await until_rows(archive_url, "SELECT count(*) FROM rating_changes", [(2,)])
            async with GrpcApi(node) as api:
                for (name, token, fields), then in zip(calls, before, strict=True):
                    assert await answer(api, name, token, **fields) == then, (name, fields)
            await until_gone(redis, tables[3])  # reading it has stored no snapshot
    assert {"NOT_INVITED", "NOT_SEATED"} <= {each for each in before if isinstance(each, str)}
    assert await sql(archive_url, "SELECT text FROM chat_lines ORDER BY number") == [
        ("one",),
        ("two",),
        ("three",),
    ]
    assert (await sql(archive_url, "SELECT max(moves) FROM matches"))[0][0] > LONG


async def test_chat_goes_on_after_the_table_has_left(archiving, archiving_node):
    table, (ann, bea, _) = await archiving.seated("munta")
    first = (await archiving.Say(ann, tableId=table, text="first", requestId="r"))["line"]
    async with aclosing(archiving.WatchChat(bea, tableId=table)) as stream:
        await archiving.Resign(ann, tableId=table)
        await until_gone(archiving_node.redis, table)
        assert (await archiving.Say(ann, tableId=table, text="first", requestId="r"))["line"] == first
        await archiving.Say(ann, tableId=table, text="late")
        await first_where(stream, lambda news: "late" in [line["text"] for line in news.get("lines", [])])
    await archiving.DeleteLine(HOST_KEY, tableId=table, lineId=first["id"])
    for _ in ("at once", "and from the archive"):
        lines = (await answer(archiving, "WatchChat", bea, tableId=table))["lines"]
        assert [line["text"] for line in lines] == ["late"]
        await until_gone(archiving_node.redis, table)
    assert await sql(archiving_node.archive, f"SELECT text FROM chat_lines WHERE match_id = '{table}'") == [
        ("late",)
    ]


async def test_deleting_a_player_reaches_the_archive(archiving, archiving_node):
    user = await archiving.MintToken(HOST_KEY, userId="user-7", name="Ｚoë")
    zoe, bea, url = user["token"], await archiving.guest(), archiving_node.archive
    table = await resigned(archiving, HOST_KEY, [zoe, bea], bea, rated=True)
    await archiving.Say(zoe, tableId=table, text="my address is")
    row = f"SELECT name, search_name, user_id FROM players WHERE id = '{id_of(zoe)}'"
    personal = ("chat_lines", "statistics", "ratings", "rating_changes")
    count = "SELECT " + ", ".join(
        f"(SELECT count(*) FROM {t} WHERE player_id = '{id_of(zoe)}')" for t in personal
    )
    await until_rows(url, count, [(1, 1, 1, 1)])
    await until_rows(url, row, [("Ｚoë", "zoë", "user-7")])
    await until_gone(archiving_node.redis, table)
    assert (await archiving.GetMatchRating(bea, tableId=table))["status"] == "MATCH_RATING_COUNTED"
    await archiving.DeleteSelf(zoe)
    await until_rows(url, row, [("", "", None)])
    assert await sql(url, count) == [(0, 0, 0, 0)]
    assert (await archiving.GetRecord(bea, tableId=table))["record"]["names"][0] == "Deleted player"


async def test_a_tournament_arrives_with_its_standings_and_tables(archiving, archiving_node):
    settings = {"game": "munta", "seats": 2, "boards": 2, "name": "Cup"}
    made = (await archiving.CreateTournament(HOST_KEY, settings=settings))["tournament"]["id"]
    await archiving.StartTournament(HOST_KEY, tournamentId=made, bots=["random", "greedy"])
    url = archiving_node.archive
    await until_rows(
        url, f"SELECT name, status, boards FROM tournaments WHERE id = '{made}'", [("Cup", "finished", 2)]
    )
    rows = (await archiving.GetStandings(HOST_KEY, tournamentId=made))["standings"]["rows"]
    query = f"SELECT DISTINCT place, entrant FROM standings WHERE tournament_id = '{made}' ORDER BY place"
    assert await sql(url, query) == [(row["place"], row["entrant"]["number"]) for row in rows]
    await until_rows(url, f"SELECT count(*) FROM matches WHERE tournament_id = '{made}'", [(4,)])


def test_the_archives_jobs_keep_their_names():
    assert {"archive-table", "archive-note", "archive-copy", "archive-fill"} <= kinds.KINDS.keys()
