"""The set-ups that faults are done to: real nodes on a real store."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from faults.proxy import Proxy
from faults.receiver import Receiver
from tests.support.nodes import CARDHALL, NodeProcess
from tests.support.postgres import PostgresServer
from tests.support.redis_groups import RedisCluster, RedisSentinels
from tests.support.redis_servers import RedisServer

# "proxied" is "redis" with a proxy before and behind each node, and "archived" is "redis" with PostgreSQL.
Kind = Literal["sqlite", "redis", "proxied", "archived", "sentinel", "cluster"]
# The nodes' own login, so that a primary can be shut to its replicas and Sentinels while it serves them.
LOGIN = {"username": "nodes", "password": "for-the-fault-run"}
_NODES_USER = ("--user", LOGIN["username"], "on", f">{LOGIN['password']}", "~*", "&*", "+@all")
NOTICING_MS = 2_000  # for which a primary must be silent before it is replaced


@dataclass
class Rig:
    redis: Any  # a RedisServer, RedisSentinels or RedisCluster; None with SQLite
    receiver: Receiver
    postgres: Any = None  # a PostgresServer
    nodes: list[NodeProcess] = field(default_factory=list)
    store_links: list[Proxy] = field(default_factory=list)  # by node
    client_links: list[Proxy] = field(default_factory=list)
    socket_links: list[Proxy] = field(default_factory=list)

    @property
    def store_url(self) -> str:
        return str(self.redis.url if self.redis else self.nodes[0].store)

    @property
    def addresses(self) -> list[str]:
        return [way_in.address for way_in in self.client_links or self.nodes]

    @property
    def sockets(self) -> list[str]:
        return [f"ws://{link.address}" for link in self.socket_links] or [node.socket for node in self.nodes]


def _redis(kind: Kind, folder: Path) -> Any:
    if kind == "sentinel":
        return RedisSentinels(folder, *_NODES_USER, replicas=2, down_after_ms=NOTICING_MS)
    if kind == "cluster":
        return RedisCluster(folder, *_NODES_USER, replicas=2, node_timeout_ms=NOTICING_MS)
    return RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always")


@asynccontextmanager
async def running_rig(
    kind: Kind, folder: Path, nodes: int, flags: Sequence[str] = (), command: str = CARDHALL
) -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        redis = None if kind == "sqlite" else stack.enter_context(_redis(kind, folder / "redis"))
        rig = Rig(redis, await stack.enter_async_context(Receiver()))
        if kind == "archived":
            rig.postgres = stack.enter_context(PostgresServer())
            flags = [*flags, "--archive", rig.postgres.url(), "--archive-after", "3"]
        for _ in range(nodes):
            store = rig.redis.url if rig.redis else None
            if kind == "proxied":
                rig.store_links.append(await stack.enter_async_context(Proxy(rig.redis.port)))
                store = f"redis://{rig.store_links[-1].address}"
            elif kind in ("sentinel", "cluster"):
                store = rig.redis.url.replace("//", "//{username}:{password}@".format(**LOGIN))
            node = NodeProcess(
                folder, "--bot-workers", "1", *rig.receiver.flags, *flags, store=store, command=command
            )
            stack.callback(node.kill)
            rig.nodes.append(node.launch())
            if kind == "proxied":
                rig.client_links.append(await stack.enter_async_context(Proxy(node.grpc_port)))
                rig.socket_links.append(await stack.enter_async_context(Proxy(node.http_port)))
        for node in rig.nodes:
            await asyncio.to_thread(node.wait_until_serving)
        yield rig
