import gc

import pytest
from hypothesis import settings

from cardhall.engines.registry import all_games
from tests.support.api import GrpcApi, HttpApi
from tests.support.nodes import NodeProcess
from tests.support.redis_servers import RedisServer
from tests.support.sockets import SocketApi
from tests.support.toys import UNUSUAL_GAMES
from tests.support.users import JWT_FLAGS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks the thousands of tests again


@pytest.fixture
def unusual_games(monkeypatch):
    """Games that use the kit's rarer means count as installed, in this process."""
    for game in UNUSUAL_GAMES.values():
        monkeypatch.setitem(all_games(), game.id, game)


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """A node on SQLite that tests share. None may stop it."""
    with NodeProcess(tmp_path_factory.mktemp("node"), "--log-level", "debug", *JWT_FLAGS) as running:
        yield running


@pytest.fixture(scope="session")
def two_nodes(tmp_path_factory):
    """Two nodes on one Redis that tests share. None may stop them."""
    folder = tmp_path_factory.mktemp("two-nodes")
    with (
        RedisServer(folder) as redis,
        NodeProcess(folder, *JWT_FLAGS, store=redis.url) as one,
        NodeProcess(folder, *JWT_FLAGS, store=redis.url) as other,
    ):
        yield one, other


@pytest.fixture
async def api(node):
    async with GrpcApi(node) as grpc:
        yield grpc


@pytest.fixture(params=[GrpcApi, HttpApi, SocketApi], ids=["grpc", "http", "socket"])
async def either(request, node):
    """The shared node, once over each transport."""
    async with request.param(node) as adapter:
        yield adapter


@pytest.fixture
async def two_apis(two_nodes):
    async with GrpcApi(two_nodes[0]) as one, GrpcApi(two_nodes[1]) as other:
        yield one, other


@pytest.fixture(params=["sqlite", "redis"])
async def pair(request):
    """Two connections to one store: to the SQLite node, or to each of the nodes on Redis."""
    on_sqlite = request.param == "sqlite"
    nodes = [request.getfixturevalue("node")] * 2 if on_sqlite else request.getfixturevalue("two_nodes")
    async with GrpcApi(nodes[0]) as one, GrpcApi(nodes[1]) as other:
        yield one, other
