"""The sharing of the event loop, on a clock that only the tests' own work moves."""

import asyncio
import gc
import threading
from itertools import pairwise

import pytest

from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError, not_now
from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.runtime.scheduler import Scheduler
from cardhall.server.runtime.tasks import Tasks, gather
from cardhall.server.runtime.work import in_thread, work_for


class Bench:
    def __init__(self, enabled=True):
        self.now, self.steps, self.tasks = 1_000.0, [], Tasks()
        self.scheduler = Scheduler(enabled, lambda: self.now)

    def start(self, work, player, lane=Lane.STREAM, address=""):
        async def owned():
            await work_for(player, lane, address)
            return await work()

        return self.tasks.start(self.scheduler.run(owned(), at_once=True))

    async def step(self, name, seconds=0.001):
        self.now += seconds
        self.steps.append(name)
        await asyncio.sleep(0)

    def busy(self, name, tasks=1, player=None, **how):
        async def for_ever():
            while True:
                await self.step(name)

        for _ in range(tasks):
            self.start(for_ever, player or name, **how)

    async def idle(self):
        """Time passes whenever no step has run for a few turns of the loop."""
        while True:
            before = len(self.steps)
            for _ in range(4):
                await asyncio.sleep(0)
            self.now += 0.000_5 * (len(self.steps) == before)

    async def until(self, steps):
        steps += len(self.steps)
        while len(self.steps) < steps:
            await asyncio.sleep(0)

    async def call(self, player, address="", seconds=0.0):
        """Gives the refusal, if there is one."""

        async def work():
            try:
                await work_for(player, Lane.CALL, address)
            except ApiError as error:
                return error
            self.now += seconds
            return None

        return await self.scheduler.run(work(), at_once=True)


@pytest.fixture
async def bench():
    bench = Bench()
    idle = asyncio.create_task(bench.idle())
    yield bench
    await bench.tasks.stop()
    idle.cancel()


def gaps(steps, name):
    places = [place for place, each in enumerate(steps) if each == name]
    return [later - earlier - 1 for earlier, later in pairwise(places)]


@pytest.mark.parametrize(("enabled", "fair"), [(True, True), (False, False)])
async def test_a_light_player_waits_for_a_few_of_anothers_500_tasks_and_not_for_all(enabled, fair):
    bench = Bench(enabled)
    bench.busy("hog", 500)
    await bench.until(600)

    async def play():
        for _ in range(20):
            await bench.step("ann", 0)

    await bench.start(play, "ann")
    assert (max(gaps(bench.steps, "ann")[2:]) <= 6) == fair
    bench.now += 1_000
    await bench.tasks.stop()


async def test_owners_get_equal_time_however_many_tasks_they_have(bench):
    bench.busy("many", 200)
    bench.busy("few", 5)
    bench.busy("more", 50)
    await bench.until(3_000)
    assert all(900 < bench.steps.count(name) < 1_100 for name in ("many", "few", "more"))


async def test_an_owners_lanes_take_turns_so_that_calls_stall_none_of_their_tables(bench):
    for lane, tasks in ((Lane.CALL, 30), (Lane.STREAM, 20), (Lane.BACKGROUND, 300)):
        bench.busy(lane.name, tasks, "ann", lane=lane)
    await bench.until(1_500)
    assert all(250 < bench.steps[-900:].count(lane.name) < 350 for lane in Lane)


async def test_a_lone_player_gets_all_the_time_and_half_once_another_calls(bench):
    bench.busy("hog", 50)
    await bench.until(100)
    began = bench.now
    await bench.until(2_000)
    assert bench.now - began == pytest.approx(2, rel=0.02)
    assert await bench.call("hog") is None
    await bench.call("ann")
    await bench.until(300)
    began = bench.now
    await bench.until(1_000)
    assert bench.now - began == pytest.approx(2, rel=0.05)


async def test_a_caller_past_their_share_is_refused_until_the_time_that_they_are_given(bench):
    await bench.call("ann")
    assert await bench.call("hog", seconds=1) is None
    refusal = await bench.call("hog")
    assert (refusal.code.name, refusal.reason) == ("RESOURCE_EXHAUSTED", "RATE_LIMITED")
    assert refusal.retry_after == pytest.approx(2, rel=0.01)
    assert await bench.call("ann") is None
    bench.now += refusal.retry_after
    assert await bench.call("hog") is None


async def test_the_host_is_never_refused(bench):
    await bench.call("ann")
    assert [await bench.call("", seconds=1) for _ in range(3)] == [None] * 3


async def test_an_address_pays_for_all_its_players(bench):
    await bench.call("ann", "192.0.2.1")
    await bench.call("first", "192.0.2.9", seconds=1)
    assert (await bench.call("second", "192.0.2.9")).reason == "RATE_LIMITED"
    assert await bench.call("ann", "192.0.2.1") is None


async def test_the_tasks_that_a_call_starts_are_charged_to_its_caller(bench):
    await bench.call("ann")
    done = asyncio.Event()

    async def child():
        bench.now += 1
        done.set()

    bench.start(lambda: gather([child()]), "hog")
    await done.wait()
    assert (await bench.call("hog")).reason == "RATE_LIMITED"


async def test_a_task_that_waits_its_turn_can_be_cancelled_and_cleans_up(bench):
    ended = []

    async def work():
        try:
            while True:
                await bench.step("hog")
        finally:
            ended.append(True)

    tasks = [bench.start(work, "hog") for _ in range(50)]
    await bench.until(200)
    await bench.tasks.stop()
    assert len(ended) == 50 and all(task.cancelled() for task in tasks)


async def test_refusals_and_cancellations_leave_no_reference_cycles(bench):
    async def refuse():
        raise not_now("NOT_YOUR_TURN", "")

    async def work():
        for attempt in (lambda: bench.tasks.shielded(refuse()), lambda: in_thread(lambda: int(""))):
            try:
                await attempt()
            except (ApiError, ValueError):
                bench.steps.append("refused")
        await asyncio.Event().wait()

    gc.collect()
    gc.disable()
    try:
        bench.start(work, "ann")
        await bench.until(2)
        await bench.tasks.stop()
        assert gc.collect() == 0
    finally:
        gc.enable()


async def test_an_owner_has_one_thread_at_a_time_and_holds_up_no_other(bench):
    release, running = threading.Event(), []

    def long():
        running.append(True)
        release.wait(60)

    hogs = [bench.start(lambda: in_thread(long), "hog") for _ in range(40)]
    assert await bench.start(lambda: in_thread(lambda: "done"), "ann") == "done"
    assert len(running) <= 1
    release.set()
    await asyncio.gather(*hogs)
    assert len(running) == 40


async def test_owners_take_a_lock_in_turn_and_its_holder_is_not_left_waiting(bench):
    lock = FairLock()

    def holding(name):
        async def hold():
            async with lock:
                for _ in range(3):
                    await bench.step(name, 0)

        return hold

    bench.busy("hog", 500)
    await bench.until(600)
    for _ in range(100):
        bench.start(holding("holder"), "hog")
    while not lock.locked:
        await asyncio.sleep(0)
    before = len(bench.steps)
    await bench.start(holding("ann"), "ann")
    assert bench.steps[before:].count("holder") <= 6 and bench.steps[before:].count("hog") < 100


async def test_a_lock_passes_on_when_a_waiter_is_cancelled_before_or_after_its_turn_came():
    lock, held = FairLock(), []

    async def hold(name):
        async with lock:
            held.append(name)

    async with lock:
        early, late, last = (asyncio.create_task(hold(name)) for name in ("early", "late", "last"))
        await asyncio.sleep(0)
        early.cancel()
    late.cancel()
    await last
    assert held == ["last"] and not lock.locked
