"""A read may see a write that the replicas lack. Whoever acts on what they read must first wait for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

READS_ARE_CONFIRMED = ContextVar("reads_are_confirmed", default=False)


@contextmanager
def confirmed_reads(confirmed: bool = True) -> Iterator[None]:
    """In this block and the tasks that it starts, reads wait for replicas as commits do."""
    before = READS_ARE_CONFIRMED.set(confirmed)
    try:
        yield
    finally:
        READS_ARE_CONFIRMED.reset(before)
