"""Stores chat. A table's log of it holds only ids; each line is a record of its own, which can be deleted."""

from contextlib import suppress

from pydantic import BaseModel

from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.listings.owners import TableLists
from cardhall.server.models import load, save
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import EMPTY, Append, Claim, Commit, Conflict, Entry, Head, Job, Key, random_id
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.keys import chat_key
from cardhall.v1 import table_pb2

MAX_LINES = 2_000  # at one table from its seats, and as many from its spectators
SAID, DELETED = "+", "-"  # what each entry of the log has before a line's id


class Line(BaseModel):
    id: str
    player: str
    seat: int | None
    text: str
    phrase_key: str
    at: int


def _line_key(table_id: str, line_id: str) -> Key:
    return Key(chat_key(table_id).partition, f"line:{table_id}:{line_id}")


def _index(table_id: str, seated: bool) -> Key:
    """Its members are a player's id and a line's."""
    return Key(chat_key(table_id).partition, f"lines:{table_id}:{'seats' if seated else 'spectators'}")


def _logging(table_id: str, sign: str, line: Line) -> Commit:
    log, entry = chat_key(table_id), Entry(random_id(), f"{sign}{line.id}".encode())
    commit = Commit(log.partition, appends=[Append(log.name, None, [entry])], notifies=[log.name])
    place = (_index(table_id, line.seat is not None).name, f"{line.player}:{line.id}")
    (commit.indexes if sign == SAID else commit.unindexes).append(place)
    return commit


class ChatLines:
    def __init__(self, lists: TableLists, store: StoreClient, due: JobRunner, settings: Settings) -> None:
        self._lists = lists
        self._store = store
        self._due = due
        self._retention_ms = int(settings.retention * 1000)
        due.handlers["chat"] = self._expire

    async def get(self, table_id: str, line_id: str) -> Line | None:
        line, _ = await load(self._store, _line_key(table_id, line_id), Line)
        return line

    async def say(self, summary: table_pb2.Table, line: Line) -> Line:
        """Gives the line that has this id, which may be an earlier one."""
        table_id = summary.id
        if await self._store.count(_index(table_id, line.seat is not None)) >= MAX_LINES:
            raise too_many("TOO_MANY_LINES", "lines of chat at this table", MAX_LINES)
        commit = save(_logging(table_id, SAID, line), _line_key(table_id, line.id), line, None)
        commit.schedules.append(Job(WORK, chat_key(table_id).name, self._kept_until(summary)))
        try:
            await self._due.commit(commit)
        except Conflict:
            return await self.get(table_id, line.id) or line
        return line

    async def delete(self, table_id: str, line_id: str) -> None:
        key = _line_key(table_id, line_id)
        line, version = await load(self._store, key, Line)
        if line is not None:
            commit = _logging(table_id, DELETED, line)
            commit.expects[key.name] = version
            commit.deletes.append(key.name)
            with suppress(Conflict):
                await self._store.commit(commit)

    async def exists(self, table_id: str) -> bool:
        return bool(await self._store.read(chat_key(table_id), 0, 1))

    async def erase(self, table_id: str, player: str) -> None:
        for seated in (True, False):
            for member in await self._store.all_members(_index(table_id, seated)):
                if member.startswith(f"{player}:"):
                    await self.delete(table_id, member.partition(":")[2])

    def _kept_until(self, summary: table_pb2.Table) -> int:
        return (summary.end_time.ToMilliseconds() or now_ms()) + self._retention_ms

    async def _expire(self, table_id: str, claim: Claim | None) -> None:
        """Chat goes when its table does."""
        log, summary = chat_key(table_id), await self._lists.summary(table_id)
        if summary is not None and (due := self._kept_until(summary)) > now_ms():
            await self._due.commit(Commit(log.partition, schedules=[Job(WORK, log.name, due)]))
            return
        entries = await self._store.read_to_end(log, 0)
        check = Append(log.name, Head(len(entries), entries[-1].id) if entries else EMPTY, [])
        commit = Commit(log.partition, appends=[check], drops_logs=[log.name], cancels=[(WORK, log.name)])
        for index in (_index(table_id, True), _index(table_id, False)):
            for member in await self._store.all_members(index):
                commit.unindexes.append((index.name, member))
                commit.deletes.append(_line_key(table_id, member.partition(":")[2]).name)
        with suppress(Conflict):  # the job stands, and a sweep will claim it
            await self._due.commit(commit)
