"""A lock that no owner can hog, and that no owner holds while paused."""

import asyncio
from collections import deque
from itertools import islice

from cardhall.server.runtime.accounts import WORK, Account, Work


class FairLock:
    """Owners take it in turn, however many tasks each has waiting.

    A holder is hurried past the scheduler's queues as soon as another owner, or another lane, waits.
    """

    __slots__ = ("__weakref__", "_holder", "_outer", "_waiting", "locked")

    def __init__(self) -> None:
        self.locked = False
        self._holder: Work | None = None
        self._outer: Work | None = None  # what the holder's task was doing before
        self._waiting: dict[Account | None, deque[tuple[asyncio.Future[None], Work | None]]] = {}

    async def __aenter__(self) -> None:
        outer = WORK.get()
        own = outer and Work(outer.account, outer.lane, outer.hurried)  # so that only this is hurried
        WORK.set(own)
        if self.locked:
            turn = asyncio.get_running_loop().create_future()
            self._waiting.setdefault(own.account if own else None, deque()).append((turn, own))
            self._hurry_for(own)
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():
                    self._pass_on()
                WORK.set(outer)
                raise
        self.locked, self._holder, self._outer = True, own, outer

    async def __aexit__(self, *raised: object) -> None:
        WORK.set(self._outer)
        self._pass_on()

    def _hurry_for(self, waiter: Work | None) -> None:
        holder = self._holder
        if holder and (not waiter or waiter.account is not holder.account or waiter.lane is not holder.lane):
            holder.hurry()

    def _pass_on(self) -> None:
        if self._holder is not None:
            self._holder.hurried = False  # tasks that it has started may live on
        while self._waiting:
            account = next(iter(self._waiting))
            queue = self._waiting.pop(account)
            turn, self._holder = queue.popleft()
            if queue:
                self._waiting[account] = queue
            if not turn.done():
                turn.set_result(None)
                for queue in islice(self._waiting.values(), 2):
                    self._hurry_for(queue[-1][1])
                return
        self.locked, self._holder = False, None
