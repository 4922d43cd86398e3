"""Finding a tournament, leaving it, coming back, and pairing up."""

from cardhall.server.tournaments import commands
from cardhall.server.tournaments.state import Member
from tests.support.api import refused
from tests.support.nodes import HOST_KEY
from tests.support.paper_tournament import entered
from tests.support.users import people

PAIRS = {"game": "rose", "club": True, "entrants": "ENTRANTS_PAIRS"}


async def create(api, token, **settings):
    return (await api.CreateTournament(token, settings=PAIRS | settings))["tournament"]


def standing(answer):
    entrants = answer["tournament"].get("entrants", [])
    return {each["name"]: each["status"][15:] for each in entrants if "REMOVED" not in each["status"]}


async def test_an_entrant_leaves_comes_back_and_finds_a_partner(api):
    ann, bob, eve = await people(api, 3)
    ids = {"tournamentId": (await create(api, HOST_KEY))["id"]}
    code = (await api.EnterTournament(ann.token, **ids))["teamCode"]
    await api.EnterTournament(bob.token, **ids)
    for _ in range(2):
        assert standing(await api.EnterTournament(bob.token, **ids, code=code)) == {"P0 & P1": "ENTERED"}
    await api.EnterTournament(eve.token, **ids)
    assert (await refused(api.EnterTournament(eve.token, **ids, code=code))).reason == "TEAM_FULL"
    for _ in range(2):
        assert standing(await api.LeaveTournament(ann.token, **ids)) == {"P1": "ENTERED", "P2": "ENTERED"}
    await api.ReviewEntrant(HOST_KEY, **ids, entrant=3)
    for player in (eve, ann):
        answer = await api.EnterTournament(player.token, **ids)
    assert standing(answer) == dict.fromkeys(["P0", "P1", "P2"], "ENTERED")

    await api.StartTournament(HOST_KEY, **ids)
    after = standing(await api.LeaveTournament(eve.token, **ids))
    assert after == {"P1 & P2": "WITHDRAWN", "P0 & greedy": "ENTERED"}


async def test_leaving_gives_the_entry_code_back_but_being_turned_away_does_not(api):
    (ann,) = await people(api, 1)
    made = await create(api, HOST_KEY, admission="ADMISSION_CODES")
    ids, code = {"tournamentId": made["id"]}, made["entryCodes"][0]
    await api.EnterTournament(ann.token, **ids, code=code)
    await api.LeaveTournament(ann.token, **ids)
    assert (
        await refused(api.ReviewEntrant(HOST_KEY, **ids, entrant=1, approve=True))
    ).message == "entrant 1 has left"
    number = (await api.EnterTournament(ann.token, **ids, code=code))["entrant"]
    await api.ReviewEntrant(HOST_KEY, **ids, entrant=number)
    assert (await refused(api.EnterTournament(ann.token, **ids, code=code))).reason == "BAD_CODE"
    assert standing(await api.EnterTournament(ann.token, **ids, code=made["entryCodes"][1])) == {
        "P0": "ENTERED"
    }


def test_coming_and_going_does_not_fill_a_tournament():
    tournament = entered(0, **PAIRS)
    for _ in range(2 * commands.MAX_ENTRANTS):
        commands.enter(tournament, "ann", "Ann", "")
        commands.leave(tournament, "ann")
    assert tournament.entrant(commands.enter(tournament, "bob", "Bob", "")).name == "Bob"


async def test_the_list_has_what_is_listed_and_ones_own(pair):
    one, other = pair
    ann, bob, eve = await people(one, 3)
    listed, hidden, over, left = [
        (await create(one, ann.token, listed=each))["id"] for each in (True, False, True, False)
    ]
    for tournament in (hidden, over, left):
        await one.EnterTournament(bob.token, tournamentId=tournament)
    await one.LeaveTournament(bob.token, tournamentId=left)
    await one.CancelTournament(ann.token, tournamentId=over)

    async def found(token, **fields):
        ids, page = set(), {"nextPageToken": ""}
        while "nextPageToken" in page:
            page = await other.ListTournaments(token, pageToken=page["nextPageToken"], pageSize=3, **fields)
            ids |= {each["id"] for each in page.get("tournaments", [])}
        return ids & {listed, hidden, over, left}

    assert (await found(eve.token), await found(eve.token, own=True)) == ({listed}, set())
    assert await found(bob.token, own=True) == {hidden, over}
    assert await found(ann.token, own=True) == {listed, hidden, over, left}
    assert await found(HOST_KEY, own=True) == {listed, hidden, left}
    for own in (False, True):
        assert (await refused(other.ListTournaments(eve.token, own=own, pageToken="x"))).reason == "BAD_PAGE"


async def test_a_replaced_player_is_named_keeps_the_tournament_and_gets_the_seat_back(api):
    director, ann, bob, eve = await people(api, 4)
    ids = {"tournamentId": (await create(api, director.token))["id"]}
    code = (await api.EnterTournament(ann.token, **ids, name="Ann & Co"))["teamCode"]
    await api.EnterTournament(bob.token, **ids, code=code)
    assert (await refused(api.StartTournament(director.token, **ids, bots=["none"]))).reason == "UNKNOWN_BOT"
    for _ in range(2):
        started = await api.StartTournament(director.token, **ids, bots=["random"])
        assert list(standing(started)) == ["Ann & Co & P2", "random"]

    async def seat(**substitute):
        answer = await api.SeatSubstitute(director.token, **ids, entrant=1, member=1, substitute=substitute)
        entrant = answer["tournament"]["entrants"][0]
        return entrant["memberNames"], entrant.get("replaced")

    replaced = [{"place": 1, "member": {"playerId": bob.id}, "name": "P2"}]
    assert await seat(bot="greedy") == (["Ann & Co", ""], replaced)
    assert await seat(playerId=eve.id) == (["Ann & Co", "P3"], replaced)
    assert len((await api.ListTournaments(bob.token, own=True))["tournaments"]) == 1
    assert await seat(playerId=bob.id) == (["Ann & Co", "P2"], None)
    await seat(playerId=eve.id)
    for player in (eve, eve, bob):
        after = (await api.LeaveTournament(player.token, **ids, giveSeatBack=True))["tournament"]["entrants"][
            0
        ]
        assert (after["memberNames"], after["status"]) == (["Ann & Co", "P2"], "ENTRANT_STATUS_ENTERED")
    await api.CancelTournament(director.token, **ids)


def test_a_deleted_players_name_goes_from_a_seat_that_they_hold_have_lent_or_have_left():
    tournament = entered(0, **PAIRS)
    for first, second in (("ann", "bob"), ("cy", "di")):
        number = commands.enter(tournament, first, f"Secret & {first}", "")
        commands.enter(tournament, second, "Secret", commands.team_code(tournament, number))
    commands.substitute(tournament, 1, 1, Member(player="eve", name="Secret"))
    commands.leave(tournament, "di")
    assert tournament.entrant(2).name == "Secret & cy"
    for player in ("ann", "bob", "cy", "eve"):
        commands.erase(tournament, player)
    assert "Secret" not in tournament.model_dump_json()


async def test_a_game_that_counts_in_tenths_says_so(api):
    made = [await create(api, HOST_KEY, game=game, entrants=0) for game in ("great-satire", "rose")]
    assert [each["pointUnit"] for each in made] == [0.1, 1]
