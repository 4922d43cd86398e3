"""What watchers cost: many who hear nothing, and a crowd at one table."""

import asyncio
import resource
from statistics import median

import psutil

from benchmarks.figures import table
from benchmarks.rig import lasting, rig, watchers
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from cardhall.client import Client
from tests.support.nodes import HOST_KEY

IDLE_WATCHERS = (10_000, 20_000, 50_000)
WATCHERS_A_TABLE = 10
SPECTATORS = 1_000
MOST_SOCKETS = 25_000  # one address has few more ports
SPARE_FILES = 300


async def idle_watchers(rounds: int) -> str:
    heads = [
        "Idle watchers",
        "Their sockets",
        "The node's memory for each",
        "The node's share of a core",
        "Moves a second beside them",
        "Median delay",
        "99%",
    ]
    return table(heads, [await _beside_idle(count) for count in IDLE_WATCHERS])


async def _beside_idle(count: int) -> list[str]:
    """They watch tables that wait for players. Some share a socket if the system allows too few."""
    sockets = min(count, MOST_SOCKETS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - SPARE_FILES)
    with rig() as servers:
        (node,) = servers.nodes
        process = psutil.Process(node.process.pid)
        async with Client(node.socket, HOST_KEY) as host:
            tables = [
                (await host.create_table("scarto", [""] * 3)).id for _ in range(count // WATCHERS_A_TABLE)
            ]
        before = process.memory_info().rss
        async with watchers(node.socket, tables, count, sockets) as updates:
            memory = (process.memory_info().rss - before) / count
            async with playing(Plan([node.socket], tables=50, pace=0.25, changes=True)) as crowd:
                report, node_cpu, _ = await servers.measure(crowd, lasting(25))
            await updates()  # which fails if one of them was dropped
            watching = node.metric("open_streams", method="WatchTable")
    return [
        f"{watching:,.0f}",
        f"{sockets:,}",
        f"{memory / 1000:.0f} KB",
        f"{node_cpu / report['seconds']:.0%}",
        f"{report['movesPerSecond']:,.0f}",
        *[f"{report['delayMs'][at]:,.1f} ms" for at in ("p50", "p99")],
    ]


async def a_crowded_table(rounds: int) -> str:
    """One table at a move a second, without and with its spectators in turns."""
    delays: dict[int, list[float]] = {0: [], SPECTATORS: []}
    costs: dict[int, list[float]] = {0: [], SPECTATORS: []}
    with rig() as servers:
        async with playing(Plan(servers.sockets, tables=1, pace=1)) as crowd:
            for count in [0, SPECTATORS] * min(rounds, 2):
                async with watchers(servers.sockets[0], list(crowd.tables), count, count) as updates:
                    await asyncio.sleep(1)
                    stretch = await servers.measure(crowd, lambda crowd: crowd.tally.moves >= 9)
                    if await updates() < 8 * count:
                        raise RuntimeError("the spectators did not get every move")
                delays[count].append(stretch.report["delayMs"]["p50"])
                costs[count].append(stretch.microseconds_a_move / 1000)
    rows = [
        (
            f"{count:,}",
            f"{median(found):.1f} ms",
            f"{median(found) / median(delays[0]):.2f}",
            f"{median(costs[count]):.0f} ms",
        )
        for count, found in delays.items()
    ]
    return table(["Spectators", "Median delay for the next seat", "× none", "CPU time each second"], rows)
