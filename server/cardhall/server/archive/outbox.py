"""For what only the archive keeps: each row waits in the store as a record, until it has been copied."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cardhall.server.archive.queue import ArchiveQueue, Item
from cardhall.server.archive.rows import Row
from cardhall.server.archive.sources import Write
from cardhall.server.jobs import kinds
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Commit, Key, StoredModel, partition_of, random_id

if TYPE_CHECKING:
    from cardhall.server.archive.sql.queries import Queries

DRAFT_MS = 60_000  # after which a draft is copied as it stands


class Outbox:
    """A source of the copier. The model's fields are the table's columns."""

    def __init__(
        self,
        kind: str,
        model: type[StoredModel],
        put: Callable[["Queries", Sequence[Row]], None],
        queue: ArchiveQueue,
    ) -> None:
        self.kind, self.prefix = kind, f"{kind}:"
        self._model = model
        self._put = put
        self._queue = queue
        self._store = queue.store

    async def add(self, row_id: str, record: StoredModel, is_draft: bool = False) -> None:
        """A draft waits a while, to be replaced or dropped."""
        key, draft = self._key(row_id), ("draft", self.kind, row_id)
        commit = Commit(key.partition, puts={key.name: record.to_stored()})
        if is_draft:
            commit.schedules.append(kinds.QUEUE_FOR_ARCHIVE.at(now_ms() + DRAFT_MS, *draft))
        else:
            commit.cancels.append(kinds.QUEUE_FOR_ARCHIVE.of(*draft))
            self._queue.note(commit, self.kind, row_id)
        await self._store.commit(commit)

    async def drop_draft(self, row_id: str) -> None:
        key, job = self._key(row_id), kinds.QUEUE_FOR_ARCHIVE.of("draft", self.kind, row_id)
        await self._store.commit(Commit(key.partition, deletes=[key.name], cancels=[job]))

    async def adopt(self, name: str, value: bytes) -> None:
        """Later than a draft's call ends, since that may yet drop it."""
        await self._queue.add(Item(now_ms() + DRAFT_MS, random_id(), self.kind, name))

    async def copy(self, subjects: list[str], write: Write) -> None:
        keys = list(map(self._key, subjects))
        stored = await gather(map(self._store.get, keys))
        found = {key: each for key, each in zip(keys, stored, strict=True) if each is not None}
        rows = [self._model.from_stored(each.value).known_fields() for each in found.values()]
        await write(lambda db: self._put(db, rows))
        await gather(  # one that has been replaced meanwhile stays, and is in the queue again
            self._store.commit(Commit(key.partition, expects={key.name: each.version}, deletes=[key.name]))
            for key, each in found.items()
        )

    def _key(self, row_id: str) -> Key:
        return Key(partition_of(row_id), f"{self.prefix}{row_id}")
