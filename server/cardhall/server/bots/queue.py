"""Decides whose question a bot's process gets next."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from cachetools import TTLCache

from cardhall.server.runtime.accounts import HALF_LIFE_SECONDS, RecentUse

PERSONS_LEAD_SECONDS = 5.0  # an owner loses it by using so much more than another, so that none starves


class FairQueue:
    """A semaphore that serves first whoever has used least time lately, and a person before bots alone."""

    def __init__(self, places: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.under_way: Counter[str] = Counter()  # by owner, those who wait and those who have a place
        self._free = places
        self._clock = clock
        self._waiting: dict[tuple[str, bool], deque[asyncio.Future[None]]] = {}
        self._use: TTLCache[str, RecentUse] = TTLCache(100_000, 10 * HALF_LIFE_SECONDS)

    @asynccontextmanager
    async def place(self, owner: str, person_waits: bool) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault((owner, person_waits), deque()).append(turn)
        self.under_way[owner] += 1
        self._serve()
        try:
            await turn
            yield
        finally:
            self._free += not turn.cancelled()
            self.under_way[owner] -= 1
            if not self.under_way[owner]:
                del self.under_way[owner]
            self._serve()

    def charge(self, owner: str, seconds: float) -> None:
        use = self._use[owner] = self._use.get(owner) or RecentUse()
        use.add(seconds, self._clock())

    def _rank(self, waiters: tuple[str, bool]) -> float:
        owner, person_waits = waiters
        use = self._use.get(owner)
        return (use.at(self._clock()) if use else 0.0) - PERSONS_LEAD_SECONDS * person_waits

    def _serve(self) -> None:
        while self._free and self._waiting:
            first = min(self._waiting, key=self._rank)
            turn = self._waiting[first].popleft()
            if not self._waiting[first]:
                del self._waiting[first]
            if not turn.done():
                turn.set_result(None)
                self._free -= 1
