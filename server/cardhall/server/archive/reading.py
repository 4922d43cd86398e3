"""Reads a table from wherever it is, for the parts that know only the store."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cachetools import TTLCache

from cardhall.server.archive.database import Archive, Work
from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.packing import Logs, unpack
from cardhall.server.runtime.work import in_thread
from cardhall.server.store import Entry, Key, StoreClient, Stored
from cardhall.server.tables.keys import log_key
from cardhall.v1 import table_pb2

T = TypeVar("T")
KEPT_ENTRIES = 200_000  # of unpacked logs, which are read a chunk at a time
KEPT_SECONDS = 30
LARGE_BYTES = 20_000
PATIENCE_SECONDS = 1.0


class StoreWithArchive(StoreClient):
    """The same client, but a table's keys that the store no longer has are read from the archive."""

    def __init__(self, store: StoreClient, archive: Archive) -> None:
        self._live = store
        self._archive = archive
        self._unpacked: TTLCache[str, tuple[int, Logs]] = TTLCache(
            KEPT_ENTRIES, KEPT_SECONDS, getsizeof=lambda kept: min(KEPT_ENTRIES, len(kept[1].entries))
        )
        self.commit = store.commit  # type: ignore[method-assign]  # each move takes this way

    def __getattr__(self, name: str) -> object:
        return getattr(self._live, name)

    async def get(self, record: Key) -> Stored | None:
        stored = await self._live.get(record)
        kind, _, subject = record.name.partition(":")
        if stored is not None or not self._archive.has_tables:
            return stored
        if kind == "summary":
            summary = await self._ask(lambda db: db.matches.summary(subject, self._archive.oldest_kept))
            return None if summary is None else Stored(summary.SerializeToString(), "")
        if kind == "code" and subject:
            table_id = await self._ask(lambda db: db.matches.with_code(subject, self._archive.oldest_kept))
            return Stored(table_id.encode(), "") if table_id else None
        return None

    async def read(self, log: Key, start: int, limit: int) -> list[Entry]:
        entries = await self._live.read(log, start, limit)
        kind, _, table_id = log.name.partition(":")
        if entries or kind not in ("table", "sheet") or (logs := await self._logs(table_id)) is None:
            return entries
        return (logs.entries if kind == "table" else logs.sheet)[start : start + limit]

    async def members(self, index: Key, after: str, limit: int) -> list[str]:
        members = await self._live.members(index, after, limit)
        kind, _, table_id = index.name.partition(":")
        if members or kind != "snapshots" or (logs := await self._logs(table_id)) is None:
            return members
        return [member for member in logs.snapshots if member > after][:limit]

    async def listed(self, owner: str, after: str, limit: int) -> dict[str, table_pb2.Table]:
        """A page of the archived tables on an owner's list, by their members there."""
        if not self._archive.has_tables:
            return {}
        return await self._archive.read(
            lambda db: db.matches.listed(owner, after, limit, self._archive.oldest_kept)
        )

    def _ask(self, work: "Work[T | None]") -> Awaitable[T | None]:
        return self._archive.read(work)

    async def _logs(self, table_id: str) -> Logs | None:
        """None while the store has the table, since a failover may have undone the end that was archived."""
        if not self._archive.has_tables:
            return None
        if await self._live.read(log_key(table_id), 0, 1):
            self._unpacked.pop(table_id, None)
            return None
        kept = self._unpacked.get(table_id)
        if kept is None and (found := await self._ask(lambda db: db.matches.packed(table_id))):
            end_time, packed = found
            is_large = len(packed.entries) > LARGE_BYTES
            logs = await in_thread(partial(unpack, packed)) if is_large else unpack(packed)
            kept = self._unpacked[table_id] = (end_time, logs)
        return kept[1] if kept is not None and kept[0] >= self._archive.oldest_kept else None


class StoreWithArchiveIfUp(StoreWithArchive):
    """For asking whether a new table's id is in use, which must not stop play while the archive is away."""

    async def _ask(self, work: "Work[T | None]") -> T | None:
        await self._archive.opened()
        with suppress(ArchiveUnavailable, TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._archive.read(work)
        return None
