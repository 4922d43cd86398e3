"""Three Redis servers and their Sentinels, from the script that Compose uses."""

import asyncio
import json
import shutil
from contextlib import ExitStack, closing

import pytest
import redis

from cardhall.client import Client
from deploy.cluster import SENTINELS, SERVERS, Cluster
from tests.deploy.test_cluster import free_ports
from tests.deploy.test_files import SECRETS, run
from tests.support.nodes import NodeProcess
from tests.support.redis_servers import wait_until

pytestmark = pytest.mark.deploy


def is_watched(cluster, sentinel):
    password = (cluster.folder / "redis-password").read_text()
    with closing(
        redis.Redis("127.0.0.1", getattr(cluster.ports, sentinel), password=password, protocol=2)
    ) as peer:
        state = peer.sentinel_master("cardhall")
    return (state["num-slaves"], state["num-other-sentinels"]) == (2, 2)


async def test_no_move_is_lost_though_the_primary_comes_back_at_once_without_its_disk(tmp_path):
    with ExitStack() as stack:
        cluster = stack.push(Cluster(tmp_path, free_ports(), replicated=True))
        cluster.start_store()
        wait_until(lambda: all(is_watched(cluster, each) for each in SENTINELS), "the Sentinels know all")
        settings = cluster.store_settings
        node = stack.enter_context(NodeProcess(tmp_path, store=settings["CARDHALL_STORE"], env=settings))
        async with Client(node.address) as client:
            await client.create_guest()
            table = (await client.create_table("scarto", ["random", "random", ""])).id
            await client.join(table)
            moved = await client.play_move(table, 1, (await client.get_view(table)).choices[0])
            cluster.processes[SERVERS[0]].kill()
            cluster.stop(SERVERS[0])
            shutil.rmtree(tmp_path / SERVERS[0])
            await asyncio.to_thread(cluster.start_replicated, SERVERS[0])
            assert (await client.resign(table)).turn >= moved.turn == 2
    assert "replicaof" in (tmp_path / SERVERS[0] / "server.conf").read_text()


def test_compose_gives_each_server_the_address_that_the_others_are_told():
    files = ("-f", "compose.yaml", "-f", "compose.replicated.yaml", "--env-file", "/dev/null")
    services = json.loads(run("docker-compose", *files, "config", "--format", "json", **SECRETS).stdout)[
        "services"
    ]
    node = services["node1"]["environment"]
    assert node["CARDHALL_WAIT_FOR_REPLICAS"] == "1" and node["CARDHALL_HOST_KEY"]
    for name in *SERVERS, *SENTINELS:
        service = services[name]
        host, _, port = service["command"][1].partition(":")
        assert service["networks"]["default"]["ipv4_address"] == host
        assert [volume["source"] for volume in service["volumes"]] == [name]
        assert f"{host}:{port}" in service["environment"]["SERVERS"] or host in node["CARDHALL_STORE"]
