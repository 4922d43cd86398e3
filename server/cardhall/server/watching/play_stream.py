"""Play: the moves and the updates of all one player's tables, in batches."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from functools import partial

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.errors import ApiError, as_api_error
from cardhall.server.runtime.limits import MAX_MOVES_IN_FLIGHT
from cardhall.server.runtime.store_errors import Unreadable
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.runtime.work import step_is_long
from cardhall.server.store import StoreUnavailable
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.messages import refusal_of
from cardhall.server.tables.state import Table
from cardhall.server.tables.writer import Answer
from cardhall.server.watching.encoding import Viewer, as_play_response
from cardhall.server.watching.list_watch import ListedTable, ListWatch
from cardhall.server.watching.watchers import Watchers
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, Refusal, Seating, TableMove

# A stream of many tables lets news gather, since a message costs more than an update in it.
GATHER_SECONDS_PER_TABLE, MOST_GATHER_SECONDS = 0.000_05, 0.005


class PlayStream:
    """One Play stream. Its moves are made side by side, and its news goes out as the reader takes it."""

    def __init__(
        self,
        watchers: Watchers,
        lists: TableLists,
        play_move: Callable[[TableMove, Answer[None]], Awaitable[None]],  # awaited in a task of the writer's
        viewer: Viewer,
        signal: StreamSignal,
    ) -> None:
        self.watchers, self.play_move, self.viewer, self.signal = watchers, play_move, viewer, signal
        self._player = viewer.player
        self._made: dict[str, TableMove] = {}  # stored, but not yet told of
        self._refusals: list[Refusal] = []
        self._news: list[bytes] = []  # the pieces of the batch in hand
        self._room_for_moves = asyncio.Semaphore(MAX_MOVES_IN_FLIGHT)
        self._tasks = Tasks()
        can_wait = None if viewer.views else self._is_anothers_turn
        self._list = ListWatch(
            watchers, viewer.player, partial(lists.live_ids, viewer.player), signal, can_wait
        )

    def _is_anothers_turn(self, table: Table) -> bool:
        """A bot that asks for no views has no use for news before its own turn."""
        return table.to_act != NONE and table.players[table.to_act] != self._player

    async def open(
        self, first: PlayRequest, rest: AsyncIterator[PlayRequest], cursors: Mapping[str, str]
    ) -> bytes:
        """Gives the first PlayResponse. Call `aclose` whether or not this succeeds."""
        await self._list.open(cursors)
        self._tasks.start(self._take_moves(first, rest))
        return await self._batch()

    async def next_batch(self) -> bytes:
        """An empty one is a heartbeat."""
        while self._list.changed or self._refusals or await self.signal.wait():
            gather = min(MOST_GATHER_SECONDS, GATHER_SECONDS_PER_TABLE * len(self._list.tables))
            if (wait := self.signal.quiet_since + gather - time.monotonic()) >= 0.001:  # no timer is finer
                await asyncio.sleep(wait)
            self.signal.check()
            if batch := await self._batch():
                return batch
        return b""

    async def aclose(self) -> None:
        try:
            await self._list.aclose()
        finally:
            await self._tasks.stop()

    async def _take_moves(self, request: PlayRequest | None, rest: AsyncIterator[PlayRequest]) -> None:
        try:
            while request is not None:
                for move in request.moves:
                    await self._room_for_moves.acquire()
                    self.watchers.writer.tasks.start(self._make(move))
                    if step_is_long():
                        await asyncio.sleep(0)
                request = await anext(rest, None)
        except ApiError as error:
            self.signal.end(error)

    async def _make(self, move: TableMove) -> None:
        try:
            await self.play_move(move, partial(self._stored, move))
            self._room_for_moves.release()
        except Unreadable as error:
            self.signal.end(as_api_error(error))
        except Exception as caught:  # its place is free again once the refusal is sent
            self._refusals.append(refusal_of(move, as_api_error(caught)))
            self.signal.wake()

    def _stored(self, move: TableMove, cached: CachedTable, table: Table) -> None:
        if listed := self._list.tables.get(table.id):
            self._made[table.id] = move
            listed.watch.wake()

    async def _batch(self) -> bytes:
        """A PlayResponse."""
        if self._refusals:
            self._add(refusals=self._refusals)
            for _ in self._refusals:
                self._room_for_moves.release()
            self._refusals = []
        await self._list.take_news(self._tell, self._refuse)
        news, self._news = self._news, []
        return b"".join(news)

    def _add(self, refusals: Iterable[Refusal] = (), joined: Iterable[Seating] = ()) -> None:
        self._news.append(PlayResponse(refusals=refusals, joined=joined).SerializeToString())

    def _refuse(self, table_id: str, error: ApiError) -> None:
        self._made.pop(table_id, None)
        self._add(refusals=[refusal_of(TableMove(table_id=table_id), error)])

    async def _tell(self, listed: ListedTable, table: Table) -> bool:
        watch, made = listed.watch, self._made.pop(table.id, None)
        if made is not None and table.turn <= made.turn:  # a failover lost it, and no update would say so
            self._add(refusals=[refusal_of(made, as_api_error(StoreUnavailable()))])
        seat = table.viewer(self._player)
        if not listed.introduced:
            if seat == SPECTATOR:
                return table.result is None and not listed.abandoned  # the list hears of a seat first
            self._add(joined=[Seating(table=watch.cached.summary(table), seat=seat)])
        elif watch.cursor == table.cursor:
            return True
        data, over = await watch.next_update(table, self.viewer, seat)
        self._news.append(as_play_response(table.id, data))
        listed.introduced = seat != SPECTATOR
        if watch.is_behind:
            watch.wake()
        elif seat == SPECTATOR:
            watch.cursor = ""
        return not over
