"""The store's calls on Redis."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Self

from cardhall.server.runtime.store_errors import Conflict, StoreError, StoreFull
from cardhall.server.store.contract import (
    FORMAT,
    KEPT_OUTAGES,
    MAX_ATTEMPTS,
    OUTAGE_MS,
    Claim,
    Commit,
    Entry,
    Job,
    Key,
    Stored,
    Sweep,
    random_id,
)
from cardhall.server.store.portable import Item, PortableStore, Purpose, check_usable
from cardhall.server.store.redis.commit import commit_command, conflict_in
from cardhall.server.store.redis.dump import DATA_KINDS, dump_items, load_items, scan
from cardhall.server.store.redis.keys import (
    FORMAT_KEY,
    IMPORTING_KEY,
    PREFIXES,
    channel,
    outages_from,
    unlabelled,
)
from cardhall.server.store.redis.risks import risks_of_shard
from cardhall.server.store.redis.router import Router
from cardhall.server.store.redis.scripts import RETRY_PARKED, SWEEP
from cardhall.server.store.redis.subscriptions import Subscriptions
from cardhall.server.store.redis.topology import early_answers
from cardhall.server.store.redis.url import RedisUrl
from cardhall.server.store.repeats import was_applied


class RedisStore(PortableStore):
    """The store on one Redis, behind Sentinels, or on a Cluster. Make one with `open`."""

    def __init__(self, url: RedisUrl) -> None:
        self.location = url.location
        self._database = url.settings.database
        self._router = Router(url)
        self._subscriptions = Subscriptions(self._router, url.settings)

    @classmethod
    async def open(cls, url: RedisUrl, purpose: Purpose) -> Self:
        store = cls(url)
        try:
            await store._router.start()
            await store._set_up(purpose)
        except BaseException:
            await store.close()
            raise
        return store

    async def _set_up(self, purpose: Purpose) -> None:
        found = await self._router.call(0, ("GET", FORMAT_KEY))
        if found is not None:
            if not found.isdigit():
                raise StoreError(f"The store at {self.location} has a format that cardhall does not know.")
            check_usable(self.location, purpose, int(found), await self.is_importing())
        elif purpose == "export":
            raise StoreError(f"There is no cardhall store at {self.location}.")
        if purpose == "serve":
            # A commit ignores a notification that fails, so find out now if the user may not publish.
            await self._router.call(0, ("SPUBLISH", channel(self._database, 0, ""), ""))
        if found is None:
            await self._router.call(0, ("SET", FORMAT_KEY, FORMAT, "NX"))

    async def commit(self, commit: Commit) -> None:
        command = commit_command(commit, self._database)
        try:
            if failed_check := await self._router.call(commit.partition, command):
                raise conflict_in(command, failed_check)
        except (Conflict, StoreFull):
            if not await was_applied(self, commit):
                raise

    async def read(self, log: Key, start: int, limit: int) -> list[Entry]:
        if limit <= 0:
            return []
        key = f"{PREFIXES[log.partition]}log:{log.name}"
        entries = await self._router.call(log.partition, ("LRANGE", key, start, start + limit - 1))
        return [Entry(*unlabelled(raw)) for raw in entries]

    async def get(self, record: Key) -> Stored | None:
        key = f"{PREFIXES[record.partition]}record:{record.name}"
        raw = await self._router.call(record.partition, ("GET", key))
        if raw is None:
            return None
        version, value = unlabelled(raw)
        return Stored(value, version)

    async def members(self, index: Key, after: str, limit: int) -> list[str]:
        key = f"{PREFIXES[index.partition]}index:{index.name}"
        command = ("ZRANGE", key, f"({after}", "+", "BYLEX", "LIMIT", 0, max(limit, 0))
        return [member.decode() for member in await self._router.call(index.partition, command)]

    async def count(self, index: Key) -> int:
        key = f"{PREFIXES[index.partition]}index:{index.name}"
        return int(await self._router.call(index.partition, ("ZCARD", key)))

    async def sweep(
        self, partition: int, queue: str, *, now_ms: int, due_by_ms: int, lease_ms: int, limit: int
    ) -> Sweep:
        token = random_id()
        keys = (f"{PREFIXES[partition]}stamp", *_queue_keys(partition, queue))
        asked = (now_ms, due_by_ms, lease_ms, max(limit, 0), token)
        command = ("EVALSHA", SWEEP, len(keys), *keys, *asked, MAX_ATTEMPTS, OUTAGE_MS, KEPT_OUTAGES)
        outages, *claimed = await self._router.call(partition, command)
        claims = [
            Claim(partition, Job(queue, name.decode(), int(float(due_ms))), token, attempt)
            for name, due_ms, attempt in claimed
        ]
        return Sweep(claims, outages_from(outages))

    async def parked(self, partition: int, queue: str) -> int:
        jobs, _ = _queue_keys(partition, queue)
        return int(await self._router.call(partition, ("ZCOUNT", jobs, "inf", "inf")))

    async def retry_parked(self, partition: int, queue: str, now_ms: int) -> int:
        command = ("EVALSHA", RETRY_PARKED, 2, *_queue_keys(partition, queue), now_ms)
        return int(await self._router.call(partition, command))

    def listen(self, topic: Key, hear: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        return self._subscriptions.listen(topic.partition, channel(self._database, *topic).encode(), hear)

    async def ping(self) -> None:
        # A Cluster that is down still answers PING, but not a question about a key.
        router = self._router
        await early_answers((router.call(shard, ("EXISTS", PREFIXES[shard])) for shard in router.shards()), 0)

    async def warnings(self) -> list[str]:
        shards = await asyncio.gather(
            *(risks_of_shard(self._router, shard) for shard in self._router.shards())
        )
        return [risk for risks in shards for risk in risks]

    async def close(self) -> None:
        await self._subscriptions.close()
        await self._router.close()

    def dump(self) -> AsyncGenerator[Item, None]:
        return dump_items(self._router)

    async def load(self, items: Sequence[Item]) -> None:
        await load_items(self._router, items)

    async def is_empty(self) -> bool:
        return await anext(scan(self._router, *DATA_KINDS), None) is None

    async def clear(self) -> None:
        async for page in scan(self._router, *DATA_KINDS, "claims", "stamp"):
            await asyncio.gather(*(self._router.call(found.partition, ("DEL", found.key)) for found in page))

    async def is_importing(self) -> bool:
        return bool(await self._router.call(0, ("EXISTS", IMPORTING_KEY)))

    async def set_importing(self, importing: bool) -> None:
        await self._router.call(0, ("SET", IMPORTING_KEY, 1) if importing else ("DEL", IMPORTING_KEY))


def _queue_keys(partition: int, queue: str) -> tuple[str, str]:
    return f"{PREFIXES[partition]}jobs:{queue}", f"{PREFIXES[partition]}claims:{queue}"
