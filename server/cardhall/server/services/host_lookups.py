"""The part of HostService that looks up players, tables and chat. None of it reads a card."""

from dataclasses import dataclass

from cardhall.engines.registry import find_game
from cardhall.server.chat.history import ChatHistory
from cardhall.server.chat.watchers import ChatWatchers
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.listings.live import LiveTables
from cardhall.server.listings.owners import TableLists
from cardhall.server.moderation.search import PlayerSearch
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import check_length, page_size
from cardhall.server.runtime.times import duration_message, milliseconds
from cardhall.server.services.host import named_player
from cardhall.server.settings import FOREVER
from cardhall.server.tables.summaries import Summaries
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import host_service_pb2 as pb
from cardhall.v1 import table_pb2

_LIVE = (table_pb2.TABLE_STATUS_UNSPECIFIED, table_pb2.TABLE_STATUS_WAITING, table_pb2.TABLE_STATUS_PLAYING)


@dataclass
class HostLookups:
    part_of = "HostService"

    search: PlayerSearch
    players: Players
    lists: TableLists
    live: LiveTables
    summaries: Summaries
    chat: ChatHistory
    chat_watchers: ChatWatchers

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION, Scope.PLAYERS)
    async def find_players(self, request: pb.FindPlayersRequest, call: Call) -> pb.FindPlayersResponse:
        players, more = await self.search.find(
            request.query, request.page_token, page_size(request.page_size)
        )
        return pb.FindPlayersResponse(players=players, next_page_token=more)

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION, Scope.PLAYERS)
    async def get_player(self, request: pb.GetPlayerRequest, call: Call) -> pb.GetPlayerResponse:
        player = await named_player(self.players, request.player_id)
        return pb.GetPlayerResponse(player=await self.search.details(player))

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION, Scope.TABLES)
    async def list_player_tables(
        self, request: pb.ListPlayerTablesRequest, call: Call
    ) -> pb.ListPlayerTablesResponse:
        player, size = await named_player(self.players, request.player_id), page_size(request.page_size)
        tables, more = await self.lists.page(player, request.page_token, size, request.live_only)
        return pb.ListPlayerTablesResponse(tables=tables, next_page_token=more)

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION, Scope.TABLES, Scope.OPERATIONS)
    async def list_live_tables(
        self, request: pb.ListLiveTablesRequest, call: Call
    ) -> pb.ListLiveTablesResponse:
        game = request.game.strip() and find_game(request.game).id
        if request.status not in _LIVE:
            raise invalid("BAD_SETTING", "a live table's status is waiting or playing")
        found, more = await self.live.page(
            request.page_token,
            page_size(request.page_size),
            lambda table: game in ("", table.game) and request.status in (0, table.status),
            milliseconds("idleFor", request.idle_for, FOREVER, "BAD_SETTING"),
        )
        tables = [
            pb.TableActivity(table=await self.summaries.with_names(table), idle_for=duration_message(idle))
            for table, idle in found
        ]
        return pb.ListLiveTablesResponse(tables=tables, next_page_token=more)

    @open_to(OpenTo.HOST, Scope.READ, Scope.MODERATION)
    async def list_chat_lines(self, request: pb.ListChatLinesRequest, call: Call) -> pb.ListChatLinesResponse:
        token, size = check_length("pageToken", request.page_token), page_size(request.page_size)
        summary = await self.summaries.existing(request.table_id)
        lines, more = await self.chat.page(summary.id, token, size)
        return pb.ListChatLinesResponse(
            lines=[await self.chat_watchers.message(line) for line in lines],
            next_page_token=more,
            table=await self.summaries.with_names(summary),
        )
