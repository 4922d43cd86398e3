"""A node's background tasks. Each failure is logged and counted, and a loop that fails starts again."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextvars import Context
from typing import Any, TypeVar

from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import TASK_FAILURES
from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.runtime.work import detached_context, metered

T = TypeVar("T")
RESTART_SECONDS = 1.0


def _report(error: BaseException) -> None:
    TASK_FAILURES.inc()
    if not isinstance(error, StoreError):  # the store's client has logged why
        log_fault("a background task failed", error)


async def gather(work: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """As `asyncio.gather`, but each task is charged to the present one's owner."""
    return await asyncio.gather(*map(metered, work))


class Tasks:
    """Tasks that are stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, T], context: Context | None = None) -> asyncio.Task[T]:
        task = asyncio.create_task(metered(work), context=context)
        self._running.add(task)
        task.add_done_callback(self._forget)
        return task

    def keep_running(self, loop: Callable[[], Coroutine[Any, Any, object]]) -> asyncio.Task[None]:
        """Run a loop until it returns or is cancelled. It has the owner of the task that starts it."""

        async def restarting() -> None:
            while True:
                try:
                    await loop()
                    return
                except Exception as error:
                    _report(error)
                await asyncio.sleep(RESTART_SECONDS)

        return self.start(restarting(), detached_context())

    async def shielded(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for work that goes on even if the caller is cancelled. Its exception is the caller's."""
        task = asyncio.create_task(metered(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(task)
        finally:
            del task  # or its exception and this frame would make a reference cycle

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)

    async def stop(self, grace: float = 0) -> None:
        """Give the tasks so long to finish, and then cancel the rest."""
        if self._running and grace > 0:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
