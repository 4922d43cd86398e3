"""Shorthand for the store's tests."""

import asyncio
import inspect
import time
from contextlib import suppress

from cardhall.server.store import (
    EMPTY,
    Append,
    Commit,
    Entry,
    Head,
    Key,
    StoreUnavailable,
    open_store,
    random_id,
)

NOW = 1_800_000_000_123


def entry(data=b"move"):
    return Entry(random_id(), data)


def head_of(entries):
    return Head(len(entries), entries[-1].id) if entries else EMPTY


def appending(log, before, *entries, **changes):
    """A commit that adds to a log that holds just the entries `before`."""
    return Commit(log.partition, appends=[Append(log.name, head_of(before), entries)], **changes)


def notifying(topic):
    return Commit(topic.partition, notifies=[topic.name])


async def whole(store, log: Key):
    return await store.read(log, 0, 1_000_000)


async def sweep(store, partition, now_ms, *, queue="work", due_by_ms=None, lease_ms=1000, limit=100, **more):
    due_by_ms = now_ms if due_by_ms is None else due_by_ms
    return await store.sweep(
        partition, queue, now_ms=now_ms, due_by_ms=due_by_ms, lease_ms=lease_ms, limit=limit, **more
    )


async def eventually(condition, timeout=30):
    """Poll until the condition, which may be async, is true."""
    deadline = time.monotonic() + timeout
    while True:
        result = condition()
        if await result if inspect.isawaitable(result) else result:
            return
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)


async def commit_until_stored(store, commit):
    async def stored():
        with suppress(StoreUnavailable):
            await store.commit(commit)
            return True

    await eventually(stored)


async def items_in(url):
    """All that a store holds."""
    store = await open_store(url, "export")
    try:
        return [item async for item in store.dump()]
    finally:
        await store.close()
