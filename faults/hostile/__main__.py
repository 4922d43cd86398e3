"""python -m faults.hostile: while one guest does their worst, how does another player fare?"""

import argparse
import asyncio
import multiprocessing
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, aclosing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from types import SimpleNamespace
from typing import NamedTuple

import psutil

from cardhall.client import Client
from faults.hostile.abuses import ABUSES, ENDLESS, misbehave, prepare
from faults.hostile.guest import Fields, Guest
from tests.support.nodes import NodeProcess, run_cardhall
from tests.support.redis_servers import RedisServer

ROOT = Path(__file__).parents[2]
SECONDS, LONG_SECONDS = 20, 300
THINKING_SECONDS = 0.02
MOST_MS = {"moves": 100, "answers": 1_000, "stop": 100}
MOST_MB, LEVEL_MB = 500, 25  # level: from the run's third quarter to its fourth


class Figures(NamedTuple):
    moves: float
    answers: float
    stop: float
    megabytes: list[float]  # each second
    note: str

    def misses(self, seconds: int) -> list[str]:
        missed = [name for name, most in MOST_MS.items() if getattr(self, name) > most]
        growing = seconds >= LONG_SECONDS and self.growth > LEVEL_MB
        return missed + ["memory"] * (max(self.megabytes) > MOST_MB or growing)

    @property
    def growth(self) -> float:
        quarter = len(self.megabytes) // 4
        return median(self.megabytes[-quarter:]) - median(self.megabytes[-2 * quarter : -quarter])


def _addresses(node: NodeProcess) -> SimpleNamespace:
    return SimpleNamespace(address=node.address, http=node.http)


async def play(client: Client, table: str, moves: list[float], answers: list[float]) -> None:
    """A bot's answer lasts from the update that gives it the turn to the next one."""
    rng, asked = Random(0), 0.0
    async with aclosing(client.watch(table)) as updates:
        async for update in updates:
            answers += [time.monotonic() - asked] if asked else []
            asked = 0.0 if update.view.choices else time.monotonic()
            if update.view.choices:
                await asyncio.sleep(THINKING_SECONDS)
                began = time.monotonic()
                await client.play_move(table, update.view.turn, rng.choice(update.view.choices))
                moves.append(time.monotonic() - began)


async def measure(name: str, node: NodeProcess, made: Fields, seconds: int) -> Figures:
    moves, answers, megabytes = [], [], []
    process, loop = psutil.Process(node.process.pid), asyncio.get_running_loop()
    async with Client(node.socket if name.startswith("socket") else node.address) as client:
        await client.create_guest()
        table = await client.create_table("great-satire", ["", *["greedy"] * 3], **ENDLESS)
        await client.join(table.id)
        playing = asyncio.create_task(play(client, table.id, moves, answers))
        while len(moves) < 10:  # noqa: ASYNC110  until the bots' process has started
            await asyncio.sleep(0.1)
        del moves[:], answers[:]
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            guest = loop.run_in_executor(
                pool, misbehave, name, _addresses(node), made | {"table": table.id}, seconds
            )
            while not (await asyncio.wait([guest], timeout=1))[0]:
                megabytes.append(process.memory_info().rss / 1e6)
        if playing.done():
            raise RuntimeError("the other player's match has ended") from playing.exception()
        playing.cancel()
    note = f"{len(moves)} moves, the slowest {1000 * max(moves):.0f} ms. The guest got {guest.result()}"
    slow = [1000 * quantiles(times, n=100, method="inclusive")[-1] for times in (moves, answers)]
    return Figures(*slow, 1000 * node.metric("longest_stop_seconds"), megabytes, note)


def run(name: str, folder: Path, made: Fields, seconds: int, on_redis: bool) -> Figures:
    """Each abuse meets a new node, on a copy of the prepared store."""
    with ExitStack() as stack:
        own = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardhall-hostile-")))
        shutil.copytree(folder, own, dirs_exist_ok=True)
        store = other = None
        if on_redis:
            store = stack.enter_context(RedisServer(own)).url
            run_cardhall("export", own / "export", "--store", f"sqlite:///{own}/cardhall.sqlite", check=True)
            run_cardhall("import", own / "export", "--store", store, check=True)
            other = (
                stack.enter_context(NodeProcess(own, store=store, rate_limits=True))
                if name == "racing"
                else None
            )
        node = NodeProcess(own, store=store, env={"PYTHONPATH": str(ROOT)}, rate_limits=True)
        node.command[:1] = [sys.executable, "-m", "faults.hostile.timed_node"]
        stack.enter_context(node)
        return asyncio.run(measure(name, node, made | {"other_node": other and _addresses(other)}, seconds))


async def _prepare(node: NodeProcess) -> Fields:
    return await prepare(Guest(_addresses(node)))


def main() -> int:
    parser = argparse.ArgumentParser("python -m faults.hostile", description=__doc__)
    parser.add_argument("abuses", nargs="*", help=f"by default all: {', '.join(ABUSES)}")
    parser.add_argument("--redis", action="store_true", help="in place of the default store, SQLite")
    parser.add_argument(
        "--seconds", type=int, help=f"for each; by default {SECONDS}, and {LONG_SECONDS} for the last"
    )
    asked, missed = parser.parse_args(), []
    if unknown := set(asked.abuses) - ABUSES.keys():
        parser.error(f"there is no abuse {unknown.pop()!r}")
    with tempfile.TemporaryDirectory(prefix="cardhall-hostile-") as folder:
        with NodeProcess(folder) as node:
            made = asyncio.run(_prepare(node))
            node.terminate()
        print(
            "| One guest | Moves, 99% | Bots' answers, 99% | Longest stop | Memory |\n|---|--:|--:|--:|--:|"
        )
        for name in asked.abuses or ABUSES:
            seconds = asked.seconds or (LONG_SECONDS if name == "all-at-once" else SECONDS)
            figures = run(name, Path(folder), made, seconds, asked.redis)
            times = " | ".join(f"{each:.0f} ms" for each in figures[:3])
            print(f"| {ABUSES[name].__doc__} | {times} | {max(figures.megabytes):.0f} MB |", flush=True)
            print(f"    {name}: grew by {figures.growth:.0f} MB at last, {figures.note}", file=sys.stderr)
            missed += [f"{name} ({what})" for what in figures.misses(seconds)]
    print(f"Missed: {', '.join(missed)}." if missed else "All are within their limits.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
