"""What one player may hold, and that nobody else can use it up."""

import asyncio
import threading
from contextlib import AsyncExitStack, aclosing
from types import SimpleNamespace

import pytest

from cardhall.server.chat import lines
from cardhall.server.embedded import serve
from cardhall.server.lobby.invitations import MAX_INVITATIONS
from cardhall.server.services import replays
from cardhall.server.tables.decisions import MAX_JOINS
from cardhall.server.tournaments import reader
from cardhall.server.transport import held
from cardhall.server.watching import list_watch
from cardhall.v1.replay_service_pb2 import CheckRecordResponse
from tests.support.api import GrpcApi, Refused, ending_of, eventually, first_where, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.users import people, person

SLOW = {"game": "munta", "seats": 2, "boards": 1_000, "clock": {"moveTime": "3600s"}}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with NodeProcess(tmp_path_factory.mktemp("small"), "--max-tables-per-player", 10) as node:
        yield node


@pytest.fixture
async def inside(tmp_path):
    """A node in the test's own process, whose limits it can lower."""
    ports = dict.fromkeys(["grpc_port", "http_port", "metrics_port"], 0)
    async with (
        serve(store=f"sqlite:///{tmp_path}/store", no_rate_limits=True, **ports) as node,
        GrpcApi(SimpleNamespace(address=node.grpc_address)) as api,
    ):
        yield api


async def with_substitute(api, organiser, substitute, tables_at_once):
    settings = SLOW | {"tablesAtOnce": tables_at_once}
    made = await api.CreateTournament(organiser.token, settings=settings, bots=["random"] * 2)
    named = {"tournamentId": made["tournament"]["id"]}
    await api.SeatSubstitute(organiser.token, entrant=1, substitute={"playerId": substitute.id}, **named)
    return named


async def succeeds(call):
    try:
        return bool(await call)
    except Refused:
        return False


async def test_a_tournaments_tables_count_against_its_organiser_and_not_its_players(small):
    async with GrpcApi(small) as api:
        organiser, other, stranger = await people(api, 3)
        await api.table(organiser.token)
        first, second, third = [await with_substitute(api, organiser, stranger, 6) for _ in range(3)]
        others = await with_substitute(api, other, stranger, 256)
        for who, named in ((organiser, first), (organiser, second), (other, others)):
            await api.StartTournament(who.token, **named)
        assert (await refused(api.StartTournament(organiser.token, **third))).reason == "TOO_MANY_TABLES"
        assert (await refused(api.table(organiser.token))).reason == "TOO_MANY_TABLES"

        async def in_play():
            states = [await api.GetStandings(HOST_KEY, **each) for each in (first, second, others)]
            return [len(each["tournament"].get("openTables", [])) for each in states] == [6, 3, 10]

        await eventually(in_play)
        assert len((await api.ListMyTables(organiser.token))["tables"]) == 1
        for _ in range(10):
            await api.table(stranger.token)
        assert (await refused(api.table(stranger.token))).reason == "TOO_MANY_TABLES"
        await api.CancelTournament(organiser.token, **first)
        await eventually(lambda: succeeds(api.StartTournament(organiser.token, **third)))


async def test_a_start_that_is_refused_takes_no_tables(small):
    async with GrpcApi(small) as api:
        token = await api.guest()
        made = await api.CreateTournament(token, settings=SLOW | {"tablesAtOnce": 256}, bots=["random"])
        start = api.StartTournament(token, tournamentId=made["tournament"]["id"])
        assert (await refused(start)).reason == "TOO_FEW_ENTRANTS"
        await api.table(token)


async def test_calls_at_once_pass_no_limit_of_tables(small):
    async with GrpcApi(small) as api:
        token = await api.guest()
        made = sum(await asyncio.gather(*[succeeds(api.table(token)) for _ in range(40)]))
        while await succeeds(api.table(token)):
            made += 1
        assert made == 10


async def test_calls_on_two_nodes_pass_no_limit_of_tournaments(two_apis):
    token = await two_apis[0].guest()
    calls = [succeeds(api.CreateTournament(token, settings=SLOW)) for api in two_apis * 20]
    assert sum(await asyncio.gather(*calls)) == 20


async def test_a_player_who_has_muted_an_organiser_cannot_be_seated_by_them(api):
    organiser, stranger = await people(api, 2)
    await api.MutePlayer(stranger.token, playerId=organiser.id)
    assert (await refused(with_substitute(api, organiser, stranger, 1))).reason == "BAD_SUBSTITUTE"


@pytest.mark.parametrize("how", ["ban", "deletion"])
async def test_a_ban_or_a_deletion_ends_what_the_player_began_but_no_match_of_others(api, how):
    guest, other = await people(api, 2)
    bots = await api.table(guest.token, seats=["random"] * 3, botPace="60s")
    empty, shared = await api.table(guest.token), await api.table(guest.token, seats=["", "random", "random"])
    await api.JoinTable(other.token, tableId=shared)
    own, entered = await with_substitute(api, guest, other, 2), await with_substitute(api, other, guest, 2)
    await api.StartTournament(guest.token, **own)
    await (api.BanPlayer(HOST_KEY, playerId=guest.id) if how == "ban" else api.DeleteSelf(guest.token))
    for table in (bots, empty):
        last = (await api.to_the_end(HOST_KEY, table))[-1]
        assert last["view"]["table"]["result"]["reason"] == "END_REASON_ABORTED"
    last = [each async for each in api.WatchTournament(HOST_KEY, **own)][-1]
    assert last["tournament"]["status"] == "TOURNAMENT_STATUS_CANCELLED"
    assert (await api.GetStandings(HOST_KEY, **entered))["tournament"]["status"] == "TOURNAMENT_STATUS_OPEN"
    assert (await api.view(HOST_KEY, shared))["status"] == "TABLE_STATUS_PLAYING"


async def test_coming_and_going_has_an_end_for_that_player_alone(api):
    token, other = await api.guest(), await api.guest()
    table = await api.table(other)
    for _ in range(MAX_JOINS):
        await api.JoinTable(token, tableId=table)
        await api.LeaveTable(token, tableId=table)
    assert (await refused(api.JoinTable(token, tableId=table))).reason == "TOO_MANY_JOINS"
    assert await api.JoinTable(other, tableId=table) == {"seat": 0}


async def test_a_flood_of_invitations_pushes_out_only_its_senders_own(api):
    friend, flooder, invited = await people(api, 3)
    tables = [await api.table(who.token) for who in [friend, *[flooder] * MAX_INVITATIONS]]
    for table in tables:
        await api.InvitePlayer(
            (friend if table == tables[0] else flooder).token, tableId=table, playerId=invited.id
        )
    told = set()
    async with aclosing(api.WatchNotices(invited.token)) as notices:
        while len(told) < MAX_INVITATIONS:
            told |= {notice["table"]["id"] for notice in (await anext(notices)).get("notices", [])}
    assert set(tables) - told == {tables[1]}


async def test_one_talker_cannot_use_up_a_tables_chat(inside, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINES", 6)
    monkeypatch.setattr(lines, "OWN_LINES", 2)
    table, (talker, other, _) = await inside.seated()
    said = [
        [await succeeds(inside.Say(who, tableId=table, text="hi")) for _ in range(8)]
        for who in (talker, other)
    ]
    assert list(map(sum, said)) == [6, 2]


async def test_a_players_streams_watch_only_so_many_tables_but_the_first_watches_all(inside, monkeypatch):
    monkeypatch.setattr(list_watch, "MAX_WATCHED", 5)
    token = await inside.guest()
    for _ in range(6):
        await inside.table(token)
    async with aclosing(inside.WatchNotices(token)) as first:
        await anext(first)
        assert (await ending_of(inside.WatchNotices(token))).reason == "TOO_MANY_STREAMS"

    async def opens():
        async with aclosing(inside.WatchNotices(token)) as again:
            return (await asyncio.gather(anext(again), return_exceptions=True)) == [{}]

    await eventually(opens)


async def test_standings_are_worked_out_once_for_all_who_ask(inside, monkeypatch):
    worked_out, standings_message = [], reader.standings_message
    monkeypatch.setattr(
        reader, "standings_message", lambda each: worked_out.append(1) or standings_message(each)
    )
    organiser, watcher = await people(inside, 2)
    named = {
        "tournamentId": (await inside.CreateTournament(organiser.token, settings=SLOW))["tournament"]["id"]
    }
    async with AsyncExitStack() as stack:
        streams = [inside.WatchTournament(watcher.token, **named) for _ in range(30)]
        for stream in streams:
            await anext(await stack.enter_async_context(aclosing(stream)))
        await asyncio.gather(*[inside.GetStandings(watcher.token, **named) for _ in range(30)])
        assert len(worked_out) <= 2  # its job may have stored a second version
        await inside.EnterTournament((await person(inside)).token, **named)
        assert (await inside.GetStandings(watcher.token, **named))["tournament"]["entrants"]
        for stream in streams:
            await first_where(stream, lambda news: news.get("tournament", {}).get("entrants"))
        assert len(worked_out) <= 4


async def test_a_players_waiting_requests_take_only_so_much_memory(inside, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(held, "MAX_HELD_BYTES", 150_000)
    monkeypatch.setattr(
        replays, "_check", lambda request: release.wait(60) and CheckRecordResponse(verified=True)
    )
    token, source = await inside.guest(), {"file": "A" * 132_000}
    checks = asyncio.as_completed([inside.CheckRecord(token, source=source) for _ in range(3)])
    assert (await refused(next(checks))).reason == "RATE_LIMITED"
    assert await inside.GetSelf(await inside.guest())
    release.set()
    assert [await each for each in checks] == [{"verified": True}] * 2
    assert await inside.GetSelf(token)


async def test_a_request_is_measured_before_it_is_parsed_by_its_method_and_its_caller(either):
    token, seats = await either.guest(), [{}] * 20_000
    refusal = await refused(either.CreateTable(token, game="scarto", seats=seats))
    assert refusal.reason == "TOO_LONG" and "16384 bytes" in refusal.message
    assert (
        await refused(either.CreateTable(HOST_KEY, game="scarto", seats=seats))
    ).reason == "BAD_SEAT_COUNT"
    assert (await refused(either.CheckRecord(token, source={"file": "A" * 132_000}))).reason == "BAD_RECORD"
