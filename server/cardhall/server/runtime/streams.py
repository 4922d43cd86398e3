"""The streams that are open on this node, and how they wait and are ended."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.limits import too_many
from cardhall.server.settings import Settings

T = TypeVar("T")
WOKEN_AT_ONCE = 16
BEAT_SECONDS = 1.0


async def wake_in_slices(wakes: Sequence[Callable[[], None]]) -> None:
    """A message to each of a thousand streams takes 100 ms, so let other work in between."""
    for start in range(0, len(wakes), WOKEN_AT_ONCE):
        for wake in wakes[start : start + WOKEN_AT_ONCE]:
            wake()
        await asyncio.sleep(0)


class StreamSignal:
    """What one stream waits on."""

    def __init__(self) -> None:
        self.quiet_since = time.monotonic()  # whoever sends a message sets this
        self.token = ""  # on which the stream was opened, unless that is the host key
        self.expires_at = 0
        self._is_woken = self._beat = False
        self._waiter: asyncio.Future[None] | None = None  # cheaper than an Event, and every update takes one
        self._error: ApiError | None = None

    def wake(self) -> None:
        self._is_woken, waiter = True, self._waiter
        if waiter is not None and not waiter.done():
            waiter.set_result(None)

    def beat(self) -> None:
        self._beat = True
        self.wake()

    def end(self, error: ApiError) -> None:
        self._error = error
        self.wake()

    def check(self) -> None:
        if self._error is not None:
            raise self._error

    async def unless_ended(self, awaited: Awaitable[T]) -> T:
        """Wait for something else, but raise ApiError as soon as the stream is to end."""
        task = asyncio.ensure_future(awaited)
        task.add_done_callback(lambda _: self.wake())
        try:
            while not task.done():
                await self.wait()
            return task.result()
        finally:
            task.cancel()

    async def wait(self) -> bool:
        """True for news, False when a heartbeat is due. Raises ApiError if the stream is to end."""
        if not self._is_woken:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        self._is_woken, self._waiter = False, None
        self.check()
        news, self._beat = not self._beat, False
        return news


class OpenStreams:
    """Counts each player's streams, sends their heartbeats, and ends them when the node stops."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_player: dict[str, set[StreamSignal]] = {}
        self._refusal: ApiError | None = None

    @contextmanager
    def open(self, player: str) -> Iterator[StreamSignal]:
        if self._refusal is not None:
            raise ApiError(self._refusal.code, self._refusal.reason, self._refusal.message)
        if player and len(self._by_player.get(player, ())) >= self._settings.max_streams_per_player:
            raise too_many(
                "TOO_MANY_STREAMS", "open streams for one player", self._settings.max_streams_per_player
            )
        signal = StreamSignal()
        self._by_player.setdefault(player, set()).add(signal)
        try:
            yield signal
        finally:
            self._by_player[player].remove(signal)
            if not self._by_player[player]:
                del self._by_player[player]

    def end_all(self, reason: str, message: str, for_good: bool = False) -> None:
        """Send every client on to another node."""
        if for_good:
            self._refusal = ApiError(Code.UNAVAILABLE, reason, message)
        for signals in self._by_player.values():
            for signal in signals:
                signal.end(ApiError(Code.UNAVAILABLE, reason, message))

    async def beat_for_ever(self) -> None:
        """Call for a heartbeat on each stream that has been quiet for long enough."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            long_ago = time.monotonic() - self._settings.heartbeat
            await wake_in_slices([signal.beat for _, signal in self.all() if signal.quiet_since <= long_ago])

    def all(self) -> Iterator[tuple[str, StreamSignal]]:
        """Each stream, with its player."""
        return ((player, signal) for player, signals in self._by_player.items() for signal in signals)
