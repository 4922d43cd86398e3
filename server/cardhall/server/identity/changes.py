"""Tells every node whose profile or key has changed, at a cost that does not grow with the players."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import PARTITIONS, Commit, Key, StoreClient, StoreError

CHANGED = "changed"  # an index in each partition, of a time and a subject
OVERLAP_MS = 10_000  # a change is told again for so long, since clocks differ and caches lag
KEPT_MS = 600_000
_CHUNK = 1_000


class RecentChanges:
    """A short-lived index of changed players and keys, which every node polls."""

    def __init__(self, store: StoreClient) -> None:
        self._store = store
        self._read_at = [now_ms()] * PARTITIONS

    def note(self, commit: Commit, subject: str) -> None:
        """The commit must be in the subject's partition."""
        now = now_ms()
        member = f"{now:014}-{subject}"
        commit.indexes.append((CHANGED, member))
        commit.schedules.append(kinds.FORGET_CHANGE.at(now + KEPT_MS, member))

    async def recent(self) -> set[str]:
        """The subjects that have changed since the last call, and some from just before it."""
        return set().union(*await asyncio.gather(*map(self._recent_in, range(PARTITIONS))))

    async def _recent_in(self, partition: int) -> set[str]:
        began, members = now_ms(), [f"{self._read_at[partition] - OVERLAP_MS:014}"]
        with suppress(StoreError):
            while chunk := await self._store.members(Key(partition, CHANGED), members[-1], _CHUNK):
                members += chunk
            self._read_at[partition] = began
        return {member.partition("-")[2] for member in members[1:]}

    async def forget(self, run: JobRun, member: str) -> None:
        await self._store.commit(replace(run.ending(), unindexes=[(CHANGED, member)]))
