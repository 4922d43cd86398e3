"""python -m benchmarks.finding: how long FindPlayers takes among 10,000 players, and among 1,000,000."""

import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

import asyncpg

from benchmarks import figures
from cardhall.cli.event_loop import run
from cardhall.server.archive.copier import STATE, CopyState
from cardhall.server.archive.sql.engine import Engine
from cardhall.server.archive.sql.schema import turns
from cardhall.server.identity.players import Profile, profile_key, user_hash
from cardhall.server.store import Commit, open_store, partition_of
from tests.support.api import GrpcApi
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.postgres import PostgresServer
from tests.support.redis_servers import RedisServer

SIZES = (10_000, 1_000_000)
ROUNDS, CALLS = 5, 30
PAGE = 20  # which the start of a name fills at either size
FIRST_NAMES = ["Ana", "Bruno", "Chiara", "Davor", "Elena", "Franjo", "Giulia", "Hrvoje", "Ivana", "Luca"]
COLUMNS = ("id", "name", "search_name", "user_id", "banned", "silenced", "deleted")
Row = tuple[str, str, str, str, bool, bool, bool]
QUERIES = {
    "A whole name": lambda row: row[1],
    "A name's start": lambda row: row[1][:3],
    "A user id": lambda row: row[3],
}


def players(count: int) -> list[Row]:
    rng = Random(count)
    names = (f"{rng.choice(FIRST_NAMES)} {rng.getrandbits(40):010x}" for _ in range(count))
    return [
        (f"{rng.getrandbits(64):016x}", name, name.lower(), f"user-{number}", False, False, False)
        for number, name in enumerate(names)
    ]


async def fill_store(url: str, rows: list[Row]) -> None:
    """As if the archive had copied it all, so that no node begins to."""
    store = await open_store(url)
    await store.commit(Commit(STATE.partition, puts={STATE.name: CopyState(turn=1).to_stored()}))
    blank = Profile(name="NAME", user="USER").to_stored()
    for start in range(0, len(rows), 20_000):
        puts: dict[int, dict[str, bytes]] = defaultdict(dict)
        for player, name, _, user, *_ in rows[start : start + 20_000]:
            key, hashed = profile_key(player), user_hash(user)
            puts[key.partition][key.name] = blank.replace(b"NAME", name.encode()).replace(
                b"USER", user.encode()
            )
            puts[partition_of(hashed)][f"user:{hashed}"] = player.encode()
        for partition, records in puts.items():
            await store.commit(Commit(partition, puts=records))
    await store.close()


async def fill_archive(url: str, rows: list[Row]) -> None:
    engine = Engine(url)
    await engine.prepare()
    await engine.write(lambda db: db.connection.execute(turns.insert().values(id=1, turn=time.time_ns())))
    await engine.close()
    if url.startswith("sqlite:"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file, file:
            file.execute("PRAGMA cache_size = -500000")
            file.executemany(f"INSERT INTO players ({', '.join(COLUMNS)}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    else:
        connection = await asyncpg.connect(url)
        await connection.copy_records_to_table("players", records=rows, columns=COLUMNS)
        await connection.execute("ANALYZE")
        await connection.close()


async def milliseconds(api: GrpcApi, query: str) -> float:
    began = time.perf_counter()
    found = await api.FindPlayers(HOST_KEY, query=query, pageSize=PAGE)
    assert len(found["players"]) == (PAGE if len(query) == 3 else 1), query
    return (time.perf_counter() - began) * 1000


async def compare(sides: list[tuple[GrpcApi, list[Row]]]) -> list[list[str]]:
    """The sizes take turns call by call, each time for another player. A round's figure is its median."""
    rng, lines = Random(0), []
    for name, query_for in QUERIES.items():
        rounds = [
            [
                [await milliseconds(api, query_for(rng.choice(rows))) for api, rows in sides]
                for _ in range(CALLS)
            ]
            for _ in range(ROUNDS)
        ]
        few, many = ([median(pair[side] for pair in each) for each in rounds] for side in (0, 1))
        lines.append(
            [name, figures.spread(few, ".1f"), figures.spread(many, ".1f"), figures.ratios(many, few)]
        )
    return lines


async def measure(folder: Path) -> str:
    lines = []
    async with AsyncExitStack() as stack:
        postgres, stores = stack.enter_context(PostgresServer("fsync=off")), []
        for size in SIZES:
            (folder / str(size)).mkdir()
            stores.append((stack.enter_context(RedisServer(folder / str(size))).url, players(size)))
            await fill_store(*stores[-1])
        for database in ("SQLite", "PostgreSQL"):
            print(f"Filling {database}", file=sys.stderr, flush=True)
            urls = [
                f"sqlite:///{folder}/{n}.sqlite" if database == "SQLite" else postgres.new_database()
                for n in SIZES
            ]
            async with AsyncExitStack() as running:
                sides = []
                for url, (store, rows) in zip(urls, stores, strict=True):
                    await fill_archive(url, rows)
                    node = running.enter_context(NodeProcess(folder, "--archive", url, store=store))
                    sides.append((await running.enter_async_context(GrpcApi(node)), rows))
                lines += [[f"{name}, {database}", *rest] for name, *rest in await compare(sides)]
    return figures.table(["FindPlayers, in ms", *(f"Among {size:,}" for size in SIZES), "Ratio"], lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="cardhall-finding-") as temporary:
        print(run(measure(Path(temporary))))
