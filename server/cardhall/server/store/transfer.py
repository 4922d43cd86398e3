"""Streams a whole store to a file that any kind of store can take in."""

from collections.abc import Iterator
from contextlib import aclosing, suppress
from typing import TextIO

from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.store.export_format import ExportReader, ExportWriter
from cardhall.server.store.portable import Item, LogChunk, PortableStore, Record

_BATCH_ITEMS = 200
_BATCH_BYTES = 1_000_000


async def export_store(store: PortableStore, out: TextIO) -> None:
    """A SQLite store gives a snapshot. A Redis store gives one only if no node is running."""
    writer = ExportWriter(out)
    async with aclosing(store.dump()) as items:
        async for item in items:
            writer.add(item)
    writer.end()


async def import_store(store: PortableStore, lines: TextIO) -> None:
    """Fill an empty store. After a failure it is empty again, or else marked so that no server opens it."""
    reader = ExportReader(lines)
    if not await store.is_importing() and not await store.is_empty():
        raise StoreError(f"The store at {store.location} is not empty. Import only into an empty store.")
    await store.set_importing(True)
    try:
        await store.clear()
        for batch in _batches(reader.items()):
            await store.load(batch)
        if not await store.is_importing():
            raise StoreError(f"The store at {store.location} lost data during the import. Import again.")
    except Exception:
        with suppress(StoreError):
            await store.clear()
            await store.set_importing(False)
        raise
    await store.set_importing(False)


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        if isinstance(item, LogChunk):
            size += sum(len(entry.data) for entry in item.entries)
        elif isinstance(item, Record):
            size += len(item.value)
        if len(batch) == _BATCH_ITEMS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
