"""Brings a tournament's tables in line with what its record says of them, and reads how they ended."""

from functools import partial

from cardhall.server.metered_store import MeteredStore, now_ms
from cardhall.server.settings import ChatMode
from cardhall.server.store import Conflict
from cardhall.server.tables import decisions
from cardhall.server.tables.entries import BoardPlace, Created
from cardhall.server.tables.hall import Hall, no_answer
from cardhall.server.tables.keys import sheet_key
from cardhall.server.tables.shelves import Shelves
from cardhall.server.tournaments import progress
from cardhall.server.tournaments.state import Board, BoardTable, Tournament
from cardhall.v1 import sheet_pb2


class BoardTables:
    """Each step is safe to take twice, since a table's id follows from its place in the tournament."""

    def __init__(self, hall: Hall, shelves: Shelves, store: MeteredStore, chat: ChatMode) -> None:
        self._chat = chat
        self._hall = hall
        self._shelves = shelves
        self._store = store

    async def make(self, tournament: Tournament, board: Board, table: BoardTable, reported: bool) -> None:
        rules, members = tournament.rules, progress.occupants(tournament, table)
        players, bots = [member.player for member in members], [member.bot for member in members]
        for player in filter(None, players):
            await self._shelves.put(player, table.id, limited=False)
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
            chat=self._chat if rules.club else "off",
            board=place,
        )
        try:
            await self._hall.create(table.id, created, players)
        except Conflict:
            await self._hall.change(
                table.id, partial(decisions.reseat, players=players, bots=bots), no_answer
            )
        table.status = "running"
        if reported:  # an earlier step made it, and then lost its commit
            await self.look_at(board, table)

    async def abort(self, board: Board, table: BoardTable) -> None:
        if await self._shelves.summary(table.id) is not None:
            await self._hall.change(table.id, decisions.abort, no_answer)
        await self.look_at(board, table)

    async def look_at(self, board: Board, table: BoardTable) -> None:
        """Take the table's result in, if it has one."""
        summary = await self._shelves.summary(table.id)
        if summary is None:  # it was never made, or a failover has lost it
            if table.status == "aborting":
                progress.end_table(board, table, [], 0, None)
            else:
                table.status = "unmade"
        elif summary.result.reason in (sheet_pb2.END_REASON_PLAYED_OUT, sheet_pb2.END_REASON_TIME_LIMIT):
            rows = [
                sheet_pb2.SheetRow.FromString(row.data)
                for row in await self._store.read_to_end(sheet_key(table.id), 0)
            ]
            points = [sum(row.points[seat] for row in rows) for seat in range(len(table.entrants))]
            progress.end_table(board, table, points, len(rows), None)
        elif summary.HasField("result"):
            progress.end_table(
                board, table, [], 0, summary.result.seat if summary.result.HasField("seat") else None
            )
