"""The flags and the hook that say what players may do."""

import asyncio
import re
import threading

import pytest

from cardhall.server.embedded import StartupError
from cardhall.server.moderation.hook import MAX_OWN_THREADS, Hook, PlayerCall
from cardhall.server.runtime.errors import ApiError
from cardhall.v1.chat_service_pb2 import SayRequest
from tests.examples.test_embedding import WORD_FILTER
from tests.support.api import eventually, refused
from tests.support.moderation import user_of
from tests.support.nodes import HOST_KEY
from tests.support.users import people, person, seat_all


async def test_only_the_games_on_offer_are_listed_and_begun(embedded):
    api = await embedded(games=" Seventeen and four, MUNTA,,munta\n")
    ann, bob = players = await people(api, 2)
    assert [game["id"] for game in (await api.ListGames())["games"]] == ["seventeen-and-four", "munta"]
    for call in (
        api.CreateTable(ann.token, game="Scarto", seats=[{}] * 3),
        api.CreateTable(HOST_KEY, game="scrato", seats=[{}] * 3),
        api.EnterQuickMatch(ann.token, game="scarto"),
        api.CreateTournament(ann.token, settings={"game": "scarto"}),
    ):
        refusal = await refused(call)
        assert refusal.reason == "UNKNOWN_GAME" and refusal.message.endswith("are: seventeen-and-four, munta")
    table = await seat_all(api, players, game="Munta")
    await api.Resign(ann.token, tableId=table)
    assert await api.Rematch(bob.token, tableId=table)


async def test_flags_keep_tables_tournaments_and_names_to_the_host(embedded):
    api = await embedded(no_player_tables=True, no_player_tournaments=True, no_renaming=True)
    guest, (_, user) = await person(api, "Support Team"), await user_of(api, "Bea")
    name = (await api.GetSelf(guest.token))["player"]["name"]
    assert re.fullmatch(r"Guest \d{3}", name)
    closed = (await api.ListGames())["closedCalls"]
    assert closed == ["CreateTable", "Rematch", "CreateTournament", "Rename", "ReportPlayer"]
    for method in closed[:4]:
        assert (await refused(api.call(method, user.token, {}))).reason == "HOST_ONLY"
    await seat_all(api, [guest, user], creator=HOST_KEY)
    await api.EnterQuickMatch(guest.token, game="munta")
    made = (await api.CreateTournament(HOST_KEY, settings={"game": "munta"}))["tournament"]
    entered = await api.EnterTournament(guest.token, tournamentId=made["id"], name="Support Team")
    assert entered["tournament"]["entrants"][0]["name"] == name


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"games": "scarto,rse"}, "--games: there is no game 'rse'; did you mean 'rose'?"),
        ({"hook": "rules.py"}, "--hook takes FILE.py:FUNCTION"),
        ({"hook": "no_such_rules.py:check"}, "No such file"),
        ({"hook": "json:check"}, "json has no function check"),
    ],
)
async def test_a_wrong_setting_stops_the_start(embedded, settings, words):
    with pytest.raises(StartupError, match=re.escape(words)):
        await embedded(**settings)


async def test_the_docs_word_filter_changes_and_refuses(embedded, tmp_path):
    (tmp_path / "rules.py").write_text(WORD_FILTER)
    api = await embedded(hook=f"{tmp_path}/rules.py:check", hook_timeout=60)
    refusal = await refused(api.CreateGuest(name="SUPPORT Team"))
    assert (refusal.reason, refusal.message) == ("REFUSED_BY_HOST", "That name is kept for our staff.")
    token = (await api.CreateGuest(HOST_KEY, name="Support"))["token"]
    said = await api.Say(token, tableId=await api.table(token), text="You Idiot!")
    assert said["line"]["text"] == "You ***!"


async def test_a_hook_that_fails_or_hangs_refuses_that_call_alone_and_sees_no_move(embedded):
    seen, release = [], threading.Event()

    def hook(call):
        seen.append((call.method, call.player_id, call.user_id))
        name = call.request.name if call.method == "Rename" else ""
        if name == "hangs":
            release.wait()
        elif name == "exits":
            raise SystemExit
        return False if name == "says no" else None

    api = await embedded(hook=hook, hook_timeout=60)
    (user, ann), bob = await user_of(api), await person(api)
    table = await seat_all(api, [ann, bob])
    hanging = asyncio.create_task(api.Rename(bob.token, name="hangs"))
    await eventually(lambda: asyncio.sleep(0, ("Rename", bob.id, "") in seen))
    for name in ("exits", "says no"):
        assert (await refused(api.Rename(ann.token, name=name))).reason == "HOOK_FAILED"
    await api.step(table, [ann.token, bob.token])
    await api.Resign(bob.token, tableId=table)
    assert (await api.GetSelf(ann.token))["player"]["name"] == "Ann" and not hanging.done()
    assert {method for method, _, _ in seen} == {"CreateGuest", "CreateTable", "JoinTable", "Rename"}
    assert ("Rename", ann.id, user) in seen
    release.set()
    await hanging


def saying(player, text=""):
    return PlayerCall("Say", SayRequest(text=text), player, "", "127.0.0.1")


async def test_one_callers_hanging_hooks_time_out_and_take_few_threads():
    begun, release = [], threading.Event()
    hook = Hook(lambda call: begun.append(call) or release.wait(), seconds=0.05)
    calls = [hook.check(saying("ann")) for _ in range(3 * MAX_OWN_THREADS)] + [hook.check(saying("bob"))]
    assert {each.reason for each in await asyncio.gather(*calls, return_exceptions=True)} == {"HOOK_FAILED"}
    await eventually(lambda: asyncio.sleep(0, len(begun) > MAX_OWN_THREADS))
    assert sorted(call.player_id for call in begun) == ["ann"] * MAX_OWN_THREADS + ["bob"]
    release.set()


async def test_an_async_hook_may_give_another_request_and_is_not_awaited_past_its_time():
    release = asyncio.Event()

    async def hook(call):
        try:
            return SayRequest(text="other") if call.request.text else await release.wait()
        finally:
            await (asyncio.sleep(0) if call.request.text else release.wait())  # it ignores its cancellation

    assert (await Hook(hook, seconds=60).check(saying("ann", "one"))).text == "other"
    with pytest.raises(ApiError, match="nothing was done"):
        await Hook(hook, seconds=0.05).check(saying("ann"))
    release.set()
