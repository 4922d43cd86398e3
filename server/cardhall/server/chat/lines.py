"""Stores chat. A table's log of it holds only ids; each line is a record of its own, which can be deleted."""

from dataclasses import dataclass, replace

from cardhall.engines.errors import no_such
from cardhall.server.archive.database import Archive
from cardhall.server.archive.rows import ChatChanges, Row
from cardhall.server.chat.phrases import PHRASES
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.text import clean_line
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import (
    EMPTY,
    Append,
    Commit,
    Entry,
    Head,
    Key,
    StoreClient,
    StoredModel,
    partition_of,
    random_id,
)
from cardhall.server.tables.commits import TableChange
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2
from cardhall.v1.chat_service_pb2 import SayRequest

MAX_LINE_LENGTH = 500
MAX_LINES = 2_000  # at one table from its seats, and as many from its spectators
OWN_LINES = 100  # that a player may have even then, so that no other can use them up
RECHECK_MS = 86_400_000
SAID, DELETED = "+", "-"  # what each entry of the log has before a line's id


class Line(StoredModel):
    id: str
    player: str
    seat: int | None
    text: str
    phrase_key: str
    at: int


def chat_key(table_id: str) -> Key:
    """The log of the table's chat, and the topic that tells of lines and of changes of seats."""
    return Key(partition_of(table_id), f"chat:{table_id}")


def _line_key(table_id: str, line_id: str) -> Key:
    return Key(chat_key(table_id).partition, f"line:{table_id}:{line_id}")


def _index(table_id: str, seated: bool) -> Key:
    """Its members are a player's id and a line's."""
    return Key(chat_key(table_id).partition, f"lines:{table_id}:{'seats' if seated else 'spectators'}")


def _add_to_log(commit: Commit, table_id: str, sign: str, line: Line) -> None:
    log, entry = chat_key(table_id), Entry(random_id(), f"{sign}{line.id}".encode())
    commit.appends.append(Append(log.name, None, [entry]))
    commit.notifies.append(log.name)
    place = (_index(table_id, line.seat is not None).name, f"{line.player}:{line.id}")
    (commit.indexes if sign == SAID else commit.unindexes).append(place)


def row_of(line: Line) -> Row:
    return {
        "id": line.id,
        "player_id": line.player,
        "seat": line.seat,
        "text": line.text,
        "phrase_key": line.phrase_key or None,
        "time": line.at,
    }


def _line_of(row: Row) -> Line:
    return Line.model_validate(
        row | {"player": row["player_id"], "phrase_key": row["phrase_key"] or "", "at": row["time"]}
    )


@dataclass
class ChatLines:
    """Stores and deletes the lines of each table.

    A chat moves to the archive with its table. What is said or deleted afterwards is stored as before, and
    follows it a moment later.
    """

    summaries: Summaries  # of the tables in the store
    store: StoreClient
    archive: Archive
    settings: Settings

    async def get(self, table_id: str, line_id: str) -> Line | None:
        return await self.store.load(_line_key(table_id, line_id), Line)

    async def archived(self, table_id: str) -> dict[str, Line]:
        """By id, oldest first. Empty while the store has the table, and so all its chat."""
        if not self.archive.has_tables or await self.summaries.find(table_id) is not None:
            return {}
        return {row["id"]: _line_of(row) for row in await self.archive.read(lambda db: db.chat.of(table_id))}

    async def say(self, summary: table_pb2.Table, line: Line) -> Line:
        """Gives the line that has this id, which may be an earlier one."""
        table_id, seated = summary.id, line.seat is not None
        archived = await self.archived(table_id) if summary.HasField("result") else {}
        if line.id in archived:
            return archived[line.id]
        index = _index(table_id, seated)
        earlier = [each.player for each in archived.values() if (each.seat is not None) == seated]
        if (said := await self.store.count(index) + len(earlier)) >= MAX_LINES:
            own = [*earlier, *await self.store.members(index, f"{line.player}:", OWN_LINES)]
            if said >= 2 * MAX_LINES or sum(each.startswith(line.player) for each in own) >= OWN_LINES:
                raise too_many("TOO_MANY_LINES", "lines of chat at this table", MAX_LINES)
        commit = self.store.begin(chat_key(table_id).partition)
        commit.create(_line_key(table_id, line.id), line)
        commit.schedules.append(kinds.EXPIRE_CHAT.at(self._kept_until(summary), table_id))
        _add_to_log(commit, table_id, SAID, line)
        return line if await self.store.commit(commit) else await self.get(table_id, line.id) or line

    async def delete(self, table_id: str, line_id: str) -> Line | None:
        """Gives the line, if it was there."""
        key = _line_key(table_id, line_id)
        commit = self.store.begin(key.partition)
        if line := await commit.load(key, Line) or (await self.archived(table_id)).get(line_id):
            commit.deletes.append(key.name)
            _add_to_log(commit, table_id, DELETED, line)
            if self.archive.is_on:  # which may have the line already
                commit.schedules.append(kinds.ARCHIVE_TABLE.at(now_ms(), table_id))
            await self.store.commit(commit)
        return line

    async def ids_by(self, table_id: str, player: str) -> list[str]:
        """Of the player's lines in the store."""
        members = [
            each
            for seated in (True, False)
            for each in await self.store.all_members(_index(table_id, seated))
        ]
        return [member.partition(":")[2] for member in members if member.startswith(f"{player}:")]

    async def exists(self, table_id: str) -> bool:
        """In the store."""
        return bool(await self.store.read(chat_key(table_id), 0, 1))

    async def erase(self, table_id: str, player: str) -> None:
        """The archive erases its own, when it learns that the player is deleted."""
        for line_id in await self.ids_by(table_id, player):
            await self.delete(table_id, line_id)

    async def expel(self, table_id: str, player: str) -> None:
        """A chat belongs to its table, and goes on."""

    def _kept_until(self, summary: table_pb2.Table) -> int:
        return (summary.end_time.ToMilliseconds() or now_ms()) + self.settings.stay_ms

    async def expire(self, run: JobRun, table_id: str) -> None:
        """Chat goes when its table does."""
        summary, commit = await self.summaries.find(table_id), Commit(run.partition)
        if summary is not None and self.archive.is_on:  # the table's own job will take it along
            commit = run.again(now_ms() + RECHECK_MS)
        elif summary is not None and (due := self._kept_until(summary)) > now_ms():
            commit = run.again(due)
        elif self.archive.is_on:
            commit = replace(run.ending(), schedules=[kinds.ARCHIVE_TABLE.at(now_ms(), table_id)])
        else:
            await self._add_removal(commit, table_id)
        await self.store.commit(commit)  # if this loses, the job stands, and a sweep will claim it

    async def take(self, table_id: str, removal: Commit) -> ChatChanges:
        """What the store holds, for the archive. The commit will remove it, unless it has changed."""
        changes = [entry.data.decode() for entry in await self._add_removal(removal, table_id)]
        ids = dict.fromkeys(change[1:] for change in changes if change[0] == SAID)
        lines = [row_of(line) for each in ids if (line := await self.get(table_id, each))]
        deleted = {change[1:] for change in changes if change[0] == DELETED} - {line["id"] for line in lines}
        return ChatChanges(table_id, lines, sorted(deleted))

    async def _add_removal(self, commit: Commit, table_id: str) -> list[Entry]:
        """Gives the log."""
        log = chat_key(table_id)
        entries = await self.store.read_to_end(log, 0)
        commit.appends.append(Append(log.name, Head(len(entries), entries[-1].id) if entries else EMPTY, []))
        commit.drops_logs.append(log.name)
        commit.cancels.append(kinds.EXPIRE_CHAT.of(table_id))
        for index in (_index(table_id, True), _index(table_id, False)) if entries else ():
            for member in await self.store.all_members(index):
                commit.unindexes.append((index.name, member))
                commit.deletes.append(_line_key(table_id, member.partition(":")[2]).name)
        return entries


def read_line(request: SayRequest) -> tuple[str, str]:
    """The line's text, and its key if it is a set phrase."""
    text = clean_line("text", request.text, MAX_LINE_LENGTH, "BAD_LINE")
    key = request.phrase_key.strip().lower()
    if bool(text) == bool(key):
        raise invalid("BAD_LINE", "a line has either `text` or `phraseKey`")
    if key and key not in PHRASES:
        raise invalid("BAD_LINE", no_such("set phrase", key, PHRASES))
    return text or PHRASES[key].text, key


def notify_chat(commit: Commit, change: TableChange) -> None:
    """Who may read which lines follows from the table's seats and status."""
    if change.new_summary and change.table.created.chat != "off":
        commit.notifies.append(chat_key(change.table.id).name)
