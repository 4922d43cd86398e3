"""The parts that keep tables, as the services use them together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardhall.server.metered_store import MeteredStore
from cardhall.server.store import Conflict
from cardhall.server.tables.entries import Created
from cardhall.server.tables.following import Following
from cardhall.server.tables.hall import Hall
from cardhall.server.tables.presence import Presence
from cardhall.server.tables.shelves import Shelves, label_owner


@dataclass(frozen=True)
class Tables:
    hall: Hall
    shelves: Shelves
    following: Following
    presence: Presence
    store: MeteredStore

    async def open(self, table_id: str, created: Created, players: Sequence[str] = ()) -> None:
        """Put a table on its shelves and make it, with these players seated, unless it exists."""
        if created.creator:
            await self.shelves.put(created.creator, table_id)
        for owner in [*map(label_owner, created.labels), *filter(None, players)]:
            await self.shelves.put(owner, table_id, limited=False)
        with suppress(Conflict):
            await self.hall.create(table_id, created, players)
