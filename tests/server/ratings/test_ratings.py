import asyncio

import pytest
from openskill.models import PlackettLuce

from tests.support.api import GrpcApi, Refused, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer
from tests.support.users import people, seat_all


async def rating_after(api, player, matches):
    async def counted():
        ratings = (await api.GetRatings(player.token)).get("ratings", [])
        return next((rating for rating in ratings if rating["matches"] >= matches), None)

    return await eventually(counted)


async def pages(call, field, **fields):
    items, page = [], {"nextPageToken": ""}
    while "nextPageToken" in page:
        page = await call(HOST_KEY, pageToken=page["nextPageToken"], **fields)
        items += page.get(field, [])
    return items


async def test_partners_are_rated_as_a_team_and_leaving_loses(pair):
    one, other = pair
    players = await people(one, 4)
    unrated, aborted, table = [
        await seat_all(one, players, game="rose", rated=each) for each in (False, True, True)
    ]
    await one.Resign(players[0].token, tableId=unrated)
    await one.AbortTable(HOST_KEY, tableId=aborted)
    await one.Resign(players[1].token, tableId=table)
    model = PlackettLuce()
    winners, losers = model.rate([[model.rating(), model.rating()] for _ in range(2)])
    for seat, player in enumerate(players):
        rating, expected = await rating_after(other, player, 1), (losers if seat % 2 else winners)[0]
        assert (rating["mu"], rating["sigma"]) == pytest.approx((expected.mu, expected.sigma))
        assert rating["rating"] == round(1000 + 40 * (expected.mu - 3 * expected.sigma))
        assert (rating["matches"], rating.get("wins", 0)) == (1, 1 - seat % 2)
    (change,) = await pages(other.ListRatingHistory, "changes", game="Rose", playerId=players[1].id)
    assert (change["tableId"], change["before"]) == (table, 1000) and change["place"] > 1
    board = await pages(other.ListLeaderboard, "ratings", game="rose", pageSize=3)
    assert [each["rank"] for each in board] == list(range(1, len(board) + 1))
    assert [each["rating"] for each in board] == sorted((each["rating"] for each in board), reverse=True)
    assert {each.id for each in players} <= {each["player"]["id"] for each in board}


async def status_of(api, player, table):
    async def settled():
        rating = await api.GetMatchRating(player.token, tableId=table)
        return rating["status"] != "MATCH_RATING_PENDING" and rating

    return await eventually(settled)


async def test_whoever_runs_out_of_time_loses(api):
    players = await people(api, 2)
    table = await seat_all(api, players, game="ajnc", rated=True, clock={"moveTime": "4s"})
    movers, tokens = set(), [player.token for player in players]
    while (seat := (await api.mover_view(table, tokens))["toAct"]) not in movers:
        movers.add(seat)
        await api.step(table, tokens)
    result = (await api.to_the_end(HOST_KEY, table))[-1]["view"]["table"]["result"]
    assert (result["reason"], result["seat"]) == ("END_REASON_FORFEITED", seat)
    assert (await status_of(api, players[seat], table))["change"]["mu"] < 25


@pytest.mark.parametrize(
    ("game", "seats", "clock"),
    [
        ("munta", 2, {"moveTime": "0.001s"}),
        ("munta", 2, {"matchTime": "0.001s"}),
        ("minor-satire", 4, {"moveTime": "0.001s", "onTimeout": "ON_TIMEOUT_FOUL"}),
    ],
)
async def test_a_match_lost_on_time_before_a_move_is_not_rated(api, game, seats, clock):
    players = await people(api, seats)
    table = await seat_all(api, players, game=game, rated=True, clock=clock, options={"max_deals": 2})
    summary = (await api.to_the_end(HOST_KEY, table))[-1]["view"]["table"]
    assert "rated" not in summary and summary["result"]["remarks"][-1]["key"] == "table.not_rated"
    assert await status_of(api, players[0], table) == {"status": "MATCH_RATING_UNRATED"}


@pytest.mark.parametrize(
    ("clock", "fair"),
    [
        ({"moveTime": "4.999s"}, False),
        ({"bank": "59s"}, False),
        ({"bank": "1s", "increment": "60s"}, False),
        ({"matchTime": "10s"}, False),
        ({"moveTime": "5s"}, True),
        ({"bank": "30s", "increment": "3s"}, True),
    ],
    ids=str,
)
async def test_a_player_cannot_list_a_rated_table_with_a_hasty_clock(api, clock, fair):
    settings = {"game": "munta", "seats": ["", ""], "rated": True, "clock": clock}
    guest, public = await api.guest(), {"visibility": "VISIBILITY_PUBLIC"}
    assert await api.table(guest, **settings) and await api.table(HOST_KEY, **settings, **public)
    listing = api.table(guest, **settings, **public)
    assert await listing if fair else (await refused(listing)).reason == "BAD_CLOCK"


async def test_at_players_own_tables_only_five_matches_a_day_count_against_one_opponent(pair):
    one, other = pair
    ann, bob, *thirds = await people(one, 10)
    tables = [await seat_all(one, [ann, bob, third], rated=True) for third in thirds]
    await asyncio.gather(*[pair[n % 2].Resign(bob.token, tableId=table) for n, table in enumerate(tables)])
    statuses = [(await status_of(other, ann, table))["status"] for table in tables]
    assert sorted(statuses) == ["MATCH_RATING_COUNTED"] * 5 + ["MATCH_RATING_MET_TOO_OFTEN"] * 3
    for creator, opponent in ((HOST_KEY, bob), (ann.token, thirds[0])):
        table = await seat_all(one, [ann, opponent], creator, rated=True)
        await one.Resign(opponent.token, tableId=table)
        assert (await status_of(other, ann, table))["change"]["tableId"] == table
    assert (await rating_after(other, ann, 7))["matches"] == 7


@pytest.mark.parametrize(
    "extra",
    [
        {"hints": True},
        {"packs": ["AS"]},
        {"seats": ["", "", "search"]},
        {"options": {"start_scores": [10, 0, 0]}},
        {"clock": {"moveTime": "9s", "onTimeout": "ON_TIMEOUT_BOT_MOVES"}},
    ],
    ids=str,
)
async def test_what_would_help_one_seat_cannot_be_rated(api, extra):
    assert await api.table(HOST_KEY, "libera", **extra)
    assert (await refused(api.table(HOST_KEY, "libera", rated=True, **extra))).reason == "NOT_RATEABLE"


async def test_a_rated_table_has_a_clock_and_takes_no_bot(api):
    table = (await api.CreateTable(HOST_KEY, game="munta", seats=[{}, {}], rated=True))["table"]
    assert table["clock"] == {"moveTime": "60s", "onTimeout": "ON_TIMEOUT_FORFEIT"}
    assert (await refused(api.SeatBot(HOST_KEY, tableId=table["id"], seat=0))).reason == "NOT_RATEABLE"


async def test_fifty_matches_that_end_as_a_node_dies_move_a_rating_fifty_times(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, store=redis.url) as victim,
        NodeProcess(tmp_path, store=redis.url) as survivor,
    ):
        async with GrpcApi(victim) as doomed, GrpcApi(survivor) as safe:
            ann, *others = await people(safe, 51)
            rules = {"rated": True, "clock": {"moveTime": "3600s"}}
            tables = await asyncio.gather(*[seat_all(doomed, [ann, other], **rules) for other in others])

            async def end(number):
                request = {"token": others[number].token, "tableId": tables[number]}
                try:
                    await (doomed if number % 3 else safe).Resign(**request)
                    if number % 3:
                        victim.kill()  # with these results stored, and not yet rated
                except Refused:
                    await safe.Resign(**request)

            await asyncio.gather(*map(end, range(50)))
            await rating_after(safe, ann, 50)

            async def all_are_wrapped_up():
                notices = (await safe.ReadFeed(HOST_KEY, pageSize=1000))["notices"]
                return sum(each["kind"] == "NOTICE_KIND_FINISHED" for each in notices) == 50

            await eventually(all_are_wrapped_up)
            changes = await pages(
                safe.ListRatingHistory, "changes", game="munta", playerId=ann.id, pageSize=7
            )
            assert sorted(change["tableId"] for change in changes) == sorted(tables)
            assert [each["before"] for each in changes] == [each["after"] for each in changes[1:]] + [1000]
            rating = await rating_after(safe, ann, 50)
            assert (rating["matches"], rating["wins"], rating["rating"]) == (50, 50, changes[0]["after"])
            assert len(await pages(safe.ListLeaderboard, "ratings", game="munta")) == 51
