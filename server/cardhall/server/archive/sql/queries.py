"""All that can be asked of the archive, on one connection."""

from sqlalchemy import Connection, select

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.sql.chat import ChatQueries
from cardhall.server.archive.sql.matches import MatchQueries
from cardhall.server.archive.sql.moderation import ModerationQueries
from cardhall.server.archive.sql.players import PlayerQueries
from cardhall.server.archive.sql.ratings import RatingQueries
from cardhall.server.archive.sql.schema import turns
from cardhall.server.archive.sql.statistics import StatisticsQueries
from cardhall.server.archive.sql.tournaments import TournamentQueries
from cardhall.server.archive.sql.transfer import TransferQueries


class Queries:
    def __init__(self, db: Connection) -> None:
        self.connection = db
        self.matches = MatchQueries(db)
        self.chat = ChatQueries(db)
        self.players = PlayerQueries(db)
        self.moderation = ModerationQueries(db)
        self.statistics = StatisticsQueries(db)
        self.ratings = RatingQueries(db)
        self.tournaments = TournamentQueries(db)
        self.transfer = TransferQueries(db)

    def next_turn(self) -> int:
        turn = self.connection.scalar(turns.update().values(turn=turns.c.turn + 1).returning(turns.c.turn))
        if turn is None:
            self.connection.execute(turns.insert().values(id=1, turn=1))
        return turn or 1

    def in_turn(self, turn: int) -> "Queries":
        """Locks the other copiers out until the transaction ends."""
        if self.connection.scalar(select(turns.c.turn).with_for_update()) != turn:
            raise ArchiveUnavailable("another node has taken over the copying")
        return self
