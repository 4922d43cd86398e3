"""The store's calls on Redis."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, Self

from cardhall.server.runtime.store_errors import Conflict, StoreError, StoreFull, StoreUnavailable
from cardhall.server.store.confirming import READS_ARE_CONFIRMED, confirmed_reads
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
from cardhall.server.store.redis.connection import Command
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
from cardhall.server.store.redis.scripts import RETRY_PARKED, SWEEP, SWEEP_WHEN_FULL
from cardhall.server.store.redis.subscriptions import Subscriptions
from cardhall.server.store.redis.topology import early_answers
from cardhall.server.store.redis.url import RedisUrl
from cardhall.server.store.repeats import was_applied

_TRIAL = "#!lua\nreturn 0"  # since it does not forswear writing, it is refused whenever a commit would be


class RedisStore(PortableStore):
    """The store on one Redis, behind Sentinels, or on a Cluster. Make one with `open`."""

    def __init__(self, url: RedisUrl, replicas: int) -> None:
        self.location = url.location
        self.awaits_replicas, self.may_lose_writes = replicas > 0, not replicas
        self._replicas = replicas
        self._database = url.settings.database
        self._router = Router(url, replicas)
        self._subscriptions = Subscriptions(self._router, url.settings)
        self._untold: defaultdict[int, set[str]] = defaultdict(set)  # channels of commits left in doubt

    @classmethod
    async def open(cls, url: RedisUrl, purpose: Purpose, replicas: int) -> Self:
        store = cls(url, replicas)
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
        """A script would notify before any replica has the write. So with replicas, that comes after."""
        partition = commit.partition
        channels = [channel(self._database, partition, topic) for topic in commit.notifies]
        at_once, later = ([], channels) if self._replicas else (channels, [])
        command = commit_command(commit, at_once)
        try:
            if failed_check := await self._router.call(partition, command, confirmed=True):
                raise conflict_in(command, failed_check)
        except (Conflict, StoreFull):
            with confirmed_reads():
                if not await was_applied(self, commit):
                    raise
        except (StoreUnavailable, asyncio.CancelledError):
            self._untold[partition].update(later)
            raise
        for name in later:
            self._router.hint(partition, ("SPUBLISH", name, commit.id))

    def _read(self, partition: int, command: Command) -> Coroutine[Any, Any, Any]:
        return self._router.call(partition, command, READS_ARE_CONFIRMED.get())

    async def read(self, log: Key, start: int, limit: int) -> list[Entry]:
        if limit <= 0:
            return []
        key = f"{PREFIXES[log.partition]}log:{log.name}"
        entries = await self._read(log.partition, ("LRANGE", key, start, start + limit - 1))
        return [Entry(*unlabelled(raw)) for raw in entries]

    async def read_last(self, log: Key, limit: int) -> list[Entry]:
        return await self.read(log, -limit, limit)  # Redis counts a negative position from the end

    async def get(self, record: Key) -> Stored | None:
        key = f"{PREFIXES[record.partition]}record:{record.name}"
        raw = await self._read(record.partition, ("GET", key))
        if raw is None:
            return None
        version, value = unlabelled(raw)
        return Stored(value, version)

    async def members(self, index: Key, after: str, limit: int) -> list[str]:
        key = f"{PREFIXES[index.partition]}index:{index.name}"
        command = ("ZRANGE", key, f"({after}", "+", "BYLEX", "LIMIT", 0, max(limit, 0))
        return [member.decode() for member in await self._read(index.partition, command)]

    async def count(self, index: Key) -> int:
        key = f"{PREFIXES[index.partition]}index:{index.name}"
        return int(await self._read(index.partition, ("ZCARD", key)))

    async def sweep(
        self,
        partition: int,
        queue: str,
        *,
        now_ms: int,
        due_by_ms: int,
        lease_ms: int,
        limit: int,
        after_failure: bool = False,
    ) -> Sweep:
        token, call = random_id(), partial(self._router.call, partition, confirmed=True)
        keys = (f"{PREFIXES[partition]}stamp", *_queue_keys(partition, queue))
        asked = (now_ms, due_by_ms, lease_ms, max(limit, 0), token, MAX_ATTEMPTS, OUTAGE_MS, KEPT_OUTAGES)
        try:
            reply = await call(("EVALSHA", SWEEP, len(keys), *keys, *asked, int(after_failure)))
        except StoreFull:  # jobs must still run, since some make room
            reply = await call(("EVALSHA", SWEEP_WHEN_FULL, len(keys), *keys, *asked, 1))
        for name in self._untold.pop(partition, ()):  # the replicas now have all that came before
            self._router.hint(partition, ("SPUBLISH", name, ""))
        outages, set_back, *claimed = reply
        claims = [
            Claim(partition, Job(queue, name.decode(), int(float(due_ms))), token, attempt)
            for name, due_ms, attempt in claimed
        ]
        return Sweep(claims, outages_from(outages), bool(set_back))

    async def parked(self, partition: int, queue: str) -> int:
        jobs, _ = _queue_keys(partition, queue)
        return int(await self._router.call(partition, ("ZCOUNT", jobs, "inf", "inf")))

    async def parked_names(self, partition: int, queue: str, start: int, limit: int) -> list[str]:
        jobs, _ = _queue_keys(partition, queue)
        command = ("ZRANGE", jobs, "inf", "inf", "BYSCORE", "LIMIT", start, max(limit, 0))
        return [name.decode() for name in await self._router.call(partition, command)]

    async def retry_parked(self, partition: int, queue: str, now_ms: int) -> int:
        command = ("EVALSHA", RETRY_PARKED, 2, *_queue_keys(partition, queue), now_ms)
        return int(await self._router.call(partition, command, confirmed=True))

    def listen(self, topic: Key, hear: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        return self._subscriptions.listen(topic.partition, channel(self._database, *topic).encode(), hear)

    async def ping(self) -> None:
        # A Cluster that is down still answers PING, but not a question about a key.
        router = self._router
        await early_answers((router.call(shard, ("EXISTS", PREFIXES[shard])) for shard in router.shards()), 0)

    async def try_writing(self) -> None:
        router = self._router
        trials = (router.call(shard, ("EVAL", _TRIAL, 1, PREFIXES[shard]), True) for shard in router.shards())
        await early_answers(trials, 0)

    async def time_ns(self) -> int:
        seconds, microseconds = await self._router.call(0, ("TIME",))
        return (int(seconds) * 10**6 + int(microseconds)) * 1000

    async def warnings(self) -> list[str]:
        shards = await asyncio.gather(
            *(risks_of_shard(self._router, shard, self._replicas) for shard in self._router.shards())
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
