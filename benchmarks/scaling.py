"""The cost of a move with more nodes and more shards. A table's seats are spread over the nodes."""

import asyncio
from statistics import mean

from benchmarks.figures import table
from benchmarks.rig import Rig, lasting, rig
from cardhall.cli.load.command import playing
from cardhall.cli.load.crowd import Plan
from cardhall.server.store.redis.keys import channel
from cardhall.server.tables.keys import log_key

TABLES = 60
MOVES_A_SECOND = 400


def _listeners(servers: Rig, table_id: str) -> int:
    """How many nodes Redis tells of this table's commits."""
    name = channel(0, *log_key(table_id))
    return sum(shard.client.execute_command("PUBSUB", "SHARDNUMSUB", name)[1] for shard in servers.shards)


async def _row(nodes: int, shards: int) -> list[object]:
    with rig(nodes, shards) as servers:
        await asyncio.sleep(0.5)
        idle = await servers.idle(2)
        async with playing(Plan(servers.addresses, tables=TABLES, pace=TABLES / MOVES_A_SECOND)) as crowd:
            await asyncio.sleep(1)
            stretch = await servers.measure(crowd, lasting(4))
            listeners = mean(_listeners(servers, table_id) for table_id in crowd.tables)
    costs = [
        f"{cpu / stretch.report['moves'] * 1e6:,.0f} µs" for cpu in (stretch.node_cpu, stretch.redis_cpu)
    ]
    return [nodes, shards, *costs, *[f"{share:.1%}" for share in idle], f"{listeners:.1f}"]


async def scaling_out(rounds: int) -> str:
    rows = [await _row(nodes, shards) for shards in (1, 3) for nodes in (1, 2, 4)]
    costs = ["A move in the nodes", "In Redis", "The nodes when idle", "Redis when idle"]
    return table(["Nodes", "Shards", *costs, "Nodes that hear of a table"], rows)
