"""Finding a tournament, leaving it, coming back, and pairing up."""

from cardhall.server.tournaments import commands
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
