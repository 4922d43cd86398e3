"""Reads what is stored beside a table's log, which needs no replay."""

from dataclasses import dataclass

from cardhall.server.identity.players import Players
from cardhall.server.store import StoreClient
from cardhall.server.tables.entries import Created, read_entry
from cardhall.server.tables.keys import clean_table_id, log_key, no_such_table, summary_key
from cardhall.v1 import table_pb2


@dataclass
class Summaries:
    """A summary is the Table message: the settings, the seats and the result."""

    store: StoreClient
    players: Players

    async def find(self, table_id: str) -> table_pb2.Table | None:
        """A table's settings, seats and result, without names."""
        stored = await self.store.get(summary_key(table_id))
        return None if stored is None else table_pb2.Table.FromString(stored.value)

    async def existing(self, typed_id: str) -> table_pb2.Table:
        summary = await self.find(clean_table_id(typed_id))
        if summary is None:
            raise no_such_table(typed_id)
        return summary

    async def created(self, table_id: str) -> Created:
        """The first entry of the table's log, which holds its secrets."""
        for entry in await self.store.read(log_key(table_id), 0, 1):
            if isinstance(created := read_entry(entry.data), Created):
                return created
        raise no_such_table(table_id)

    async def with_names(self, summary: table_pb2.Table) -> table_pb2.Table:
        for seat in summary.seats:
            await self.players.fill_names(seat.player, seat.reserved_for, seat.next_player)
        await self.players.fill_names(*summary.declined)
        return summary
