"""Named keys, each of which may do part of what the host key may."""

import hmac
import re
import secrets
from collections.abc import Callable

from cachetools import TTLCache

from cardhall.engines.errors import quoted
from cardhall.server.identity.callers import Caller, Scope, unknown_token
from cardhall.server.identity.changes import RecentChanges
from cardhall.server.identity.players import CACHE_SECONDS
from cardhall.server.runtime.errors import already_exists, invalid, not_found
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Key, StoreClient, StoredModel, Transaction, partition_of

KEYS = "keys"  # the record, and its name among the changes
KEY_PREFIX = "key-"
MAX_KEYS = 100
_RECORD = Key(partition_of(KEYS), KEYS)


class NamedKey(StoredModel):
    hash: str
    scopes: list[Scope]
    created_at: int


class NamedKeyRecord(StoredModel):
    keys: dict[str, NamedKey] = {}


def clean_key_name(typed: str) -> str:
    name = typed.strip().lower()
    if not re.fullmatch(r"[a-z0-9-]{1,64}", name):
        raise invalid(
            "BAD_KEY", f"a key's name has 1 to 64 letters, digits and dashes, unlike {quoted(typed)}"
        )
    return name


class NamedKeys:
    def __init__(self, store: StoreClient, changes: RecentChanges) -> None:
        self._store = store
        self._changes = changes
        self._callers: TTLCache[str, Caller] = TTLCache(MAX_KEYS, CACHE_SECONDS)  # by hash

    async def all(self) -> dict[str, NamedKey]:
        return (await self._store.load(_RECORD, NamedKeyRecord) or NamedKeyRecord()).keys

    async def identify(self, secret: str) -> Caller:
        hashed = digest(secret)
        caller = self._callers.get(hashed)
        if caller is None:
            name = secret.removeprefix(KEY_PREFIX).partition(".")[0]
            key = (await self.all()).get(name)
            if key is None or not hmac.compare_digest(key.hash, hashed):
                raise unknown_token()
            caller = self._callers[hashed] = Caller(is_host=True, scopes=frozenset(key.scopes), key_name=name)
        return caller

    def is_known(self, secret: str) -> bool:
        """Whether the key passed a moment ago."""
        return digest(secret) in self._callers

    def forget(self) -> None:
        self._callers.clear()

    async def create(self, name: str, scopes: list[Scope]) -> tuple[NamedKey, str]:
        secret = f"{KEY_PREFIX}{name}.{secrets.token_hex(32)}"
        key = NamedKey(hash=digest(secret), scopes=scopes, created_at=now_ms())

        def add(keys: dict[str, NamedKey]) -> None:
            if name in keys:
                raise already_exists("KEY_EXISTS", f"there is a key {name}; revoke it first")
            if len(keys) >= MAX_KEYS:
                raise too_many("TOO_MANY_KEYS", "named keys", MAX_KEYS)
            keys[name] = key

        await self._change(add)
        return key, secret

    async def revoke(self, name: str) -> None:
        def remove(keys: dict[str, NamedKey]) -> None:
            if keys.pop(name, None) is None:  # so that a typing slip leaves no key in force unnoticed
                raise not_found("UNKNOWN_KEY", f"there is no key {name}")

        await self._change(remove)
        self.forget()

    async def _change(self, edit: Callable[[dict[str, NamedKey]], None]) -> None:
        async def decide(commit: Transaction) -> None:
            record = await commit.load(_RECORD, NamedKeyRecord) or NamedKeyRecord()
            edit(record.keys)
            commit.save(_RECORD, record)
            self._changes.note(commit, KEYS)

        await self._store.transact(_RECORD.partition, decide)
