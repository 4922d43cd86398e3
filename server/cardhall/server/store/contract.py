"""What a store does. It holds logs, records, indexes and jobs, and knows nothing of what is in them."""

import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import NamedTuple

PARTITIONS = 64
FORMAT = 1


def partition_of(subject: str) -> int:
    return zlib.crc32(subject.encode()) % PARTITIONS


def random_id() -> str:
    return os.urandom(8).hex()


class Key(NamedTuple):
    """Names a log, a record, an index or a topic. Each of the four has its own names."""

    partition: int
    name: str


class Entry(NamedTuple):
    """One item of a log. Its id is random, since a failover can give its position to another."""

    id: str
    data: bytes


class Head(NamedTuple):
    """A log's length and the id of its last entry."""

    length: int
    id: str


EMPTY = Head(0, "")


class Stored(NamedTuple):
    """A record's value, and the id of the commit that put it."""

    value: bytes
    version: str


class Append(NamedTuple):
    """Add entries to a log whose head is `expected`. None skips the check; no entries only checks."""

    log: str
    expected: Head | None
    entries: Sequence[Entry]


class Job(NamedTuple):
    """Due work. Setting a job replaces any other of its queue and name, with its claim and attempts."""

    queue: str
    name: str
    due_ms: int


class Claim(NamedTuple):
    """The right to finish a job. `job.due_ms` is when it fell due, and `attempt` counts from 1."""

    partition: int
    job: Job
    token: str
    attempt: int


class Outage(NamedTuple):
    """A time in which no node swept a partition, or in which writes to it failed."""

    from_ms: int
    until_ms: int


class Sweep(NamedTuple):
    """What a sweep claimed, and the partition's latest outages, oldest first."""

    claims: list[Claim]
    outages: list[Outage]
    set_back: bool = False  # the partition was stamped in the future, so the clock has gone back


@dataclass
class Commit:
    """The one write: checks, then changes, all or nothing, within one partition.

    A commit that is sent again with the same `id`, as after a lost reply, succeeds without a second
    effect if it appends to a checked log or puts a checked record. It knows itself by that entry or
    version: once the log is dropped or the record replaced, it is judged as a new commit.

    All checks see the state before the commit. The changes are made in the order of the fields.
    """

    partition: int
    id: str = field(default_factory=random_id)
    appends: list[Append] = field(default_factory=list)
    # The version that each record must have; None if it must be absent.
    expects: dict[str, str | None] = field(default_factory=dict)
    puts: dict[str, bytes] = field(default_factory=dict)
    deletes: list[str] = field(default_factory=list)
    drops_logs: list[str] = field(default_factory=list)
    # Pairs of an index and a member.
    indexes: list[tuple[str, str]] = field(default_factory=list)
    unindexes: list[tuple[str, str]] = field(default_factory=list)
    # Each job is removed only if the claim still holds; a lost claim does not fail the commit.
    finishes: list[Claim] = field(default_factory=list)
    # If the claim still holds, each job is free again, with no attempts counted, and due at `job.due_ms`.
    hands_back: list[Claim] = field(default_factory=list)
    # Pairs of a queue and a name.
    cancels: list[tuple[str, str]] = field(default_factory=list)
    schedules: list[Job] = field(default_factory=list)
    # Topics whose listeners, on every node, get this commit's id.
    notifies: list[str] = field(default_factory=list)


class Store(ABC):
    """Times are milliseconds since 1970 by the caller's clock. Any call may raise StoreUnavailable."""

    location: str  # where the data lives, for people: without any password
    awaits_replicas = False  # writes, and reads under `confirmed_reads`, return once replicas have it all
    may_lose_writes = False  # after it has acknowledged them

    @abstractmethod
    async def commit(self, commit: Commit) -> None:
        """Return once the commit is stored. Cancelling the caller does not tear it."""

    @abstractmethod
    async def read(self, log: Key, start: int, limit: int) -> list[Entry]:
        """Up to `limit` entries from position `start`, counted from 0."""

    @abstractmethod
    async def read_last(self, log: Key, limit: int) -> list[Entry]:
        """Up to `limit` entries from the log's end, oldest first."""

    @abstractmethod
    async def get(self, record: Key) -> Stored | None: ...

    @abstractmethod
    async def members(self, index: Key, after: str, limit: int) -> list[str]:
        """Up to `limit` members that sort after `after`, in the order of their UTF-8 bytes."""

    @abstractmethod
    async def count(self, index: Key) -> int: ...

    @abstractmethod
    async def sweep(
        self,
        partition: int,
        queue: str,
        *,
        now_ms: int,
        due_by_ms: int,
        lease_ms: int,
        limit: int,
        after_failure: bool = False,
    ) -> Sweep:
        """Claim up to `limit` jobs due by `due_by_ms`, earliest first, and stamp the partition.

        A claim counts an attempt and moves the job to `now_ms` plus the lease, which doubles with each
        attempt. A job that falls due after `MAX_ATTEMPTS` is parked in place of being claimed, and
        counts towards the limit. A `limit` of 0 only stamps.

        A stamp more than `OUTAGE_MS` after the last one records an outage; `KEPT_OUTAGES` are kept. A
        stamp as much before the last one replaces it, and drops the outages that end after it.

        `after_failure` says that a write has just failed, as a full Redis assumes. Then no attempt is
        counted, and any gap is an outage. It lengthens one that ended within `OUTAGE_MS` before.
        """

    @abstractmethod
    async def parked(self, partition: int, queue: str) -> int:
        """How many jobs are parked. Setting or cancelling a job unparks it."""

    @abstractmethod
    async def parked_names(self, partition: int, queue: str, start: int, limit: int) -> list[str]:
        """Up to `limit` of the parked jobs' names in order, from position `start`."""

    @abstractmethod
    async def retry_parked(self, partition: int, queue: str, now_ms: int) -> int:
        """Make the parked jobs due now, with no attempts counted, and say how many they were."""

    @abstractmethod
    def listen(self, topic: Key, hear: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        """While entered, call `hear` with the id of each commit that notifies the topic.

        Commits made after entering are heard, but only as hints: some may be lost. After a gap that
        the store knows of, `hear` gets an empty id.
        """

    @abstractmethod
    async def ping(self) -> None:
        """Raise StoreUnavailable unless the store answers. Of a Cluster, one shard is enough."""

    @abstractmethod
    async def try_writing(self) -> None:
        """Raise the StoreError that a commit would meet now. Of a Cluster, one shard is enough."""

    @abstractmethod
    async def time_ns(self) -> int:
        """The time since 1970 on the store's machine."""

    @abstractmethod
    async def warnings(self) -> list[str]:
        """The store's settings that can lose data, each as a sentence."""

    @abstractmethod
    async def close(self) -> None:
        """Finish the commits under way, and let go of everything."""


MAX_ATTEMPTS = 8
OUTAGE_MS = 5_000
KEPT_OUTAGES = 16
