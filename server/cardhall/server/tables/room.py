"""One table in this node's memory: its state, who follows it, and what they are sent."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from google.protobuf.message import Message

from cardhall.engines.english import Speaker
from cardhall.engines.faces import Face
from cardhall.server.errors import ApiError
from cardhall.server.limits import MAX_EVENTS_IN_UPDATE
from cardhall.server.metered_store import now_ms
from cardhall.server.tables import messages
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.table import Table
from cardhall.v1 import table_pb2
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import fill_sentences


class Audience(NamedTuple):
    """How a caller wants to be told."""

    player: str
    face: Face | None = None  # None for no sentences
    views: bool = True


class Room:
    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.key = log_key(table_id)
        self.lock = asyncio.Lock()  # held by whoever changes `table`
        self.table: Table | None = None  # None until it is loaded
        self.settled = True  # False while `table` is ahead of the store: then nobody may read it
        self.names: dict[str, str] = {}  # by player
        self.followers: dict[Callable[[], None], None] = {}  # each one's wake-up call
        self.names_stale = False
        self.present: dict[Callable[[], None], str] = {}  # the player behind each follower that is seated
        self.connected: frozenset[str] = frozenset()  # the players with a stream on any node
        self.connected_at = -float("inf")  # when the store was last asked for them
        self.listener: asyncio.Task[None] | None = None
        self.failure: ApiError | None = None  # why the table cannot be followed
        self.stale = asyncio.Event()
        self._slow_key: object = None
        self._slow_parts = (table_pb2.Table(), b"")

    def wake_followers(self) -> None:
        """The seats first, so that a crowd of spectators does not delay the match."""
        for wake in self.present:
            wake()
        for wake in self.followers:
            if wake not in self.present:
                wake()

    def summary(self, table: Table) -> table_pb2.Table:
        """The message is shared: copy it before you change it."""
        return self._slow(table)[0]

    def learn(self, names: dict[str, str]) -> None:
        if names != self.names:
            self.names, self._slow_key = names, None

    def _slow(self, table: Table) -> tuple[table_pb2.Table, bytes]:
        key = (
            tuple(table.players),
            tuple(table.bots),
            tuple(table.away),
            table.standing,
            messages.status_of(table),
            self.connected,
        )
        if (table, key) != self._slow_key:
            summary = messages.summary_of(table, self.names)
            self._slow_key = (table, key)
            self._slow_parts = (summary, messages.slow_part_of_view(table, summary, self.connected))
        return self._slow_parts

    def speaker(self, table: Table, face: Face) -> Speaker:
        return Speaker(seat_names(self.summary(table)), face)

    def word(self, message: Message, table: Table, face: Face | None) -> None:
        if face is not None:
            fill_sentences(message, self.speaker(table, face))

    def write_view(self, out: table_pb2.View, table: Table, audience: Audience) -> None:
        messages.write_view(out, table, table.viewer(audience.player), self._slow(table)[1], now_ms())
        self.word(out, table, audience.face)

    def write_update(
        self, out: messages.Update, table: Table, audience: Audience, cursor: str | None
    ) -> bool:
        """Write what follows a cursor, or a reset if it is None or unknown. True if that is all there is."""
        revision = _revision_at(table, cursor or "")
        if revision is None or revision < table.reseated_at:
            out.reset, out.cursor_lost, start = True, bool(cursor) and revision is None, table.anchor
        else:
            start = table.event_counts[revision - 1]
        stop = table.revision
        if len(table.events) - start > MAX_EVENTS_IN_UPDATE:
            stop = max(table.reseated_at, bisect_left(table.event_counts, start + MAX_EVENTS_IN_UPDATE) + 1)
        viewer = table.viewer(audience.player)
        messages.write_events(out, table, viewer, start, table.event_counts[stop - 1])
        if stop == table.revision and audience.views:
            messages.write_view(out.view, table, viewer, self._slow(table)[1], now_ms())
        out.cursor = cursor_at(table, stop)
        self.word(out, table, audience.face)
        return stop == table.revision


def cursor_at(table: Table, revision: int) -> str:
    """A cursor holds the entry's random id, since a failover can give its number to another entry."""
    return f"{revision}-{table.entry_ids[revision - 1]}"


def _revision_at(table: Table, cursor: str) -> int | None:
    number = cursor.partition("-")[0]
    if number.isascii() and number.isdigit() and 1 <= int(number) <= table.revision:
        return int(number) if cursor_at(table, int(number)) == cursor else None
    return None
