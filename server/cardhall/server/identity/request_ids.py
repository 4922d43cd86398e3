"""Ids that follow from a request, so that repeating it makes nothing twice, and that nobody can work out."""

import hmac
import secrets
import time
from collections.abc import Awaitable, Callable

from cardhall.server.runtime.ids import ID_LENGTH, digest, new_id
from cardhall.server.runtime.limits import check_length
from cardhall.server.store import Key, StoreClient, StoreError, Transaction, partition_of

SECRET = Key(partition_of("id-secret"), "id-secret")  # a record that all nodes share
REREAD_SECONDS = 10  # should a failover lose the record, the nodes agree again after so long

Exists = Callable[[str], Awaitable[object]]  # gives something true if the id is in use


class RequestIds:
    def __init__(self, store: StoreClient) -> None:
        self._store = store
        self._secret = b""
        self._read_at = -float("inf")

    async def for_request(self, kind: str, player: str, request_id: str, exists: Exists) -> str:
        if not check_length("requestId", request_id):
            return new_id()
        return await self.for_cause(f"{kind}/{player}/{request_id}", exists)

    async def for_cause(self, cause: str, exists: Exists) -> str:
        unkeyed = digest(cause, length=ID_LENGTH)  # release 0.1 made ids without the secret
        if await exists(unkeyed):
            return unkeyed
        return hmac.new(await self._key(), cause.encode(), "sha256").hexdigest()[:ID_LENGTH]

    async def _key(self) -> bytes:
        if time.monotonic() - self._read_at > REREAD_SECONDS:
            try:
                self._secret = await self._store.transact(SECRET.partition, self._read_or_make)
            except StoreError:  # one shard that is away must not stop the others
                if not self._secret:
                    raise
            self._read_at = time.monotonic()
        return self._secret

    async def _read_or_make(self, commit: Transaction) -> bytes:
        return await commit.get(SECRET) or commit.puts.setdefault(
            SECRET.name, self._secret or secrets.token_bytes(32)
        )
