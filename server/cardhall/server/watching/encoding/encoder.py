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
from cardhall.server.watching.encoding.changes import STANDING_FIELDS, ViewPieces
from cardhall.server.watching.encoding.fields import nested_field, number_field
from cardhall.v1 import events_pb2, table_pb2
from cardhall.v1.table_service_pb2 import PlayResponse, TableUpdate, WatchTableResponse
from cardhall.wire.phrases import fill_sentences

CROWD_TIME_MS: Final = 50  # for so long a crowd is sent the same update, and with it the same `server_time`
_RECENT_EVENTS: Final = 16
_EVENTS_WORDED_AT_ONCE: Final = 30

_as_event: Final = nested_field(WatchTableResponse, "events")
_as_view: Final = nested_field(WatchTableResponse, "view")
_as_changes: Final = nested_field(WatchTableResponse, "changes")
_as_cursor: Final = nested_field(WatchTableResponse, "cursor")
_as_number: Final = number_field(events_pb2.Event, "number")
_as_seat: Final = number_field(table_pb2.View, "seat")
_as_revision: Final = number_field(table_pb2.View, "revision")
_as_turn: Final = number_field(table_pb2.View, "turn")
_as_server_time: Final = nested_field(table_pb2.View, "server_time")
_as_deadline: Final = nested_field(table_pb2.View, "deadline")
_as_match_deadline: Final = nested_field(table_pb2.View, "match_deadline")
_as_to_act: Final = number_field(table_pb2.View, "to_act")
_as_update: Final = nested_field(PlayResponse, "updates")
_as_table_id: Final = nested_field(TableUpdate, "table_id")


class Viewer(NamedTuple):
    """Who is told of a table, and how they want it."""

    player: str
    face: Face | None = None  # for sentences, with their language; None for none
    views: bool = True
    events: bool = True
    changes: bool = False  # in the place of a stream's later views


class Update(NamedTuple):
    """What a stream is sent next."""

    data: bytes  # a WatchTableResponse
    cursor: str
    whole: bool  # or else more of a backlog follows
    speaker: Speaker | None  # if it is so long that `with_sentences` is left to the caller
    shown: ViewPieces | None  # the view that the viewer then holds, if they ask for changes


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
        self._note_fields = [b"", b""]
        self._zones: dict[Zone, tuple[Sights, bytes]] = {}

    def notes(self, view: View) -> list[bytes]:
        if view.notes != self._notes:
            self._notes, self._note_fields = view.notes.copy(), pieces.notes(*view.notes.items())
        return self._note_fields

    def zone(self, zone: Zone, sights: Sights) -> bytes:
        last = self._zones.get(zone)
        if last is None or not (last[0] is sights or last[0] == sights):
            last = self._zones[zone] = (sights, pieces.zone(zone, sights))
        return last[1]


class TableEncoder:
    """What several viewers get alike, or one gets again, is serialised once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._summary = table_pb2.Table()
        self._connected: frozenset[str] = frozenset()
        self._standing: list[bytes] = []
        self._clocks: list[bytes] = []
        self._clocks_at = 0  # the revision
        self._felts: dict[int, _Felt] = {}  # by seat
        self._recent: dict[int, tuple[int, Event | SeatChanged, bytes]] = {}  # an event's place, as last seen
        self._crowd_moment = (0, 0)
        self._crowd_view: ViewPieces | None = None
        self._crowd_updates: dict[tuple[str, Viewer, ViewPieces | None], Update] = {}

    def show(self, summary: table_pb2.Table, connected: frozenset[str]) -> None:
        """Set what the log does not tell: the players' names, and who is there."""
        if summary is not self._summary or connected != self._connected:
            self._summary, self._connected = summary, connected
            self._standing, self._crowd_moment = [], (0, 0)

    def view(self, viewer: Viewer) -> table_pb2.View:
        seat = self.table.viewer(viewer.player)
        view = table_pb2.View.FromString(self._whole(self._pieces(seat), seat))
        if viewer.face is not None:
            fill_sentences(view, speaker_for(self._summary, viewer.face))
        return view

    def update(
        self, viewer: Viewer, seat: int, cursor: str, shown: ViewPieces | None, in_crowd: bool
    ) -> Update:
        """What follows a cursor, or a reset if it is empty or unknown. A crowd's spectators share it.

        `shown` is that of the stream's last update.
        """
        if seat != SPECTATOR or not in_crowd:
            return self._update(viewer, seat, cursor, shown, None)
        if (moment := (self.table.revision, now_ms() // CROWD_TIME_MS)) != self._crowd_moment:
            self._crowd_moment, self._crowd_view, self._crowd_updates = moment, self._pieces(seat), {}
        asked = (cursor, Viewer("", viewer.face, viewer.views, viewer.events, viewer.changes), shown)
        if asked not in self._crowd_updates:
            self._crowd_updates[asked] = self._update(viewer, seat, cursor, shown, self._crowd_view)
        return self._crowd_updates[asked]

    def _update(
        self, viewer: Viewer, seat: int, cursor: str, shown: ViewPieces | None, view: ViewPieces | None
    ) -> Update:
        table, stop, reset = self.table, self.table.revision, b""
        revision = table.revision_at(cursor)
        if revision is None or revision < table.reseated_at:
            start, lost = table.anchor, bool(cursor) and revision is None and not table.is_too_old(cursor)
            reset, shown = WatchTableResponse(reset=True, cursor_lost=lost).SerializeToString(), None
        else:
            start = table.events_at(revision)
        parts: list[bytes] = []
        if viewer.events:
            if table.event_counts[-1] - start > MAX_EVENTS_IN_UPDATE:
                enough = bisect_left(table.event_counts, start + MAX_EVENTS_IN_UPDATE) + table.first_revision
                stop = max(table.reseated_at, enough)
            parts = [self._event(place, seat) for place in range(start, table.events_at(stop))]
        whole = stop == table.revision
        if whole and viewer.views:
            view = view or self._pieces(seat)
            # Sentences name the players, so they all change with the table.
            if shown is None or (viewer.face is not None and shown.fields[0] != view.fields[0]):
                parts.append(_as_view(self._whole(view, seat)))
            else:
                parts.append(_as_changes(view.changes_since(shown)))
            shown = view if viewer.changes else None
        cursor = table.cursor if whole else table.cursor_at(stop)
        data = b"".join([*parts, _as_cursor(cursor.encode()), reset])
        speaker = None if viewer.face is None else speaker_for(self._summary, viewer.face)
        if speaker is not None and len(parts) <= _EVENTS_WORDED_AT_ONCE:
            return Update(with_sentences(data, speaker), cursor, whole, None, shown)
        return Update(data, cursor, whole, speaker, shown)

    def _event(self, place: int, seat: int) -> bytes:
        seen, last = self.table.seen(place, seat), self._recent.get(place % _RECENT_EVENTS)
        if last is None or last[0] != place or not (last[1] is seen or last[1] == seen):
            data = _as_event(pieces.event(seen, self.table.setup) + _as_number(place + 1))
            last = self._recent[place % _RECENT_EVENTS] = (place, seen, data)
        return last[2]

    def _felt(self, seat: int) -> _Felt:
        if seat not in self._felts:
            self._felts[seat] = _Felt()
        return self._felts[seat]

    def _whole(self, view: ViewPieces, seat: int) -> bytes:
        felt = self._felt(seat)
        return b"".join(view.fields + [felt.zone(zone, sights) for zone, sights in view.zones])

    def _pieces(self, seat: int) -> ViewPieces:
        table = self.table
        if not self._standing:
            standing = standing_view(table, self._summary, self._connected)
            self._standing = pieces.each_field(standing, STANDING_FIELDS)
        if self._clocks_at != table.revision:
            self._clocks, self._clocks_at = _turn_and_clocks(table), table.revision
        fields = self._standing + self._clocks
        fields.append(_as_server_time(pieces.timestamp(now_ms())))
        fields.append(b"" if seat == SPECTATOR else _as_seat(seat))
        view = table.view(seat)
        if view is None:
            return ViewPieces(fields + [b""] * 6, [])
        fields += self._felt(seat).notes(view)
        fields.append(pieces.card_order(view.card_order) if view.card_order else b"")
        if view.asked is None:
            fields += [b"", b"", b""]
        else:
            to_act, _, prompt, choices = view.asked
            offered = [] if table.timed_out[0] == table.turn else [pieces.choice(each) for each in choices]
            fields += [_as_to_act(to_act), pieces.prompt(prompt), b"".join(offered)]
        return ViewPieces(fields, view.zones())


def _turn_and_clocks(table: Table) -> list[bytes]:
    deadline = table.deadline()
    match_deadline = None if table.to_act == NONE else table.clocks.match_deadline()
    banks = table.clocks.banks if table.match is not None and table.clocks.rules.bank else None
    return [
        _as_revision(table.revision),
        _as_turn(table.turn),
        _as_deadline(pieces.timestamp(deadline)) if deadline else b"",
        _as_match_deadline(pieces.timestamp(match_deadline)) if match_deadline else b"",
        table_pb2.View(banks=map(duration_message, banks)).SerializeToString() if banks else b"",
    ]
