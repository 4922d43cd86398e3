"""Records that hold a pydantic model: read one with its version, and put it back under that check."""

import hashlib
from typing import TypeVar

from pydantic import BaseModel

from cardhall.server.metered_store import MeteredStore
from cardhall.server.store import Commit, Key

M = TypeVar("M", bound=BaseModel)


async def load(store: MeteredStore, key: Key, kind: type[M]) -> tuple[M | None, str | None]:
    stored = await store.get(key)
    return (None, None) if stored is None else (kind.model_validate_json(stored.value), stored.version)


def save(commit: Commit, key: Key, model: BaseModel, version: str | None) -> Commit:
    commit.expects[key.name] = version
    commit.puts[key.name] = model.model_dump_json().encode()
    return commit


def digest(*parts: object, length: int = 64) -> str:
    """An id that follows from its cause. It also keeps users' text and secrets out of the store's keys."""
    return hashlib.sha256("/".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]
