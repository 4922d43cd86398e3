"""Runs a bot at all of a player's tables."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Future
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from weakref import WeakSet

from cardhall.client.bots import Bot, describe_failure
from cardhall.client.choices import move_text
from cardhall.client.client import Client
from cardhall.client.errors import CardhallError
from cardhall.client.play import PlaySession
from cardhall.client.programs.bot import ProgramBot, ProgramPool
from cardhall.client.programs.process import ProgramFailed
from cardhall.client.turn import Turn
from cardhall.engines.rules.anchor import Anchor
from cardhall.v1.cards_pb2 import Choice
from cardhall.v1.events_pb2 import SEAT_CHANGE_TIMED_OUT, Event
from cardhall.v1.table_pb2 import View
from cardhall.v1.table_service_pb2 import Refusal, TableUpdate

MAX_REFUSALS_A_TURN = 3
_OVERTAKEN = {"TABLE_FINISHED", "TABLE_WAITING", "NOT_SEATED", "NOT_YOUR_TURN", "GAME_FAULT"}


@dataclass
class _Seat:
    bot: Bot | None = None  # made for its first turn
    events: list[Event] = field(default_factory=list)
    dropped: int = 0  # how many came before `events`
    anchor: Anchor = field(default_factory=Anchor)
    turn: Turn | None = None  # the one that is being answered
    refusals: int = 0
    untold: list[Event] = field(default_factory=list)  # since the bot was last asked
    was_reset: bool = False  # since then
    thinking: asyncio.Lock = field(default_factory=asyncio.Lock)

    def take_in(self, update: TableUpdate) -> None:
        """Keep the events from the last deal that began with a shuffle."""
        if update.reset:
            self.events, self.dropped, self.anchor, self.turn = [], 0, Anchor(), None
            self.untold, self.was_reset = [], True
        self.untold += update.events
        for event in update.events:
            kind = event.WhichOneof("kind")
            if kind == "deal_began":
                self.anchor.deal_began(self.dropped + len(self.events))
            elif kind in ("shuffled", "moved", "shown"):
                self.anchor.cards_touched(kind == "shuffled" and not event.shuffled.kept)
            self.events.append(event)
        del self.events[: self.anchor.place - self.dropped]
        self.dropped = self.anchor.place

    def brief(self, turn: Turn) -> None:
        turn._new_events, turn._starts_anew = self.untold, self.was_reset
        self.untold, self.was_reset = [], False

    def leave(self, last: TableUpdate | None = None) -> None:
        self.turn = None
        if isinstance(self.bot, ProgramBot):
            self.bot.leave(last.view if last else None, [*self.untold, *(last.events if last else ())])


async def run_bot(
    client: Client,
    make_bot: Callable[[], Bot],
    tables: Iterable[str] = (),
    on_finish: Callable[[View], None] | None = None,
    on_failure: Callable[[str, CardhallError], None] | None = None,
) -> list[View]:
    """Play every table at which the client's player sits, with a new bot for each.

    Returns the last views of `tables` once they have all finished; with none given, it plays on for
    ever. Raises CardhallError if the bot raises, or gives three refused moves for one turn; with
    `on_failure` it resigns that table instead, and passes the table's id and the error on. `choose` runs
    in a thread, so a slow bot does not hold up the stream.
    """
    awaited = {table.strip().lower(): View() for table in tables}
    for table_id in awaited:
        if not (await client.get_view(table_id)).HasField("seat"):
            raise CardhallError(
                "PERMISSION_DENIED", "NOT_SEATED", f"you have no seat at the table {table_id}"
            )
    try:
        async with asyncio.TaskGroup() as tasks:
            runner = _Runner(client, make_bot, tasks, on_failure)
            try:
                await runner.run(awaited, on_finish)
            finally:
                runner.leave_all()
            for task in runner.under_way:  # a bot may be thinking, or hang, at another table
                task.cancel()
    except* CardhallError as failures:
        raise failures.exceptions[0] from None
    return list(awaited.values())


class _Runner:
    def __init__(
        self,
        client: Client,
        make_bot: Callable[[], Bot],
        tasks: asyncio.TaskGroup,
        on_failure: Callable[[str, CardhallError], None] | None,
    ) -> None:
        self._on_failure = on_failure
        self._client = client
        self._make_bot = make_bot
        self._tasks = tasks
        self._session: PlaySession = client.play()
        self._seats: dict[str, _Seat] = {}
        self.under_way: WeakSet[asyncio.Task[object]] = WeakSet()

    def leave_all(self) -> None:
        while self._seats:
            self._seats.popitem()[1].leave()

    def _start(self, work: Coroutine[None, None, object]) -> None:
        self.under_way.add(self._tasks.create_task(work))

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
                    self._seats.pop(update.table_id, _Seat()).leave(update)
                    if on_finish is not None:
                        on_finish(update.view)
                    if update.table_id in unfinished:
                        unfinished.remove(update.table_id)
                        awaited[update.table_id].CopyFrom(update.view)
                if awaited and not unfinished:
                    return
                for refusal in batch.refusals:
                    if refusal.reason != "UNKNOWN_TABLE":
                        self._refused(refusal)
                    elif refusal.move.table_id in unfinished:
                        raise CardhallError(refusal.code, refusal.reason, refusal.message)
                    else:  # a failover has lost the table; the others go on
                        self._seats.pop(refusal.move.table_id, _Seat()).leave()

    def _update(self, update: TableUpdate) -> None:
        if update.table_id not in self._seats:
            self._seats[update.table_id] = _Seat()
        seat, view = self._seats[update.table_id], update.view
        seat.take_in(update)
        timed_out = update.reset or any(
            event.seat_changed.change == SEAT_CHANGE_TIMED_OUT for event in update.events
        )
        if timed_out and view.HasField("seat") and view.table.seats[view.seat].away:
            self._start(self._client.join(update.table_id))
        if view.choices and (seat.turn is None or seat.turn.view.turn != view.turn):
            seat.turn, seat.refusals = Turn(view, tuple(seat.events)), 0
            self._start(self._answer(update.table_id, seat, seat.turn))

    def _refused(self, refusal: Refusal) -> None:
        seat = self._seats.get(refusal.move.table_id)
        if not refusal.move.turn and refusal.reason != "UNKNOWN_TABLE":  # no node can serve the table
            failure = CardhallError(refusal.code, refusal.reason, refusal.message)
            self._start(self._give_up(refusal.move.table_id, failure))
        if seat is None or seat.turn is None or seat.turn.view.turn != refusal.move.turn:
            return
        if refusal.code == "ABORTED" or refusal.reason in _OVERTAKEN:
            return  # the table has moved on, and an update will say so
        seat.refusals += 1
        if seat.refusals >= MAX_REFUSALS_A_TURN:
            message = f"the bot's move {refusal.move.move[:60]!r} was refused: {refusal.message}"
            self._start(
                self._give_up(refusal.move.table_id, CardhallError(refusal.code, refusal.reason, message))
            )
        else:
            seat.turn._refusal = refusal.message
            self._start(self._answer(refusal.move.table_id, seat, seat.turn))

    async def _answer(self, table_id: str, seat: _Seat, turn: Turn) -> None:
        async with seat.thinking:
            if seat.turn is not turn:
                return
            seat.brief(turn)
            if seat.bot is None and isinstance(
                self._make_bot, ProgramPool
            ):  # now, so that it hears of the end
                seat.bot = self._make_bot()
            try:
                move = await _in_own_thread(lambda: self._choose(seat, turn))
            except CardhallError as failure:
                await self._give_up(table_id, failure)
            else:
                if seat.turn is turn:
                    self._session.send(table_id, turn.view.turn, move)

    def _choose(self, seat: _Seat, turn: Turn) -> str:
        try:
            seat.bot = self._make_bot() if seat.bot is None else seat.bot
            move = seat.bot.choose(turn)
        except ProgramFailed as error:
            raise _bot_failed(str(error)) from None
        except (Exception, SystemExit) as error:
            raise _bot_failed(describe_failure(error)) from error
        if not isinstance(move, str | Choice):
            wanted = f"a move as a string, not {type(move).__name__}; one of `turn.choices` will do too"
            raise _bot_failed(f"`choose` must return {wanted}")
        text = move_text(move, turn.choices).encode(errors="replace")
        return text[:1_000].decode(errors="ignore")  # so that no rubbish breaks the stream

    async def _give_up(self, table_id: str, failure: CardhallError) -> None:
        if self._on_failure is None:
            raise failure
        self._on_failure(table_id, failure)
        with suppress(CardhallError):  # the table may have ended meanwhile
            await self._client.resign(table_id)


async def _in_own_thread(choose: Callable[[], str]) -> str:
    """Not a pool's thread: a bot that hangs must hold up neither its later turns nor the program's end."""
    answer: Future[str] = Future()

    def run() -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(choose())
            except BaseException as error:
                answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(answer)


def _bot_failed(cause: str) -> CardhallError:
    return CardhallError("ABORTED", "BOT_FAILED", f"the bot failed: {cause}")
