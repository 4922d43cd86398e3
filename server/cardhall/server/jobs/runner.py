"""Runs jobs, the one background mechanism.

The node that set a job runs it when it falls due. Every node also sweeps the store for overdue jobs and
claims them, so no job depends on the node that set it.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from cardhall.server.jobs.kinds import CLOCKS, KINDS, QUEUES, WORK, JobKind, Subjects
from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.scheduler import Scheduler
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import (
    PARTITIONS,
    Claim,
    Commit,
    Job,
    LeaveToOthers,
    Outage,
    StoreClient,
    StoreError,
    confirmed_reads,
    unreadable,
)

SWEEP_SECONDS = {CLOCKS: 0.5, WORK: 1.0}
OVERDUE_MS = 750  # how long a job is left to the node that set it
LEASE_MS = 2_000
SWEEP_BATCH = 100
MAX_SWEPT_JOBS = 2_000  # of one queue, under way at once
TIMER_HORIZON_MS = 120_000  # later jobs are left to the sweeps
FRESH_STAMP_MS = 2_000


class JobRun(NamedTuple):
    """One run of a job. It has a claim unless this node set the job."""

    partition: int
    job: Job
    claim: Claim | None

    def ending(self) -> Commit:
        """The commit that removes the job. Under a claim, it spares one that has been set anew."""
        if self.claim is None:
            return Commit(self.partition, cancels=[self.job[:2]])
        return Commit(self.partition, finishes=[self.claim])

    def again(self, due_ms: int) -> Commit:
        return Commit(self.partition, schedules=[self.job._replace(due_ms=due_ms)])


# Gets the job's subjects, and must be safe to run twice. The job stays until a commit removes or moves it.
Handler = Callable[[JobRun, *Subjects], Awaitable[None]]


@dataclass(slots=True)
class _Timer:
    """Fires when a job that this node has set falls due."""

    run: JobRun
    handle: asyncio.TimerHandle


class JobRunner:
    """Runs the jobs that this node has set, by timers, and the overdue ones of any node, by sweeps."""

    def __init__(self, store: StoreClient, scheduler: Scheduler, metrics: Metrics) -> None:
        self.on_clock_set_back: list[Callable[[int], Coroutine[Any, Any, None]]] = []  # with a partition
        self._handlers: dict[str, Callable[..., Awaitable[None]]] = {}
        self._store = store
        self._scheduler = scheduler
        self._metrics = metrics
        self._timers: dict[str, _Timer] = {}
        self._sweepers = Tasks()
        self._own = Tasks()
        self._swept = {queue: Tasks() for queue in QUEUES}
        self._under_way: Counter[str] = Counter()
        self._set_again: set[str] = set()  # batched jobs that fell due while they ran
        self._stamps: dict[int, tuple[int, list[Outage]]] = {}
        self._stopped = False
        store.on_commit = self._set_timers

    def handle(self, kind: JobKind[*Subjects], handler: Handler[*Subjects]) -> None:
        self._handlers[kind.name] = handler

    def start(self) -> None:
        assert self._handlers.keys() == KINDS.keys(), "each kind of job needs a handler"
        for queue in QUEUES:
            self._sweepers.keep_running(partial(self._sweep_for_ever, queue))

    async def stop(self, grace: float) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.handle.cancel()
        await self._sweepers.stop()
        await asyncio.gather(*[tasks.stop(grace) for tasks in (self._own, *self._swept.values())])

    async def outages(self, partition: int, afresh: bool) -> list[Outage]:
        """The partition's outages. Unless `afresh`, one that has ended a moment ago may be missing."""
        stamped, _ = self._stamps.get(partition, (0, []))
        if afresh or abs(now_ms() - stamped) >= FRESH_STAMP_MS:
            await self._sweep(partition, CLOCKS, 0, 0)
        return self._stamps[partition][1]

    async def parked(self, queue: str) -> int:
        return sum(await asyncio.gather(*[self._store.raw.parked(part, queue) for part in range(PARTITIONS)]))

    async def retry_parked(self) -> int:
        retry = self._store.raw.retry_parked
        return sum(await asyncio.gather(*[retry(p, q, now_ms()) for p in range(PARTITIONS) for q in QUEUES]))

    def _set_timers(self, commit: Commit) -> None:
        for _, name in commit.cancels:
            self._clear_timer(name)
        for job in commit.schedules:
            run, timer = JobRun(commit.partition, job, None), self._timers.get(job.name)
            if timer is not None and timer.run.job.due_ms <= job.due_ms:
                timer.run = run  # each move puts a clock off, so the timer is set anew only when it fires
            else:
                self._clear_timer(job.name)
                self._set_timer(run)

    def _set_timer(self, run: JobRun) -> None:
        name, wait_ms = run.job.name, run.job.due_ms - now_ms()
        if wait_ms < TIMER_HORIZON_MS and not self._stopped and KINDS[name.partition(":")[0]].timer:
            delay = (wait_ms + 1) / 1000 if wait_ms > 0 else 0
            loop = asyncio.get_running_loop()
            self._timers[name] = _Timer(run, loop.call_later(delay, self._fire, run, context=Context()))

    def _clear_timer(self, name: str) -> None:
        if timer := self._timers.pop(name, None):
            timer.handle.cancel()

    def _fire(self, set_for: JobRun) -> None:
        run = self._timers.pop(set_for.job.name).run
        if run is set_for:
            self._own.start(self._scheduler.run(self._run(run)))
        else:
            self._set_timer(run)

    async def _run(self, run: JobRun) -> None:
        job, claim = run.job, run.claim
        self._metrics.due_lag.labels(job.queue).observe(max(0, now_ms() - job.due_ms) / 1000)
        self._under_way[job.name] += 1
        try:
            with confirmed_reads():  # what a job does elsewhere must not outlive its cause
                await self._call_handler(run)
        except LeaveToOthers:
            if claim is not None:  # the next node to sweep gets it, behind the jobs that were already due
                handed_back = claim._replace(job=job._replace(due_ms=now_ms() - OVERDUE_MS + 1))
                await self._store.commit(Commit(run.partition, hands_back=[handed_back]))
        except Exception as error:  # the job is still in the store, and a sweep will claim it again
            self._metrics.job_failures.labels(job.queue).inc()
            if not isinstance(error, StoreError):
                log_fault("a job failed", error, job=job.name, attempt=claim.attempt if claim else 0)
        finally:
            self._under_way[job.name] -= 1
            if not self._under_way[job.name]:
                del self._under_way[job.name]

    async def _call_handler(self, run: JobRun) -> None:
        name = run.job.name
        kind = KINDS.get(name.partition(":")[0])
        if kind is None:
            raise unreadable(f"a job of the kind {name.partition(':')[0]}")
        if kind.batched and self._under_way[name] > 1:
            return self._set_again.add(name)
        while True:
            self._set_again.discard(name)
            await self._handlers[kind.name](run, *name.split(":", len(kind.subjects))[1:])
            if name not in self._set_again:
                return None

    async def _sweep_for_ever(self, queue: str) -> None:
        sweeping: dict[int, asyncio.Task[None]] = {}
        while True:
            for partition in range(PARTITIONS):  # a shard that hangs holds up only its own partitions
                if partition not in sweeping or sweeping[partition].done():
                    sweeping[partition] = self._sweepers.start(self._sweep_until_empty(partition, queue))
            await asyncio.sleep(SWEEP_SECONDS[queue])

    async def _sweep_until_empty(self, partition: int, queue: str) -> None:
        claimed, due_by = SWEEP_BATCH, now_ms() - OVERDUE_MS
        while claimed == SWEEP_BATCH:
            room = SWEEP_BATCH if len(self._swept[queue]) < MAX_SWEPT_JOBS else 0
            claimed = await self._sweep(partition, queue, room, due_by)

    async def _sweep(self, partition: int, queue: str, limit: int, due_by: int) -> int:
        now = now_ms()
        sweep = await self._store.sweep(
            partition, queue, now_ms=now, due_by_ms=due_by, lease_ms=LEASE_MS, limit=limit
        )
        self._stamps[partition] = (now, sweep.outages)
        for mend in self.on_clock_set_back if sweep.set_back else ():
            self._own.start(mend(partition), Context())
        for claim in sweep.claims:
            if claim.job.name not in self._under_way:
                run = JobRun(partition, claim.job, claim)
                self._swept[queue].start(self._scheduler.run(self._run(run)))
        return len(sweep.claims)
