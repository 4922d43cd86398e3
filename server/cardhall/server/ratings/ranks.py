"""What only the archive can say of a leaderboard: a player's rank, and who has gained most in a period."""

import time
from datetime import UTC, datetime, timedelta
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cardhall.server.archive.database import Archive
from cardhall.server.archive.rows import Gain
from cardhall.server.ratings.ratings import Ratings, page_token, sort_key
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.runtime.times import now_ms
from cardhall.v1 import rating_service_pb2 as pb

MAX_PERIOD_PLACES = 1_000
MAX_PERIODS_AGO = 12
KEPT_FACTOR = 50  # a period's list is used for so many times as long as it took to work out


def period_of(period: int, ago: int, now: int) -> tuple[int, int]:
    """From when, and before when. Days are those of UTC, and a week begins on Monday."""
    if period not in (pb.PERIOD_DAY, pb.PERIOD_WEEK, pb.PERIOD_MONTH) or not 0 <= ago <= MAX_PERIODS_AGO:
        message = f"period is a day, a week or a month, and periodsAgo is from 0 to {MAX_PERIODS_AGO}"
        raise invalid("BAD_SETTING", message)
    today = datetime.fromtimestamp(now / 1000, UTC).replace(hour=0, minute=0, second=0, microsecond=0)

    def start(back: int) -> int:
        year, month = divmod(today.year * 12 + today.month - 1 - back, 12)
        days = back if period == pb.PERIOD_DAY else today.weekday() + 7 * back
        day = today.replace(year, month + 1, 1) if period == pb.PERIOD_MONTH else today - timedelta(days)
        return int(day.timestamp() * 1000)

    return start(ago), start(ago - 1)


class Ranks:
    def __init__(self, ratings: Ratings, archive: Archive) -> None:
        self._ratings = ratings
        self._archive = archive
        self._periods: LRUCache[tuple[str, int, int], tuple[float, list[Gain]]] = LRUCache(100)
        self._locks: WeakValueDictionary[str, FairLock] = WeakValueDictionary()

    async def of(self, game: str, player: str) -> int:
        """From 1; 0 for one who is not on the leaderboard."""
        return (await self._above(game, player, 0))[0]

    async def token_around(self, game: str, player: str, size: int) -> str:
        """For the page with the player in its middle. One who is not on the leaderboard gets the first."""
        rank, before_page = await self._above(game, player, size // 2)
        return page_token(rank - 1 - size // 2, before_page) if before_page else ""

    async def _above(self, game: str, player: str, skipped: int) -> tuple[int, tuple[int, str] | None]:
        await self._archive.opened()
        skill = await self._ratings.skill(game, player)
        if not await self._ratings.is_listed(game, player, skill):
            return 0, None
        place = (sort_key(skill), player)
        count, nearest = await self._archive.read(lambda db: db.ratings.above(game, place, skipped))
        return count + 1, nearest

    async def in_period(self, game: str, period: int, ago: int) -> list[Gain]:
        """It reads every change in the period, so callers share the answer."""
        key = (game, *period_of(period, ago, now_ms()))
        async with self._locks.setdefault(game, FairLock()):
            if key not in self._periods or self._periods[key][0] < time.monotonic():
                await self._archive.opened()
                began = time.monotonic()
                gains = await self._archive.read(lambda db: db.ratings.gains(*key, MAX_PERIOD_PLACES))
                self._periods[key] = (began + KEPT_FACTOR * (time.monotonic() - began), gains)
            return self._periods[key][1]
