"""Players, and what goes when one is deleted."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement, bindparam, exists, or_, select

from cardhall.server.archive.rows import DueGuest, Row
from cardhall.server.archive.sql import schema
from cardhall.server.archive.sql.schema import players
from cardhall.server.archive.sql.statements import QueryGroup

# A deleted player's rows go from these. Seats and standings keep the id, as a table's log does.
_PERSONAL = [
    *(
        each.c.player_id
        for each in (schema.chat_lines, schema.statistics, schema.ratings, schema.rating_changes)
    ),
    schema.listings.c.owner,
]
_CHECKED = players.update().where(players.c.id == bindparam("player")).values(check_time=bindparam("time"))


def _is_in(*columns: ColumnElement[str]) -> ColumnElement[bool]:
    return or_(*(exists().where(column == players.c.id) for column in columns))


class PlayerQueries(QueryGroup):
    def put(self, rows: Sequence[Row]) -> None:
        self._put(players, rows)
        if deleted := [row["id"] for row in rows if row["deleted"]]:
            for column in _PERSONAL:
                self.db.execute(column.table.delete().where(column.in_(deleted)))

    def due_guests(self, now: int, limit: int) -> list[DueGuest]:
        due = select(players.c.id).where(players.c.check_time <= now).order_by(players.c.check_time)
        ids = list(self.db.scalars(due.limit(limit)))
        guests = select(
            players.c.id,
            _is_in(schema.statistics.c.player_id, schema.ratings.c.player_id, schema.standings.c.player_id),
            _is_in(schema.listings.c.owner, schema.chat_lines.c.player_id),
        )
        return [DueGuest(*row) for row in self.db.execute(guests.where(players.c.id.in_(ids)))] if ids else []

    def checked(self, times: Mapping[str, int | None]) -> None:
        """By guest, when to look again: None for never, and 0 for one who is gone."""
        self._for_each(
            _CHECKED, [{"player": guest, "time": time} for guest, time in times.items() if time != 0]
        )
        self.db.execute(players.delete().where(players.c.id.in_(each for each in times if times[each] == 0)))
