import httpx
import psutil

from cardhall.client import Client
from tests.support.nodes import NodeProcess, run_cardhall
from tests.support.redis_servers import RedisServer, wait_until

ANY_PORTS = ["--grpc-port", "0", "--http-port", "0", "--metrics-port", "0"]


def listeners(node, port):
    def listens(process):
        try:
            return any(
                each.status == "LISTEN" and each.laddr.port == port for each in process.net_connections()
            )
        except psutil.Error:
            return False

    return [process for process in psutil.Process(node.process.pid).children() if listens(process)]


async def test_workers_share_the_ports_are_replaced_and_end_with_their_parent(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, "--workers", 2, "--metrics-port", 0, store=redis.url) as node,
    ):
        for _ in range(30):  # each on a new connection, so all go to one worker once in 500 million runs
            async with Client(node.address) as client:
                await client.create_guest()
        pages = [word for word in node.welcome_file.read_text().split() if word.endswith("/metrics")]
        timed = 'call_seconds_count{method="CreateGuest"}'
        assert [timed in httpx.get(page, trust_env=False).text for page in pages] == [True] * 2

        rival = ["--workers", 2, "--store", redis.url, *ANY_PORTS, "--grpc-port", node.grpc_port]
        assert f"port {node.grpc_port} is already in use" in run_cardhall("serve", *rival).stderr

        killed, _ = listeners(node, node.http_port)
        killed.kill()
        wait_until(lambda: any("started again" in line["event"] for line in node.log()), "its end is noticed")
        wait_until(lambda: len(listeners(node, node.grpc_port)) == 2, "it is replaced")
        assert node.is_ready()
        workers = listeners(node, node.grpc_port)
        assert node.terminate() == 0
        assert not any(worker.is_running() for worker in workers)


def test_workers_need_redis(tmp_path):
    run = run_cardhall("serve", "--workers", 2, *ANY_PORTS, cwd=tmp_path)
    assert run.returncode == 1 and "--workers needs Redis" in run.stderr
