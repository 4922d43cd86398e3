"""Players who keep tables going with random moves.

Each table has a schedule, with a move due every `pace` seconds. A move's delay runs from when it was due
until the next seat hears of it. So a stall counts against every move that it held up, not only the first.
"""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field

from cardhall.cli.load.spectators import RETRY_SECONDS, spectators, watch
from cardhall.cli.load.tally import Tally
from cardhall.client import CardhallError, Client
from cardhall.v1.events_pb2 import Asked
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, View
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, TableMove, TableUpdate
from cardhall.wire.changes import apply_changes

SPARE_MOVE_TIME = 60  # seconds on each table's clock, beyond the pace
SEATING_PACE = 1.0  # at the fastest until all have sat down, or the first tables would starve the last
_OPENING_AT_ONCE = 20


@dataclass(frozen=True)
class Plan:
    servers: Sequence[str]
    game: str = "scarto"
    seats: int = 3
    options: Mapping[str, object] = field(default_factory=dict)
    tables: int = 100
    pace: float = 0  # seconds from one move of a table to the next; 0 for at once
    tables_per_player: int = 1
    events_only: bool = False
    views_only: bool = False
    changes: bool = False
    spectators: int = 0  # at each table
    tls: bool | bytes = False


@dataclass
class _Table:
    id: str
    over: asyncio.Event = field(default_factory=asyncio.Event)
    turn: int = 0  # the last that was asked for
    due: float | None = None  # when its move was, or will be, due


def first_of(errors: BaseException) -> BaseException:
    return first_of(errors.exceptions[0]) if isinstance(errors, BaseExceptionGroup) else errors


def _has_ended(update: TableUpdate, view: View) -> bool:
    return (
        update.events[-1].HasField("match_ended") if update.events else view.status == TABLE_STATUS_FINISHED
    )


class Crowd:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tally = Tally()
        self.tables: dict[str, _Table] = {}
        self.seated = asyncio.Event()  # set once every table has been filled
        self._unfilled = plan.tables
        self._opening = asyncio.Semaphore(_OPENING_AT_ONCE)

    async def run(self) -> None:
        """Until cancelled. Raises CardhallError if the first tables cannot be opened."""
        plan = self.plan
        try:
            async with asyncio.TaskGroup() as tasks:
                for group, first in enumerate(range(0, plan.tables, plan.tables_per_player)):
                    tasks.create_task(
                        self._run_group(group, min(plan.tables_per_player, plan.tables - first))
                    )
        except ExceptionGroup as errors:
            raise first_of(errors) from None

    async def _run_group(self, group: int, tables: int) -> None:
        players = [_Player(self, group * self.plan.seats + seat) for seat in range(self.plan.seats)]
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
            async with self._opening:
                for player in players:
                    await stack.enter_async_context(player.client)
                    await player.client.create_guest("Load")
                    tasks.create_task(player.play())
            for _ in range(tables):
                tasks.create_task(self._keep_a_table(players))

    def count_the_unanswered(self) -> None:
        """At the end, a move that is still on its way has been delayed at least until now."""
        now = time.monotonic()
        for table in self.tables.values():
            due = table.due
            while due is not None and due < now:
                self.tally.add_delay(now - due)
                due = due + self.plan.pace if self.plan.pace else None

    async def _keep_a_table(self, players: Sequence["_Player"]) -> None:
        table = await self._open(players)
        self._unfilled -= 1
        if not self._unfilled:
            self.seated.set()
        plan = self.plan
        async with spectators(plan.servers, plan.spectators, plan.tls) as watchers:
            while True:
                await asyncio.gather(
                    table.over.wait(), *[watch(each, table.id, self.tally) for each in watchers]
                )
                table = await self._open_at_last(players)

    async def _open_at_last(self, players: Sequence["_Player"]) -> _Table:
        while True:
            try:
                return await self._open(players)
            except CardhallError as error:
                self.tally.add_error(error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _open(self, players: Sequence["_Player"]) -> _Table:
        plan = self.plan
        async with self._opening:
            made = await players[0].client.create_table(
                plan.game,
                [""] * plan.seats,
                options=plan.options,
                move_time=plan.pace + SPARE_MOVE_TIME,
                on_timeout="forfeit",  # so the tables end by themselves once the load has gone
            )
            table = self.tables[made.id] = _Table(made.id)
            for player in players:
                await player.client.join(made.id)
        return table

    def hear(self, player: "_Player", update: TableUpdate, view: View) -> None:
        table = self.tables.get(update.table_id)
        if table is None:
            return
        asked = update.events[-1].asked if self.plan.events_only and update.events else view
        if asked.choices:
            if asked.turn > table.turn or update.reset:
                self._ask(player, table, asked)
        elif _has_ended(update, view):
            self._count_move(table, time.monotonic())
            self.tally.matches += 1
            self.tables.pop(table.id).over.set()

    def _ask(self, player: "_Player", table: _Table, asked: Asked | View) -> None:
        now = time.monotonic()
        pace = self.plan.pace if self.seated.is_set() else max(self.plan.pace, SEATING_PACE)
        if asked.turn != table.turn:  # or else the same turn, told again on a new stream
            self._count_move(table, now)
            table.turn = asked.turn
            table.due = now + random.random() * pace if table.due is None or not pace else table.due + pace
        choice = random.choice(asked.choices)
        text = f"{choice.text} {choice.amount.min}" if choice.HasField("amount") else choice.text
        move = TableMove(table_id=table.id, turn=asked.turn, move=text)
        if table.due is not None and table.due > now:
            asyncio.get_running_loop().call_later(table.due - now, player.send, move)
        else:
            player.send(move)

    def _count_move(self, table: _Table, now: float) -> None:
        if table.due is not None:
            self.tally.moves += 1
            self.tally.add_delay(now - table.due)


class _Player:
    """A guest with a connection for calls and Play. Unlike the SDK's stream, this one hides no failure."""

    def __init__(self, crowd: Crowd, number: int) -> None:
        first = number % len(crowd.plan.servers)
        self.client = Client([*crowd.plan.servers[first:], *crowd.plan.servers[:first]], tls=crowd.plan.tls)
        self._crowd = crowd
        self._outbox: list[TableMove] = []
        self._mail = asyncio.Event()
        self._views: dict[str, View] = {}  # by table

    def send(self, move: TableMove) -> None:
        self._outbox.append(move)
        self._mail.set()

    async def play(self) -> None:
        connection = self.client._connection
        while True:
            stream = connection.channel.stream(self._requests(), PlayResponse, connection.credentials.token)
            try:
                async with aclosing(stream):
                    async for batch in stream:
                        self._take(batch)
            except CardhallError as error:
                self._crowd.tally.add_error(error)
            self._mail = asyncio.Event()
            connection.current = (connection.current + 1) % len(connection.servers)
            await asyncio.sleep(RETRY_SECONDS)

    async def _requests(self) -> AsyncIterator[PlayRequest]:
        # Naming the tables brings the news of those that ended while no stream was open.
        plan, mail = self._crowd.plan, self._mail
        cursors = dict.fromkeys(self._views.keys() & self._crowd.tables.keys(), "")
        yield PlayRequest(
            events_only=plan.events_only, views_only=plan.views_only, changes=plan.changes, cursors=cursors
        )
        while await mail.wait():
            mail.clear()
            moves, self._outbox = self._outbox, []
            yield PlayRequest(moves=moves)

    def _take(self, batch: PlayResponse) -> None:
        self._crowd.tally.bytes += batch.ByteSize()
        for seating in batch.joined:
            self._views[seating.table.id] = View()
        for update in batch.updates:
            view = self._views[update.table_id]
            if update.HasField("changes"):
                apply_changes(view, update.changes)
            elif update.HasField("view"):
                view = self._views[update.table_id] = update.view
            self._crowd.hear(self, update, view)
            if _has_ended(update, view):
                del self._views[update.table_id]
        for refusal in batch.refusals:
            self._crowd.tally.errors[refusal.reason] += 1
            if refusal.code in ("UNAVAILABLE", "RESOURCE_EXHAUSTED"):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self.send, refusal.move)
