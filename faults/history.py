"""What the clients themselves sent and were told. Times are by `time.monotonic`."""

import copy
import math
import time
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cardhall.engines.match import OUT_OF_TIME
from cardhall.v1.events_pb2 import Event
from cardhall.v1.lobby_service_pb2 import Ticket
from cardhall.v1.table_service_pb2 import TableUpdate, WatchTableResponse


class Move(NamedTuple):
    turn: int
    seat: int
    text: str


def digest(events: Iterable[Event]) -> int:
    return hash(tuple(_as_any_release_tells(event).SerializeToString(deterministic=True) for event in events))


def _as_any_release_tells(event: Event) -> Event:
    """Nodes of 0.1 do not add to a forfeit that it was on time."""
    if not event.match_ended.remarks or event.match_ended.remarks[0].key != OUT_OF_TIME.key:
        return event
    plainer = copy.deepcopy(event)
    del plainer.match_ended.remarks[0]
    return plainer


class Told(NamedTuple):
    """One update of a stream."""

    cursor: str
    reset: bool
    cursor_lost: bool
    events: int
    digest: int
    final: bool
    at: float


@dataclass
class Feed:
    """All that one stream told one player of one table."""

    player: str
    by_play: bool = False  # the stream is Play, and not WatchTable
    updates: list[Told] = field(default_factory=list)
    told_gone: bool = False  # that the table does not exist

    def note(self, update: TableUpdate | WatchTableResponse) -> None:
        self.told_gone = False
        final = update.view.table.HasField("result")
        events = len(update.events), digest(update.events)
        self.updates.append(
            Told(update.cursor, update.reset, update.cursor_lost, *events, final, time.monotonic())
        )

    @property
    def is_over(self) -> bool:
        return self.told_gone or (bool(self.updates) and self.updates[-1].final)


@dataclass
class TableHistory:
    id: str
    roles: list[str]  # by seat: "unary", "stream", "asleep", "seeker", or a server's bot
    began: float = field(default_factory=time.monotonic)  # before the table was asked for
    sent: set[Move] = field(default_factory=set)
    acknowledged: list[tuple[Move, float]] = field(default_factory=list)
    made: float = math.inf  # when a client was first told of it
    joined: dict[int, float] = field(default_factory=dict)  # by seat: when its join was acknowledged
    feeds: list[Feed] = field(default_factory=list)
    orphaned_at_ms: float = math.inf  # since 1970: when the node that set its first clock was killed

    def acknowledge(self, move: Move) -> None:
        self.acknowledged.append((move, time.monotonic()))


class TicketHistory(NamedTuple):
    player: str
    ticket: Ticket  # as it ended; without a status if the server forgot it
    span: tuple[float, float]


class Failover(NamedTuple):
    """A time in which these partitions may lose what they are told. Nothing else may ever be lost."""

    began: float
    ended: float
    partitions: Container[int]


def is_excused(failovers: Iterable[Failover], partitions: Iterable[int], since: float, until: float) -> bool:
    """Whether a write that was made to one of these partitions, at some time in this span, may be lost."""
    return any(
        began <= until and since <= ended and partition in hit
        for partition in partitions
        for began, ended, hit in failovers
    )


def monotonic_of(milliseconds: int) -> float:
    """A time that the server gave, by the clock of this history."""
    return milliseconds / 1000 + time.monotonic() - time.time()
