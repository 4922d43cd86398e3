"""All that was said at a table, whether the store or the archive has it."""

from dataclasses import dataclass

from cardhall.server.chat.lines import SAID, ChatLines, Line, chat_key
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.runtime.limits import bad_page_token, page_start
from cardhall.server.runtime.tasks import gather


@dataclass
class ChatHistory:
    lines: ChatLines

    async def line(self, table_id: str, line_id: str) -> Line | None:
        return await self.lines.get(table_id, line_id) or (await self.lines.archived(table_id)).get(line_id)

    async def stored_by(self, table_id: str, player: str) -> list[Line]:
        """The player's lines in the store, oldest first."""
        ids = await self.lines.ids_by(table_id, player)
        found = await gather([self.lines.get(table_id, each) for each in ids])
        return sorted(filter(None, found), key=lambda line: line.at)

    async def said_by(self, table_id: str, player: str) -> list[Line]:
        stored = {line.id: line for line in await self.stored_by(table_id, player)}
        archived = await self.lines.archived(table_id)
        return [line for line in (archived | stored).values() if line.player == player]

    async def page(self, table_id: str, token: str, size: int) -> tuple[list[Line], str]:
        """A token names the page's first line, and its position too, should that line be gone by then."""
        position, _, first = token.partition("-")
        if token and not ID_FORM.fullmatch(first):
            raise bad_page_token(token)
        changes = [entry.data.decode() for entry in await self.lines.store.read_to_end(chat_key(table_id), 0)]
        archived = await self.lines.archived(table_id)
        is_there = dict.fromkeys(archived, True) | {change[1:]: change[0] == SAID for change in changes}
        ids = list(is_there)
        start = ids.index(first) if first in is_there else page_start(position)
        wanted = [each for each in ids[start : start + size] if is_there[each]]
        stored = await gather([self.lines.get(table_id, each) for each in wanted])
        found = [line or archived.get(each) for each, line in zip(wanted, stored, strict=True)]
        return list(filter(None, found)), f"{start + size}-{ids[start + size]}" if ids[start + size :] else ""
