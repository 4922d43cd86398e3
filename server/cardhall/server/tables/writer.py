"""The one path by which tables are read and changed: catch up with the log, decide, commit, tell."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from cardhall.engines.errors import BadInput
from cardhall.server.identity.players import Players
from cardhall.server.jobs import JobRunner
from cardhall.server.runtime.errors import ApiError, Code, log_fault
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Entry, Head, StoreClient, Unconfirmed, confirmed_reads, random_id
from cardhall.server.tables import decisions
from cardhall.server.tables.cache import CachedTable, TableCache
from cardhall.server.tables.commits import Before, TableChange, commit_for
from cardhall.server.tables.entries import Created, Played, TableEntry, TimedOut
from cardhall.server.tables.history import CHUNK, History
from cardhall.server.tables.keys import log_key
from cardhall.server.tables.snapshots import SNAPSHOT_EVERY, shorten_and_snapshot
from cardhall.server.tables.state import GAME_FAULT, Table

T = TypeVar("T")
Decide = Callable[[Table, int], list[TableEntry]]  # gets the time as well
Answer = Callable[[CachedTable, Table], T]

MAX_ATTEMPTS = 50
LOOK_PATIENCE_SECONDS = 0.2


class _GameFault(Exception):
    """The game's code raised."""


def no_answer(cached: CachedTable, table: Table) -> None:
    return None


class TableWriter:
    """Owns the node's tables. It knows nothing of who lists or watches them: those subscribe."""

    def __init__(
        self, store: StoreClient, jobs: JobRunner, players: Players, metrics: Metrics, settings: Settings
    ) -> None:
        self.before_commit: list[Callable[[Commit, TableChange], None]] = []  # each may add to the commit
        self.on_change: Callable[[CachedTable], None] = lambda cached: None  # also after a failed commit
        self.cache = TableCache(settings.cache_events)
        self.history = History(store, metrics)
        self.tasks = Tasks()  # the changes under way, which a node finishes before it stops
        self._store = store
        self._jobs = jobs
        self._players = players
        self._metrics = metrics
        self._moves_of = cache(metrics.moves.labels)
        self._settings = settings
        metrics.cached_tables.set_function(lambda: len(self.cache.all))
        metrics.cached_events.set_function(lambda: self.cache.events)

    def forget_names(self, players: set[str]) -> None:
        for cached in self.cache.all.values():
            if not players.isdisjoint(cached.names):
                cached.names_are_stale = True

    async def read(self, table_id: str, answer: Answer[T]) -> T:
        """Answer from the table as the store has it now."""
        cached = self.cache.get(table_id)
        async with cached.lock:
            return answer(cached, await self._catch_up(cached))

    async def look(self, table_id: str, answer: Answer[T]) -> T:
        """As `read`, but replicas that lag do not hold it up. It may then show a move that they lack."""
        if not self._store.raw.awaits_replicas:
            return await self.read(table_id, answer)
        with suppress(TimeoutError, Unconfirmed):
            async with asyncio.timeout(LOOK_PATIENCE_SECONDS):
                return await self.read(table_id, answer)
        apart, table = CachedTable(table_id), await self.history.load(table_id)
        apart.table, apart.entry_ids = table, table.entry_ids
        await self._learn_names(apart, table)
        return answer(apart, table)

    async def refresh(self, cached: CachedTable) -> None:
        """Catch up, but load a table that was dropped for lack of room only if it has changed."""
        if (head := cached.dropped_at) is not None:
            tail = await self._store.read(log_key(cached.id), head.length - 1, 2)
            if [entry.id for entry in tail] == [head.id]:
                return
        await self.read(cached.id, no_answer)

    async def create(self, table_id: str, created: Created, players: Sequence[str] = ()) -> bool:
        """Start a table's log, with these players already in their seats. False if it exists."""
        return await self.tasks.shielded(self._create(self.cache.get(table_id), created, players))

    async def change(self, table_id: str, decide: Decide, answer: Answer[T], restate_jobs: bool = False) -> T:
        """Append what `decide` gives, and answer. A caller who goes away does not interrupt it."""
        return await self.tasks.shielded(self.change_in_task(table_id, decide, answer, restate_jobs))

    async def change_in_task(
        self, table_id: str, decide: Decide, answer: Answer[T], restate_jobs: bool = False
    ) -> T:
        """As `change`, for a caller that is itself one of `tasks`. With `restate_jobs` it always commits."""
        cached = self.cache.get(table_id)
        async with cached.lock:
            try:
                return answer(cached, await self._change(cached, decide, restate_jobs))
            except _GameFault:
                await self._change(cached, decisions.stop_for_fault)
                raise ApiError(Code.INTERNAL, "GAME_FAULT", GAME_FAULT.text) from None

    async def _change(self, cached: CachedTable, decide: Decide, restate_jobs: bool = False) -> Table:
        """Catch up, decide, commit and tell.

        The first attempt trusts the cached table, since the commit checks the log's head. An outcome that
        commits nothing has no such check, so it stands only after catching up.
        """
        table = cached.table
        for _ in range(MAX_ATTEMPTS):
            caught_up = table is None
            table = table or await self._catch_up(cached)
            overdue = [] if decide is decisions.stop_for_fault else await self._overdue(table)
            entries = overdue or self._decide(table, decide, caught_up)
            stands = caught_up
            if entries or (caught_up and restate_jobs):
                stands = await self._commit(cached, table, Before.of(table), entries)
            if stands and not overdue:
                return table
            table = None
        message = "too many are changing this table at once; try again"
        raise ApiError(Code.UNAVAILABLE, "TABLE_BUSY", message, 0.1)

    async def _create(self, cached: CachedTable, created: Created, players: Sequence[str]) -> bool:
        async with cached.lock:
            try:
                table = Table(cached.id, random_id(), created)
                return await self._commit(cached, table, Before(), decisions.opening(created, players))
            except _GameFault:
                table = Table(cached.id, random_id(), created)
                return await self._commit(
                    cached, table, Before(), decisions.stop_for_fault(table, created.at)
                )

    async def _overdue(self, table: Table) -> list[TableEntry]:
        """What the clocks decide before anything else: a credit for an outage, or that time is up."""
        deadline = decisions.next_deadline(table, self._settings)
        if deadline is None:
            return []
        (due, reason), now = deadline, now_ms()
        credit = table.clocks.set_back(now)
        if credit is None and (now >= due or table.deadline() or table.created.clock.match_time):
            outages = await self._jobs.outages(table.log.partition, afresh=now >= due)
            credit = table.clocks.owed(outages, due, now)
        if credit is not None:
            return [credit]
        return [decisions.time_out(table, now, reason)] if now >= due else []

    def _decide(self, table: Table, decide: Decide, may_refuse: bool) -> list[TableEntry]:
        try:
            return decide(table, now_ms())
        except (ApiError, BadInput):
            if may_refuse:
                raise
            return []
        except Exception as error:
            raise self._fault(table, error) from None

    def _fault(self, table: Table, error: Exception) -> _GameFault:
        game = table.created.game
        self._metrics.game_faults.labels(game).inc()
        log_fault("a game's code failed, so its table is stopped", error, table=table.id, game=game)
        return _GameFault()

    async def _commit(
        self, cached: CachedTable, table: Table, before: Before, entries: list[TableEntry]
    ) -> bool:
        """False if another node came first. The table moves first, since the commit follows from it."""
        kept = cached.table if cached.table is not table or not entries else None  # should the commit fail
        cached.table, cached.entry_ids, stored = None, table.entry_ids, False
        try:
            commit = self._apply(table, before, entries)
            if cached.names_are_stale or table.reshaped_at > before.head.length:
                await self._learn_names(cached, table)
            stored = await self._store.commit(commit)
        finally:
            self._publish(cached, table if stored else kept)
        if stored:
            self._count(table, entries)
        elif before.head.length:
            self._metrics.conflicts.inc()
        return stored

    def _apply(self, table: Table, before: Before, entries: list[TableEntry]) -> Commit:
        try:
            for entry in entries:
                table.apply(random_id(), entry)
            change = TableChange.of(table, before, entries)
            commit = commit_for(change, self._settings)
            if before.head.length // SNAPSHOT_EVERY < table.revision // SNAPSHOT_EVERY:
                commit.indexes += shorten_and_snapshot(table)
        except Exception as error:
            raise self._fault(table, error) from None
        for add_to in self.before_commit:
            add_to(commit, change)
        return commit

    def _publish(self, cached: CachedTable, table: Table | None) -> None:
        # To tell of a table that is only back in memory would have its watchers load it for ever.
        is_news = table is None or table.head != cached.dropped_at
        cached.table, cached.entry_ids, cached.dropped_at = table, table.entry_ids if table else [], None
        if table is not None:
            self.cache.keep(cached)
        if is_news:
            self.on_change(cached)

    async def _catch_up(self, cached: CachedTable) -> Table:
        """Bring the table level with its log: by the log's tail, or if need be from a snapshot."""
        table, key = cached.table, log_key(cached.id)
        tail: list[Entry] = []
        if table is not None:
            with confirmed_reads(False):  # only news needs to wait
                tail = await self._store.read(key, table.revision - 1, CHUNK)
            if not tail or tail[0].id != table.entry_ids[-1]:
                if table.result is None:
                    self._metrics.lost_tails.inc()
                    log.warning("the store has lost the end of a table's log", table=cached.id)
                table = None
        self._metrics.cache.labels("miss" if table is None else "hit").inc()
        if table is not None and len(tail) == 1:
            self.cache.touch(cached)
            await self._learn_names(cached, table)
            return table
        if table is not None:
            await self._confirm(cached, Head(table.revision + len(tail) - 1, tail[-1].id))
        cached.table, cached.entry_ids = None, []
        self.cache.forget(cached)
        if table is None or len(tail) == CHUNK:
            table = await self.history.load(cached.id)
            await self._confirm(cached, table.head)
        else:
            await self.history.apply(table, tail[1:])
        await self._learn_names(cached, table)
        self._publish(cached, table)
        return table

    async def _confirm(self, cached: CachedTable, head: Head) -> None:
        if self._store.raw.awaits_replicas and head.id != cached.announced:
            await self.history.confirm(cached.id, head)

    async def _learn_names(self, cached: CachedTable, table: Table) -> None:
        players = {*table.players, *table.reserved.values(), *table.next_players.values(), *table.decliners}
        players.discard("")
        if cached.names_are_stale or players != cached.names.keys():
            cached.names_are_stale = False
            cached.names = {player: await self._players.name(player) for player in players}

    def _count(self, table: Table, entries: list[TableEntry]) -> None:
        for entry in entries:
            if isinstance(entry, Played):
                self._moves_of(table.created.game).inc()
            elif isinstance(entry, TimedOut):
                self._metrics.timeouts.inc()
        if entries and table.result is not None:
            self._metrics.matches.labels(table.result.ending.reason.value).inc()
