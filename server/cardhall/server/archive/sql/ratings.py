"""Ratings and their changes, for what the store's leaderboard cannot say: ranks and periods."""

from collections.abc import Sequence

from sqlalchemy import bindparam, case, func, select, tuple_

from cardhall.server.archive.rows import Gain, Row
from cardhall.server.archive.sql.schema import rating_changes, ratings
from cardhall.server.archive.sql.statements import QueryGroup

_changes = rating_changes.c
_UNDO = rating_changes.delete().where(
    _changes.player_id == bindparam("player_id"),
    _changes.game == bindparam("game"),
    _changes.number > bindparam("matches"),
)
Place = tuple[int, str]  # on a leaderboard: a sort key and a player


class RatingQueries(QueryGroup):
    def put(self, rows: Sequence[Row], changes: Sequence[Row]) -> None:
        """Changes beyond a rating's count of matches were undone by a failover."""
        deleted = self._deleted(row["player_id"] for row in rows)
        self._put(ratings, [row for row in rows if row["player_id"] not in deleted])
        self._put(rating_changes, [row for row in changes if row["player_id"] not in deleted])
        self._for_each(
            _UNDO, [{name: row[name] for name in ("player_id", "game", "matches")} for row in rows]
        )

    def has_change(self, game: str, player: str, table_id: str) -> bool:
        own = (_changes.player_id == player, _changes.game == game, _changes.match_id == table_id)
        return self.db.scalar(select(_changes.number).where(*own).limit(1)) is not None

    def above(self, game: str, place: Place, skipped: int) -> tuple[int, Place | None]:
        """How many others stand above a place, and the nearest after skipping so many."""
        order = (ratings.c.sort_key, ratings.c.player_id)
        higher = (ratings.c.game == game, order[0].is_not(None), tuple_(*order) < place, order[1] != place[1])
        count = self.db.scalar(select(func.count()).where(*higher)) or 0
        if skipped >= count:
            return count, None
        nearest = select(*order).where(*higher).order_by(order[0].desc(), order[1].desc())
        sort_key, player = self.db.execute(nearest.offset(skipped).limit(1)).one()
        return count, (sort_key, player)

    def gains(self, game: str, since: int, before: int, limit: int) -> list[Gain]:
        """Of those on the leaderboard, the greatest first."""
        gain = func.sum(_changes.rating_after - _changes.rating_before)
        wins = func.sum(case((_changes.place == 1, 1), else_=0))
        sums = (
            select(_changes.player_id, gain.label("gain"), func.count(), wins)
            .where(_changes.game == game, _changes.time >= since, _changes.time < before)
            .group_by(_changes.player_id)
            .subquery()
        )
        listed = select(sums).join(
            ratings, (ratings.c.player_id == sums.c.player_id) & (ratings.c.game == game)
        )
        best = listed.where(ratings.c.sort_key.is_not(None)).order_by(sums.c.gain.desc(), sums.c.player_id)
        return [Gain(*row) for row in self.db.execute(best.limit(limit))]
