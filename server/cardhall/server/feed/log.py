"""The feed: every notice once, in order of arrival. It is a row of logs, so that old ones can be dropped."""

import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from cardhall.engines.errors import quoted
from cardhall.server.feed.notices import kind_of
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import (
    EMPTY,
    Append,
    Commit,
    Entry,
    Job,
    Key,
    StoreClient,
    Stored,
    StoredModel,
    Transaction,
    confirmed_reads,
    partition_of,
    random_id,
)
from cardhall.v1.notice_pb2 import Notice

FEED = Key(partition_of("feed"), "feed")  # the record of its segments, and the topic that tells of notices
SEGMENTS = 8  # in one period of retention
START = "start"  # the cursor of a feed that has had nothing yet
_CURSOR = re.compile(r"([0-9a-f]{16})-([0-9]{1,12})-([0-9a-f]*)")
_CHUNK = 500


class Segment(StoredModel):
    """One log of the feed."""

    id: str
    closed_at: int = 0

    @property
    def log(self) -> Key:
        return Key(FEED.partition, f"feed:{self.id}")


class Segments(StoredModel):
    """Writers check its version, so a segment takes no notice once it is closed."""

    all: list[Segment]
    idle: bool = False  # it is empty, and its job has ended


class Page(NamedTuple):
    notices: list[Notice]
    cursor: str
    cursor_lost: bool = False


def _marker(notice: Notice) -> str:
    return f"fed:{notice.id}"


class Feed:
    """Appends notices, reads them by cursor, and drops the old ones."""

    def __init__(self, store: StoreClient, metrics: Metrics, settings: Settings) -> None:
        self.on_post: list[Callable[[Commit, Notice], None]] = []  # each adds to the notice's own commit
        self._store = store
        self._metrics = metrics
        self._retention_ms = int(settings.feed_retention * 1000)
        self._known: Stored | None = None  # the record of segments, as last read

    async def post(self, notice: Notice) -> None:
        """Safe to call twice. The first attempt reads nothing, since most notices are new."""
        attempts = count()

        async def decide(commit: Transaction) -> bool:
            if next(attempts):
                if await commit.get(Key(FEED.partition, _marker(notice))) is not None:
                    return False
                self._known = await self._store.get(FEED)
            commit.expects = {FEED.name: self._known and self._known.version, _marker(notice): None}
            segments = self._known and Segments.from_stored(self._known.value)
            if segments is None or segments.idle:
                segments = segments or Segments(all=[Segment(id=random_id())])
                segments.idle = False
                commit.save(FEED, segments)
                commit.schedules.append(self._next_rotation())
            entry = Entry(random_id(), notice.SerializeToString())
            commit.appends.append(Append(segments.all[-1].log.name, None, [entry]))
            commit.puts[_marker(notice)] = b""
            commit.notifies.append(FEED.name)
            for add_to in self.on_post:
                add_to(commit, notice)
            return True

        if await self._store.transact(FEED.partition, decide):
            self._metrics.notices.labels(kind_of(notice)).inc()

    async def read(self, cursor: str, limit: int) -> Page:
        """The host acts on notices, so they wait for the replicas."""
        page = await self._read(cursor, limit)
        if page.cursor == cursor or not self._store.raw.awaits_replicas:
            return page
        with confirmed_reads():
            return await self._read(cursor, limit)

    async def _read(self, cursor: str, limit: int) -> Page:
        cursor = cursor.strip().lower() or START
        parts = _CURSOR.fullmatch(cursor)
        if parts is None and cursor != START:
            raise invalid("BAD_CURSOR", f"{quoted(cursor[:128])} is not a cursor that the feed gave")
        segments = await self._store.load(FEED, Segments)
        if segments is None:
            return Page([], START, cursor != START)
        ids = [segment.id for segment in segments.all]
        first, position, last_id, lost = 0, 0, "", parts is not None
        if parts is not None and parts[1] in ids:
            first, position, last_id = ids.index(parts[1]), int(parts[2]), parts[3]
            lost = False
        for segment in segments.all[first:]:
            overlap = min(position, 1)  # to see that the cursor's own entry is still there
            entries = await self._store.read(segment.log, position - overlap, limit + overlap)
            if overlap and (not entries or entries[0].id != last_id):
                return (await self._read(f"{segment.id}-0-", limit))._replace(cursor_lost=True)
            if entries[overlap:] or not segment.closed_at:
                break
            position, last_id = 0, ""
        notices = [Notice.FromString(entry.data) for entry in entries[overlap:]]
        return Page(
            notices, f"{segment.id}-{position + len(notices)}-{entries[-1].id if entries else ''}", lost
        )

    def _next_rotation(self) -> Job:
        return kinds.ROTATE_FEED.at(now_ms() + max(250, self._retention_ms // SEGMENTS), "segments")

    async def rotate(self, run: JobRun, subject: str) -> None:
        """Close the current segment, and drop the oldest ones."""
        commit = self._store.begin(FEED.partition)
        commit.cancels.append(kinds.ROTATE_FEED.of(subject))
        if segments := await commit.load(FEED, Segments):
            current = segments.all[-1]
            while 0 < segments.all[0].closed_at < now_ms() - self._retention_ms:
                await self._unmark(segments.all[0])
                commit.drops_logs.append(segments.all.pop(0).log.name)
            if await self._store.read(current.log, 0, 1):
                current.closed_at = now_ms()
                segments.all.append(Segment(id=random_id()))
            elif len(segments.all) == 1:
                segments.idle = True
                commit.appends.append(Append(current.log.name, EMPTY, []))
            commit.save(FEED, segments)
            commit.schedules += [] if segments.idle else [self._next_rotation()]
        await self._store.commit(commit)  # if this loses, the job stands, and a sweep will claim it

    async def _unmark(self, segment: Segment) -> None:
        position = 0
        while entries := await self._store.read(segment.log, position, _CHUNK):
            markers = [_marker(Notice.FromString(entry.data)) for entry in entries]
            await self._store.commit(Commit(FEED.partition, deletes=markers))
            position += len(entries)
