import pytest

from cardhall.server.archive.sql.engine import Engine
from tests.support.api import GrpcApi
from tests.support.nodes import NodeProcess
from tests.support.postgres import PostgresServer
from tests.support.redis_servers import RedisServer

BOTH = ["sqlite", "postgresql"]


@pytest.fixture(scope="session")
def postgres():
    """A server that tests share, each with a database of its own. None may stop it."""
    with PostgresServer("fsync=off") as server:
        yield server


def _new_archive(request, folder):
    if request.param == "sqlite":
        return f"sqlite:///{folder}/archive.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=BOTH)
def archive_url(request, tmp_path):
    """A blank archive, once on each database."""
    return _new_archive(request, tmp_path)


@pytest.fixture
async def engine(archive_url):
    """That archive with its tables, for queries without a node."""
    engine = Engine(archive_url)
    await engine.prepare()
    yield engine
    await engine.close()


@pytest.fixture(scope="session", params=BOTH)
def archiving_node(request, tmp_path_factory):
    """A shared node whose tables leave the store as soon as they end. `archive` is its archive's URL."""
    folder = tmp_path_factory.mktemp("archiving")
    url = _new_archive(request, folder)
    with RedisServer(folder) as redis:
        node = NodeProcess(folder, "--archive", url, "--archive-after", 0, store=redis.url)
        node.archive, node.redis = url, redis
        with node:
            yield node


@pytest.fixture
async def archiving(archiving_node):
    async with GrpcApi(archiving_node) as api:
        yield api
