"""ChatService."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from cardhall.engines.errors import no_such
from cardhall.server.calls import Access, Call, open_to
from cardhall.server.chat.lines import Line, Lines
from cardhall.server.chat.phrases import PHRASES
from cardhall.server.chat.readers import Readers
from cardhall.server.errors import ApiError, Code, invalid
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.erasure import Erasure
from cardhall.server.ids import Ids
from cardhall.server.limits import CHANGES_BY_PLAYER, LINES_BY_PLAYER, RateLimiter, check_length, too_many
from cardhall.server.metered_store import now_ms
from cardhall.server.players import Players, Profile
from cardhall.server.services.doors import Doors
from cardhall.server.settings import Settings
from cardhall.server.tables.keys import ID_FORM
from cardhall.server.tables.shelves import Shelves
from cardhall.server.tables.watch_stream import is_seated
from cardhall.server.text import clean_line
from cardhall.v1 import chat_service_pb2 as pb
from cardhall.v1.table_pb2 import CHAT_MODE_OFF, CHAT_MODE_PHRASES

MAX_LINE_LENGTH = 500
MAX_MUTED = 1_000


def _words(request: pb.SayRequest) -> tuple[str, str]:
    """The line's text, and its key if it is a set phrase."""
    text, key = (
        clean_line("text", request.text, MAX_LINE_LENGTH, "BAD_LINE"),
        request.phrase_key.strip().lower(),
    )
    if bool(text) == bool(key):
        raise invalid("BAD_LINE", "a line has either `text` or `phraseKey`")
    if key and key not in PHRASES:
        raise invalid("BAD_LINE", no_such("set phrase", key, PHRASES))
    return text or PHRASES[key].text, key


class ChatService:
    def __init__(
        self,
        lines: Lines,
        readers: Readers,
        shelves: Shelves,
        ids: Ids,
        doors: Doors,
        players: Players,
        erasure: Erasure,
        limiter: RateLimiter,
        settings: Settings,
    ) -> None:
        self._lines = lines
        self._readers = readers
        self._shelves = shelves
        self._ids = ids
        self._doors = doors
        self._players = players
        self._erasure = erasure
        self._limiter = limiter
        self._settings = settings

    @open_to(Access.PLAYER)
    async def say(self, request: pb.SayRequest, call: Call) -> pb.SayResponse:
        summary = await self._shelves.existing(request.table_id)
        await self._doors.let_watch(summary, call.caller, request.invitation_code)
        text, key = _words(request)
        if summary.chat == CHAT_MODE_OFF or self._settings.chat == "off":
            raise ApiError(Code.FAILED_PRECONDITION, "CHAT_OFF", "this table has no chat")
        if not key and (summary.chat == CHAT_MODE_PHRASES or self._settings.chat == "phrases"):
            raise ApiError(Code.FAILED_PRECONDITION, "PHRASES_ONLY", "only set phrases may be said here")
        profile = await self._players.profile(call.player)
        if profile is not None and profile.silenced:
            raise ApiError(Code.PERMISSION_DENIED, "SILENCED", "the host has silenced you")
        self._limiter.spend(LINES_BY_PLAYER, call.player)
        line = Line(
            id=await self._ids.for_request(
                "line", call.player, request.request_id, partial(self._lines.get, summary.id)
            ),
            player=call.player,
            seat=next((n for n, seat in enumerate(summary.seats) if seat.player.id == call.player), None),
            text=text,
            phrase_key=key,
            at=now_ms(),
        )
        await self._erasure.trace(call.player, "chat", summary.id)
        return pb.SayResponse(line=await self._readers.message(await self._lines.say(summary, line)))

    @open_to(Access.TOKEN, Scope.MODERATION)
    async def watch_chat(
        self, request: pb.WatchChatRequest, call: Call
    ) -> AsyncGenerator[pb.WatchChatResponse]:
        cursor, most = check_length("cursor", request.cursor), self._settings.max_watchers_per_table
        summary = await self._shelves.existing(request.table_id)
        by_seat = await self._doors.let_watch(summary, call.caller, request.invitation_code)
        if self._readers.listeners(summary.id) >= most and not is_seated(summary, call.player):
            raise too_many("TOO_MANY_WATCHERS", "listeners at this table on this node", most)
        async with aclosing(
            self._readers.watch(summary.id, call.player, by_seat, cursor, call.signal)
        ) as news:
            async for message in news:
                yield message

    @open_to(Access.PLAYER)
    async def mute_player(self, request: pb.MutePlayerRequest, call: Call) -> pb.MutePlayerResponse:
        self._limiter.spend(CHANGES_BY_PLAYER, call.player)
        other = (
            request.player_id.strip().lower()
            if request.lift
            else await self._players.existing(request.player_id)
        )

        def edit(profile: Profile) -> None:
            profile.muted = sorted(set(profile.muted) - {other} if request.lift else {*profile.muted, other})
            if len(profile.muted) > MAX_MUTED:
                raise too_many("TOO_MANY_MUTED", "muted players", MAX_MUTED)

        await self._players.change(call.player, edit)
        return pb.MutePlayerResponse()

    @open_to(Access.HOST, Scope.MODERATION)
    async def delete_line(self, request: pb.DeleteLineRequest, call: Call) -> pb.DeleteLineResponse:
        summary, line_id = await self._shelves.existing(request.table_id), request.line_id.strip().lower()
        if not ID_FORM.fullmatch(line_id):
            raise invalid("BAD_LINE", "this call needs `lineId`, the id of a line")
        await self._lines.delete(summary.id, line_id)
        return pb.DeleteLineResponse()

    @open_to(Access.HOST, Scope.MODERATION)
    async def silence_player(self, request: pb.SilencePlayerRequest, call: Call) -> pb.SilencePlayerResponse:
        player, silenced = request.player_id.strip().lower(), not request.lift
        await self._players.change(player, lambda profile: setattr(profile, "silenced", silenced))
        return pb.SilencePlayerResponse()
