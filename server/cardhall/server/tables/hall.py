"""The one path by which tables are read and changed: catch up with the log, decide, commit, tell."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar
from weakref import WeakValueDictionary

from cardhall.engines.errors import BadInput, UnknownGame
from cardhall.engines.rules.sheet import Reason
from cardhall.server.due import DueWork
from cardhall.server.errors import ApiError, Code, log_fault
from cardhall.server.logs import log
from cardhall.server.metered_store import MeteredStore, now_ms
from cardhall.server.metrics import Metrics
from cardhall.server.players import Players
from cardhall.server.settings import Settings
from cardhall.server.store import Conflict, Entry, Head, random_id
from cardhall.server.tables import decisions
from cardhall.server.tables.commits import Before, commit_for
from cardhall.server.tables.entries import (
    Created,
    Ended,
    Played,
    Sat,
    Started,
    TableEntry,
    TimedOut,
    read_entry,
)
from cardhall.server.tables.keys import no_such_table
from cardhall.server.tables.room import Room
from cardhall.server.tables.room_cache import RoomCache
from cardhall.server.tables.table import GAME_FAULT, Table
from cardhall.server.tasks import Tasks

T = TypeVar("T")
Decide = Callable[[Table, int], list[TableEntry]]  # gets the time as well
Answer = Callable[[Room, Table], T]

MAX_ATTEMPTS = 50
ENTRIES_BETWEEN_PAUSES = 200  # so that replaying a long log delays no other table


class GameMissing(ApiError):
    """This node lacks the table's game. Another node may have it."""

    def __init__(self, created: Created, head: Head) -> None:
        message = f"this node does not have the game {created.game!r}, revision {created.revision}"
        super().__init__(Code.FAILED_PRECONDITION, "GAME_NOT_INSTALLED", message)
        self.head = head


class _GameFault(Exception):
    """The game's code raised."""


def no_answer(room: Room, table: Table) -> None:
    return None


class Hall:
    def __init__(
        self, store: MeteredStore, due: DueWork, players: Players, metrics: Metrics, settings: Settings
    ) -> None:
        self.changes = Tasks()
        self._store = store
        self._due = due
        self._players = players
        self._metrics = metrics
        self._moves_of = cache(metrics.moves.labels)
        self._settings = settings
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()  # the cached, and those in use
        self._cache = RoomCache(settings.cache_events)
        metrics.cached_tables.set_function(lambda: len(self._rooms))

    def room(self, table_id: str) -> Room:
        room = self._rooms.get(table_id)
        if room is None:
            room = self._rooms[table_id] = Room(table_id)
        return room

    def forget(self, table_id: str) -> None:
        self._cache.forget(table_id)

    def forget_names(self, players: set[str]) -> None:
        for room in self._rooms.values():
            if not players.isdisjoint(room.names):
                room.names_stale = True

    async def read(self, table_id: str, answer: Answer[T]) -> T:
        """Answer from the table as the store has it now."""
        room = self.room(table_id)
        async with room.lock:
            return answer(room, await self._catch_up(room))

    async def change(self, table_id: str, decide: Decide, answer: Answer[T], restate_jobs: bool = False) -> T:
        """Append what `decide` gives, and answer. A caller who goes away does not interrupt it."""
        change = self.change_in_task(table_id, decide, answer, restate_jobs)
        return await asyncio.shield(self.changes.start(change))

    async def create(self, table_id: str, created: Created, players: Sequence[str] = ()) -> None:
        """Start a table's log, with these players already in their seats. Raises Conflict if it exists."""
        await asyncio.shield(self.changes.start(self._create(self.room(table_id), created, players)))

    async def _create(self, room: Room, created: Created, players: Sequence[str]) -> None:
        async with room.lock:
            opening: list[TableEntry] = [
                Sat(at=created.at, seat=seat, player=player) for seat, player in enumerate(players) if player
            ]
            if len(opening) == created.bots.count(""):
                opening.append(Started(at=created.at))
            try:
                await self._append(room, Table(room.id, random_id(), created), opening, new=True)
            except _GameFault:
                await self._append(room, Table(room.id, random_id(), created), _stopped(created.at), new=True)

    async def change_in_task(
        self, table_id: str, decide: Decide, answer: Answer[T], restate_jobs: bool = False
    ) -> T:
        """As `change`, for a caller that is itself a task of `changes`, which nobody interrupts."""
        room = self.room(table_id)
        async with room.lock:
            fresh = room.table is None
            faulty = False
            for _ in range(MAX_ATTEMPTS):
                table = await self._catch_up(room) if fresh or room.table is None else room.table
                try:
                    alarm = [] if faulty else await self._alarm(room, table)
                    entries = alarm or self._decide(table, _stop if faulty else decide)
                    if entries or (fresh and restate_jobs):
                        await self._append(room, table, entries)
                    if faulty:
                        break
                    if (entries and not alarm) or (fresh and not entries):
                        return answer(room, table)
                except (ApiError, BadInput):
                    if fresh:  # a refusal, like any answer that commits nothing, needs the store's head
                        raise
                except _GameFault:
                    faulty = True
                except Conflict:
                    self._metrics.conflicts.inc()
                fresh = True
        if faulty:
            raise ApiError(Code.INTERNAL, "GAME_FAULT", GAME_FAULT.text)
        raise ApiError(
            Code.UNAVAILABLE, "TABLE_BUSY", "too many are changing this table at once; try again", 0.1
        )

    async def _alarm(self, room: Room, table: Table) -> list[TableEntry]:
        """What the clocks have to say before anything else: a credit for an outage, or that time is up."""
        alarm = decisions.next_alarm(table, self._settings)
        if alarm is None:
            return []
        (due, reason), now = alarm, now_ms()
        if now >= due or table.deadline() or table.created.clock.match_time:
            credit = table.clocks.owed(await self._due.outages(room.key.partition), due, now)
            if credit is not None:
                return [credit]
        return [decisions.ring(table, now, reason)] if now >= due else []

    def _decide(self, table: Table, decide: Decide) -> list[TableEntry]:
        try:
            return decide(table, now_ms())
        except (ApiError, BadInput):
            raise
        except Exception as error:
            raise self._fault(table, error) from None

    def _fault(self, table: Table, error: Exception) -> _GameFault:
        self._metrics.game_faults.labels(table.created.game).inc()
        log_fault(
            "a game's code failed, so its table is stopped", error, table=table.id, game=table.created.game
        )
        return _GameFault()

    async def _append(self, room: Room, table: Table, entries: list[TableEntry], new: bool = False) -> None:
        """The jobs to set follow from the new state, so the table moves first and is dropped on failure."""
        before = Before() if new else Before.of(table)
        room.settled = False
        try:
            try:
                for entry in entries:
                    table.apply(random_id(), entry)
                logged = [table.created, *entries] if new else entries
                commit = commit_for(table, before, logged, self._settings)
            except Exception as error:
                raise self._fault(table, error) from None
            if room.names_stale or table.reshaped_at > before.head.length:
                await self._learn_names(room, table)
            await self._due.commit(commit)
            room.table, room.failure = table, None
        except BaseException:
            if room.table is table and entries:
                room.table = None
            room.stale.set()
            raise
        finally:
            room.settled = True
            room.wake_followers()  # after a failure too, for those who came while it was unsettled
        self._count(table, entries)
        self._cache.keep(room)

    async def _catch_up(self, room: Room) -> Table:
        """Bring the room's table level with the log: by its tail, or if need be from its start."""
        table = room.table
        tail: list[Entry] = []
        if table is not None:
            tail = await self._store.read_to_end(room.key, table.revision - 1)
            if not tail or tail[0].id != table.entry_ids[-1]:
                if table.result is None:
                    self._metrics.lost_tails.inc()
                    log.warning("the store has lost the end of a table's log", table=room.id)
                table = None
        self._metrics.cache.labels("miss" if table is None else "hit").inc()
        if table is not None and len(tail) == 1:
            self._cache.touch(room.id)
            await self._learn_names(room, table)
            return table
        room.table = None
        if table is None:
            tail = await self._store.read_to_end(room.key, 0)
            table = self._open(room, tail)
        for count, entry in enumerate(tail[1:], 1):
            try:
                table.apply(entry.id, read_entry(entry.data))
            except BadInput as error:  # its text may name a hidden card
                raise RuntimeError("the log does not replay") from error
            if count % ENTRIES_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)
        await self._learn_names(room, table)
        room.table, room.failure = table, None
        self._cache.keep(room)
        room.wake_followers()
        return table

    def _open(self, room: Room, entries: list[Entry]) -> Table:
        if not entries:
            self.forget(room.id)
            raise no_such_table(room.id)
        created = read_entry(entries[0].data)
        assert isinstance(created, Created)
        try:
            return Table(room.id, entries[0].id, created)
        except UnknownGame:
            raise GameMissing(created, Head(len(entries), entries[-1].id)) from None

    async def _learn_names(self, room: Room, table: Table) -> None:
        players = {*table.players, *table.reserved.values(), *table.next_players.values(), *table.decliners}
        players.discard("")
        if room.names_stale or players != room.names.keys():
            room.names_stale = False
            room.learn({player: await self._players.name(player) for player in players})

    def _count(self, table: Table, entries: list[TableEntry]) -> None:
        for entry in entries:
            if isinstance(entry, Played):
                self._moves_of(table.created.game).inc()
            elif isinstance(entry, TimedOut):
                self._metrics.timeouts.inc()
        if entries and table.result is not None:
            self._metrics.matches.labels(table.result.ending.reason.value).inc()


def _stopped(now: int) -> list[TableEntry]:
    return [Ended(at=now, reason=Reason.ABORTED, game_fault=True)]


def _stop(table: Table, now: int) -> list[TableEntry]:
    return _stopped(now) if table.result is None else []
