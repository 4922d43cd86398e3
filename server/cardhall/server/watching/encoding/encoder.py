"""Joins one table's views and updates from serialised pieces. Each viewer's follow from what they saw."""

from bisect import bisect_left
from typing import Final, NamedTuple

from cardhall.engines.cards.faces import Face
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.events import Event
from cardhall.engines.rules.zones import SPECTATOR, Zone
from cardhall.engines.text.english import Speaker
from cardhall.engines.text.phrases import Phrase
from cardhall.engines.views import Sights, View
from cardhall.server.runtime.limits import MAX_EVENTS_IN_UPDATE
from cardhall.server.runtime.times import duration_message, now_ms
from cardhall.server.tables.messages import speaker_for, standing_view
from cardhall.server.tables.state import SeatChanged, Table
from cardhall.server.watching.encoding import pieces
from cardhall.server.watching.encoding.fields import nested_field, number_field
from cardhall.v1 import events_pb2, table_pb2
from cardhall.v1.table_service_pb2 import PlayResponse, TableUpdate, WatchTableResponse
from cardhall.wire.phrases import fill_sentences

CROWD_TIME_MS: Final = 50  # for so long a crowd is sent the same update, and with it the same `server_time`
_RECENT_EVENTS: Final = 16
_EVENTS_WORDED_AT_ONCE: Final = 30

_as_event: Final = nested_field(WatchTableResponse, "events")
_as_view: Final = nested_field(WatchTableResponse, "view")
_as_cursor: Final = nested_field(WatchTableResponse, "cursor")
_as_number: Final = number_field(events_pb2.Event, "number")
_as_seat: Final = number_field(table_pb2.View, "seat")
_as_revision: Final = number_field(table_pb2.View, "revision")
_as_turn: Final = number_field(table_pb2.View, "turn")
_as_update: Final = nested_field(PlayResponse, "updates")
_as_table_id: Final = nested_field(TableUpdate, "table_id")


class Viewer(NamedTuple):
    """Who is told of a table, and how they want it."""

    player: str
    face: Face | None = None  # for sentences; None for none
    views: bool = True


class Update(NamedTuple):
    """What a stream is sent next."""

    data: bytes  # a WatchTableResponse
    cursor: str
    whole: bool  # or else more of a backlog follows
    speaker: Speaker | None  # if it is so long that `with_sentences` is left to the caller


def with_sentences(update: bytes, speaker: Speaker) -> bytes:
    message = WatchTableResponse.FromString(update)
    fill_sentences(message, speaker)
    return message.SerializeToString()


def as_play_response(table_id: str, update: bytes) -> bytes:
    """A TableUpdate has the fields of a WatchTableResponse, and its table's id."""
    return _as_update(update + _as_table_id(table_id.encode()))


class _Felt:
    """One viewer's notes and zones as they were last serialised, so that only the changed ones are again."""

    def __init__(self) -> None:
        self._notes: dict[tuple[str, int], Phrase] = {}
        self._notes_part = b""
        self._zones: dict[Zone, tuple[Sights, bytes]] = {}

    def parts(self, view: View) -> list[bytes]:
        if view.notes != self._notes:
            self._notes, self._notes_part = view.notes.copy(), pieces.notes(*view.notes.items())
        parts = [self._notes_part]
        for zone, sights in view.zones():
            last = self._zones.get(zone)
            if last is None or not (last[0] is sights or last[0] == sights):
                last = self._zones[zone] = (sights, pieces.zone(zone, sights))
            parts.append(last[1])
        return parts


class TableEncoder:
    """What several viewers get alike, or one gets again, is serialised once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._summary = table_pb2.Table()
        self._connected: frozenset[str] = frozenset()
        self._standing = b""
        self._clocks = b""
        self._clocks_at = 0  # the revision
        self._felts: dict[int, _Felt] = {}  # by seat
        self._recent: dict[int, tuple[int, Event | SeatChanged, bytes]] = {}  # an event's place, as last seen
        self._crowd_moment = (0, 0)
        self._crowd_updates: dict[tuple[str, bool, Face | None], Update] = {}

    def show(self, summary: table_pb2.Table, connected: frozenset[str]) -> None:
        """Set what the log does not tell: the players' names, and who is there."""
        if summary is not self._summary or connected != self._connected:
            self._summary, self._connected = summary, connected
            self._standing, self._crowd_updates = b"", {}

    def view(self, viewer: Viewer) -> table_pb2.View:
        view = table_pb2.View.FromString(self._view(self.table.viewer(viewer.player)))
        if viewer.face is not None:
            fill_sentences(view, speaker_for(self._summary, viewer.face))
        return view

    def update(self, viewer: Viewer, seat: int, cursor: str, in_crowd: bool) -> Update:
        """What follows a cursor, or a reset if it is empty or unknown. A crowd's spectators share it."""
        if seat != SPECTATOR or not in_crowd:
            return self._update(viewer, seat, cursor)
        if (moment := (self.table.revision, now_ms() // CROWD_TIME_MS)) != self._crowd_moment:
            self._crowd_moment, self._crowd_updates = moment, {}
        asked = (cursor, viewer.views, viewer.face)
        if asked not in self._crowd_updates:
            self._crowd_updates[asked] = self._update(viewer, seat, cursor)
        return self._crowd_updates[asked]

    def _update(self, viewer: Viewer, seat: int, cursor: str) -> Update:
        table, stop, reset = self.table, self.table.revision, b""
        revision = table.revision_at(cursor)
        if revision is None or revision < table.reseated_at:
            start, lost = table.anchor, bool(cursor) and revision is None and not table.is_too_old(cursor)
            reset = WatchTableResponse(reset=True, cursor_lost=lost).SerializeToString()
        else:
            start = table.events_at(revision)
        if table.event_counts[-1] - start > MAX_EVENTS_IN_UPDATE:
            enough = bisect_left(table.event_counts, start + MAX_EVENTS_IN_UPDATE) + table.first_revision
            stop = max(table.reseated_at, enough)
        parts = [self._event(place, seat) for place in range(start, table.events_at(stop))]
        whole = stop == table.revision
        if whole and viewer.views:
            parts.append(_as_view(self._view(seat)))
        cursor = table.cursor if whole else table.cursor_at(stop)
        data = b"".join([*parts, _as_cursor(cursor.encode()), reset])
        speaker = None if viewer.face is None else speaker_for(self._summary, viewer.face)
        if speaker is not None and len(parts) <= _EVENTS_WORDED_AT_ONCE:
            return Update(with_sentences(data, speaker), cursor, whole, None)
        return Update(data, cursor, whole, speaker)

    def _event(self, place: int, seat: int) -> bytes:
        seen, last = self.table.seen(place, seat), self._recent.get(place % _RECENT_EVENTS)
        if last is None or last[0] != place or not (last[1] is seen or last[1] == seen):
            data = _as_event(pieces.event(seen, self.table.setup) + _as_number(place + 1))
            last = self._recent[place % _RECENT_EVENTS] = (place, seen, data)
        return last[2]

    def _view(self, seat: int) -> bytes:
        table = self.table
        if not self._standing:
            self._standing = standing_view(table, self._summary, self._connected).SerializeToString()
        if self._clocks_at != table.revision:
            self._clocks, self._clocks_at = _turn_and_clocks(table), table.revision
        parts = [self._standing, self._clocks, pieces.timestamp("server_time", now_ms())]
        if seat != SPECTATOR:
            parts.append(_as_seat(seat))
        view = table.view(seat)
        if view is not None:
            if seat not in self._felts:
                self._felts[seat] = _Felt()
            parts += self._felts[seat].parts(view)
            if view.asked is not None:
                to_act, _, prompt, choices = view.asked
                parts.append(pieces.prompt(to_act, prompt))
                if choices and table.timed_out[0] != table.turn:
                    parts += map(pieces.choice, choices)
        return b"".join(parts)


def _turn_and_clocks(table: Table) -> bytes:
    part = _as_revision(table.revision) + _as_turn(table.turn)
    if deadline := table.deadline():
        part += pieces.timestamp("deadline", deadline)
    if table.to_act != NONE and (match_deadline := table.clocks.match_deadline()):
        part += pieces.timestamp("match_deadline", match_deadline)
    if table.match is not None and table.clocks.rules.bank:
        part += table_pb2.View(banks=map(duration_message, table.clocks.banks)).SerializeToString()
    return part
