"""python -m faults.archive_soak: does Redis end as it began, with every match in the archive?"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from cardhall.client import Client
from cardhall.v1.table_service_pb2 import JoinTableRequest, JoinTableResponse
from faults.soak import CLEARING_SECONDS, MIB, STORE_SLACK
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.postgres import PostgresServer, sql
from tests.support.redis_servers import RedisServer

PAIRS = 32  # of players, each with one table at a time
SAMPLES = 10
STAY_SECONDS = 2
# Players and ratings, and what is made once: the feed's segments, the secret of ids, the copier's state.
_STAYS = re.compile(r":(record:(player|rating|change):|index:leaders:|record:(feed|id-secret|archive)$)")
Played = dict[str, tuple[list[str], list[int]]]  # by table, its moves and scores


async def soak(folder: Path, matches: int) -> list[str]:
    """Gives what is wrong."""
    flags = ("--archive-after", STAY_SECONDS, "--feed-retention", 5)
    with (
        PostgresServer() as postgres,
        RedisServer(folder, "--latency-tracking", "no") as redis,
        NodeProcess(folder, "--archive", postgres.url(), *flags, store=redis.url) as node,
    ):

        def sample(when: str) -> int:
            size = int(redis.client.info("memory")["used_memory"])
            print(f"{when}: Redis {size / MIB:.2f} MiB in {redis.client.dbsize():,} keys", flush=True)
            return size

        def left_over() -> list[str]:
            keys = [key for key in redis.client.keys("*") if not _STAYS.search(key)]
            jobs = [job for key in keys if ":jobs:" in key for job in redis.client.zrange(key, 0, -1)]
            data = [key for key in keys if re.search(":(log|record|index):", key)]
            return [each for each in (*data, *jobs) if "archive-copy" not in each]

        async with AsyncExitStack() as stack:
            host = await stack.enter_async_context(Client(node.socket, HOST_KEY))
            players = [await stack.enter_async_context(Client(node.socket)) for _ in range(2 * PAIRS)]
            for player in players:
                await player.create_guest()
            await asyncio.sleep(1)  # the first sweep stamps each partition
            first, played = sample("At the start"), {}
            for part in range(SAMPLES):
                numbers = iter(range(part * matches // SAMPLES, (part + 1) * matches // SAMPLES))
                await asyncio.gather(*[_play(host, players[n::PAIRS], numbers, played) for n in range(PAIRS)])
                sample(f"After {len(played):,} matches")
            deadline = time.monotonic() + CLEARING_SECONDS + matches / 100
            while left_over() and time.monotonic() < deadline:  # noqa: ASYNC110
                await asyncio.sleep(1)
            sample("Once they have left")
            tables = iter(played)
            wrong = sum(await asyncio.gather(*[_misread(host, tables, played) for _ in range(4)]))
        left = left_over()
        if ratings := [key for key in redis.client.keys("*") if re.search(":(rating|change|leaders):", key)]:
            redis.client.delete(*ratings)
        await asyncio.sleep(3)  # for Redis to shrink its tables and buffers
        grown = sample("Without the ratings") - first
        rows = (
            await sql(postgres.url(), "SELECT count(*), (SELECT sum(matches) FROM statistics) FROM matches")
        )[0]
    failures = {
        f"{len(left)} keys and jobs are left, such as {left[:3]}": left,
        f"Redis grew by {grown:,} bytes": grown > max(STORE_SLACK * matches, MIB),
        f"{wrong} records are not what was played": wrong,
        f"the archive has {rows[0]} matches, and {rows[1]} in statistics": rows != (matches, 2 * matches),
    }
    return [failure for failure, failed in failures.items() if failed]


async def _play(host: Client, pair: list[Client], numbers: Iterator[int], played: Played) -> None:
    """Of ten deals of Munta, one is rated, one has a label, and one has chat and is played out.

    The others are resigned after a move.
    """
    for number in numbers:
        settings = {0: {"rated": True}, 1: {"labels": ["soak"]}}.get(number % 10, {})
        maker, rng, moves = host if settings else pair[0], Random(number), []
        table = await maker.create_table("munta", ["", ""], options={"max_deals": 1}, **settings)
        for player in pair:
            await player._connection.call(JoinTableRequest(table_id=table.id), JoinTableResponse)
        if number % 10 == 2:
            await pair[1].chat.say(table.id, "good luck")
        view = await pair[0].get_view(table.id)
        while view.HasField("to_act") and (not moves or number % 10 == 2):
            mover = pair[view.to_act]
            view = view if view.choices else await mover.get_view(table.id)
            choice = rng.choice(view.choices)
            moves.append(f"{choice.text} {choice.amount.min}" if choice.HasField("amount") else choice.text)
            view = await mover.play_move(table.id, view.turn, moves[-1])
        view = await pair[0].resign(table.id) if view.HasField("to_act") else view
        played[table.id] = (moves, list(view.scores))


async def _misread(host: Client, tables: Iterator[str], played: Played) -> int:
    wrong = 0
    for table_id in tables:
        record = await host.get_record(table_id)
        wrong += (list(record.moves), list(record.scores)) != played[table_id]
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser("python -m faults.archive_soak", description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000)
    with tempfile.TemporaryDirectory(prefix="cardhall-soak-") as folder:
        failures = asyncio.run(soak(Path(folder), parser.parse_args().matches))
    print(
        f"Wrong: {'; '.join(failures)}." if failures else "Redis is as it was, and every record can be read."
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
