"""Bad input gets a canonical code and a message that names the cause, and changes nothing."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardhall.v1.table_service_pb2 import CreateTableRequest
from tests.support.api import METHODS, GrpcApi, HttpApi, Refused, refused
from tests.support.nodes import HOST_KEY
from tests.support.sockets import SocketApi

AS_JSON = {"content-type": "application/json"}
AS_HOST = AS_JSON | {"authorization": f"Bearer {HOST_KEY}"}
THREE = [{}, {}, {}]
SCARTO = {"game": "scarto", "seats": THREE}
# Seat 0 holds hearts and the dealer, seat 2, holds the kings.
PACK = "2H 3H 4H 5H 6H 7H 8H 9H 10H T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17"


@pytest.mark.parametrize(
    ("request_", "reason", "words"),
    [
        (SCARTO | {"game": "scatro"}, "UNKNOWN_GAME", "did you mean 'scarto'?"),
        (SCARTO | {"game": "scarto" + " " * 1000}, "UNKNOWN_GAME", "there is no game"),
        (SCARTO | {"options": {"start_scores": "1,2,3" + " " * 1000}}, "BAD_OPTION", "3 whole numbers"),
        (SCARTO | {"game": ""}, "UNKNOWN_GAME", "The choices are: scarto"),
        (SCARTO | {"seats": [{}] * 4}, "BAD_SEAT_COUNT", "scarto is played by 3 players, not 4"),
        ({"game": "libera"}, "BAD_SEAT_COUNT", "3 or 4 players, not 0"),
        (SCARTO | {"seats": [{}, {}, {"bot": "randum"}]}, "UNKNOWN_BOT", "did you mean 'random'?"),
        (SCARTO | {"options": {"max_deal": 1}}, "BAD_OPTION", "did you mean 'max_deals'?"),
        (SCARTO | {"options": {"max_deals": 0}}, "BAD_OPTION", "from 1 to 10000, not 0"),
        (SCARTO | {"options": {"max_deals": 1.5}}, "BAD_OPTION", "a whole number"),
        (SCARTO | {"options": {"max_deals": True}}, "BAD_OPTION", "a whole number"),
        (SCARTO | {"options": {"first_dealer": 3}}, "BAD_OPTION", "from 0 to 2"),
        (SCARTO | {"options": {"fool": "joker"}}, "BAD_OPTION", "excuse or top_trump"),
        (SCARTO | {"options": {"fool": {"a": 1}}}, "BAD_OPTION", "nested too deeply"),
        (SCARTO | {"clock": {"moveTime": "-1s"}}, "BAD_CLOCK", "clock.moveTime must be from 0.001s"),
        (SCARTO | {"clock": {"increment": "1s"}}, "BAD_CLOCK", "needs one"),
        (
            SCARTO | {"clock": {"moveTime": "1s", "onTimeout": "ON_TIMEOUT_FOUL"}},
            "BAD_CLOCK",
            "scarto has no foul",
        ),
        (SCARTO | {"requestId": "x" * 129}, "TOO_LONG", "at most 128"),
    ],
)
async def test_a_bad_table_is_refused(either, request_, reason, words):
    token = await either.guest()
    refusal = await refused(either.CreateTable(token, **request_))
    assert (refusal.code, refusal.reason) == ("INVALID_ARGUMENT", reason)
    assert words in refusal.message
    assert await either.ListMyTables(token) == {}


async def test_only_the_host_presets_packs_and_they_must_be_packs(either):
    assert (
        await refused(either.CreateTable(await either.guest(), **SCARTO, packs=["2H"]))
    ).code == "PERMISSION_DENIED"
    for pack, words in [
        ("2H 2H", "pack 1: 2H is there twice"),
        ("1X", "pack 1: '1X' is no card"),
        ("2H " * 2000, "pack 1 has over 4000 characters"),
    ]:
        assert (await refused(either.CreateTable(HOST_KEY, **SCARTO, packs=[pack]))).message == words


async def test_a_bad_move_is_refused_and_changes_nothing(either):
    table, tokens = await either.seated("scarto", creator=HOST_KEY, packs=[PACK])
    before = await either.view(tokens[2], table)
    for token, turn, move, code, words in [
        (tokens[2], 1, "discard T21", "INVALID_ARGUMENT", "T3: T21 is an honour"),
        (tokens[2], 1, "discard 2H", "INVALID_ARGUMENT", "C7: you do not hold 2H"),
        (tokens[2], 1, "play T21", "INVALID_ARGUMENT", "T3: that is not open to you"),
        (tokens[2], 1, "discard 1X", "INVALID_ARGUMENT", "write it as: discard CARD"),
        (tokens[2], 1, "", "INVALID_ARGUMENT", "whose moves are: discard CARD, play CARD"),
        (tokens[2], 1, "x" * 201, "INVALID_ARGUMENT", "at most 200 characters"),
        (tokens[2], 0, "discard T20", "INVALID_ARGUMENT", "needs `turn`"),
        (tokens[0], 1, "discard 2H", "FAILED_PRECONDITION", "not your turn"),
        (await either.guest(), 1, "discard T20", "PERMISSION_DENIED", "no seat"),
        (HOST_KEY, 1, "discard T20", "PERMISSION_DENIED", "a player's token"),
    ]:
        refusal = await refused(either.PlayMove(token, tableId=table, turn=turn, move=move))
        assert (refusal.code, words in refusal.message) == (code, True), refusal
    after = await either.view(tokens[2], table)
    assert after | {"serverTime": 0} == before | {"serverTime": 0}


async def test_an_illegal_move_comes_with_its_phrase(either):
    table, tokens = await either.seated("scarto", creator=HOST_KEY, packs=[PACK])
    refusal = await refused(either.PlayMove(tokens[2], tableId=table, turn=1, move="discard FOOL"))
    phrase = {"key": "tarot.no_honour", "arguments": [{"name": "card", "card": "FOOL"}], "rule": "T3"}
    assert (refusal.reason, refusal.details["Phrase"]) == ("ILLEGAL_MOVE", phrase)
    if not isinstance(either, SocketApi):
        info = {"reason": "ILLEGAL_MOVE", "domain": "cardhall", "metadata": {"rule": "T3"}}
        assert refusal.details == {"ErrorInfo": info, "Phrase": phrase}


async def test_a_player_cannot_call_the_referees_foul(api):
    table, tokens = await api.seated("great-satire", [""] * 4)
    assert (
        await refused(api.PlayMove(tokens[0], tableId=table, turn=1, move="foul"))
    ).reason == "ILLEGAL_MOVE"


async def test_a_bad_seat_is_refused(either):
    ann, bob = await either.guest(), await either.guest()
    table = await either.table(ann, seats=["", "", "random"])
    await either.JoinTable(ann, tableId=table)
    for seat, reason in [(3, "BAD_SEAT"), (-1, "BAD_SEAT"), (0, "SEAT_TAKEN"), (2, "SEAT_TAKEN")]:
        assert (await refused(either.JoinTable(bob, tableId=table, seat=seat))).reason == reason
    assert (
        await refused(either.PlayMove(ann, tableId=table, turn=1, move="play 2H"))
    ).reason == "TABLE_WAITING"
    await either.JoinTable(bob, tableId=table)
    assert (await refused(either.JoinTable(await either.guest(), tableId=table))).reason == "TABLE_FULL"


@pytest.mark.parametrize("table", ["0" * 20, "{1}:player", "x" * 5000, "\n\x1b[2J"])
async def test_an_unknown_table_is_not_found(either, table):
    token = await either.guest()
    for name, method in METHODS.items():
        if "table_id" in method.input_type.fields_by_name and name not in (
            "DeclineInvitation",
            "ListAuditEntries",
        ):
            caller, fields = (
                HOST_KEY if name in ("AbortTable", "DeleteLine", "ListChatLines") else token,
                {"tableId": table},
            )
            streams = method.server_streaming
            call = (
                anext(either.stream(name, caller, fields)) if streams else either.call(name, caller, fields)
            )
            refusal = await refused(call)
            assert (name, refusal.code, refusal.reason) == (name, "NOT_FOUND", "UNKNOWN_TABLE")
            assert refusal.message.isprintable() and len(refusal.message) < 80


@pytest.mark.parametrize("name", ["x" * 65, "a\x1b[31m", "a\x00", "\u202eevil"])
async def test_a_bad_name_is_refused(either, name):
    assert (await refused(either.CreateGuest(name=name))).code == "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b", " \u200d \ufe0f", "\u2800", "\u0301", "\U000e0041"], ids=ascii
)
async def test_a_name_or_a_line_with_nothing_to_see_is_refused(api, name):
    token = await api.guest()
    for call, reason in (
        (api.CreateGuest(name=name), "BAD_NAME"),
        (api.Rename(token, name=name), "BAD_NAME"),
        (api.MintToken(HOST_KEY, userId="user", name=name), "BAD_NAME"),
        (api.CreateTournament(token, settings={"game": "rose", "name": name}), "BAD_NAME"),
        (api.Say(token, tableId=await api.table(token), text=name), "BAD_LINE"),
        (api.table(HOST_KEY, labels=[name]), "BAD_LABEL"),
    ):
        assert (await refused(call)).reason == reason


@pytest.mark.parametrize(
    "name", ["👩\u200d👩\u200d👧", "می\u200cخواهم", "क्\u200dष", "❤\ufe0f", "李"], ids=ascii
)
async def test_joiners_stay_inside_words_and_emoji(api, name):
    assert (await api.CreateGuest(name=name))["player"]["name"] == name


async def test_text_is_measured_before_it_is_normalised(api):
    """Normalised, it would be a character shorter."""
    accents = "a" + "\u0301" * 400 + "\u0316" * 400
    assert (
        await refused(api.CreateGuest(name=accents))
    ).message == "a name has at most 64 characters, not 801"
    assert (await api.CreateGuest(name="e\u0301" * 64))["player"]["name"] == "é" * 64


async def test_a_name_stays_text(either):
    for typed, kept in [("  Zoë\t<b>=1+1 {seat}", "Zoë <b>=1+1 {seat}"), ("", "Guest")]:
        guest = await either.CreateGuest(name=typed)
        assert (await either.GetSelf(guest["token"]))["player"] == {"id": guest["player"]["id"], "name": kept}


async def test_bad_paging_and_faces_are_refused(either):
    token = await either.guest()
    assert (await refused(either.ListGames(pageSize=-1))).reason == "BAD_PAGE"
    assert (await refused(either.ListGames(pageToken="x"))).reason == "BAD_PAGE"
    assert (await refused(either.ListMyTables(token, pageToken="x"))).reason == "BAD_PAGE"
    assert (
        await refused(either.view(token, await either.table(token), face="dutch"))
    ).reason == "UNKNOWN_FACE"


async def test_an_oversized_request_is_refused(either):
    refusal = await refused(either.CreateGuest(name="x" * 2_000_000))
    assert refusal.code == ("UNAVAILABLE" if isinstance(either, SocketApi) else "RESOURCE_EXHAUSTED")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b'{"game": "scarto"', "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[]", "not a JSON object"),
        (b'{"gaem": "scarto"}', 'no field named "gaem"'),
        (b'{"seats": 3}', "seats"),
        (b'{"game": "\\ud800"}', "game"),
        (b'{"clock": {"moveTime": 5}}', "moveTime"),
        (b'{"options": {"max_deals": 1' + b"0" * 400 + b"}}", "no CreateTableRequest"),
        (b'{"options":' + b'{"a":' * 200 + b"1" + b"}" * 201, "nested too deeply"),
        (b'{"options":{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}}", "nested too deeply"),
    ],
    ids=range(10),
)
async def test_a_body_that_is_no_request_is_refused(node, body, words):
    async with HttpApi(node) as http:
        refusal = await refused(http.call("CreateTable", HOST_KEY, body))
    assert (refusal.code, words in refusal.message) == ("INVALID_ARGUMENT", True), refusal


async def test_bytes_that_are_no_request_are_refused(api):
    request = CreateTableRequest(game="scarto")
    inner = request.options
    for _ in range(200):
        inner = inner.fields["a"].struct_value
    inner.fields["a"].number_value = 1
    for data in (b"\xff\xff\xff", request.SerializeToString()):
        refusal = await refused(api.call("CreateTable", HOST_KEY, data))
        assert (refusal.code, refusal.reason) == ("INVALID_ARGUMENT", "MALFORMED_REQUEST")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)
OPTIONS = st.dictionaries(
    st.sampled_from(["max_deals", "start_scores", "fool", "angel_high", "first_dealer"]), JSON
)
CURSORS = st.text(max_size=30) | st.from_regex(r"\d{1,40}-[0-9a-f]{0,16}", fullmatch=True)


@settings(max_examples=150, suppress_health_check=[HealthCheck.too_slow])
@given(options=OPTIONS, field=st.sampled_from(["clock", "seats", "packs", "botPace", "hints"]), value=JSON)
async def test_any_json_for_a_table_is_taken_or_clearly_refused(node, options, field, value):
    async with HttpApi(node) as http:
        for request in (SCARTO | {"options": options}, SCARTO | {field: value}):
            try:
                assert (await http.call("CreateTable", HOST_KEY, json.dumps(request).encode()))["table"]["id"]
            except Refused as refusal:
                assert refusal.code == "INVALID_ARGUMENT", refusal


@settings(max_examples=60)
@given(cursor=CURSORS.filter(bool))
async def test_any_cursor_that_the_log_lacks_gives_a_reset(node, cursor):
    async with GrpcApi(node) as api:
        table = await api.table(HOST_KEY, requestId="for-cursors")
        assert (await api.first(HOST_KEY, table, cursor=cursor))["cursorLost"]


@pytest.mark.parametrize(
    ("method", "headers", "body", "status", "words"),
    [
        ("GameService/ListGames", {}, "{}", 415, "needs the header content-type: application/json"),
        ("TableService/WatchTable", AS_JSON, "{}", 415, "content-type: application/connect+json"),
        ("GameService/ListGames", {"content-type": "application/grpc-web-text"}, "", 415, "mode=grpcweb"),
        ("GameService/ListGames", {"content-type": "application/grpc-web+thrift"}, "", 415, "needs the"),
        ("GameService/ListGames", {"content-type": "application/protobuf"}, "", 415, "needs the"),
        ("GameService/ListGame", AS_JSON, "{}", 404, "did you mean 'GameService/ListGames'?"),
        (
            "PlayerService/GetSelf",
            AS_JSON | {"authorization": b"Bearer \xff"},
            "{}",
            401,
            "the token is neither",
        ),
        (
            "TableService/CreateTable",
            AS_HOST,
            '{"seats": ["random"]}',
            400,
            "an entry of seats is not a JSON object",
        ),
        ("TableService/CreateTable", AS_HOST, '{"clock": 30}', 400, "clock is not a JSON object"),
    ],
)
async def test_common_mistakes_with_curl_are_told_their_cause(node, method, headers, body, status, words):
    async with HttpApi(node) as http:
        answer = await http.client.post(f"/cardhall.v1.{method}", headers=headers, content=body)
    assert answer.status_code == status and words in answer.json()["message"]
