"""The asynchronous client."""

import secrets
from collections.abc import AsyncGenerator, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any, Self, TypedDict, Unpack

from google.protobuf.duration_pb2 import Duration
from google.protobuf.struct_pb2 import Struct

from cardhall.client.connection import Connection
from cardhall.client.play import PlaySession
from cardhall.client.tournaments import Tournaments
from cardhall.client.unseen_moves import UnseenMoves
from cardhall.v1 import game_service_pb2 as games
from cardhall.v1 import host_service_pb2 as host
from cardhall.v1 import player_service_pb2 as players
from cardhall.v1 import table_service_pb2 as tables
from cardhall.v1.sheet_pb2 import SheetRow
from cardhall.v1.table_pb2 import Clock, Player, Record, Table, View


class TableSettings(TypedDict, total=False):
    """What a new table may have besides its game and seats. Times are in seconds."""

    options: Mapping[str, Any]
    move_time: float
    bank: float
    increment: float
    match_time: float
    on_timeout: str  # "bot_moves", "bot_takes_seat", "forfeit" or "foul"
    bot_pace: float
    hints: bool
    packs: Sequence[str]  # only with the host key
    request_id: str


def _duration(seconds: float | None) -> Duration | None:
    if seconds is None:
        return None
    duration = Duration()
    duration.FromTimedelta(timedelta(seconds=seconds))
    return duration


class Client:
    """One player's, or the host's, connection to any of a list of nodes.

    A call that fails on the way is repeated, on the next node, for up to `patience` seconds; all else
    raises CardhallError. With `sentences`, every phrase has its English `text`, with the cards in this
    `face`. `tls` is True for the system's roots, or the PEM of the roots to trust.
    """

    def __init__(
        self,
        servers: str | Sequence[str] = "127.0.0.1:50051",
        token: str = "",
        *,
        sentences: bool = False,
        face: str = "",
        patience: float = 60,
        tls: bool | bytes = False,
    ) -> None:
        self._connection = Connection(servers, token, patience, tls)
        self._call = self._connection.call
        self._unseen = UnseenMoves()
        self.tournaments = Tournaments(self._connection)
        self._wording: dict[str, Any] = {"sentences": sentences, "face": face}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._unseen.close()
        await self._connection.close()

    @property
    def token(self) -> str:
        """Keep it, to be the same player another time."""
        return self._connection.token

    def as_player(self, token: str) -> "Client":
        """Another client with the same nodes and settings. Close it too."""
        known = self._connection
        return Client(known.servers, token, patience=known.patience, tls=known.tls, **self._wording)

    async def create_guest(self, name: str = "") -> Player:
        """Become a new player."""
        request = players.CreateGuestRequest(name=name)
        response = await self._call("PlayerService/CreateGuest", request, players.CreateGuestResponse)
        self._connection.token = response.token
        return response.player

    async def get_self(self) -> Player:
        return (
            await self._call("PlayerService/GetSelf", players.GetSelfRequest(), players.GetSelfResponse)
        ).player

    async def list_games(self) -> list[games.Game]:
        pages = self._connection.pages(
            "GameService/ListGames", games.ListGamesRequest(), games.ListGamesResponse
        )
        return [game async for page in pages for game in page.games]

    async def get_rulebook(self, game: str) -> games.GetRulebookResponse:
        return await self._call(
            "GameService/GetRulebook", games.GetRulebookRequest(game=game), games.GetRulebookResponse
        )

    async def create_table(self, game: str, seats: Sequence[str], **settings: Unpack[TableSettings]) -> Table:
        """Each seat is a built-in bot's name, or "" for an open one. The caller does not sit down by this."""
        options = Struct()
        options.update(settings.get("options", {}))
        clock = Clock(
            move_time=_duration(settings.get("move_time")),
            bank=_duration(settings.get("bank")),
            increment=_duration(settings.get("increment")),
            match_time=_duration(settings.get("match_time")),
            on_timeout="ON_TIMEOUT_" + settings.get("on_timeout", "unspecified").upper(),
        )
        request = tables.CreateTableRequest(
            game=game,
            seats=[tables.SeatRequest(bot=bot) for bot in seats],
            options=options,
            clock=clock,
            packs=settings.get("packs", ()),
            bot_pace=_duration(settings.get("bot_pace")),
            hints=settings.get("hints", False),
            request_id=settings.get("request_id") or secrets.token_hex(16),
        )
        return (await self._call("TableService/CreateTable", request, tables.CreateTableResponse)).table

    async def join(self, table_id: str, seat: int | None = None) -> int:
        request = tables.JoinTableRequest(table_id=table_id, seat=seat)
        return (await self._call("TableService/JoinTable", request, tables.JoinTableResponse)).seat

    async def leave(self, table_id: str) -> None:
        request = tables.LeaveTableRequest(table_id=table_id)
        await self._call("TableService/LeaveTable", request, tables.LeaveTableResponse)

    async def resign(self, table_id: str) -> View:
        request = tables.ResignRequest(table_id=table_id, **self._wording)
        return (await self._call("TableService/Resign", request, tables.ResignResponse)).view

    async def my_tables(self, live_only: bool = False) -> list[Table]:
        request = tables.ListMyTablesRequest(live_only=live_only)
        pages = self._connection.pages("TableService/ListMyTables", request, tables.ListMyTablesResponse)
        return [table async for page in pages for table in page.tables]

    async def get_view(self, table_id: str) -> View:
        request = tables.GetViewRequest(table_id=table_id, **self._wording)
        return (await self._call("TableService/GetView", request, tables.GetViewResponse)).view

    async def play_move(self, table_id: str, turn: int, move: str) -> View:
        """Returns once the move is stored. `turn` is the view's."""
        request = tables.PlayMoveRequest(table_id=table_id, turn=turn, move=move, **self._wording)
        send = partial(self._call, "TableService/PlayMove", request, tables.PlayMoveResponse)
        response: tables.PlayMoveResponse = await send()
        self._unseen.acknowledged(table_id, turn, send)
        return response.view

    async def get_hints(self, table_id: str) -> list[tables.Hint]:
        request = tables.GetHintsRequest(table_id=table_id)
        return list((await self._call("TableService/GetHints", request, tables.GetHintsResponse)).hints)

    async def get_sheet(self, table_id: str) -> list[SheetRow]:
        request = tables.ListSheetRowsRequest(table_id=table_id, **self._wording)
        pages = self._connection.pages("TableService/ListSheetRows", request, tables.ListSheetRowsResponse)
        return [row async for page in pages for row in page.rows]

    async def get_record(self, table_id: str) -> Record:
        request = tables.GetRecordRequest(table_id=table_id)
        return (await self._call("TableService/GetRecord", request, tables.GetRecordResponse)).record

    async def watch(self, table_id: str, cursor: str = "") -> AsyncGenerator[tables.WatchTableResponse]:
        """Each update once and in order until the match ends, across lost connections and nodes."""

        def request() -> tables.WatchTableRequest:
            return tables.WatchTableRequest(table_id=table_id, cursor=cursor, **self._wording)

        updates = self._connection.follow("TableService/WatchTable", request, tables.WatchTableResponse)
        try:
            async for update in updates:
                over = update.view.table.HasField("result")
                if update.cursor != cursor or update.reset or over:
                    cursor = update.cursor
                    self._unseen.watched(table_id, update)
                    yield update
                if over:
                    return
        finally:
            self._unseen.forget(table_id)
            await updates.aclose()

    def play(self, events_only: bool = False) -> PlaySession:
        """One stream for all this player's tables. `run_bot` is built on it."""
        return PlaySession(self._connection, tables.PlayRequest(events_only=events_only, **self._wording))

    async def abort_table(self, table_id: str) -> Table:
        request = host.AbortTableRequest(table_id=table_id)
        return (await self._call("HostService/AbortTable", request, host.AbortTableResponse)).table

    async def ban_player(self, player_id: str, lift: bool = False) -> None:
        request = host.BanPlayerRequest(player_id=player_id, lift=lift)
        await self._call("HostService/BanPlayer", request, host.BanPlayerResponse)

    async def retry_parked_work(self) -> int:
        request = host.RetryParkedWorkRequest()
        return (await self._call("HostService/RetryParkedWork", request, host.RetryParkedWorkResponse)).jobs
