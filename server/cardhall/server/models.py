"""Records that hold a pydantic model: read one with its version, and put it back under that check."""

from typing import TypeVar

from pydantic import BaseModel

from cardhall.server.store import Commit, Key
from cardhall.server.store.client import StoreClient

M = TypeVar("M", bound=BaseModel)


async def load(store: StoreClient, key: Key, kind: type[M]) -> tuple[M | None, str | None]:
    stored = await store.get(key)
    return (None, None) if stored is None else (kind.model_validate_json(stored.value), stored.version)


def save(commit: Commit, key: Key, model: BaseModel, version: str | None) -> Commit:
    commit.expects[key.name] = version
    commit.puts[key.name] = model.model_dump_json().encode()
    return commit
