"""Who may call what. A new method fails here until it has a row."""

import asyncio
from contextlib import aclosing

import pytest
from google.protobuf.descriptor_pb2 import MethodOptions

from cardhall.v1.host_service_pb2 import Scope
from tests.support.api import METHODS, GrpcApi, HttpApi, Refused, refused
from tests.support.nodes import HOST_KEY, NodeProcess

SCOPES = {name.removeprefix("SCOPE_") for name in Scope.keys()[1:]}  # a key with each alone
SEAT = {"seated"}  # at a private table that the host made
WATCHERS = SEAT | {"spectator"}  # who has its code
ORGANISER = {"organiser"}  # of the tournament
PLAYERS = WATCHERS | ORGANISER | {"guest"}
BANNED = {"banned"}
HOST = {"host"}
ANYONE = {"stranger"} | BANNED | PLAYERS | HOST | SCOPES
ROWS = [
    (ANYONE, "ListGames GetRulebook GetCatalogue CreateGuest"),
    (PLAYERS, "GetSelf Rename RenewToken SignIn SignOut ListMyTables Play LeaveTable"),
    (PLAYERS, "DeclineInvitation WatchNotices EnterQuickMatch GetTicket CancelQuickMatch MutePlayer"),
    (PLAYERS, "EnterTournament LeaveTournament BlockPlayer ListBlockedPlayers"),
    (PLAYERS | BANNED, "DeleteSelf GetSanctions"),
    (PLAYERS | BANNED | HOST | {"READ", "PLAYERS"}, "ExportPlayer"),
    (PLAYERS | HOST | {"TABLES"}, "CreateTable ListTables ListPositions CheckRecord"),
    (PLAYERS | HOST | {"TABLES", "READ"}, "ListMatches"),
    (PLAYERS | HOST | {"TABLES", "PLAYERS", "READ"}, "GetRatings ListRatingHistory ListLeaderboard"),
    (PLAYERS | HOST | {"TABLES", "PLAYERS", "READ"}, "GetStatistics"),
    (PLAYERS | HOST | {"TOURNAMENTS"}, "CreateTournament GetStandings WatchTournament ListResults"),
    (PLAYERS | HOST | {"TOURNAMENTS"}, "ListTournaments"),
    (WATCHERS, "JoinTable Say ReportPlayer"),
    (WATCHERS | HOST | {"TABLES"}, "GetView WatchTable ListSheetRows GetRecord"),
    (WATCHERS | HOST | {"TABLES", "MODERATION"}, "GetTable"),
    (WATCHERS | HOST | {"MODERATION"}, "WatchChat"),
    (SEAT, "Resign PlayMove GetHints Rematch GetMatchRating"),
    (SEAT | HOST | {"TABLES"}, "InvitePlayer SeatBot"),
    (HOST | {"TABLES"}, "CloseTable"),
    (ORGANISER | HOST | {"TOURNAMENTS"}, "ReviewEntrant StartTournament PauseTournament CancelTournament"),
    (ORGANISER | HOST | {"TOURNAMENTS"}, "SeatSubstitute CorrectResult"),
    (HOST | {"TABLES", "MODERATION"}, "AbortTable"),
    (HOST | {"MODERATION"}, "BanPlayer SilencePlayer DeleteLine ResolveReport"),
    (HOST | {"MODERATION", "PLAYERS"}, "RenamePlayer"),
    (HOST | {"READ", "MODERATION", "PLAYERS"}, "FindPlayers GetPlayer"),
    (HOST | {"READ", "MODERATION", "TABLES"}, "ListPlayerTables"),
    (HOST | {"READ", "MODERATION", "TABLES", "OPERATIONS"}, "ListLiveTables"),
    (HOST | {"READ", "MODERATION"}, "ListChatLines ListReports"),
    (HOST | {"READ", "OPERATIONS"}, "GetHealth ListParkedJobs"),
    (HOST | {"READ"}, "ListAuditEntries"),
    (HOST | SCOPES, "GetOwnKey"),
    (HOST | {"PLAYERS"}, "MintToken RevokeTokens DeletePlayer"),
    (HOST | {"FEED"}, "ReadFeed WatchFeed ListFailedDeliveries RetryDeliveries"),
    (HOST | {"FEED", "TABLES"}, "WatchLabel"),
    (HOST | {"OPERATIONS"}, "RetryParkedWork"),
    (HOST, "CreateKey ListKeys RevokeKey"),
]
ALLOWED = {name: callers for callers, names in ROWS for name in names.split()}
FIELDS = {"SeatSubstitute": {"substitute": {"bot": "random"}}}


async def outcome(api, name, token, fields):
    try:
        if METHODS[name].server_streaming:
            async with aclosing(api.stream(name, token, fields)) as stream:
                await anext(stream)
        else:
            await api.call(name, token, fields)
    except Refused as refusal:
        return refusal.code
    return "OK"


async def cast(api):
    """Each caller's token, and the fields that name the host's table and the organiser's tournament."""
    made = await api.CreateTable(HOST_KEY, game="munta", seats=[{}] * 3, visibility="VISIBILITY_PRIVATE")
    names = {"tableId": made["table"]["id"], "invitationCode": made["invitationCode"]}
    tokens = {"stranger": None, "host": HOST_KEY} | {caller: await api.guest() for caller in PLAYERS | BANNED}
    await api.JoinTable(tokens["seated"], **names)
    await api.BanPlayer(HOST_KEY, playerId=tokens["banned"].partition(".")[0])
    made = await api.CreateTournament(tokens["organiser"], settings={"game": "munta"})
    return tokens, names | {"tournamentId": made["tournament"]["id"]}


@pytest.fixture(scope="module")
def keys(node):
    async def create():
        async with GrpcApi(node) as api:
            made = [
                api.CreateKey(HOST_KEY, name=f"{id(api)}-{each}", scopes=[f"SCOPE_{each}"]) for each in SCOPES
            ]
            return {scope: (await key)["secret"] for scope, key in zip(SCOPES, made, strict=True)}

    return asyncio.run(create())


def test_each_method_has_one_row():
    assert sorted(name for _, names in ROWS for name in names.split()) == sorted(METHODS)


def test_the_scope_for_reading_opens_no_call_that_changes_anything():
    opened = [METHODS[name] for name, callers in ALLOWED.items() if "READ" in callers and callers != ANYONE]
    assert {method.GetOptions().idempotency_level for method in opened} == {MethodOptions.NO_SIDE_EFFECTS}


@pytest.mark.parametrize("name", METHODS)
async def test_each_method_lets_in_only_those_in_its_row(keys, api, either, name):
    if METHODS[name].client_streaming and isinstance(either, HttpApi):
        assert (await either.client.post("/cardhall.v1.TableService/" + name)).status_code == 404
        return
    tokens, names = await cast(api)
    known = {field.json_name for field in METHODS[name].input_type.fields}
    codes = {}
    for caller, token in (tokens | keys).items():
        fields = {
            key: names[key]
            for key in known & names.keys()
            if key != "invitationCode" or caller == "spectator"
        }
        codes[caller] = await outcome(either, name, token, fields | FIELDS.get(name, {}))
    turned_away = {
        caller for caller, code in codes.items() if code in ("UNAUTHENTICATED", "PERMISSION_DENIED")
    }
    assert codes.keys() - turned_away == ALLOWED[name]
    assert all((codes[caller] == "UNAUTHENTICATED") == (caller == "stranger") for caller in turned_away)
    assert not {"INTERNAL", "UNIMPLEMENTED", "UNKNOWN"} & set(codes.values())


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
