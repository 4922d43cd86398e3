"""Puts what happens at tables into the feed, and names the players when a notice is read."""

from contextlib import suppress

from cardhall.engines.cards.values import NONE
from cardhall.server import notices
from cardhall.server.due import WORK, DueWork
from cardhall.server.feed.log import Feed
from cardhall.server.metered_store import now_ms
from cardhall.server.players import Players
from cardhall.server.settings import Settings
from cardhall.server.store import Append, Claim, Commit, Conflict, Head, Job, partition_of
from cardhall.server.tables import messages
from cardhall.server.tables.jobs import TableJobs
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.room import Room
from cardhall.server.tables.shelves import Shelves
from cardhall.server.tables.table import Table
from cardhall.server.tables.tables import Tables
from cardhall.v1 import table_pb2
from cardhall.v1.notice_pb2 import Notice

LEAST_WAIT_MS = 250  # between two looks at a table whose seat to act needs no notice


async def with_names(notice: Notice, shelves: Shelves, players: Players) -> Notice:
    """The store holds only ids, so that a deleted player leaves nothing behind."""
    await shelves.with_names(notice.table)
    for player in (notice.inviter, notice.decliner):
        if player.id:
            player.name = await players.name(player.id)
    for recipient in notice.recipients:
        profile = await players.profile(recipient.player_id)
        recipient.user_id = profile.user if profile else ""
    return notice


class Herald:
    def __init__(self, feed: Feed, tables: Tables, jobs: TableJobs, due: DueWork, settings: Settings) -> None:
        self._feed = feed
        self._tables = tables
        self._due = due
        self._delay_ms = int(settings.turn_notice_delay * 1000)
        due.handlers["start"] = self._tell_of_start
        due.handlers["turn"] = jobs.for_a_table(self._tell_of_turn)

    async def tell_of_result(self, summary: table_pb2.Table) -> None:
        """A sealed table's scores are told by its tournament, once the board is over."""
        notice = notices.finished(summary)
        if summary.HasField("board") and not summary.result.places:
            notice.table.ClearField("scores")  # it was called off, and its packs may be played again
        elif summary.board.sealed:
            return
        await self._feed.post(notice)

    async def _tell_of_start(self, table_id: str, claim: Claim | None) -> None:
        summary = await self._tables.shelves.summary(table_id)
        commit = Commit(partition_of(table_id), finishes=[claim] if claim else [])
        if summary is not None and summary.HasField("start_time"):
            for notice in notices.started(summary):
                await self._feed.post(notice)
            commit.cancels.append((WORK, f"start:{table_id}"))
        await self._due.commit(commit)

    async def _tell_of_turn(self, table_id: str, claimed: bool) -> None:
        room = self._tables.hall.room(table_id)
        while True:
            await self._tables.presence.recall(room)
            head, notice, again = await self._tables.hall.read(table_id, self._look_at_turn)
            if notice is not None:
                await self._feed.post(notice)
            log, job = log_key(table_id), f"turn:{table_id}"
            commit = Commit(log.partition)
            if again:  # no check is needed: whatever has happened meanwhile, it is due no sooner
                commit.schedules.append(Job(WORK, job, again))
            else:
                commit.appends.append(Append(log.name, head, []))
                commit.cancels.append((WORK, job))
            with suppress(Conflict):
                return await self._due.commit(commit)

    def _look_at_turn(self, room: Room, table: Table) -> tuple[Head, Notice | None, int]:
        """The log's head, the notice if one is due, and otherwise when to look again."""
        if table.to_act == NONE:
            return table.head, None, 0
        due, now = table.clocks.turn_began + self._delay_ms, now_ms()
        if due > now or table.bot_to_act() or table.players[table.to_act] in room.connected:
            return table.head, None, due if due > now else now + max(self._delay_ms, LEAST_WAIT_MS)
        return table.head, notices.turn_due(messages.summary_of(table, {}), table), 0
