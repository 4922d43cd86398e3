"""Wakes the streams that watch a table when it changes, whichever node has changed it."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError, as_api_error
from cardhall.server.runtime.streams import WOKEN_AT_ONCE, wake_in_slices
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.work import in_thread, work_for
from cardhall.server.store import StoreClient, StoreError
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.state import Table, cursor_of, revision_in
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.server.watching.encoding import Viewer, encoder_for, with_sentences
from cardhall.server.watching.encoding.changes import ViewPieces
from cardhall.server.watching.encoding.encoder import TableEncoder
from cardhall.server.watching.presence import PRESENCE, Presence

Wake = Callable[[], None]
SEATS_HEAD_START_SECONDS = 0.005  # before a crowd is woken
PAST_ENTRIES = 100  # in one update of a stream that is far behind
LOST_CURSOR = "0-"  # which no log has


class _WatchedTable:
    """The watches of one table on this node. While there are any, it follows the table's log."""

    def __init__(self, watchers: "Watchers", table_id: str) -> None:
        self.cached = watchers.writer.cache.get(table_id)
        self.attendance = watchers.presence.follow(table_id)
        self.seated: dict[Watch, None] = {}
        self.others: dict[Watch, None] = {}
        self.failure: ApiError | None = None  # why the table cannot be read
        self.is_followed = False  # it has been read, and its changes are heard
        self._watchers = watchers
        self._stale = asyncio.Event()
        self._names_are_due = False
        self._crowd_waker: asyncio.Task[None] | None = None
        self._crowd_is_behind = False
        follow = partial(watchers.store.follow, log_key(table_id), self._follow, self._stale, self._hear)
        self._listener: asyncio.Task[None] | None = watchers.tasks.keep_running(follow)

    def close(self) -> None:
        if self._listener is not None:
            self._listener.cancel()
        self._listener = None  # whose exception will lead back here
        self._watchers.presence.unfollow(self.attendance)

    def changed(self) -> None:
        if self.cached.table is None:  # a commit has failed
            self._stale.set()
        else:
            self.failure = None
        self.wake()

    def renew_names(self) -> None:
        self._names_are_due = True
        self._stale.set()

    def wake(self) -> None:
        """The seats first, so that a crowd of spectators does not delay the match."""
        for watch in self.seated:
            watch.wake()
        if len(self.others) > WOKEN_AT_ONCE:
            self._crowd_is_behind = True
            self._crowd_waker = self._crowd_waker or self._watchers.tasks.start(self._wake_crowd())
        else:
            for watch in self.others:
                watch.wake()

    async def _follow(self) -> None:
        """Whoever first watched the table has paid for loading it. From then on its owner pays."""
        await self.refresh()
        self.is_followed = True
        if self._names_are_due:
            self._names_are_due = self.cached.names_are_stale
            self.wake()
        if self.cached.table is not None:
            await work_for(self.cached.table.created.owner, Lane.STREAM)

    async def refresh(self, load: bool = False) -> None:
        """Raises only StoreError. With `load`, a table that was dropped from memory is brought back."""
        writer = self._watchers.writer
        try:
            await (writer.read(self.cached.id, no_answer) if load else writer.refresh(self.cached))
        except StoreError:
            raise
        except Exception as error:
            self.failure = as_api_error(error)
            self.wake()
        else:
            self.failure = None
            self._watchers.presence.recheck(self.attendance)

    def _hear(self, commit_id: str) -> None:
        if commit_id.startswith(PRESENCE):
            self._watchers.presence.hear(self.attendance, commit_id)
        elif commit_id not in self.cached.entry_ids[-8:]:
            self.cached.announced = commit_id
            self._stale.set()

    async def _wake_crowd(self) -> None:
        while self._crowd_is_behind:
            await asyncio.sleep(SEATS_HEAD_START_SECONDS)
            self._crowd_is_behind = False
            await wake_in_slices([watch.wake for watch in self.others])
        self._crowd_waker = None


class Watch:
    """One stream's hold on one table. Nothing is queued for it: it has a cursor, and asks what follows."""

    def __init__(self, watchers: "Watchers", watched: _WatchedTable, wake: Wake, cursor: str) -> None:
        self.wake = wake
        self.cursor = cursor
        self.update_size = 0  # of the last one, in bytes
        self.is_behind = False  # more of a backlog follows the last one
        self.cached = watched.cached
        self.attendance = watched.attendance
        self.refresh = watched.refresh
        self._watchers = watchers
        self._watched = watched
        self._player = ""  # while they have a seat
        self._past: Table | None = None  # what follows a cursor that is too old for the cached table
        self._shown: ViewPieces | None = None
        watched.others[self] = None

    @property
    def failure(self) -> ApiError | None:
        return self._watched.failure

    @property
    def is_followed(self) -> bool:
        return self._watched.is_followed

    @property
    def is_level(self) -> bool:
        """Whether the cursor is at the table's end, as far as this node knows."""
        table, head = self.cached.table, self.cached.dropped_at
        return self.cursor == (table.cursor if table else head and cursor_of(*head))

    @property
    def must_load(self) -> bool:
        """Whether the store must be read before the next update."""
        table = self.cached.table
        if table is None:
            return self.cached.dropped_at is not None and self.failure is None
        return self._past is None and self._needs_past(table)

    async def load(self, player: str) -> None:
        """Raises only StoreError. Take the update at once, since the table can be dropped again."""
        while self.must_load:
            if self.cached.table is None:
                await self.refresh(load=True)
            else:
                await self._load_past(player, self.cached.table.first_revision)

    async def _load_past(self, player: str, until: int) -> None:
        since, history = revision_in(self.cursor), self._watchers.writer.history
        with suppress(ApiError):  # the table is gone
            async with history.one_at_a_time(player):
                past = await history.load(self.cached.id, since, min(until, since + PAST_ENTRIES))
            self._past = past if past.revision_at(self.cursor) and past.revision > since else None
        if self._past is None:
            self.cursor = LOST_CURSOR

    def _needs_past(self, table: Table) -> bool:
        return table.is_too_old(self.cursor) and revision_in(self.cursor) >= table.reseated_at

    async def next_update(self, table: Table, viewer: Viewer, seat: int) -> tuple[bytes, bool]:
        """A WatchTableResponse with what follows the cursor, and whether it tells of the table's end."""
        self._sit("" if seat == SPECTATOR else viewer.player)
        past, self._past = self._past, None
        if past is not None and self._needs_past(table):
            encoder = TableEncoder(past)
            encoder.show(self.cached.summary(table), frozenset())
            data, self.cursor, _, speaker, self._shown = encoder.update(
                viewer._replace(views=False), seat, self.cursor, None, False
            )
            whole = False
        else:
            in_crowd = len(self._watched.others) > WOKEN_AT_ONCE
            encoder = encoder_for(self.cached, table, self.attendance.connected)
            data, self.cursor, whole, speaker, self._shown = encoder.update(
                viewer, seat, self.cursor, self._shown, in_crowd
            )
        self.update_size, self.is_behind, over = len(data), not whole, whole and table.result is not None
        if speaker is not None:
            del past, encoder  # a thousand streams may wait here
            data = await in_thread(partial(with_sentences, data, speaker))
        return data, over

    def close(self) -> None:
        self._sit("")
        del self._watched.others[self]
        self._watchers.forget_if_unwatched(self._watched)

    def _sit(self, player: str) -> None:
        if player == self._player:
            return
        watched, presence = self._watched, self._watchers.presence
        earlier, self._player = self._player, player
        del (watched.seated if earlier else watched.others)[self]
        (watched.seated if player else watched.others)[self] = None
        if earlier:
            presence.leave(watched.attendance, earlier)
        if player:
            presence.arrive(watched.attendance, player)


class Watchers:
    """All the watched tables of this node."""

    def __init__(self, writer: TableWriter, presence: Presence, store: StoreClient) -> None:
        self.writer = writer
        self.presence = presence
        self.store = store
        self.tasks = Tasks()
        self.listed: Counter[str] = Counter()  # by list's owner, the tables that its streams watch here
        self._tables: dict[str, _WatchedTable] = {}
        writer.on_change = self._table_changed
        presence.on_change = self._presence_changed

    def watch(self, table_id: str, wake: Wake, cursor: str) -> Watch:
        """`wake` is called whenever the table, its presence or its failure may have changed."""
        if table_id not in self._tables:
            self._tables[table_id] = _WatchedTable(self, table_id)
        return Watch(self, self._tables[table_id], wake, cursor)

    def renew_names(self, players: set[str]) -> None:
        """A new name is not in a table's log, so nothing else would wake its streams."""
        self.writer.forget_names(players)
        for watched in self._tables.values():
            if not players.isdisjoint(watched.cached.names):
                watched.renew_names()

    def spectators(self, table_id: str) -> int:
        return len(self._tables[table_id].others) if table_id in self._tables else 0

    def forget_if_unwatched(self, watched: _WatchedTable) -> None:
        if not watched.seated and not watched.others:
            self._tables.pop(watched.cached.id).close()

    def _table_changed(self, cached: CachedTable) -> None:
        if watched := self._tables.get(cached.id):
            watched.changed()

    def _presence_changed(self, table_id: str) -> None:
        if watched := self._tables.get(table_id):
            watched.wake()
