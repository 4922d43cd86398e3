"""The search for players, their reports, the audit trail, and all the rows about one of them."""

from collections.abc import Mapping, Sequence

from sqlalchemy import or_, select, tuple_

from cardhall.server.archive.rows import Row
from cardhall.server.archive.sql.schema import audit_entries, metadata, players, reports
from cardhall.server.archive.sql.statements import QueryGroup

_LAST_CHARACTER = "\U0010ffff"


class ModerationQueries(QueryGroup):
    def players_named(self, start: str, after: str, limit: int) -> list[str]:
        """The ids, in the order of the names. It is a range of an index, so no sign is a pattern."""
        order = (players.c.search_name, players.c.id)
        name = self.db.scalar(select(order[0]).where(players.c.id == after)) if after else None
        first = (name, after) if name and name.startswith(start) else (start, "")
        found = select(players.c.id).where(tuple_(*order) > first, order[0] < start + _LAST_CHARACTER)
        return list(self.db.scalars(found.order_by(*order).limit(limit)))

    def add_reports(self, rows: Sequence[Row]) -> None:
        """One that is here already stays as it is."""
        self._put(reports, rows, kept=tuple(each.name for each in reports.c if each.name != "reporter_id"))

    def put_audit_entries(self, rows: Sequence[Row]) -> None:
        self._put(audit_entries, rows)

    def resolve(self, report_id: str, since: int, all_open: bool, changes: Row) -> Row | None:
        """Gives the report, if there is one."""
        found = self.newest(reports.name, {"id": report_id}, since, None, 1)
        if not found:
            return None
        alike = (reports.c.player_id == found[0]["player_id"]) & (reports.c.status == "open")
        wanted = or_(reports.c.id == report_id, *[alike] * all_open)
        self.db.execute(reports.update().where(wanted).values(changes))
        return found[0] | changes

    def newest(
        self, name: str, equal: Mapping[str, str], since: int, before: tuple[int, str] | None, limit: int
    ) -> list[Row]:
        """Of the reports or the audit entries, those whose columns have these values."""
        table = metadata.tables[name]
        page = select(table).where(table.c.time >= since, *(table.c[each] == equal[each] for each in equal))
        if before is not None:
            page = page.where(tuple_(table.c.time, table.c.id) < before)
        found = self.db.execute(page.order_by(table.c.time.desc(), table.c.id.desc()).limit(limit))
        return [dict(row) for row in found.mappings()]

    def oldest(self, name: str, before: int, limit: int) -> list[str]:
        table = metadata.tables[name]
        return list(self.db.scalars(select(table.c.id).where(table.c.time < before).limit(limit)))

    def remove(self, name: str, ids: Sequence[str]) -> None:
        table = metadata.tables[name]
        self.db.execute(table.delete().where(table.c.id.in_(ids)))

    def rows_about(self, name: str, column: str, player: str, start: int, limit: int) -> list[Row]:
        table = metadata.tables[name]
        rows = select(table).where(table.c[column] == player).order_by(*table.primary_key)
        return [dict(row) for row in self.db.execute(rows.offset(start).limit(limit)).mappings()]
