"""Seeded random calls, answered both by a store and by a few dicts."""

import random
from collections import defaultdict
from dataclasses import dataclass

import pytest

from cardhall.server.store import Append, Commit, Conflict, Entry, Job, Key, Outage, Stored
from cardhall.server.store.contract import KEPT_OUTAGES, MAX_ATTEMPTS, OUTAGE_MS
from tests.support.repeats import repeats
from tests.support.store_calls import NOW, head_of, sweep, whole

NAMES = ["a", "b", "é{}"]
QUEUES = ["work", "clock"]


@dataclass
class ModelJob:
    due_ms: int | None
    attempts: int = 0
    token: str | None = None


class Model:
    """One partition."""

    def __init__(self):
        self.logs, self.indexes = defaultdict(list), defaultdict(set)
        self.records, self.jobs = {}, {}
        self.stamp, self.outages = None, []

    def version(self, name):
        return self.records[name].version if name in self.records else None

    def accepts(self, commit):
        heads = all(head in (None, head_of(self.logs[log])) for log, head, _ in commit.appends)
        return heads and all(self.version(name) == version for name, version in commit.expects.items())

    def apply(self, commit):
        for log, _, entries in commit.appends:
            self.logs[log] += entries
        self.records |= {name: Stored(value, commit.id) for name, value in commit.puts.items()}
        for name in commit.deletes:
            self.records.pop(name, None)
        for log in commit.drops_logs:
            self.logs[log] = []
        for index, member in commit.indexes:
            self.indexes[index].add(member)
        for index, member in commit.unindexes:
            self.indexes[index].discard(member)
        for claim in commit.finishes:
            if claim.job[:2] in self.jobs and self.jobs[claim.job[:2]].token == claim.token:
                del self.jobs[claim.job[:2]]
        for claim in commit.hands_back:
            if claim.job[:2] in self.jobs and self.jobs[claim.job[:2]].token == claim.token:
                self.jobs[claim.job[:2]] = ModelJob(claim.job.due_ms)
        for job in commit.cancels:
            self.jobs.pop(job, None)
        self.jobs |= {job[:2]: ModelJob(job.due_ms) for job in commit.schedules}

    def restamp(self, now_ms, after_failure):
        """Gives whether the stamp was set back."""
        last = self.stamp or now_ms
        if set_back := now_ms < last - OUTAGE_MS:
            last, self.outages = now_ms, [each for each in self.outages if each.until_ms <= now_ms]
        self.stamp = max(last, now_ms)
        if after_failure and self.outages and self.outages[-1].until_ms >= last - OUTAGE_MS:
            last = self.outages.pop().from_ms
        if after_failure or now_ms - last > OUTAGE_MS:
            self.outages = [*self.outages, Outage(last, self.stamp)][-KEPT_OUTAGES:]
        return set_back

    def sweep(self, queue, now_ms, limit, after_failure):
        waiting = [(job.due_ms, name) for (of, name), job in self.jobs.items() if of == queue and job.due_ms]
        for due_ms, name in sorted(job for job in waiting if job[0] <= now_ms)[:limit]:
            job = self.jobs[queue, name]
            if job.attempts == MAX_ATTEMPTS:
                job.due_ms = None
            else:
                job.due_ms = now_ms + 2**job.attempts
                yield Job(queue, name, due_ms), job.attempts + 1
                job.attempts += not after_failure

    def parked(self, queue):
        return [key for key, job in self.jobs.items() if key[0] == queue and job.due_ms is None]


def random_commit(rng, partition, model, claims, now_ms):
    def some(make, chance=0.3):
        return [make(rng.choice(NAMES)) for _ in range(3) if rng.random() < chance]

    def append(log):
        heads = [None, head_of(model.logs[log][:-1]), *[head_of(model.logs[log])] * 5]
        return Append(
            log, rng.choice(heads), some(lambda _: Entry(rng.randbytes(8).hex(), rng.randbytes(3)), 0.5)
        )

    return Commit(
        partition,
        appends=some(append),
        expects=dict(some(lambda name: (name, rng.choice([None, "stale", *[model.version(name)] * 6])))),
        puts=dict(some(lambda name: (name, rng.randbytes(rng.randrange(4))))),
        deletes=some(str, 0.1),
        drops_logs=some(str, 0.05),
        indexes=some(lambda name: (name, rng.choice(NAMES))),
        unindexes=some(lambda name: (name, rng.choice(NAMES))),
        finishes=some(lambda _: rng.choice(claims[-12:]), 0.1) if claims else [],
        hands_back=some(lambda _: rng.choice(claims[-12:]), 0.02) if claims else [],
        cancels=some(lambda name: (rng.choice(QUEUES), name), 0.04),
        schedules=some(lambda name: Job(rng.choice(QUEUES), name, now_ms + rng.randrange(-2, 3)), 0.15),
    )


@pytest.mark.parametrize("seed", range(repeats(1, 3)))
async def test_a_store_answers_as_the_model_does(store, seed):
    rng, model, claims, now_ms = random.Random(seed), Model(), [], NOW
    partition, seen = rng.randrange(64), set()
    for _ in range(400):
        commit = random_commit(rng, partition, model, claims, now_ms)
        if model.accepts(commit):
            await store.commit(commit)
            model.apply(commit)
        else:
            with pytest.raises(Conflict):
                await store.commit(commit)
            seen.add("conflict")

        now_ms += rng.choice([-50, 1, 300, 700, OUTAGE_MS, OUTAGE_MS + 1] * 4 + [-OUTAGE_MS, -3 * OUTAGE_MS])
        queue, limit, failed = rng.choice(QUEUES), rng.randrange(4), rng.random() < 0.15
        swept = await sweep(
            store, partition, now_ms, queue=queue, lease_ms=1, limit=limit, after_failure=failed
        )
        assert [(claim.job, claim.attempt) for claim in swept.claims] == list(
            model.sweep(queue, now_ms, limit, failed)
        )
        assert (swept.set_back, swept.outages) == (model.restamp(now_ms, failed), model.outages)
        for claim in swept.claims:
            model.jobs[claim.job[:2]].token = claim.token
        claims += swept.claims

        parked = model.parked(queue)
        assert await store.parked(partition, queue) == len(parked)
        if parked and rng.random() < 0.3:
            assert await store.retry_parked(partition, queue, now_ms) == len(parked)
            model.jobs |= {job: ModelJob(now_ms) for job in parked}
            seen.add("retry")

        key = Key(partition, rng.choice(NAMES))
        assert await whole(store, key) == model.logs[key.name]
        assert await store.get(key) == model.records.get(key.name)
        assert await store.members(key, "", 9) == sorted(model.indexes[key.name])
    assert seen == {"conflict", "retry"}
