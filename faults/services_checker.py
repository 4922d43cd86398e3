"""Compares tickets, ratings, the feed and the webhooks with the tables as they ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.server.feed.log import FEED
from cardhall.server.store import partition_of
from cardhall.v1.lobby_service_pb2 import TICKET_STATUS_CANCELLED, TICKET_STATUS_MATCHED
from cardhall.v1.notice_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_MATCH_FOUND, Notice, NoticeKind
from cardhall.v1.rating_service_pb2 import Rating, RatingChange
from cardhall.v1.table_pb2 import Table
from faults.checker import RESET_SECONDS, Findings
from faults.history import Failover, TicketHistory, is_excused, monotonic_of
from faults.seekers import GAME

FOLLOW_UP_SECONDS = 3.0  # in which what follows from a table's start or end is stored
REMATCH_SECONDS = 15.0  # in which a ticket is matched again, if a failover has lost its match or its end
TICKETS, RATINGS = partition_of(f"tickets:{GAME}"), partition_of(f"ratings:{GAME}")


@dataclass
class Evidence:
    # What the clients were told as the run went.
    tickets: list[TicketHistory]
    followed: list[Notice]  # by one stream of the feed
    cursors_lost: list[float]  # when it was told so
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


def _just_after(moment: Timestamp) -> tuple[float, float]:
    at = monotonic_of(moment.ToMilliseconds())
    return at, at + FOLLOW_UP_SECONDS


def _repeated(things: Iterable[str]) -> list[str]:
    return [thing for thing, times in Counter(things).items() if times > 1]


class _Check:
    def __init__(self, evidence: Evidence, failovers: Sequence[Failover]) -> None:
        self.findings = Findings()
        self._violate = self.findings.violations.append
        self._counts = self.findings.counts
        self._seen = evidence
        self._failovers = failovers

    def _lose(self, kind: str, what: str, partitions: list[int], span: tuple[float, float]) -> None:
        """Only a failover of one of these partitions in this span of time excuses it. Then it is counted."""
        if is_excused(self._failovers, partitions, *span):
            self._counts[f"{kind} that a failover spoilt"] += 1
        else:
            self._violate(what)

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
                self._lose(
                    "tickets", f"ticket {ticket.id} was neither matched nor cancelled", [TICKETS], span
                )
            elif seats.pop((player, ticket.table_id), None) is None:
                what = f"ticket {ticket.id} has no seat of its own at table {ticket.table_id}"
                self._lose("tickets", what, [TICKETS, partition_of(ticket.table_id)], span)
        for (player, table_id), table in seats.items():
            what = f"{player} sits at table {table_id} by no ticket"
            made = monotonic_of(table.create_time.ToMilliseconds())
            self._lose("tickets", what, [TICKETS], (made - REMATCH_SECONDS, made))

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
            for table_id in rated.difference(counted):
                ended = _just_after(self._seen.tables[table_id].end_time)
                self._lose("ratings", f"table {table_id} did not count for {player}", [RATINGS], ended)
            for change in changes:
                table, place = self._seen.tables.get(change.table_id), [partition_of(change.table_id)]
                if change.table_id not in rated or change.time != table.end_time:
                    what = f"table {change.table_id} counted for {player}, by an ending that it does not have"
                    self._lose("ratings", what, place, _just_after(change.time))
            if any(later.before != earlier.after for later, earlier in pairwise(changes)):
                self._violate(f"a change of {player}'s rating does not go on from the one before")
            rating = listed.get(player, Rating())
            if (rating.matches, rating.rating) != (len(changes), changes[0].after if changes else 0):
                self._violate(f"{player}'s rating on the leaderboard is not that of their history")

    def feed(self) -> None:
        """It has each table's result once, and each of quick match's tables once."""
        self._counts["notices"] = len(self._seen.feed)
        for notice_id in _repeated(notice.id for notice in self._seen.feed):
            self._violate(f"notice {notice_id} is in the feed twice")
        told: dict[tuple[str, NoticeKind], list[Table]] = defaultdict(list)
        for notice in self._seen.feed:
            told[notice.table.id, notice.kind].append(notice.table)
        for table in self._seen.tables.values():
            endings = told[table.id, NOTICE_KIND_FINISHED]
            what = f"the feed does not have the one true result of table {table.id}"
            if not endings:
                self._lose("notices", what, [FEED.partition], _just_after(table.end_time))
            elif endings[1:]:
                self._violate(what)
            elif (endings[0].scores, endings[0].result.winners) != (table.scores, table.result.winners):
                self._lose("notices", what, [partition_of(table.id)], _just_after(endings[0].end_time))
            if len(found := told[table.id, NOTICE_KIND_MATCH_FOUND]) != table.quick_match:
                what = f"the feed says {len(found)} times that quick match found table {table.id}"
                self._lose("notices", what, [FEED.partition], _just_after(table.create_time))

    def follower(self) -> None:
        """It got the feed in order. After a lost cursor, it got all of it at least once."""
        followed, stored = ([notice.id for notice in each] for each in (self._seen.followed, self._seen.feed))
        for at in self._seen.cursors_lost:
            what = "the feed's follower lost its cursor"
            self._lose("cursors", what, [FEED.partition], (at - RESET_SECONDS, at))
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
            for other in (each for each in delivered[notice.id] if each != notice):  # of a lost ending
                what = f"notice {notice.id} was also delivered with other content"
                self._lose(
                    "webhooks", what, [partition_of(notice.table.id)], _just_after(other.table.end_time)
                )
