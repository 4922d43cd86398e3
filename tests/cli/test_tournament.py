"""`cardhall tournament`, as an organiser and entrants use it."""

import csv
import json
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from cardhall.cli.tournament.link import link_to
from cardhall.client import BlockingClient, Client
from cardhall.engines.records.reading import read_record
from cardhall.server.embedded import serve
from tests.support.nodes import CARDHALL, HOST_KEY, NodeProcess, clean_environment, run_cardhall
from tests.support.terminal_player import Player

ROOT = Path(__file__).parents[2]
QUICK = ["munta", "--whole-matches", "-o", "max_deals=1"]
FIRST = """
import os, pathlib, threading, time

class First:
    def choose(self, turn):
        print("thinking aloud")
        return f"{turn.choices[0].text} {turn.choices[0].amount.min or ''}"

class Flaky(First):
    model = threading.Lock()  # a hang holds up every table, so the run cannot end before it is noticed

    def choose(self, turn):
        with self.model:
            for fault, act in {"died": lambda: os._exit(3), "hung": lambda: time.sleep(1000)}.items():
                if not pathlib.Path(fault).exists():
                    pathlib.Path(fault).touch()
                    act()
        return super().choose(turn)

class Slow(First):
    def choose(self, turn):
        time.sleep(0.1)  # so that a run lasts long enough to be interrupted
        return super().choose(turn)

class Unmakeable(First):
    def __init__(self):
        raise KeyError("no model")
"""


def tournament(*arguments, **how):
    return run_cardhall("tournament", *arguments, timeout=200, **how)


def last_line(run):
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout.splitlines()[-1])


@pytest.mark.long
def test_the_guides_bot_gets_its_verdict(tmp_path):
    guide = (ROOT / "docs" / "write-a-bot.md").read_text()
    (tmp_path / "my_bot.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    command = shlex.split(re.search(r"```sh\ncardhall tournament (.*)\n", guide)[1])
    run = tournament(*command, "--boards", 2, "--move-time", 60, cwd=tmp_path, env={"COLUMNS": "200"})
    assert run.returncode == 0, run.stderr
    assert re.search(r"1  my_bot.py:MyBot +2 +[+-][\d.]+ +[+-][\d.]+ to [+-][\d.]+ +0", run.stdout)
    assert re.match(r"Tournament \w+\n", run.stdout)
    folder = tmp_path / "tournament-libera-1"
    assert sorted(path.name for path in folder.iterdir()) == [
        "boards.csv",
        "records",
        "report.html",
        "results.json",
        "standings.csv",
    ]
    assert [read_record(path.read_bytes()).replay().standing.deals for path in folder.glob("records/*")] == [
        1
    ] * 12
    assert not re.search(r"src=|href=|url\(", (folder / "report.html").read_text())


@pytest.mark.long
def test_a_seed_repeats_a_run_even_one_that_was_interrupted(tmp_path):
    (tmp_path / "bot.py").write_text(FIRST)
    command = ["run", *QUICK, "random", "random", "search:5", "bot.py:Slow", "--boards", 4, "--seed", "s"]
    command += ["--json", "--no-records", "--move-time", 60, "--tables-at-once", 1]
    whole = last_line(tournament(*command, "--out", "whole", cwd=tmp_path))
    assert {row["name"] for row in whole["standings"]} == {"random", "random#2", "search:5", "bot.py:Slow"}
    assert all(row["low"] < row["mean"] < row["high"] and row["boards"] == 12 for row in whole["standings"])
    for stop, status in [(signal.SIGINT, 130), (signal.SIGKILL, -9)]:
        arguments = [CARDHALL, "tournament", *map(str, command)]
        with subprocess.Popen(
            arguments, stderr=subprocess.PIPE, text=True, cwd=tmp_path, env=clean_environment()
        ) as run:
            next(
                line
                for line in run.stderr
                if "of 24 boards" in line
                and int(re.search(r"(\d+) of", line)[1]) > 6 * (stop == signal.SIGKILL)
            )
            run.send_signal(stop)
            assert "Traceback" not in run.stderr.read() and run.wait() == status
    resumed = tournament(*command, cwd=tmp_path)
    assert "Resuming the run in tournament-munta-1" in resumed.stderr
    assert last_line(resumed) == whole
    assert "holds another run" in tournament(*command, "--out", "whole", cwd=tmp_path).stderr


def test_a_bot_that_dies_or_hangs_forfeits_and_comes_back_and_names_stay_text(node, tmp_path):
    names = ["=1+1.py:Flaky", "<script>[red]\x1b[2J.py:First"]
    for name in names:
        (tmp_path / name.partition(":")[0]).write_text(FIRST)
    flags = [
        "--boards",
        8,
        "--move-time",
        5,
        "--tables-at-once",
        1,
        "--forfeits",
        8,
        "--server",
        node.address,
        "--json",
    ]
    run = tournament("run", *QUICK, *names, *flags, "--out", "out", cwd=tmp_path, env={"COLUMNS": "200"})
    steady, flaky = last_line(run)["standings"]
    assert [steady["name"], flaky["name"]] == names[::-1] and len(run.stdout.splitlines()) == 1
    assert 1 <= flaky["faults"] <= 6 and (flaky["boards"], steady["boards"], steady["faults"]) == (
        8,
        8 - flaky["faults"],
        0,
    )
    assert "its process ended with status 3" in run.stderr and "it hangs" in run.stderr
    assert r"<script>[red]\x1b[2J" in run.stderr and "\x1b" not in run.stderr
    for file in ("standings.csv", "boards.csv"):
        with (tmp_path / "out" / file).open(encoding="utf-8-sig") as rows:
            assert "'=1+1.py:Flaky" in {row["name"] for row in csv.DictReader(rows)}
    report = (tmp_path / "out" / "report.html").read_text()
    assert "&lt;script&gt;" in report and "<script" not in report


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["scarto", "greedy"], "at least two bots"),
        (
            ["scarto", "greedy", "bot.py:Unmakeable"],
            "cannot make the bot bot.py:Unmakeable: KeyError: 'no model' (",
        ),
        (["scarto", "greedy", "gredy"], "did you mean 'greedy'?"),
        (
            ["scarto", "greedy", "random", "--entrants", "alone"],
            "it takes 3 entrants for one meeting, and there are 2",
        ),
        (["scarto", "greedy", "random", "--format", "swis"], "did you mean 'swiss'?"),
    ],
)
def test_a_run_that_cannot_be_is_refused_before_any_play(node, tmp_path, arguments, words):
    (tmp_path / "bot.py").write_text(FIRST)
    run = tournament("run", *arguments, "--server", node.address, cwd=tmp_path)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1) and words in run.stderr
    assert not list(tmp_path.glob("tournament-*"))


def test_a_run_on_a_server_tells_its_id_and_its_page(node, tmp_path):
    flags = ["--boards", 1, "--server", f"localhost:{node.grpc_port}", "--json"]
    run = tournament("run", *QUICK, "random", "greedy", *flags, cwd=tmp_path)
    identity, link = last_line(run)["tournament"], last_line(run)["link"]
    assert link == f"http://localhost:{node.http_port}/#/tournament/{identity}"
    assert run.stderr.startswith(f"Tournament {identity}: {link}\n")
    followed = tournament("follow", identity, "--server", node.address, "--json")
    assert last_line(followed)["standings"] == last_line(run)["standings"]


@pytest.mark.parametrize(
    ("flags", "pages"),
    [
        (["--web-url", " HTTPS://Cards.example/play#/ "], ["https://cards.example/play/"]),
        (["--web-url", "https://cards.example", "--no-web"], []),
    ],
)
def test_a_link_follows_the_nodes_settings(tmp_path, flags, pages):
    with NodeProcess(tmp_path, *flags) as node:
        printed = tournament("create", "rose", "--server", node.address).stdout
    identity = re.match(r"Tournament (\w+) ", printed)[1]
    assert re.findall(r"http\S+", printed) == [f"{page}#/tournament/{identity}" for page in pages]
    assert re.findall(r"browser: (.*)", node.welcome_file.read_text()) == pages


async def test_a_link_has_the_port_that_the_node_was_given_by_chance(tmp_path):
    ports = {"grpc_port": 0, "http_port": 0, "metrics_port": 0}
    async with (
        serve(store=f"sqlite:///{tmp_path}/store", **ports) as node,
        Client(node.grpc_address) as client,
    ):
        assert await link_to("abc", client) == f"{node.http_url}/#/tournament/abc"


def created(node, *flags):
    """The new tournament's id, and a function that runs a subcommand on it as its organiser."""
    printed = tournament("create", *flags, "--server", node.address).stdout
    identity, token = re.search(r"Tournament (\w+) .*CARDHALL_TOKEN=(\S+)", printed, re.DOTALL).groups()

    def direct(command, *arguments):
        run = tournament(
            command,
            identity,
            *arguments,
            env={"CARDHALL_TOKEN": token, "CARDHALL_SERVER": node.address, "COLUMNS": "200"},
        )
        assert run.returncode == 0, run.stderr
        return run.stdout

    return identity, direct


def test_a_bot_enters_a_shared_tournament(node, tmp_path):
    identity, direct = created(
        node, "libera", "--bot", "random", "--boards", 1, "--admission", "Approval", "--move-time", 60
    )
    with Player(
        "bot",
        "greedy",
        "--tournament",
        identity,
        "--server",
        node.address,
        "--name",
        "Mine",
        "--token",
        HOST_KEY,
    ) as bot:
        assert len(bot.read_until(r"CARDHALL_TOKEN=(\S+)\n")[1].split(",")) == 2
        assert re.search(r"2  Mine +2 of 2  entered", direct("review", 2, "--approve"))
        direct("start")
        standings = json.loads(direct("follow", "--json", "--out", tmp_path))["standings"]
        bot.read_until("Libera: finished")
    assert {row["name"]: row["boards"] for row in standings} == {"Mine": 1, "random": 1}
    assert len(list(tmp_path.glob("records/*"))) == 6


def test_a_person_plays_a_club_evening(node):
    identity, direct = created(
        node, "munta", "--club", "--bot", "greedy", "--rounds", 1, "-o", "max_deals=1", "--name", "Friday"
    )
    with Player("tournament", "enter", identity, "--server", node.address, "--name", "Ann") as ann:
        ann.read_until("Waiting for your table")
        direct("start")
        ann.read_until_asked()
        ann.play_to_the_end()
    assert "Friday: finished, round 1" in ann.screen
    assert re.search(
        r"1 +2  Ann +1 +1 +\+14.00 +0  corrected", direct("correct", 1, "--points=-7,7", "--places=2,1")
    )
    assert direct("results") == "result 1, table 0 (round 1): greedy -7, Ann 7; places 2,1 (corrected)\n"


def test_a_person_finds_a_listed_tournament_and_leaves_it(node):
    identity, _ = created(node, "munta", "--club", "--listed", "--name", "Friday")
    line = f"{identity}  munta, open: Friday\n"
    assert line in run_cardhall("tournament", "list", "--server", node.address).stdout
    with BlockingClient(node.address) as ann:
        ann.create_guest("Ann")
        ann.tournaments.enter(identity)
    as_ann = ("--server", node.address, "--token", ann.token)
    assert run_cardhall("tournament", "list", "--own", *as_ann).stdout == line
    run_cardhall("tournament", "leave", identity, *as_ann, check=True)
    assert run_cardhall("tournament", "list", "--own", *as_ann).stdout == "There are none.\n"
