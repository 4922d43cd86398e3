"""A player who plays all its tables by `run_bot`, and notes what its Play stream carries."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from random import Random

from cardhall.client import Client, Turn
from cardhall.client.play import PlaySession
from cardhall.v1.cards_pb2 import Choice
from cardhall.v1.events_pb2 import SEAT_CHANGE_TIMED_OUT
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, TableUpdate
from faults.history import Feed, Move, TableHistory


class AnyMove:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, turn: Turn) -> str:
        choice: Choice = self._rng.choice(turn.choices)
        if not choice.HasField("amount"):
            return choice.text
        return f"{choice.text} {self._rng.randint(choice.amount.min, choice.amount.max)}"


class Streamer(Client):
    """It always takes the same seat."""

    def __init__(self, servers: list[str], seat: int, tables: Mapping[str, TableHistory]) -> None:
        super().__init__(servers)
        self.seat = seat
        self.tables = tables
        self.feeds: dict[str, Feed] = {}  # by table; the load adds each before the player joins

    def play(self, events_only: bool = False) -> PlaySession:
        return _NotingSession(self, PlayRequest(events_only=events_only))


class _NotingSession(PlaySession):
    def __init__(self, player: Streamer, opening: PlayRequest) -> None:
        super().__init__(player._connection, opening)
        self._player = player
        self._pending: dict[str, Move] = {}

    def send(self, table_id: str, turn: int, move: str) -> None:
        self._pending[table_id] = Move(turn, self._player.seat, move)
        self._player.tables[table_id].sent.add(self._pending[table_id])
        super().send(table_id, turn, move)

    async def batches(self) -> AsyncGenerator[PlayResponse]:
        async with aclosing(super().batches()) as batches:
            async for batch in batches:
                for update in batch.updates:
                    self._note(update)
                for refusal in batch.refusals:
                    if refusal.reason == "UNKNOWN_TABLE":
                        self._player.feeds[refusal.move.table_id].told_gone = True
                yield batch

    def _note(self, update: TableUpdate) -> None:
        """On this stream, a move is acknowledged by an update that shows its turn played in time."""
        self._player.feeds[update.table_id].note(update)
        move = self._pending.get(update.table_id)
        if move is None:
            return
        if update.reset or any(event.seat_changed.change == SEAT_CHANGE_TIMED_OUT for event in update.events):
            del self._pending[update.table_id]
        elif update.view.turn > move.turn:
            self._player.tables[update.table_id].acknowledge(self._pending.pop(update.table_id))
