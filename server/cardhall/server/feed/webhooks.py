"""Delivers the feed to the operator's URLs, at least once. Each URL has an outbox, in order of due time."""

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from cardhall.server.feed.log import FEED, Feed
from cardhall.server.feed.notices import kind_of
from cardhall.server.feed.table_notices import with_names
from cardhall.server.jobs import kinds, request_batch
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.limits import bad_page_token
from cardhall.server.runtime.logs import ThrottledLog
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Key, StoreClient, StoredModel, Transaction
from cardhall.server.tables.summaries import Summaries
from cardhall.v1.feed_service_pb2 import Delivery
from cardhall.v1.notice_pb2 import Notice

if TYPE_CHECKING:
    from cardhall.server.feed.posting import Outcome, WebhookSender

FAILED = Key(FEED.partition, "failed-deliveries")
AT_ONCE = 32  # from one node to one URL
BACK_OFF_SECONDS = (1, 2, 4, 8, 15, 30, 60, 300, 1_800, 7_200, 18_000, 36_000, 86_400)
LEASE_MARGIN_MS = 2_000
UNKNOWN_URL_MS = 5_000  # for which a node leaves a URL that it lacks to the others
DISABLED = "the URL was disabled, since it answered with status 410; RetryDeliveries enables it again"
_DELIVERY_ID = re.compile(r"[0-9]{14}-[0-9a-f]{8}-[0-9a-f]+")  # the time, the URL's hash, the notice


class _Stored(NamedTuple):
    """A delivery's record. It begins with `due`, under which it stands in the outbox."""

    delivery: Delivery
    due: int
    version: str


class _Hold(StoredModel):
    """What a receiver has asked of every node: to send nothing until a time, or nothing more at all."""

    until: int = 0
    disabled: bool = False


def _hold_key(endpoint: str) -> Key:
    return Key(FEED.partition, f"hold:{endpoint}")


def _outbox(endpoint: str) -> Key:
    return Key(FEED.partition, f"outbox:{endpoint}")


def _endpoint_of(delivery_id: str) -> str:
    return delivery_id.split("-")[1]


def _record(delivery_id: str) -> Key:
    return Key(FEED.partition, f"delivery:{delivery_id}")


def _place(delivery_id: str, due: int) -> tuple[str, str]:
    return _outbox(_endpoint_of(delivery_id)).name, f"{due:014}:{delivery_id}"


def _put(commit: Commit, delivery: Delivery, due: int) -> None:
    commit.puts[_record(delivery.id).name] = b"%014d" % due + delivery.SerializeToString()
    commit.indexes.append(_place(delivery.id, due))


def _move(commit: Commit, stored: _Stored, due: int | None) -> _Stored:
    """Store the delivery under another time, or with None drop it."""
    delivery = stored.delivery
    commit.expects[_record(delivery.id).name] = stored.version
    if due != stored.due:
        commit.unindexes.append(_place(delivery.id, stored.due))
    if due is None:
        commit.deletes.append(_record(delivery.id).name)
        commit.unindexes.append((FAILED.name, delivery.id))
    else:
        _put(commit, delivery, due)
    return _Stored(delivery, due or 0, commit.id)


def _without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


@dataclass
class Webhooks:
    """Queues each notice for each URL, sends what is due, and backs off after a failure."""

    feed: Feed
    summaries: Summaries
    store: StoreClient
    metrics: Metrics
    settings: Settings

    def __post_init__(self) -> None:
        self._with_names = partial(with_names, summaries=self.summaries)
        self._log = ThrottledLog()
        self._urls = {digest(url, length=8): url for url in self.settings.webhook_urls}
        self._sender: WebhookSender | None = None
        if self._urls:  # its libraries are slow to load
            from cardhall.server.feed import posting

            self._sender = posting.WebhookSender(self.settings.webhook_secrets, self.settings.webhook_timeout)
            self.feed.on_post.append(self._enqueue)

    async def close(self) -> None:
        if self._sender is not None:
            await self._sender.close()

    async def failed(self, token: str, size: int) -> tuple[list[Delivery], str]:
        if token and not _DELIVERY_ID.fullmatch(token):
            raise bad_page_token(token)
        ids = await self.store.members(FAILED, token, size + 1)
        deliveries = [stored.delivery for stored in await self._load(ids[:size])]
        await gather([self._with_names(delivery.notice) for delivery in deliveries])
        return deliveries, ids[size - 1] if ids[size:] else ""

    async def retry(self, ids: list[str]) -> int:
        """Without ids, all that have failed. Their URLs are no longer disabled or paused."""
        if ids:
            return await self._retry([each for each in dict.fromkeys(ids) if _DELIVERY_ID.fullmatch(each)])
        retried, chunk = 0, [""]
        while chunk := await self.store.members(FAILED, chunk[-1], 200):
            retried += await self._retry(chunk)
        return retried

    async def _retry(self, ids: list[str]) -> int:
        async def decide(commit: Transaction) -> int:
            found, now = await self._load(ids), now_ms()
            for stored in found:
                stored.delivery.attempts = 0
                stored.delivery.next_attempt_time.FromMilliseconds(now)
                _move(commit, stored, now)
            for endpoint in {_endpoint_of(stored.delivery.id) for stored in found}:
                commit.deletes.append(_hold_key(endpoint).name)
                request_batch(commit, kinds.SEND_WEBHOOKS, endpoint)
            return len(found)

        return await self.store.transact(FEED.partition, decide)

    def _enqueue(self, commit: Commit, notice: Notice) -> None:
        if not self.settings.webhook_kinds or kind_of(notice) in self.settings.webhook_kinds:
            for endpoint, url in self._urls.items():
                now = now_ms()
                delivery = Delivery(
                    id=f"{now:014}-{endpoint}-{notice.id}", url=_without_secrets(url), notice=notice
                )
                delivery.next_attempt_time.FromMilliseconds(now)
                _put(commit, delivery, now)
                request_batch(commit, kinds.SEND_WEBHOOKS, endpoint)

    async def _load(self, ids: list[str]) -> list[_Stored]:
        records = await gather([self.store.get(_record(each)) for each in ids])
        return [
            _Stored(Delivery.FromString(record.value[14:]), int(record.value[:14]), record.version)
            for record in records
            if record is not None
        ]

    async def send_some(self, endpoint: str) -> int | None:
        """A delivery is moved past its timeout: other nodes leave it, and it returns if this one dies."""
        members = [member.split(":") for member in await self.store.members(_outbox(endpoint), "", AT_ONCE)]
        if not members:
            return None
        key, commit, sending = _hold_key(endpoint), self.store.begin(FEED.partition), []
        hold, now = await commit.load(key, _Hold), now_ms()
        disabled = hold is not None and hold.disabled
        if hold is not None and not disabled:
            if hold.until > now:
                return hold.until
            commit.deletes.append(key.name)
        lease = now + int(self.settings.webhook_timeout * 1000) + LEASE_MARGIN_MS
        for stored in await self._load([each for due, each in members if int(due) <= now]):
            if stored.due > now:
                continue
            if now >= self._kept_until(stored.delivery):
                _move(commit, stored, None)
            elif disabled:
                stored.delivery.last_error = DISABLED
                self._fail(commit, stored, None)
            elif endpoint in self._urls:
                sending.append(_move(commit, stored, lease))
        if not commit.unindexes and not commit.puts:
            return max(int(members[0][0]), now + (0 if endpoint in self._urls else UNKNOWN_URL_MS))
        if await self.store.commit(commit):
            await gather([self._send(self._urls[endpoint], stored) for stored in sending])
        return now_ms()

    def _kept_until(self, delivery: Delivery) -> int:
        return int(delivery.id[:14]) + int(max(self.settings.retention, 2 * sum(BACK_OFF_SECONDS)) * 1000)

    async def _send(self, url: str, stored: _Stored) -> None:
        assert self._sender is not None
        delivery, notice = stored.delivery, Notice()
        notice.CopyFrom(delivery.notice)
        outcome = await self._sender.post(url, await self._with_names(notice))
        self.metrics.webhook_attempts.labels("failed" if outcome.error else "delivered").inc()
        commit = Commit(FEED.partition)
        if outcome.error:
            delivery.last_error = DISABLED if outcome.gone else outcome.error
            receiver = urlsplit(delivery.url).netloc  # a path may be a secret too
            self._log.warning("a webhook failed", receiver=receiver, cause=delivery.last_error)
            if outcome.gone or outcome.pause:
                await self._hold(_endpoint_of(delivery.id), outcome)
            due = None
            if delivery.attempts < len(BACK_OFF_SECONDS) and not outcome.gone:
                due = now_ms() + int(max(BACK_OFF_SECONDS[delivery.attempts], outcome.pause) * 1000)
            delivery.attempts += 1
            self._fail(commit, stored, due)
        else:
            _move(commit, stored, None)
        await self.store.commit(commit)  # if this loses, the host has asked for a retry meanwhile

    def _fail(self, commit: Commit, stored: _Stored, due: int | None) -> None:
        """List a delivery as failed. Without a time for its next attempt, it waits for the host."""
        delivery = stored.delivery
        commit.indexes.append((FAILED.name, delivery.id))
        if due is None:
            delivery.ClearField("next_attempt_time")
        else:
            delivery.next_attempt_time.FromMilliseconds(due)
        _move(commit, stored, due or self._kept_until(delivery))

    async def _hold(self, endpoint: str, outcome: "Outcome") -> None:
        """Of the answers to requests that were under way together, the strictest holds."""
        key, until = _hold_key(endpoint), now_ms() + int(outcome.pause * 1000)

        async def decide(commit: Transaction) -> None:
            hold = await commit.load(key, _Hold) or _Hold()
            hold.until, hold.disabled = max(until, hold.until), outcome.gone or hold.disabled
            commit.save(key, hold)

        await self.store.transact(key.partition, decide)
