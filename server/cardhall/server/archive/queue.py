"""What waits in the store to be copied into the archive: one index, oldest first."""

from dataclasses import dataclass
from typing import NamedTuple

from cardhall.server.jobs import JobRun, kinds, request_batch
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Commit, Key, StoreClient, partition_of, random_id

QUEUE = Key(partition_of("archive"), "archive-queue")


class Item(NamedTuple):
    """Names something to copy. What is copied is whatever the store holds by then."""

    at: int
    nonce: str  # so that removing an item spares a later one with the same subject
    kind: str
    subject: str

    @property
    def member(self) -> str:
        return f"{self.at:014}:{self.nonce}:{self.kind}:{self.subject}"


@dataclass
class ArchiveQueue:
    """It needs only the store, so it takes items whether or not the archive answers."""

    store: StoreClient
    is_on: bool

    def note(self, commit: Commit, kind: str, subject: str) -> None:
        """Have something copied once this commit, of any partition, is stored."""
        if self.is_on:
            commit.schedules.append(kinds.QUEUE_FOR_ARCHIVE.at(now_ms(), random_id(), kind, subject))

    async def take_note(self, run: JobRun, nonce: str, kind: str, subject: str) -> None:
        await self.add(Item(min(run.job.due_ms, now_ms()), nonce, kind, subject))
        await self.store.commit(run.ending())

    async def add(self, *items: Item) -> None:
        commit = Commit(QUEUE.partition, indexes=[(QUEUE.name, item.member) for item in items])
        request_batch(commit, kinds.COPY_TO_ARCHIVE, "queue")
        await self.store.commit(commit)

    async def oldest(self, limit: int) -> list[Item]:
        members = [member.split(":", 3) for member in await self.store.members(QUEUE, "", limit)]
        return [Item(int(at), *rest) for at, *rest in members]

    async def holds_any_until(self, time: int) -> bool:
        return self.is_on and any(item.at <= time for item in await self.oldest(1))
