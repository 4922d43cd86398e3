"""The guides for an app and for a service, the embedded node, and the fixture for users' tests."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import httpx
import psutil
import pytest

from cardhall.client import BlockingClient
from cardhall.server.embedded import serve
from cardhall.server.runtime.errors import StartupError
from tests.support.nodes import CARDHALL, clean_environment
from tests.support.redis_servers import RedisServer, free_port, wait_until

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "embedding.md").read_text()
WORD_FILTER, EMBEDDED, WITH_WORKERS, USERS_TEST = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


def run(*command, cwd=None, **variables):
    environment = clean_environment(PATH=f"{Path(CARDHALL).parent}:{os.environ['PATH']}", **variables)
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_the_app_takes_two_players_through_a_rated_match(node):
    printed = run(sys.executable, ROOT / "clients/examples/app.py", node.address).stdout
    assert printed.count("sees: the match goes to") == 2
    assert sorted(re.findall(r"(\w+) is rated \d+", printed)) == ["Ann", "Bob"]


def test_the_service_signs_a_user_in_creates_her_table_and_gets_its_result(tmp_path):
    port = free_port()
    command = [sys.executable, ROOT / "clients/examples/service.py", str(port)]
    with (
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as service,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as web,
    ):
        try:
            next(line for line in service.stderr if "Uvicorn running" in line)
            steps = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)[1].replace(":8000", f":{port}")
            score = re.search(r"the match goes to .*\((-?\d+) :", run("bash", "-ec", steps).stdout)[1]
            assert wait_until(lambda: web.get("/results").json(), "the webhook") == [{"ann": int(score)}]
            assert web.post("/sign-in", headers={"user": "ann", "password": "guess"}).status_code == 401
            assert web.post("/tables").status_code == web.post("/webhook", json={}).status_code == 401
        finally:
            service.terminate()
        assert "Application shutdown complete" in service.stderr.read()


def test_an_embedded_node_leaves_the_programs_signals_logging_and_environment_alone(tmp_path):
    check = """
            assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
            assert not logging.root.handlers and not structlog.is_configured()
            logging.basicConfig(level="DEBUG", format="%(name)s %(message)s", stream=(told := io.StringIO()))
            await client.create_guest()
            assert 'cardhall {' in told.getvalue()
"""
    program = "import io, logging, signal, structlog\n" + EMBEDDED.replace("\n\nif __", f"{check}\nif __")
    done = run(sys.executable, "-c", program, cwd=tmp_path, CARDHALL_CHAT="not for this node")
    assert re.fullmatch(r"17 games at http://127.0.0.1:\d+\n", done.stdout) and done.stderr == ""


def test_several_uvicorn_workers_share_the_nodes_ports(tmp_path):
    web, grpc, http, metrics = (free_port() for _ in range(4))
    command = re.search(r"^(uvicorn .*) --workers 4$", GUIDE, re.MULTILINE)[1].split()
    flags = ["--workers", "2", "--port", str(web), "--timeout-worker-healthcheck", "120"]
    with RedisServer(tmp_path) as redis:
        own = f'store="{redis.url}", workers=2, grpc_port={grpc}, http_port={http}, metrics_port={metrics}'
        assert 'store="redis://localhost", workers=4' in WITH_WORKERS
        (tmp_path / "site_with_cards.py").write_text(
            WITH_WORKERS.replace('store="redis://localhost", workers=4', own)
        )
        with subprocess.Popen(
            [sys.executable, "-m", *command, *flags], cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as uvicorn:
            try:
                startups = (line for line in uvicorn.stderr if "Application startup" in line)
                assert ["complete" in next(startups) for _ in range(2)] == [True] * 2
                listening = Counter(
                    each.laddr.port
                    for worker in psutil.Process(uvicorn.pid).children()
                    for each in worker.net_connections()
                    if each.status == "LISTEN" and each.laddr.port != web
                )
                assert (listening.pop(grpc), listening.pop(http)) == (2, 2)
                assert len(listening) == 2 and all(0 <= port - metrics < 4 for port in listening)
                with BlockingClient(f"127.0.0.1:{grpc}") as ann:
                    ann.create_guest()
                    table = ann.create_table("libera", ["search:easy"] * 3, options={"max_deals": 1})
                    with BlockingClient(f"127.0.0.1:{grpc}", ann.token) as again:
                        assert list(again.watch(table.id))[-1].view.winners
            finally:
                uvicorn.terminate()
            assert uvicorn.stderr.read().count("Application shutdown complete") == 2


async def test_without_workers_a_port_in_use_is_still_refused(two_nodes):
    node = two_nodes[0]
    with pytest.raises(StartupError, match=f"port {node.http_port} is already in use.*give it `workers`"):
        async with serve(store=node.store, http_port=node.http_port, grpc_port=0, metrics_port=0):
            pass


def test_a_bad_setting_is_named_but_not_quoted():
    for settings, words in [
        ({"workers": 2}, "workers needs Redis"),
        ({"grpc_prot": 1}, "grpc_prot: "),
        ({"webhook_secrets": "hush"}, "webhook_secrets: "),
    ]:
        with pytest.raises(StartupError, match=words) as refusal:
            serve(**settings)
        assert "hush" not in str(refusal.value)


def test_a_users_test_gets_a_node_and_pays_nothing_before(tmp_path):
    before = "import sys\nassert not {'grpc', 'cardhall.server', 'cardhall.engines'} & set(sys.modules)\n"
    (tmp_path / "test_mine.py").write_text(before + USERS_TEST)
    command = [sys.executable, "-m", "pytest", "-p", "cardhall", "-W", "error"]
    assert "1 passed" in run(*command, cwd=tmp_path, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1").stdout
