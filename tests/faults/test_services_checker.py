"""The checker of tickets, ratings, the feed and webhooks passes a true run, and fails each false one."""

import asyncio
import copy
import math
import time

import httpx
import pytest

from cardhall.server.feed.log import FEED
from cardhall.server.store import PARTITIONS, partition_of
from cardhall.v1.lobby_service_pb2 import TICKET_STATUS_CANCELLED, TICKET_STATUS_EXPIRED
from cardhall.v1.notice_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_MATCH_FOUND
from faults.history import Failover
from faults.receiver import Receiver
from faults.run import staged
from faults.scenarios import Scenario
from faults.services_checker import RATINGS, TICKETS, check_services
from tests.support.api import eventually


async def _two_rated_matches(folder):
    scenario = Scenario("sqlite", {}, 1, nodes=1, seekers=2, deals=1, move_time=200, bots_after=200)
    async with staged(scenario, folder, "checker") as stage, asyncio.TaskGroup() as tasks:
        stage.load.start(tasks, tables=0)
        following = tasks.create_task(stage.services.follow_the_feed())
        for _ in range(2):
            await asyncio.gather(*[seeker.take_a_ticket(cancel=False) for seeker in stage.services.seekers])
        await stage.services.seekers[0].take_a_ticket(cancel=True)

        async def settled():
            evidence = await stage.services.evidence()
            return not violations(evidence) and evidence

        evidence = await eventually(settled)
        stage.load.stop()
        following.cancel()
        return evidence


@pytest.fixture(scope="module")
def true_run(tmp_path_factory):
    return asyncio.run(_two_rated_matches(tmp_path_factory.mktemp("services")))


def violations(evidence, failovers=()):
    return "\n".join(check_services(evidence, failovers).violations)


def test_a_true_run_passes(true_run):
    findings = check_services(true_run, ())
    assert findings.violations == []
    counted = ("tickets", "tickets cancelled", "rating changes", "webhooks")
    assert [findings.counts[name] for name in counted] == [5, 1, 4, 2]


def history(run):
    return next(iter(run.histories.values()))


def notice(run, kind=NOTICE_KIND_FINISHED):
    return next(each for each in run.feed if each.kind == kind)


def told_again(run):
    run.feed.append(copy.deepcopy(notice(run)))
    run.feed[-1].id = "another"


def drop_deliveries(run):
    run.delivered = [each for each in run.delivered if each[0] != notice(run).id]


def ends_as(status):
    return lambda run: setattr(run.tickets[0].ticket, "status", status)


def first_table(run):
    return partition_of(notice(run).table.id)


def forget_ratings(run):
    run.histories, run.leaderboard = {player: [] for player in run.histories}, []


def other_content(run):
    other = copy.deepcopy(notice(run))
    other.table.scores.append(1)
    run.delivered.append((other.id, other))


# What a failover of the named partition may excuse, and then what nothing does.
LOSSES = {
    "matched twice": (lambda run: run.tickets.pop(0), "by no ticket", lambda run: TICKETS),
    "seated though cancelled": (ends_as(TICKET_STATUS_CANCELLED), "by no ticket", lambda run: TICKETS),
    "never matched": (ends_as(TICKET_STATUS_EXPIRED), "neither matched nor cancelled", lambda run: TICKETS),
    "two tickets for a seat": (
        lambda run: run.tickets.append(run.tickets[0]),
        "no seat of its own",
        lambda run: TICKETS,
    ),
    "a match not counted": (forget_ratings, "did not count", lambda run: RATINGS),
    "an unrated match counted": (
        lambda run: run.tables[notice(run).table.id].ClearField("rated"),
        "counted",
        first_table,
    ),
    "a lost ending counted": (
        lambda run: run.tables[notice(run).table.id].end_time.GetCurrentTime(),
        "by an ending that it does not have",
        first_table,
    ),
    "no result": (lambda run: notice(run).ClearField("kind"), "one true result", lambda run: FEED.partition),
    "another result": (
        lambda run: run.tables[notice(run).table.id].scores.append(1),
        "the one true result",
        first_table,
    ),
    "no match found": (
        lambda run: notice(run, NOTICE_KIND_MATCH_FOUND).ClearField("kind"),
        "says 0 times",
        lambda run: FEED.partition,
    ),
    "another webhook too": (other_content, "other content", first_table),
}
FAULTS = {
    "a rating not moved": (lambda run: history(run).pop(), "not that of their history"),
    "a rating moved twice": (lambda run: history(run).append(history(run)[0]), "counted twice"),
    "a change overwritten": (lambda run: setattr(history(run)[0], "before", -1), "does not go on from"),
    "a stale leaderboard": (
        lambda run: setattr(run.leaderboard[0], "rating", -1),
        "not that of their history",
    ),
    "listed twice": (lambda run: run.leaderboard.append(run.leaderboard[0]), "on the leaderboard twice"),
    "a notice doubled": (lambda run: run.feed.append(run.feed[0]), "in the feed twice"),
    "a result under two ids": (told_again, "the one true result"),
    "the follower missed one": (lambda run: run.followed.pop(1), "is not the feed"),
    "the follower's order": (lambda run: run.followed.reverse(), "is not the feed"),
    "no webhook": (drop_deliveries, "was never delivered"),
    "a false webhook": (lambda run: run.delivered[0][1].table.scores.append(1), "was never delivered"),
    "a bad signature": (lambda run: setattr(run, "badly_signed", 1), "badly signed"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_false_run_is_found_whatever_has_failed_over(true_run, name):
    spoil, found = FAULTS[name]
    spoil(run := copy.deepcopy(true_run))
    assert found in violations(run, [Failover(-math.inf, math.inf, range(PARTITIONS))])


@pytest.mark.parametrize("name", LOSSES)
def test_a_loss_is_excused_only_by_a_failover_at_its_time_and_in_its_partition(true_run, name):
    spoil, found, partition = LOSSES[name]
    spoil(run := copy.deepcopy(true_run))
    began, ended = min(each.span[0] for each in run.tickets), time.monotonic() + 3
    everywhere, own = set(range(PARTITIONS)), {partition(true_run)}
    elsewhere = everywhere - own - {partition_of(table) for table in run.tables}
    assert violations(run, [Failover(began - 1, ended, own)]) == ""
    for failover in (0, began - 60, everywhere), (ended, math.inf, everywhere), (0, math.inf, elsewhere):
        assert found in violations(run, [Failover(*failover)])


def test_only_a_failover_may_lose_the_followers_cursor_and_it_still_gets_every_notice(true_run):
    run, failovers = copy.deepcopy(true_run), [Failover(0, 1, [FEED.partition])]
    run.cursors_lost, run.followed = [2], run.followed * 2
    assert "lost its cursor" in violations(run) and violations(run, failovers) == ""
    run.followed = run.feed[1:]
    assert "is not the feed" in violations(run, failovers)
    run.cursors_lost = [3600]
    assert "lost its cursor" in violations(run, failovers)


async def test_the_receiver_keeps_nothing_that_is_badly_signed_or_comes_while_it_fails():
    async with Receiver() as receiver, httpx.AsyncClient(trust_env=False) as client:
        await client.post(receiver.url, json={})
        async with receiver.being("failing"):
            assert (await client.post(receiver.url, json={})).status_code == 500
        async with receiver.being("down"):
            with pytest.raises(httpx.TransportError):
                await client.post(receiver.url, json={})
        assert (receiver.accepted, receiver.badly_signed, receiver.turned_away) == ([], 1, 1)


async def test_tables_that_are_held_up_are_found(tmp_path):
    scenario = Scenario("sqlite", {}, 1, nodes=1, seekers=0)
    async with staged(scenario, tmp_path, "checker") as stage, asyncio.TaskGroup() as tasks:
        stage.load.start(tasks, tables=0)
        stage.rig.nodes[0].pause()
        await stage.expect_a_whole_match("just now", seconds=0.2)
        stage.rig.nodes[0].resume()
        stage.load.stop()
    assert stage.findings.violations == ["no match could be played just now"]
