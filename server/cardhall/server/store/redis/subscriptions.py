"""Sharded pub/sub: one connection to each primary, subscribed to just the topics that this node wants."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from redis.exceptions import AskError, ResponseError

from cardhall.server.runtime.store_errors import StoreUnavailable
from cardhall.server.store.audience import Audience
from cardhall.server.store.redis.link import Link, Links
from cardhall.server.store.redis.router import PATIENCE_S, RETRY_S, Router
from cardhall.server.store.redis.url import Access, Address

_UPKEEP_S = 0.25


@dataclass(eq=False, slots=True)
class _Topic:
    partition: int
    channel: bytes
    audience: Audience = field(default_factory=Audience)
    feed: "_Feed | None" = None  # where it was last asked for
    live: bool = False


class _Feed(Link):
    """A subscribed connection, on which only PING is awaited.

    When a slot moves, the server unsubscribes unasked, so these replies cannot be matched to commands.
    Instead `channels` follows what the server says, and is up to date once a PING has come back.
    """

    def __init__(
        self, address: Address, access: Access, topics: dict[bytes, _Topic], lose: Callable[[_Topic], None]
    ) -> None:
        super().__init__(address, access, needs_primary=True)
        self.channels: set[bytes] = set()
        self._topics = topics
        self._lose = lose

    def fail(self, reason: str) -> None:
        super().fail(reason)
        while self.channels:
            self._ended(self.channels.pop())

    def _receive(self, answer: Any) -> None:
        match answer:
            case [b"smessage", channel, commit_id]:
                if topic := self._topics.get(channel):
                    topic.audience.tell(commit_id.decode(errors="replace"))
            case [b"ssubscribe", channel, _]:
                self.channels.add(channel)
            case [b"sunsubscribe", channel, _]:
                self.channels.discard(channel)
                self._ended(channel)
            case _:
                super()._receive(answer)

    def _receive_error(self, error: ResponseError) -> None:
        if not isinstance(error, AskError):
            self.fail(f"refused to subscribe: {error}")

    def _ended(self, channel: bytes) -> None:
        topic = self._topics.get(channel)
        if topic is not None and topic.feed is self:
            self._lose(topic)


class Subscriptions:
    def __init__(self, router: Router, access: Access) -> None:
        self._router = router
        self._topics: dict[bytes, _Topic] = {}
        self._lost: set[_Topic] = set()
        self._feeds = Links(lambda address: _Feed(address, access, self._topics, self._lose))
        self._restorers: dict[Address, asyncio.Task[None]] = {}
        self._upkeep = asyncio.create_task(self._keep_up())

    @asynccontextmanager
    async def listen(
        self, partition: int, channel: bytes, hear: Callable[[str], None]
    ) -> AsyncIterator[None]:
        topic = self._topics.setdefault(channel, _Topic(partition, channel))
        try:
            with topic.audience.joined_by(hear):
                await self._make_live(topic)
                yield
        finally:
            if topic.audience.is_empty():
                del self._topics[channel]
                self._lost.discard(topic)
                self._move(topic, None)

    async def close(self) -> None:
        tasks = [self._upkeep, *self._restorers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await self._feeds.close()

    async def _make_live(self, topic: _Topic) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not topic.live:
            feed = self._feeds.to(self._router.primaries[topic.partition])
            await self._subscribe(feed, [topic])
            if not topic.live:
                if time.monotonic() > deadline:
                    raise StoreUnavailable(f"Redis at {feed.address} is moving a slot.")
                await asyncio.sleep(RETRY_S)

    async def _subscribe(self, feed: _Feed, topics: list[_Topic]) -> None:
        for topic in topics:
            self._move(topic, feed)
        await feed.call(("PING",))
        for topic in topics:
            if topic.feed is feed and topic.channel in feed.channels and self._is_in_place(topic):
                topic.live = True
                if topic in self._lost:
                    self._lost.remove(topic)
                    topic.audience.tell("")

    def _move(self, topic: _Topic, feed: _Feed | None) -> None:
        if topic.feed is not None and topic.feed is not feed:
            topic.feed.send(("SUNSUBSCRIBE", topic.channel))
        topic.feed = feed
        if feed is not None:
            feed.send(("SSUBSCRIBE", topic.channel))

    def _is_in_place(self, topic: _Topic) -> bool:
        return topic.feed is not None and topic.feed.address == self._router.primaries[topic.partition]

    def _lose(self, topic: _Topic) -> None:
        if topic.live:
            topic.live = False
            self._lost.add(topic)

    async def _keep_up(self) -> None:
        moves = self._router.moves
        while True:
            await asyncio.sleep(_UPKEEP_S)
            for feed in self._feeds.working():
                feed.call(("PING",)).cancel()  # the link fails if no reply comes
            if moves != self._router.moves:
                moves = self._router.moves
                for topic in self._topics.values():
                    if not self._is_in_place(topic):
                        self._lose(topic)
            lost = defaultdict(list)
            for topic in self._lost:
                lost[self._router.primaries[topic.partition]].append(topic)
            for address, topics in lost.items():
                if address not in self._restorers or self._restorers[address].done():
                    self._restorers[address] = asyncio.create_task(self._restore(address, topics))

    async def _restore(self, address: Address, topics: list[_Topic]) -> None:
        with suppress(StoreUnavailable):  # the next round tries again
            feed = self._feeds.to(address)
            await feed.call(("PING",))
            await self._subscribe(feed, [topic for topic in topics if topic in self._lost])
