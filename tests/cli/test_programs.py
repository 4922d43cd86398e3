"""`cmd:COMMAND` in the commands that take a bot, and the two sample programs."""

import json
import re
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.support.nodes import CARDHALL, clean_environment, run_cardhall
from tests.support.redis_servers import wait_until
from tests.support.terminal_player import Player

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "clients/examples/programs"


@pytest.fixture
def first_choice(tmp_path):
    """The program that the docs begin with."""
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/programs.md").read_text(), re.DOTALL)[1]
    (tmp_path / "first.py").write_text(source)
    return f"cmd:python3 {tmp_path}/first.py"


@pytest.mark.deploy
@pytest.mark.parametrize("game", ["baccarat", "karnoeffel"])
def test_the_samples_in_javascript_and_c_play_a_tournament(node, tmp_path, game):
    assert all(len(sample.read_text().splitlines()) < 40 for sample in SAMPLES.iterdir())
    subprocess.run(["cc", "-Wall", "-Werror", "-o", tmp_path / "bot", SAMPLES / "bot.c"], check=True)
    bots = [f"cmd:node {SAMPLES}/bot.mjs", "cmd:sh -c 'echo hello >&2; exec ./bot'"]
    flags = ["--boards", 1, "--move-time", 60, "--server", node.address, "--out", "out", "--json"]
    run = run_cardhall("tournament", "run", game, *bots, *flags, cwd=tmp_path)
    assert [(row["boards"], row["faults"]) for row in json.loads(run.stdout)["standings"]] == [(1, 0)] * 2
    assert "hello" in (tmp_path / "out/stderr/2.log").read_text()


def test_a_program_plays_against_another_on_a_server(node, first_choice):
    flags = ["--game", "munta", "-o", "max_deals=1", "--against", first_choice, "--server", node.address]
    run = run_cardhall("bot", first_choice, *flags)
    assert run.returncode == 0 and "the match goes to " in run.stdout and "resign" not in run.stdout


def test_a_person_plays_against_a_program(first_choice):
    with Player("play", "munta", "--bots", first_choice, "-o", "max_deals=1") as person:
        person.read_until_asked()
        person.play_to_the_end()
    assert person.process.returncode == 0 and "deal 1 is over" in person.screen


def test_a_program_that_hangs_does_not_outlive_a_command_that_is_killed(node, tmp_path):
    bot = "cmd:sh -c 'trap \"\" TERM HUP; echo $$ > draft; mv draft pid; exec sleep 600'"
    command = [CARDHALL, "bot", bot, "--game", "munta", "--server", node.address]
    with subprocess.Popen(command, cwd=tmp_path, env=clean_environment()) as run:
        wait_until((tmp_path / "pid").exists, "the program runs")
        program = psutil.Process(int((tmp_path / "pid").read_text()))
        run.kill()
    wait_until(lambda: not program.is_running(), "the program is gone")
