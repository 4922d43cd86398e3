"""Moves per CPU-second beside the peers, and the delay of a move at half the top load.

100 tables of Scarto are kept going, and each seat answers at once with a random card. A round measures
one match's worth of moves for each table, so every phase of a match counts once, its start and end too.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.figures import ratios, spread, table
from benchmarks.rig import lasting, rig
from benchmarks.tools import peer_packages
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from tests.support.redis_servers import RedisServer, free_port, wait_until

TABLES = 100
MOVES = TABLES * 3 * 78
WARM_UP_SECONDS = 1
SCRIPTS = Path(__file__).with_name("peers")

BOARDGAME_IO = "boardgame.io on Redis"
COLYSEUS = "Colyseus, which stores nothing"
SEATS = "cardhall: a socket for each seat, with changes to its view"
CHANGES = {"changes": True, "views_only": True}
BATCHED = {"tables_per_player": TABLES}
LOADS = {
    SEATS: CHANGES,
    "The same, with the events too": {"changes": True},
    "The same, with events and whole views": {},
    "The same over gRPC": {"grpc": True},
    "cardhall, batched: three sockets, with changes to the views": BATCHED | CHANGES,
    "Batched, with events and whole views": BATCHED,
    "Batched, with events and choices only": BATCHED | {"events_only": True},
}


class Speed(NamedTuple):
    per_second: float
    per_cpu_second: float
    bytes_to_a_seat: int | None = None


async def cardhall(grpc: bool = False, **how: Any) -> Speed:
    with rig() as servers:
        async with playing(
            Plan(servers.addresses if grpc else servers.sockets, tables=TABLES, **how)
        ) as crowd:
            await asyncio.sleep(WARM_UP_SECONDS)
            stretch = await servers.measure(crowd, lambda crowd: crowd.tally.moves >= MOVES)
    report = stretch.report
    return Speed(report["movesPerSecond"], 1e6 / stretch.microseconds_a_move, report["bytesPerSeatAndMove"])


def _peer(name: str) -> Speed:
    environment = os.environ | {"NODE_ENV": "production", "NODE_PATH": str(peer_packages())}
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        port = free_port()
        serve = ["node", SCRIPTS / "server.js", name, str(port), str(redis.port)]
        server = stack.enter_context(subprocess.Popen(serve, env=environment, stdout=subprocess.DEVNULL))
        stack.callback(server.kill)

        def listens() -> bool:
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_until(listens, f"{name} listens")
        pids = [server.pid, *([redis.process.pid] if name.endswith("redis") else [])]
        load = ["node", SCRIPTS / "load.js", name, *map(str, [port, TABLES, MOVES, *pids])]
        took = json.loads(subprocess.check_output(load, env=environment, timeout=600).splitlines()[-1])
    return Speed(took["moves"] / took["seconds"], took["moves"] / took["cpu"])


SERVERS = {
    BOARDGAME_IO: partial(asyncio.to_thread, _peer, "boardgame.io+redis"),
    **{name: partial(cardhall, **how) for name, how in LOADS.items()},
    COLYSEUS: partial(asyncio.to_thread, _peer, "colyseus"),
}


async def beside_the_peers(rounds: int) -> str:
    speeds: dict[str, list[Speed]] = defaultdict(list)
    for _ in range(rounds):
        for name, measure in SERVERS.items():
            speeds[name].append(await measure())
            print(f"{name}: {speeds[name][-1].per_cpu_second:,.0f}", file=sys.stderr, flush=True)
    cheap = {name: [speed.per_cpu_second for speed in found] for name, found in speeds.items()}
    rows = [
        (
            name,
            spread(found),
            ratios(found, cheap[BOARDGAME_IO]),
            ratios(found, cheap[COLYSEUS]),
            speeds[name][-1].bytes_to_a_seat or "",
        )
        for name, found in cheap.items()
    ]
    top = median(speed.per_second for speed in speeds[SEATS])
    heads = ["Server", "Moves per CPU-second", "× boardgame.io", "× Colyseus", "Bytes to a seat for a move"]
    return f"{table(heads, rows)}\n\n{await _at_half(top)}"


async def _at_half(top: float) -> str:
    with rig() as servers:
        async with playing(Plan(servers.sockets, tables=TABLES, pace=TABLES / (top / 2), **CHANGES)) as crowd:
            await asyncio.sleep(2 * WARM_UP_SECONDS)
            report = (await servers.measure(crowd, lasting(12))).report
    delays = [f"{report['delayMs'][name]:,.1f} ms" for name in ("p50", "p99", "max")]
    load = f"{report['movesPerSecond']:,.0f} moves a second, of a top load of {top:,.0f}"
    return table(["From a move to the next seat's update", "Median", "99%", "Worst"], [(load, *delays)])
