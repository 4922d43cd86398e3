"""Nothing that a bot starts outlives `cardhall tournament run`, or holds its output open."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.support.nodes import CARDHALL, clean_environment
from tests.support.redis_servers import wait_until

BOTS = """
import ctypes, os, pathlib, subprocess

# Each ignores SIGTERM and has the command's output. The second is a daemon: an orphan in its own session.
DEAF = "trap '' TERM INT HUP; echo $$ >> pids; exec sleep 600"
subprocess.Popen(["sh", "-c", DEAF])
subprocess.run(["sh", "-c", 'sh -c "$0" &', DEAF], start_new_session=True)
with open("pids", "a") as pids:
    print(os.getpid(), file=pids)

class Plays:
    def choose(self, turn):
        engine = subprocess.Popen(["sleep", "600"])
        engine.terminate()
        engine.wait()
        return turn.choices[0]

class Freezes:
    def choose(self, turn):
        pathlib.Path("frozen").touch()
        ctypes.PyDLL(None).sleep(600)  # with the interpreter's lock, so that no other thread runs

class Crashes(Freezes):
    def choose(self, turn):
        if pathlib.Path("crashed").exists():
            super().choose(turn)
        pathlib.Path("crashed").touch()
        os.kill(os.getpid(), 9)
"""


def running(folder):
    """The processes that the bot has noted, and that still run in its folder."""
    found = []
    for pid in (folder / "pids").read_text().split():
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(int(pid)).cwd() == str(folder):
                found.append(int(pid))
    return found


@pytest.fixture
def start(node, tmp_path):
    runs = []

    def started(bot, *flags):
        (tmp_path / "bot.py").write_text(BOTS)
        command = [
            CARDHALL,
            "tournament",
            "run",
            "munta",
            f"bot.py:{bot}",
            "random",
            "--server",
            node.address,
        ]
        command += ["--whole-matches", "-o", "max_deals=1", "--boards", "2", *flags]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        runs.append(
            subprocess.Popen(command, cwd=tmp_path, env=clean_environment(), process_group=0, **pipes)
        )
        return runs[-1]

    yield started
    for run in runs:
        run.kill()
    for pid in running(tmp_path):
        os.kill(pid, signal.SIGKILL)


def test_at_the_end_of_a_run(start, tmp_path):
    run = start("Plays", "--move-time", "60", "--json")
    assert run.wait(120) == 0 and running(tmp_path) == []
    assert len((tmp_path / "pids").read_text().split()) == 3
    assert run.communicate(timeout=30)[0].count('"faults": 0') == 2


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, 130),
        (os.kill, signal.SIGKILL, -9),
        (os.killpg, signal.SIGKILL, -9),
    ],
    ids=["ctrl-c", "term", "kill", "kill the group"],
)
def test_when_a_run_is_stopped_while_its_bot_is_frozen(start, tmp_path, send, number, status):
    run = start("Freezes", "--move-time", "600")
    wait_until(lambda: (tmp_path / "frozen").exists() and len(running(tmp_path)) == 3, "the bot is frozen")
    send(run.pid, number)
    assert "Traceback" not in run.communicate(timeout=30)[0] and run.returncode == status
    wait_until(lambda: not running(tmp_path), "the last of them is gone", timeout=10)


def test_when_a_bot_is_started_again(start, tmp_path):
    run = start("Crashes", "--move-time", "600", "--tables-at-once", "1")
    assert "ended with status 137" in next(line for line in run.stdout if "started again" in line)
    wait_until((tmp_path / "frozen").exists, "the bot is back")
    noted = list(map(int, (tmp_path / "pids").read_text().split()))
    assert len(noted) > 3 and not set(noted[:3]) & set(running(tmp_path))
