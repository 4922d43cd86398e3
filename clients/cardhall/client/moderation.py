"""A player's `Client.moderation`, and the host's `Client.support`."""

from collections import defaultdict
from collections.abc import AsyncGenerator
from typing import Any

from google.protobuf.json_format import MessageToDict

from cardhall.client.connection import Connection
from cardhall.client.settings import duration, enum_name
from cardhall.v1 import host_service_pb2 as host
from cardhall.v1 import moderation_service_pb2 as pb
from cardhall.v1.chat_service_pb2 import ChatLine
from cardhall.v1.table_pb2 import Player, Table, TableStatus


class Moderation:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call = connection.call

    async def report(
        self,
        player_id: str = "",
        *,
        table_id: str = "",
        line_id: str = "",
        cause: str = "",
        comment: str = "",
        code: str = "",
    ) -> str:
        """Gives the report's id. `cause` is "chat", "name", "cheating" or "stalling", if it is any."""
        request = pb.ReportPlayerRequest(
            player_id=player_id,
            table_id=table_id,
            line_id=line_id,
            invitation_code=code,
            cause=enum_name(pb.ReportCause, cause),
            comment=comment,
        )
        return (await self._call(request, pb.ReportPlayerResponse)).report_id

    async def block(self, player_id: str, lift: bool = False) -> None:
        await self._call(pb.BlockPlayerRequest(player_id=player_id, lift=lift), pb.BlockPlayerResponse)

    async def blocked(self) -> list[Player]:
        return list((await self._call(pb.ListBlockedPlayersRequest(), pb.ListBlockedPlayersResponse)).players)

    async def sanctions(self) -> pb.GetSanctionsResponse:
        return await self._call(pb.GetSanctionsRequest(), pb.GetSanctionsResponse)

    async def export(self, player_id: str = "", *, user_id: str = "") -> dict[str, list[dict[str, Any]]]:
        """By kind, all that is held about the caller; or, for the host, about the player whom it names."""
        request = pb.ExportPlayerRequest(player_id=player_id, user_id=user_id)
        held = defaultdict(list)
        async for page in self._connection.pages(request, pb.ExportPlayerResponse):
            for item in page.items:
                held[item.kind].append(MessageToDict(item.data))
        return dict(held)


class Support:
    """Its lists are fetched a page at a time. `user_id` is the host's own id for a user."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call = connection.call

    async def _each(self, request: Any, response_type: Any, field: str) -> AsyncGenerator[Any]:
        async for page in self._connection.pages(request, response_type):
            for item in getattr(page, field):
                yield item

    def find_players(self, query: str) -> AsyncGenerator[host.PlayerDetails]:
        """By a name or its start, a player's id, or a user id."""
        return self._each(host.FindPlayersRequest(query=query), host.FindPlayersResponse, "players")

    async def player(self, player_id: str = "", *, user_id: str = "") -> host.PlayerDetails:
        request = host.GetPlayerRequest(player_id=player_id, user_id=user_id)
        return (await self._call(request, host.GetPlayerResponse)).player

    async def rename(self, player_id: str = "", *, name: str, user_id: str = "") -> Player:
        request = host.RenamePlayerRequest(player_id=player_id, user_id=user_id, name=name)
        return (await self._call(request, host.RenamePlayerResponse)).player

    def tables_of(
        self, player_id: str = "", *, user_id: str = "", live_only: bool = False
    ) -> AsyncGenerator[Table]:
        request = host.ListPlayerTablesRequest(player_id=player_id, user_id=user_id, live_only=live_only)
        return self._each(request, host.ListPlayerTablesResponse, "tables")

    def live_tables(
        self, game: str = "", *, status: str = "", idle_for: float | None = None
    ) -> AsyncGenerator[host.TableActivity]:
        """`status` is "waiting" or "playing", and `idle_for` is in seconds."""
        request = host.ListLiveTablesRequest(
            game=game, status=enum_name(TableStatus, status), idle_for=duration(idle_for)
        )
        return self._each(request, host.ListLiveTablesResponse, "tables")

    def chat(self, table_id: str) -> AsyncGenerator[ChatLine]:
        return self._each(host.ListChatLinesRequest(table_id=table_id), host.ListChatLinesResponse, "lines")

    def parked_jobs(self) -> AsyncGenerator[host.ParkedJob]:
        return self._each(host.ListParkedJobsRequest(), host.ListParkedJobsResponse, "jobs")

    async def health(self) -> host.GetHealthResponse:
        return await self._call(host.GetHealthRequest(), host.GetHealthResponse)

    def reports(
        self, status: str = "", *, player_id: str = "", user_id: str = ""
    ) -> AsyncGenerator[host.Report]:
        """Newest first. `status` is "open", "upheld" or "dismissed"."""
        request = host.ListReportsRequest(
            status=enum_name(host.ReportStatus, status), player_id=player_id, user_id=user_id
        )
        return self._each(request, host.ListReportsResponse, "reports")

    async def resolve(
        self, report_id: str, status: str, *, note: str = "", all_open: bool = False
    ) -> host.Report:
        request = host.ResolveReportRequest(
            report_id=report_id, status=enum_name(host.ReportStatus, status), note=note, all_open=all_open
        )
        return (await self._call(request, host.ResolveReportResponse)).report

    def audit(
        self,
        *,
        player_id: str = "",
        user_id: str = "",
        table_id: str = "",
        key: str | None = None,
        method: str = "",
    ) -> AsyncGenerator[host.AuditEntry]:
        """Newest first. `key` is a named key's name, or "" for the host key."""
        request = host.ListAuditEntriesRequest(
            player_id=player_id, user_id=user_id, table_id=table_id, key=key, method=method
        )
        return self._each(request, host.ListAuditEntriesResponse, "entries")
