"""Every fault once, and briefly."""

from functools import partial

import pytest

from faults import archive_soak, failovers, store_faults
from faults.receiver_faults import spoil_receiver
from faults.run import run_scenario
from faults.scenarios import SCENARIOS, Scenario
from faults.soak import Sample, soak, verdicts


async def run(folder, rig, *names, nodes=2, move_time=60, replicas=0, **faults):
    faults |= {name: fault for scenario in names for name, fault in SCENARIOS[scenario].faults.items()}
    scenario = Scenario(
        rig, faults, 1, nodes, tables=6, seekers=2, deals=1, longest=1, move_time=move_time, replicas=replicas
    )
    findings = await run_scenario(scenario, folder, "tests", moves=0)
    assert findings.violations == []
    assert findings.counts["faults"] == len(faults) and findings.counts["acknowledged"]
    assert findings.counts["tickets"] and findings.counts["webhooks"]
    return findings.counts


async def test_nodes_and_their_links(tmp_path):
    await run(tmp_path, "proxied", "nodes")


@pytest.mark.long
async def test_redis_killed_and_the_node_that_set_a_clock(tmp_path):
    counts = await run(tmp_path, "redis", "redis", "clocks")
    assert counts["timeouts"] >= 20 and counts["clocks of dead nodes"]


@pytest.mark.long
async def test_postgresql_killed_and_frozen(tmp_path):
    counts = await run(tmp_path, "archived", "archive")
    assert counts["archived"] == counts["tables"]


@pytest.mark.long
async def test_redis_is_as_it_was_once_its_tables_have_left_for_the_archive(tmp_path):
    assert await archive_soak.soak(tmp_path, matches=100) == []


@pytest.mark.long
async def test_a_sqlite_node_killed(tmp_path):
    await run(tmp_path, "sqlite", "sqlite", nodes=1)


@pytest.mark.long
async def test_the_receiver_of_webhooks_is_down_slow_and_failing(tmp_path):
    faults = {
        state: partial(spoil_receiver, state=state, seconds=0.5) for state in ("down", "slow", "failing")
    }
    counts = await run(tmp_path, "sqlite", nodes=1, **faults)
    assert counts["webhooks turned away"]


async def test_a_sentinel_failover_loses_nothing_where_replicas_are_awaited(tmp_path):
    await run(tmp_path, "sentinel", replicas=1, kill=failovers.kill_primary)


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name, scenario in SCENARIOS.items() if scenario.fails_over])
async def test_each_kind_of_failover(tmp_path, name):
    counts = await run(tmp_path, SCENARIOS[name].rig, name, replicas=SCENARIOS[name].replicas, move_time=20)
    assert counts["failovers"] == counts["faults"]


@pytest.mark.long
async def test_a_cluster_moves_slots(tmp_path):
    assert (await run(tmp_path, "cluster", "slots", replicas=1))["slots moved"]


@pytest.mark.long
@pytest.mark.parametrize("fault", [store_faults.kill_redis, store_faults.fill_redis])
async def test_the_store_fails_for_longer_than_a_move_may_take(tmp_path, fault):
    counts = await run(tmp_path, "redis", nodes=1, move_time=7, away=partial(fault, seconds=8))
    assert counts["outages credited"]


@pytest.mark.long
async def test_the_store_is_as_it_was_once_the_retention_has_passed(tmp_path):
    samples = await soak(tmp_path, matches=40, retention=3)
    assert samples[-2].store_keys > samples[-1].store_keys == samples[0].store_keys


def test_the_soak_tells_level_from_growing():
    start = [Sample(0, 10**8, 10**6, 67), Sample(5_000, 2 * 10**8, 10**7, 900)]
    assert verdicts([*start, Sample(10_000, 2 * 10**8, 10**6, 67)]) == []
    assert len(verdicts([*start, Sample(10_000, 21 * 10**7, 2 * 10**6, 68)])) == 3
