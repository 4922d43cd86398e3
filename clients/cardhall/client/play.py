"""The Play stream, kept alive across lost connections and nodes."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

from cardhall.client.connection import Connection, Retries
from cardhall.client.errors import CardhallError
from cardhall.v1.table_service_pb2 import PlayRequest, PlayResponse, TableMove, TableUpdate

RESEND_SECONDS = 0.5
_SEND_AGAIN_AFTER = {"STORE_UNAVAILABLE", "STORE_FULL", "TABLE_BUSY", "RATE_LIMITED"}


class PlaySession:
    """Iterate over `batches`, and `send` moves. A move is sent again until it is made or truly refused."""

    def __init__(self, connection: Connection, opening: PlayRequest) -> None:
        self._connection = connection
        self._opening = opening
        self._cursors: dict[str, str] = {}
        self._unconfirmed: dict[str, TableMove] = {}  # by table
        self._outbox: dict[str, None] = {}
        self._mail = asyncio.Event()

    def follow(self, table_id: str) -> None:
        """Before `batches`: be told of this table even if it has finished by the time the stream opens."""
        self._cursors.setdefault(table_id, "")

    def send(self, table_id: str, turn: int, move: str) -> None:
        self._unconfirmed[table_id] = TableMove(table_id=table_id, turn=turn, move=move)
        self._post(table_id)

    def _post(self, table_id: str) -> None:
        self._outbox[table_id] = None
        self._mail.set()

    async def batches(self) -> AsyncGenerator[PlayResponse]:
        """After a reconnection, `joined` names the live tables again, and their updates go on unbroken."""
        retries, nodes_to_try = Retries(self._connection), len(self._connection.servers) - 1
        while True:
            closed = asyncio.Event()
            token = await retries.token()
            stream = self._connection.channel.stream(self._requests(closed), PlayResponse, token)
            try:
                async for batch in stream:
                    retries.succeeded()
                    if nodes_to_try and any(each.reason == "GAME_NOT_INSTALLED" for each in batch.refusals):
                        nodes_to_try -= 1
                        break  # the next node tells this batch again, from the same cursors
                    yield self._take_in(batch)
                error = CardhallError("UNAVAILABLE", "", "the stream ended")
            except CardhallError as failure:
                error = failure
            finally:
                closed.set()
                self._mail.set()
                await stream.aclose()
            await retries.after(error)

    async def _requests(self, closed: asyncio.Event) -> AsyncIterator[PlayRequest]:
        self._mail = mail = asyncio.Event()
        self._outbox = {}
        opening = PlayRequest(cursors=self._cursors, moves=self._unconfirmed.values())
        opening.MergeFrom(self._opening)
        yield opening
        while await mail.wait() and not closed.is_set():
            mail.clear()
            moves = [self._unconfirmed[table] for table in self._outbox if table in self._unconfirmed]
            self._outbox = {}
            yield PlayRequest(moves=moves)

    def _take_in(self, batch: PlayResponse) -> PlayResponse:
        for update in batch.updates:
            self._cursors[update.table_id] = update.cursor
            move = self._unconfirmed.get(update.table_id)
            if move is not None and _settles(update, move):
                del self._unconfirmed[update.table_id]
            if update.events and update.events[-1].HasField("match_ended"):
                del self._cursors[update.table_id]
        for refusal in list(batch.refusals):
            table_id = refusal.move.table_id
            if refusal.reason in _SEND_AGAIN_AFTER:
                asyncio.get_running_loop().call_later(RESEND_SECONDS, self._post, table_id)
                batch.refusals.remove(refusal)
            elif refusal.reason == "UNKNOWN_TABLE":
                self._cursors.pop(table_id, None)
                self._unconfirmed.pop(table_id, None)
            elif self._unconfirmed.get(table_id) == refusal.move:
                del self._unconfirmed[table_id]
        return batch


def _settles(update: TableUpdate, move: TableMove) -> bool:
    """Whether the move's turn has passed, or belongs to a history that the log has lost."""
    if update.cursor_lost:
        return True
    return any(event.asked.turn > move.turn or event.HasField("match_ended") for event in update.events)
