import gc

import pytest
from hypothesis import settings

from tests.support.api import GrpcApi, HttpApi
from tests.support.nodes import NodeProcess
from tests.support.redis_servers import RedisServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks the thousands of tests again


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """A node on SQLite that tests share. None may stop it."""
    with NodeProcess(tmp_path_factory.mktemp("node"), "--log-level", "debug") as running:
        yield running


@pytest.fixture(scope="session")
def two_nodes(tmp_path_factory):
    """Two nodes on one Redis that tests share. None may stop them."""
    folder = tmp_path_factory.mktemp("two-nodes")
    with (
        RedisServer(folder) as redis,
        NodeProcess(folder, store=redis.url) as one,
        NodeProcess(folder, store=redis.url) as other,
    ):
        yield one, other


@pytest.fixture
async def api(node):
    async with GrpcApi(node) as grpc:
        yield grpc


@pytest.fixture(params=[GrpcApi, HttpApi], ids=["grpc", "http"])
async def either(request, node):
    """The shared node, once over each adapter."""
    async with request.param(node) as adapter:
        yield adapter


@pytest.fixture
async def two_apis(two_nodes):
    async with GrpcApi(two_nodes[0]) as one, GrpcApi(two_nodes[1]) as other:
        yield one, other
