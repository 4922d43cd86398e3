"""What the groups of queries share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, Executable, Table, select
from sqlalchemy.dialects import postgresql, sqlite

from cardhall.server.archive.rows import Row
from cardhall.server.archive.sql.schema import players

_AT_ONCE = 1_000  # rows, so that no one step holds the loop for long


@cache
def _upsert(dialect: str, table: Table, kept: tuple[str, ...]) -> Executable:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changed = [column.name for column in table.c if not column.primary_key and column.name not in kept]
    return insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={name: insert.excluded[name] for name in changed}
    )


@dataclass
class QueryGroup:
    db: Connection

    def _insert(self, table: Table, rows: Sequence[Row]) -> None:
        self._for_each(table.insert(), rows)

    def _put(self, table: Table, rows: Sequence[Row], kept: tuple[str, ...] = ()) -> None:
        """Insert, or replace all but the `kept` columns."""
        self._for_each(_upsert(self.db.dialect.name, table, kept), rows)

    def _for_each(self, statement: Executable, rows: Sequence[Row]) -> None:
        for start in range(0, len(rows), _AT_ONCE):
            self.db.execute(statement, rows[start : start + _AT_ONCE])

    def _deleted(self, ids: Iterable[str]) -> set[str]:
        """Those of the players who have been deleted. What arrives about them afterwards is left out."""
        wanted = sorted(set(ids))
        chunks = [wanted[start : start + _AT_ONCE] for start in range(0, len(wanted), _AT_ONCE)]
        deleted = select(players.c.id).where(players.c.deleted)
        return {each for chunk in chunks for each in self.db.scalars(deleted.where(players.c.id.in_(chunk)))}
