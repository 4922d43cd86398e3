"""Compares tickets, ratings, the feed and the webhooks with the tables as they ended."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cardhall.v1.lobby_service_pb2 import TICKET_STATUS_CANCELLED, TICKET_STATUS_MATCHED
from cardhall.v1.notice_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_MATCH_FOUND, Notice, NoticeKind
from cardhall.v1.rating_service_pb2 import Rating, RatingChange
from cardhall.v1.table_pb2 import Table
from faults.checker import Findings
from faults.history import Failover, TicketHistory

FOLLOW_UP_SECONDS = 3.0  # in which a finished table's rating, notice and delivery are stored


@dataclass
class Evidence:
    # What the clients were told as the run went.
    tickets: list[TicketHistory]
    followed: list[Notice]  # by one stream of the feed
    cursors_lost: int
    delivered: list[tuple[str, Notice]]  # each with its webhook-id
    badly_signed: int
    # What the server says at the end.
    tables: dict[str, Table] = field(default_factory=dict)
    feed: list[Notice] = field(default_factory=list)
    histories: dict[str, list[RatingChange]] = field(default_factory=dict)  # by player, newest first
    leaderboard: list[Rating] = field(default_factory=list)


def check_services(evidence: Evidence, failovers: Sequence[Failover]) -> Findings:
    check = _Check(evidence, failovers)
    check.tickets()
    check.ratings()
    check.feed()
    check.follower()
    check.webhooks()
    return check.findings


def _players(table: Table) -> list[str]:
    return [seat.player.id for seat in table.seats if seat.HasField("player")]


def _repeated(things: Iterable[str]) -> list[str]:
    return [thing for thing, times in Counter(things).items() if times > 1]


class _Check:
    def __init__(self, evidence: Evidence, failovers: Sequence[Failover]) -> None:
        self.findings = Findings()
        self._violate = self.findings.violations.append
        self._counts = self.findings.counts
        self._seen = evidence
        self._failovers = failovers

    def _lose(self, kind: str, what: str, span: tuple[float, float]) -> None:
        """Only a failover in this span of time excuses it, and then it is counted."""
        if any(began <= span[1] and span[0] <= ended for began, ended, _ in self._failovers):
            self._counts[f"{kind} that a failover spoilt"] += 1
        else:
            self._violate(what)

    def _life(self, table: Table) -> tuple[float, float]:
        to_monotonic = time.monotonic() - time.time()
        created, ended = (
            at.ToMilliseconds() / 1000 + to_monotonic for at in (table.create_time, table.end_time)
        )
        return created, ended + FOLLOW_UP_SECONDS

    def tickets(self) -> None:
        """Each seat that quick match gave is one ticket's, and each matched ticket has one seat."""
        seats = {
            (player, table.id): table
            for table in self._seen.tables.values()
            if table.quick_match
            for player in _players(table)
        }
        for player, ticket, span in self._seen.tickets:
            self._counts["tickets"] += 1
            if ticket.status == TICKET_STATUS_CANCELLED:
                self._counts["tickets cancelled"] += 1
            elif ticket.status != TICKET_STATUS_MATCHED:
                self._lose("tickets", f"ticket {ticket.id} was neither matched nor cancelled", span)
            elif seats.pop((player, ticket.table_id), None) is None:
                what = f"ticket {ticket.id} has no seat of its own at table {ticket.table_id}"
                self._lose("tickets", what, span)
        for (player, table_id), table in seats.items():
            self._lose("tickets", f"{player} sits at table {table_id} by no ticket", self._life(table))

    def ratings(self) -> None:
        listed = {rating.player.id: rating for rating in self._seen.leaderboard}
        for player in _repeated(rating.player.id for rating in self._seen.leaderboard):
            self._violate(f"{player} is on the leaderboard twice")
        for player, changes in self._seen.histories.items():
            self._counts["rating changes"] += len(changes)
            counted = [change.table_id for change in changes]
            tables = self._seen.tables.values()
            rated = {table.id for table in tables if table.rated and player in _players(table)}
            for table_id in _repeated(counted):
                self._violate(f"table {table_id} counted twice for {player}")
            for table_id in rated.symmetric_difference(counted):
                what = f"table {table_id} {'did not count' if table_id in rated else 'counted'} for {player}"
                self._lose("ratings", what, self._life_of(table_id))
            if any(later.before != earlier.after for later, earlier in pairwise(changes)):
                self._violate(f"a change of {player}'s rating does not go on from the one before")
            rating = listed.get(player, Rating())
            if (rating.matches, rating.rating) != (len(changes), changes[0].after if changes else 0):
                self._violate(f"{player}'s rating on the leaderboard is not that of their history")

    def _life_of(self, table_id: str) -> tuple[float, float]:
        """A table that is gone may have lived at any time."""
        table = self._seen.tables.get(table_id)
        return self._life(table) if table else (0, time.monotonic())

    def feed(self) -> None:
        """It has each table's result once, and each of quick match's tables once."""
        self._counts["notices"] = len(self._seen.feed)
        for notice_id in _repeated(notice.id for notice in self._seen.feed):
            self._violate(f"notice {notice_id} is in the feed twice")
        told: dict[tuple[str, NoticeKind], list[Table]] = defaultdict(list)
        for notice in self._seen.feed:
            told[notice.table.id, notice.kind].append(notice.table)
        for table in self._seen.tables.values():
            results = [(each.scores, each.result.winners) for each in told[table.id, NOTICE_KIND_FINISHED]]
            if results != [(table.scores, table.result.winners)]:
                what = f"the feed does not have the one true result of table {table.id}"
                self._lose("notices", what, self._life(table))
            if len(found := told[table.id, NOTICE_KIND_MATCH_FOUND]) != table.quick_match:
                what = f"the feed says {len(found)} times that quick match found table {table.id}"
                self._lose("notices", what, self._life(table))

    def follower(self) -> None:
        """It got the feed in order. After a lost cursor, it got all of it at least once."""
        followed, stored = ([notice.id for notice in each] for each in (self._seen.followed, self._seen.feed))
        if self._seen.cursors_lost and not self._failovers:
            self._violate("the feed's follower lost its cursor")
        if not (set(stored) <= set(followed) if self._seen.cursors_lost else stored == followed):
            self._violate("what the feed's follower got is not the feed")

    def webhooks(self) -> None:
        if self._seen.badly_signed:
            self._violate(f"{self._seen.badly_signed} webhooks were badly signed")
        delivered: dict[str, list[Notice]] = defaultdict(list)
        for webhook_id, notice in self._seen.delivered:
            delivered[webhook_id].append(notice)
        self._counts["webhooks"] = len(delivered)
        self._counts["webhooks repeated"] = len(self._seen.delivered) - len(delivered)
        for notice in (each for each in self._seen.feed if each.kind == NOTICE_KIND_FINISHED):
            if notice not in delivered[notice.id]:
                self._violate(f"notice {notice.id} was never delivered")
            elif any(each != notice for each in delivered[notice.id]):  # of an ending that was then lost
                what = f"notice {notice.id} was also delivered with other content"
                self._lose("webhooks", what, self._life_of(notice.table.id))
