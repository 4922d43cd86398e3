"""Brings a tournament's tables in line with what its record says of them, and reads how they ended."""

from dataclasses import dataclass
from functools import partial

from cardhall.server.feed import notices
from cardhall.server.feed.log import Feed
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import ChatMode
from cardhall.server.store import StoreClient
from cardhall.server.tables import decisions
from cardhall.server.tables.entries import BoardPlace, Created
from cardhall.server.tables.keys import sheet_key
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.server.tournaments import progress, scores
from cardhall.server.tournaments.state import Board, BoardTable, Tournament
from cardhall.server.watching.presence import Presence
from cardhall.v1 import sheet_pb2


@dataclass
class BoardTables:
    """Each step is safe to take twice, since a table's id follows from its place in the tournament."""

    writer: TableWriter
    summaries: Summaries  # of the tables in the store, which none leaves while its board is in play
    lists: TableLists
    presence: Presence
    feed: Feed
    store: StoreClient
    chat: ChatMode

    async def make(self, tournament: Tournament, board: Board, table: BoardTable, reported: bool) -> None:
        rules, members = tournament.rules, progress.occupants(tournament, table)
        players, bots = [member.player for member in members], [member.bot for member in members]
        place = BoardPlace(
            tournament=tournament.id,
            label=board.label,
            rotation=table.rotation,
            sealed=rules.dealing in ("rotated", "field"),
        )
        created = Created(
            at=now_ms(),
            game=rules.game,
            revision=rules.revision,
            options=rules.options,
            bots=bots,
            clock=rules.clock,
            bot_pace=500 if rules.club else 0,
            seed=progress.seed_of(tournament, board, table),
            chat=self.chat if rules.club else "off",
            board=place,
            begun_by=tournament.organiser,
            seed_is_chosen=tournament.seeded,
        )
        if not await self.lists.create_table(table.id, created, players):
            connected = await self.presence.connected(table.id)
            reseat = partial(decisions.reseat, players=players, bots=bots, connected=connected)
            await self.writer.change(table.id, reseat, no_answer)
        table.status = "running"
        if reported:  # an earlier step made it, and then lost its commit
            await self.look_at(tournament, board, table)

    async def abort(self, tournament: Tournament, board: Board, table: BoardTable) -> None:
        if await self.summaries.find(table.id) is not None:
            await self.writer.change(table.id, decisions.abort, no_answer)
        await self.look_at(tournament, board, table)

    async def tell_of_results(self, board: Board) -> None:
        """Put a sealed board's tables into the feed, now that all have ended."""
        for summary in await gather([self.lists.all_summaries.find(t.id) for t in board.tables if t.id]):
            if summary is not None and summary.board.sealed and summary.result.places:
                await self.feed.post(notices.finished(summary))

    async def look_at(self, tournament: Tournament, board: Board, table: BoardTable) -> None:
        """Take the table's result in, if it has one."""
        summary = await self.summaries.find(table.id)
        if summary is not None and tournament.rules.whole_matches:
            table.places = list(summary.result.places)
        if summary is None:  # it was never made, or a failover has lost it
            if table.status == "aborting":
                progress.end_table(board, table, [], 0, None)
            else:
                table.status = "unmade"
        elif summary.result.reason in (sheet_pb2.END_REASON_PLAYED_OUT, sheet_pb2.END_REASON_TIME_LIMIT):
            rows = [
                sheet_pb2.SheetRow.FromString(row.data)
                for row in await self.store.read_to_end(sheet_key(table.id), 0)
            ]
            points = [sum(row.points[seat] for row in rows) for seat in range(len(table.entrants))]
            table.for_partners = scores.for_partners(tournament.rules, rows)
            progress.end_table(board, table, points, len(rows), None)
        elif summary.HasField("result"):
            progress.end_table(
                board, table, [], 0, summary.result.seat if summary.result.HasField("seat") else None
            )
