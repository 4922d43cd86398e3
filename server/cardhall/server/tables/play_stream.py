"""Play: the moves and the updates of all one player's tables, in batches."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.errors import ApiError, as_api_error
from cardhall.server.limits import MAX_MOVES_IN_FLIGHT
from cardhall.server.store import StoreUnavailable
from cardhall.server.streams import Signal
from cardhall.server.tables.followed_shelf import Followed, FollowedShelf
from cardhall.server.tables.hall import Answer
from cardhall.server.tables.room import Audience, Room
from cardhall.server.tables.table import Table
from cardhall.server.tables.tables import Tables
from cardhall.server.tasks import Tasks
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, Refusal, Seating, TableMove, TableUpdate
from cardhall.wire.nesting import nesting

_as_update = nesting(PlayResponse, "updates")
_as_table_id = nesting(TableUpdate, "table_id")


def refusal_of(move: TableMove, error: ApiError) -> Refusal:
    return Refusal(
        move=move, code=error.code.name, reason=error.reason, message=error.message, phrase=error.phrase
    )


@dataclass
class PlayStream:
    tables: Tables
    play_move: Callable[[TableMove, Answer[None]], Awaitable[None]]  # awaited in a task of the hall's
    audience: Audience
    signal: Signal

    def __post_init__(self) -> None:
        player = self.audience.player
        listing = partial(self.tables.shelves.live_ids, player)
        can_wait = None if self.audience.views else self._is_anothers_turn
        self._shelf = FollowedShelf(self.tables, player, listing, self.signal, can_wait)
        self._made: dict[str, TableMove] = {}  # stored, but not yet told of
        self._refusals: list[Refusal] = []
        self._news: list[bytes] = []  # the pieces of the batch in hand
        self._room_for_moves = asyncio.Semaphore(MAX_MOVES_IN_FLIGHT)
        self._tasks = Tasks()

    def _is_anothers_turn(self, table: Table) -> bool:
        """A bot that asks for no views has no use for news before its own turn."""
        return table.to_act != NONE and table.players[table.to_act] != self.audience.player

    async def run(
        self, first: PlayRequest, rest: AsyncIterator[PlayRequest], cursors: Mapping[str, str]
    ) -> AsyncGenerator[bytes]:
        try:
            async with self._shelf.open(cursors):
                self._tasks.start(self._take_moves(first, rest))
                yield self._batch()
                while True:
                    if not self._shelf.changed and not self._refusals and not await self.signal.wait():
                        yield b""
                    self.signal.check()
                    if batch := self._batch():
                        yield batch
        finally:
            await self._tasks.stop()

    async def _take_moves(self, request: PlayRequest | None, rest: AsyncIterator[PlayRequest]) -> None:
        try:
            while request is not None:
                for move in request.moves:
                    await self._room_for_moves.acquire()
                    self.tables.hall.changes.start(self._make(move))
                request = await anext(rest, None)
        except ApiError as error:
            self.signal.end(error)

    async def _make(self, move: TableMove) -> None:
        try:
            await self.play_move(move, partial(self._stored, move))
            self._room_for_moves.release()
        except Exception as caught:  # its place is free again once the refusal is sent
            self._refusals.append(refusal_of(move, as_api_error(caught)))
            self.signal.wake()

    def _stored(self, move: TableMove, room: Room, table: Table) -> None:
        if followed := self._shelf.followed.get(table.id):
            self._made[table.id] = move
            followed.wake()

    def _batch(self) -> bytes:
        """A PlayResponse."""
        if self._refusals:
            self._add(refusals=self._refusals)
            for _ in self._refusals:
                self._room_for_moves.release()
            self._refusals = []
        self._shelf.take_news(self._tell, self._refuse)
        news, self._news = self._news, []
        return b"".join(news)

    def _add(self, refusals: Iterable[Refusal] = (), joined: Iterable[Seating] = ()) -> None:
        self._news.append(PlayResponse(refusals=refusals, joined=joined).SerializeToString())

    def _refuse(self, table_id: str, error: ApiError) -> None:
        self._made.pop(table_id, None)
        self._add(refusals=[refusal_of(TableMove(table_id=table_id), error)])

    def _tell(self, followed: Followed, table: Table) -> bool:
        room, player, made = followed.room, self.audience.player, self._made.pop(table.id, None)
        if made is not None and table.turn <= made.turn:  # a failover lost it, and no update would say so
            self._add(refusals=[refusal_of(made, as_api_error(StoreUnavailable()))])
        seat = table.viewer(player)
        if not followed.introduced:
            if seat == SPECTATOR:
                return table.result is None and not followed.abandoned  # the shelf hears of a seat first
            self._add(joined=[Seating(table=room.summary(table), seat=seat)])
        elif followed.cursor == table.cursor:
            return True
        self.tables.following.seat(room, followed.wake, "" if seat == SPECTATOR else player)
        data, followed.cursor, whole = room.update(table, seat, self.audience, followed.cursor)
        self._news.append(_as_update(data + _as_table_id(table.id.encode())))
        followed.introduced = seat != SPECTATOR
        if not whole:
            followed.wake()
        elif seat == SPECTATOR:
            followed.cursor = ""
        return not whole or table.result is None
