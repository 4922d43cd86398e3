"""Whose work a task does, and how much time each owner has used."""

import asyncio
import math
from collections import deque
from contextvars import ContextVar
from enum import Enum, auto

HALF_LIFE_SECONDS = 5.0


class RecentUse:
    """Seconds of work, of which the older count less."""

    def __init__(self) -> None:
        self._seconds = self._at = 0.0

    def at(self, now: float) -> float:
        return self._seconds * math.pow(0.5, (now - self._at) / HALF_LIFE_SECONDS)

    def add(self, seconds: float, now: float) -> float:
        self._seconds, self._at = self.at(now) + seconds, now
        return self._seconds


class Lane(Enum):
    """The kinds of an owner's work. They queue apart and take turns, so that no kind waits behind another."""

    CALL = auto()
    STREAM = auto()  # and the bots and clocks of a table where a player sits
    BACKGROUND = auto()


class Account:
    """The event loop's time that one player, or one address, has used."""

    def __init__(self, share: float) -> None:
        self.share = share  # of the loop, while others use it too
        self.address: Account | None = None  # from which a player last called; it pays as well
        self.rank = -math.inf  # the lowest goes first
        self.step_seconds = 0.0  # a moving mean
        self.waiting: dict[Lane, deque[asyncio.Future[None]]] = {each: deque() for each in Lane}
        self.thread = asyncio.Lock()  # an owner keeps at most one thread busy
        self._use = RecentUse()
        self._excess = self._excess_at = 0.0

    def excess(self, now: float) -> float:
        """By how many seconds it, or its address, is past its share. This is a leaky bucket."""
        own = max(0.0, self._excess - (now - self._excess_at) * self.share)
        return own if self.address is None else max(own, self.address.excess(now))

    def next_waiting(self) -> asyncio.Future[None] | None:
        for lane, queue in self.waiting.items():
            if queue:
                self.waiting[lane] = self.waiting.pop(lane)  # its turn comes last now
                return queue.popleft()
        return None

    def charge(self, seconds: float, now: float, has_rival: bool) -> float:
        """Gives its recent use. Time that nobody else wanted is no excess."""
        if has_rival:
            self._excess = max(0.0, self._excess - (now - self._excess_at) * self.share) + seconds
            self._excess_at = now
        return self._use.add(seconds, now)


class Work:
    """A call, a stream or a job, with the tasks that it starts."""

    __slots__ = ("account", "hurried", "lane", "waits")

    def __init__(self, account: Account, lane: Lane, hurried: bool = False) -> None:
        self.account, self.lane = account, lane
        self.hurried = hurried
        self.waits: set[asyncio.Future[None]] = set()

    def hurry(self) -> None:
        """Others wait for this work, so it waits for nothing: priority inheritance."""
        self.hurried = True
        for wait in self.waits:
            if not wait.done():
                wait.set_result(None)


WORK: ContextVar[Work | None] = ContextVar("work", default=None)
