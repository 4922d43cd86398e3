"""Each player's totals in each game. They change with the matches' own transaction, and outlast them."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from cardhall.server.archive.rows import Row, Totals
from cardhall.server.archive.sql.schema import seats, statistics
from cardhall.server.archive.sql.statements import QueryGroup

_TOTALS = select(*(statistics.c[name] for name in Totals._fields)).where(
    statistics.c.player_id == bindparam("player")
)
_WON_SINCE = (
    select(seats.c.won)
    .where(seats.c.player_id == bindparam("player"), seats.c.game == bindparam("game"))
    .where(seats.c.end_time >= bindparam("since"), seats.c.place.is_not(None))
    .order_by(seats.c.end_time, seats.c.match_id)
)


class StatisticsQueries(QueryGroup):
    def of(self, player: str) -> list[Totals]:
        """The latest game first."""
        totals = [Totals(*row) for row in self.db.execute(_TOTALS, {"player": player})]
        return sorted([each for each in totals if each.matches], key=lambda each: -each.last_time)

    def count(self, added: Sequence[Row], removed: Sequence[Row]) -> None:
        """Call this once those rows of `seats` have been added and removed."""
        changes: dict[tuple[str, str], tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
        for which, rows in enumerate((added, removed)):
            for row in rows:
                if row["player_id"] and row["place"]:
                    changes[row["player_id"], row["game"]][which].append(row)
        players = {player for player, _ in changes}
        players -= self._deleted(players)
        if players:
            stored = self.db.execute(select(statistics).where(statistics.c.player_id.in_(players))).mappings()
            known = {(row["player_id"], row["game"]): dict(row) for row in stored}
            changed = [key for key in changes if key[0] in players]
            self._put(statistics, [self._after(*key, known.get(key), *changes[key]) for key in changed])

    def _after(self, player: str, game: str, old: Row | None, added: list[Row], removed: list[Row]) -> Row:
        """Runs depend on the order, and a match may arrive after a later one."""
        old = old or {"matches": 0, "total_score": 0, "last_time": 0, "outcomes": b""}
        outcomes = f"{int.from_bytes(old['outcomes']):b}".zfill(old["matches"])[: old["matches"]]
        times = [row["end_time"] for row in (*added, *removed)]
        if removed or min(times) <= old["last_time"]:
            latest = list(self.db.scalars(_WON_SINCE, {"player": player, "game": game, "since": min(times)}))
            outcomes = outcomes[: max(0, len(outcomes) - (len(latest) - len(added) + len(removed)))]
        else:
            latest = [row["won"] for row in sorted(added, key=lambda row: (row["end_time"], row["match_id"]))]
        outcomes += "".join("01"[won] for won in latest)
        runs = outcomes.split("0")
        gained = sum(row["score"] for row in added) - sum(row["score"] for row in removed)
        return {
            "player_id": player,
            "game": game,
            "matches": len(outcomes),
            "wins": outcomes.count("1"),
            "total_score": old["total_score"] + gained,
            "run": len(runs[-1]),
            "best_run": len(max(runs)),
            "last_time": max(old["last_time"], *times),
            "outcomes": int(outcomes or "0", 2).to_bytes(len(outcomes) // 8 + 1),
        }
