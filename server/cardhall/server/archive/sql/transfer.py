"""Every row of the archive, out and in."""

from collections.abc import Callable, Iterable

from sqlalchemy import func, select, tuple_

from cardhall.server.archive.rows import Row
from cardhall.server.archive.sql.schema import metadata
from cardhall.server.archive.sql.statements import QueryGroup

_AT_ONCE = 200


class TransferQueries(QueryGroup):
    def dump(self, take: Callable[[str, list[Row]], None]) -> None:
        """One snapshot, whatever is written meanwhile. `take` gets a table's name and some of its rows."""
        is_file = self.db.dialect.name == "sqlite"
        self.db.exec_driver_sql("BEGIN" if is_file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        for table in metadata.sorted_tables:
            key = list(table.primary_key)
            page = first = select(table).order_by(*key).limit(_AT_ONCE)
            while rows := [dict(row) for row in self.db.execute(page).mappings()]:
                take(table.name, rows)
                page = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))
        self.db.exec_driver_sql("COMMIT")

    def is_empty(self) -> bool:
        firsts = [select(table).limit(1).subquery() for table in metadata.sorted_tables]
        return not any(self.db.scalar(select(func.count()).select_from(first)) for first in firsts)

    def load(self, chunks: Iterable[tuple[str, list[Row]]]) -> None:
        for name, rows in chunks:
            self._insert(metadata.tables[name], rows)
