"""Ids that follow from a request, so that repeating it makes nothing twice, and that nobody can work out."""

import hmac
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cardhall.server.runtime.ids import ID_LENGTH, digest
from cardhall.server.runtime.limits import check_length
from cardhall.server.store import Commit, Conflict, Key, StoreError, partition_of
from cardhall.server.store.client import StoreClient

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
            return secrets.token_hex(ID_LENGTH // 2)
        return await self.for_cause(f"{kind}/{player}/{request_id}", exists)

    async def for_cause(self, cause: str, exists: Exists) -> str:
        unkeyed = digest(cause, length=ID_LENGTH)  # release 0.1 made ids without the secret
        if await exists(unkeyed):
            return unkeyed
        return hmac.new(await self._key(), cause.encode(), "sha256").hexdigest()[:ID_LENGTH]

    async def _key(self) -> bytes:
        while time.monotonic() - self._read_at > REREAD_SECONDS:
            try:
                if stored := await self._store.get(SECRET):
                    self._secret, self._read_at = stored.value, time.monotonic()
                    break
                first = {SECRET.name: self._secret or secrets.token_bytes(32)}
                with suppress(Conflict):
                    await self._store.commit(
                        Commit(SECRET.partition, expects={SECRET.name: None}, puts=first)
                    )
            except StoreError:  # one shard that is away must not stop the others
                if not self._secret:
                    raise
                self._read_at = time.monotonic()
        return self._secret
