"""Stores chat. A table's log of it holds only ids; each line is a record of its own, which can be deleted."""

from dataclasses import dataclass

from cardhall.engines.errors import no_such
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


@dataclass
class ChatLines:
    """Stores and deletes the lines of each table."""

    summaries: Summaries
    store: StoreClient
    settings: Settings

    async def get(self, table_id: str, line_id: str) -> Line | None:
        return await self.store.load(_line_key(table_id, line_id), Line)

    async def say(self, summary: table_pb2.Table, line: Line) -> Line:
        """Gives the line that has this id, which may be an earlier one."""
        table_id = summary.id
        index = _index(table_id, line.seat is not None)
        if (said := await self.store.count(index)) >= MAX_LINES:
            own = await self.store.members(index, f"{line.player}:", OWN_LINES)
            if said >= 2 * MAX_LINES or sum(each.startswith(line.player) for each in own) >= OWN_LINES:
                raise too_many("TOO_MANY_LINES", "lines of chat at this table", MAX_LINES)
        commit = self.store.begin(chat_key(table_id).partition)
        commit.create(_line_key(table_id, line.id), line)
        commit.schedules.append(kinds.EXPIRE_CHAT.at(self._kept_until(summary), table_id))
        _add_to_log(commit, table_id, SAID, line)
        return line if await self.store.commit(commit) else await self.get(table_id, line.id) or line

    async def delete(self, table_id: str, line_id: str) -> None:
        key = _line_key(table_id, line_id)
        commit = self.store.begin(key.partition)
        if line := await commit.load(key, Line):
            commit.deletes.append(key.name)
            _add_to_log(commit, table_id, DELETED, line)
            await self.store.commit(commit)

    async def exists(self, table_id: str) -> bool:
        return bool(await self.store.read(chat_key(table_id), 0, 1))

    async def erase(self, table_id: str, player: str) -> None:
        for seated in (True, False):
            for member in await self.store.all_members(_index(table_id, seated)):
                if member.startswith(f"{player}:"):
                    await self.delete(table_id, member.partition(":")[2])

    async def expel(self, table_id: str, player: str) -> None:
        """A chat belongs to its table, and goes on."""

    def _kept_until(self, summary: table_pb2.Table) -> int:
        return (summary.end_time.ToMilliseconds() or now_ms()) + int(self.settings.retention * 1000)

    async def expire(self, run: JobRun, table_id: str) -> None:
        """Chat goes when its table does."""
        log, summary = chat_key(table_id), await self.summaries.find(table_id)
        if summary is not None and (due := self._kept_until(summary)) > now_ms():
            await self.store.commit(run.again(due))
            return
        entries = await self.store.read_to_end(log, 0)
        check = Append(log.name, Head(len(entries), entries[-1].id) if entries else EMPTY, [])
        commit = Commit(
            log.partition, appends=[check], drops_logs=[log.name], cancels=[kinds.EXPIRE_CHAT.of(table_id)]
        )
        for index in (_index(table_id, True), _index(table_id, False)):
            for member in await self.store.all_members(index):
                commit.unindexes.append((index.name, member))
                commit.deletes.append(_line_key(table_id, member.partition(":")[2]).name)
        await self.store.commit(commit)  # if this loses, the job stands, and a sweep will claim it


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
