"""Reads tables from their logs, in pieces, so that no length of a match holds the loop or fills memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NoReturn
from weakref import WeakValueDictionary

from cardhall.engines.errors import BadInput, UnknownGame
from cardhall.engines.rules.moves import FOUL, notation
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.store_errors import LeaveToOthers, StoreError, StoreUnavailable
from cardhall.server.runtime.work import in_pieces
from cardhall.server.store.client import StoreClient
from cardhall.server.store.confirming import confirmed_reads
from cardhall.server.store.contract import Commit, Entry, Head
from cardhall.server.tables.entries import Created, Played, TimedOut, read_entry
from cardhall.server.tables.keys import log_key, no_such_table, snapshots_key
from cardhall.server.tables.snapshots import (
    SNAPSHOT_EVERY,
    member_before,
    read_snapshot,
    restore,
    shorten_and_snapshot,
)
from cardhall.server.tables.state import Table, cursor_of

CHUNK = 2 * SNAPSHOT_EVERY + 1  # entries in one read
_NO_END = 10**10


class GameMissing(ApiError, LeaveToOthers):
    """This node lacks the table's game. Another node may have it."""

    def __init__(self, created: Created) -> None:
        message = f"this node does not have the game {created.game!r}, revision {created.revision}"
        super().__init__(Code.FAILED_PRECONDITION, "GAME_NOT_INSTALLED", message)


class History:
    """Loads a table as it is now, or as it was."""

    def __init__(self, store: StoreClient, metrics: Metrics) -> None:
        self._store = store
        self._replayed = metrics.replayed_entries
        self._readers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self, table_id: str, since: int = _NO_END, until: int = _NO_END) -> Table:
        """The table at revision `until`, or at its log's end, with its events from revision `since` on."""
        log = log_key(table_id)
        chunk = await self._store.read(log, 0, SNAPSHOT_EVERY)
        table, is_last = self._open(table_id, chunk), len(chunk) < SNAPSHOT_EVERY
        if not is_last:
            chunk, is_last = await self._skip_to_snapshot(table, since) or chunk, False
        while True:
            snapshots = await self.apply(
                table, chunk[1 : 1 + until - table.revision], shorten=since == _NO_END
            )
            if snapshots:  # a release before snapshots has written these entries, or they are archived
                with suppress(StoreError):
                    if await self._store.raw.read(log, 0, 1):
                        await self._store.commit(Commit(log.partition, indexes=snapshots))
            if is_last or table.revision >= until:
                return table
            chunk = await self._following(table_id, table.head)
            is_last = len(chunk) < CHUNK

    async def apply(self, table: Table, entries: list[Entry], shorten: bool = True) -> list[tuple[str, str]]:
        """Gives the snapshots that fell due."""
        snapshots = []
        self._replayed.inc(len(entries))
        async for entry in in_pieces(entries):
            try:
                table.apply(entry.id, read_entry(entry.data))
            except BadInput as error:  # its text may name a hidden card
                raise RuntimeError("the log does not replay") from error
            if shorten and table.revision % SNAPSHOT_EVERY == 0:
                snapshots += shorten_and_snapshot(table)
        return snapshots

    async def confirm(self, table_id: str, head: Head) -> None:
        """Return once the replicas hold the log up to this entry."""
        with confirmed_reads():
            entries = await self._store.read(log_key(table_id), head.length - 1, 1)
        if not entries or entries[0].id != head.id:
            _log_changed()

    def one_at_a_time(self, player: str) -> asyncio.Lock:
        """Whoever reads the past holds this, or their thousand readings could fill the memory together."""
        return self._readers.setdefault(player, asyncio.Lock()) if player else asyncio.Lock()

    async def moves(self, table: Table) -> AsyncIterator[list[str]]:
        """All the match's moves, a few at a time."""
        first = await self._store.read(table.log, 0, 1) or _log_changed()
        head, fouls = Head(1, first[0].id), table.created.clock.on_timeout == "foul"
        while head.length < table.revision:
            chunk = (await self._following(table.id, head))[1:] or _log_changed()
            head = Head(head.length + len(chunk), chunk[-1].id)
            entries = [read_entry(entry.data) for entry in chunk]
            yield [
                entry.move if isinstance(entry, Played) else notation(FOUL)
                for entry in entries
                if isinstance(entry, Played) or (fouls and isinstance(entry, TimedOut))
            ]

    def _open(self, table_id: str, entries: list[Entry]) -> Table:
        if not entries:
            raise no_such_table(table_id)
        created = read_entry(entries[0].data)
        assert isinstance(created, Created)
        try:
            return Table(table_id, entries[0].id, created)
        except UnknownGame:
            raise GameMissing(created) from None

    async def _skip_to_snapshot(self, table: Table, latest: int) -> list[Entry]:
        """Gives the entry at which the table then stands; none if it has stayed at the first."""
        for member in await self._store.members(snapshots_key(table.id), member_before(latest), 2):
            if snapshot := read_snapshot(member):
                revision = snapshot.seats.revision
                entries = await self._store.read(table.log, revision - 1, 1)
                if entries and cursor_of(revision, entries[0].id) == snapshot.seats.cursor:
                    restore(table, snapshot)
                    return entries
        return []

    async def _following(self, table_id: str, head: Head) -> list[Entry]:
        """Chunks overlap by one entry, so that two histories are never joined."""
        chunk = await self._store.read(log_key(table_id), head.length - 1, CHUNK)
        return chunk if chunk and chunk[0].id == head.id else _log_changed()


def _log_changed() -> NoReturn:
    raise StoreUnavailable("the log changed while it was read")
