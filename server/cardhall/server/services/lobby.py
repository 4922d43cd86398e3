"""LobbyService."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import partial

from cardhall.engines.bots import bot_name
from cardhall.engines.errors import quoted
from cardhall.engines.registry import find_game
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.listings.owners import TableLists, label_owner
from cardhall.server.listings.paging import check_page_token, first_members, page_of_tables
from cardhall.server.listings.public import matching
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.lobby.matching import Waiting
from cardhall.server.lobby.notice_stream import NoticeStream
from cardhall.server.lobby.quick_match import QuickMatch, Ticket
from cardhall.server.lobby.rematches import Rematches
from cardhall.server.lobby.requests import read_terms, ticket_message
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.ratings.skill import POINTS_PER_MU
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import denied, invalid, not_found, not_now
from cardhall.server.runtime.limits import page_size
from cardhall.server.runtime.times import milliseconds, now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import StoreClient
from cardhall.server.tables import decisions
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.codes import clean_code, not_invited
from cardhall.server.tables.keys import clean_table_id, code_key
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.requests import MAX_CLOCK_SECONDS, clean_label
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.permissions import WatchPermissions, is_expected, runs
from cardhall.server.watching.watchers import Watchers
from cardhall.v1 import lobby_service_pb2 as pb
from cardhall.v1 import table_pb2
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_WAITING


def _belongs(summary: table_pb2.Table, call: Call) -> bool:
    return runs(summary, call.caller) or is_seated(summary, call.player)


def _held(ticket: Ticket | None, game: str) -> pb.Ticket:
    if ticket is None:
        raise not_found("UNKNOWN_TICKET", f"you have no ticket for {game}")
    return ticket_message(ticket)


@dataclass
class LobbyService:
    writer: TableWriter
    summaries: Summaries
    lists: TableLists
    watchers: Watchers
    permissions: WatchPermissions
    ids: RequestIds
    players: Players
    store: StoreClient
    limiter: rates.RateLimiter
    settings: Settings
    invitations: Invitations
    rematches: Rematches
    quick_match: QuickMatch
    ratings: Ratings

    async def _own_table(self, table_id: str, call: Call) -> table_pb2.Table:
        summary = await self.summaries.existing(table_id)
        if not _belongs(summary, call):
            raise denied("NOT_SEATED", "only the table's seats, its creator and the host may do this")
        return summary

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def list_tables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        token, size = check_page_token(request.page_token), page_size(request.page_size)
        index, fits = matching(request, call.caller.is_host)
        if request.label:
            owner = label_owner(clean_label(request.label))
            live_only = request.status != TABLE_STATUS_FINISHED
            tables, more = await self.lists.page(owner, token, size, live_only, fits)
        else:
            members = await first_members(self.store, index, token, size + 1)
            tables, more = await page_of_tables(self.lists.summaries, members, size, fits)
        return pb.ListTablesResponse(tables=tables, next_page_token=more)

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.MODERATION)
    async def get_table(self, request: pb.GetTableRequest, call: Call) -> pb.GetTableResponse:
        table_id, typed = request.table_id, request.invitation_code
        if typed and not table_id:
            stored = await self.store.get(code_key(clean_code(typed)))
            if stored is None:
                raise not_found("UNKNOWN_TABLE", f"no table has the code {quoted(typed)}")
            table_id = stored.value.decode()
        summary = await self.summaries.with_names(await self.summaries.existing(table_id))
        if _belongs(summary, call):
            code = (await self.summaries.created(summary.id)).code
            return pb.GetTableResponse(table=summary, invitation_code=code)
        closed = summary.visibility == table_pb2.VISIBILITY_PRIVATE and not is_expected(summary, call.player)
        if (
            closed
            and summary.spectators != table_pb2.SPECTATORS_ANYONE
            and not await self.permissions.opens(summary, typed)
        ):
            raise not_invited("see", typed)
        await self.permissions.check_unsealed(summary)
        return pb.GetTableResponse(table=summary)

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def invite_player(self, request: pb.InvitePlayerRequest, call: Call) -> pb.InvitePlayerResponse:
        summary = await self._own_table(request.table_id, call)
        self.limiter.spend(rates.INVITATIONS_BY_PLAYER, call.player)
        player = await self.players.existing(request.player_id)
        if summary.status != TABLE_STATUS_WAITING:
            raise not_now("TABLE_STARTED", "only a waiting table takes invitations")
        await self.invitations.send(summary, call.player, player)
        return pb.InvitePlayerResponse()

    @open_to(OpenTo.PLAYER)
    async def decline_invitation(
        self, request: pb.DeclineInvitationRequest, call: Call
    ) -> pb.DeclineInvitationResponse:
        await self.invitations.decline(call.player, clean_table_id(request.table_id))
        return pb.DeclineInvitationResponse()

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def seat_bot(self, request: pb.SeatBotRequest, call: Call) -> pb.SeatBotResponse:
        summary = await self._own_table(request.table_id, call)
        if not request.HasField("seat"):
            raise invalid("BAD_SEAT", "this call needs `seat`, the number of an open seat from 0")
        seat_bot = partial(decisions.seat_bot, seat=request.seat, bot=bot_name(request.bot or "search"))
        return pb.SeatBotResponse(table=await self.writer.change(summary.id, seat_bot, CachedTable.summary))

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def close_table(self, request: pb.CloseTableRequest, call: Call) -> pb.CloseTableResponse:
        summary = await self.summaries.existing(request.table_id)
        if not runs(summary, call.caller):
            raise denied("CREATOR_ONLY", "only its creator or the host may close a table")
        return pb.CloseTableResponse(
            table=await self.writer.change(summary.id, decisions.close, CachedTable.summary)
        )

    @open_to(OpenTo.PLAYER)
    async def rematch(self, request: pb.RematchRequest, call: Call) -> pb.RematchResponse:
        summary = await self.summaries.existing(request.table_id)
        if not is_seated(summary, call.player):
            raise denied("NOT_SEATED", "you had no seat at this table")
        if summary.status != TABLE_STATUS_FINISHED or summary.HasField("board"):
            raise not_now("NO_REMATCH", "only a finished table, outside a tournament, has a rematch")
        self.limiter.spend(rates.TABLES_BY_PLAYER, call.player)
        table_id = await self.rematches.find_or_make(summary, call.player)
        return await self.writer.read(
            table_id,
            lambda cached, table: pb.RematchResponse(
                table=cached.summary(table), invitation_code=table.created.code
            ),
        )

    @open_to(OpenTo.PLAYER)
    def watch_notices(self, _: pb.WatchNoticesRequest, call: Call) -> AsyncGenerator[pb.WatchNoticesResponse]:
        return NoticeStream(self.watchers, self.lists, self.invitations, call.player, call.signal).run()

    @open_to(OpenTo.PLAYER)
    async def enter_quick_match(
        self, request: pb.EnterQuickMatchRequest, call: Call
    ) -> pb.EnterQuickMatchResponse:
        wish = read_terms(request)
        bots_after = milliseconds("botsAfter", request.bots_after, self.settings.ticket_timeout, "BAD_TICKET")
        lease = milliseconds("lease", request.lease, MAX_CLOCK_SECONDS, "BAD_TICKET")
        self.limiter.spend(rates.TICKETS_BY_PLAYER, call.player)
        partner = request.partner_id.strip() and await self.players.existing(request.partner_id)
        if partner == call.player:
            raise invalid("BAD_TICKET", "partnerId names another player than yourself")
        await self.lists.check_room(call.player)
        strength = round((await self.ratings.skill(wish.game, call.player)).mu * POINTS_PER_MU)
        now = now_ms()
        bots_at = now + bots_after if request.HasField("bots_after") else 0

        async def is_held(ticket_id: str) -> bool:
            held = await self.quick_match.ticket(wish.game, call.player)
            return held is not None and held.id == ticket_id

        ticket = Ticket(
            id=await self.ids.for_request("ticket", call.player, request.request_id, is_held),
            wish=wish,
            waiting=Waiting(now, call.player, strength, bots_at, partner),
            until=self.quick_match.expiry(now, lease),
            lease=lease,
        )
        return pb.EnterQuickMatchResponse(ticket=ticket_message(await self.quick_match.enter(ticket)))

    @open_to(OpenTo.PLAYER)
    async def get_ticket(self, request: pb.GetTicketRequest, call: Call) -> pb.GetTicketResponse:
        game = find_game(request.game).id
        return pb.GetTicketResponse(ticket=_held(await self.quick_match.ticket(game, call.player), game))

    @open_to(OpenTo.PLAYER)
    async def cancel_quick_match(
        self, request: pb.CancelQuickMatchRequest, call: Call
    ) -> pb.CancelQuickMatchResponse:
        game = find_game(request.game).id
        return pb.CancelQuickMatchResponse(
            ticket=_held(await self.quick_match.cancel(game, call.player), game)
        )
