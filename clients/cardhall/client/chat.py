"""Talk at a table, as `Client.chat`. `code` is the table's invitation code, where one is needed."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing

from cardhall.client.connection import Connection
from cardhall.client.settings import duration
from cardhall.v1 import chat_service_pb2 as pb


class Chat:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call = connection.call

    async def say(self, table_id: str, text: str = "", *, phrase: str = "", code: str = "") -> pb.ChatLine:
        """Say some text, or the set phrase with this key."""
        request = pb.SayRequest(
            table_id=table_id,
            text=text,
            phrase_key=phrase,
            invitation_code=code,
            request_id=secrets.token_hex(16),
        )
        return (await self._call(request, pb.SayResponse)).line

    async def watch(
        self, table_id: str, cursor: str = "", code: str = ""
    ) -> AsyncGenerator[pb.WatchChatResponse]:
        """The last lines, and then each change once, for ever."""
        request = pb.WatchChatRequest(table_id=table_id, cursor=cursor, invitation_code=code)
        async with aclosing(self._connection.follow(lambda: request, pb.WatchChatResponse)) as stream:
            async for news in stream:
                request.cursor = news.cursor
                if news.lines or news.deleted or news.reset:
                    yield news

    async def mute(self, player_id: str, lift: bool = False) -> None:
        await self._call(pb.MutePlayerRequest(player_id=player_id, lift=lift), pb.MutePlayerResponse)

    async def delete(self, table_id: str, line_id: str) -> None:
        await self._call(pb.DeleteLineRequest(table_id=table_id, line_id=line_id), pb.DeleteLineResponse)

    async def silence(
        self,
        player_id: str = "",
        lift: bool = False,
        *,
        user_id: str = "",
        reason: str = "",
        seconds: float | None = None,
    ) -> None:
        """Without `seconds`, it lasts until it is lifted."""
        request = pb.SilencePlayerRequest(
            player_id=player_id, lift=lift, user_id=user_id, reason=reason, duration=duration(seconds)
        )
        await self._call(request, pb.SilencePlayerResponse)
