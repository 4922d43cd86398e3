"""Steps of the clock that a node follows."""

import sys
import time
from datetime import datetime

import pytest

from cardhall.server.runtime.clock import LOOKS_TO_BELIEVE, SteadyClock
from cardhall.server.store import Outage
from cardhall.server.tables.clocks import RECONNECT_GRACE_MS, Clocks
from cardhall.server.tables.entries import Clock
from tests.support.api import GrpcApi, eventually
from tests.support.nodes import HOST_KEY, NodeProcess

HOUR_MS = 3_600_000
# `cardhall` on a machine whose clock is ahead by the seconds in a file.
STEPPED = """import pathlib, time
true_ns = time.time_ns
time.time_ns = lambda: true_ns() + int(pathlib.Path("ahead").read_text() or 0) * 10**9
time.time = lambda: time.time_ns() / 1e9
from cardhall.cli.main import main
main()"""


@pytest.mark.parametrize("hours", [1, -1])
async def test_a_step_is_followed_only_once_it_has_lasted(hours):
    clock = SteadyClock()

    async def hours_off_after(looks, step):
        async def read_time():
            return time.time_ns() + step * HOUR_MS * 10**6

        for _ in range(looks):
            await clock.correct_by(read_time)
        return round((clock.now_ms() - time.time() * 1000) / HOUR_MS)

    for _ in range(2):
        assert await hours_off_after(LOOKS_TO_BELIEVE - 1, hours) == await hours_off_after(1, 0) == 0
    assert await hours_off_after(LOOKS_TO_BELIEVE, hours) == hours


def test_a_step_forward_and_back_leaves_a_running_clock_only_the_grace():
    clocks, step = (
        Clocks(Clock(bank=20_000, match_time=500_000), 2, now=100_000),
        Outage(105_000, 105_000 + HOUR_MS),
    )
    assert clocks.owed([step], clocks.deadline(0), now=106_000) is None
    clocks.credit(clocks.owed([step], clocks.deadline(0), now=step.until_ms))
    clocks.credit(clocks.set_back(now=140_000))
    left = (clocks.deadline(0) - 140_000, clocks.match_deadline() - 140_000)
    assert left == (15_000 + RECONNECT_GRACE_MS, 495_000 + RECONNECT_GRACE_MS)
    assert clocks.set_back(now=140_000) is None


async def test_tables_go_on_when_a_node_that_ran_an_hour_ahead_starts_again(tmp_path):
    async def seconds_to_deadline(table):
        deadline = (await api.view(HOST_KEY, table))["deadline"]
        return datetime.fromisoformat(deadline).timestamp() - time.time()

    async def are_mended():
        return await seconds_to_deadline(timed) < 700 and (await api.view(HOST_KEY, paced))["turn"] > turn

    node, clock = NodeProcess(tmp_path), {"moveTime": "600s"}
    node.command[:1] = [sys.executable, "-c", STEPPED]
    (tmp_path / "ahead").write_text("3600")
    with node:
        async with GrpcApi(node) as api:
            timed, _ = await api.seated(clock=clock)
            paced = await api.table(HOST_KEY, seats=["random"] * 3, botPace="1s")
            assert await seconds_to_deadline(timed) > 3600
            turn = (await api.view(HOST_KEY, paced))["turn"] + 1
        node.terminate()
    (tmp_path / "ahead").write_text("0")
    with node:
        async with GrpcApi(node) as api:
            await eventually(are_mended)
            assert await seconds_to_deadline(timed) > 500
            (tmp_path / "ahead").write_text("3600")
            assert 500 < await seconds_to_deadline((await api.seated(clock=clock))[0]) < 700
