"""The asynchronous client."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from functools import partial
from typing import Any, Self, Unpack

from cardhall.client.chat import Chat
from cardhall.client.choices import move_text
from cardhall.client.connection import Connection
from cardhall.client.credentials import TokenSource
from cardhall.client.feed import Feed
from cardhall.client.identity import Account, Keys, Users
from cardhall.client.joins import Joins
from cardhall.client.lobby import Lobby
from cardhall.client.moderation import Moderation, Support
from cardhall.client.play import PlaySession
from cardhall.client.ratings import Ratings
from cardhall.client.settings import TableSettings, duration, table_request
from cardhall.client.shuffles import RecordCheck, Shuffles, check_record
from cardhall.client.tournaments import Tournaments
from cardhall.client.unseen_moves import UnseenMoves
from cardhall.v1 import game_service_pb2 as games
from cardhall.v1 import host_service_pb2 as host
from cardhall.v1 import player_service_pb2 as players
from cardhall.v1 import table_service_pb2 as tables
from cardhall.v1.cards_pb2 import Choice
from cardhall.v1.sheet_pb2 import SheetRow
from cardhall.v1.table_pb2 import Player, Record, Table, View


class Client:
    """One player's, or the host's, connection to any of a list of nodes.

    `token` is a player's token, which is renewed while the client is open; or a key; or a function that gives
    a fresh JWT, at first and whenever the last is refused. The function may be asynchronous.

    A call that fails on the way is repeated, on the next node, for up to `patience` seconds; all else
    raises CardhallError. With `sentences`, every phrase has its `text`, with the cards in this `face`. Those
    texts and the games' descriptions are in this `language`, by default English. `tls` is True for the
    system's roots, or the PEM of the roots to trust.
    """

    def __init__(
        self,
        servers: str | Sequence[str] = "127.0.0.1:50051",
        token: str | TokenSource = "",
        *,
        sentences: bool = False,
        face: str = "",
        language: str = "",
        patience: float = 60,
        tls: bool | bytes = False,
    ) -> None:
        self._connection = Connection(servers, token, patience, tls)
        self._call = self._connection.call
        self._unseen = UnseenMoves()
        self._joins = Joins(self._connection)
        self._shuffles = Shuffles()
        self._id_by_token = ("", "")
        self._wording: dict[str, Any] = {"sentences": sentences, "face": face, "language": language}
        self.account = Account(self._connection)
        self.chat = Chat(self._connection)
        self.feed = Feed(self._connection, self._wording)
        self.keys = Keys(self._connection)
        self.lobby = Lobby(self._connection, self._shuffles)
        self.moderation = Moderation(self._connection)
        self.ratings = Ratings(self._connection)
        self.support = Support(self._connection)
        self.tournaments = Tournaments(self._connection)
        self.users = Users(self._connection)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._unseen.close()
        self._joins.close()
        await self._connection.close()

    @property
    def token(self) -> str:
        """Keep it, to be the same player another time."""
        return self._connection.credentials.token

    def as_player(self, token: str | TokenSource) -> "Client":
        """Another client with the same nodes and settings. Close it too."""
        known = self._connection
        return Client(known.servers, token, patience=known.patience, tls=known.tls, **self._wording)

    async def create_guest(self, name: str = "") -> Player:
        """Become a new player."""
        request = players.CreateGuestRequest(name=name)
        response = await self._call(request, players.CreateGuestResponse)
        self._connection.credentials.become(response)
        self._id_by_token = (response.token, response.player.id)
        return response.player

    async def get_self(self) -> Player:
        return (await self.account.get()).player

    async def list_games(self) -> list[games.Game]:
        request = games.ListGamesRequest(language=self._wording["language"])
        pages = self._connection.pages(request, games.ListGamesResponse)
        return [game async for page in pages for game in page.games]

    async def get_rulebook(self, game: str) -> games.GetRulebookResponse:
        request = games.GetRulebookRequest(game=game, language=self._wording["language"])
        return await self._call(request, games.GetRulebookResponse)

    async def create_table(self, game: str, seats: Sequence[str], **settings: Unpack[TableSettings]) -> Table:
        """Each seat is a built-in bot's name, or "" for an open one. The caller does not sit down by this."""
        table = (await self._call(table_request(game, seats, settings), tables.CreateTableResponse)).table
        self._shuffles.saw(table)
        return table

    async def join(self, table_id: str, seat: int | None = None, code: str = "") -> int:
        """Take a seat, and add entropy to the shuffles once the table's commitment has been seen."""
        seen = self._shuffles.of(table_id)
        if seen is None or seen.entropy is None:
            table = (await self.lobby.get(table_id, code)).table
            anyone_sits = any(seat.HasField("player") for seat in table.seats)
            seen = self._shuffles.saw(table, await self._own_id() if anyone_sits else None)
        request = tables.JoinTableRequest(
            table_id=table_id, seat=seat, invitation_code=code, entropy=seen.entropy
        )
        seen.seat = await self._joins.join(request)
        return seen.seat

    async def _own_id(self) -> str:
        if self._id_by_token[0] != self.token:
            player = await self.get_self()
            self._id_by_token = (self.token, player.id)
        return self._id_by_token[1]

    async def leave(self, table_id: str) -> None:
        self._joins.forget(table_id)
        await self._call(tables.LeaveTableRequest(table_id=table_id), tables.LeaveTableResponse)
        self._shuffles.left(table_id)

    async def resign(self, table_id: str) -> View:
        request = tables.ResignRequest(table_id=table_id, **self._wording)
        return (await self._call(request, tables.ResignResponse)).view

    async def my_tables(self, live_only: bool = False) -> list[Table]:
        request = tables.ListMyTablesRequest(live_only=live_only)
        pages = self._connection.pages(request, tables.ListMyTablesResponse)
        return [table async for page in pages for table in page.tables]

    async def get_view(self, table_id: str, code: str = "") -> View:
        request = tables.GetViewRequest(table_id=table_id, invitation_code=code, **self._wording)
        return (await self._call(request, tables.GetViewResponse)).view

    async def play_move(self, table_id: str, turn: int, move: str | Choice) -> View:
        """Returns once the move is stored. `turn` is the view's. A choice is played with its least amount."""
        request = tables.PlayMoveRequest(table_id=table_id, turn=turn, move=move_text(move), **self._wording)
        send = partial(self._call, request, tables.PlayMoveResponse)
        response: tables.PlayMoveResponse = await send()
        self._unseen.acknowledged(table_id, turn, send)
        return response.view

    async def get_hints(self, table_id: str) -> list[tables.Hint]:
        request = tables.GetHintsRequest(table_id=table_id)
        return list((await self._call(request, tables.GetHintsResponse)).hints)

    async def get_sheet(self, table_id: str, code: str = "") -> list[SheetRow]:
        request = tables.ListSheetRowsRequest(table_id=table_id, invitation_code=code, **self._wording)
        pages = self._connection.pages(request, tables.ListSheetRowsResponse)
        return [row async for page in pages for row in page.rows]

    async def get_record(self, table_id: str, code: str = "", check: bool = True) -> Record:
        """Raises CardhallError with RECORD_FALSE if `check_record` finds a fault."""
        if check:
            return (await self.check_record(table_id, code)).record
        request = tables.GetRecordRequest(table_id=table_id, invitation_code=code)
        return (await self._call(request, tables.GetRecordResponse)).record

    async def check_record(self, table_id: str, code: str = "") -> RecordCheck:
        """Verify the record against the commitment that this client saw, and the entropy that it added."""
        record = await self.get_record(table_id, code, check=False)
        return await asyncio.to_thread(check_record, record, self._shuffles.of(table_id))

    async def watch(
        self, table_id: str, cursor: str = "", code: str = "", presence: bool = False
    ) -> AsyncGenerator[tables.WatchTableResponse]:
        """Each update once and in order until the match ends, across lost connections and nodes.

        With `presence`, there is also a view whenever its `connected` changes.
        """

        def request() -> tables.WatchTableRequest:
            return tables.WatchTableRequest(
                table_id=table_id, cursor=cursor, invitation_code=code, presence=presence, **self._wording
            )

        updates = self._connection.follow(request, tables.WatchTableResponse)
        try:
            async for update in updates:
                over = update.view.table.HasField("result")
                if update.cursor != cursor or update.reset or over or (presence and update.HasField("view")):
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
        return (await self._call(request, host.AbortTableResponse)).table

    async def ban_player(
        self,
        player_id: str = "",
        lift: bool = False,
        *,
        user_id: str = "",
        reason: str = "",
        seconds: float | None = None,
    ) -> None:
        """Without `seconds`, it lasts until it is lifted."""
        request = host.BanPlayerRequest(
            player_id=player_id, lift=lift, user_id=user_id, reason=reason, duration=duration(seconds)
        )
        await self._call(request, host.BanPlayerResponse)

    async def retry_parked_work(self) -> int:
        request = host.RetryParkedWorkRequest()
        return (await self._call(request, host.RetryParkedWorkResponse)).jobs
