"""HAProxy, two nodes, Redis and Prometheus, from the files that Compose uses."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, aclosing, closing
from functools import partial
from types import SimpleNamespace

import httpx
import psutil
import pytest
import redis

from cardhall.client import Client
from deploy.cluster import DEPLOY, NODES, Cluster, ClusterError, Ports
from tests.support.api import GrpcApi, HttpApi, Refused, events_of, refused
from tests.support.nodes import HOST_KEY, clean_environment
from tests.support.redis_servers import find_program, free_port, wait_until

pytestmark = pytest.mark.deploy


def free_ports():
    return Ports(*[free_port() for _ in Ports._fields])


def front_of(ports):
    return SimpleNamespace(address=f"127.0.0.1:{ports.grpc}", http=f"http://127.0.0.1:{ports.http}")


def get(port, path, **query):
    return httpx.get(f"http://127.0.0.1:{port}{path}", params=query, trust_env=False, timeout=30)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), free_ports(), HOST_KEY) as running:
        yield running


async def watch_by_grpc(front, table):
    async with Client(front.address, HOST_KEY) as client:
        return [event.number async for update in client.watch(table) for event in update.events]


async def watch_by_socket(front, table):
    return await watch_by_grpc(SimpleNamespace(address=front.http.replace("http", "ws")), table)


async def watch_by_http(front, table):
    messages = []
    async with HttpApi(front) as api:
        for _ in range(len(NODES) + 1):
            try:
                cursor = messages[-1]["cursor"] if messages else ""
                async for message in api.WatchTable(HOST_KEY, tableId=table, cursor=cursor):
                    messages.append(message)
                return [event["number"] for event in events_of(messages)]
            except Refused as ended:
                assert ended.reason == "SHUTTING_DOWN"
    raise AssertionError("the stream ended more often than a node did")


async def test_no_call_fails_while_each_node_is_replaced(cluster):
    front = front_of(cluster.ports)

    async def replace_nodes():
        for node in NODES:
            process = cluster.processes[node]
            await asyncio.to_thread(cluster.stop, node)
            assert process.returncode == 0
            await asyncio.to_thread(cluster.start_nodes, node)

    async def play(adapter, watch):
        async with adapter(front) as api:  # which repeats no call
            table, tokens = await api.seated(options={"max_deals": 1})
            watching, moves = asyncio.create_task(watch(front, table)), []
            while not replacing.done():
                if len(moves) < 70 and (await api.view(HOST_KEY, table))["turn"] == len(moves) + 1:
                    moves.append(await api.step(table, tokens))
                for _ in range(10):
                    assert "toAct" in await api.view(HOST_KEY, table)
                    await asyncio.sleep(0.02)
            while move := await api.step(table, tokens):
                moves.append(move)
            assert (await api.GetRecord(HOST_KEY, tableId=table))["record"]["moves"] == moves
            numbers = await watching
            assert numbers == list(range(numbers[0], numbers[-1] + 1)) and len(numbers) > len(moves)

    replacing = asyncio.create_task(replace_nodes())
    try:
        await asyncio.gather(
            play(GrpcApi, watch_by_grpc), play(HttpApi, watch_by_http), play(GrpcApi, watch_by_socket)
        )
    finally:
        await replacing


async def test_one_connection_through_the_proxy_carries_hundreds_of_streams(cluster):
    async with GrpcApi(front_of(cluster.ports)) as api, AsyncExitStack() as stack, asyncio.timeout(60):
        table = await api.table(HOST_KEY)
        for _ in range(300):
            await anext(await stack.enter_async_context(aclosing(api.WatchTable(HOST_KEY, tableId=table))))
        assert (await api.view(HOST_KEY, table))["table"]["id"] == table


NARROW_PROXY = """
global
    maxconn 200
    tune.h2.max-concurrent-streams 2
listen grpc
    mode http
    bind 127.0.0.1:{port} proto h2
    server node 127.0.0.1:{node} proto h2
"""


async def test_the_sdk_opens_more_connections_when_a_proxy_allows_few_streams(cluster, tmp_path):
    port, settings = free_port(), tmp_path / "haproxy.cfg"
    settings.write_text(NARROW_PROXY.format(port=port, node=cluster.ports.node1_grpc))

    def connections():
        return [each for each in psutil.Process().net_connections() if each.raddr and each.raddr.port == port]

    with subprocess.Popen([find_program("haproxy"), "-db", "-f", settings]) as proxy:
        try:
            wait_until(psutil.Process(proxy.pid).net_connections, "the proxy listens")
            async with Client(f"127.0.0.1:{port}", HOST_KEY) as host, asyncio.timeout(60):
                table = await host.create_table("munta", ["", ""])
                streams = [host.watch(table.id) for _ in range(40)]
                await asyncio.gather(*map(anext, streams))
                await host.abort_table(table.id)
                endings = [[update async for update in stream][-1] for stream in streams]
                assert all(ending.view.table.HasField("result") for ending in endings)
                assert 20 < len(connections()) < 25
        finally:
            proxy.terminate()


def ask_prometheus(cluster, path, **query):
    answer = get(cluster.ports.prometheus, f"/api/v1/{path}", **query).json()
    assert answer["status"] == "success", (query, answer)
    return answer["data"]


def test_the_dashboard_and_the_alerts_ask_for_what_a_node_has(cluster):
    ask = partial(ask_prometheus, cluster)
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    queries = [
        target["expr"].replace("$__rate_interval", "1m") for panel in panels for target in panel["targets"]
    ]
    alerts = [rule["query"] for group in ask("rules")["groups"] for rule in group["rules"]]
    assert alerts and queries
    for query in queries:
        ask("query", query=query)

    types = re.findall(r"# TYPE (\w+) (\w+)", get(cluster.ports.node1_metrics, "/metrics").text)
    exposed = {f"{name}_bucket" if kind == "histogram" else name for name, kind in types}
    named = set(re.findall(r"\b(?:cardhall|process)_\w+", " ".join(queries + alerts)))
    assert len(named) > 15 and named - exposed == set()
    wait_until(lambda: len(ask("query", query='up{job="cardhall"} == 1')["result"]) == 2, "both are scraped")


async def test_the_series_of_the_alerts_are_there_before_any_trouble_so_that_one_burst_counts(cluster):
    def found(query):
        return ask_prometheus(cluster, "query", query=query)["result"]

    groups = ask_prometheus(cluster, "rules")["groups"]
    alerts = {rule["name"]: rule["query"] for group in groups for rule in group["rules"]}
    selectors = set(re.findall(r"cardhall_\w+(?:{.*?})?", " ".join(alerts.values())))
    assert len(selectors) > 10
    wait_until(lambda: len(found("cardhall_ready")) == 2, "both are scraped")
    assert [each for each in selectors if len(found(f"count by (instance) ({each})")) < 2] == []
    assert not found(alerts["CardhallStoreFull"])

    password = re.search(r"requirepass (\w+)", (cluster.folder / "redis.conf").read_text())[1]
    with closing(redis.Redis("127.0.0.1", cluster.ports.redis, password=password)) as store:
        async with GrpcApi(front_of(cluster.ports)) as api:
            room = store.config_get("maxmemory")["maxmemory"]
            store.config_set("maxmemory", 1)
            refusal = await refused(api.guest())
            store.config_set("maxmemory", room)
    assert refusal.reason == "STORE_FULL"
    wait_until(lambda: found(alerts["CardhallStoreFull"]), "the alert's condition holds")


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = free_ports()._replace(node2_http=taken.getsockname()[1])
        with pytest.raises(ClusterError, match="--node2-http-port"), Cluster(tmp_path, ports):
            pass


async def test_the_command_serves_on_loopback_without_a_host_and_stops_on_ctrl_c():
    ports = free_ports()
    flags = [f"--{name.replace('_', '-')}-port={port}" for name, port in ports._asdict().items()]
    command = [sys.executable, DEPLOY / "cluster.py", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=clean_environment()) as process:
        try:
            assert "is serving" in process.stdout.readline()
            children = psutil.Process(process.pid).children()
            sockets = [found for child in children for found in child.net_connections()]
            listening = [found.laddr for found in sockets if found.status == psutil.CONN_LISTEN]
            assert {address.ip.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
            assert {address.port for address in listening} == set(ports[: ports.index(ports.redis2)])
            async with HttpApi(front_of(ports)) as api:
                assert (await refused(api.table(HOST_KEY))).reason == "TOKEN_INVALID"
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(90) == 0
    assert len(children) == 5 and not any(child.is_running() for child in children)
