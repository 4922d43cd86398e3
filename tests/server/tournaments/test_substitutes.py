"""A substitute sees one hand in a deal, and never that of a player who is there."""

from hypothesis import given
from hypothesis import strategies as st

from cardhall.server.tables import decisions
from tests.support.api import events_of, eventually, first_where
from tests.support.paper_tables import paper_table, play, play_until, take
from tests.support.users import people

PLAYERS = ["ann", "bob", "eve"]


def reseat(table, wanted, connected=()):
    bots = ["" if player else "greedy" for player in wanted]
    take(table, decisions.reseat(table, 0, wanted, bots, frozenset(connected)))


def test_a_bot_in_between_opens_no_hand_but_the_seats_own_player_gets_it_back():
    table = paper_table("libera", PLAYERS)
    reseat(table, ["", "bob", "eve"], connected=["ann"])
    reseat(table, ["spy", "bob", "eve"])
    assert (table.players[0], table.next_players) == ("", {0: "spy"})
    reseat(table, PLAYERS)
    assert (table.players, table.next_players) == (PLAYERS, {})


@given(st.lists(st.tuples(st.permutations([*PLAYERS, "spy", "", ""]), st.integers(0, 12)), max_size=8))
def test_nobody_holds_two_seats_in_one_deal_and_in_the_end_all_sit_as_asked(steps):
    table, held = paper_table("munta", PLAYERS, options={"chips": 1000}), {}

    def note():
        for seat, player in enumerate(table.players):
            assert not player or held.setdefault((table.standing.deals, player), seat) == seat

    note()
    for order, moves in steps:
        reseat(table, order[:3])
        for _ in range(moves):
            note()
            play(table)
        note()
    deals = table.standing.deals
    play_until(table, lambda: table.standing.deals > deals)
    assert table.players == (steps[-1][0][:3] if steps else PLAYERS)


async def test_a_person_replaces_a_connected_player_from_the_next_deal(pair):
    one, other = pair
    director, *players = await people(one, 4)
    settings = {"game": "libera", "club": True, "options": {"max_deals": 2}, "clock": {"moveTime": "600s"}}
    ids = {
        "tournamentId": (await one.CreateTournament(director.token, settings=settings))["tournament"]["id"]
    }
    for player in players:
        await one.EnterTournament(player.token, **ids)
    await one.StartTournament(director.token, **ids)

    async def open_tables():
        return (await one.GetStandings(director.token, **ids))["tournament"].get("openTables")

    (opened,) = await eventually(open_tables)
    table, tokens = opened["tableId"], [players[each - 1].token for each in opened["entrants"]]
    replaced, coming = (
        one.WatchTable(tokens[0], tableId=table),
        other.WatchTable(director.token, tableId=table, presence=True),
    )
    await anext(replaced)
    await first_where(coming, lambda update: update.get("view", {}).get("connected") == [0])
    substitute = {"entrant": opened["entrants"][0], "substitute": {"playerId": director.id}}
    await other.SeatSubstitute(director.token, **ids, **substitute)

    told = await first_where(replaced, lambda update: "events" in update)
    assert events_of([told])[-1]["seatChanged"] == {"seat": 0, "change": "SEAT_CHANGE_SUBSTITUTE_NAMED"}
    assert told["view"]["table"]["seats"][0]["nextPlayer"] == {"id": director.id, "name": "P0"}
    assert [each["id"] for each in (await one.ListMyTables(director.token))["tables"]] == [table]
    while "lastDeal" not in (view := await other.view(director.token, table)):
        assert "seat" not in view
        await one.step(table, tokens)
    assert (
        view["seat"] == 0
        and (await first_where(coming, lambda update: "reset" in update))["view"]["seat"] == 0
    )
    last = await first_where(replaced, lambda update: "lastDeal" in update.get("view", {}))
    assert last["reset"] and "seat" not in last["view"]
    assert (await one.GetTable(director.token, tableId=table))["table"]["seats"][0]["player"][
        "id"
    ] == director.id
    await one.CancelTournament(director.token, **ids)
