"""The event loop for the commands that hold many connections."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

# A move makes hundreds of objects and almost no cycles, so by Python's defaults the collector would run all
# the time, and find nothing. With much higher numbers, its pauses would delay moves.
_COLLECTOR_THRESHOLDS = (10_000, 4, 20)
# While a thread computes, the loop waits this long for the GIL after each system call. The default is 5 ms.
_THREAD_SWITCH_SECONDS = 0.000_02


def run(main: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`, on uvloop where there is one, and with as many sockets as the system allows."""
    gc.freeze()
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    if sys.platform == "win32":
        return asyncio.run(main)
    import resource

    import uvloop

    with suppress(ValueError, OSError):  # macOS refuses its own hard limit
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    return uvloop.run(main)


def until_signalled(*signals: int) -> asyncio.Event:
    """An event that any of these signals sets."""
    event = asyncio.Event()
    for number in signals:
        asyncio.get_running_loop().add_signal_handler(number, event.set)
    return event
