"""One table in this node's memory: its state, who follows it, and what they are sent."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from google.protobuf.message import Message

from cardhall.engines.cards.faces import Face
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.server.errors import ApiError
from cardhall.server.metered_store import now_ms
from cardhall.server.streams import WOKEN_AT_ONCE, wake_in_slices
from cardhall.server.tables import messages
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.table import Table
from cardhall.server.tables.updates import Update, UpdateWriter
from cardhall.v1 import table_pb2
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import fill_sentences

SEATS_HEAD_START_SECONDS = 0.005  # before a crowd is told
CROWD_TIME_MS = 50  # for so long a crowd is sent the same update, and with it the same `server_time`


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
        self._writer: UpdateWriter | None = None
        self._crowd_waker: asyncio.Task[None] | None = None
        self._crowd_is_behind = False
        self._crowd_key: object = None
        self._crowd_updates: dict[object, Update] = {}

    def wake_followers(self) -> None:
        """The seats first, so that a crowd of spectators does not delay the match."""
        for wake in self.present:
            wake()
        watchers = len(self.followers) - len(self.present)
        if watchers > WOKEN_AT_ONCE:
            self._crowd_is_behind = True
            self._crowd_waker = self._crowd_waker or asyncio.create_task(self._wake_crowd())
        elif watchers:
            for wake in self.followers:
                if wake not in self.present:
                    wake()

    async def _wake_crowd(self) -> None:
        while self._crowd_is_behind:
            await asyncio.sleep(SEATS_HEAD_START_SECONDS)
            self._crowd_is_behind = False
            await wake_in_slices(list(self.followers))
        self._crowd_waker = None

    def summary(self, table: Table) -> table_pb2.Table:
        """The message is shared: copy it before you change it."""
        return self._slow(table)[0]

    def learn(self, names: dict[str, str]) -> None:
        if names != self.names:
            self.names, self._slow_key = names, None

    def _slow(self, table: Table) -> tuple[table_pb2.Table, bytes]:
        key = (table, table.reshaped_at, self.connected)
        if key != self._slow_key:
            summary = messages.summary_of(table, self.names)
            self._slow_key = key
            self._slow_parts = (summary, messages.slow_part_of_view(table, summary, self.connected))
        return self._slow_parts

    def speaker(self, table: Table, face: Face) -> Speaker:
        return Speaker(seat_names(self.summary(table)), face)

    def word(self, message: Message, table: Table, face: Face | None) -> None:
        if face is not None:
            fill_sentences(message, self.speaker(table, face))

    def _writer_for(self, table: Table) -> UpdateWriter:
        if self._writer is None or self._writer.table is not table:
            self._writer = UpdateWriter(table)
        return self._writer

    def write_view(self, out: table_pb2.View, table: Table, audience: Audience) -> None:
        viewer, slow_part = table.viewer(audience.player), self._slow(table)[1]
        out.MergeFromString(self._writer_for(table).view(viewer, slow_part, now_ms()))
        self.word(out, table, audience.face)

    def update(self, table: Table, viewer: int, audience: Audience, cursor: str) -> Update:
        """What follows the viewer's cursor."""
        slow_part, now = self._slow(table)[1] if audience.views else None, now_ms()
        writer, face = self._writer_for(table), audience.face
        if viewer != SPECTATOR or len(self.followers) <= WOKEN_AT_ONCE:
            update = writer.update(viewer, cursor, slow_part, now)
            return update if face is None else self._worded(update, table, face)
        if (moment := (table.cursor, now // CROWD_TIME_MS)) != self._crowd_key:
            self._crowd_key, self._crowd_updates = moment, {}
        wish = (cursor, slow_part, face)
        if wish not in self._crowd_updates:
            update = writer.update(SPECTATOR, cursor, slow_part, now)
            self._crowd_updates[wish] = update if face is None else self._worded(update, table, face)
        return self._crowd_updates[wish]

    def _worded(self, update: Update, table: Table, face: Face) -> Update:
        data, cursor, whole = update
        message = WatchTableResponse.FromString(data)
        self.word(message, table, face)
        return message.SerializeToString(), cursor, whole
