"""Tournaments that have ended, and their standings."""

from collections.abc import Sequence

from cardhall.server.archive.rows import Row
from cardhall.server.archive.sql.schema import standings, tournaments
from cardhall.server.archive.sql.statements import QueryGroup


class TournamentQueries(QueryGroup):
    def put(self, tournament: Row, places: Sequence[Row]) -> None:
        """A correction changes the standings, but not when it ended."""
        self._put(tournaments, [tournament], kept=("end_time",))
        self.db.execute(standings.delete().where(standings.c.tournament_id == tournament["id"]))
        self._insert(standings, places)
