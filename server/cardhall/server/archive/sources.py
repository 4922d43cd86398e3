"""What each kind of thing gives, to be copied into the archive."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from cardhall.server.archive.database import Work

Write = Callable[[Work[None]], Awaitable[None]]  # one transaction


class Source(Protocol):
    kind: str  # of its items in the queue
    prefix: str  # of the names of its records in the store

    async def copy(self, subjects: list[str], write: Write) -> None:
        """Read them from the store, and write them. Safe to run twice."""

    async def adopt(self, name: str, value: bytes) -> None:
        """See to it that a record gets copied which was stored without an archive. `name` has no prefix."""
