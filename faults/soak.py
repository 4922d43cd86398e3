"""python -m faults.soak: do a node's memory and the store's stay level over many matches?"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from cardhall.client import CardhallError, Client, Turn, run_bot
from cardhall.server.feed.log import FEED
from cardhall.server.identity.request_ids import SECRET
from faults.streamer import AnyMove
from tests.support.nodes import NodeProcess
from tests.support.redis_servers import RedisServer

GAMES = {"baccarat": 3, "munta": 2, "seventeen-and-four": 2}  # whose deals are short
TABLES_AT_ONCE = 48
SAMPLES = 10
RETENTION_SECONDS = 10
CLEARING_SECONDS = 60
# What counts as level: bytes for each match, over the run's second half for the node and all of it for Redis.
NODE_SLACK = 500
STORE_SLACK = 50
MIB = 2**20


class Sample(NamedTuple):
    matches: int
    node_bytes: int
    store_bytes: int
    store_keys: int


def verdicts(samples: list[Sample]) -> list[str]:
    """What is not level. The first sample is of the idle set-up, and the last from after the retention."""
    first, last = samples[0], samples[-1]
    middle = next(sample for sample in samples if sample.matches >= last.matches / 2)
    node_growth = last.node_bytes - middle.node_bytes
    failures = {
        f"the node grew by {node_growth:,} bytes": node_growth > NODE_SLACK * (last.matches - middle.matches),
        f"{last.store_keys - first.store_keys} keys are left": last.store_keys > first.store_keys,
        f"the store grew by {last.store_bytes - first.store_bytes:,} bytes": (
            last.store_bytes - first.store_bytes > STORE_SLACK * last.matches
        ),
    }
    return [failure for failure, failed in failures.items() if failed]


async def soak(folder: Path, matches: int, retention: float = RETENTION_SECONDS) -> list[Sample]:
    with (
        RedisServer(folder, "--latency-tracking", "no") as redis,
        NodeProcess(folder, "--retention", retention, "--feed-retention", retention, store=redis.url) as node,
    ):
        samples: list[Sample] = []

        def count_keys() -> int:
            """Without the feed's list of its segments and the secret of ids, which are made once."""
            return int(redis.client.dbsize()) - sum(
                len(redis.client.keys(f"*:record:{key.name}")) for key in (FEED, SECRET)
            )

        def sample(played: int) -> None:
            resident = psutil.Process(node.process.pid).memory_info().rss
            stored = redis.client.info("memory")["used_memory"]
            samples.append(Sample(played, resident, stored, keys := count_keys()))
            print(f"{played:>7,} matches: node {resident / MIB:.1f} MiB, ", end="")
            print(f"Redis {stored / MIB:.2f} MiB in {keys} keys", flush=True)

        async with Client(node.address) as streamer, Client(node.address) as caller:
            await streamer.create_guest()
            await caller.create_guest()
            await asyncio.sleep(1)  # the first sweep stamps each partition
            sample(0)
            await _play(streamer, caller, matches, sample)
            deadline = time.monotonic() + retention + CLEARING_SECONDS
            while count_keys() > samples[0].store_keys and time.monotonic() < deadline:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            sample(matches)
        if (finished := node.metric("matches_finished_total", reason="played_out")) != matches:
            raise RuntimeError(f"The node played out {finished:.0f} matches, and not {matches}.")
        return samples


async def _play(streamer: Client, caller: Client, matches: int, sample: Callable[[int], None]) -> None:
    """In one match of four the caller watches, and it or the streamer has a seat. Bots play the others."""
    rng = Random(0)
    bot = AnyMove(rng)

    async def take_part(table_id: str) -> None:
        await rng.choice([streamer, caller]).join(table_id)
        async with aclosing(caller.watch(table_id)) as updates:
            async for update in updates:
                if update.view.choices:
                    await caller.play_move(table_id, update.view.turn, bot.choose(Turn(update.view, ())))

    async def look_in(table_id: str) -> None:
        await asyncio.sleep(0.3)
        while not (await caller.get_view(table_id)).table.HasField("result"):  # noqa: ASYNC110
            await asyncio.sleep(1)

    async def play_some(numbers: Iterator[int]) -> None:
        for number in numbers:
            game, seated = rng.choice(list(GAMES)), number % 4 == 0
            seats = ["" if seated else "random", *["random"] * (GAMES[game] - 1)]
            table = await caller.create_table(game, seats, options={"max_deals": 1}, move_time=60)
            try:
                await asyncio.wait_for((take_part if seated else look_in)(table.id), 120)
            except CardhallError as error:
                if error.reason != "UNKNOWN_TABLE":  # it may have expired already
                    raise
            if number % max(1, matches // SAMPLES) == 0:
                sample(number)

    numbers = iter(range(1, matches + 1))
    async with asyncio.TaskGroup() as tasks:
        streaming = tasks.create_task(run_bot(streamer, lambda: bot))
        await asyncio.wait([tasks.create_task(play_some(numbers)) for _ in range(TABLES_AT_ONCE)])
        streaming.cancel()


def main() -> int:
    parser = argparse.ArgumentParser("python -m faults.soak", description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000, help="fewer will not fill the node's caches")
    with tempfile.TemporaryDirectory(prefix="cardhall-soak-") as folder:
        failures = verdicts(asyncio.run(soak(Path(folder), parser.parse_args().matches)))
    print(f"Not level: {'; '.join(failures)}." if failures else "Both are level.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
