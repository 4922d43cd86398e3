"""Copies finished tables into the archive, and takes them out of the store once their time has come."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cardhall.server.archive.database import Archive
from cardhall.server.archive.packing import Logs, pack, sheet_of
from cardhall.server.archive.queue import ArchiveQueue, Item
from cardhall.server.archive.rows import ChatChanges, Match
from cardhall.server.archive.sources import Write
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, StoreClient, Stored, partition_of
from cardhall.server.tables.entries import Created, read_entry
from cardhall.server.tables.keys import log_key, sheet_key, snapshots_key, summary_key
from cardhall.server.tables.removal import add_removal
from cardhall.v1 import table_pb2

if TYPE_CHECKING:
    from cardhall.server.archive.sql.queries import Queries

LONG = 1_000  # entries, from which a log is packed in a thread, and its snapshots are kept
LEAST_WAIT_MS, MOST_WAIT_MS = 2_000, 3_600_000
CLEAN_AT_ONCE = 200


class Chat(Protocol):
    async def exists(self, table_id: str) -> bool: ...

    async def take(self, table_id: str, removal: Commit) -> ChatChanges:
        """What the store holds. The commit will remove that, unless more has been said or deleted."""


class _Reading(NamedTuple):
    """A table that was in the queue."""

    summary: table_pb2.Table | None  # None if it has left the store
    match: Match | None  # None if the archive has this version
    chat: ChatChanges
    removal: Commit


def _later(due: int) -> int:
    """When to look again at something that is due: the longer it has been waiting, the less often."""
    now = now_ms()
    return max(due + 1, now + min(MOST_WAIT_MS, now - due + LEAST_WAIT_MS) * (now >= due))


@dataclass
class MatchSource:
    """A table is queued twice: at its end, and when it is to leave. Its job stays until it has left."""

    archive: Archive
    queue: ArchiveQueue
    store: StoreClient
    lists: TableLists
    chat: Chat
    is_in_play: Callable[[table_pb2.BoardPlace], Awaitable[bool]]
    settings: Settings
    kind: str = "match"
    prefix: str = "summary:"
    _long_log: asyncio.Lock = field(default_factory=asyncio.Lock)  # so that only one is in memory

    async def adopt(self, name: str, value: bytes) -> None:
        if table_pb2.Table.FromString(value).HasField("result"):
            job = kinds.ARCHIVE_TABLE.at(now_ms(), name)
            await self.store.commit(Commit(partition_of(name), schedules=[job]))

    async def offer(self, run: JobRun, table_id: str) -> None:
        """The table's job."""
        commit = self.store.begin(run.partition)
        stored = await commit.get(summary_key(table_id))
        summary = table_pb2.Table.FromString(stored or b"")
        end = summary.end_time.ToMilliseconds()
        if not end and (stored or not self.archive.is_on or not await self.chat.exists(table_id)):
            commit.cancels.append(run.job[:2])
        elif not self.archive.is_on:  # the nodes that have one will find it again
            commit.cancels.append(run.job[:2])
            commit.schedules.append(kinds.EXPIRE_TABLE.at(end + self.settings.stay_ms, table_id))
        elif summary.HasField("board") and await self.is_in_play(summary.board):
            commit.schedules += run.again(_later(end)).schedules  # or statistics would tell its scores
        else:
            await self.queue.add(Item(end or run.job.due_ms, "", self.kind, table_id))
            commit.schedules += run.again(
                _later((end + self.settings.stay_ms) if end else now_ms())
            ).schedules
        await self.store.commit(commit)

    async def copy(self, subjects: list[str], write: Write) -> None:
        versions = await self.archive.read(lambda db: db.matches.versions(subjects))
        found = await gather([self._read(each, versions.get(each)) for each in subjects])
        readings = [each for each in found if each is not None]
        matches = [each.match for each in readings if each.match is not None]
        chats = [each.chat for each in readings if each.chat.lines or each.chat.deleted]

        def add(db: "Queries") -> None:
            db.matches.add(matches, self.settings.stay_ms)
            db.chat.apply(chats)

        if matches or chats:
            await write(add)
        await gather(map(self._remove_if_due, readings))

    async def _read(self, table_id: str, archived_version: str | None) -> _Reading | None:
        key = summary_key(table_id)
        stored, match = await self.store.get(key), None
        summary = None if stored is None else table_pb2.Table.FromString(stored.value)
        if stored is not None and summary is not None and stored.version != archived_version:
            match = await self._match(summary, stored) if summary.HasField("result") else None
            if match is None:
                return None
        removal = Commit(key.partition, expects={key.name: stored and stored.version})
        return _Reading(summary, match, await self.chat.take(table_id, removal), removal)

    async def _match(self, summary: table_pb2.Table, stored: Stored) -> Match | None:
        """None if it changed while it was read, as by a failover."""
        listed = await self.lists.positions(summary)
        entries = await self.store.read(log_key(summary.id), 0, LONG)
        make = partial(_match_of, summary, stored.version, listed)
        if len(entries) < LONG:
            logs = Logs(entries, await self.store.read_to_end(sheet_key(summary.id), 0), [])
            return make(logs) if await self.store.get(summary_key(summary.id)) == stored else None
        async with self._long_log:
            logs = Logs(
                await self.store.read_to_end(log_key(summary.id), 0),
                await self.store.read_to_end(sheet_key(summary.id), 0),
                await self.store.all_members(snapshots_key(summary.id)),
            )
            is_same = await self.store.get(summary_key(summary.id)) == stored
            return await in_thread(partial(make, logs)) if is_same else None

    async def _remove_if_due(self, reading: _Reading) -> None:
        """If the commit loses, the table's job stands, and queues it again."""
        summary, table_id = reading.summary, reading.chat.table_id
        removal = replace(
            reading.removal, cancels=[*reading.removal.cancels, kinds.ARCHIVE_TABLE.of(table_id)]
        )
        if summary is None:  # chat has come since, or a node stopped before it had tidied the lists
            summary = await self.archive.read(lambda db: db.matches.summary(table_id, 0))
        elif now_ms() >= summary.end_time.ToMilliseconds() + self.settings.stay_ms:
            await add_removal(removal, self.store, table_id)
        else:
            return
        if await self.store.commit(removal) and summary is not None:
            await self.lists.tidy_all(summary)

    async def clean_up(self, write: Write) -> bool:
        """A match stays while the store has it too, or it would be copied and counted again."""
        ids = await self.archive.read(
            lambda db: db.matches.ended_before(self.archive.oldest_kept, CLEAN_AT_ONCE)
        )
        stored = await gather([self.store.get(summary_key(each)) for each in ids])
        expired = [each for each, summary in zip(ids, stored, strict=True) if summary is None]
        if expired:
            await write(lambda db: db.matches.remove(expired))
        return bool(expired) and len(ids) == CLEAN_AT_ONCE


def _match_of(summary: table_pb2.Table, version: str, listed: dict[str, int], logs: Logs) -> Match:
    created = read_entry(logs.entries[0].data)
    assert isinstance(created, Created)
    moves = sum([b'"type":"played"' in entry.data for entry in logs.entries[1:]])
    points = [list(row.points) for row in sheet_of(logs).rows]
    return Match(summary, version, created.code, moves, points, listed, pack(logs))
