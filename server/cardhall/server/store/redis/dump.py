"""The keys as portable items, and back."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cardhall.server.store.contract import Entry, Key
from cardhall.server.store.portable import CHUNK, IndexChunk, Item, JobState, LogChunk, Record, Stamp
from cardhall.server.store.redis.connection import Command
from cardhall.server.store.redis.keys import (
    NAMESPACE,
    PREFIXES,
    labelled,
    outages_from,
    outages_text,
    unlabelled,
)
from cardhall.server.store.redis.router import Router

DATA_KINDS = ("log", "record", "index", "jobs")

_PARTITION_BY_PREFIX = {prefix: partition for partition, prefix in enumerate(PREFIXES)}


class ScanResult(NamedTuple):
    """A Redis key that SCAN found, and its parts."""

    key: str
    kind: str
    partition: int
    name: str


async def scan(router: Router, *kinds: str) -> AsyncIterator[list[ScanResult]]:
    """The store's keys of these kinds, a page at a time. SCAN may give a key twice."""
    for shard in router.shards():
        cursor = b"0"
        while True:
            cursor, keys = await router.call(shard, ("SCAN", cursor, "MATCH", f"{NAMESPACE}*", "COUNT", 200))
            if page := [found for key in keys if (found := _parse(key)) and found.kind in kinds]:
                yield page
            if cursor == b"0":
                break


def _parse(raw: bytes) -> ScanResult | None:
    key = raw.decode(errors="replace")
    prefix, closer, rest = key.partition("}:")
    partition = _PARTITION_BY_PREFIX.get(prefix + closer)
    kind, _, name = rest.partition(":")
    return None if partition is None else ScanResult(key, kind, partition, name)


async def dump_items(router: Router) -> AsyncGenerator[Item, None]:
    async for page in scan(router, *DATA_KINDS, "stamp"):
        # The first chunks of a page share one round trip, and most keys have no second.
        firsts = await asyncio.gather(*(_chunk(router, found, 0) for found in page))
        for found, (items, more) in zip(page, firsts, strict=True):
            for start in count(CHUNK, CHUNK):
                for item in items:
                    yield item
                if not more:
                    break
                items, more = await _chunk(router, found, start)


async def _chunk(router: Router, found: ScanResult, start: int) -> tuple[Sequence[Item], bool]:
    """A key's items from position `start`, and whether more may follow."""
    key, kind, partition, name = found
    ours, end = Key(partition, name), start + CHUNK - 1
    if kind == "record":
        raw = await router.call(partition, ("GET", key))
        return [Record(ours, *unlabelled(raw))] if raw else [], False
    if kind == "stamp":
        at_ms, outages = await router.call(partition, ("HMGET", key, "at", "outages"))
        return [Stamp(partition, int(at_ms), outages_from(outages))] if at_ms else [], False
    if kind == "log":
        entries = [
            Entry(*unlabelled(raw)) for raw in await router.call(partition, ("LRANGE", key, start, end))
        ]
        return [LogChunk(ours, start, entries)] if entries else [], len(entries) == CHUNK
    if kind == "index":
        members = [raw.decode() for raw in await router.call(partition, ("ZRANGE", key, start, end))]
        return [IndexChunk(ours, members)] if members else [], len(members) == CHUNK
    ranked = await router.call(partition, ("ZRANGE", key, start, end, "WITHSCORES"))
    jobs, dues = ranked[::2], [None if due == b"inf" else int(float(due)) for due in ranked[1::2]]
    claims = jobs and await router.call(partition, ("HMGET", f"{PREFIXES[partition]}claims:{name}", *jobs))
    return [
        JobState(partition, name, job.decode(), due_ms, int(claim.split()[0]) if claim else 0)
        for job, due_ms, claim in zip(jobs, dues, claims, strict=True)
    ], len(jobs) == CHUNK


async def load_items(router: Router, items: Sequence[Item]) -> None:
    """Keys are written side by side, and the commands for one key in turn."""
    by_key: dict[tuple[int, object], list[Command]] = defaultdict(list)
    for item in items:
        partition = item.partition if isinstance(item, JobState | Stamp) else item[0].partition
        for command in _commands(PREFIXES[partition], item):
            by_key[partition, command[1]].append(command)

    async def write(partition: int, commands: list[Command]) -> None:
        for command in commands:
            await router.call(partition, command)

    writes = (write(partition, commands) for (partition, _), commands in by_key.items())
    for error in await asyncio.gather(*writes, return_exceptions=True):  # leave none running
        if error is not None:
            raise error


def _commands(prefix: str, item: Item) -> Iterator[Command]:
    match item:
        case LogChunk((_, name), start, entries):
            key = f"{prefix}log:{name}"
            yield ("LTRIM", key, 0, start - 1) if start else ("DEL", key)
            yield ("RPUSH", key, *(labelled(*entry) for entry in entries))
        case Record((_, name), version, value):
            yield ("SET", f"{prefix}record:{name}", labelled(version, value))
        case IndexChunk((_, name), members):
            yield ("ZADD", f"{prefix}index:{name}", *(part for member in members for part in ("0", member)))
        case JobState(_, queue, name, due_ms, attempts):
            yield ("ZADD", f"{prefix}jobs:{queue}", "inf" if due_ms is None else due_ms, name)
            if attempts:
                yield ("HSET", f"{prefix}claims:{queue}", name, attempts)
        case Stamp(_, at_ms, outages):
            yield ("HSET", f"{prefix}stamp", "at", at_ms, "outages", outages_text(outages))
