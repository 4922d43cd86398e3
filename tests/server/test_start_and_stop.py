import asyncio
import base64
import sqlite3
import ssl
import subprocess
from contextlib import aclosing, closing

import grpc
import httpx
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from cardhall.cli.tournament.link import link_to
from cardhall.client import Client
from cardhall.v1.game_service_pb2 import ListGamesResponse
from tests.support.api import GrpcApi, HttpApi, envelope, eventually, frames_in, refused
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.redis_servers import free_port, wait_until

ANY_PORTS = ["--grpc-port", "0", "--http-port", "0", "--metrics-port", "0"]


def failure(folder, *flags, **how):
    run = run_cardhall("serve", *ANY_PORTS, *flags, cwd=folder, **how)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1), run.stderr
    return run.stderr


def test_a_node_says_where_it_listens_and_listens_on_loopback_only(node):
    welcome = node.welcome_file.read_text()
    assert all(
        part in welcome
        for part in (node.address, node.http, node.store, f"play scarto --server {node.address}")
    )
    assert HOST_KEY not in welcome
    listening = [
        each.laddr for each in psutil.Process(node.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert {address.ip.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    assert {address.port for address in listening} == {node.grpc_port, node.http_port, node.metrics_port}


@pytest.mark.parametrize("port", ["grpc", "http", "metrics"])
def test_a_port_that_another_node_has_is_refused(tmp_path, node, port):
    busy = getattr(node, f"{port}_port")
    message = failure(tmp_path, f"--{port}-port", busy)
    assert message == f"cardhall: port {busy} is already in use on 127.0.0.1; choose another --{port}-port\n"


def test_a_store_that_cannot_be_used_is_refused(tmp_path, node):
    message = failure(tmp_path, env={"CARDHALL_STORE": f"redis://:hunter2@127.0.0.1:{free_port()}"})
    assert "127.0.0.1" in message and "hunter2" not in message
    assert "sqlite:///" in failure(tmp_path, "--store", "postgres://127.0.0.1/x")
    assert "cardhall.sqlite" in failure(tmp_path, "--store", node.store)


def test_bad_settings_are_refused_by_the_name_of_their_flag(tmp_path):
    assert failure(tmp_path, "--http-port", "eighty").startswith(
        "cardhall: --http-port: Input should be a valid integer"
    )
    assert "--tls-cert and --tls-key go together" in failure(tmp_path, "--tls-cert", "cert.pem")
    assert "cannot use a.pem with b.pem for TLS" in failure(
        tmp_path, "--tls-cert", "a.pem", "--tls-key", "b.pem"
    )


async def test_grpc_has_health_and_reflection(node):
    async with grpc.aio.insecure_channel(node.address) as channel:
        health = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        asks = [reflection_pb2.ServerReflectionRequest(list_services="")]
        asks.append(reflection_pb2.ServerReflectionRequest(file_containing_symbol="cardhall.v1.TableService"))
        stub = reflection_pb2_grpc.ServerReflectionStub(channel)
        listed, described = [answer async for answer in stub.ServerReflectionInfo(iter(asks))]
    assert health.status == health.SERVING
    assert "cardhall.v1.TableService" in [service.name for service in listed.list_services_response.service]
    assert described.file_descriptor_response.file_descriptor_proto


async def test_http_speaks_grpc_web_and_gives_each_call_an_id(node):
    headers = {"content-type": "application/grpc-web+proto", "x-request-id": "trace-me-1"}
    async with HttpApi(node) as http:
        answer = await http.client.post(
            "/cardhall.v1.GameService/ListGames", content=envelope(b""), headers=headers
        )
        denied = await http.client.post(
            "/cardhall.v1.TableService/GetView", content=envelope(b""), headers=headers
        )
    (_, message), (_, trailers) = frames_in(answer.content)[0]
    assert ListGamesResponse.FromString(message).games[0].id == "scarto"
    assert b"grpc-status: 0" in trailers and b"grpc-status: 16" in denied.content
    assert answer.headers["x-request-id"] == "trace-me-1"
    logged = [(line["method"], line["code"]) for line in node.log() if line.get("request_id") == "trace-me-1"]
    assert logged == [("ListGames", "OK"), ("GetView", "UNAUTHENTICATED")]


async def test_a_client_of_grpc_webs_text_mode_is_told_in_that_mode_what_to_use(node):
    headers = dict.fromkeys(["content-type", "accept"], "application/grpc-web-text")
    async with HttpApi(node) as http:
        answer = await http.client.post(
            "/cardhall.v1.GameService/ListGames", content=base64.b64encode(envelope(b"")), headers=headers
        )
    assert (answer.status_code, answer.headers["content-type"]) == (415, "application/grpc-web-text")
    [(flags, trailers)], rest = frames_in(base64.b64decode(answer.content))
    assert (flags, rest) == (0x80, b"") and trailers.startswith(b"grpc-status: 12\r\ngrpc-message: ")
    assert b"mode=grpcweb" in trailers and "mode=grpcweb" in answer.headers["grpc-message"]


async def test_metrics_count_calls_moves_tables_and_streams(tmp_path):
    with NodeProcess(tmp_path, "--heartbeat", "0.1") as node:
        async with GrpcApi(node) as api, HttpApi(node) as http:
            table, tokens = await api.seated()
            await api.step(table, tokens)
            await refused(http.view(HOST_KEY, "0" * 20))
            async with aclosing(http.WatchTable(HOST_KEY, tableId=table)) as stream:
                opening = await anext(stream)
                assert await anext(stream) == {"cursor": opening["cursor"]}  # a heartbeat
                assert node.metric("open_streams") == 1

            async def closed():
                return node.metric("open_streams") == 0

            await eventually(closed)
        assert (
            node.metric("moves_total", game="scarto"),
            node.metric("live_tables"),
            node.metric("ready"),
        ) == (1, 1, 1)
        assert node.metric("calls_total", method="JoinTable", code="OK") == 3
        assert node.metric("calls_total", method="GetView", code="NOT_FOUND") == 1
        assert node.metric("call_seconds_count", method="PlayMove") == 1
        assert node.metric("store_seconds_count", operation="commit") >= 8


async def test_on_sigterm_a_node_stops_being_ready_ends_its_streams_and_exits(tmp_path):
    with NodeProcess(tmp_path, "--drain-delay", "2", "--shutdown-grace", "300") as node:
        async with GrpcApi(node) as api, HttpApi(node) as http:
            table, tokens = await api.seated(seats=["", "search:easy", ""])
            streams = [adapter.WatchTable(HOST_KEY, tableId=table) for adapter in (api, http)]
            streams.append(api.stream("Play", tokens[0], asyncio.Queue()))  # which never says a word
            endings = [asyncio.create_task(refused(read_all(stream))) for stream in streams]

            async def all_open():
                return node.metric("open_streams") == 3

            await eventually(all_open)
            exit_status = asyncio.create_task(asyncio.to_thread(node.terminate))
            await asyncio.to_thread(wait_until, lambda: not node.is_ready(), "the node is not ready")
            assert [(end.code, end.reason) for end in await asyncio.gather(*endings)] == [
                ("UNAVAILABLE", "SHUTTING_DOWN")
            ] * 3
            assert await exit_status == 0
        assert [line["level"] for line in node.log()] == ["info"] * len(node.log())
        async with GrpcApi(node.start()) as api:
            assert (await api.view(tokens[0], table))["seat"] == 0


async def read_all(stream):
    return [message async for message in stream]


def test_a_store_of_a_newer_format_is_refused_untouched(tmp_path):
    with NodeProcess(tmp_path) as node:
        node.terminate()
    with closing(sqlite3.connect(tmp_path / "cardhall.sqlite")) as database:
        database.execute("PRAGMA user_version = 999")
    before = (tmp_path / "cardhall.sqlite").read_bytes()
    assert "999" in failure(tmp_path)
    assert (tmp_path / "cardhall.sqlite").read_bytes() == before


async def test_tls_serves_both_ports_and_cors_only_the_listed_origins(tmp_path):
    key, cert = tmp_path / "key.pem", tmp_path / "cert.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        cert,
        *subject,
    ]
    subprocess.run(make, check=True, capture_output=True)
    flags = [
        "--tls-cert",
        cert,
        "--tls-key",
        key,
        "--cors-origins",
        "https://App.example/, https://b.example",
    ]
    with NodeProcess(tmp_path, *flags) as node:
        async with Client(node.address, tls=cert.read_bytes()) as client:
            assert (await client.create_guest("Ann")).name == "Ann"
            assert await link_to("abc", client) == f"https://127.0.0.1:{node.http_port}/#/tournament/abc"
        async with GrpcApi(node) as plain:
            assert (await refused(plain.ListGames())).code == "UNAVAILABLE"
        trust = ssl.create_default_context(cafile=cert)
        with httpx.Client(
            base_url=node.http.replace("http:", "https:"), verify=trust, trust_env=False
        ) as https:
            assert https.get("/readyz").text == "ready\n"
            for origin, allowed in [
                ("https://app.example", "https://app.example"),
                ("https://evil.example", None),
            ]:
                asks = {
                    "origin": origin,
                    "access-control-request-method": "POST",
                    "access-control-request-headers": "authorization",
                }
                answer = https.options("/cardhall.v1.GameService/ListGames", headers=asks)
                assert answer.headers.get("access-control-allow-origin") == allowed
