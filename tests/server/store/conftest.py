from contextlib import AsyncExitStack

import pytest

from cardhall.server.store import open_store
from tests.support.redis_groups import RedisCluster, RedisSentinels
from tests.support.redis_servers import RedisServer, ValkeyServer

# The contract suite's servers must not fail over just because the machine is busy.
SET_UPS = {
    "redis": RedisServer,
    "sentinel": lambda folder: RedisSentinels(folder, sentinels=1, down_after_ms=60_000),
    "cluster": lambda folder: RedisCluster(folder, node_timeout_ms=60_000),
    "valkey": ValkeyServer,
}


@pytest.fixture(
    scope="session",
    params=["sqlite", "redis", "sentinel", "cluster", pytest.param("valkey", marks=pytest.mark.valkey)],
)
def set_up(request, tmp_path_factory):
    if request.param == "sqlite":
        yield None
    else:
        with SET_UPS[request.param](tmp_path_factory.mktemp(request.param)) as servers:
            yield servers


@pytest.fixture
def url(set_up, tmp_path):
    """An empty store of each kind."""
    if set_up is None:
        return f"sqlite:///{tmp_path}/store.sqlite"
    for server in getattr(set_up, "servers", [set_up]):
        if server.client.info("replication")["role"] == "master":
            server.client.flushall()
    return set_up.url


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    async with AsyncExitStack() as stores:

        async def open_one(*args):
            store = await open_store(*args)
            stores.push_async_callback(store.close)
            return store

        yield open_one


@pytest.fixture
async def store(url, opened):
    return await opened(url)


@pytest.fixture
def server(tmp_path):
    """A Redis of the test's own."""
    with RedisServer(tmp_path / "redis") as running:
        yield running
