import os
import re
import subprocess
import time

from cardhall.server.transport.user_ids import PLAYER_FIELDS
from tests.server.transport.test_access import ALLOWED
from tests.support.api import METHODS, eventually, refused
from tests.support.moderation import every, exported, user_of
from tests.support.nodes import HOST_KEY
from tests.support.users import new_user, people, person, seat_all
from tests.test_docs import ROOT


def test_each_field_by_which_the_host_names_a_player_has_one_for_a_user():
    def unmatched(message):
        names = message.fields_by_name.keys()
        twins = {PLAYER_FIELDS[name] for name in names & PLAYER_FIELDS.keys()}
        return {name for name in names if "player_id" in name or name in PLAYER_FIELDS.values()} - twins

    requests = [method.input_type for name, method in METHODS.items() if "host" in ALLOWED[name]]
    parts = [field.message_type for each in requests for field in each.fields if field.message_type]
    assert {each.name: unmatched(each) for each in requests + parts if unmatched(each)} == {}


async def test_a_user_id_names_a_player_for_the_host_alone_and_never_makes_one(two_apis):
    api = two_apis[0]
    (user, ann), typo = await user_of(api), new_user()
    seats = [{"reservedForUserId": f" {user}\n"}, {}]
    table = (await api.CreateTable(HOST_KEY, game="munta", seats=seats))["table"]
    assert table["seats"][0]["reservedFor"]["id"] == ann.id
    assert (await api.RenamePlayer(HOST_KEY, userId=user, name="Bea"))["player"] == {
        "id": ann.id,
        "name": "Bea",
    }
    for call in (api.BanPlayer, api.GetRatings, api.ExportPlayer, api.GetPlayer):
        assert (await refused(call(HOST_KEY, userId=typo))).reason == "UNKNOWN_PLAYER"
        assert (await refused(call(HOST_KEY, userId=user, playerId=ann.id))).reason == "BAD_USER"
    assert (await refused(api.GetRatings(ann.token, userId=user))).reason == "HOST_ONLY"


async def test_without_an_archive_ids_are_found_and_the_rest_says_what_it_needs(two_apis):
    api = two_apis[0]
    (user, ann), bob = await user_of(api), await person(api)
    for query in (user, f" {ann.id.upper()}\n"):
        (found,) = (await api.FindPlayers(HOST_KEY, query=query))["players"]
        assert (found["id"], found["name"], found["userId"]) == (ann.id, "Ann", user)
    for call in (
        api.FindPlayers(HOST_KEY, query="Ann"),
        api.ListReports(HOST_KEY),
        api.ListAuditEntries(HOST_KEY),
        api.ResolveReport(HOST_KEY, reportId="0" * 20, status="REPORT_STATUS_UPHELD"),
        api.ReportPlayer(bob.token, playerId=ann.id),
    ):
        assert (await refused(call)).reason == "NO_ARCHIVE"
    assert (await api.ListGames())["closedCalls"] == ["ReportPlayer"]
    assert "hasArchive" not in await api.GetHealth(HOST_KEY)

    table = await seat_all(api, [ann, bob], rated=True)
    await api.step(table, [ann.token, bob.token])
    await api.Say(ann.token, tableId=table, text="Mine")
    await api.Resign(bob.token, tableId=table)
    await eventually(lambda: api.GetRatings(ann.token))
    held = await exported(api, ann.token)
    assert held.keys() == {"profile", "table", "chat_line", "rating", "rating_change"}
    assert held == await exported(api, HOST_KEY, userId=user)


async def test_live_tables_are_listed_by_game_status_and_idleness_with_no_card(pair):
    one, other = pair
    ann, bob = players = await people(one, 2)
    private = {"game": "seventeen-and-four", "visibility": "VISIBILITY_PRIVATE"}
    made = [await one.CreateTable(ann.token, seats=[{}, {}], **private) for _ in range(3)]
    *waiting, playing = (each["table"]["id"] for each in made)
    for player in players:
        await one.JoinTable(player.token, tableId=playing, invitationCode=made[2]["invitationCode"])

    async def listed(**filters):
        tables = await every(other.ListLiveTables, "tables", game="Seventeen and four", **filters)
        return {each["table"]["id"]: each for each in tables if each["table"].get("creator") == ann.id}

    assert list(await listed(pageSize=1)) == sorted([*waiting, playing])
    assert list(await listed(status="TABLE_STATUS_WAITING")) == sorted(waiting)
    assert await listed(idleFor="3600s") == {}
    before = (await eventually(lambda: listed(status="TABLE_STATUS_PLAYING", idleFor="0.3s")))[playing]
    assert before["table"] == (await one.GetTable(bob.token, tableId=playing))["table"]
    moved = time.time()
    await one.step(playing, [ann.token, bob.token])
    idle = float((await listed())[playing]["idleFor"][:-1])
    assert idle <= time.time() - moved + 0.05
    await one.AbortTable(HOST_KEY, tableId=playing)
    assert list(await listed()) == sorted(waiting)
    theirs = await every(other.ListPlayerTables, "tables", playerId=bob.id)
    assert [(each["id"], each["status"]) for each in theirs] == [(playing, "TABLE_STATUS_FINISHED")]
    for bad in (
        {"status": "TABLE_STATUS_FINISHED"},
        {"game": "chess"},
        {"pageToken": "x"},
        {"idleFor": "-1s"},
    ):
        assert (await refused(other.ListLiveTables(HOST_KEY, **bad))).code == "INVALID_ARGUMENT"


async def test_a_page_of_live_tables_looks_through_only_so_many(embedded, monkeypatch):
    monkeypatch.setattr("cardhall.server.listings.live.MAX_LOOKED_AT", 2)
    api = await embedded()
    tables = sorted([await api.table(HOST_KEY) for _ in range(5)])
    assert await api.ListLiveTables(HOST_KEY, game="rose") == {"nextPageToken": tables[1]}
    assert [each["table"]["id"] for each in await every(api.ListLiveTables, "tables")] == tables


async def test_paging_through_a_chat_misses_no_line_while_lines_are_deleted(pair):
    one, other = pair
    ann, bob, watcher = await people(one, 3)
    table = await seat_all(one, [ann, bob])
    said = [
        (await one.Say((ann, watcher)[number % 2].token, tableId=table, text=f"Line {number}"))["line"]
        for number in range(7)
    ]
    first = await other.ListChatLines(HOST_KEY, tableId=table, pageSize=3)
    for line in said[2:4]:
        assert await one.DeleteLine(HOST_KEY, tableId=table, lineId=line["id"]) == {
            "playerId": line["player"]["id"]
        }
    rest = await other.ListChatLines(HOST_KEY, tableId=table, pageToken=first["nextPageToken"])
    assert (first["lines"], rest["lines"]) == (said[:3], said[4:])
    assert (await refused(other.ListChatLines(HOST_KEY, tableId=table, pageToken="3"))).reason == "BAD_PAGE"


def test_the_docs_example_runs(node):
    script = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/moderation.md").read_text(), re.DOTALL)[1]
    command = ["bash", "-e", "-c", script.replace("http://127.0.0.1:8080", node.http)]
    printed = subprocess.check_output(command, env=os.environ | {"CARDHALL_HOST_KEY": HOST_KEY}, text=True)
    assert re.fullmatch(r'{}"Spam"\n\d+\n', printed)
