"""What is particular to the WebSocket. The tests that take `either` cover what it shares."""

import asyncio
import json
import socket as sockets
import ssl
from contextlib import aclosing
from types import SimpleNamespace

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus

from cardhall.client import Client, run_bot
from cardhall.server.runtime.limits import MAX_CALLS_ON_SOCKET, MAX_FRAME_BYTES
from cardhall.v1.socket_pb2 import ClientFrame, ServerFrame
from tests.support.api import GrpcApi, ending_of, eventually, first_where, refused
from tests.support.certificates import privately_issued
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.sockets import SocketApi, exchange, open_socket

GAMES = {"method": "GameService/ListGames", "request": {"pageSize": 1}}


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    flags = ["--heartbeat", "0.5", "--stall-timeout", "3", "--cors-origins", "https://app.example"]
    with NodeProcess(tmp_path_factory.mktemp("impatient"), *flags, rate_limits=True) as node:
        yield node


def reaches(node, metric, value, **labels):
    async def has_it():
        return await asyncio.to_thread(node.metric, metric, **labels) == value

    return eventually(has_it)


async def test_a_token_holds_for_later_calls_until_another_is_given(node, api):
    ann, bob = await api.guest("Ann"), await api.guest("Bob")
    async with open_socket(node) as socket:
        answers = [
            await exchange(socket, id=0, method="PlayerService/GetSelf", **token)
            for token in ({}, {"token": ann}, {}, {"token": bob}, {}, {"token": ""}, {})
        ]
    told = [
        each["error"]["reason"] if "error" in each else each["response"]["player"]["name"] for each in answers
    ]
    assert told == ["TOKEN_MISSING", "Ann", "Ann", "Bob", "Bob", "TOKEN_MISSING", "TOKEN_MISSING"]
    assert {each["id"] for each in answers} == {0}


async def test_an_error_has_its_code_reason_and_request_id(node):
    view = {"method": "TableService/GetView", "token": HOST_KEY, "request": {"tableId": "0" * 16}}
    async with open_socket(node) as socket:
        error = (await exchange(socket, id=7, requestId="trace-7", **view))["error"]
    assert (error["code"], error["reason"], error["requestId"]) == ("not_found", "UNKNOWN_TABLE", "trace-7")
    assert [line["method"] for line in node.log() if line.get("request_id") == "trace-7"] == ["GetView"]


@pytest.mark.parametrize(
    ("frame", "call", "reason", "words"),
    [
        ("{", None, "MALFORMED_FRAME", "not JSON"),
        ("[1]", None, "MALFORMED_FRAME", "needs an id"),
        ("[" * 30_000, None, "MALFORMED_FRAME", "nested"),
        ({"id": 3, "request": {"seats": [{}] * 50_000}}, None, "MALFORMED_FRAME", "brackets"),
        (b"\xff\xfe\x00", None, "MALFORMED_FRAME", "not JSON"),
        ({"id": -1, **GAMES}, None, "MALFORMED_FRAME", "needs an id"),
        ({"id": True, **GAMES}, None, "MALFORMED_FRAME", "needs an id"),
        ({"id": 3, "metod": "x"}, 3, "MALFORMED_FRAME", "method"),
        ({"id": 3, "\ud800": "x"}, 3, "MALFORMED_FRAME", "field"),
        ({"id": 3, **GAMES, "request": "{}"}, 3, "MALFORMED_FRAME", "request must be an object"),
        ({"id": 3, **GAMES, "request": {"size": 1}}, 3, "MALFORMED_REQUEST", "size"),
        ({"id": 3, **GAMES, "token": "a" * 20_000}, 3, "TOO_LONG", "token"),
        ({"id": 3, "method": "PlayerService/GetSelf", "token": "\ud800"}, 3, "TOKEN_INVALID", "token"),
        ({"id": 3, "method": "GameService/ListGame"}, 3, "UNKNOWN_METHOD", "GameService/ListGame"),
        ({"id": 3, "method": "\ud800" * 50_000}, 3, "UNKNOWN_METHOD", "method"),
        ({"id": 3, "request": {}}, 3, "UNKNOWN_CALL", "no method"),
    ],
    ids=range(16),
)
async def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(node, frame, call, reason, words):
    async with open_socket(node) as socket:
        await socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        answer = json.loads(await socket.recv())
        assert (answer.get("id"), answer["error"]["reason"]) == (call, reason)
        assert words in answer["error"]["message"] and len(answer["error"]["message"]) < 2_000
        assert "response" in await exchange(socket, id=3, **GAMES)


async def test_binary_frames_have_the_same_shape(node):
    async with open_socket(node, "proto") as socket:
        for data in (b"\xff", b"", ClientFrame(id=0, method="GameService/GetCatalogue").SerializeToString()):
            await socket.send(data)
        *errors, answer = [ServerFrame.FromString(await socket.recv()) for _ in range(3)]
    assert [(each.HasField("id"), each.error.reason) for each in errors] == [(False, "MALFORMED_FRAME")] * 2
    assert answer.HasField("id") and b"table.sat" in answer.response


async def test_a_frame_may_come_in_fragments_but_not_past_the_limit(node):
    text = json.dumps({"id": 1, **GAMES})
    for too_long in (" " * (MAX_FRAME_BYTES + 1), [" " * 100_000] * 11):
        async with open_socket(node) as socket:
            await socket.send([text[:5], text[5:20], text[20:]])
            assert "response" in json.loads(await socket.recv())
            with pytest.raises(ConnectionClosed):
                await socket.send(too_long)
                await socket.recv()


async def test_cancelling_reusing_an_id_and_closing_each_end_a_stream(impatient):
    async with GrpcApi(impatient) as api, open_socket(impatient) as socket:
        table = await api.table(HOST_KEY)
        watch = {"method": "TableService/WatchTable", "token": HOST_KEY, "request": {"tableId": table}}
        for frame in ({"id": 1, **watch}, {"id": 2, **watch}, {"id": 3, **watch}):
            await socket.send(json.dumps(frame))
        await reaches(impatient, "open_streams", 3, method="WatchTable")
        for frame in ({"id": 1, "cancel": True}, {"id": 1, "cancel": True}, {"id": 2, **GAMES}):
            await socket.send(json.dumps(frame))
        frames = (json.loads(text) async for text in socket)
        ends = [await first_where(frames, lambda frame: "response" not in frame) for _ in range(2)]
        assert ends[0] == {"id": 1, "end": True}
        assert (ends[1]["id"], ends[1]["error"]["reason"]) == (2, "CALL_ID_IN_USE")
        await reaches(impatient, "open_streams", 1, method="WatchTable")
    await reaches(impatient, "open_streams", 0, method="WatchTable")
    await reaches(impatient, "open_sockets", 0)


async def test_one_socket_carries_play_and_a_watch_and_calls_at_once(node):
    async with SocketApi(node) as api:
        table, (token, _) = await api.seated("munta", ["", "greedy"], options={"max_deals": 2})
        watching = asyncio.create_task(api.to_the_end(HOST_KEY, table))
        requests, view = asyncio.Queue(), {}
        requests.put_nowait({})
        async with aclosing(api.stream("Play", token, requests)) as batches:
            while "winners" not in view and view.get("status") != "TABLE_STATUS_FINISHED":
                view = (await first_where(batches, lambda batch: "updates" in batch))["updates"][-1]["view"]
                for choice in view.get("choices", [])[:1]:
                    move = f"{choice['text']} {choice.get('amount', {}).get('min', '')}"
                    requests.put_nowait({"moves": [{"tableId": table, "turn": view["turn"], "move": move}]})
            requests.put_nowait({"moves": "none"})
            assert (await ending_of(batches)).reason == "MALFORMED_REQUEST"
        assert (
            (await watching)[-1]["view"]["scores"]
            == view["scores"]
            == (await api.view(token, table))["scores"]
        )


async def test_a_burst_of_frames_is_answered_whole_but_open_calls_are_limited(node, api):
    watch = {"method": "TableService/WatchTable", "token": HOST_KEY}
    watch["request"] = {"tableId": await api.table(HOST_KEY), "viewsOnly": True}
    async with open_socket(node, max_queue=None) as socket:
        for call in range(MAX_CALLS_ON_SOCKET + 1):
            await socket.send(json.dumps({"id": call, **watch}))
        answers = {}
        while len(answers) <= MAX_CALLS_ON_SOCKET:
            frame = json.loads(await socket.recv())
            answers[frame["id"]] = frame.get("error", {}).get("reason")
    assert {call: reason for call, reason in answers.items() if reason} == {
        MAX_CALLS_ON_SOCKET: "TOO_MANY_STREAMS"
    }


@pytest.mark.parametrize(
    ("how", "status"),
    [
        ({"origin": "https://app.example"}, 101),
        ({"origin": "own"}, 101),
        (
            {"origin": "https://cards.example", "additional_headers": {"x-forwarded-host": "cards.example"}},
            101,
        ),
        ({"subprotocols": None}, 101),
        ({"origin": "https://evil.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"subprotocols": ["chat"]}, 400),
    ],
)
async def test_who_may_open_one(impatient, how, status):
    how = how | ({"origin": impatient.http} if how.get("origin") == "own" else {})
    try:
        async with open_socket(impatient, **how) as socket:
            assert "response" in await exchange(socket, id=1, **GAMES)
        assert status == 101
    except InvalidStatus as refusal:
        assert refusal.response.status_code == status and refusal.response.body


async def test_a_wrong_path_and_a_plain_request_are_told_what_is_wrong(node):
    assert httpx.get(f"{node.http}/socket", trust_env=False).status_code == 426
    with pytest.raises(InvalidStatus, match="404"):
        await open_socket(SimpleNamespace(http=f"{node.http}/api"))


async def test_a_client_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(impatient):
    async with open_socket(impatient) as awake, open_socket(impatient) as asleep:
        asleep.transport.pause_reading()
        await reaches(impatient, "open_sockets", 1)
        assert "response" in await exchange(awake, id=1, **GAMES)
        asleep.transport.abort()


async def test_a_ping_is_answered_and_a_flood_of_them_closes_the_socket(node):
    async with open_socket(node) as socket:
        await (await socket.ping())
        socket.transport.write(b"\x89\x80\0\0\0\0" * 1_000)
        await socket.wait_closed()
    assert socket.close_code in (1006, 1008)  # a reset may overtake the node's reason


async def test_a_reader_who_stalls_is_dropped(impatient):
    before, small = impatient.metric("stalled_readers_total"), sockets.socket()
    small.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", impatient.http_port))
    async with open_socket(impatient, "proto", sock=small) as socket:
        socket.transport.pause_reading()
        for call in range(500):
            await socket.send(ClientFrame(id=call, method="GameService/GetCatalogue").SerializeToString())
        await reaches(impatient, "stalled_readers_total", before + 1)
        await reaches(impatient, "open_sockets", 0)
        socket.transport.abort()


async def test_signing_out_ends_a_stream_and_leaves_the_socket_open(node):
    async with SocketApi(node) as api:
        token = await api.guest()
        async with aclosing(api.WatchNotices(token)) as notices:
            await anext(notices)
            await api.SignOut(token)
            assert (
                (await ending_of(notices)).reason
                == (await refused(api.GetSelf(token))).reason
                == "TOKEN_INVALID"
            )


async def test_the_sdk_plays_over_tls_and_a_stopping_node_ends_its_streams_and_then_says_goodbye(tmp_path):
    class First:
        def choose(self, turn):
            return turn.choices[0]

    issued = privately_issued(tmp_path / "tls")
    with NodeProcess(tmp_path, "--tls-cert", issued.cert, "--tls-key", issued.key) as node:
        async with Client(node.socket.replace("ws", "wss"), tls=issued.authority.read_bytes()) as client:
            await client.create_guest()
            table = await client.create_table("scarto", ["", "random", "random"], options={"max_deals": 1})
            await client.join(table.id)
            (view,) = await run_bot(client, First, [table.id])
            assert sum(view.scores) == 130
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.load_verify_locations(issued.authority)
        secure = SimpleNamespace(http=node.http.replace("http", "https"))
        async with open_socket(secure, ssl=trust) as socket:
            await exchange(socket, id=1, method="LobbyService/WatchNotices", token=client.token)
            assert await asyncio.to_thread(node.terminate) == 0
            *_, last = [json.loads(text) async for text in socket]
        assert (last["error"]["reason"], socket.close_code) == ("SHUTTING_DOWN", 1001)
        assert [line for line in node.log() if line["level"] == "error"] == []
