"""Keeps a player from the tables of those with whom they have a block."""

from typing import TypeVar

from cardhall.server.identity.blocks import is_apart
from cardhall.server.identity.players import Players
from cardhall.server.runtime.errors import denied
from cardhall.server.tables.entries import TableEntry
from cardhall.server.tables.state import Table
from cardhall.server.tables.writer import Answer, Decide, TableWriter

T = TypeVar("T")


def _company(table: Table, player: str) -> set[str]:
    """Those whom the player would join. Where the host has reserved seats, its choice stands."""
    creator = table.created.creator
    chosen = set() if creator else set(table.reserved.values())
    if player in chosen or player in table.players:
        return set()
    return {creator, *table.players, *chosen} - {""}


async def join_unless_blocked(
    writer: TableWriter, players: Players, table_id: str, player: str, join: Decide, answer: Answer[T]
) -> T:
    """A decision cannot read profiles. So it gives way while anyone is unchecked, and is made again."""
    checked: set[str] = set()
    unchecked: set[str] = set()

    def decide(table: Table, now: int) -> list[TableEntry]:
        nonlocal unchecked
        entries, unchecked = join(table, now), _company(table, player) - checked
        return [] if unchecked else entries

    while True:
        answered = await writer.change(table_id, decide, answer)
        if not unchecked:
            return answered
        if await is_apart(players, player, unchecked):
            raise denied("BLOCKED", "there is a block between you and a player of this table")
        checked |= unchecked
