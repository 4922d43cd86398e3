"""From a URL to an open store."""

from pathlib import Path

from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.store.portable import PortableStore, Purpose
from cardhall.server.store.redis.store import RedisStore
from cardhall.server.store.redis.url import SCHEME, parse_url
from cardhall.server.store.sqlite.store import SqliteStore

_SQLITE = "sqlite:///"


async def open_store(url: str, purpose: Purpose = "serve", replicas: int = 0) -> PortableStore:
    """Open the store, and set it up if it is new. The messages never quote a URL, for its password."""
    if url == f"{_SQLITE}:memory:":
        raise StoreError("A SQLite store must be a file, as in sqlite:///cardhall.sqlite.")
    if url.startswith(_SQLITE) and url != _SQLITE:
        return SqliteStore(Path(url.removeprefix(_SQLITE)), purpose)
    if url.startswith("sqlite:"):
        raise StoreError("A SQLite URL has three slashes and then the path, as in sqlite:///cardhall.sqlite.")
    if SCHEME.match(url):
        return await RedisStore.open(parse_url(url), purpose, replicas)
    raise StoreError(
        "The store's URL must start with sqlite:///, redis://, rediss://, valkey://, "
        "redis+sentinel://, redis+cluster:// or unix:///."
    )
