"""Runs the host's hook, which sees a player's request before it takes effect."""

import asyncio
import inspect
import runpy
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from weakref import WeakValueDictionary

from cardhall.server.runtime.errors import ApiError, Code, StartupError, denied, log_fault
from cardhall.server.runtime.logs import ThrottledLog

MAX_THREADS, MAX_OWN_THREADS = 1_000, 8  # in which a plain function runs: on one node, and for one caller
MAX_REFUSAL_LENGTH = 500


@dataclass(frozen=True)
class PlayerCall:
    """What a hook gets. To change the call, change the fields of `request`."""

    method: str  # such as "Say"
    request: Any  # its protobuf message
    player_id: str  # empty for CreateGuest
    user_id: str  # empty for a guest
    address: str


class Refusal(Exception):
    """A hook raises this to refuse a call. The player is told its message."""


def load_hook(name: str) -> Callable[[PlayerCall], object]:
    """From MODULE:FUNCTION or FILE.py:FUNCTION. Raises StartupError."""
    source, _, function = name.strip().rpartition(":")
    if not source or not function.isidentifier():
        raise StartupError("--hook takes FILE.py:FUNCTION or MODULE:FUNCTION, as in rules.py:check")
    try:
        if source.endswith(".py"):
            file = Path(source).expanduser().absolute()
            sys.path.append(str(file.parent))  # for the modules beside it
            hook = runpy.run_path(str(file)).get(function)
        else:
            hook = getattr(resolve_name(source), function, None)
    except (Exception, SystemExit) as error:
        raise StartupError(f"Cannot load the --hook {name}: {type(error).__name__}: {error}") from None
    if not callable(hook):
        raise StartupError(f"Cannot load the --hook {name}: {source} has no function {function}")
    return hook  # type: ignore[no-any-return]


class Hook:
    """A plain function runs in a thread, so that it holds up no other call even if it never returns."""

    def __init__(self, function: Callable[[PlayerCall], object], seconds: float) -> None:
        self._function = function
        self._seconds = seconds
        self._threads = asyncio.Semaphore(MAX_THREADS)
        self._own_threads: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._running: set[asyncio.Task[object]] = set()
        self._log = ThrottledLog()

    async def check(self, call: PlayerCall) -> Any:
        """Gives the request as the hook wants it. Raises ApiError."""
        task = asyncio.create_task(self._outcome(call))  # of its own, since a hook may ignore a cancellation
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        try:
            await asyncio.wait([task], timeout=self._seconds)
        finally:
            is_late = task.cancel()
        outcome = None if is_late else task.result()
        if is_late:
            self._log.warning("the hook did not answer within --hook-timeout", method=call.method)
        elif outcome is None or type(outcome) is type(call.request):
            return call.request if outcome is None else outcome
        elif isinstance(outcome, Refusal):
            message = str(outcome)[:MAX_REFUSAL_LENGTH].encode(errors="replace").decode()
            raise denied("REFUSED_BY_HOST", message or "the host does not allow this")
        elif isinstance(outcome, BaseException):
            log_fault("the hook failed", outcome, method=call.method)
        else:
            self._log.warning("the hook must return nothing, or raise Refusal", gave=type(outcome).__name__)
        raise ApiError(Code.INTERNAL, "HOOK_FAILED", "the host's check of this call failed; nothing was done")

    async def _outcome(self, call: PlayerCall) -> object:
        """What the hook returned or raised."""
        try:
            is_async = inspect.iscoroutinefunction(self._function)
            outcome = self._function(call) if is_async else await self._in_thread(call)
            return await outcome if inspect.isawaitable(outcome) else outcome
        except BaseException as error:  # SystemExit too, which would stop the loop
            return error

    async def _in_thread(self, call: PlayerCall) -> object:
        """A daemon, so that one which hangs does not keep the process alive. It keeps its places, though."""
        loop, outcome = asyncio.get_running_loop(), asyncio.Future[object]()
        own = self._own_threads.setdefault(call.player_id or call.address, asyncio.Semaphore(MAX_OWN_THREADS))

        def end(result: object) -> None:
            own.release()
            self._threads.release()
            if not outcome.done():
                outcome.set_result(result)

        def run() -> None:
            try:
                result = self._function(call)
            except BaseException as error:
                result = error
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(end, result)

        await own.acquire()
        try:
            await self._threads.acquire()
        except BaseException:
            own.release()
            raise
        try:
            threading.Thread(target=run, name="cardhall-hook", daemon=True).start()
        except RuntimeError as error:  # the system allows no more
            end(error)
        return await outcome
