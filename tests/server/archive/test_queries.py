"""The archive's contract, without a node. Each test runs on both databases."""

import io
from itertools import groupby
from random import Random

import pytest

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.rows import ChatChanges, MatchFilter, Totals
from cardhall.server.archive.transfer import StorePart, check_empty, export_archive, import_archive
from cardhall.server.store import StoreError
from tests.support.made_up_matches import made_up_match
from tests.support.postgres import sql

PLAYERS = ["ann", "bea", "cid", "dan"]
GAMES = ["scarto", "munta"]
HOUR = 3_600_000


def add(engine, *matches):
    return engine.write(lambda db: db.matches.add(matches, HOUR))


def any_match(rng, table_id, version="1"):
    """Many end in the same millisecond, and some are aborted."""
    winner = rng.choice([0, 0, 0, 1, None])
    scores = [rng.randint(-99, 99) for _ in range(2)]
    when = 10 * HOUR + rng.randrange(25)
    return made_up_match(table_id, rng.choice(GAMES), rng.sample(PLAYERS, 2), when, winner, scores, version)


def in_order(matches, player):
    """The player's tables, oldest first, each with their seat."""
    tables = sorted((match.summary for match in matches), key=lambda t: (t.end_time.ToMilliseconds(), t.id))
    return [(t, n) for t in tables for n, seat in enumerate(t.seats) if seat.player.id == player]


def expected_totals(matches, player):
    for game in GAMES:
        own = [(t, n) for t, n in in_order(matches, player) if t.game == game and t.result.places]
        won = [n in t.result.winners for t, n in own]
        runs = [len(list(run)) * is_win for is_win, run in groupby(won)]
        if own:
            yield Totals(game, len(own), sum(won), sum(t.scores[n] for t, n in own), runs[-1], max(runs), 0)


async def test_statistics_are_exact_whatever_comes_late_twice_or_changed(engine):
    rng, current = Random(18), {}
    for batch in range(25):
        given = {}
        for table_id in (f"{rng.randrange(80):020}" for _ in range(6)):
            is_repeat = table_id in current and rng.random() < 0.6
            given[table_id] = current[table_id] if is_repeat else any_match(rng, table_id, str(batch))
        await add(engine, *given.values())
        current |= given
    assert await sql(engine.url, "SELECT count(*) FROM seats") == [(2 * len(current),)]
    await engine.write(lambda db: db.matches.remove(list(current)))
    for player in PLAYERS:
        found = await engine.read(lambda db, player=player: db.statistics.of(player))
        assert {each._replace(last_time=0) for each in found} == set(
            expected_totals(current.values(), player)
        )


@pytest.mark.parametrize("filters", [{}, {"game": "munta", "opponent": "bea", "since": 10 * HOUR + 5}])
async def test_pages_of_history_have_each_match_once(engine, filters):
    rng = Random(1)
    matches = [any_match(rng, f"{rng.getrandbits(80):020x}") for _ in range(90)]
    await add(engine, *matches)
    wanted, found = MatchFilter("ann", "", "", 0, (10 * HOUR + 22, ""))._replace(**filters), []
    expected = [
        table
        for table, seat in reversed(in_order(matches, "ann"))
        if wanted.since <= table.end_time.ToMilliseconds() < wanted.before[0]
        and wanted.game in ("", table.game)
        and wanted.opponent in ("", table.seats[1 - seat].player.id)
    ]
    while page := await engine.read(lambda db, wanted=wanted: db.matches.history(wanted, 2)):
        found += page
        wanted = wanted._replace(before=(page[-1].end_time.ToMilliseconds(), page[-1].id))
    assert found == expected and len(found) > 2


async def test_an_id_that_is_used_again_keeps_both_matches(engine):
    await add(engine, made_up_match("same", "munta", ["ann", "bea"], HOUR))
    await add(engine, made_up_match("same", "scarto", ["ann", "bea"], 5 * HOUR, version="2"))
    new, old = await engine.read(
        lambda db: db.matches.history(MatchFilter("ann", "", "", 0, (9 * HOUR, "")), 9)
    )
    assert (new.id, new.game, old.game) == ("same", "scarto", "munta")
    assert await engine.read(lambda db: db.matches.summary(old.id, 0)) == old


async def test_a_copier_that_was_overtaken_writes_nothing(engine):
    first, second = [await engine.write(lambda db: db.next_turn()) for _ in range(2)]
    match = made_up_match("late", "munta", ["ann", "bea"], HOUR)
    with pytest.raises(ArchiveUnavailable):
        await engine.write(lambda db: db.in_turn(first).matches.add([match], HOUR))
    with pytest.raises(ZeroDivisionError):
        await engine.write(lambda db: (db.in_turn(second).matches.add([match], HOUR), 1 / 0))
    assert await engine.read(lambda db: db.matches.versions(["late"])) == {}


async def test_what_arrives_about_a_deleted_player_is_left_out(engine):
    player = {"id": "ann", "name": "", "search_name": "", "banned": False, "silenced": False, "deleted": True}
    line = {"seat": 0, "text": "hello", "phrase_key": None, "time": HOUR}
    chat = ChatChanges("t", [line | {"id": who, "player_id": who} for who in ("ann", "bea")], [])
    await engine.write(lambda db: db.players.put([player]))
    await add(engine, made_up_match("t", "munta", ["ann", "bea"], HOUR))
    await engine.write(lambda db: db.chat.apply([chat]))
    for table in ("statistics", "chat_lines"):
        assert await sql(engine.url, f"SELECT player_id FROM {table}") == [("bea",)]


async def test_an_export_moves_every_row_to_the_other_database_or_none(engine, postgres, tmp_path):
    rng, out = Random(2), io.StringIO()
    matches = [any_match(rng, f"{number:020}") for number in range(120)]
    matches[0].summary.metadata["note"] = "a\0'; --"
    await add(engine, *matches)
    await export_archive(engine.url, out)
    other = (
        postgres.new_database() if engine.url.startswith("sqlite") else f"sqlite:///{tmp_path}/other.sqlite"
    )

    async def take_in(text):
        part = StorePart(io.StringIO(text))
        assert part.readline() == ""
        await import_archive(other, part)

    for damaged in (out.getvalue()[:-90], out.getvalue().replace("scarto", "scartu", 1)):
        with pytest.raises(StoreError, match="damaged"):
            await take_in(damaged)
    await check_empty(other)
    await take_in(out.getvalue().replace("\n", "\r\n"))
    with pytest.raises(StoreError, match="not empty"):
        await check_empty(other)
    await export_archive(other, again := io.StringIO())
    assert again.getvalue().splitlines()[:-1] == out.getvalue().splitlines()[:-1]
    assert await sql(other, "SELECT count(*) FROM seats") == [(240,)]
