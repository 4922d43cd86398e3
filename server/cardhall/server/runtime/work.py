"""What a task does to share the loop: it says whose work it is, and cuts up or moves off what takes long."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextvars import Context
from typing import Any, TypeVar

from cardhall.server.runtime.accounts import WORK, Account, Lane, Work
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.scheduler import PAUSED_PAST_SECONDS, SCHEDULER, TURN_SECONDS, Metered

T = TypeVar("T")
PLAYER_SHARE, ADDRESS_SHARE = 0.5, 0.75
REFUSED_PAST_SECONDS = 0.5  # of excess and of calls that wait, from which a caller's new calls are refused


def metered(work: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
    """For a new task, which is charged to whoever the present one is."""
    return work if WORK.get() is None else Metered(SCHEDULER.get(), work, None)


def detached_context() -> Context:
    """For a task that outlives its cause: it logs no request id, but has the same owner."""
    context, work = Context(), WORK.get()
    if work is not None:
        context.run(SCHEDULER.set, SCHEDULER.get())
        context.run(WORK.set, Work(work.account, work.lane))
    return context


async def work_for(player: str, lane: Lane, address: str = "") -> None:
    """Charge the rest of this task to a player, and wait for their turn.

    An address without a player is a caller who has no token. Neither is the host, whose share has no limit.
    """
    if WORK.get() is not None:
        scheduler, name = SCHEDULER.get(), player or address
        work = Work(scheduler.account(name, PLAYER_SHARE if name else 1.0), lane)
        if address:
            work.account.address = scheduler.account(f"from {address}", ADDRESS_SHARE)
        WORK.set(work)
        if lane is Lane.CALL:
            _refuse_if_past_share(work.account, scheduler.clock())
        if scheduler.must_wait(work, False, scheduler.clock()):
            await asyncio.sleep(0)


def _refuse_if_past_share(account: Account, now: float) -> None:
    excess = account.excess(now)
    owed = excess + len(account.waiting[Lane.CALL]) * account.step_seconds
    if excess > PAUSED_PAST_SECONDS / 2 and owed > REFUSED_PAST_SECONDS:
        message = "you, or your address, have used more than a fair share of this node's time"
        raise ApiError(Code.RESOURCE_EXHAUSTED, "RATE_LIMITED", message, owed / account.share)


def add_cost(seconds: float) -> None:
    """Charge the present step for work that it causes outside any step."""
    if WORK.get() is not None:
        SCHEDULER.get().surcharge += seconds


def step_is_long() -> bool:
    """For a loop that every move runs through, where `in_pieces` would cost too much."""
    scheduler = SCHEDULER.get(None)
    return scheduler is not None and scheduler.clock() - scheduler.step_began > TURN_SECONDS


async def in_pieces(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a pause for others whenever the work on them has filled a turn."""
    began = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - began > TURN_SECONDS:
            await asyncio.sleep(0)
            began = time.perf_counter()


async def in_thread(function: Callable[[], T]) -> T:
    """For work that cannot be cut into steps. It holds the GIL, so it is charged like the loop's time."""
    work, loop = WORK.get(), asyncio.get_running_loop()
    if work is None:
        return await asyncio.to_thread(function)
    scheduler, account = SCHEDULER.get(), work.account

    def end(_: object) -> None:
        scheduler.charge(account, scheduler.clock() - began, scheduler.clock())
        account.thread.release()

    await account.thread.acquire()
    began, running = scheduler.clock(), loop.run_in_executor(None, function)
    running.add_done_callback(end)
    try:
        return await asyncio.shield(running)  # a caller who leaves neither stops the thread nor is spared
    finally:
        del running  # or its exception and this frame would make a reference cycle
