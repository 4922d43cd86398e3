from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from cardhall.server.embedded import serve
from tests.support.api import GrpcApi
from tests.support.nodes import HOST_KEY


@pytest.fixture
async def embedded(tmp_path):
    """Starts a node with these settings on the test's own loop."""

    async def start(**settings):
        ports = {"grpc_port": 0, "http_port": 0, "metrics_port": 0, "shutdown_grace": 1}
        store = {"store": f"sqlite:///{tmp_path}/s", "archive": "off", "host_key": HOST_KEY}
        node = await stack.enter_async_context(serve(**ports | store | settings))
        api = await stack.enter_async_context(GrpcApi(SimpleNamespace(address=node.grpc_address)))
        api.http_url = node.http_url
        return api

    async with AsyncExitStack() as stack:
        yield start
