"""Shares the event loop fairly among those who cause work.

A task runs in steps, from one `await` that waits to the next. Each step is timed, and charged to an account.
Once a turn of the loop has had its fill, further steps wait, and the accounts that have used least go first.
"""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import TTLCache

from cardhall.server.runtime.accounts import HALF_LIFE_SECONDS, WORK, Account, Lane, Work

T = TypeVar("T")
PAUSED_PAST_SECONDS = 0.02  # of excess, from which an owner's work waits until it is back within its share
LONGEST_STEP_SECONDS = 1.0  # that is charged; a longer one means that the whole process stood still
RIVAL_SECONDS = 5.0  # for so long after their last step, an owner counts as wanting the loop
TURN_SECONDS, LONE_TURN_SECONDS = 0.002, 0.015  # of steps in one turn of the loop
MOST_RESTS = 3  # turns in a row that a busy owner sits out
POLL_SECONDS = 0.001  # how often work that is past its share is looked at


class _Rivalry:
    """Tells whether more than one account has been at work lately."""

    def __init__(self) -> None:
        self.until = -math.inf
        self._last: Account | None = None
        self._last_at = -math.inf

    def note(self, account: Account, now: float) -> bool:
        if account is not self._last:
            self._last, self.until = account, self._last_at + RIVAL_SECONDS
        self._last_at = now
        return now < self.until


class Scheduler:
    """One for a node. If it is not `enabled`, no work has an account, and none waits or is refused."""

    def __init__(self, enabled: bool, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self.step_began = self.surcharge = 0.0
        self._enabled = enabled
        self._accounts: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._recent: TTLCache[Account, None] = TTLCache(100_000, 10 * HALF_LIFE_SECONDS)  # keeps them alive
        self._own = Account(1.0)
        self._players, self._addresses = _Rivalry(), _Rivalry()
        self._spent = [0.0, 0.0]  # in this turn, by steps that had not waited and by those that had
        self._turn = TURN_SECONDS
        self._waiting: dict[Account, None] = {}
        self._turn_is_due = self._has_new_call = False
        self._rests = 0
        self._poll: asyncio.TimerHandle | None = None

    def run(self, work: Coroutine[Any, Any, T], at_once: bool = False) -> Coroutine[Any, Any, T]:
        """Meter a task that no other has started. It is the node's own work until it calls `work_for`."""
        self._has_new_call |= at_once
        return Metered(self, work, Work(self._own, Lane.CALL, at_once)) if self._enabled else work

    def account(self, name: str, share: float) -> Account:
        account = self._accounts.get(name)
        if account is None:
            account = self._accounts[name] = Account(share)
        self._recent[account] = None
        return account

    def charge(self, account: Account, seconds: float, now: float) -> None:
        has_rival = account is not self._own and self._players.note(account, now)
        used = account.charge(seconds, now, has_rival and account.share < 1)
        if address := account.address:
            used += address.charge(seconds, now, self._addresses.note(address, now))
        # Ranks that were set at different times compare as the uses would now.
        account.rank = math.log2(used + 1e-9) + now / HALF_LIFE_SECONDS

    def must_wait(self, work: Work, has_waited: bool, now: float) -> bool:
        account = work.account
        if work.hurried:
            return False
        if self._spent[has_waited] >= self._turn:
            return True
        if has_waited:
            return False
        return bool(account.waiting[work.lane]) or account.excess(now) > PAUSED_PAST_SECONDS

    def wait(self, work: Work, at_front: bool) -> asyncio.Future[None]:
        wait, queue = asyncio.get_running_loop().create_future(), work.account.waiting[work.lane]
        (queue.appendleft if at_front else queue.append)(wait)
        self._waiting[work.account] = None
        self._ask_for_turn()
        return wait

    def end_step(self, account: Account, has_waited: bool, began: float) -> None:
        now = self.clock()
        seconds, self.surcharge = min(now - began, LONGEST_STEP_SECONDS) + self.surcharge, 0.0
        self.charge(account, seconds, now)
        account.step_seconds += (seconds - account.step_seconds) / 8
        self._spent[has_waited] += seconds
        if self._spent[has_waited] >= self._turn:
            self._ask_for_turn()

    def _ask_for_turn(self) -> None:
        if not self._turn_is_due:
            self._turn_is_due = True
            asyncio.get_running_loop().call_soon(self._begin_turn)

    def _begin_turn(self) -> None:
        """Let as many steps go as will probably fill the turn. Any that do not fit will wait again."""
        now, self._turn_is_due, self._spent = self.clock(), False, [0.0, 0.0]
        room = self._turn = TURN_SECONDS if now < self._players.until else LONE_TURN_SECONDS
        # gRPC takes a few turns to hand over one call. So while calls come, busy owners sit some turns out.
        self._rests = (self._rests + 1) % (MOST_RESTS + 1) if self._has_new_call else 0
        self._has_new_call = False
        for account in sorted(self._waiting, key=attrgetter("rank")):
            excess = account.excess(now)
            if self._rests and excess > PAUSED_PAST_SECONDS / 2:
                continue
            while room > 0 and excess <= PAUSED_PAST_SECONDS and (wait := account.next_waiting()):
                if not wait.done():
                    wait.set_result(None)
                    room -= max(account.step_seconds, 0.000_02)
            if not any(account.waiting.values()):
                del self._waiting[account]
            if room <= 0:
                break
        if self._poll is not None:
            self._poll.cancel()
        if self._waiting and room < self._turn:
            self._ask_for_turn()
        elif self._waiting:
            self._poll = asyncio.get_running_loop().call_later(POLL_SECONDS, self._ask_for_turn)


SCHEDULER: ContextVar[Scheduler] = ContextVar("scheduler")


class Metered(Coroutine[Any, Any, T], Generator[Any, Any, T]):
    """A coroutine whose steps each wait for their turn, and are charged."""

    __slots__ = ("_error", "_first", "_inner", "_scheduler", "_wait")

    def __init__(self, scheduler: Scheduler, inner: Coroutine[Any, Any, T], first: Work | None) -> None:
        self._scheduler, self._inner, self._first = scheduler, inner, first
        self._wait: asyncio.Future[None] | None = None
        self._error: BaseException | None = None  # to be raised in the next step

    def __await__(self) -> Generator[Any, Any, T]:
        return self

    def send(self, _: object = None) -> Any:
        scheduler, has_waited = self._scheduler, self._wait is not None
        if self._first is not None:
            SCHEDULER.set(scheduler)
            WORK.set(self._first)
            self._first = None
        work, began = cast(Work, WORK.get()), scheduler.clock()
        if self._wait is not None:
            work.waits.discard(self._wait)
            self._wait = None
        if scheduler.must_wait(work, has_waited, began):
            self._wait = scheduler.wait(work, at_front=has_waited)
            work.waits.add(self._wait)
            return next(self._wait.__await__())
        scheduler.step_began = began
        try:
            return self._inner.send(None) if self._error is None else self._inner.throw(self._error)
        finally:
            self._error = None
            scheduler.end_step(cast(Work, WORK.get()).account, has_waited, began)

    __next__ = send

    def throw(self, error: Any, *_: Any) -> Any:
        """A cancellation waits its turn too, since a thousand streams may end at once."""
        self._error = error
        del error  # or it and this frame would make a reference cycle
        return self.send()

    def close(self) -> None:
        self._inner.close()
