"""Snapshots, from which a long table is loaded without replaying all its log.

They only save time: one that is missing, unreadable or not of this log is passed over.
"""

from pydantic import BaseModel, ConfigDict, ValidationError

from cardhall.engines.rules.sheet import Standing
from cardhall.server.tables.keys import snapshots_key
from cardhall.server.tables.state import Resumption, SeatChange, SeatChanged, Table
from cardhall.v1.sheet_pb2 import SheetRow

SNAPSHOT_EVERY = 200  # entries
KEPT_ENTRIES = 300  # in memory, for streams that lag
_MOST_MOVES = 1_000  # since the last whole shuffle
_LAST_REVISION = 10**10 - 1


class _Seats(BaseModel):
    """The attributes of a Table that are stored as they are."""

    model_config = ConfigDict(from_attributes=True)

    players: list[str]
    bots: list[str]
    entropy: list[str]
    reserved: dict[int, str]
    decliners: list[str]
    next_players: dict[int, str]
    replaced: dict[str, int]
    away: list[bool]
    unmoved: set[int]
    missed: list[int]
    unrating: set[int]
    timed_out: tuple[int, int]
    played: list[tuple[int, str]]
    position: str
    started_at: int
    reseated_at: int
    reshaped_at: int
    revision: int
    cursor: str


class _Clocks(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    banks: list[int]
    turn_began: int
    match_began: int
    extra: int
    credited_until: int


class _Match(BaseModel):
    """A Resumption. Its own types are of no use here, since the compiled wheel drops them."""

    standing: tuple[int, int, tuple[int, ...], tuple[int, ...], dict[str, tuple[int, ...]]]
    turn: int
    shuffles: int
    moves: list[str]


class Snapshot(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    seats: _Seats
    clocks: _Clocks
    match: _Match
    anchor: int
    seat_events: list[tuple[int, int, str]]  # each one's place after the anchor, its seat and its change
    last_row: bytes | None


def shorten_and_snapshot(table: Table) -> list[tuple[str, str]]:
    """The index and member that hold the table as it is now; none if it cannot be resumed."""
    point = table.shorten(KEPT_ENTRIES)
    if point is None or len(point.moves) > _MOST_MOVES:
        return []
    since, row = enumerate(table.events[table.anchor - table.first_event :]), table.last_row()
    snapshot = Snapshot(
        seats=_Seats.model_validate(table),
        clocks=_Clocks.model_validate(table.clocks),
        match=_Match(**point._asdict()),
        anchor=table.anchor,
        seat_events=[(n, each.seat, each.change.name) for n, each in since if isinstance(each, SeatChanged)],
        last_row=None if row is None else row.SerializeToString(),
    )
    return [(snapshots_key(table.id).name, member_before(table.revision) + snapshot.model_dump_json())]


def member_before(revision: int) -> str:
    """What sorts just before the snapshots of this revision and of earlier ones."""
    return f"{max(0, _LAST_REVISION - revision):010}:"


def read_snapshot(member: str) -> Snapshot | None:
    try:
        return Snapshot.model_validate_json(member.partition(":")[2])
    except ValidationError:
        return None


def restore(table: Table, snapshot: Snapshot) -> None:
    """Bring a table that has had only its first entry to the snapshot."""
    for target, attributes in ((table, snapshot.seats), (table.clocks, snapshot.clocks)):
        for name, value in attributes:
            setattr(target, name, value)
    stored = snapshot.match
    point = Resumption(Standing(*stored.standing), stored.turn, stored.shuffles, stored.moves)
    match = table.match_from(point)
    table.events, table.first_event = [*match.events], snapshot.anchor
    for place, seat, change in snapshot.seat_events:
        table.events.insert(place, SeatChanged(seat, SeatChange[change]))
    table.entry_ids, table.first_revision = [table.cursor.partition("-")[2]], table.revision
    table.event_counts = [snapshot.anchor + len(table.events)]
    table.earlier_row = None if snapshot.last_row is None else SheetRow.FromString(snapshot.last_row)
    table.take_up(match, point, snapshot.anchor)
