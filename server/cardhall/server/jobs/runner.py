"""Due work: the one background mechanism.

The node that set a job acts on it when it falls due. Every node sweeps for jobs that are overdue, so
none depends on the node that set it. A job's name is its kind and its subject: `bot:TABLE`.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import Context
from dataclasses import dataclass

from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import PARTITIONS, Claim, Commit, Job, Outage, StoreError
from cardhall.server.store.client import StoreClient

CLOCKS = "clocks"
WORK = "work"
QUEUES = (CLOCKS, WORK)

SWEEP_SECONDS = {CLOCKS: 0.5, WORK: 1.0}
OVERDUE_MS = 750  # how long a job is left to the node that set it
LEASE_MS = 2_000
SWEEP_BATCH = 100
MAX_SWEPT_JOBS = 2_000  # of one queue, under way at once
TIMER_HORIZON_MS = 120_000  # later jobs are left to the sweeps
FRESH_STAMP_SECONDS = 2.0

# Gets the job's subject, and its claim unless this node set it. It must be safe to run twice. It ends
# its job by a commit that finishes the claim, or that checks its subject and sets the job anew.
Handler = Callable[[str, Claim | None], Awaitable[None]]


@dataclass(slots=True)
class _Timer:
    job: Job
    handle: asyncio.TimerHandle


class JobRunner:
    def __init__(self, store: StoreClient, metrics: Metrics) -> None:
        self.handlers: dict[str, Handler] = {}
        self._store = store
        self._metrics = metrics
        self._timers: dict[str, _Timer] = {}
        self._sweepers = Tasks()
        self._own = Tasks()
        self._swept = {queue: Tasks() for queue in QUEUES}
        self._under_way: dict[str, int] = {}
        self._stamps: dict[int, tuple[float, list[Outage]]] = {}
        self._stopped = False

    def start(self) -> None:
        for queue in QUEUES:
            self._sweepers.start(self._sweep_for_ever(queue))

    async def stop(self, grace: float) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.handle.cancel()
        await self._sweepers.stop()
        await asyncio.gather(*[tasks.stop(grace) for tasks in (self._own, *self._swept.values())])

    async def commit(self, commit: Commit) -> None:
        """Store a commit, and see to the jobs that it sets."""
        await self._store.commit(commit)
        for _, name in commit.cancels:
            self._clear_timer(name)
        for job in commit.schedules:
            timer = self._timers.get(job.name)
            if timer is not None and timer.job.due_ms <= job.due_ms:
                timer.job = job  # each move puts a clock off, so the timer is set anew only when it rings
            else:
                self._clear_timer(job.name)
                self._set_timer(job)

    async def outages(self, partition: int) -> list[Outage]:
        """The partition's outages, including one that has only just ended."""
        stamped, _ = self._stamps.get(partition, (-FRESH_STAMP_SECONDS, []))
        if time.monotonic() - stamped >= FRESH_STAMP_SECONDS:
            await self._sweep(partition, CLOCKS, 0)
        return self._stamps[partition][1]

    async def parked(self, queue: str) -> int:
        return sum(await asyncio.gather(*[self._store.raw.parked(part, queue) for part in range(PARTITIONS)]))

    async def retry_parked(self) -> int:
        retry = self._store.raw.retry_parked
        return sum(await asyncio.gather(*[retry(p, q, now_ms()) for p in range(PARTITIONS) for q in QUEUES]))

    def _set_timer(self, job: Job) -> None:
        wait_ms = job.due_ms - now_ms()
        if wait_ms < TIMER_HORIZON_MS and not self._stopped:
            delay = (wait_ms + 1) / 1000 if wait_ms > 0 else 0
            loop = asyncio.get_running_loop()
            self._timers[job.name] = _Timer(job, loop.call_later(delay, self._ring, job, context=Context()))

    def _clear_timer(self, name: str) -> None:
        if timer := self._timers.pop(name, None):
            timer.handle.cancel()

    def _ring(self, set_for: Job) -> None:
        job = self._timers.pop(set_for.name).job
        if job is set_for:
            self._own.start(self._run(job, None))
        else:
            self._set_timer(job)

    async def _run(self, job: Job, claim: Claim | None) -> None:
        kind, _, subject = job.name.partition(":")
        self._metrics.due_lag.labels(job.queue).observe(max(0, now_ms() - job.due_ms) / 1000)
        self._under_way[job.name] = self._under_way.get(job.name, 0) + 1
        try:
            await self.handlers[kind](subject, claim)
        except Exception as error:  # the job is still in the store, and a sweep will claim it again
            self._metrics.job_failures.labels(job.queue).inc()
            if not isinstance(error, StoreError):
                log_fault("a job failed", error, job=job.name, attempt=claim.attempt if claim else 0)
        finally:
            self._under_way[job.name] -= 1
            if not self._under_way[job.name]:
                del self._under_way[job.name]

    async def _sweep_for_ever(self, queue: str) -> None:
        sweeping: dict[int, asyncio.Task[None]] = {}
        while True:
            for partition in range(PARTITIONS):  # a shard that hangs holds up only its own partitions
                if partition not in sweeping or sweeping[partition].done():
                    sweeping[partition] = self._sweepers.start(self._sweep_dry(partition, queue))
            await asyncio.sleep(SWEEP_SECONDS[queue])

    async def _sweep_dry(self, partition: int, queue: str) -> None:
        limit = SWEEP_BATCH
        while limit == SWEEP_BATCH:
            room = SWEEP_BATCH if len(self._swept[queue]) < MAX_SWEPT_JOBS else 0
            limit = await self._sweep(partition, queue, room)

    async def _sweep(self, partition: int, queue: str, limit: int) -> int:
        began, now = time.monotonic(), now_ms()
        try:
            sweep = await self._store.raw.sweep(
                partition, queue, now_ms=now, due_by_ms=now - OVERDUE_MS, lease_ms=LEASE_MS, limit=limit
            )
        except StoreError as error:
            self._store.log_failure(error)
            raise
        self._stamps[partition] = (began, sweep.outages)
        for claim in sweep.claims:
            if claim.job.name not in self._under_way:
                self._swept[queue].start(self._run(claim.job, claim))
        return len(sweep.claims)
