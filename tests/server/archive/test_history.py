"""History, statistics and leaderboards through the SDK, and the docs' queries, on both databases."""

import re
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import pytest

from cardhall.client import Client
from cardhall.server.archive.sql.schema import metadata
from cardhall.server.ratings.ranks import period_of
from cardhall.v1 import rating_service_pb2 as pb
from tests.support.api import refused
from tests.support.archiving import id_of, resigned, until_rows
from tests.support.nodes import HOST_KEY
from tests.support.postgres import sql

PAGE = (Path(__file__).parents[3] / "docs" / "archive.md").read_text()


async def test_a_player_has_a_past_and_the_docs_queries_find_it(archiving, archiving_node):
    ann, bea, cid = [await archiving.guest(name) for name in ("Runner", "Bea", "Cid")]
    tables = [await resigned(archiving, ann, [ann, bea], who, rated=True) for who in (bea, bea, bea, ann)]
    tables.append(await resigned(archiving, ann, [ann, cid], cid))
    tables.append(await archiving.table(ann, "ajnc", ["", "random"]))
    await archiving.JoinTable(ann, tableId=tables[-1])
    await archiving.Resign(ann, tableId=tables[-1])
    url, own = archiving_node.archive, f"WHERE player_id = '{id_of(ann)}'"
    await until_rows(url, f"SELECT sum(matches) FROM statistics {own}", [(6,)])
    await until_rows(url, f"SELECT matches FROM ratings {own}", [(4,)])

    async with Client(archiving_node.address, ann) as client:

        async def matches(**filters):
            return [table.id async for table in client.ratings.matches(**filters)]

        statistics = await client.ratings.statistics(ranks=True)
        munta = statistics["munta"]
        assert list(statistics) == ["ajnc", "munta"] and not statistics["ajnc"].HasField("rating")
        assert (munta.matches, munta.wins, munta.best_run, munta.run, munta.mean_score) == (5, 4, 3, 1, 100)
        assert (munta.rating.matches, munta.rating.rank > 0) == (4, True)
        assert (await client.ratings.statistics(id_of(cid)))["munta"].wins == 0
        assert await matches() == tables[::-1]
        assert await matches(game=" Munta ", opponent_id=id_of(bea).upper()) == tables[3::-1]
        middle = (await client.lobby.get(tables[2])).table.end_time.ToDatetime(UTC)
        assert (await matches(since=middle), await matches(before=middle)) == (tables[:1:-1], tables[1::-1])
    page = await archiving.ListMatches(HOST_KEY, playerId=id_of(ann), pageSize=4)
    rest = await archiving.ListMatches(ann, pageToken=page["nextPageToken"])
    assert [table["id"] for table in page["tables"] + rest["tables"]] == tables[::-1]
    assert rest["tables"][0]["seats"][1]["player"]["name"] == "Bea" and "nextPageToken" not in rest
    assert (await refused(archiving.ListMatches(bea, playerId=id_of(ann)))).reason == "HOST_ONLY"

    days, games, bots, feeders, runs = [
        await sql(url, query) for query in re.search("```sql\n(.*?);\n```", PAGE, re.DOTALL)[1].split(";")
    ]
    assert sum(day[1] for day in days) >= 6 and ("ajnc", 1, 0) in games
    assert bots == [("ajnc", "random", 1, 0)] and ("Runner", "munta", 3) in runs
    assert feeders == [(id_of(bea), id_of(ann), 3)]


async def test_the_leaderboard_around_a_player_and_for_a_period(archiving, archiving_node):
    game, tokens = "seventeen-and-four", [await archiving.guest() for _ in range(6)]
    for winner, loser in pairwise(tokens):
        await resigned(archiving, HOST_KEY, [winner, loser], loser, game, rated=True)
    url = archiving_node.archive
    await until_rows(url, f"SELECT sum(matches) FROM ratings WHERE game = '{game}'", [(10,)])
    async with Client(archiving_node.address, HOST_KEY) as client:
        whole = [rating async for rating in client.ratings.leaderboard(game)]
        for place, rating in enumerate(whole):
            assert await client.ratings.around(game, rating.player.id, 3) == whole[max(0, place - 1) :][:3]
            assert await client.ratings.around(game, rating.player.id, 1) == [rating]
        gains, months = dict.fromkeys(map(id_of, tokens), 0), []
        for ago in (0, 1):  # the test may run at a month's end
            months.append(
                [each async for each in client.ratings.leaderboard(game, period="month", periods_ago=ago)]
            )
            assert months[-1] == sorted(months[-1], key=lambda each: -each.gain)
            for each in months[-1]:
                gains[each.player.id] += each.gain
        assert gains == {rating.player.id: rating.rating - 1000 for rating in whole}
        await archiving.BanPlayer(HOST_KEY, playerId=whole[0].player.id)
        listed = f"SELECT count(sort_key) FROM ratings WHERE game = '{game}'"
        await until_rows(url, listed, [(5,)])
        ranks = [
            (await client.ratings.statistics(each.player.id, ranks=True))[game].rating.rank for each in whole
        ]
        assert ranks == [0, 1, 2, 3, 4, 5]


async def test_bad_requests_get_clear_errors(archiving):
    token = await archiving.guest()
    for name, fields, reason in [
        ("ListMatches", {"pageToken": "x"}, "BAD_PAGE"),
        ("ListMatches", {"game": "chess"}, "UNKNOWN_GAME"),
        ("ListMatches", {"opponentId": "%' OR 1"}, "UNKNOWN_PLAYER"),
        ("GetStatistics", {"playerId": "nobody"}, "UNKNOWN_PLAYER"),
        ("ListLeaderboard", {"game": "munta", "periodsAgo": 1}, "BAD_SETTING"),
        ("ListLeaderboard", {"game": "munta", "period": 1, "periodsAgo": 13}, "BAD_SETTING"),
        ("GetTable", {"invitationCode": "AAAA-AAAA-AAAA"}, "UNKNOWN_TABLE"),
    ]:
        assert (await refused(archiving.call(name, token, fields))).reason == reason
    far = {"since": "0001-01-01T00:00:00Z", "before": "9999-12-31T23:59:59Z", "pageToken": "9" * 14 + "-a"}
    assert await archiving.ListMatches(token, **far) == {}


@pytest.mark.parametrize(
    ("period", "ago", "days"),
    [
        (pb.PERIOD_DAY, 0, ("2024-03-31", "2024-04-01")),
        (pb.PERIOD_WEEK, 1, ("2024-03-18", "2024-03-25")),
        (pb.PERIOD_MONTH, 1, ("2024-02-01", "2024-03-01")),
        (pb.PERIOD_MONTH, 3, ("2023-12-01", "2024-01-01")),
    ],
)
def test_periods_follow_the_calendar(period, ago, days):
    def milliseconds(time):
        return int(datetime.fromisoformat(f"{time}Z").timestamp() * 1000)

    sunday = milliseconds("2024-03-31T23:59")
    assert period_of(period, ago, sunday) == tuple(milliseconds(f"{day}T00:00") for day in days)


def test_the_docs_list_the_public_columns():
    rows = [
        re.findall(r"`(\w+)`", line)
        for line in PAGE.partition("## Asking in SQL")[2].splitlines()
        if line[:3] == "| `"
    ]
    private = {"check_time", "outcomes", "sort_key"}
    assert {table: columns for table, *columns in rows} == {
        name: [column for column in table.c.keys() if column not in private]  # noqa: SIM118
        for name, table in metadata.tables.items()
        if not name.startswith("cardhall_")
    }
