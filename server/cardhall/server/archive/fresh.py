"""Reads that should show what their caller has only just done."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from cardhall.server.archive.database import Archive, Work
from cardhall.server.archive.queue import ArchiveQueue
from cardhall.server.runtime.times import now_ms

T = TypeVar("T")
PATIENCE_SECONDS = 2.0
_LOOK_SECONDS = 0.05


@dataclass
class FreshReads:
    archive: Archive
    queue: ArchiveQueue

    async def read(self, work: "Work[T]") -> T:
        await self.catch_up()
        return await self.archive.read(work)

    async def catch_up(self) -> None:
        """Wait a short while for what is in the archive's queue by now."""
        await self.archive.opened()
        now = now_ms()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.archive.is_up and await self.queue.holds_any_until(now):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_SECONDS)
