"""What the archive costs a move, how many bytes a match takes, and whether reading slows as it fills."""

import asyncio
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.figures import ratios, spread, table
from benchmarks.rig import rig
from benchmarks.throughput import BATCHED, CHANGES
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from cardhall.server.archive.rows import Row
from cardhall.server.archive.sql.engine import Engine
from cardhall.server.runtime.ids import new_id
from tests.support.api import GrpcApi
from tests.support.archiving import id_of, resigned, until_rows
from tests.support.nodes import NodeProcess
from tests.support.postgres import PostgresServer, sql

LOADS = {"A socket for each seat, with changes": CHANGES, "Batched, with changes": BATCHED | CHANGES}
TABLES = int(os.environ.get("ARCHIVE_TABLES", 100))
MOVES = TABLES * 3 * 78  # in a round: a match at each table
COPIES = 5_000  # of matches, so that the last pages of each table and index count for little
MATCH_TABLES = ("matches", "seats", "deal_scores", "cardhall_match_logs", "cardhall_listings")
FEW, MANY = 10_000, int(os.environ.get("ARCHIVE_MATCHES", 1_000_000))
CALLS = 50  # of each kind, in a round


async def cost_and_size(rounds: int) -> str:
    """Both nodes play at once, so they meet the same noise. Tables are copied, and leave a second later.

    ARCHIVE_TABLES in the environment sets how many are in play.
    """
    with PostgresServer() as postgres, tempfile.TemporaryDirectory() as folder:
        rows = [(name, *await _speeds(postgres, how, rounds)) for name, how in LOADS.items()]
        urls = {"PostgreSQL": postgres.new_database(), "SQLite": f"sqlite:///{folder}/archive.sqlite"}
        sizes = [(name, f"{await _bytes_a_match(postgres.url(), url):,.0f}") for name, url in urls.items()]
    heads = ["Moves per CPU-second of the node", "No archive", "With one", "Ratio", "PostgreSQL's ms a match"]
    return f"{table(heads, rows)}\n\n{table(['A match of Scarto in', 'Bytes, with indexes'], sizes)}"


async def _speeds(postgres: PostgresServer, how: dict[str, object], rounds: int) -> list[str]:
    async def speeds(*flags: object) -> list[float]:
        with rig(flags=flags) as servers:
            async with playing(Plan(servers.sockets, tables=TABLES, **how)) as crowd:
                await servers.measure(crowd, lambda crowd: crowd.tally.moves >= MOVES // 2)
                found = [
                    await servers.measure(crowd, lambda crowd: crowd.tally.moves >= MOVES)
                    for _ in range(rounds)
                ]
            archived.append(servers.nodes[0].metric("matches_finished_total") * bool(flags))
            if flags and not servers.nodes[0].metric("archived_total", kind="match"):
                raise RuntimeError("nothing was archived")
        return [stretch.report["moves"] / stretch.node_cpu for stretch in found]

    archived, before = [], postgres.cpu_seconds()
    without, with_one = await asyncio.gather(
        speeds(), speeds("--archive", postgres.url(), "--archive-after", 1)
    )
    print(f"Without an archive {without}, and with one {with_one}", file=sys.stderr, flush=True)
    milliseconds = (postgres.cpu_seconds() - before) / sum(archived) * 1000
    return [spread(without), spread(with_one), ratios(with_one, without), f"{milliseconds:.1f}"]


async def _bytes_a_match(source_url: str, url: str) -> float:
    """The matches that were played, copied under new ids."""
    source, engine, rows = Engine(source_url), Engine(url), defaultdict(list)
    await source.read_at_length(lambda db: db.transfer.dump(lambda name, some: rows[name].extend(some)))
    await engine.prepare()
    times, before = -(-COPIES // len(rows["matches"])), await _size(url)

    def renamed(row: Row, ids: dict[str, str]) -> Row:
        return row | {column: ids[row[column]] for column in row.keys() & {"id", "match_id"}}

    for _ in range(times):
        ids = {row["id"]: new_id() for row in rows["matches"]}
        chunks = [(name, [renamed(row, ids) for row in rows[name]]) for name in MATCH_TABLES]
        await engine.write(lambda db, chunks=chunks: db.transfer.load(chunks))
    await asyncio.gather(source.close(), engine.close())
    return (await _size(url) - before) / (times * len(rows["matches"]))


async def _size(url: str) -> int:
    in_file = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    query = in_file if url.startswith("sqlite") else "SELECT pg_database_size(current_database())"
    return (await sql(url, query))[0][0]


async def reading_as_it_fills(rounds: int) -> str:
    """Through a node, by gRPC. ARCHIVE_MATCHES in the environment sets the larger size."""
    with PostgresServer("fsync=off", "max_wal_size=4GB") as postgres, tempfile.TemporaryDirectory() as folder:
        files = [f"sqlite:///{folder}/{size}.sqlite" for size in (FEW, MANY)]
        pairs = {"SQLite": files, "PostgreSQL": [postgres.new_database(), postgres.new_database()]}
        rows = [
            (f"{name}: {call}", spread(few, ".1f"), spread(many, ".1f"), ratios(many, few))
            for name, urls in pairs.items()
            for call, (few, many) in (await _times(Path(folder) / name, urls, rounds)).items()
        ]
    return table(["Milliseconds", f"{FEW:,} matches", f"{MANY:,} matches", "Ratio"], rows)


async def _times(folder: Path, urls: list[str], rounds: int) -> dict[str, list[list[float]]]:
    """For each call and archive, each round's median. The archives take turns call by call."""
    calls = {
        "a page of 50 matches": ("ListMatches", {"pageSize": 50}),
        "the same, of one game": ("ListMatches", {"pageSize": 50, "game": "munta"}),
        "statistics": ("GetStatistics", {}),
        "statistics, with a rank half-way down": ("GetStatistics", {"ranks": True}),
    }
    async with AsyncExitStack() as stack:
        callers = []
        for url, size in zip(urls, (FEW, MANY), strict=True):
            node = stack.enter_context(
                NodeProcess(folder / str(size), "--archive", url, "--retention", "forever")
            )
            api = await stack.enter_async_context(GrpcApi(node))
            ann, bea = await api.guest(), await api.guest()
            await resigned(api, ann, [ann, bea], bea, rated=True)
            await until_rows(url, "SELECT (SELECT count(*) FROM ratings), count(*) FROM statistics", [(2, 2)])
            node.terminate()
            await _fill(url, size, id_of(ann))
            node.start()
            callers.append((await stack.enter_async_context(GrpcApi(node)), ann))
            (statistics,) = (await callers[-1][0].GetStatistics(ann, ranks=True))["statistics"]
            assert abs(statistics["rating"]["rank"] - size // 20) <= 1
            assert len((await callers[-1][0].ListMatches(ann, pageSize=50))["tables"]) == 50
        medians = {label: [[], []] for label in calls}
        for label, (name, fields) in [*calls.items()] * rounds:
            took = [
                [await _milliseconds(api, name, token, fields) for api, token in callers]
                for _ in range(CALLS)
            ]
            for found, times in zip(medians[label], zip(*took, strict=True), strict=True):
                found.append(median(times))
    print(f"{folder.name}: {medians}", file=sys.stderr, flush=True)
    return medians


async def _milliseconds(api: GrpcApi, name: str, token: str, fields: dict[str, object]) -> float:
    """Without the time that turning the answer into JSON would take."""
    method, request = (
        api.channel.unary_unary(f"/cardhall.v1.RatingService/{name}"),
        api._serialise(name, fields),
    )
    began = time.perf_counter()
    await method(request, metadata=[("authorization", f"Bearer {token}")])
    return (time.perf_counter() - began) * 1000


async def _fill(url: str, size: int, player: str) -> None:
    """Copies of the one real match, without its log, among a tenth as many players. `player` has 1 in 100."""
    is_file = url.startswith("sqlite")
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {size})"
    made_id = "'f' || (1000000000 + i)"
    time = "datetime(1700000000 + i, 'unixepoch') || '.000000'" if is_file else "to_timestamp(1700000000 + i)"
    other = f"'p' || ((i * 997 + seat * 3001) % {size // 10})"
    seated = f"CASE WHEN seat = 0 AND i % 100 = 0 THEN '{player}' ELSE {other} END"
    own = f"player_id = '{player}' AND i <= {size // 10}"
    for statement in (
        f"cardhall_match_logs {numbers} SELECT {made_id}, version, code, {time}, summary, "
        "snapshots, snapshots, snapshots, snapshots FROM n, cardhall_match_logs",
        f"seats {numbers} SELECT {made_id}, seat, {seated}, bot, side, score, place, won, game, "
        f"{time} FROM n, seats",
        f"statistics {numbers} SELECT 'p' || i, game, matches, wins, total_score, run, best_run, last_time, "
        f"outcomes FROM n, statistics WHERE {own}",
        f"ratings {numbers} SELECT 'p' || i, game, rating, mu, sigma, matches, wins, "
        f"sort_key + i - {size // 20} FROM n, ratings WHERE {own}",
    ):
        await sql(url, f"INSERT INTO {statement}")
    if not is_file:  # as autovacuum would have done, had it filled slowly
        await sql(url, "VACUUM ANALYZE")
