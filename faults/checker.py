"""Compares the clients' history of a table with its stored log and its record."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from google.protobuf.json_format import MessageToDict

from cardhall.engines.errors import BadInput
from cardhall.engines.match import OUT_OF_TIME
from cardhall.engines.records.reading import record_from_json
from cardhall.engines.rules.sheet import Reason
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.store import Entry, partition_of
from cardhall.server.tables.entries import Created, Credited, Played, Sat, TimedOut, read_entry
from cardhall.server.tables.state import Table
from cardhall.v1.table_pb2 import Record
from cardhall.v1.table_service_pb2 import TableUpdate
from faults.history import Failover, Feed, Move, TableHistory, digest, is_excused, monotonic_of
from tests.support.plain_encoder import plain_events

RESET_SECONDS = 15.0  # after a failover, by when every stream has learnt of what was lost
CLOCKS_APART_SECONDS = 0.05  # the server's and the clients'


@dataclass
class Findings:
    violations: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    orphans_late_ms: list[int] = field(default_factory=list)  # how late each dead node's clock fired
    # Seconds until a move was acknowledged again: from each primary's death, and from the promotion.
    recoveries: list[tuple[float, float]] = field(default_factory=list)


def check_table(
    history: TableHistory,
    log: Sequence[Entry],
    record: Record | None,
    failovers: Sequence[Failover],
    findings: Findings,
) -> None:
    _Check(history, failovers, findings).run(log, record)


class _Check:
    def __init__(self, history: TableHistory, failovers: Sequence[Failover], findings: Findings) -> None:
        self._history = history
        self._findings = findings
        self._counts = findings.counts
        self._moves: list[Move] = []
        self._anchors = [0]  # by revision, from 1
        self._late_seats: list[Move] = []
        self._lost_a_tail = self._lost_its_end = False
        self._sat: dict[int, float] = {}  # by seat, when
        self._may_lose = partial(is_excused, failovers, [partition_of(history.id)])
        self._may_be_gone = self._may_lose(history.began, history.made)

    def run(self, log: Sequence[Entry], record: Record | None) -> None:
        self._counts["tables"] += 1
        table = self._replay(log) if log else None
        if log and table is None:
            return
        self._check_acknowledgements()
        if table is None:
            self._check_vanished()
            return
        for feed in self._history.feeds:
            self._check_feed(feed, table)
        self._check_ending(table, record)
        self._counts["moves"] += len(self._moves)
        self._counts["tails lost"] += self._lost_a_tail

    def _violate(self, what: str) -> None:
        self._findings.violations.append(f"table {self._history.id}: {what}")

    def _lose(self, what: str, told_at: float) -> None:
        self._lost_a_tail = True
        if not self._may_lose(told_at, told_at):
            self._violate(f"{what} is not in the log")

    def _replay(self, log: Sequence[Entry]) -> Table | None:
        created = read_entry(log[0].data)
        assert isinstance(created, Created)
        table = Table(self._history.id, log[0].id, created)
        if len({entry.id for entry in log}) < len(log):
            self._violate("an entry is in the log twice")
        for stored in log[1:]:
            entry = read_entry(stored.data)
            if isinstance(entry, Played):
                self._moves.append(move := Move(table.turn, table.to_act, entry.move))
                if not table.bot_to_act() and move not in self._history.sent:
                    self._violate(f"the log has {move}, which no client sent")
            elif isinstance(entry, TimedOut):
                self._check_timeout(table, entry)
            elif isinstance(entry, Sat):
                self._sat[entry.seat] = monotonic_of(entry.at)
            self._counts["outages credited"] += isinstance(entry, Credited)
            try:
                table.apply(stored.id, entry)
            except BadInput as error:
                self._violate(f"entry {table.revision + 1} does not replay: {error}")
                return None
            self._anchors.append(table.anchor)
        return table

    def _check_timeout(self, table: Table, entry: TimedOut) -> None:
        self._counts["timeouts"] += 1
        deadline = table.deadline()
        if deadline is None:
            self._violate(f"turn {table.turn} timed out twice, or with no clock running")
        elif entry.at < deadline:
            self._violate(f"turn {table.turn} timed out {deadline - entry.at} ms early")
        elif self._history.roles[table.to_act] == "seeker" and not self._came(table.players[table.to_act]):
            pass  # their ticket did not tell them of this table, which the check of the tickets judges
        elif self._history.roles[table.to_act] == "seeker" and self._was_sent_away(
            table.players[table.to_act]
        ):
            self._counts["forfeits at a table that was lost and made again"] += 1
        elif self._history.roles[table.to_act] != "asleep":
            self._late_seats.append(Move(table.turn, table.to_act, ""))
        elif self._history.orphaned_at_ms < deadline:
            self._counts["clocks of dead nodes"] += 1
            self._findings.orphans_late_ms.append(entry.at - deadline)

    def _came(self, player: str | None) -> bool:
        return any(feed.player == player for feed in self._history.feeds)

    def _was_sent_away(self, player: str | None) -> bool:
        """Outside a failover, to be told that the table is gone is a violation itself."""
        return any(feed.player == player and feed.told_gone for feed in self._history.feeds)

    def _check_acknowledgements(self) -> None:
        kept = set(self._moves)
        for move, at in self._history.acknowledged:
            self._counts["acknowledged"] += 1
            if move not in kept:
                self._counts["acknowledged and lost"] += 1
                self._lose(f"the acknowledged {move}", at)
        for seat, at in self._history.joined.items():
            self._counts["joins"] += 1
            if self._sat.get(seat, math.inf) > at + CLOCKS_APART_SECONDS:  # only the SDK's repeat, or nothing
                self._counts["joins acknowledged and lost"] += 1
                self._lose(f"the acknowledged join of seat {seat}", at)

    def _check_vanished(self) -> None:
        self._counts["tables lost whole"] += 1
        if not self._may_be_gone:
            self._violate("it has no log")
        for feed in self._history.feeds:
            if feed.updates and not feed.is_over:
                self._violate(f"{_name(feed)} was never told that the table is gone")

    def _check_feed(self, feed: Feed, table: Table) -> None:
        viewer = table.viewer(feed.player)
        expected = TableUpdate(events=plain_events(table, viewer))
        revisions = {table.cursor_at(revision): revision for revision in range(1, table.revision + 1)}
        held: int | None = None  # how many of the log's events the client has; None if it has others
        for before, told in zip([None, *feed.updates], feed.updates, strict=False):
            self._counts["updates"] += 1
            self._counts["resets after a loss"] += told.cursor_lost
            # A Play stream that is opened again may tell anew of a table that has just finished.
            was_reset = told.reset and before and not before.final
            if was_reset and not self._may_lose(told.at - RESET_SECONDS, told.at):
                self._violate(f"{_name(feed)} was reset at {told.cursor}, though nothing was lost")
            revision = revisions.get(told.cursor)
            if revision is None:
                self._lose(f"{told.cursor}, of which {_name(feed)} was told,", told.at)
                self._lost_its_end |= told.final
                held = None
                continue
            start = self._anchors[revision - 1] if told.reset else held
            held = table.event_counts[revision - 1]
            if start is None:
                self._violate(f"{_name(feed)} got no reset before {told.cursor}")
            elif (told.events, told.digest) != (held - start, digest(expected.events[start:held])):
                self._violate(f"the events that {_name(feed)} got up to {told.cursor} are not the log's")
        if feed.told_gone and not self._may_be_gone:
            self._violate(f"{_name(feed)} was told that the table is gone")
        unseated = feed.by_play and viewer == SPECTATOR
        if table.result is not None and not feed.is_over and not unseated:
            self._violate(f"{_name(feed)} was never told of the end")

    def _check_ending(self, table: Table, record: Record | None) -> None:
        # Players who were told that their match is over have left, so they may well run out of time.
        for late in [] if self._lost_its_end else self._late_seats:
            role, after = self._history.roles[late.seat], ", after a lost tail" * self._lost_a_tail
            self._violate(f"seat {late.seat} ({role}) lost on time at turn {late.turn}{after}")
        if table.result is None or record is None:
            waits = (
                f"waits for the seats {table.open_seats()}, though {sorted(self._history.joined)} had joined"
            )
            state = waits if table.is_waiting else f"stands at turn {table.turn}"
            self._violate(f"it never ended, and {state}")
            return
        if table.result.ending.reason not in (Reason.PLAYED_OUT, Reason.FORFEITED):
            self._violate(f"it was {table.result.ending.reason.value}")
        if list(record.moves) != [move.text for move in self._moves]:
            self._violate("its record's moves are not the log's")
        try:
            match = record_from_json(MessageToDict(record)).replay()
        except BadInput as error:
            self._violate(f"its record does not replay: {error}")
            return
        remarks = tuple(each for each in table.result.remarks if each.key != OUT_OF_TIME.key)  # in no record
        if match.result != table.result._replace(remarks=remarks) or list(match.standing.scores) != list(
            record.scores
        ):
            self._violate("its record replays to another result")


def _name(feed: Feed) -> str:
    return f"the {'Play stream' if feed.by_play else 'watch'} of {feed.player}"
