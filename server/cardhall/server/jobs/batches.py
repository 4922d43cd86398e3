"""Work that many writers queue and one job applies in batches, so that they conflict on no record."""

import asyncio
from collections.abc import Awaitable, Callable

from cardhall.server.jobs.kinds import JobKind
from cardhall.server.jobs.runner import Handler, JobRun
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Commit, Job, Key, StoreClient

# Does one batch for a subject, and says when to come back; None if nothing is left. Two nodes may run it
# at once, so its commits must check what it read.
Batch = Callable[[str], Awaitable[int | None]]


def _request_record(job: Job) -> str:
    """Its version shows whether a batch was asked for while one ran."""
    return f"bell:{job.name}"


def request_batch(commit: Commit, kind: JobKind[str], subject: str) -> None:
    job = kind.at(now_ms(), subject)
    commit.puts[_request_record(job)] = b""
    commit.schedules.append(job)


def in_batches(store: StoreClient, batch: Batch, pause: float = 0.02) -> Handler[str]:
    """During the `pause` after each batch, more work gathers."""

    async def handle(run: JobRun, subject: str) -> None:
        commit, request = store.begin(run.partition), _request_record(run.job)
        await commit.get(Key(run.partition, request))
        again = await batch(subject)
        if again is None:
            commit.deletes.append(request)
            commit.cancels.append(run.job[:2])
        else:
            commit.schedules.append(run.job._replace(due_ms=again))
        await store.commit(commit)  # if this loses, a newer request has set the job anew
        await asyncio.sleep(pause)

    return handle
