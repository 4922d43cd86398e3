"""Play: the moves and the updates of all one player's tables, in batches."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from cardhall.engines.zones import SPECTATOR
from cardhall.server.errors import ApiError, as_api_error
from cardhall.server.limits import MAX_MOVES_IN_FLIGHT
from cardhall.server.store import StoreUnavailable
from cardhall.server.streams import Signal
from cardhall.server.tables.followed_shelf import Followed, FollowedShelf
from cardhall.server.tables.room import Audience, cursor_at
from cardhall.server.tables.table import Table
from cardhall.server.tables.tables import Tables
from cardhall.server.tasks import Tasks
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, Refusal, TableMove


def refusal_of(move: TableMove, error: ApiError) -> Refusal:
    return Refusal(
        move=move, code=error.code.name, reason=error.reason, message=error.message, phrase=error.phrase
    )


@dataclass
class PlayStream:
    tables: Tables
    play_move: Callable[[TableMove], Awaitable[None]]
    audience: Audience
    signal: Signal

    def __post_init__(self) -> None:
        player = self.audience.player
        self._shelf = FollowedShelf(
            self.tables, player, partial(self.tables.shelves.live_ids, player), self.signal
        )
        self._made: dict[str, TableMove] = {}  # stored, but not yet told of
        self._refusals: list[Refusal] = []
        self._room_for_moves = asyncio.Semaphore(MAX_MOVES_IN_FLIGHT)
        self._tasks = Tasks()

    async def run(
        self, first: PlayRequest, rest: AsyncIterator[PlayRequest], cursors: Mapping[str, str]
    ) -> AsyncGenerator[PlayResponse]:
        try:
            async with self._shelf.open(cursors):
                self._tasks.start(self._take_moves(first, rest))
                yield self._batch()
                while True:
                    if not self._shelf.changed and not self._refusals and not await self.signal.wait():
                        yield PlayResponse()
                    self.signal.check()
                    batch = self._batch()
                    if batch.updates or batch.refusals:
                        yield batch
        finally:
            await self._tasks.stop()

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
            if followed := self._shelf.followed.get(move.table_id):
                self._made[move.table_id] = move
                followed.wake()
        except Exception as caught:  # its place is free again once the refusal is sent
            self._refusals.append(refusal_of(move, as_api_error(caught)))
            self.signal.wake()

    def _batch(self) -> PlayResponse:
        batch = PlayResponse(refusals=self._refusals)
        for _ in self._refusals:
            self._room_for_moves.release()
        self._refusals = []
        self._shelf.take_news(partial(self._tell, batch), partial(self._refuse, batch))
        return batch

    def _refuse(self, batch: PlayResponse, table_id: str, error: ApiError) -> None:
        self._made.pop(table_id, None)
        batch.refusals.append(refusal_of(TableMove(table_id=table_id), error))

    def _tell(self, batch: PlayResponse, followed: Followed, table: Table) -> bool:
        room, player, made = followed.room, self.audience.player, self._made.pop(table.id, None)
        if made is not None and table.turn <= made.turn:  # a failover lost it, and no update would say so
            batch.refusals.append(refusal_of(made, as_api_error(StoreUnavailable())))
        seat = table.viewer(player)
        if seat == SPECTATOR and not followed.introduced:
            return table.result is None and not followed.abandoned  # the shelf hears of a seat first
        if followed.introduced and followed.cursor == cursor_at(table, table.revision):
            return True
        if not followed.introduced:
            batch.joined.add(table=room.summary(table), seat=seat)
        self.tables.following.seat(room, followed.wake, "" if seat == SPECTATOR else player)
        update = batch.updates.add(table_id=table.id)
        whole = room.write_update(update, table, self.audience, followed.cursor)
        followed.cursor, followed.introduced = update.cursor, seat != SPECTATOR
        if not whole:
            followed.wake()
        elif seat == SPECTATOR:
            followed.cursor = ""
        return not whole or table.result is None
