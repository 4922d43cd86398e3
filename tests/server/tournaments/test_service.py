"""Tournaments on real nodes."""

import asyncio
import threading
from collections import Counter
from contextlib import aclosing
from itertools import combinations

import pytest
from google.protobuf import json_format

from cardhall.client import CardhallError, Client, enter_bot, load_bot, run_entrant
from cardhall.v1 import tournament_pb2 as pb
from tests.support.api import eventually, first_where, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer

SLOW = {"moveTime": "600s"}
QUICK_GAME = {"game": "munta", "wholeMatches": True, "options": {"max_deals": 1}}


async def create(api, token, bots=(), **settings):
    return (await api.CreateTournament(token, settings={"clock": SLOW} | settings, bots=list(bots)))[
        "tournament"
    ]


async def state(api, tournament, wanted=lambda now: True):
    async def look():
        now = await api.GetStandings(HOST_KEY, tournamentId=tournament)
        return wanted(now["tournament"]) and now

    return await eventually(look)


async def to_the_end(api, tournament):
    return [news async for news in api.WatchTournament(HOST_KEY, tournamentId=tournament) if news][-1]


async def enter_people(api, tournament, count, **fields):
    tokens = [await api.guest(f"P{number}") for number in range(1, count + 1)]
    for token in tokens:
        await api.EnterTournament(token, tournamentId=tournament, **fields)
    return tokens


async def play_out(api, table, tokens):
    """By whichever of the players sit there."""
    ids = {token.partition(".")[0]: token for token in tokens}
    seats = (await api.view(tokens[0], table))["table"]["seats"]
    while await api.step(table, [ids.get(seat.get("player", {}).get("id")) for seat in seats]):
        pass


async def test_two_copies_of_a_deterministic_bot_score_exactly_zero_on_every_board(api):
    tournament = (await create(api, HOST_KEY, ["greedy", "greedy"], game="libera", boards=2))["id"]
    await api.StartTournament(HOST_KEY, tournamentId=tournament)
    news = await to_the_end(api, tournament)
    assert [(row["entrant"]["name"], row["score"]) for row in news["standings"]["rows"]] == [
        (name, {"boards": 2, "mean": 0, "low": 0, "high": 0}) for name in ("greedy", "greedy#2")
    ]
    first = await api.ListResults(HOST_KEY, tournamentId=tournament, pageSize=1)
    results = (
        first["results"]
        + (await api.ListResults(HOST_KEY, tournamentId=tournament, pageToken=first["nextPageToken"]))[
            "results"
        ]
    )
    assert (await api.ListResults(HOST_KEY, tournamentId=tournament, skip=1))["results"] == results[1:]
    assert (await refused(api.ListResults(HOST_KEY, tournamentId=tournament, skip=-1))).reason == "BAD_PAGE"
    assert [result["scores"] for result in results] == [[{"entrant": 1}, {"entrant": 2}]] * 2
    assert all(len(result["tables"]) == 6 and any(result["tables"][0]["points"]) for result in results)


@pytest.mark.parametrize(("dealing", "seeds"), [("DEALING_ROTATED", 3), ("DEALING_FRESH", 6)])
async def test_each_board_has_its_own_seed_and_the_organisers_seed_repeats_them(api, dealing, seeds):
    runs = []
    for seed in ("same", "same", "other"):
        settings = QUICK_GAME | {"boards": 3, "dealing": dealing}
        made = (await api.CreateTournament(HOST_KEY, settings=settings, bots=["random"] * 2, seed=seed))[
            "tournament"
        ]
        await api.StartTournament(HOST_KEY, tournamentId=made["id"])
        assert (await to_the_end(api, made["id"]))["tournament"]["seeded"]
        results = (await api.ListResults(HOST_KEY, tournamentId=made["id"]))["results"]
        tables = [table["tableId"] for result in results for table in result["tables"]]
        runs.append({(await api.GetRecord(HOST_KEY, tableId=table))["record"]["seed"] for table in tables})
    assert len(runs[0]) == seeds and runs[0] == runs[1] and not runs[0] & runs[2]


async def test_a_chosen_seed_has_no_commitment_to_try_guesses_against_but_its_records_verify(api):
    settings = QUICK_GAME | {"boards": 1, "dealing": "DEALING_SINGLE", "clock": SLOW}
    for seed in ("20261", ""):
        made = await api.CreateTournament(HOST_KEY, settings=settings, bots=["random"], seed=seed)
        tournament = made["tournament"]["id"]
        tokens = await enter_people(api, tournament, 1)
        await api.StartTournament(HOST_KEY, tournamentId=tournament)
        now = await state(api, tournament, lambda now: "openTables" in now)
        table = now["tournament"]["openTables"][0]["tableId"]
        assert ("commitment" in (await api.view(tokens[0], table))["table"]) == (not seed)
        await play_out(api, table, tokens)
        assert await api.CheckRecord(HOST_KEY, source=await api.GetRecord(HOST_KEY, tableId=table)) == {
            "verified": True
        }


async def test_a_match_is_placed_as_it_ended_and_a_watcher_can_follow_corrections_after_the_end(api):
    tournament = (
        await create(
            api,
            HOST_KEY,
            ["random", "greedy"],
            **QUICK_GAME,
            boards=1,
            dealing="DEALING_SINGLE",
            format="FORMAT_SWISS",
        )
    )["id"]
    stream = api.WatchTournament(HOST_KEY, tournamentId=tournament, pastTheEnd=True)
    await api.StartTournament(HOST_KEY, tournamentId=tournament)
    await first_where(stream, lambda news: news["tournament"]["status"] == "TOURNAMENT_STATUS_FINISHED")
    (table,) = (await api.ListResults(HOST_KEY, tournamentId=tournament))["results"][0]["tables"]
    assert table["places"] == (await api.view(HOST_KEY, table["tableId"]))["table"]["result"]["places"]
    for places in ([2, 1], [1, 2]):
        await api.CorrectResult(HOST_KEY, tournamentId=tournament, result=1, points=[0, 0], places=places)
        news = await first_where(stream, lambda news: "standings" in news)
        assert news["standings"]["rows"][0]["entrant"]["number"] == table["entrants"][places.index(1)]


async def test_a_board_stays_closed_until_all_its_tables_end(api):
    tournament = (await create(api, HOST_KEY, **QUICK_GAME, boards=1, tablesAtOnce=1))["id"]
    tokens, stranger = await enter_people(api, tournament, 2), await api.guest()
    await api.StartTournament(HOST_KEY, tournamentId=tournament)
    first = (await state(api, tournament, lambda now: "openTables" in now))["tournament"]["openTables"][0][
        "tableId"
    ]
    await play_out(api, first, tokens)
    now = await state(
        api, tournament, lambda now: now.get("openTables", [{"tableId": first}])[0]["tableId"] != first
    )
    (second,) = [table["tableId"] for table in now["tournament"]["openTables"]]
    for token in (stranger, HOST_KEY):
        for table in (first, second):
            for call in (
                api.view(token, table),
                api.first(token, table),
                api.ListSheetRows(token, tableId=table),
            ):
                assert (await refused(call)).reason == "BOARD_SEALED"
    for token in (*tokens, HOST_KEY):
        assert (await refused(api.GetRecord(token, tableId=first))).reason == "BOARD_SEALED"
    mover = tokens[(await api.view(tokens[0], second))["toAct"] ^ 1]
    assert (await refused(api.GetHints(mover, tableId=second))).reason == "HINTS_OFF"
    await play_out(api, second, tokens)
    await to_the_end(api, tournament)
    packs = [
        (await api.GetRecord(stranger, tableId=table))["record"]["packs"][0] for table in (first, second)
    ]
    assert packs[0] == packs[1]


async def test_entry_by_approval_and_by_single_use_codes(either):
    organiser, ann, bob = [await either.guest(name) for name in ("Org", "Ann", "Bob")]
    by_codes = await create(either, organiser, **QUICK_GAME, admission="ADMISSION_CODES")
    ids, code = {"tournamentId": by_codes["id"]}, by_codes["entryCodes"][0]
    assert "entryCodes" not in (await either.GetStandings(ann, **ids))["tournament"]
    assert (await refused(either.EnterTournament(ann, **ids))).reason == "BAD_CODE"
    for _ in range(2):
        assert (await either.EnterTournament(ann, **ids, code=f" {code.upper()} "))["entrant"] == 1
    assert (await refused(either.EnterTournament(bob, **ids, code=code))).reason == "BAD_CODE"

    ids = {
        "tournamentId": (
            await create(either, organiser, ["random"], **QUICK_GAME, admission="ADMISSION_APPROVAL")
        )["id"]
    }
    for token in (ann, bob):
        await either.EnterTournament(token, **ids)
    assert (
        await refused(either.StartTournament(organiser, **ids))
    ).message == "it takes 2 entrants for one meeting, and there are 1"
    await either.ReviewEntrant(organiser, **ids, entrant=3, approve=True)
    for name in ("ReviewEntrant", "StartTournament", "PauseTournament", "CancelTournament"):
        assert (await refused(either.call(name, ann, ids))).reason == "ORGANISER_ONLY"
    started = (await either.StartTournament(organiser, **ids))["tournament"]
    assert [entrant["status"][15:] for entrant in started["entrants"]] == ["ENTERED", "REMOVED", "ENTERED"]
    assert (await refused(either.EnterTournament(await either.guest(), **ids))).reason == "ENTRIES_CLOSED"
    await either.CancelTournament(HOST_KEY, **ids)


async def test_thirty_enter_at_once_on_two_nodes(two_apis):
    tournament = (await create(two_apis[0], HOST_KEY, game="rose", club=True))["id"]
    tokens = [await two_apis[0].guest() for _ in range(30)]
    entries = await asyncio.gather(
        *[two_apis[n % 2].EnterTournament(t, tournamentId=tournament) for n, t in enumerate(tokens)]
    )
    assert sorted(entry["entrant"] for entry in entries) == list(range(1, 31))
    await two_apis[1].StartTournament(HOST_KEY, tournamentId=tournament)
    now = (await state(two_apis[0], tournament, lambda now: len(now.get("openTables", [])) == 7))[
        "tournament"
    ]
    assert sorted(
        now["byes"] + [entrant for table in now["openTables"] for entrant in table["entrants"]]
    ) == list(range(1, 31))
    await two_apis[0].CancelTournament(HOST_KEY, tournamentId=tournament)


async def test_pause_begins_no_table_and_cancel_aborts_those_in_play(api):
    ids = {
        "tournamentId": (await create(api, HOST_KEY, ["random"], **QUICK_GAME, boards=9, tablesAtOnce=2))[
            "id"
        ]
    }
    (token,) = await enter_people(api, ids["tournamentId"], 1)

    async def tables(count):
        now = await state(api, ids["tournamentId"], lambda now: len(now.get("openTables", [])) == count)
        return [table["tableId"] for table in now["tournament"].get("openTables", [])]

    await api.StartTournament(HOST_KEY, **ids)
    playing = await tables(2)
    await api.PauseTournament(HOST_KEY, **ids)
    for table in playing:
        await play_out(api, table, [token])
    assert (await state(api, ids["tournamentId"], lambda now: now.get("boardsPlayed") == 1))[
        "tournament"
    ].get("openTables") is None

    await api.StartTournament(HOST_KEY, **ids)
    interrupted = await tables(2)
    await api.PauseTournament(HOST_KEY, **ids, replayTables=True)
    await api.to_the_end(token, interrupted[0])
    await api.StartTournament(HOST_KEY, **ids)
    again = await tables(2)
    boards = [
        [(await api.view(token, table))["table"]["board"] for table in each] for each in (interrupted, again)
    ]
    assert boards[0] == boards[1] and not set(interrupted) & set(again)

    await api.CancelTournament(HOST_KEY, **ids)
    last = await to_the_end(api, ids["tournamentId"])
    assert (last["tournament"]["status"], last["tournament"]["boardsPlayed"]) == (
        "TOURNAMENT_STATUS_CANCELLED",
        1,
    )
    assert not any("faults" in row for row in last["standings"]["rows"])
    assert (await api.view(HOST_KEY, again[0]))["table"]["result"]["reason"] == "END_REASON_ABORTED"


async def test_a_club_evening_with_pairs_a_substitute_and_a_correction(api):
    director = await api.guest("Director")
    settings = {
        "game": "karnoeffel",
        "club": True,
        "entrants": "ENTRANTS_PAIRS",
        "rounds": 2,
        "options": {"max_deals": 1},
    }
    ids = {"tournamentId": (await create(api, director, **settings))["id"]}
    ann, bob, cy, di, eve = [await api.guest(name) for name in ("Ann", "Bob", "Cy", "Di", "Eve")]
    await api.EnterTournament(bob, **ids, code=(await api.EnterTournament(ann, **ids))["teamCode"])
    for token in (cy, di):
        await api.EnterTournament(token, **ids)
    await api.StartTournament(director, **ids)
    now = await state(api, ids["tournamentId"], lambda now: "openTables" in now)
    assert [row["entrant"]["name"] for row in now["standings"]["rows"]] == ["Ann & Bob", "Cy & Di"]
    table = now["tournament"]["openTables"][0]["tableId"]
    assert (await refused(api.StartTournament(director, **ids, round=2))).reason == "WRONG_ROUND"

    watching = api.WatchTable(eve, tableId=table)
    await anext(watching)
    await api.SeatSubstitute(director, **ids, entrant=1, substitute={"playerId": eve.partition(".")[0]})
    seated = await anext(watching)
    assert (seated["reset"], seated["view"]["seat"], len(seated["view"]["choices"])) == (True, 0, 5)
    await watching.aclose()
    assert (await refused(api.PlayMove(ann, tableId=table, turn=1, move="play KH"))).reason == "NOT_SEATED"
    await play_out(api, table, [eve, bob, cy, di])
    await state(api, ids["tournamentId"], lambda now: now["status"] == "TOURNAMENT_STATUS_BETWEEN_ROUNDS")

    assert (
        await refused(api.CorrectResult(director, **ids, result=1, points=[1, 2, 3, 4]))
    ).reason == "BAD_CORRECTION"
    assert (
        await refused(api.CorrectResult(cy, **ids, result=1, points=[0, 5, 0, 5]))
    ).reason == "ORGANISER_ONLY"
    await api.CorrectResult(director, **ids, result=1, points=[0, 5, 0, 5])
    top = (await state(api, ids["tournamentId"]))["standings"]["rows"][0]
    assert (top["entrant"]["name"], top["score"]["mean"], top["points"], top["corrected"]) == (
        "Cy & Di",
        5,
        1,
        True,
    )
    assert (await api.ListResults(ann, **ids))["results"][0]["tables"][0]["corrected"]

    for _ in range(2):
        await api.StartTournament(director, **ids, round=2)
    table = (await state(api, ids["tournamentId"], lambda now: "openTables" in now))["tournament"][
        "openTables"
    ][0]["tableId"]
    await api.SeatSubstitute(director, **ids, entrant=2, member=1, substitute={"bot": "greedy"})

    async def bot_sits():
        return "greedy" in [seat.get("bot") for seat in (await api.view(eve, table))["table"]["seats"]]

    await eventually(bot_sits)
    await play_out(api, table, [eve, bob, cy])
    assert (await to_the_end(api, ids["tournamentId"]))["tournament"]["boardsPlayed"] == 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"game": "scarto", "entrants": "ENTRANTS_PAIRS"}, "scarto for 3 has no partnerships"),
        (
            {"game": "rose", "entrants": "ENTRANTS_ALONE", "format": "FORMAT_KNOCKOUT"},
            "partners in rose score alike",
        ),
        (
            {"game": "rose", "dealing": "DEALING_FIELD", "format": "FORMAT_GAUNTLET"},
            "the field cannot be compared",
        ),
        ({"game": "rose", "club": True, "dealing": "DEALING_ROTATED"}, "the same packs twice"),
        ({"game": "rose", "sequentialTest": {}}, "a margin above 0"),
        ({"game": "rose", "boards": -1}, "boards must be from 1 to 1000000"),
        ({"game": "rose", "options": {"max_deals": 3}}, "ask for whole matches"),
        ({"game": "rose", "seats": 3}, "rose is played by 4 players"),
    ],
)
async def test_settings_that_do_not_fit_are_refused(api, settings, words):
    refusal = await refused(api.CreateTournament(HOST_KEY, settings=settings))
    assert refusal.code == "INVALID_ARGUMENT" and words in refusal.message


async def test_an_entrant_must_have_all_its_players_and_an_organiser_only_so_many_tournaments(api):
    organiser = await api.guest()
    made = await create(api, organiser, ["random"], game="scarto")
    assert (made["playersPerEntrant"], made["settings"]["clock"]["onTimeout"]) == (2, "ON_TIMEOUT_FORFEIT")
    await enter_people(api, made["id"], 1)
    assert (
        await refused(api.StartTournament(organiser, tournamentId=made["id"]))
    ).message == "entrant 2 has 1 of its 2 players"
    for _ in range(19):
        await create(api, organiser, game="scarto")
    assert (await refused(create(api, organiser, game="scarto"))).reason == "TOO_MANY_TOURNAMENTS"
    await api.CancelTournament(organiser, tournamentId=made["id"])
    assert await create(api, organiser, game="scarto")


async def test_a_finished_tournament_goes_after_its_time_and_an_unstarted_one_is_cancelled(tmp_path):
    with NodeProcess(tmp_path, "--idle-timeout", 1, "--retention", 2) as node:
        async with Client(node.address, HOST_KEY) as host:
            tournament = await host.tournaments.create(pb.TournamentSettings(game="rose"))
            assert [news async for news in host.tournaments.watch(tournament.id)][
                -1
            ].tournament.status == pb.TOURNAMENT_STATUS_CANCELLED
            with pytest.raises(CardhallError, match="there is no tournament"):
                await eventually(lambda: is_gone(host, tournament.id))


async def is_gone(host, tournament):
    return not await host.tournaments.standings(tournament)


@pytest.mark.long
async def test_eight_bots_on_two_nodes_though_a_node_dies_and_three_bots_fail(tmp_path):
    hang = threading.Event()
    bad = {
        "crashes": lambda self, turn: 1 / 0,
        "hangs": lambda self, turn: hang.wait(),
        "rubbish": lambda self, turn: "\ud800" * 10**6,
    }
    bots = {f"good {n}": load_bot("random") for n in range(5)} | {
        name: type(name, (), {"choose": how}) for name, how in bad.items()
    }
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, store=redis.url) as victim,
        NodeProcess(tmp_path, store=redis.url) as heir,
    ):
        async with Client([victim.address, heir.address], HOST_KEY) as host:
            settings = json_format.ParseDict(
                QUICK_GAME | {"boards": 3, "clock": {"moveTime": "8s"}}, pb.TournamentSettings()
            )
            tournament = (await host.tournaments.create(settings)).id
            tokens = {name: await enter_bot(host, tournament, name) for name in bots}
            entrants = [
                asyncio.create_task(run_entrant(host, bots[name], tournament, tokens[name])) for name in bots
            ]
            await host.tournaments.start(tournament)
            try:
                async for news in host.tournaments.watch(tournament):
                    if news.tournament.boards_played >= 10:
                        victim.kill()
            finally:
                hang.set()
            await asyncio.gather(*entrants)
            results = await host.tournaments.results(tournament)
    rows = {row.entrant.name: row for row in news.standings.rows}
    assert victim.process.returncode == -9 and news.tournament.status == pb.TOURNAMENT_STATUS_FINISHED
    assert [(row.score.boards, row.faults) for name, row in rows.items() if name not in bad] == [(12, 0)] * 5
    assert all(
        rows[name].faults >= 3 and rows[name].place > 5 and rows[name].score.mean == -201 for name in bad
    )
    assert all(rows[name].entrant.status == pb.ENTRANT_STATUS_WITHDRAWN for name in bad)
    counted = Counter(
        (tuple(score.entrant for score in result.scores), result.board)
        for result in results
        if len(result.scores) == 2
    )
    assert {key: times for key, times in counted.items() if key[0][1] <= 5} == {
        (pair, board): 1 for pair in combinations(range(1, 6), 2) for board in (1, 2, 3)
    }


async def test_a_table_that_is_to_be_replayed_keeps_its_cards_closed(api):
    ids = {
        "tournamentId": (
            await create(api, HOST_KEY, ["random"], **QUICK_GAME, boards=1, dealing="DEALING_SINGLE")
        )["id"]
    }
    (token,) = await enter_people(api, ids["tournamentId"], 1)
    await api.StartTournament(HOST_KEY, **ids)
    table = (await state(api, ids["tournamentId"], lambda now: "openTables" in now))["tournament"][
        "openTables"
    ][0]["tableId"]
    await api.PauseTournament(HOST_KEY, **ids, replayTables=True)
    await api.to_the_end(token, table)
    assert (await refused(api.GetRecord(token, tableId=table))).reason == "BOARD_SEALED"
    await api.CancelTournament(HOST_KEY, **ids)
    await to_the_end(api, ids["tournamentId"])
    assert (await api.GetRecord(token, tableId=table))["record"]["ending"] == {"reason": "aborted"}


async def test_a_substitute_on_a_play_stream_is_told_of_the_table_in_play(api, node):
    ids = {"tournamentId": (await create(api, HOST_KEY, ["random"], **QUICK_GAME, club=True))["id"]}
    await enter_people(api, ids["tournamentId"], 1)
    await api.StartTournament(HOST_KEY, **ids)
    await state(api, ids["tournamentId"], lambda now: "openTables" in now)
    async with Client(node.address) as client:
        player = await client.create_guest()
        async with aclosing(client.play().batches()) as batches:
            await anext(batches)
            await api.SeatSubstitute(HOST_KEY, **ids, entrant=2, substitute={"playerId": player.id})
            assert await anext(batch.joined[0].seat async for batch in batches if batch.joined) == 1
    await api.CancelTournament(HOST_KEY, **ids)
