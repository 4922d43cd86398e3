"""Installed outside the checkout, from a wheel and from git alike, a node serves a match."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.api import HttpApi
from tests.support.nodes import NodeProcess

ROOT = Path(__file__).parents[1]
pytestmark = [pytest.mark.install, pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return folder / "bin"


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(
    ("installer", "source"),
    [("uv", wheel), pytest.param("pip", lambda folder: f"git+{ROOT.as_uri()}", marks=pytest.mark.long)],
    ids=["a wheel by uv", "git by pip"],
)
async def test_an_installed_node_serves_a_match(venv, tmp_path, installer, source):
    pip = [sys.executable, "-m", "pip", "--python", venv / "python"]
    subprocess.run([*pip, "uninstall", "--quiet", "--yes", "cardhall"], check=True)
    by_uv = [sys.executable, "-m", "uv", "pip", "install", "--python", venv / "python"]
    install = by_uv if installer == "uv" else [*pip, "install", "--no-compile"]
    install += ["--quiet", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([*install, source(tmp_path)], check=True)
    with NodeProcess(tmp_path, command=venv / "cardhall") as node:
        async with HttpApi(node) as api:
            assert "**R17**" in (await api.GetRulebook(game="rose"))["markdown"]
            assert "301 punti" in (await api.GetRulebook(game="rose", language="it"))["howToPlay"]
            table, tokens = await api.seated(
                "libera", ["", "search:easy", "random"], options={"max_deals": 1}
            )
            while await api.step(table, tokens):
                pass
            assert (await api.GetRecord(tokens[0], tableId=table))["record"]["ending"] == {
                "reason": "played_out"
            }
        assert len(httpx.get(f"{node.http}/app.js", trust_env=False).content) > 100_000
        assert node.metric("bot_decisions_total", result="thought") > 0
    assert "replay" in subprocess.check_output(
        [venv / "cardhall", "--help"], text=True
    )  # every command imports
