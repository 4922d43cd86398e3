"""What every store does, on each kind of store."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from cardhall.server.store import (
    EMPTY,
    PARTITIONS,
    Append,
    Commit,
    Conflict,
    Entry,
    Head,
    Job,
    Key,
    Outage,
    Stored,
    StoreUnavailable,
)
from cardhall.server.store.contract import KEPT_OUTAGES, MAX_ATTEMPTS, OUTAGE_MS
from tests.support.store_calls import NOW, appending, entry, eventually, head_of, notifying, sweep, whole

PART = 7
KEY = Key(PART, "thing")
JOB = Job("work", "job", NOW)


async def test_a_log_is_read_in_ranges(store):
    entries = [entry(bytes([number, 0, 255])) for number in range(5)] + [entry(b"")]
    await store.commit(appending(KEY, [], *entries[:2]))
    await store.commit(appending(KEY, entries[:2], *entries[2:]))
    assert await whole(store, KEY) == entries
    assert await store.read(KEY, 1, 2) == entries[1:3]
    assert await store.read(KEY, 6, 5) == []
    assert await store.read(KEY, 0, 0) == []


async def test_a_head_must_match_in_both_length_and_id(store):
    first, last = entry(), entry()
    await store.commit(appending(KEY, [], first, last))
    for head in (
        EMPTY,
        Head(1, first.id),
        Head(2, "other"),
        Head(2, last.id[:4]),
        Head(3, last.id),
        Head(0, last.id),
    ):
        with pytest.raises(Conflict, match="log thing"):
            await store.commit(Commit(PART, appends=[Append(KEY.name, head, [entry()])]))
    assert await whole(store, KEY) == [first, last]


async def test_a_failed_check_writes_and_notifies_nothing(store):
    heard = []
    async with store.listen(KEY, heard.append):
        changes = {"puts": {"thing": b"x"}, "indexes": [("thing", "a")], "schedules": [JOB]}
        with pytest.raises(Conflict, match="record other"):
            await store.commit(
                appending(KEY, [], entry(), expects={"other": "v"}, notifies=["thing"], **changes)
            )
        await store.commit(later := notifying(KEY))
        await eventually(lambda: heard)
    assert heard == [later.id]
    assert (await whole(store, KEY), await store.get(KEY), await store.count(KEY)) == ([], None, 0)
    assert (await sweep(store, PART, NOW)).claims == []


async def test_of_twenty_racers_one_wins(store):
    commits = [appending(KEY, [], entry()) for _ in range(20)]
    results = await asyncio.gather(*map(store.commit, commits), return_exceptions=True)
    assert sum(isinstance(result, Conflict) for result in results) == 19
    assert await whole(store, KEY) == list(commits[results.index(None)].appends[0].entries)


async def test_unchecked_appends_all_land(store):
    entries = [entry() for _ in range(300)]
    await asyncio.gather(*(store.commit(Commit(PART, appends=[Append("thing", None, [e])])) for e in entries))
    assert sorted(await whole(store, KEY)) == sorted(entries)


async def test_a_repeated_append_has_no_second_effect_even_after_later_ones(store):
    first, second = entry(), entry()
    commit = appending(KEY, [], first, schedules=[JOB])
    await store.commit(commit)
    await store.commit(appending(KEY, [first], second, cancels=[JOB[:2]]))
    await store.commit(commit)
    assert await whole(store, KEY) == [first, second]
    assert (await sweep(store, PART, NOW)).claims == []


async def test_a_repeated_put_has_no_second_effect(store):
    once = entry()
    commit = Commit(
        PART, expects={"thing": None}, puts={"thing": b""}, appends=[Append("thing", None, [once])]
    )
    await asyncio.gather(store.commit(commit), store.commit(commit))
    assert await store.get(KEY) == Stored(b"", commit.id)
    assert await whole(store, KEY) == [once]


async def test_a_record_changes_only_from_its_expected_version(store):
    await store.commit(first := Commit(PART, puts={"thing": b"\xffone"}))
    for wrong in (None, "", first.id[:4], first.id + "0"):
        with pytest.raises(Conflict):
            await store.commit(Commit(PART, expects={"thing": wrong}, puts={"thing": b"two"}))
    assert await store.get(KEY) == Stored(b"\xffone", first.id)
    await store.commit(Commit(PART, expects={"thing": first.id}, deletes=["thing"]))
    assert await store.get(KEY) is None


async def test_kinds_partitions_and_odd_names_are_kept_apart(store):
    keys = [Key(partition, name) for partition in (0, 30, 63) for name in ("", "{x}", "}:a b", "č\0*")]
    for key in keys:
        data, name = repr(key).encode(), key.name
        await store.commit(appending(key, [], entry(data), puts={name: data}, indexes=[(name, repr(key))]))
    for key in keys:
        assert [found.data for found in await whole(store, key)] == [repr(key).encode()]
        assert (await store.get(key)).value == repr(key).encode()
        assert await store.members(key, "", 10) == [repr(key)]


async def test_members_are_paged_in_the_order_of_their_bytes(store):
    members = sorted(["a", "B", "ab", "10", "9", "(", "+", "-", "ž", "\uffff", "🂡"], key=str.encode)
    await store.commit(Commit(PART, indexes=[("thing", member) for member in members * 2]))
    assert await store.count(KEY) == len(members)
    for number, after in enumerate(["", *members]):
        assert await store.members(KEY, after, 3) == members[number : number + 3]


async def test_a_commit_may_be_larger_than_luas_stack(store):
    entries = [entry() for _ in range(9000)]
    await store.commit(appending(KEY, [], *entries, indexes=[("thing", e.id) for e in entries]))
    assert await store.read(KEY, 8999, 5) == entries[-1:]
    assert await store.count(KEY) == 9000


async def test_a_commit_that_cannot_be_written_harms_neither_its_log_nor_its_neighbours(store):
    good = entry()
    broken = appending(Key(PART, "other"), [], entry(), puts={"\ud800": b""})
    results = await asyncio.gather(
        store.commit(broken), store.commit(appending(KEY, [], good)), return_exceptions=True
    )
    assert isinstance(results[0], UnicodeError)
    assert (await whole(store, KEY), await whole(store, Key(PART, "other"))) == ([good], [])


async def test_a_cancelled_commit_is_whole_or_absent(store):
    await store.commit(Commit(PART, puts={"warm": b""}))
    for turns in range(6):
        key = Key(PART, str(turns))
        task = asyncio.create_task(store.commit(appending(key, [], entry(), puts={key.name: b"x"})))
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await store.commit(Commit(PART))
        assert bool(await whole(store, key)) == bool(await store.get(key))


async def test_closing_finishes_the_commits_under_way(url, opened):
    store, move = await opened(url), entry()
    task = asyncio.create_task(store.commit(appending(KEY, [], move)))
    await asyncio.sleep(0)
    await store.close()
    await task
    for call in (store.ping(), store.commit(Commit(PART)), store.get(KEY)):
        with pytest.raises(StoreUnavailable):
            await call
    assert await whole(await opened(url), KEY) == [move]


async def test_due_jobs_are_claimed_earliest_first_from_their_own_queue(store):
    jobs = [Job("work", name, NOW + wait) for name, wait in (("c", -2), ("b", -1), ("a", 0), ("d", 1))]
    await store.commit(Commit(PART, schedules=[*jobs, Job("clock", "a", NOW - 9)]))
    assert (await sweep(store, PART, NOW, limit=0)).claims == []
    assert [claim.job for claim in (await sweep(store, PART, NOW, limit=2)).claims] == jobs[:2]
    assert [claim.job for claim in (await sweep(store, PART, NOW)).claims] == jobs[2:3]
    assert [claim.job for claim in (await sweep(store, PART, NOW, due_by_ms=NOW + 1)).claims] == jobs[3:]


async def test_racing_sweeps_claim_a_job_once(store):
    await store.commit(Commit(PART, schedules=[JOB]))
    sweeps = await asyncio.gather(*(sweep(store, PART, NOW) for _ in range(10)))
    assert sum(len(swept.claims) for swept in sweeps) == 1


async def test_times_keep_all_their_digits(store):
    far = 123_456_789_012_345
    await store.commit(Commit(PART, schedules=[Job("work", "job", far)]))
    await sweep(store, PART, far, lease_ms=1)
    (claim,), outages, _ = await sweep(store, PART, far + 6001)
    assert (claim.job.due_ms, outages) == (far + 1, [Outage(far, far + 6001)])


async def test_a_logs_end_is_read_without_knowing_its_length(store):
    log, written = Key(PART, "ending"), [Entry(str(number), b"%d" % number) for number in range(3)]
    assert await store.read_last(log, 2) == []
    await store.commit(Commit(PART, appends=[Append(log.name, None, written)]))
    assert [await store.read_last(log, limit) for limit in (0, 2, 9)] == [[], written[1:], written]


async def test_a_failing_job_backs_off_is_parked_and_can_be_retried(store):
    await store.commit(Commit(PART, schedules=[JOB]))
    now = NOW
    for attempt in range(1, MAX_ATTEMPTS + 1):
        assert (await sweep(store, PART, now - 1)).claims == []
        (claim,) = (await sweep(store, PART, now)).claims
        assert (claim.partition, claim.attempt, claim.job.due_ms) == (PART, attempt, now)
        now += 1000 * 2 ** (attempt - 1)
    assert await store.parked(PART, "work") == 0
    assert (await sweep(store, PART, now)).claims == []
    assert await store.parked(PART, "work") == 1
    assert [await store.parked_names(PART, "work", start, 5) for start in (0, 1)] == [[JOB.name], []]
    assert await store.retry_parked(PART, "work", now) == 1
    assert await store.parked(PART, "work") == 0
    assert [claim.attempt for claim in (await sweep(store, PART, now)).claims] == [1]


async def test_only_the_latest_claim_finishes_a_job(store):
    await store.commit(Commit(PART, schedules=[JOB]))
    (stale,) = (await sweep(store, PART, NOW)).claims
    await store.commit(Commit(PART, schedules=[JOB]))
    await store.commit(Commit(PART, finishes=[stale]))
    (expired,) = (await sweep(store, PART, NOW)).claims
    await sweep(store, PART, NOW + 1000)
    await store.commit(Commit(PART, finishes=[stale, expired]))
    (latest,) = (await sweep(store, PART, NOW + 3000)).claims
    await store.commit(Commit(PART, finishes=[latest]))
    assert (await sweep(store, PART, NOW + 10**6)).claims == []


async def test_a_job_that_one_commit_finishes_cancels_and_sets_is_set(store):
    await store.commit(Commit(PART, schedules=[JOB]))
    claims = (await sweep(store, PART, NOW)).claims
    await store.commit(Commit(PART, finishes=claims, cancels=[JOB[:2]], schedules=[JOB]))
    assert [(claim.job, claim.attempt) for claim in (await sweep(store, PART, NOW)).claims] == [(JOB, 1)]


async def test_a_gap_between_sweeps_is_an_outage_and_the_latest_are_kept(store):
    await sweep(store, PART, NOW)
    start = NOW + OUTAGE_MS
    assert (await sweep(store, PART, start, queue="clock")).outages == []
    await sweep(store, PART, NOW)
    gaps = [Outage(start + n * 5001, start + (n + 1) * 5001) for n in range(KEPT_OUTAGES + 2)]
    for number, gap in enumerate(gaps, 1):
        assert (await sweep(store, PART, gap.until_ms, limit=0)).outages == gaps[:number][-KEPT_OUTAGES:]
    assert (await sweep(store, PART + 1, gaps[-1].until_ms)).outages == []


async def test_the_time_in_which_no_node_ran_is_an_outage(url, opened):
    store = await opened(url)
    await sweep(store, PART, NOW)
    await sweep(store, PART, NOW + 1)
    await store.close()
    assert (await sweep(await opened(url), PART, NOW + 9000)).outages == [Outage(NOW + 1, NOW + 9000)]


async def test_listeners_share_a_topic_and_hear_only_while_entered(store):
    stays, leaves = [], []
    async with store.listen(KEY, stays.append):
        async with store.listen(KEY, leaves.append):
            await store.commit(notifying(Key(PART + 1, KEY.name)))
            await store.commit(first := notifying(KEY))
            await eventually(lambda: leaves)
        await store.commit(second := notifying(KEY))
        await eventually(lambda: second.id in stays)
    assert (stays, leaves) == ([first.id, second.id], [first.id])


async def test_a_topic_that_is_left_and_entered_at_once_is_heard(store):
    for _ in range(20):
        heard = asyncio.Queue()
        async with store.listen(KEY, heard.put_nowait):
            await store.commit(commit := notifying(KEY))
            assert await asyncio.wait_for(heard.get(), 30) == commit.id


async def test_a_listener_that_raises_is_reported_and_harms_no_other(store):
    heard, reports = [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, report: reports.append(report["exception"]))
    async with store.listen(KEY, lambda _: 1 / 0), store.listen(KEY, heard.append):
        await store.commit(notifying(KEY))
        await store.commit(notifying(KEY))
        await eventually(lambda: len(heard) == 2)
    assert [type(error) for error in reports] == [ZeroDivisionError] * 2


async def test_every_partition_takes_commits_and_notifies(store):
    await store.ping()
    heard, keys = [], [Key(partition, "thing") for partition in range(PARTITIONS)]
    commits = [appending(key, [], entry(), notifies=[key.name]) for key in keys]
    async with AsyncExitStack() as listening:
        for key in keys:
            await listening.enter_async_context(store.listen(key, heard.append))
        await asyncio.gather(*map(store.commit, commits))
        await eventually(lambda: len(heard) == PARTITIONS)
    assert set(heard) == {commit.id for commit in commits}
    assert [head_of(await whole(store, key)).length for key in keys] == [1] * PARTITIONS
