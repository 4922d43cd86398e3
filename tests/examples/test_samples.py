"""Each sample in clients/examples, run as its first line says."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardhall.client import BlockingClient
from cardhall.engines.records.reading import read_record
from tests.support.nodes import HOST_KEY, run_cardhall

SAMPLES = Path(__file__).parents[2] / "clients" / "examples"


def run(sample, *arguments):
    command = [*([sys.executable] if sample.endswith(".py") else []), SAMPLES / sample, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_bot_on_the_sdk(node):
    assert re.fullmatch(
        r"seat 0 scored -?\d+, and the winners are \[[0-2, ]+\]\n", run("bot.py", node.address)
    )


@pytest.mark.parametrize("bot", ["bot.py:HighCard", "simulating_bot.py:Simulating"])
def test_the_bots_by_the_command_line(node, bot):
    played = run_cardhall(
        "bot", f"{SAMPLES}/{bot}", "--server", node.address, "--game", "libera", "-o", "max_deals=1"
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert re.fullmatch(r"(\w{20}): playing seat 0\n\1: the match goes to .*\n", played.stdout)


def test_the_spectator(node):
    with BlockingClient(node.address, HOST_KEY) as host:
        table = host.create_table("libera", ["random"] * 3, options={"max_deals": 1}, bot_pace=0.05)
    lines = run("spectator.py", node.address, table.id).splitlines()
    assert lines[0] == "deal 1 begins, with random 2 as the dealer"
    assert lines.count("random 2 lays a card away") == 2
    assert lines[-1].startswith("the match goes to random")


def test_the_client_on_the_stubs_alone(node):
    scores = re.match(
        r"the scores are (\[.*?\]), and the winners are \[\d", run("stubs_only.py", node.address)
    )[1]
    assert sum(json.loads(scores)) == 300


def test_the_match_by_curl(node):
    record = run("match.sh", node.http)
    match = read_record(record).replay()
    assert list(match.standing.scores) == json.loads(record)["scores"] and sum(match.standing.scores) == 130


def test_the_match_by_curl_gives_a_bet_its_amount(node):
    script = (SAMPLES / "match.sh").read_text().replace("scarto", "blackjack")
    record = subprocess.check_output(["bash", "-c", script, "match.sh", node.http])
    assert json.loads(record)["moves"][0] == "bet 1"
