"""LobbyService."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from cardhall.engines.bots import bot_name
from cardhall.engines.errors import quoted
from cardhall.engines.registry import find_game
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.listings.owners import label_owner, live_key
from cardhall.server.listings.public import check_page_token, first_members, index_for
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.lobby.matching import Waiting
from cardhall.server.lobby.notice_stream import NoticeStream
from cardhall.server.lobby.quick_match import QuickMatch, Ticket
from cardhall.server.lobby.rematches import Rematches
from cardhall.server.lobby.requests import read_wish, ticket_message
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.ratings.skill import POINTS_PER_MU
from cardhall.server.runtime.errors import ApiError, Code, invalid
from cardhall.server.runtime.limits import (
    INVITATIONS_BY_PLAYER,
    LOBBY_PAGES_BY_PLAYER,
    TABLES_BY_PLAYER,
    TICKETS_BY_PLAYER,
    RateLimiter,
    page_size,
    too_many,
)
from cardhall.server.runtime.times import milliseconds, now_ms
from cardhall.server.settings import Settings
from cardhall.server.tables import decisions
from cardhall.server.tables.codes import clean_code, not_invited
from cardhall.server.tables.keys import clean_table_id, code_key
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.requests import clean_label
from cardhall.server.tables.room import Room
from cardhall.server.tables.tables import Tables
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.permissions import WatchPermissions, is_expected, runs
from cardhall.v1 import lobby_service_pb2 as pb
from cardhall.v1 import table_pb2
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_WAITING


def _belongs(summary: table_pb2.Table, call: Call) -> bool:
    return runs(summary, call.caller) or is_seated(summary, call.player)


def _held(ticket: Ticket | None, game: str) -> pb.Ticket:
    if ticket is None:
        raise ApiError(Code.NOT_FOUND, "UNKNOWN_TICKET", f"you have no ticket for {game}")
    return ticket_message(ticket)


class LobbyService:
    def __init__(
        self,
        tables: Tables,
        ids: RequestIds,
        permissions: WatchPermissions,
        invitations: Invitations,
        quick_match: QuickMatch,
        ratings: Ratings,
        players: Players,
        limiter: RateLimiter,
        settings: Settings,
    ) -> None:
        self._tables = tables
        self._lists = tables.lists
        self._ids = ids
        self._rematches = Rematches(tables, ids, players, settings.chat)
        self._permissions = permissions
        self._invitations = invitations
        self._quick_match = quick_match
        self._ratings = ratings
        self._players = players
        self._limiter = limiter
        self._settings = settings

    async def _own_table(self, table_id: str, call: Call) -> table_pb2.Table:
        summary = await self._lists.existing(table_id)
        if not _belongs(summary, call):
            message = "only the table's seats, its creator and the host may do this"
            raise ApiError(Code.PERMISSION_DENIED, "NOT_SEATED", message)
        return summary

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def list_tables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        if call.player:
            self._limiter.spend(LOBBY_PAGES_BY_PLAYER, call.player)
        token, size = check_page_token(request.page_token), page_size(request.page_size)
        game = find_game(request.game).id if request.game else None
        rated = request.rated if request.HasField("rated") else None
        finished = request.status == TABLE_STATUS_FINISHED
        if request.status not in table_pb2.TableStatus.values():
            raise invalid("BAD_SETTING", f"status has no value {request.status}")
        if finished and not (request.label and call.caller.is_host):
            raise invalid("BAD_SETTING", "only the host can list finished tables, and only by a label")

        def fits(table: table_pb2.Table) -> bool:
            shown = table.visibility == table_pb2.VISIBILITY_PUBLIC or call.caller.is_host
            timely = table.status == request.status if request.status else not table.HasField("result")
            return shown and timely and game in (None, table.game) and rated in (None, table.rated)

        if request.label:
            owner = label_owner(clean_label(request.label))
            tables, more = await self._lists.page(owner, token, size, not finished, fits)
        else:
            waiting = request.status == TABLE_STATUS_WAITING if request.status else None
            index = index_for(waiting, game, rated)
            members = await first_members(self._tables.store, index, token, size + 1)
            tables = await self._lists.named(members[:size], fits)
            more = members[size - 1] if members[size:] else ""
        return pb.ListTablesResponse(tables=tables, next_page_token=more)

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.MODERATION)
    async def get_table(self, request: pb.GetTableRequest, call: Call) -> pb.GetTableResponse:
        table_id, typed = request.table_id, request.invitation_code
        if typed and not table_id:
            stored = await self._tables.store.get(code_key(clean_code(typed)))
            if stored is None:
                raise ApiError(Code.NOT_FOUND, "UNKNOWN_TABLE", f"no table has the code {quoted(typed)}")
            table_id = stored.value.decode()
        summary = await self._lists.with_names(await self._lists.existing(table_id))
        if _belongs(summary, call):
            code = (await self._lists.created(summary.id)).code
            return pb.GetTableResponse(table=summary, invitation_code=code)
        closed = summary.visibility == table_pb2.VISIBILITY_PRIVATE and not is_expected(summary, call.player)
        if (
            closed
            and summary.spectators != table_pb2.SPECTATORS_ANYONE
            and not await self._permissions.opens(summary, typed)
        ):
            raise not_invited("see", typed)
        await self._permissions.check_unsealed(summary)
        return pb.GetTableResponse(table=summary)

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def invite_player(self, request: pb.InvitePlayerRequest, call: Call) -> pb.InvitePlayerResponse:
        summary = await self._own_table(request.table_id, call)
        if call.player:
            self._limiter.spend(INVITATIONS_BY_PLAYER, call.player)
        player = await self._players.existing(request.player_id)
        if summary.status != TABLE_STATUS_WAITING:
            raise ApiError(
                Code.FAILED_PRECONDITION, "TABLE_STARTED", "only a waiting table takes invitations"
            )
        await self._invitations.send(
            summary, (await self._lists.created(summary.id)).code, call.player, player
        )
        return pb.InvitePlayerResponse()

    @open_to(OpenTo.PLAYER)
    async def decline_invitation(
        self, request: pb.DeclineInvitationRequest, call: Call
    ) -> pb.DeclineInvitationResponse:
        await self._invitations.decline(call.player, clean_table_id(request.table_id))
        return pb.DeclineInvitationResponse()

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def seat_bot(self, request: pb.SeatBotRequest, call: Call) -> pb.SeatBotResponse:
        summary = await self._own_table(request.table_id, call)
        if not request.HasField("seat"):
            raise invalid("BAD_SEAT", "this call needs `seat`, the number of an open seat from 0")
        seat_bot = partial(decisions.seat_bot, seat=request.seat, bot=bot_name(request.bot or "search"))
        return pb.SeatBotResponse(table=await self._tables.writer.change(summary.id, seat_bot, Room.summary))

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def close_table(self, request: pb.CloseTableRequest, call: Call) -> pb.CloseTableResponse:
        summary = await self._lists.existing(request.table_id)
        if not runs(summary, call.caller):
            raise ApiError(
                Code.PERMISSION_DENIED, "CREATOR_ONLY", "only its creator or the host may close a table"
            )
        return pb.CloseTableResponse(
            table=await self._tables.writer.change(summary.id, decisions.close, Room.summary)
        )

    @open_to(OpenTo.PLAYER)
    async def rematch(self, request: pb.RematchRequest, call: Call) -> pb.RematchResponse:
        summary = await self._lists.existing(request.table_id)
        if not is_seated(summary, call.player):
            raise ApiError(Code.PERMISSION_DENIED, "NOT_SEATED", "you had no seat at this table")
        if summary.status != TABLE_STATUS_FINISHED or summary.HasField("board"):
            message = "only a finished table, outside a tournament, has a rematch"
            raise ApiError(Code.FAILED_PRECONDITION, "NO_REMATCH", message)
        self._limiter.spend(TABLES_BY_PLAYER, call.player)
        table_id = await self._rematches.find_or_make(summary, call.player)
        return pb.RematchResponse(table=await self._tables.writer.read(table_id, Room.summary))

    @open_to(OpenTo.PLAYER)
    async def watch_notices(
        self, request: pb.WatchNoticesRequest, call: Call
    ) -> AsyncGenerator[pb.WatchNoticesResponse]:
        stream = NoticeStream(self._tables, self._invitations, self._players, call.player, call.signal)
        async with aclosing(stream.run()) as batches:
            async for batch in batches:
                yield batch

    @open_to(OpenTo.PLAYER)
    async def enter_quick_match(
        self, request: pb.EnterQuickMatchRequest, call: Call
    ) -> pb.EnterQuickMatchResponse:
        wish, most_tables = read_wish(request), self._settings.max_tables_per_player
        bots_after = milliseconds(
            "botsAfter", request.bots_after, self._settings.ticket_timeout, "BAD_TICKET"
        )
        self._limiter.spend(TICKETS_BY_PLAYER, call.player)
        partner = request.partner_id.strip() and await self._players.existing(request.partner_id)
        if partner == call.player:
            raise invalid("BAD_TICKET", "partnerId names another player than yourself")
        if await self._tables.store.count(live_key(call.player)) >= most_tables:
            raise too_many("TOO_MANY_TABLES", "live tables for one player", most_tables)
        strength = round((await self._ratings.skill(wish.game, call.player)).mu * POINTS_PER_MU)
        now = now_ms()
        bots_at = now + bots_after if request.HasField("bots_after") else 0

        async def is_held(ticket_id: str) -> bool:
            held = await self._quick_match.ticket(wish.game, call.player)
            return held is not None and held.id == ticket_id

        ticket = Ticket(
            id=await self._ids.for_request("ticket", call.player, request.request_id, is_held),
            wish=wish,
            waiting=Waiting(now, call.player, strength, bots_at, partner),
            until=now + int(self._settings.ticket_timeout * 1000),
        )
        return pb.EnterQuickMatchResponse(ticket=ticket_message(await self._quick_match.enter(ticket)))

    @open_to(OpenTo.PLAYER)
    async def get_ticket(self, request: pb.GetTicketRequest, call: Call) -> pb.GetTicketResponse:
        game = find_game(request.game).id
        return pb.GetTicketResponse(ticket=_held(await self._quick_match.ticket(game, call.player), game))

    @open_to(OpenTo.PLAYER)
    async def cancel_quick_match(
        self, request: pb.CancelQuickMatchRequest, call: Call
    ) -> pb.CancelQuickMatchResponse:
        game = find_game(request.game).id
        return pb.CancelQuickMatchResponse(
            ticket=_held(await self._quick_match.cancel(game, call.player), game)
        )
