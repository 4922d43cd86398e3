"""Players who take one quick-match ticket after another, and play the rated matches that they get."""

import asyncio
import time
from random import Random

from cardhall.client import CardhallError, Client
from cardhall.v1.lobby_service_pb2 import TICKET_STATUS_MATCHED, TICKET_STATUS_WAITING, Ticket
from faults.history import TableHistory, TicketHistory
from faults.load import Load

GAME, SEATS = "munta", 2
SHARE_CANCELLED = 0.25
POLL_SECONDS = 0.3


class Seeker:
    def __init__(self, load: Load, client: Client, bots_after: float, rng: Random) -> None:
        self.client = client
        self.id = load.ids[client]
        self.tickets: list[TicketHistory] = []
        self._load = load
        self._bots_after = bots_after
        self._rng = rng

    async def seek(self) -> None:
        while self._load.opening:
            await self.take_a_ticket(cancel=self._rng.random() < SHARE_CANCELLED)

    async def take_a_ticket(self, cancel: bool) -> None:
        began, lobby = time.monotonic(), self.client.lobby
        ticket = await lobby.enter(
            GAME,
            seats=SEATS,
            rated=True,
            options={"max_deals": self._load.deals},
            move_time=self._load.move_time,
            on_timeout="forfeit",
            bots_after=self._bots_after,
        )
        while ticket.status == TICKET_STATUS_WAITING:
            await asyncio.sleep(self._rng.uniform(0, POLL_SECONDS))
            ticket = await self._ask_again(ticket, cancel)
        self.tickets.append(TicketHistory(self.id, ticket, (began, time.monotonic())))
        if ticket.status == TICKET_STATUS_MATCHED:
            await self._play(ticket.table_id, began)

    async def _ask_again(self, ticket: Ticket, cancel: bool) -> Ticket:
        """A ticket that the server no longer knows comes back without a status."""
        try:
            latest = await (self.client.lobby.cancel if cancel else self.client.lobby.ticket)(GAME)
        except CardhallError as error:
            if error.code != "NOT_FOUND":
                raise
            return Ticket(id=ticket.id)
        return latest if latest.id == ticket.id else Ticket(id=ticket.id)

    async def _play(self, table_id: str, began: float) -> None:
        if table_id not in self._load.tables:
            self._load.tables[table_id] = TableHistory(
                table_id, ["seeker"] * SEATS, began, made=time.monotonic()
            )
            self._load.attend(self._load.tables[table_id])
        await self._load.follow(self._load.tables[table_id], self.client)
