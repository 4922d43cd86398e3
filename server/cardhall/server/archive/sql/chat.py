"""The chat of finished tables."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from cardhall.server.archive.rows import ChatChanges, Row
from cardhall.server.archive.sql.schema import chat_lines, matches
from cardhall.server.archive.sql.statements import QueryGroup

_lines = chat_lines.c
_DELETE = chat_lines.delete().where(_lines.match_id == bindparam("of"), _lines.id == bindparam("line"))


class ChatQueries(QueryGroup):
    def of(self, table_id: str) -> list[Row]:
        """In the order in which they were said."""
        lines = select(chat_lines).where(_lines.match_id == table_id).order_by(_lines.number, _lines.id)
        return [dict(row) for row in self.db.execute(lines).mappings()]

    def apply(self, chats: Sequence[ChatChanges]) -> None:
        """New lines are numbered on from those that are here."""
        if not chats:
            return
        last = select(func.coalesce(func.max(_lines.number), 0)).where(_lines.match_id == matches.c.id)
        here = select(matches.c.id, last.scalar_subquery()).where(matches.c.id.in_(c.table_id for c in chats))
        numbers = {row[0]: row[1] for row in self.db.execute(here)}
        deleted = self._deleted(line["player_id"] for chat in chats for line in chat.lines)
        rows = [
            line | {"match_id": chat.table_id, "number": number}
            for chat in chats
            if chat.table_id in numbers
            for number, line in enumerate(chat.lines, numbers[chat.table_id] + 1)
            if line["player_id"] not in deleted
        ]
        self._put(chat_lines, rows, kept=("number",))
        self._for_each(_DELETE, [{"of": c.table_id, "line": line} for c in chats for line in c.deleted])
