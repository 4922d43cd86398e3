"""The part of HostService for bans, reports and the audit trail."""

from collections.abc import Callable
from dataclasses import dataclass

from cardhall.engines.errors import quoted
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.named_keys import clean_key_name
from cardhall.server.identity.players import Players
from cardhall.server.moderation.audit import AuditTrail
from cardhall.server.moderation.reports import Reports
from cardhall.server.moderation.sanctions import Sanctions
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import page_size
from cardhall.server.services.host import named_player
from cardhall.server.tables.keys import clean_table_id
from cardhall.server.transport.calls import Call, Method, OpenTo, open_to
from cardhall.v1 import host_service_pb2 as pb


@dataclass
class HostModeration:
    part_of = "HostService"

    sanctions: Sanctions
    reports: Reports
    audit: AuditTrail
    players: Players
    methods: Callable[[], list[Method]]  # of all services

    @open_to(OpenTo.HOST, Scope.MODERATION)
    async def ban_player(self, request: pb.BanPlayerRequest, call: Call) -> pb.BanPlayerResponse:
        await self.sanctions.change("banned", request)
        return pb.BanPlayerResponse()

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION)
    async def list_reports(self, request: pb.ListReportsRequest, call: Call) -> pb.ListReportsResponse:
        player = request.player_id and await named_player(self.players, request.player_id)
        size = page_size(request.page_size)
        reports, more = await self.reports.page(request.status, player, request.page_token, size)
        return pb.ListReportsResponse(reports=reports, next_page_token=more)

    @open_to(OpenTo.HOST, Scope.MODERATION)
    async def resolve_report(self, request: pb.ResolveReportRequest, call: Call) -> pb.ResolveReportResponse:
        return pb.ResolveReportResponse(report=await self.reports.resolve(request, call.caller.key_name))

    @open_to(OpenTo.HOST, Scope.READ)
    async def list_audit_entries(
        self, request: pb.ListAuditEntriesRequest, call: Call
    ) -> pb.ListAuditEntriesResponse:
        equal = {}
        if request.player_id:
            equal["player_id"] = await named_player(self.players, request.player_id)
        if request.table_id:
            equal["table_id"] = clean_table_id(request.table_id)
        if request.HasField("key"):
            equal["key_name"] = request.key.strip() and clean_key_name(request.key)
        if request.method.strip():
            equal["method"] = self._method(request.method)
        entries, more = await self.audit.page(equal, request.page_token, page_size(request.page_size))
        return pb.ListAuditEntriesResponse(entries=entries, next_page_token=more)

    def _method(self, typed: str) -> str:
        wanted = "".join(typed.rpartition("/")[2].lower().replace("_", "").split())
        for method in self.methods():
            if method.name.lower() == wanted:
                return method.name
        raise invalid("BAD_QUERY", f'method names a call, such as "BanPlayer", and not {quoted(typed)}')
