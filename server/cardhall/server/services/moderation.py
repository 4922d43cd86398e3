"""ModerationService."""

from dataclasses import dataclass

from cardhall.server.identity import blocks
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players, Profile
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.moderation.export import PlayerExport
from cardhall.server.moderation.reports import Reports
from cardhall.server.moderation.sanctions import sanction_message
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import denied
from cardhall.server.services.host import named_player
from cardhall.server.tables.summaries import Summaries
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.permissions import WatchPermissions
from cardhall.v1 import moderation_service_pb2 as pb


@dataclass
class ModerationService:
    reports: Reports
    export: PlayerExport
    invitations: Invitations
    summaries: Summaries
    permissions: WatchPermissions
    players: Players
    limiter: rates.RateLimiter

    @open_to(OpenTo.PLAYER)
    async def report_player(self, request: pb.ReportPlayerRequest, call: Call) -> pb.ReportPlayerResponse:
        table_id = ""
        if request.table_id:
            summary = await self.summaries.existing(request.table_id)
            await self.permissions.let_watch(summary, call.caller, request.invitation_code)
            table_id = summary.id
        self.limiter.spend(rates.REPORTS_BY_PLAYER, call.player)
        return pb.ReportPlayerResponse(report_id=await self.reports.add(call.player, table_id, request))

    @open_to(OpenTo.PLAYER)
    async def block_player(self, request: pb.BlockPlayerRequest, call: Call) -> pb.BlockPlayerResponse:
        self.limiter.spend(rates.CHANGES_BY_PLAYER, call.player)
        other = (
            request.player_id.strip().lower()
            if request.lift
            else await self.players.existing(request.player_id)
        )
        await blocks.set_block(self.players, call.player, other, request.lift)
        if not request.lift:
            await self.invitations.drop_from(other, call.player)
            await self.invitations.drop_from(call.player, other)
        return pb.BlockPlayerResponse()

    @open_to(OpenTo.PLAYER)
    async def list_blocked_players(
        self, request: pb.ListBlockedPlayersRequest, call: Call
    ) -> pb.ListBlockedPlayersResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        profile = await self.players.latest(call.player) or Profile(name="")
        return pb.ListBlockedPlayersResponse(
            players=[await self.players.message(each) for each in profile.blocked]
        )

    @open_to(OpenTo.PLAYER, even_banned=True)
    async def get_sanctions(self, request: pb.GetSanctionsRequest, call: Call) -> pb.GetSanctionsResponse:
        profile = await self.players.latest(call.player) or Profile(name="")
        return pb.GetSanctionsResponse(
            ban=sanction_message(profile, "banned"), silence=sanction_message(profile, "silenced")
        )

    @open_to(OpenTo.TOKEN, Scope.READ, Scope.PLAYERS, even_banned=True)
    async def export_player(self, request: pb.ExportPlayerRequest, call: Call) -> pb.ExportPlayerResponse:
        if call.player and request.player_id.strip().lower() not in ("", call.player):
            raise denied("HOST_ONLY", "only the host may export another player")
        self.limiter.spend(rates.EXPORTS_BY_PLAYER, call.player)
        player = call.player or await named_player(self.players, request.player_id)
        return await self.export.page(player, request.page_token, call.caller.is_host)
