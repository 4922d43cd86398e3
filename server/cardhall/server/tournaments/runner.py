"""Keeps tournaments in the store, and moves each on by a job, which any node may run."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cardhall.engines.errors import UnknownGame
from cardhall.server.archive.queue import ArchiveQueue
from cardhall.server.feed import notices
from cardhall.server.feed.log import Feed
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.listings.paging import member_for
from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread, metered, work_for
from cardhall.server.settings import Settings
from cardhall.server.store import (
    Append,
    Commit,
    Entry,
    LeaveToOthers,
    StoreClient,
    StoreError,
    Transaction,
    random_id,
)
from cardhall.server.tables.history import GameMissing
from cardhall.server.tournaments import commands, keys, progress, rounds
from cardhall.server.tournaments.archiving import TournamentSource
from cardhall.server.tournaments.messages import tournament_message
from cardhall.server.tournaments.ranking import finished_rounds
from cardhall.server.tournaments.reader import TournamentReader
from cardhall.server.tournaments.state import Board, Tournament
from cardhall.server.tournaments.storage import is_large, read_tournament, stored_form
from cardhall.server.tournaments.tables import BoardTables
from cardhall.v1 import table_pb2

T = TypeVar("T")
CHECK_MS = 5_000  # how often all live tables are looked at, in case one's report was lost


class TournamentRunner:
    """Each change of a tournament reads its record, alters it, and commits under an optimistic lock."""

    def __init__(
        self, tables: BoardTables, feed: Feed, queue: ArchiveQueue, store: StoreClient, settings: Settings
    ) -> None:
        self.reader = TournamentReader(store)
        self._tables = tables
        self._allowances = tables.lists.allowances
        self._feed = feed
        self._queue = queue
        self._store = store
        self._settings = settings
        self._locks: WeakValueDictionary[str, FairLock] = WeakValueDictionary()

    async def create(self, tournament: Tournament) -> Tournament:
        """Gives the one that has this id, which may be an earlier one."""
        if earlier := await self.reader.find(tournament.id):
            return earlier
        if tournament.organiser:
            await self._allowances.claim_tournament(tournament.organiser, tournament.id, self._is_over)
        key = keys.state_key(tournament.id)
        await self._store.commit(
            await self._save(Commit(key.partition, expects={key.name: None}), tournament)
        )
        return await self.reader.read(tournament.id)

    async def _is_over(self, tournament_id: str) -> bool | None:
        tournament = await self.reader.find(tournament_id)
        return tournament.is_over if tournament else None

    async def start(self, tournament: Tournament, round_number: int, bots: list[str]) -> Tournament:
        """A player's tournament gets its tables from that player's limit, for as long as it runs."""
        organiser, start = tournament.organiser, partial(commands.start, round_number=round_number, bots=bots)
        if not organiser or tournament.status != "open":
            return (await self.change(tournament.id, start))[0]
        claim = partial(self._allowances.claim_tables, organiser, tournament.id)
        wanted = progress.tables_wanted(tournament, len(bots))
        allowed = await claim(wanted, await self._tables.lists.room(organiser))
        if not allowed:
            raise self._tables.lists.too_many_tables()
        try:
            return (await self.change(tournament.id, partial(start, tables_allowed=allowed)))[0]
        except ApiError:
            await claim(0, 0)
            raise

    async def expel(self, tournament_id: str, player: str) -> None:
        tournament = await self.reader.find(tournament_id)
        if tournament is not None and tournament.organiser == player:
            await self.change(tournament_id, commands.cancel)

    async def change(self, tournament_id: str, command: Callable[[Tournament], T]) -> tuple[Tournament, T]:
        """The command runs in a thread, since pairing a large field takes a while."""
        key = keys.state_key(tournament_id)

        async def decide(commit: Transaction) -> tuple[Tournament, T]:
            stored = await commit.get(key)
            if stored is None:
                raise keys.no_such_tournament(tournament_id)
            tournament = await read_tournament(stored)
            answer = await in_thread(partial(command, tournament))
            if await stored_form(tournament) != stored:  # so that a stranger's call keeps none alive
                tournament.touched_at = now_ms()
                await self._save(commit, tournament, due=now_ms())
            return tournament, answer

        async with self._locks.setdefault(tournament_id, FairLock()):
            return await self._store.transact(key.partition, decide)

    async def exists(self, tournament_id: str) -> bool:
        return await self._store.get(keys.state_key(tournament_id)) is not None

    async def erase(self, tournament_id: str, player: str) -> None:
        if await self.exists(tournament_id):
            await self.change(tournament_id, lambda tournament: commands.erase(tournament, player))

    async def report(self, table: table_pb2.Table) -> None:
        """A finished table tells its tournament, if it has one."""
        if tournament_id := table.board.tournament_id:
            ended, job = keys.ended_key(tournament_id), kinds.ADVANCE_TOURNAMENT.at(now_ms(), tournament_id)
            await self._store.commit(
                Commit(ended.partition, indexes=[(ended.name, table.id)], schedules=[job])
            )

    async def is_in_play(self, board: table_pb2.BoardPlace) -> bool:
        """Whether some table of the board has yet to end."""
        tournament = await self.reader.find(board.tournament_id)
        boards = [each for each in tournament.open_boards if each.label == board.label] if tournament else []
        return not all(each.is_over for each in boards)

    async def advance(self, run: JobRun, tournament_id: str) -> None:
        more, organiser = True, await self.reader.organiser(tournament_id)
        await work_for(organiser, Lane.STREAM)
        while more:
            async with self._locks.setdefault(tournament_id, FairLock()):
                try:
                    more = await self._store.transact(run.partition, partial(self._step, tournament_id))
                except (UnknownGame, GameMissing):  # the checks of the second are for another partition
                    raise LeaveToOthers from None
            # The step has set the job anew, perhaps over a report that came meanwhile.
            more = more or bool(await self._store.count(keys.ended_key(tournament_id)))

    async def _step(self, tournament_id: str, commit: Transaction) -> bool:
        """One commit's worth of progress. True if more can be made at once."""
        key, ended, now = keys.state_key(tournament_id), keys.ended_key(tournament_id), now_ms()
        stored, reported = await commit.get(key), await self._store.all_members(ended)
        tournament = None if stored is None else await read_tournament(stored)
        commit.unindexes += [(ended.name, table_id) for table_id in reported]
        if tournament is None or (tournament.has_ended and now >= self._due_time(tournament)):
            if tournament is not None and await self._queue.holds_any_until(tournament.touched_at + CHECK_MS):
                commit.schedules.append(kinds.ADVANCE_TOURNAMENT.at(now + CHECK_MS, tournament_id))
                return False  # the archive may not have it yet
            commit.deletes.append(key.name)
            commit.drops_logs.append(keys.results_key(tournament_id).name)
            commit.cancels.append(kinds.ADVANCE_TOURNAMENT.of(tournament_id))
            return False
        if tournament.has_ended and not tournament.end_told:
            await self._feed.post(notices.tournament_finished(tournament_message(tournament, False), now))
            if tournament.organiser:
                await self._allowances.release(tournament.organiser, tournament.id)
            tournament.end_told = True
        reachable = await self._follow_tables(tournament, set(reported), now)
        boards = list(tournament.open_boards)
        closed = await self._move_on(tournament, now)
        still_open = {board.label for board in tournament.open_boards}
        await gather([self._tables.tell_of_results(b) for b in boards if b.label not in still_open])
        await self._save(commit, tournament)
        if entries := [Entry(random_id(), board.to_stored(exclude_defaults=True)) for board in closed]:
            commit.appends.append(Append(keys.results_key(tournament_id).name, None, entries))
        return reachable and _has_work(tournament)

    async def _follow_tables(self, tournament: Tournament, reported: set[str], now: int) -> bool:
        """False if some tables' shard is away. The others go on, and those are tried at the next check."""
        check_all = now >= tournament.checked_at + CHECK_MS
        tournament.checked_at = now if check_all else tournament.checked_at
        steps = []
        for board, table in tournament.live_tables():
            if table.status == "aborting":
                steps.append(self._tables.abort(tournament, board, table))
            elif table.status == "unmade":
                steps.append(self._tables.make(tournament, board, table, table.id in reported))
            elif check_all or table.id in reported:
                steps.append(self._tables.look_at(tournament, board, table))
        failures = [
            failure
            for failure in await asyncio.gather(*map(metered, steps), return_exceptions=True)
            if failure
        ]
        for failure in failures:
            if not isinstance(failure, StoreError):
                raise failure
        return not failures

    async def _move_on(self, tournament: Tournament, now: int) -> list[Board]:
        if tournament.open_boards and (tournament.live_tables() or tournament.status != "paused"):
            tournament.touched_at = now
        elif not tournament.is_over and now >= self._due_time(tournament):
            progress.stop(tournament, cancelled=True)
            tournament.touched_at = now
        closed = await _apply(progress.close_boards, tournament)
        while tournament.status == "running":
            await _apply(progress.begin_tables, tournament)
            if finished_rounds(tournament) < tournament.round:
                break
            if not rounds.has_another(tournament):
                progress.stop(tournament, cancelled=False)
            elif tournament.rules.club:
                tournament.status = "between_rounds"
            else:
                await in_thread(partial(rounds.begin_next, tournament))
        return closed

    def _due_time(self, tournament: Tournament) -> int:
        """When to look again: at its tables, or to cancel it as abandoned, or to delete it."""
        if tournament.live_tables():
            return max(tournament.checked_at, now_ms() - CHECK_MS // 2) + CHECK_MS
        wait = self._settings.retention if tournament.is_over else self._settings.idle_timeout
        return tournament.touched_at + int(wait * 1000)

    async def _save(self, commit: Commit, tournament: Tournament, due: int | None = None) -> Commit:
        key, member = keys.state_key(tournament.id), member_for(tournament.created_at, tournament.id)
        due = due or min(self._due_time(tournament), now_ms() + CHECK_MS if _has_work(tournament) else 2**53)
        places = [
            (keys.LIVE_TOURNAMENTS, member),
            *[(keys.LISTED_TOURNAMENTS, member)] * tournament.rules.listed,
        ]
        (commit.unindexes if tournament.is_over else commit.indexes).extend(places)
        commit.puts[key.name] = await stored_form(tournament)
        commit.schedules.append(kinds.ADVANCE_TOURNAMENT.at(due, tournament.id))
        commit.notifies.append(key.name)
        if tournament.has_ended:
            self._queue.note(commit, TournamentSource.kind, tournament.id)
        return commit


async def _apply(step: Callable[[Tournament], T], tournament: Tournament) -> T:
    return await in_thread(partial(step, tournament)) if is_large(tournament) else step(tournament)


def _has_work(tournament: Tournament) -> bool:
    """Whether a table is to be made or aborted, a board to be closed, or the end to be told."""
    boards = tournament.open_boards
    if tournament.has_ended and not tournament.end_told:
        return True
    if any(table.status in ("unmade", "aborting") for board in boards for table in board.tables):
        return True
    in_order = tournament.rules.sequential_test is not None and not tournament.is_over
    return any(board.is_over for board in boards[: 1 if in_order else None])
