"""Runs a bot at all of a player's tables."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import TypeVar

from cardhall.client.bots import Bot, Turn, describe_failure
from cardhall.client.client import Client
from cardhall.client.errors import CardhallError
from cardhall.client.play import PlaySession
from cardhall.v1.events_pb2 import SEAT_CHANGE_TIMED_OUT, Event
from cardhall.v1.table_pb2 import View
from cardhall.v1.table_service_pb2 import Refusal, TableUpdate

T = TypeVar("T")
MAX_REFUSALS_A_TURN = 3


@dataclass
class _Seat:
    bot: Bot
    events: list[Event] = field(default_factory=list)
    deal_start: int = 0
    cards_untouched: bool = True  # since the deal began
    turn: Turn | None = None  # the one that is being answered
    refusals: int = 0
    thinking: asyncio.Lock = field(default_factory=asyncio.Lock)

    def take_in(self, update: TableUpdate) -> None:
        """Keep the events from the last deal that began with a shuffle."""
        if update.reset:
            self.events, self.deal_start, self.turn = [], 0, None
        for event in update.events:
            kind = event.WhichOneof("kind")
            if kind == "deal_began":
                self.deal_start, self.cards_untouched = len(self.events), True
            elif kind in ("shuffled", "moved", "shown") and self.cards_untouched:
                self.cards_untouched = False
                if kind == "shuffled" and not event.shuffled.kept:
                    self.events, self.deal_start = self.events[self.deal_start :], 0
            self.events.append(event)


async def run_bot(
    client: Client,
    make_bot: Callable[[], Bot],
    tables: Iterable[str] = (),
    on_finish: Callable[[View], None] | None = None,
) -> list[View]:
    """Play every table at which the client's player sits, with a new bot for each.

    Returns the last views of `tables` once they have all finished; with none given, it plays on for
    ever. Raises CardhallError if the bot raises, or gives three refused moves for one turn. `choose`
    runs in a thread, so a slow bot does not hold up the stream.
    """
    awaited = {table.strip().lower(): View() for table in tables}
    for table_id in awaited:
        if not (await client.get_view(table_id)).HasField("seat"):
            raise CardhallError(
                "PERMISSION_DENIED", "NOT_SEATED", f"you have no seat at the table {table_id}"
            )
    try:
        async with asyncio.TaskGroup() as tasks:
            await _Runner(client, make_bot, tasks).run(awaited, on_finish)
    except* CardhallError as failures:
        raise failures.exceptions[0] from None
    return list(awaited.values())


class _Runner:
    def __init__(self, client: Client, make_bot: Callable[[], Bot], tasks: asyncio.TaskGroup) -> None:
        self._client = client
        self._make_bot = make_bot
        self._tasks = tasks
        self._session: PlaySession = client.play()
        self._seats: dict[str, _Seat] = {}

    async def run(self, awaited: dict[str, View], on_finish: Callable[[View], None] | None) -> None:
        unfinished = set(awaited)
        for table_id in awaited:
            self._session.follow(table_id)
        async with aclosing(self._session.batches()) as batches:
            async for batch in batches:
                for update in batch.updates:
                    if not update.view.table.HasField("result"):
                        self._update(update)
                        continue
                    self._seats.pop(update.table_id, None)
                    if on_finish is not None:
                        on_finish(update.view)
                    if update.table_id in unfinished:
                        unfinished.remove(update.table_id)
                        awaited[update.table_id].CopyFrom(update.view)
                if awaited and not unfinished:
                    return
                for refusal in batch.refusals:
                    self._refused(refusal)

    def _update(self, update: TableUpdate) -> None:
        if update.table_id not in self._seats:
            self._seats[update.table_id] = _Seat(_guarded(self._make_bot))
        seat, view = self._seats[update.table_id], update.view
        seat.take_in(update)
        timed_out = update.reset or any(
            event.seat_changed.change == SEAT_CHANGE_TIMED_OUT for event in update.events
        )
        if timed_out and view.HasField("seat") and view.table.seats[view.seat].away:
            self._tasks.create_task(self._client.join(update.table_id))
        if view.choices and (seat.turn is None or seat.turn.view.turn != view.turn):
            seat.turn, seat.refusals = Turn(view, tuple(seat.events)), 0
            self._tasks.create_task(self._answer(update.table_id, seat, seat.turn))

    def _refused(self, refusal: Refusal) -> None:
        seat = self._seats.get(refusal.move.table_id)
        if seat is None or seat.turn is None or seat.turn.view.turn != refusal.move.turn:
            return
        if refusal.code == "ABORTED" or refusal.reason in ("TABLE_FINISHED", "NOT_YOUR_TURN", "GAME_FAULT"):
            return  # the table has moved on, and an update will say so
        seat.refusals += 1
        if seat.refusals >= MAX_REFUSALS_A_TURN:
            message = f"the bot's move {refusal.move.move[:60]!r} was refused: {refusal.message}"
            raise CardhallError(refusal.code, refusal.reason, message)
        self._tasks.create_task(self._answer(refusal.move.table_id, seat, seat.turn))

    async def _answer(self, table_id: str, seat: _Seat, turn: Turn) -> None:
        async with seat.thinking:
            if seat.turn is turn:
                move = await asyncio.to_thread(_guarded, lambda: seat.bot.choose(turn))
                if not isinstance(move, str):
                    raise _bot_failed(f"`choose` must return a move as a string, not {type(move).__name__}")
                if seat.turn is turn:
                    self._session.send(table_id, turn.view.turn, move)


def _guarded(work: Callable[[], T]) -> T:
    try:
        return work()
    except Exception as error:
        raise _bot_failed(describe_failure(error)) from error


def _bot_failed(cause: str) -> CardhallError:
    return CardhallError("ABORTED", "BOT_FAILED", f"the bot failed: {cause}")
