"""Fixtures for users' own tests. pytest imports this in every run, so the server is imported only on use."""

import secrets
from collections.abc import Iterator
from typing import Any, NamedTuple

import pytest


class RunningNode(NamedTuple):
    grpc_address: str
    http_url: str
    host_key: str


@pytest.fixture(scope="session")
def cardhall_settings() -> dict[str, Any]:
    """The settings of `cardhall_node`, as in {"chat": "off"}. Override it in your conftest.py."""
    return {}


@pytest.fixture(scope="session")
def cardhall_node(cardhall_settings: dict[str, Any]) -> Iterator[RunningNode]:
    """A node in a process of its own, on free ports and an empty store, with no rate limits."""
    from cardhall.cli.private_server import private_server

    settings = {"host_key": secrets.token_hex(16), "archive": ""} | cardhall_settings
    with private_server(**settings) as node:
        yield RunningNode(node.grpc_address, node.http_url, settings["host_key"])
