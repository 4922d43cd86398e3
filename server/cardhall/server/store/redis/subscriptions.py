"""Sharded pub/sub: one connection to each primary, subscribed to just the topics that this node wants."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from cardhall.server.runtime.store_errors import StoreUnavailable
from cardhall.server.store.listeners import Listeners
from cardhall.server.store.redis.connection import Connection, Connections, ErrorReply
from cardhall.server.store.redis.router import RETRY_S, SLOT_MOVE_WAIT_S, Router
from cardhall.server.store.redis.url import Address, ConnectionSettings

_CHECK_S = 0.25


@dataclass(eq=False, slots=True)
class _Topic:
    """A channel that this node wants. It is live while its partition's primary is known to send it."""

    partition: int
    channel: bytes
    via: "_Subscriber | None" = None  # where it was last asked for
    live: bool = False


class _Subscriber(Connection):
    """A connection in pub/sub mode, on which only PING is awaited.

    When a slot moves, the server unsubscribes unasked, so these replies cannot be matched to commands.
    Instead `channels` follows what the server says, and is up to date once a PING has come back.
    """

    def __init__(self, address: Address, settings: ConnectionSettings, owner: "Subscriptions") -> None:
        super().__init__(address, settings)
        self.channels: set[bytes] = set()
        self._owner = owner

    def fail(self, reason: str) -> None:
        super().fail(reason)
        while self.channels:
            self._owner.unsubscribed(self, self.channels.pop())

    def _receive(self, reply: Any) -> None:
        match reply:
            case [b"smessage", channel, commit_id]:
                self._owner.listeners.notify(channel, commit_id.decode(errors="replace"))
            case [b"ssubscribe", channel, _]:
                self.channels.add(channel)
            case [b"sunsubscribe", channel, _]:
                self.channels.discard(channel)
                self._owner.unsubscribed(self, channel)
            case _:
                super()._receive(reply)

    def _receive_error(self, error: ErrorReply) -> None:
        if error.code not in ("MOVED", "ASK"):
            self.fail(f"refused to subscribe: {error}")


class Subscriptions:
    """Subscribes again to a topic that was lost, and then tells its listeners of the gap."""

    def __init__(self, router: Router, settings: ConnectionSettings) -> None:
        self.listeners = Listeners()
        self._router = router
        self._topics: dict[bytes, _Topic] = {}
        self._lost: set[_Topic] = set()
        self._subscribers = Connections(lambda address: _Subscriber(address, settings, self))
        self._restoring: dict[Address, asyncio.Task[None]] = {}
        self._checking = asyncio.create_task(self._keep_checking())

    @asynccontextmanager
    async def listen(
        self, partition: int, channel: bytes, hear: Callable[[str], None]
    ) -> AsyncIterator[None]:
        topic = self._topics.setdefault(channel, _Topic(partition, channel))
        try:
            with self.listeners.registered(channel, hear):
                await self._make_live(topic)
                yield
        finally:
            if channel not in self.listeners:
                del self._topics[channel]
                self._lost.discard(topic)
                self._assign(topic, None)

    def unsubscribed(self, subscriber: _Subscriber, channel: bytes) -> None:
        topic = self._topics.get(channel)
        if topic is not None and topic.via is subscriber:
            self._mark_lost(topic)

    async def close(self) -> None:
        tasks = [self._checking, *self._restoring.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await self._subscribers.close()

    async def _make_live(self, topic: _Topic) -> None:
        deadline = time.monotonic() + SLOT_MOVE_WAIT_S
        while not topic.live:
            address = self._router.primaries[topic.partition]
            await self._subscribe(self._subscribers.to(address), [topic])
            if not topic.live:
                if time.monotonic() > deadline:
                    raise StoreUnavailable(f"Redis at {address} is moving a slot.")
                await asyncio.sleep(RETRY_S)

    async def _subscribe(self, subscriber: _Subscriber, topics: list[_Topic]) -> None:
        for topic in topics:
            self._assign(topic, subscriber)
        await subscriber.call(("PING",))
        for topic in topics:
            if topic.via is subscriber and topic.channel in subscriber.channels and self._on_primary(topic):
                topic.live = True
                if topic in self._lost:
                    self._lost.remove(topic)
                    self.listeners.notify(topic.channel, "")

    def _assign(self, topic: _Topic, subscriber: _Subscriber | None) -> None:
        if topic.via is not None and topic.via is not subscriber:
            topic.via.send(("SUNSUBSCRIBE", topic.channel))
        topic.via = subscriber
        if subscriber is not None:
            subscriber.send(("SSUBSCRIBE", topic.channel))

    def _on_primary(self, topic: _Topic) -> bool:
        return topic.via is not None and topic.via.address == self._router.primaries[topic.partition]

    def _mark_lost(self, topic: _Topic) -> None:
        if topic.live:
            topic.live = False
            self._lost.add(topic)

    async def _keep_checking(self) -> None:
        changes = self._router.changes
        while True:
            await asyncio.sleep(_CHECK_S)
            for subscriber in self._subscribers.working():
                subscriber.call(("PING",)).cancel()  # the connection fails if no reply comes
            if changes != self._router.changes:
                changes = self._router.changes
                for topic in self._topics.values():
                    if not self._on_primary(topic):
                        self._mark_lost(topic)
            lost = defaultdict(list)
            for topic in self._lost:
                lost[self._router.primaries[topic.partition]].append(topic)
            for address, topics in lost.items():
                if address not in self._restoring or self._restoring[address].done():
                    self._restoring[address] = asyncio.create_task(self._restore(address, topics))

    async def _restore(self, address: Address, topics: list[_Topic]) -> None:
        with suppress(StoreUnavailable):  # the next round tries again
            subscriber = self._subscribers.to(address)
            await subscriber.call(("PING",))
            await self._subscribe(subscriber, [topic for topic in topics if topic in self._lost])
