"""Watches the node itself: whether it is ready, how late its loop runs, and its quiet streams."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cardhall.server.feed.webhooks import FAILED
from cardhall.server.jobs import JobRunner, kinds
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.streams import OpenStreams
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.store import PARTITIONS, RETRY_SECONDS, Key, StoreClient, StoreError
from cardhall.server.tables.keys import LIVE_TABLES

TICK_SECONDS = 0.25
PING_SECONDS = 1.0
STOPPING = "the node is shutting down"
STORE_AWAY = "the store does not answer"
WRITES_FAIL = "the store takes no writes"


class Health:
    """Answers /readyz, and runs the loops that keep the node's gauges and heartbeats."""

    def __init__(self, store: StoreClient, jobs: JobRunner, streams: OpenStreams, metrics: Metrics) -> None:
        self.stopping = False
        self._store = store
        self._jobs = jobs
        self._streams = streams
        self._metrics = metrics
        self._writes_fail = False
        self._tasks = Tasks()

    def start(self, announce: Callable[[bool], Awaitable[None]]) -> None:
        self._tasks.keep_running(self._tick)
        self._tasks.keep_running(self._streams.beat_for_ever)
        self._tasks.keep_running(self._try_writing)
        self._tasks.keep_running(partial(self._ping, announce))

    async def stop(self) -> None:
        self.stopping = True
        self._metrics.ready.set(0)
        await self._tasks.stop()

    async def why_not_ready(self) -> str:
        if self.stopping:
            return STOPPING
        try:
            await self._store.raw.ping()
        except StoreError as error:
            self._store.log_failure(error)
            return STORE_AWAY
        return WRITES_FAIL if self._writes_fail else ""

    async def refresh_gauges(self) -> None:
        """The figures that are about the whole store. They keep their last values while it is away."""
        with suppress(StoreError):
            counts = [self._store.raw.count(Key(partition, LIVE_TABLES)) for partition in range(PARTITIONS)]
            self._metrics.live_tables.set(sum(await asyncio.gather(*counts)))
            self._metrics.failed_deliveries.set(await self._store.raw.count(FAILED))
            for queue in kinds.QUEUES:
                self._metrics.parked.labels(queue).set(await self._jobs.parked(queue))

    async def _tick(self) -> None:
        while True:
            began = time.monotonic()
            await asyncio.sleep(TICK_SECONDS)
            self._metrics.loop_lag.observe(max(0, time.monotonic() - began - TICK_SECONDS))

    async def _try_writing(self) -> None:
        while True:
            try:
                await self._store.raw.try_writing()
                self._writes_fail = False
            except StoreError as error:
                self._store.log_failure(error)
                self._writes_fail = True
            await asyncio.sleep(RETRY_SECONDS if self._writes_fail else PING_SECONDS)

    async def _ping(self, announce: Callable[[bool], Awaitable[None]]) -> None:
        before = ""
        while True:
            cause = await self.why_not_ready()
            self._metrics.ready.set(not cause)
            await announce(not cause)
            if cause != before:
                log.warning(cause or "the store works again")
            elif cause == STORE_AWAY:  # twice in a row; another node may well reach the store
                self._streams.end_all("STORE_UNAVAILABLE", cause)
            before = cause
            await asyncio.sleep(PING_SECONDS)
