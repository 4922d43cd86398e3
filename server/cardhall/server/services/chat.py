"""ChatService."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from cardhall.server.chat.lines import ChatLines, Line, read_line
from cardhall.server.chat.watchers import ChatWatchers
from cardhall.server.identity import sanctions
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.players import Players, Profile
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.moderation.sanctions import Sanctions
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import invalid, not_now
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.runtime.limits import check_length, too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.summaries import Summaries
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.permissions import WatchPermissions
from cardhall.v1 import chat_service_pb2 as pb
from cardhall.v1.table_pb2 import CHAT_MODE_OFF, CHAT_MODE_PHRASES

MAX_MUTED = 1_000


@dataclass
class ChatService:
    lines: ChatLines
    watchers: ChatWatchers
    summaries: Summaries
    permissions: WatchPermissions
    ids: RequestIds
    players: Players
    erasure: Erasure
    sanctions: Sanctions
    limiter: rates.RateLimiter
    settings: Settings

    @open_to(OpenTo.PLAYER)
    async def say(self, request: pb.SayRequest, call: Call) -> pb.SayResponse:
        summary = await self.summaries.existing(request.table_id)
        await self.permissions.let_watch(summary, call.caller, request.invitation_code)
        text, key = read_line(request)
        if summary.chat == CHAT_MODE_OFF or self.settings.chat == "off":
            raise not_now("CHAT_OFF", "this table has no chat")
        if not key and (summary.chat == CHAT_MODE_PHRASES or self.settings.chat == "phrases"):
            raise not_now("PHRASES_ONLY", "only set phrases may be said here")
        sanctions.check(await self.players.profile(call.player), "silenced")
        self.limiter.spend(rates.LINES_BY_PLAYER, call.player)
        line = Line(
            id=await self.ids.for_request(
                "line", call.player, request.request_id, partial(self.lines.get, summary.id)
            ),
            player=call.player,
            seat=next((n for n, seat in enumerate(summary.seats) if seat.player.id == call.player), None),
            text=text,
            phrase_key=key,
            at=now_ms(),
        )
        await self.erasure.trace(call.player, "chat", summary.id)
        return pb.SayResponse(line=await self.watchers.message(await self.lines.say(summary, line)))

    @open_to(OpenTo.TOKEN, Scope.MODERATION)
    async def watch_chat(
        self, request: pb.WatchChatRequest, call: Call
    ) -> AsyncGenerator[pb.WatchChatResponse]:
        cursor, most = check_length("cursor", request.cursor), self.settings.max_watchers_per_table
        summary = await self.summaries.existing(request.table_id)
        by_seat = await self.permissions.let_watch(summary, call.caller, request.invitation_code)
        if self.watchers.listeners(summary.id) >= most and not is_seated(summary, call.player):
            raise too_many("TOO_MANY_WATCHERS", "listeners at this table on this node", most)
        async with aclosing(
            self.watchers.watch(summary.id, call.player, by_seat, cursor, call.signal)
        ) as news:
            async for message in news:
                yield message

    @open_to(OpenTo.PLAYER)
    async def mute_player(self, request: pb.MutePlayerRequest, call: Call) -> pb.MutePlayerResponse:
        self.limiter.spend(rates.CHANGES_BY_PLAYER, call.player)
        other = (
            request.player_id.strip().lower()
            if request.lift
            else await self.players.existing(request.player_id)
        )

        def edit(profile: Profile) -> None:
            profile.muted = sorted(set(profile.muted) - {other} if request.lift else {*profile.muted, other})
            if len(profile.muted) > MAX_MUTED:
                raise too_many("TOO_MANY_MUTED", "muted players", MAX_MUTED)

        await self.players.change(call.player, edit)
        return pb.MutePlayerResponse()

    @open_to(OpenTo.HOST, Scope.MODERATION)
    async def delete_line(self, request: pb.DeleteLineRequest, call: Call) -> pb.DeleteLineResponse:
        summary, line_id = await self.summaries.existing(request.table_id), request.line_id.strip().lower()
        if not ID_FORM.fullmatch(line_id):
            raise invalid("BAD_LINE", "this call needs `lineId`, the id of a line")
        line = await self.lines.delete(summary.id, line_id)
        return pb.DeleteLineResponse(player_id=line.player if line else "")

    @open_to(OpenTo.HOST, Scope.MODERATION)
    async def silence_player(self, request: pb.SilencePlayerRequest, call: Call) -> pb.SilencePlayerResponse:
        await self.sanctions.change("silenced", request)
        return pb.SilencePlayerResponse()
