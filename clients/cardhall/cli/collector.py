"""Runs Python's cycle collector for a node, in pauses that are short however many tables it holds."""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

LEAST_WAIT_SECONDS, MOST_WAIT_SECONDS = 0.05, 0.5  # between two collections of the young objects
PAUSE_SECONDS = 0.005  # that one should take
# In allocated blocks, of about 80 bytes each.
SMALL_HEAP, SMALL_GROWTH = 120_000, 40_000
LARGE_HEAP = 4_000_000


@contextmanager
def collecting() -> Iterator[None]:
    task = asyncio.create_task(_collect_for_ever())
    try:
        yield
    finally:
        task.cancel()


async def _collect_for_ever() -> None:
    """Python waits until more objects are made than freed, so under churn its young ones pile up.

    A full collection stops the loop for longer the more tables there are, and tables hold no cycles. So it
    runs often only while the heap is small, and otherwise when the heap has doubled.
    """
    gc.freeze()
    gc.set_threshold(20_000, 0, 10**9)
    start = after_full = sys.getallocatedblocks()
    wait, counted_at = MOST_WAIT_SECONDS, 0.0
    while True:
        await asyncio.sleep(wait)
        began = time.perf_counter()
        gc.collect(1)
        wait *= PAUSE_SECONDS / (time.perf_counter() - began + 1e-6)
        wait = min(MOST_WAIT_SECONDS, max(LEAST_WAIT_SECONDS, wait))
        if began - counted_at >= 1:
            blocks, counted_at = sys.getallocatedblocks(), began
            is_cheap = blocks - start < SMALL_HEAP and blocks - after_full > SMALL_GROWTH
            if is_cheap or blocks > max(LARGE_HEAP, 2 * after_full):
                gc.collect()
                after_full = sys.getallocatedblocks()
