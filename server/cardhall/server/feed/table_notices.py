"""Puts what happens at tables into the feed, and names the players when a notice is read."""

from dataclasses import dataclass
from functools import partial

from cardhall.engines.cards.values import NONE
from cardhall.server.feed import notices
from cardhall.server.feed.log import Feed
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Append, Commit, Head, StoreClient, Transaction
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.commits import TableChange
from cardhall.server.tables.entries import Started
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.messages import summary_of
from cardhall.server.tables.state import Table
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter
from cardhall.server.watching.presence import Presence
from cardhall.v1 import table_pb2
from cardhall.v1.notice_pb2 import Notice

LEAST_WAIT_MS = 250  # between two looks at a table whose seat to act needs no notice
CLOCK_SKEW_MS = 2_000


async def with_names(notice: Notice, summaries: Summaries) -> Notice:
    """The store holds only ids, so that a deleted player leaves nothing behind."""
    await summaries.with_names(notice.table)
    await summaries.players.fill_names(notice.inviter, notice.decliner)
    for recipient in notice.recipients:
        profile = await summaries.players.profile(recipient.player_id)
        recipient.user_id = profile.user if profile else ""
    return notice


@dataclass
class TableNotices:
    """Sets and runs the jobs that tell of a start, a long turn and a result."""

    feed: Feed
    writer: TableWriter
    summaries: Summaries
    presence: Presence
    store: StoreClient
    turn_delay_ms: int

    def schedule(self, commit: Commit, change: TableChange) -> None:
        """The job that tells of a long turn puts itself off until it has told, so most moves skip it."""
        table, before, entries, _ = change
        if not entries or not any(table.players):
            return
        starts = isinstance(entries[-1], Started)
        may_have_told = entries[-1].at - before.turn_began >= self.turn_delay_ms - CLOCK_SKEW_MS
        if starts:
            commit.schedules.append(kinds.TELL_OF_START.at(entries[-1].at, table.id))
        if table.result is not None:
            commit.cancels.append(kinds.TELL_OF_TURN.of(table.id))
        elif (starts or may_have_told) and table.match is not None:
            due = table.clocks.turn_began + self.turn_delay_ms
            commit.schedules.append(kinds.TELL_OF_TURN.at(due, table.id))

    async def tell_of_result(self, summary: table_pb2.Table) -> None:
        """A sealed table's scores are told by its tournament, once the board is over."""
        notice = notices.finished(summary)
        if summary.HasField("board") and not summary.result.places:
            notice.table.ClearField("scores")  # it was called off, and its packs may be played again
        elif summary.board.sealed:
            return
        await self.feed.post(notice)

    async def tell_of_start(self, run: JobRun, table_id: str) -> None:
        summary = await self.summaries.find(table_id)
        for notice in notices.started(summary) if summary and summary.HasField("start_time") else ():
            await self.feed.post(notice)
        await self.store.commit(run.ending())

    async def tell_of_turn(self, run: JobRun, table_id: str) -> None:
        async def decide(commit: Transaction) -> None:
            look = partial(self._look_at_turn, await self.presence.connected(table_id))
            head, notice, again = await self.writer.read(table_id, look)
            if notice is not None:
                await self.feed.post(notice)
            if again:  # no check is needed: whatever has happened meanwhile, it is due no sooner
                commit.schedules.append(kinds.TELL_OF_TURN.at(again, table_id))
            else:
                commit.appends += [Append(log_key(table_id).name, head, [])] if head else []
                commit.cancels.append(kinds.TELL_OF_TURN.of(table_id))

        await self.store.transact(run.partition, decide)

    def _look_at_turn(
        self, connected: frozenset[str], cached: CachedTable, table: Table
    ) -> tuple[Head | None, Notice | None, int]:
        """The log's head, the notice if one is due, and otherwise when to look again."""
        if table.to_act == NONE:
            return None if table.result else table.head, None, 0  # a finished one may have left the store
        due, now = table.clocks.turn_began + self.turn_delay_ms, now_ms()
        if due > now or table.bot_to_act() or table.players[table.to_act] in connected:
            return table.head, None, due if due > now else now + max(self.turn_delay_ms, LEAST_WAIT_MS)
        return table.head, notices.turn_due(summary_of(table, {}), table), 0
