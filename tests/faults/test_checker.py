"""The checker passes a true history, and fails each kind of false one."""

import asyncio
import copy
import math

import pytest

from cardhall.server.store import PARTITIONS, Entry, open_store, partition_of
from cardhall.server.tables.entries import Played, TimedOut, read_entry, write_entry
from cardhall.server.tables.keys import log_key
from faults.checker import Findings, check_table
from faults.history import Failover
from faults.run import staged
from faults.scenarios import Scenario

ALL = set(range(PARTITIONS))


async def _play_one(folder):
    async with staged(
        Scenario("sqlite", {}, 1, nodes=1, seekers=0, move_time=200), folder, "checker"
    ) as stage:
        history = await stage.load.create_table("libera", ["unary"] * 3, stage.load.host, 200, "forfeit")
        await stage.load.play_out(history)
        store = await open_store(stage.rig.store_url, "export")
        log = await store.read(log_key(history.id), 0, 10_000)
        await store.close()
        return history, log, await stage.load.host.get_record(history.id)


@pytest.fixture(scope="module")
def real_match(tmp_path_factory):
    return asyncio.run(_play_one(tmp_path_factory.mktemp("checker")))


@pytest.fixture
def match(real_match):
    return copy.deepcopy(real_match)


def violations(history, log, record, failovers=()):
    findings = Findings()
    check_table(history, log, record, failovers, findings)
    return "\n".join(findings.violations)


def test_a_true_history_passes(match):
    assert len(match[0].acknowledged) == len(match[2].moves) > 50
    assert violations(*match) == ""


def test_a_lost_last_move_is_found(match):
    history, log, record = match
    assert f"the acknowledged {max(history.sent)} is not in the log" in violations(history, log[:-1], record)


def test_any_lost_or_doubled_move_is_found(match):
    history, log, record = match
    places = [place for place, entry in enumerate(log) if isinstance(read_entry(entry.data), Played)]
    for place in places[::7]:
        before, again, after = log[:place], Entry("again", log[place].data), log[place + 1 :]
        assert "which no client sent" in violations(history, before + after, record)
        assert "which no client sent" in violations(history, [*before, log[place], again, *after], record)


@pytest.mark.parametrize(
    ("spoil", "found"),
    [
        (lambda updates: updates.pop(3), "are not the log's"),
        (lambda updates: updates.insert(3, updates[3]), "are not the log's"),
        (lambda updates: updates.insert(3, updates.pop(3)._replace(digest=0)), "are not the log's"),
        (lambda updates: updates.insert(1, updates[0]), "though nothing was lost"),
        (lambda updates: updates.pop(), "never told of the end"),
    ],
    ids=["gap", "repeat", "other events", "needless reset", "no end"],
)
def test_a_watchers_false_history_is_found(match, spoil, found):
    spoil(match[0].feeds[0].updates)
    assert found in violations(*match)


def test_a_failover_excuses_only_what_it_can_have_lost(match):
    history = match[0]
    move, at = history.acknowledged[10]
    history.acknowledged.append((move._replace(text="another"), at))
    own = {partition_of(history.id)}
    assert violations(*match, [Failover(at - 1, at + 1, own)]) == ""
    for failover in (at + 0.001, at + 1, own), (at - 3600, at - 0.001, own), (0, math.inf, ALL - own):
        assert "is not in the log" in violations(*match, [Failover(*failover)])


def test_only_a_table_that_was_made_during_a_failover_may_be_gone(match):
    history = match[0]
    history.acknowledged, history.joined = [], {}
    assert violations(history, [], None, [Failover(history.began, history.made, ALL)]) == ""
    assert "has no log" in violations(history, [], None, [Failover(history.made + 0.001, math.inf, ALL)])


def test_a_reset_is_excused_only_soon_after_a_failover(match):
    updates = match[0].feeds[0].updates
    updates.insert(1, updates[0])
    at = updates[0].at
    assert violations(*match, [Failover(at - 5, at - 1, ALL)]) == ""
    assert "though nothing was lost" in violations(*match, [Failover(at - 65, at - 60, ALL)])


def test_a_loss_on_time_is_found_unless_a_seeker_was_told_that_the_table_is_gone(match):
    history, log, record = match
    first = next(place for place, entry in enumerate(log) if isinstance(read_entry(entry.data), Played))
    late = TimedOut(at=read_entry(log[first].data).at + 1_000_000)
    log[first:] = [Entry("late", write_entry(late))]
    for role, told_gone, is_found in ("seeker", False, True), ("unary", True, True), ("seeker", True, False):
        history.roles = [role] * 3
        for feed in history.feeds:
            feed.updates, feed.told_gone = [], told_gone
        assert ("lost on time" in violations(history, log, record)) == is_found


def test_a_join_that_was_lost_and_made_again_is_found(match):
    match[0].joined[1] -= 3
    assert "the acknowledged join of seat 1 is not in the log" in violations(*match)
    assert violations(*match, [Failover(0, math.inf, ALL)]) == ""


def test_a_watcher_must_be_reset_after_a_lost_tail(match):
    updates = match[0].feeds[0].updates
    updates.insert(3, updates[3]._replace(cursor="9-lost"))
    assert "got no reset" in violations(*match, [Failover(0, math.inf, ALL)])


def test_a_false_or_missing_record_is_found(match):
    history, log, record = match
    assert "never ended" in violations(history, log[:-1], None)
    record.scores[0] += 1
    assert "replays to another result" in violations(*match)
