"""Finding a table and filling one, as `Client.lobby`."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Unpack

from cardhall.client.connection import Connection
from cardhall.client.errors import CardhallError
from cardhall.client.settings import TicketSettings, enum_name, ticket_request
from cardhall.client.shuffles import Shuffles
from cardhall.v1 import lobby_service_pb2 as pb
from cardhall.v1.notice_pb2 import NOTICE_KIND_MATCH_FOUND
from cardhall.v1.table_pb2 import Table, TableStatus

TICKET_POLL_SECONDS = 3.0  # no notice tells of a ticket that has expired
WITHDRAWING_SECONDS = 3.0


class Lobby:
    def __init__(self, connection: Connection, shuffles: Shuffles) -> None:
        self._connection = connection
        self._call = connection.call
        self._shuffles = shuffles

    async def tables(
        self, game: str = "", *, status: str = "", rated: bool | None = None, label: str = ""
    ) -> AsyncGenerator[Table]:
        """Newest first, fetched a page at a time. `status` is "waiting", "playing" or "finished"."""
        wanted = enum_name(TableStatus, status)
        request = pb.ListTablesRequest(game=game, status=wanted, rated=rated, label=label)
        async for page in self._connection.pages(request, pb.ListTablesResponse):
            for table in page.tables:
                yield table

    async def get(self, table_id: str = "", code: str = "") -> pb.GetTableResponse:
        """A table by its id or its invitation code; and the code, for those who may pass it on."""
        request = pb.GetTableRequest(table_id=table_id, invitation_code=code)
        return await self._call(request, pb.GetTableResponse)

    async def invite(self, table_id: str, player_id: str) -> None:
        await self._call(
            pb.InvitePlayerRequest(table_id=table_id, player_id=player_id), pb.InvitePlayerResponse
        )

    async def decline(self, table_id: str) -> None:
        await self._call(pb.DeclineInvitationRequest(table_id=table_id), pb.DeclineInvitationResponse)

    async def seat_bot(self, table_id: str, seat: int, bot: str = "") -> Table:
        return (
            await self._call(pb.SeatBotRequest(table_id=table_id, seat=seat, bot=bot), pb.SeatBotResponse)
        ).table

    async def rematch(self, table_id: str) -> Table:
        """The same new table for each player who asks. Join it."""
        return (await self._call(pb.RematchRequest(table_id=table_id), pb.RematchResponse)).table

    def notices(self) -> AsyncGenerator[pb.WatchNoticesResponse]:
        """For ever. After a reconnection, those that still hold come again with the same ids."""
        return self._connection.follow(pb.WatchNoticesRequest, pb.WatchNoticesResponse)

    async def enter(self, game: str, **settings: Unpack[TicketSettings]) -> pb.Ticket:
        """Take a ticket for quick match, without waiting."""
        return await self._enter(ticket_request(game, settings))

    async def ticket(self, game: str) -> pb.Ticket:
        return (await self._call(pb.GetTicketRequest(game=game), pb.GetTicketResponse)).ticket

    async def cancel(self, game: str) -> pb.Ticket:
        """The ticket is cancelled; or matched, if this came too late."""
        return (await self._call(pb.CancelQuickMatchRequest(game=game), pb.CancelQuickMatchResponse)).ticket

    async def quick_match(self, game: str, **settings: Unpack[TicketSettings]) -> Table:
        """Take a ticket, and wait until the player sits at a table. Cancelling this withdraws the ticket."""
        request = ticket_request(game, settings)
        try:
            ticket = await self._wait(request, await self._enter(request))
        except asyncio.CancelledError:
            with suppress(CardhallError, TimeoutError):
                await asyncio.wait_for(self.cancel(game), WITHDRAWING_SECONDS)
            raise
        if ticket.status == pb.TICKET_STATUS_EXPIRED:
            raise CardhallError("DEADLINE_EXCEEDED", "TICKET_EXPIRED", "no match was found in time")
        if ticket.status != pb.TICKET_STATUS_MATCHED:
            raise CardhallError("ABORTED", "TICKET_CANCELLED", "the ticket was withdrawn")
        table = (await self.get(ticket.table_id)).table
        self._shuffles.saw(table)
        return table

    async def _enter(self, request: pb.EnterQuickMatchRequest) -> pb.Ticket:
        return (await self._call(request, pb.EnterQuickMatchResponse)).ticket

    async def _wait(self, request: pb.EnterQuickMatchRequest, ticket: pb.Ticket) -> pb.Ticket:
        found = asyncio.Event()
        listening = asyncio.create_task(self._listen(found))
        try:
            while ticket.status == pb.TICKET_STATUS_WAITING:
                with suppress(TimeoutError):
                    await asyncio.wait_for(found.wait(), TICKET_POLL_SECONDS)
                found.clear()
                ticket = await self._look_again(request, ticket)
            return ticket
        finally:
            listening.cancel()

    async def _listen(self, found: asyncio.Event) -> None:
        with suppress(CardhallError):  # asking for the ticket finds the match too, or the same fault
            async with aclosing(self.notices()) as stream:
                await anext(stream)
                found.set()  # the match may have come before the stream opened
                async for news in stream:
                    if any(notice.kind == NOTICE_KIND_MATCH_FOUND for notice in news.notices):
                        found.set()

    async def _look_again(self, request: pb.EnterQuickMatchRequest, ours: pb.Ticket) -> pb.Ticket:
        try:
            latest = await self.ticket(request.game)
        except CardhallError as error:
            if error.code != "NOT_FOUND":
                raise
            latest = pb.Ticket()
        if latest.id == ours.id:
            return latest
        if latest.create_time.ToMilliseconds() > ours.create_time.ToMilliseconds():
            raise CardhallError("ABORTED", "TICKET_CANCELLED", "the player has taken another ticket since")
        return await self._enter(request)  # a failover of the store has lost ours
