"""Takes each command to the primary of its partition, wherever that has moved."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from cardhall.server.runtime.store_errors import StoreError, StoreFull, StoreUnavailable
from cardhall.server.store.contract import PARTITIONS
from cardhall.server.store.redis.connection import Command, Connection, Connections, ErrorReply, fields_of
from cardhall.server.store.redis.replicas import ReplicatedConnection
from cardhall.server.store.redis.scripts import as_eval
from cardhall.server.store.redis.topology import ask_cluster, ask_sentinel, early_answers
from cardhall.server.store.redis.url import Address, RedisUrl

SLOT_MOVE_WAIT_S = 1.5
RETRY_S = 0.02
_POLL_S = 0.5
_MORE_ANSWERS_WAIT_S = 0.1
_TEMPORARY_ERRORS = ("BUSY", "CLUSTERDOWN", "MASTERDOWN", "MISCONF", "NOREPLICAS", "UNBLOCKED")


class Router:
    """Follows a Cluster's redirections, and polls the Sentinels or the Cluster for failovers."""

    def __init__(self, url: RedisUrl, replicas: int) -> None:
        self.primaries = [url.addresses[0]] * PARTITIONS
        self.changes = 0  # rises whenever `primaries` changes
        self._url = url
        self._set_up = url.set_up
        self._epoch = 0
        self._servers = Connections(partial(Connection, settings=url.settings))
        self._confirming: Connections[Connection] = self._servers
        if replicas:  # WAIT blocks its connection, so it has its own
            self._confirming = Connections(
                partial(ReplicatedConnection, settings=url.settings, replicas=replicas)
            )
        self._sentinels = Connections(
            partial(Connection, settings=url.sentinel_settings, needs_primary=False)
        )
        self._poller: asyncio.Task[None] | None = None
        self._under_way = 0
        self._closing = False

    async def start(self) -> None:
        if self._set_up == "single":
            mode = fields_of(await self.call(0, ("HELLO", 2)))["mode"]
            if mode == "sentinel":
                address = self.primaries[0]
                raise StoreError(f"Redis at {address} is a Sentinel. Use redis+sentinel://{address}/NAME.")
            if mode != "cluster":
                return
            self._set_up = "cluster"
        await self._locate()
        self._poller = asyncio.create_task(self._poll())

    def shards(self) -> list[int]:
        """One partition of each primary."""
        return list({address: partition for partition, address in enumerate(self.primaries)}.values())

    async def call(self, partition: int, command: Command, confirmed: bool = False) -> Any:
        """With `confirmed`, the reply waits for the replicas."""
        if self._closing:
            raise StoreUnavailable("The store is closed.")
        self._under_way += 1
        servers = self._confirming if confirmed else self._servers
        try:
            return await servers.to(self.primaries[partition]).call(command)
        except ErrorReply as refusal:
            return await self._retry(servers, partition, command, refusal)
        finally:
            self._under_way -= 1

    def hint(self, partition: int, command: Command) -> None:
        """Send a command whose fate is of no interest."""
        self._servers.to(self.primaries[partition]).call(command).cancel()

    async def close(self) -> None:
        self._closing = True
        while self._under_way:  # noqa: ASYNC110 (an event would tax every call)
            await asyncio.sleep(RETRY_S)
        if self._poller is not None:
            self._poller.cancel()
            await asyncio.wait([self._poller])
        await self._servers.close()
        await self._confirming.close()
        await self._sentinels.close()

    async def _retry(
        self, servers: Connections[Connection], partition: int, command: Command, refusal: ErrorReply
    ) -> Any:
        """Send a command again, after the refusals which say that it was not run and how it can be."""
        deadline = time.monotonic() + SLOT_MOVE_WAIT_S
        address, asking = self.primaries[partition], False
        while True:
            if refusal.code == "NOSCRIPT":
                command = as_eval(command)
            elif refusal.code not in ("MOVED", "ASK", "TRYAGAIN"):
                raise _store_error(address, refusal) from None
            elif time.monotonic() > deadline:
                raise StoreUnavailable(f"Redis at {address} is moving a slot.") from None
            elif refusal.code != "TRYAGAIN":
                host, _, port = str(refusal).split()[2].rpartition(":")  # MOVED SLOT HOST:PORT
                address, asking = Address(host or address.host, int(port)), refusal.code == "ASK"
                if not asking:
                    self.primaries[partition] = address
                    self.changes += 1
            else:
                await asyncio.sleep(RETRY_S)
                address, asking = self.primaries[partition], False
            server = servers.to(address)
            if asking:
                server.call(("ASKING",)).cancel()  # its reply is of no interest
            try:
                return await server.call(command)
            except ErrorReply as error:
                refusal = error

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_S)
            with suppress(StoreError):  # the last topology stands while nobody answers
                await self._locate()

    async def _locate(self) -> None:
        url = self._url
        if self._set_up == "sentinel":
            questions = [ask_sentinel(self._sentinels.to(address), url.service) for address in url.addresses]
        else:
            nodes = dict.fromkeys([*url.addresses, *self.primaries])
            questions = [ask_cluster(self._servers.to(address)) for address in nodes]
        answers = await early_answers(questions, _MORE_ANSWERS_WAIT_S)
        epoch, primaries = max(answers, key=lambda answer: answer.epoch)
        # An older epoch is stale news, unless the set-up was rebuilt: all answer, or no server is left.
        if epoch < self._epoch and len(answers) < len(questions) and self._servers.working():
            return
        self._epoch = epoch
        if primaries != self.primaries:
            self.primaries = primaries
            self.changes += 1


def _store_error(address: Address, refusal: ErrorReply) -> StoreError:
    if refusal.code == "OOM":
        return StoreFull(f"Redis at {address} has used up its maxmemory.")
    kind = StoreUnavailable if refusal.code in _TEMPORARY_ERRORS else StoreError
    return kind(f"Redis at {address} refused: {refusal}")
