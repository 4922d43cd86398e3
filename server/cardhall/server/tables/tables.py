"""The parts that keep tables, as the services use them together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardhall.server.listings.owners import TableLists, label_owner
from cardhall.server.store import Conflict
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.entries import Created
from cardhall.server.tables.writer import TableWriter
from cardhall.server.watching.presence import Presence
from cardhall.server.watching.watchers import Following


@dataclass(frozen=True)
class Tables:
    writer: TableWriter
    lists: TableLists
    following: Following
    presence: Presence
    store: StoreClient

    async def open(self, table_id: str, created: Created, players: Sequence[str] = ()) -> None:
        """Put a table on its lists and make it, with these players seated, unless it exists."""
        if created.creator:
            await self.lists.put(created.creator, table_id)
        for owner in [*map(label_owner, created.labels), *filter(None, players)]:
            await self.lists.put(owner, table_id, limited=False)
        with suppress(Conflict):
            await self.writer.create(table_id, created, players)
