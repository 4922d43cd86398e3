"""The jobs of tables: clocks, bots' turns, and what follows a finished match."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardhall.engines.rules.moves import notation
from cardhall.server.bots.pool import BotPool, Question
from cardhall.server.jobs import Handler, JobRun, kinds
from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import work_for
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Key, StoreClient
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.entries import Played, TableEntry
from cardhall.server.tables.keys import LIVE_TABLES
from cardhall.server.tables.removal import add_removal
from cardhall.server.tables.state import Table
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.v1 import table_pb2


def skipping_dead_tables(store: StoreClient, handler: Handler[str]) -> Handler[str]:
    """A table that is gone, or that its game's fault has stopped, leaves its job nothing to do."""

    async def handle(run: JobRun, table_id: str) -> None:
        try:
            await handler(run, table_id)
        except ApiError as error:
            if error.reason not in ("UNKNOWN_TABLE", "GAME_FAULT"):
                raise
            await _end_if_claimed(store, run)

    return handle


async def _end_if_claimed(store: StoreClient, run: JobRun) -> None:
    """Without a claim, the job may already be that of a table which was made again after a failover."""
    if run.claim is not None:
        await store.commit(run.ending())


@dataclass
class TableJobs:
    """The handlers of those jobs."""

    writer: TableWriter
    summaries: Summaries
    store: StoreClient
    bots: BotPool
    settings: Settings
    on_finish: Sequence[Callable[[table_pb2.Table], Coroutine[Any, Any, None]]]  # each safe to run twice

    async def time_out(self, run: JobRun, table_id: str) -> None:
        """Every change begins with the clocks, so there is nothing more to decide."""
        await self._work_for_owner(table_id)
        await self.writer.change(table_id, lambda table, now: [], no_answer, run.claim is not None)

    async def look_at_all_clocks(self, partition: int) -> None:
        """After the clock has gone back, the tables' jobs would come too late by as much."""
        tables = await self.store.all_members(Key(partition, LIVE_TABLES))
        await self.store.commit(
            Commit(partition, schedules=[kinds.TIME_OUT.at(now_ms(), each) for each in tables])
        )

    async def play_bot(self, run: JobRun, table_id: str) -> None:
        await self._work_for_owner(table_id)
        cached, claimed = self.writer.cache.get(table_id), run.claim is not None
        if cached.table is not None and not claimed:  # the commit will check the head
            question = _question(cached, cached.table)
        else:
            question = await self.writer.read(table_id, _question)
        move = None if question is None else (await self.bots.answer(question)).move

        def decide(table: Table, now: int) -> list[TableEntry]:
            still_asked = question is not None and table.bot_to_act() and table.position == question.position
            return [Played(at=now, move=notation(move))] if move is not None and still_asked else []

        await self.writer.change(table_id, decide, no_answer, claimed)

    async def _work_for_owner(self, table_id: str) -> None:
        table = self.writer.cache.get(table_id).table
        created = table.created if table else await self.summaries.created(table_id)
        del table  # which the cache may drop while this waits
        await work_for(created.owner, Lane.BACKGROUND if all(created.bots) else Lane.STREAM)

    async def wrap_up(self, run: JobRun, table_id: str) -> None:
        summary = await self.summaries.find(table_id)
        if summary is None or not summary.HasField("result"):
            return await _end_if_claimed(self.store, run)
        await gather([follow_up(summary) for follow_up in self.on_finish])
        end = summary.end_time.ToMilliseconds()
        if self.settings.archive_url:
            following = kinds.ARCHIVE_TABLE.at(end, table_id)
        else:
            following = kinds.EXPIRE_TABLE.at(end + self.settings.stay_ms, table_id)
        await self.store.commit(replace(run.ending(), schedules=[following]))
        return None

    async def expire(self, run: JobRun, table_id: str) -> None:
        commit = run.ending()
        if self.settings.archive_url:  # it has come since the table ended, and takes the table first
            commit.schedules.append(kinds.ARCHIVE_TABLE.at(now_ms(), table_id))
        elif (summary := await self.summaries.find(table_id)) is not None and summary.HasField("result"):
            await add_removal(commit, self.store, table_id)
            commit.cancels.append(kinds.WRAP_UP.of(table_id))
        await self.store.commit(commit)
        self.writer.cache.forget(self.writer.cache.get(table_id))


def _question(cached: CachedTable, table: Table) -> Question | None:
    if not table.bot_to_act() or now_ms() < table.clocks.turn_began + table.created.bot_pace:
        return None
    return question_for(table, table.bot_to_act(), table.created.owner)


def question_for(table: Table, bot: str, owner: str) -> Question:
    """What a bot gets: the events of the seat to act, and nothing else."""
    assert table.match is not None
    events = table.match.seen_by(table.to_act, table.match.anchor)
    return Question(bot, table.setup, events, table.position, owner, person_waits=any(table.players))
