"""Takes each command to the primary of its partition, wherever that has moved."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from redis.exceptions import (
    AskError,
    ClusterDownError,
    MovedError,
    NoScriptError,
    OutOfMemoryError,
    ResponseError,
    TryAgainError,
)

from cardhall.server.runtime.store_errors import StoreError, StoreFull, StoreUnavailable
from cardhall.server.store.contract import PARTITIONS
from cardhall.server.store.redis.link import Command, Link, Links, fields_of
from cardhall.server.store.redis.scripts import spelt_out
from cardhall.server.store.redis.topology import ask_cluster, ask_sentinel, early_answers
from cardhall.server.store.redis.url import Address, RedisUrl

# How long a call waits for a slot that is moving.
PATIENCE_S = 1.5
RETRY_S = 0.02
_POLL_S = 0.5
_SECOND_OPINION_S = 0.1
_PASSING_TROUBLES = ("BUSY", "MISCONF", "NOREPLICAS", "UNBLOCKED")


class Router:
    def __init__(self, url: RedisUrl) -> None:
        self.primaries = [url.addresses[0]] * PARTITIONS
        self.moves = 0  # rises whenever `primaries` changes
        self._url = url
        self._set_up = url.set_up
        self._epoch = 0
        self._links = Links(lambda address: Link(address, url.access, needs_primary=True))
        self._sentinels = Links(lambda address: Link(address, url.sentinel_access))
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

    async def call(self, partition: int, command: Command) -> Any:
        if self._closing:
            raise StoreUnavailable("The store is closed.")
        self._under_way += 1
        try:
            return await self._links.to(self.primaries[partition]).call(command)
        except ResponseError as refusal:
            return await self._follow(partition, command, refusal)
        finally:
            self._under_way -= 1

    async def close(self) -> None:
        self._closing = True
        while self._under_way:  # noqa: ASYNC110 (an event would tax every call)
            await asyncio.sleep(RETRY_S)
        if self._poller is not None:
            self._poller.cancel()
            await asyncio.wait([self._poller])
        await self._links.close()
        await self._sentinels.close()

    async def _follow(self, partition: int, command: Command, refusal: ResponseError) -> Any:
        """Send a command again, after the refusals which say that it was not run and how it can be."""
        deadline = time.monotonic() + PATIENCE_S
        address, asking = self.primaries[partition], False
        while True:
            if isinstance(refusal, NoScriptError):
                command = spelt_out(command)
            elif not isinstance(refusal, AskError | TryAgainError):  # MOVED is a kind of ASK
                raise _store_error(address, refusal) from None
            elif time.monotonic() > deadline:
                raise StoreUnavailable(f"Redis at {address} is moving a slot.") from None
            elif isinstance(refusal, AskError):
                address = Address(refusal.host or address.host, refusal.port)
                asking = not isinstance(refusal, MovedError)
                if not asking:
                    self.primaries[partition] = address
                    self.moves += 1
            else:
                await asyncio.sleep(RETRY_S)
                address, asking = self.primaries[partition], False
            link = self._links.to(address)
            if asking:
                link.call(("ASKING",)).cancel()  # its reply is of no interest
            try:
                return await link.call(command)
            except ResponseError as error:
                refusal = error

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_S)
            with suppress(StoreError):  # the last layout stands while nobody answers
                await self._locate()

    async def _locate(self) -> None:
        url = self._url
        if self._set_up == "sentinel":
            questions = [ask_sentinel(self._sentinels.to(address), url.service) for address in url.addresses]
        else:
            nodes = dict.fromkeys([*url.addresses, *self.primaries])
            questions = [ask_cluster(self._links.to(address)) for address in nodes]
        answers = await early_answers(questions, _SECOND_OPINION_S)
        layout = max(answers, key=lambda layout: layout.epoch)
        # An older epoch is stale news, unless the set-up was rebuilt: all answer, or no server is left.
        if layout.epoch < self._epoch and len(answers) < len(questions) and self._links.working():
            return
        self._epoch = layout.epoch
        if layout.primaries != self.primaries:
            self.primaries = layout.primaries
            self.moves += 1


def _store_error(address: Address, refusal: ResponseError) -> StoreError:
    if isinstance(refusal, OutOfMemoryError):
        return StoreFull(f"Redis at {address} has used up its maxmemory.")
    passing = isinstance(refusal, ClusterDownError) or str(refusal).startswith(_PASSING_TROUBLES)
    return (StoreUnavailable if passing else StoreError)(f"Redis at {address} refused: {refusal}")
