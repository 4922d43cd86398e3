"""The node's time. It runs steadily, and follows the store's clock, so that all nodes agree on it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cardhall.server.runtime.logs import log
from cardhall.server.runtime.store_errors import StoreError

LOOK_SECONDS = 1.0
STEP_NS = 10**9  # a larger difference is a step, and not drift
LOOKS_TO_BELIEVE = 10  # in a row, so that a shorter step has no effect

ReadTime = Callable[[], Awaitable[int]]  # gives nanoseconds since 1970


class SteadyClock:
    """The monotonic clock plus an offset, which no step of this machine's own time changes."""

    def __init__(self) -> None:
        self._offset_ns = time.time_ns() - time.monotonic_ns()
        self._doubts = 0

    def now_ms(self) -> int:
        return (time.monotonic_ns() + self._offset_ns) // 1_000_000

    async def set_by(self, read_time: ReadTime) -> None:
        self._offset_ns += await self._behind(read_time)

    async def follow(self, read_time: ReadTime) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(StoreError):
                await self.correct_by(read_time)

    async def correct_by(self, read_time: ReadTime) -> None:
        behind = await self._behind(read_time)
        self._doubts = self._doubts + 1 if abs(behind) > STEP_NS else 0
        if self._doubts >= LOOKS_TO_BELIEVE:
            log.warning("the store's clock has stepped, and the node follows it", seconds=behind // 10**9)
            self._doubts = 0
        if not self._doubts:
            self._offset_ns += behind

    async def _behind(self, read_time: ReadTime) -> int:
        """By how much at least, since the other clock was read at some moment during the call."""
        before = time.monotonic_ns()
        theirs = await read_time() - self._offset_ns
        return theirs - min(max(theirs, before), time.monotonic_ns())


CLOCK = SteadyClock()


def skew_warnings() -> list[str]:
    seconds = round(abs(CLOCK.now_ms() / 1000 - time.time()))
    warning = f"The store's clock and this machine's differ by {seconds} s, and the node follows the store's."
    return [warning] if seconds > 1 else []
