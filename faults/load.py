"""Clients that keep tables in play through the SDK, and keep their own history of them."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, aclosing
from random import Random
from typing import Self, TypeVar

from cardhall.client import CardhallError, Client, Turn, run_bot
from cardhall.v1.table_pb2 import TABLE_STATUS_WAITING, View
from faults.history import Feed, Move, TableHistory
from faults.streamer import AnyMove, Streamer
from tests.support.nodes import HOST_KEY

C = TypeVar("C", bound=Client)

SEATS = {"scarto": 3, "libera": 3, "karnoeffel": 4, "great-satire": 4, "rose": 4, "blackjack": 3, "munta": 2}
ROLES = {"stream": 16, "unary": 3, "random": 20, "greedy": 1}  # and how often each is drawn
PLAYERS = ("stream", "unary", "asleep")
# Of the tables: those with the drawn roles, with only the server's bots, and with a seat that never moves.
KINDS = {"mixed": 9, "bots": 9, "sleeper": 2}
SLEEPERS_SECONDS = 2.0
JOIN_ATTEMPTS = 3  # a node that is still on the old primary refuses a table that the new one has
# What a call may meet when its table has moved on or been set back. The checker judges why.
_OVERTAKEN = {
    *("WRONG_TURN", "TIMED_OUT", "NOT_YOUR_TURN", "NOT_SEATED", "ILLEGAL_MOVE"),
    *("TABLE_FINISHED", "TABLE_WAITING", "UNKNOWN_TABLE"),
}


class Load:
    """Inside `async with`, the players exist. Their work runs in the task group that `start` is given."""

    def __init__(
        self, servers: list[str], sockets: list[str], rng: Random, move_time: float, deals: int
    ) -> None:
        self.tables: dict[str, TableHistory] = {}
        self.attended: set[str] = set()
        self.moves = 0  # as the spectators have seen them
        self._servers, self._sockets = servers, sockets
        self._rng = rng
        self._bot = AnyMove(Random(rng.random()))
        self.move_time = move_time
        self.deals = deals
        self.ids: dict[Client, str] = {}
        self.opening = True
        self.openers: list[asyncio.Task[None]] = []
        self._attendants: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self._clients = AsyncExitStack()
        self.host = await self._clients.enter_async_context(Client(self._servers, HOST_KEY))
        seats = range(max(SEATS.values()))
        self._streamers = [
            await self._new_player(Streamer(self._nodes(), seat, self.tables)) for seat in seats
        ]
        self._callers = [await self.guest() for _ in seats]
        self._spectators = [await self.guest() for _ in seats]
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self._clients.aclose()

    async def guest(self) -> Client:
        return await self._new_player(Client(self._nodes()))

    def start(self, tasks: asyncio.TaskGroup, tables: int) -> None:
        self._tasks = tasks
        self._bots = [tasks.create_task(run_bot(player, lambda: self._bot)) for player in self._streamers]
        for _ in range(tables):
            self.start_opener(self._open_tables(Random(self._rng.random())))

    def start_opener(self, opening_tables: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """The run goes on until each of these has ended."""
        self.openers.append(self._tasks.create_task(opening_tables))
        return self.openers[-1]

    def open_no_more(self) -> None:
        self.opening = False

    def stop(self) -> None:
        for task in (*self._bots, *self.openers, *self._attendants):
            task.cancel()

    def attend(self, table: TableHistory) -> None:
        """Have the players go to a table that exists."""
        self.attended.add(table.id)
        self._attendants.append(self._tasks.create_task(self.play_out(table)))

    async def half_filled_table(self, seconds: float) -> TableHistory:
        """A table for two sleepers, whose clock starts when `last_sleeper` joins. Nobody attends it yet."""
        table = await self.create_table("munta", ["asleep", "asleep"], self.host, seconds, "forfeit")
        self.attended.add(table.id)
        await self._callers[0].join(table.id, 0)
        return table

    async def have_bots_play(self) -> None:
        """A short match that needs no player."""
        table = await self.create_table("munta", ["random"] * 2, self.host, self.move_time, "forfeit")
        await self.follow(table, self.host)

    def last_sleeper(self, node: str) -> Client:
        """A client that knows only this node."""
        return Client(node, self._callers[1].token)

    def _nodes(self) -> list[str]:
        """Each client begins at another node. Every second round of them uses the socket, and not gRPC."""
        rounds, first = divmod(len(self.ids), len(self._servers))
        nodes = self._sockets if rounds % 2 and self._sockets else self._servers
        return nodes[first:] + nodes[:first]

    async def _new_player(self, client: C) -> C:
        await self._clients.enter_async_context(client)
        self.ids[client] = (await client.create_guest()).id
        return client

    async def _open_tables(self, rng: Random) -> None:
        while self.opening:
            game = rng.choice(list(SEATS))
            roles = rng.choices(list(ROLES), list(ROLES.values()), k=SEATS[game])
            seconds, on_timeout = self.move_time, "forfeit"
            (kind,) = rng.choices(list(KINDS), list(KINDS.values()))
            if kind == "bots":
                roles = ["random"] * SEATS[game]
            elif kind == "sleeper":
                roles = ["asleep"] + ["random"] * (SEATS[game] - 1)
                seconds, on_timeout = SLEEPERS_SECONDS, rng.choice(["forfeit", "bot_takes_seat"])
            await self.play_out(
                await self.create_table(
                    game, roles, rng.choice([*self._callers, *self._streamers]), seconds, on_timeout
                )
            )

    async def create_table(
        self, game: str, roles: list[str], creator: Client, seconds: float, on_timeout: str
    ) -> TableHistory:
        began, seats = time.monotonic(), ["" if role in PLAYERS else role for role in roles]
        options = {"max_deals": 1 if "asleep" in roles else self.deals}
        made = await creator.create_table(
            game, seats, options=options, move_time=seconds, on_timeout=on_timeout
        )
        self.tables[made.id] = TableHistory(made.id, roles, began, made=time.monotonic())
        return self.tables[made.id]

    async def play_out(self, table: TableHistory) -> None:
        self.attended.add(table.id)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.follow(table, self._rng.choice(self._spectators)))
            for seat, role in enumerate(table.roles):
                if role == "unary":
                    tasks.create_task(self.follow(table, self._callers[seat]))
        self.attended.discard(table.id)

    async def _fill_seats(self, table: TableHistory, view: View) -> None:
        for seat, role in enumerate(table.roles):
            if role not in PLAYERS or seat in table.joined or view.table.seats[seat].HasField("player"):
                continue  # a join that a failover has lost is the SDK's to repeat
            player = self._streamers[seat] if role == "stream" else self._callers[seat]
            if isinstance(player, Streamer) and table.id not in player.feeds:
                player.feeds[table.id] = Feed(self.ids[player], by_play=True)
                table.feeds.append(player.feeds[table.id])
            for _ in range(JOIN_ATTEMPTS):
                try:
                    await player.join(table.id, seat)
                    table.joined[seat] = time.monotonic()
                    break
                except CardhallError as error:
                    if error.reason not in _OVERTAKEN:
                        raise
                    await asyncio.sleep(1)

    async def follow(self, table: TableHistory, client: Client) -> None:
        """A player moves when asked to. The spectator calls the players to any open seats.

        Both happen beside the stream, so that each update is noted when it comes, even while a call hangs.
        """
        feed, turn, filling = Feed(self.ids.get(client, "the host")), 1, None
        table.feeds.append(feed)
        async with asyncio.TaskGroup() as calls, aclosing(client.watch(table.id)) as updates:
            try:
                async for update in updates:
                    feed.note(update)
                    view = update.view
                    if view.choices:
                        calls.create_task(self._move(table, client, view))
                    elif client in self._spectators and update.HasField("view"):
                        self.moves, turn = self.moves + view.turn - turn, view.turn
                        if view.status == TABLE_STATUS_WAITING and (filling is None or filling.done()):
                            filling = calls.create_task(self._fill_seats(table, view))
            except CardhallError as error:
                if error.reason != "UNKNOWN_TABLE":
                    raise
                feed.told_gone = True

    async def _move(self, table: TableHistory, client: Client, view: View) -> None:
        move = Move(view.turn, view.seat, self._bot.choose(Turn(view, ())))
        table.sent.add(move)
        try:
            await client.play_move(table.id, move.turn, move.text)
            table.acknowledge(move)
        except CardhallError as error:
            if error.reason not in _OVERTAKEN:
                raise
