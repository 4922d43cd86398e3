"""Work that many writers leave and one job takes up in batches, so that they race for no record."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Claim, Commit, Conflict, Job, Key
from cardhall.server.store.client import StoreClient

# Does one batch for a subject, and says when to come back; None if nothing is left. Two nodes may run it
# at once, so its commits must check what it read.
Batch = Callable[[str], Awaitable[int | None]]


class Desk:
    def __init__(
        self,
        kind: str,
        batch: Batch,
        partition: Callable[[str], int],
        store: StoreClient,
        due: JobRunner,
        pause: float = 0.02,
    ) -> None:
        self._kind = kind
        self._batch = batch
        self._partition = partition
        self._store = store
        self._due = due
        self._pause = pause  # between batches, in which more work gathers
        self._called_again: dict[str, bool] = {}  # by the subjects under way
        due.handlers[kind] = self._attend

    def ring(self, commit: Commit, subject: str) -> Commit:
        """Have the commit call for a batch. The bell is a record, whose version shows that it rang."""
        commit.puts[f"bell:{self._kind}:{subject}"] = b""
        commit.schedules.append(Job(WORK, f"{self._kind}:{subject}", now_ms()))
        return commit

    async def _attend(self, subject: str, claim: Claim | None) -> None:
        under_way = subject in self._called_again
        self._called_again[subject] = True
        if under_way:
            return
        try:
            while self._called_again[subject]:
                self._called_again[subject] = False
                await self._take_up(subject)
                await asyncio.sleep(self._pause)
        finally:
            del self._called_again[subject]

    async def _take_up(self, subject: str) -> None:
        job = f"{self._kind}:{subject}"
        bell = Key(self._partition(subject), f"bell:{job}")
        rung = await self._store.get(bell)
        try:
            again = await self._batch(subject)
        except Conflict:
            again = now_ms()
        commit = Commit(bell.partition, expects={bell.name: rung and rung.version})
        if again is None:
            commit.deletes.append(bell.name)
            commit.cancels.append((WORK, job))
        else:
            commit.schedules.append(Job(WORK, job, again))
        with suppress(Conflict):  # it rang meanwhile, which set the job anew
            await self._due.commit(commit)
