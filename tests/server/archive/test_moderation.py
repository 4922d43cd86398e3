"""Searching, reports, the audit trail and a player's export, on both databases."""

import asyncio

import pytest

from cardhall.server.archive.sql.schema import metadata
from cardhall.server.moderation.export import ARCHIVED, PAGE_ITEMS
from cardhall.server.moderation.reports import MAX_EVIDENCE
from tests.support.api import GrpcApi, eventually, refused
from tests.support.archiving import until_gone, until_rows
from tests.support.moderation import every, exported, user_of
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.postgres import sql
from tests.support.redis_servers import RedisServer, free_port
from tests.support.users import JWT_FLAGS, new_user, people, person, seat_all

OPEN, UPHELD = "REPORT_STATUS_OPEN", "REPORT_STATUS_UPHELD"


async def reports_about(api, player, count, **filters):
    async def arrived():
        found = await every(api.ListReports, "reports", playerId=player.id, pageSize=2, **filters)
        return found if len(found) == count else None

    return await eventually(arrived)


async def test_players_are_found_by_the_start_of_a_name_as_people_type_it(archiving):
    start = new_user()
    ends = [" Straße", " Straße", " strand", " 100%", " 1000", " a_b", " axb", "\U0001f0a1"]
    made = [await person(archiving, start + end) for end in ends]

    async def found(query, **paging):
        players = await every(archiving.FindPlayers, "players", query=query, **paging)
        return sorted(made.index(next(p for p in made if p.id == each["id"])) for each in players)

    async def all_are_there():
        return await found(start, pageSize=3) == list(range(len(ends)))

    await eventually(all_are_there)
    assert await found(f" {start.upper()}   STRASS\n") == [0, 1]
    assert [await found(start + end) for end in (" 100%", " a_", " '; --", "x")] == [[3], [5], [], []]
    await archiving.DeleteSelf(made[0].token)
    assert await found(f"{start} stra") == [1, 2]

    user = (await archiving.MintToken(HOST_KEY, userId=start, name="Another"))["player"]["id"]
    listed = [each["id"] for each in await every(archiving.FindPlayers, "players", query=start, pageSize=1)]
    assert listed[0] == user and sorted(listed[1:]) == sorted(each.id for each in made[1:])
    for bad in ({}, {"query": "a\0"}, {"query": "a" * 257}, {"query": "a", "pageToken": "%"}):
        assert (await refused(archiving.FindPlayers(HOST_KEY, **bad))).code == "INVALID_ARGUMENT"


async def test_a_report_keeps_its_evidence_when_its_line_table_and_player_go(archiving_node, archiving):
    api = archiving
    ann, (_, rude) = await person(api), await user_of(api, "<b>Rude</b>")
    table = await seat_all(api, [ann, rude])
    said = [(await api.Say(rude.token, tableId=table, text=f"<i>{n}</i>"))["line"] for n in range(25)]
    await api.Say(ann.token, tableId=table, text="Stop")
    await api.Resign(ann.token, tableId=table)
    await until_gone(archiving_node.redis, table)
    assert (await every(api.ListChatLines, "lines", tableId=table, pageSize=10))[:-1] == said

    report = {"tableId": table, "lineId": said[0]["id"], "cause": "REPORT_CAUSE_CHAT", "comment": "Look"}
    assert await api.ReportPlayer(ann.token, **report) == await api.ReportPlayer(ann.token, **report)
    await api.DeleteSelf(rude.token)
    await until_rows(
        archiving_node.archive, f"SELECT count(*) FROM chat_lines WHERE match_id = '{table}'", [(1,)]
    )
    (kept,) = await reports_about(api, rude, 1)
    assert sorted(kept["lines"], key=said.index) == [said[0], *said[1 - MAX_EVIDENCE :]]
    assert (kept["playerName"], kept["player"]["name"]) == ("<b>Rude</b>", "Deleted player")
    assert kept["reporter"]["id"] == ann.id and report.items() <= kept.items()


async def test_reports_are_resolved_one_or_all_and_a_repeat_reopens_none(archiving):
    api = archiving
    rude, other, *reporters = await people(api, 5)
    await api.ReportPlayer(rude.token, playerId=other.id)
    ids = [(await api.ReportPlayer(each.token, playerId=rude.id))["reportId"] for each in reporters]
    await reports_about(api, rude, 3, status=OPEN)
    key = await api.CreateKey(HOST_KEY, name=new_user(), scopes=["SCOPE_MODERATION"])
    await api.ResolveReport(key["secret"], reportId=ids[0], status="REPORT_STATUS_DISMISSED")
    await api.ReportPlayer(reporters[0].token, playerId=rude.id)
    await api.ResolveReport(key["secret"], reportId=ids[1], status=UPHELD, note="Warned", allOpen=True)
    upheld = await reports_about(api, rude, 2, status=UPHELD)
    assert {(each["note"], each["resolvedBy"]) for each in upheld} == {("Warned", key["key"]["name"])}
    await reports_about(api, other, 1, status=OPEN)
    assert "resolveTime" not in (await api.ResolveReport(HOST_KEY, reportId=ids[2], status=OPEN))["report"]
    assert [each["id"] for each in await reports_about(api, rude, 1, status=OPEN)] == ids[2:]
    assert (
        await refused(api.ResolveReport(HOST_KEY, reportId="0" * 20, status=OPEN))
    ).reason == "UNKNOWN_REPORT"
    assert (await refused(api.ResolveReport(HOST_KEY, reportId=ids[0]))).reason == "BAD_REPORT"


async def test_a_bad_report_is_refused(api):
    ann, bob, cat = await people(api, 3)
    table = await api.table(ann.token)
    line = (await api.Say(bob.token, tableId=table, text="Hello"))["line"]["id"]
    for fields, reason in [
        ({}, "BAD_REPORT"),
        ({"lineId": line}, "BAD_REPORT"),
        ({"playerId": ann.id}, "BAD_REPORT"),
        ({"tableId": table, "lineId": line, "playerId": cat.id}, "BAD_REPORT"),
        ({"playerId": bob.id, "cause": 99}, "BAD_REPORT"),
        ({"playerId": bob.id, "comment": "x" * 501}, "TOO_LONG"),
        ({"playerId": "0" * 16}, "UNKNOWN_PLAYER"),
        ({"tableId": table, "lineId": "{1}:x"}, "UNKNOWN_LINE"),
    ]:
        assert (await refused(api.ReportPlayer(ann.token, **fields))).reason == reason, fields


def test_the_export_reads_each_table_that_names_a_player():
    naming = {name for name, table in metadata.tables.items() if "player_id" in table.c}
    from_the_store = {"seats", "ratings"}  # as tables, and as ratings
    assert naming - from_the_store == {table for table, _, _ in ARCHIVED.values()}


async def test_an_export_has_all_once_and_tells_a_player_nothing_of_their_reporter(archiving_node, archiving):
    api = archiving
    (user, ann), bob, cat = await user_of(api), await person(api), await person(api)
    over, live = await seat_all(api, [ann, bob], rated=True), await api.table(ann.token)
    await api.step(over, [ann.token, bob.token])
    for table, player in ((over, ann), (over, bob), (live, ann), (live, cat)):
        await api.Say(player.token, tableId=table, text=f"Said by {player.id}")
    await api.Resign(bob.token, tableId=over)
    await api.ReportPlayer(cat.token, playerId=ann.id, tableId=live, comment="Cat's comment")
    await api.ReportPlayer(ann.token, playerId=bob.id, tableId=over)
    await api.CreateTournament(ann.token, settings={"game": "munta"})
    await api.BlockPlayer(ann.token, playerId=bob.id)
    await until_rows(
        archiving_node.archive, f"SELECT count(*) FROM chat_lines WHERE match_id = '{over}'", [(2,)]
    )
    once = [
        "profile",
        "rating",
        "rating_change",
        "statistics",
        "tournament",
        "report_made",
        "report_received",
    ]
    counts = dict.fromkeys([*once, "audit_entry"], 1) | {"table": 2, "chat_line": 2}

    async def whole():
        held = await exported(api, ann.token)
        return {kind: len(items) for kind, items in held.items()} == counts and held

    held = await eventually(whole)
    assert (held["profile"][0]["user_id"], held["profile"][0]["blocked"]) == (user, [bob.id])
    assert held["report_received"][0]["lines"][0]["text"] == f"Said by {ann.id}"
    assert not any(text in str(held) for text in (cat.id, "Cat's", f"Said by {bob.id}", "hash", "127.0.0.1"))
    assert (await exported(api, HOST_KEY, userId=user))["report_received"][0]["reporter_id"] == cat.id
    assert (await refused(api.ExportPlayer(bob.token, playerId=ann.id))).reason == "HOST_ONLY"
    for token in ("99:", "x", "2:x", "6:-1", "5:a:b"):
        assert (await refused(api.ExportPlayer(ann.token, pageToken=token))).reason == "BAD_PAGE"


@pytest.mark.long
async def test_a_long_export_goes_on_over_pages(archiving_node, archiving):
    ann, said = await person(archiving), []
    for table in (await archiving.table(ann.token), over := await archiving.table(ann.token)):
        said += [
            (await archiving.Say(ann.token, tableId=table, text="x"))["line"]["id"]
            for _ in range(PAGE_ITEMS + 1)
        ]
    await archiving.CloseTable(ann.token, tableId=over)
    await until_gone(archiving_node.redis, over)
    assert sorted(line["id"] for line in (await exported(archiving, ann.token))["chat_line"]) == sorted(said)


async def test_reports_and_audit_entries_outlast_a_dead_archive_and_a_crash_and_then_expire(tmp_path):
    url = f"sqlite:///{tmp_path}/archive.sqlite"
    dead = ("--archive", f"postgresql://cardhall@127.0.0.1:{free_port()}/nothing")
    with NodeProcess(tmp_path, *dead) as node:
        async with GrpcApi(node) as api:
            ann, bob = players = await people(api, 2)
            table = await seat_all(api, players)
            await api.ReportPlayer(ann.token, playerId=bob.id, tableId=table)
            await api.SilencePlayer(HOST_KEY, playerId=bob.id)
            assert await api.step(table, [ann.token, bob.token])
            assert (await refused(api.ListReports(HOST_KEY))).reason == "ARCHIVE_UNAVAILABLE"
            assert (await api.FindPlayers(HOST_KEY, query=bob.id))["players"][0]["silence"]
            assert (await api.GetHealth(HOST_KEY))["archiveDown"]
    counts = "SELECT (SELECT count(*) FROM reports), count(*) FROM audit_entries WHERE NOT in_doubt"
    with NodeProcess(tmp_path, "--archive", url) as node:
        await until_rows(url, counts, [(1, 1)])
    with NodeProcess(tmp_path, "--archive", url, "--report-retention", 0.1, "--audit-retention", "forever"):
        await until_rows(url, counts, [(0, 1)])


@pytest.mark.long
async def test_a_call_that_a_crash_cuts_short_leaves_an_entry_in_doubt(tmp_path):
    """Revoking a user's JWTs waits for the next second, which leaves time for the crash."""
    url = f"sqlite:///{tmp_path}/cardhall-archive.sqlite"
    with RedisServer(tmp_path) as redis:
        node = NodeProcess(tmp_path, *JWT_FLAGS, "--archive", url, store=redis.url)
        with node:
            async with GrpcApi(node) as api:
                user, ann = await user_of(api)

                async def revoke_for_ever():
                    while True:
                        await api.RevokeTokens(HOST_KEY, userId=user)

                async def is_paused_in_a_call():
                    node.pause()
                    await asyncio.sleep(0.1)  # for what it has sent to arrive
                    keys = redis.client.keys("*record:audit:*")
                    if any('"in_doubt":true' in redis.client.getrange(key, -16, -1) for key in keys):
                        return True
                    return node.resume()

                calls = asyncio.create_task(revoke_for_ever())
                await eventually(is_paused_in_a_call)
                node.kill()
                await refused(calls)
        with node:
            doubtful = "SELECT method, player_id FROM audit_entries WHERE in_doubt"
            await eventually(lambda: sql(url, doubtful), 120)
            assert await sql(url, doubtful) == [("RevokeTokens", ann.id)]
