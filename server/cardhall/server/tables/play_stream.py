"""Play: the moves and the updates of all one player's tables, in batches."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cardhall.engines.zones import SPECTATOR
from cardhall.server.errors import ApiError, as_api_error
from cardhall.server.limits import MAX_MOVES_IN_FLIGHT
from cardhall.server.metered_store import MeteredStore
from cardhall.server.store import StoreError, StoreUnavailable
from cardhall.server.streams import Signal
from cardhall.server.tables.following import RECHECK_SECONDS, RETRY_SECONDS, Following
from cardhall.server.tables.hall import Hall, no_answer
from cardhall.server.tables.room import Audience, Room, cursor_at
from cardhall.server.tables.shelves import Shelves, live_key
from cardhall.server.tasks import Tasks
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, Refusal, TableMove

MAX_UPDATES_IN_BATCH = 200
RELIST_SECONDS = 0.02  # the least time between two readings of the shelf


@dataclass
class _Followed:
    room: Room
    wake: Callable[[], None]
    cursor: str
    checked: bool = False  # against the store: until then, the cached table may be behind the client
    made: TableMove | None = None  # stored, but not yet told of
    introduced: bool = False  # whether the stream has told of the seat
    abandoned: bool = False  # off the shelf again, with no seat taken


def _refusal(move: TableMove, error: ApiError) -> Refusal:
    return Refusal(
        move=move, code=error.code.name, reason=error.reason, message=error.message, phrase=error.phrase
    )


@dataclass
class PlayStream:
    hall: Hall
    shelves: Shelves
    following: Following
    store: MeteredStore
    play_move: Callable[[TableMove], Awaitable[None]]
    audience: Audience
    signal: Signal

    def __post_init__(self) -> None:
        self._followed: dict[str, _Followed] = {}
        self._done: set[str] = set()  # still on the shelf, but with nothing more to tell
        self._changed: dict[str, None] = {}  # in order of arrival
        self._refusals: list[Refusal] = []
        self._room_for_moves = asyncio.Semaphore(MAX_MOVES_IN_FLIGHT)
        self._tasks = Tasks()

    async def run(
        self, first: PlayRequest, rest: AsyncIterator[PlayRequest], cursors: Mapping[str, str]
    ) -> AsyncGenerator[PlayResponse]:
        try:
            for table_id, cursor in cursors.items():
                self._follow(table_id, cursor)
            await self._read_shelf()
            self._tasks.start(self._watch_shelf())
            self._tasks.start(self._take_moves(first, rest))
            yield self._batch()
            while True:
                if not self._changed and not self._refusals and not await self.signal.wait():
                    yield PlayResponse()
                self.signal.check()
                batch = self._batch()
                if batch.updates or batch.refusals:
                    yield batch
        finally:
            for table_id in list(self._followed):
                self._drop(table_id)
            await self._tasks.stop()

    def _follow(self, table_id: str, cursor: str = "") -> None:
        followed = self._followed[table_id] = _Followed(
            self.hall.room(table_id), partial(self._mark, table_id), cursor
        )
        self.following.add(followed.room, followed.wake, seated=True)
        self._tasks.start(self._check(followed))

    async def _check(self, followed: _Followed) -> None:
        while not followed.checked:
            try:
                await self.hall.read(followed.room.id, no_answer)
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception as error:
                followed.room.failure = as_api_error(error)
            followed.checked = True
        followed.wake()

    def _drop(self, table_id: str) -> None:
        followed = self._followed.pop(table_id)
        self.following.remove(followed.room, followed.wake)

    def _mark(self, table_id: str) -> None:
        self._changed[table_id] = None
        self.signal.wake()

    async def _read_shelf(self) -> None:
        live = await self.shelves.live_ids(self.audience.player)
        for table_id in live:
            if table_id in self._followed:
                self._followed[table_id].abandoned = False
            elif table_id not in self._done:
                self._follow(table_id)
        self._done.intersection_update(live)
        for table_id in {key for key, followed in self._followed.items() if not followed.introduced} - set(
            live
        ):
            if self._followed[table_id].room.failure is not None or not self._followed[table_id].cursor:
                self._followed[table_id].abandoned = True
                self._mark(table_id)

    async def _watch_shelf(self) -> None:
        stale = asyncio.Event()
        while True:
            with suppress(StoreError):
                async with self.store.listen(live_key(self.audience.player), lambda _: stale.set()):
                    while True:
                        stale.clear()
                        await self._read_shelf()
                        await asyncio.sleep(RELIST_SECONDS)
                        with suppress(TimeoutError):
                            await asyncio.wait_for(stale.wait(), RECHECK_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)

    async def _take_moves(self, request: PlayRequest | None, rest: AsyncIterator[PlayRequest]) -> None:
        try:
            while request is not None:
                for move in request.moves:
                    await self._room_for_moves.acquire()
                    self._tasks.start(self._make(move))
                request = await anext(rest, None)
        except ApiError as error:
            self.signal.end(error)

    async def _make(self, move: TableMove) -> None:
        try:
            await self.play_move(move)
            self._room_for_moves.release()
            if followed := self._followed.get(move.table_id):
                followed.made = move
                followed.wake()
        except Exception as caught:  # its place is free again once the refusal is sent
            self._refusals.append(_refusal(move, as_api_error(caught)))
            self.signal.wake()

    def _batch(self) -> PlayResponse:
        batch = PlayResponse(refusals=self._refusals)
        for _ in self._refusals:
            self._room_for_moves.release()
        self._refusals = []
        for table_id in list(self._changed)[:MAX_UPDATES_IN_BATCH]:
            del self._changed[table_id]
            followed = self._followed.get(table_id)
            if followed is not None and not self._tell(batch, followed):
                self._drop(table_id)
                if followed.room.table is not None and not followed.abandoned:
                    self._done.add(table_id)
        return batch

    def _tell(self, batch: PlayResponse, followed: _Followed) -> bool:
        """Add a table's news to the batch, and say whether there can be more."""
        room, table = followed.room, followed.room.table
        if not followed.checked:
            return True
        # A table may be on the shelf before it exists; any other failure is the caller's to know.
        if table is None and room.failure and (followed.cursor or room.failure.reason != "UNKNOWN_TABLE"):
            batch.refusals.append(_refusal(TableMove(table_id=room.id), room.failure))
            if room.failure.reason != "UNKNOWN_TABLE":
                self._done.add(room.id)
            return False
        if table is None or not room.settled:
            return room.failure is None or not followed.abandoned
        made, followed.made = followed.made, None
        if made is not None and table.turn <= made.turn:  # a failover lost it, and no update would say so
            batch.refusals.append(_refusal(made, as_api_error(StoreUnavailable())))
        seat = table.viewer(self.audience.player)
        if seat == SPECTATOR and not followed.introduced:
            return table.result is None and not followed.abandoned  # the shelf hears of a seat first
        if followed.introduced and followed.cursor == cursor_at(table, table.revision):
            return True
        if not followed.introduced:
            batch.joined.add(table=room.summary(table), seat=seat)
        update = batch.updates.add(table_id=table.id)
        whole = room.write_update(update, table, self.audience, followed.cursor)
        followed.cursor, followed.introduced = update.cursor, seat != SPECTATOR
        if not whole:
            self._mark(table.id)
        elif seat == SPECTATOR:
            followed.cursor = ""
        return not whole or table.result is None
