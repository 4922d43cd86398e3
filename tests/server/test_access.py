"""Who may call what. A new method fails here until it has a row."""

import asyncio
from contextlib import aclosing

import pytest

from tests.support.api import METHODS, HttpApi, Refused, refused
from tests.support.nodes import HOST_KEY, NodeProcess

ANYONE, TOKEN, PLAYER, HOST = {"stranger", "guest", "host"}, {"guest", "host"}, {"guest"}, {"host"}
ALLOWED = {
    "ListGames": ANYONE,
    "GetRulebook": ANYONE,
    "GetCatalogue": ANYONE,
    "CreateGuest": ANYONE,
    "GetSelf": PLAYER,
    "CreateTable": TOKEN,
    "JoinTable": PLAYER,
    "LeaveTable": PLAYER,
    "Resign": PLAYER,
    "ListMyTables": PLAYER,
    "GetView": TOKEN,
    "PlayMove": PLAYER,
    "GetHints": PLAYER,
    "WatchTable": TOKEN,
    "ListSheetRows": TOKEN,
    "GetRecord": TOKEN,
    "Play": PLAYER,
    "ListPositions": TOKEN,
    "CheckRecord": TOKEN,
    "CreateTournament": TOKEN,
    "EnterTournament": PLAYER,
    "ReviewEntrant": TOKEN,
    "StartTournament": TOKEN,
    "PauseTournament": TOKEN,
    "CancelTournament": TOKEN,
    "SeatSubstitute": TOKEN,
    "CorrectResult": TOKEN,
    "GetStandings": TOKEN,
    "WatchTournament": TOKEN,
    "ListResults": TOKEN,
    "AbortTable": HOST,
    "BanPlayer": HOST,
    "RetryParkedWork": HOST,
}


async def outcome(api, name, token):
    """The code for an empty request."""
    try:
        if METHODS[name].server_streaming:
            requests = asyncio.Queue()
            requests.put_nowait({})
            async with aclosing(api.stream(name, token, requests if name == "Play" else {})) as stream:
                await anext(stream)
        else:
            await api.call(name, token, {})
    except Refused as refusal:
        return refusal.code
    return "OK"


@pytest.mark.parametrize("name", METHODS)
async def test_each_method_lets_in_only_those_in_its_row(either, name):
    if METHODS[name].client_streaming and isinstance(either, HttpApi):
        assert (await either.client.post("/cardhall.v1.TableService/" + name)).status_code == 404
        return
    for caller, token in {"stranger": None, "guest": await either.guest(), "host": HOST_KEY}.items():
        code = await outcome(either, name, token)
        if caller in ALLOWED[name]:
            assert code in ("OK", "INVALID_ARGUMENT", "NOT_FOUND")
        else:
            assert code == ("UNAUTHENTICATED" if caller == "stranger" else "PERMISSION_DENIED")


async def test_a_wrong_token_is_refused(either):
    token = await either.guest()
    for wrong in (token[:-1], token.partition(".")[0], "0" * 16 + token[16:], HOST_KEY + "x", "{0}:x.y"):
        assert (await refused(either.GetSelf(wrong))).reason == "TOKEN_INVALID"
    assert (await refused(either.GetSelf())).reason == "TOKEN_MISSING"


async def test_without_a_host_key_nobody_is_the_host(tmp_path):
    with NodeProcess(tmp_path, "--host-key", "") as node:
        for header in ("Bearer ", "Bearer", "Bearer " + HOST_KEY):
            async with HttpApi(node, {"authorization": header.strip()}) as http:
                assert (await refused(http.RetryParkedWork())).code == "UNAUTHENTICATED"


async def test_the_store_holds_no_token(node, api):
    player, _, secret = (await api.guest()).partition(".")
    files = b"".join(path.read_bytes() for path in node.folder.glob("cardhall.sqlite*"))
    assert player.encode() in files
    assert secret.encode() not in files and HOST_KEY.encode() not in files
