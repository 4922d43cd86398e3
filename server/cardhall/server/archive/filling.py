"""Brings into the archive what was stored without it, by one pass over the whole store."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from cardhall.server.archive.copier import STATE, fill_request
from cardhall.server.archive.queue import QUEUE
from cardhall.server.archive.sources import Source
from cardhall.server.jobs import kinds
from cardhall.server.runtime.logs import ThrottledLog, log
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Commit, LeaveToOthers, StoreClient, StoreError
from cardhall.server.store.portable import PortableStore, Record

AT_ONCE = 50  # of the store's items, between two pauses for others
LEASE_MS = 30_000
LOOK_SECONDS = 1.0
QUIET_MS = 10_000  # without a sign of a node that has no archive, before the pass begins


@dataclass
class Filling:
    store: StoreClient
    sources: Sequence[Source]
    is_on: bool
    _log: ThrottledLog = field(default_factory=ThrottledLog)

    async def fill(self, subject: str) -> None:
        """If its node stops, another begins again. What is copied twice is there once."""
        if not self.is_on:
            raise LeaveToOthers
        assert isinstance(self.store.raw, PortableStore)
        records: list[tuple[Source, Record]] = []
        seen, found, renew_at = 0, 0, 0.0
        async with aclosing(self.store.raw.dump()) as items:
            async for item in items:
                if isinstance(item, Record):
                    records += [(each, item) for each in self.sources if item[0].name.startswith(each.prefix)]
                if seen % AT_ONCE == 0:
                    if time.monotonic() > renew_at:
                        renew_at = time.monotonic() + LEASE_MS / 3_000
                        lease = kinds.FILL_ARCHIVE.at(now_ms() + LEASE_MS, subject)
                        await self.store.commit(Commit(QUEUE.partition, schedules=[lease]))
                    found += await _adopt(records)
                seen += 1
        log.info(
            "all that the store holds is on its way to the archive", records=found + await _adopt(records)
        )

    async def watch_without_archive(self) -> None:
        """A node without one queues nothing. If others have one, it keeps a pass due for when it is gone."""
        while True:
            with suppress(StoreError):
                if await self.store.get(STATE) is not None:
                    self._log.warning("this store has had an archive, but this node has none; see --archive")
                    await self.store.commit(fill_request(now_ms() + QUIET_MS))
            await asyncio.sleep(LOOK_SECONDS)


async def _adopt(records: list[tuple[Source, Record]]) -> int:
    """Empties the list, and says how long it was."""
    steps = [each.adopt(key.name.removeprefix(each.prefix), value) for each, (key, _, value) in records]
    records.clear()
    await asyncio.sleep(0)
    return len(await gather(steps))
