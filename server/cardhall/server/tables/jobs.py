"""The due work of tables: clocks, bots' turns, and all that follows a finished match."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cardhall.engines.rules.moves import notation
from cardhall.server.due import WORK, DueWork, Handler
from cardhall.server.errors import ApiError
from cardhall.server.metered_store import MeteredStore, now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Append, Claim, Commit, Conflict, Job, partition_of
from cardhall.server.tables import decisions
from cardhall.server.tables.entries import Played, TableEntry
from cardhall.server.tables.hall import GameMissing, Hall, no_answer
from cardhall.server.tables.keys import code_key, log_key, presence_key, sheet_key, summary_key
from cardhall.server.tables.room import Room
from cardhall.server.tables.shelves import Shelves, involved
from cardhall.server.tables.table import Table
from cardhall.server.thinking import Question, Thinking
from cardhall.v1 import table_pb2


class TableJobs:
    def __init__(
        self,
        hall: Hall,
        shelves: Shelves,
        store: MeteredStore,
        due: DueWork,
        thinking: Thinking,
        settings: Settings,
    ) -> None:
        self.on_finish: list[Callable[[table_pb2.Table], Awaitable[None]]] = []  # each safe to run twice
        self._hall = hall
        self._shelves = shelves
        self._store = store
        self._due = due
        self._thinking = thinking
        self._settings = settings
        due.handlers["clock"] = self.for_a_table(self._ring)
        due.handlers["bot"] = self.for_a_table(self._play_bot)
        due.handlers["wrap-up"] = self._wrap_up
        due.handlers["expire"] = self._expire

    def for_a_table(self, work: Callable[[str, bool], Awaitable[None]]) -> Handler:
        """A handler for work that needs the table's game. The work is told whether its job was claimed."""

        async def handle(table_id: str, claim: Claim | None) -> None:
            log = log_key(table_id)
            try:
                await work(table_id, claim is not None)
            except GameMissing as missing:  # hand the job back as it was, for a node that has the game
                if claim is not None:
                    check = Append(log.name, missing.head, [])
                    with suppress(Conflict):
                        await self._store.commit(
                            Commit(log.partition, appends=[check], schedules=[claim.job])
                        )
            except ApiError as error:
                if error.reason not in ("UNKNOWN_TABLE", "GAME_FAULT"):  # these leave nothing to do
                    raise
                await self._due.commit(Commit(log.partition, finishes=[claim] if claim else []))

        return handle

    async def _ring(self, table_id: str, claimed: bool) -> None:
        """Every change begins with the clocks, so there is nothing more to decide."""
        await self._hall.change(table_id, lambda table, now: [], no_answer, restate_jobs=claimed)

    async def _play_bot(self, table_id: str, claimed: bool) -> None:
        room = self._hall.room(table_id)
        if room.table is not None and room.settled and not claimed:  # the commit will check the head
            question = _question(room, room.table)
        else:
            question = await self._hall.read(table_id, _question)
        move = None if question is None else (await self._thinking.answer(question)).move

        def decide(table: Table, now: int) -> list[TableEntry]:
            if (
                question is None
                or move is None
                or not table.bot_to_act()
                or table.position != question.position
            ):
                return []
            return [Played(at=now, move=notation(move))]

        await self._hall.change(table_id, decide, no_answer, restate_jobs=claimed)

    async def _wrap_up(self, table_id: str, claim: Claim | None) -> None:
        summary = await self._shelves.summary(table_id)
        commit = Commit(partition_of(table_id), cancels=[(WORK, f"wrap-up:{table_id}")])
        if summary is not None and summary.HasField("result"):
            await asyncio.gather(*[follow_up(summary) for follow_up in self.on_finish])
            await asyncio.gather(*[self._shelves.tidy(owner, table_id) for owner in involved(summary)])
            expiry = summary.end_time.ToMilliseconds() + int(self._settings.retention * 1000)
            commit.schedules.append(Job(WORK, f"expire:{table_id}", expiry))
        else:
            commit = Commit(commit.partition, finishes=[claim] if claim else [])
        await self._due.commit(commit)

    async def _expire(self, table_id: str, claim: Claim | None) -> None:
        summary = await self._shelves.summary(table_id)
        commit = Commit(partition_of(table_id), finishes=[claim] if claim else [])
        if summary is not None and summary.HasField("result"):
            commit.drops_logs += [log_key(table_id).name, sheet_key(table_id).name]
            commit.deletes.append(summary_key(table_id).name)
            if code := (await self._shelves.created(table_id)).code:
                commit.deletes.append(code_key(code).name)
            present = presence_key(table_id)  # what dead nodes have left there
            commit.unindexes += [(present.name, member) for member in await self._store.all_members(present)]
            commit.cancels += [(WORK, f"expire:{table_id}"), (WORK, f"wrap-up:{table_id}")]
        await self._due.commit(commit)
        self._hall.forget(table_id)

    async def expel(self, player: str) -> None:
        for table_id in await self._shelves.live_ids(player):
            if await self._shelves.summary(table_id) is not None:
                await self._hall.change(table_id, partial(decisions.expel, player=player), no_answer)


def _question(room: Room, table: Table) -> Question | None:
    if not table.bot_to_act() or now_ms() < table.clocks.turn_began + table.created.bot_pace:
        return None
    return question_for(table, table.bot_to_act())


def question_for(table: Table, bot: str) -> Question:
    """What a bot gets: the events of the seat to act, and nothing else."""
    assert table.match is not None
    return Question(bot, table.setup, table.match.seen_by(table.to_act, table.match.anchor), table.position)
