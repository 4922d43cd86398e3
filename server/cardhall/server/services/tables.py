"""TableService."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Mapping
from contextlib import aclosing
from functools import partial
from typing import Protocol, TypeVar

from cardhall.engines.cards.faces import FACES
from cardhall.engines.errors import RefusedMove, no_such, quoted
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.server.calls import Access, Call, open_to
from cardhall.server.errors import ApiError, Code, as_api_error, invalid
from cardhall.server.identity.callers import Scope
from cardhall.server.ids import Ids
from cardhall.server.limits import (
    HINTS_BY_PLAYER,
    MOVES_BY_PLAYER,
    TABLES_BY_PLAYER,
    RateLimiter,
    check_length,
    page_size,
    page_start,
    too_many,
)
from cardhall.server.metered_store import now_ms
from cardhall.server.players import Players
from cardhall.server.services.doors import Doors
from cardhall.server.services.new_tables import first_entry, same_request
from cardhall.server.settings import Settings
from cardhall.server.store import StoreUnavailable
from cardhall.server.tables import decisions, messages
from cardhall.server.tables.entries import TableEntry
from cardhall.server.tables.hall import Answer, Decide, no_answer
from cardhall.server.tables.jobs import question_for
from cardhall.server.tables.keys import clean_table_id, sheet_key
from cardhall.server.tables.play_stream import PlayStream
from cardhall.server.tables.room import Audience, Room
from cardhall.server.tables.table import Table
from cardhall.server.tables.tables import Tables
from cardhall.server.tables.watch_stream import Watch, check_room
from cardhall.server.thinking import Question, Thinking
from cardhall.v1 import table_service_pb2 as pb
from cardhall.v1.sheet_pb2 import SheetRow
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import fill_sentences

MAX_HINTS = 5
HINTS_BOT = "search:200"  # counted: on a busy machine a timed search may end before it has tried each move
_ENTROPY = re.compile(r"[0-9A-Za-z]{0,64}")

T = TypeVar("T")
WithView = TypeVar("WithView", pb.GetViewResponse, pb.PlayMoveResponse, pb.ResignResponse)


class _Worded(Protocol):
    sentences: bool
    face: str


def audience_of(request: _Worded, call: Call, views: bool = True) -> Audience:
    face = FACES.get(request.face.strip().lower() or "french")
    if face is None:
        raise invalid("UNKNOWN_FACE", no_such("face", request.face, FACES))
    return Audience(call.player, face if request.sentences else None, views)


def clean_cursors(cursors: Mapping[str, str], most: int) -> dict[str, str]:
    if len(cursors) > most:
        raise too_many("TOO_MANY_TABLES", "cursors", most)
    return {clean_table_id(table): check_length("cursor", cursor) for table, cursor in cursors.items()}


def _with_view(response: WithView, audience: Audience) -> Answer[WithView]:
    def answer(room: Room, table: Table) -> WithView:
        room.write_view(response.view, table, audience)
        return response

    return answer


class TableService:
    def __init__(
        self,
        tables: Tables,
        ids: Ids,
        doors: Doors,
        players: Players,
        thinking: Thinking,
        limiter: RateLimiter,
        settings: Settings,
    ) -> None:
        self._tables = tables
        self._hall = tables.hall
        self._shelves = tables.shelves
        self._ids = ids
        self._doors = doors
        self._players = players
        self._thinking = thinking
        self._limiter = limiter
        self._settings = settings

    async def _room(self, table_id: str) -> Room:
        """The room, knowing who is connected. It stays in memory while the caller holds it."""
        room = self._hall.room(clean_table_id(table_id))
        await self._tables.presence.recall(room)
        return room

    @open_to(Access.TOKEN, Scope.TABLES)
    async def create_table(self, request: pb.CreateTableRequest, call: Call) -> pb.CreateTableResponse:
        table_id = await self._ids.for_request(
            "table", call.player, request.request_id, self._shelves.summary
        )
        created = first_entry(table_id, request, call.caller, self._settings.chat)
        if call.player:
            self._limiter.spend(TABLES_BY_PLAYER, call.player)
        for player in created.reserved.values():
            await self._players.existing(player)
        await self._tables.open(table_id, created)

        def answer(room: Room, table: Table) -> pb.CreateTableResponse:
            if not same_request(table.created, created):
                message = f"the requestId {quoted(request.request_id)} has made a table with other settings"
                raise ApiError(Code.ALREADY_EXISTS, "REQUEST_ID_USED", message)
            return pb.CreateTableResponse(table=room.summary(table), invitation_code=table.created.code)

        try:
            return await self._hall.read(table_id, answer)
        except ApiError as error:
            if error.reason == "UNKNOWN_TABLE":  # a failover has just lost it
                raise StoreUnavailable from None
            raise

    @open_to(Access.PLAYER)
    async def join_table(self, request: pb.JoinTableRequest, call: Call) -> pb.JoinTableResponse:
        table_id = clean_table_id(request.table_id)
        if not _ENTROPY.fullmatch(request.entropy.strip()):
            raise invalid(
                "BAD_ENTROPY", f"entropy is up to 64 letters and digits, unlike {quoted(request.entropy)}"
            )
        join = partial(
            decisions.join,
            player=call.player,
            wanted=request.seat if request.HasField("seat") else None,
            code=request.invitation_code,
            entropy=request.entropy.strip(),
        )

        def would_sit(room: Room, table: Table) -> bool:
            return bool(join(table, now_ms())) and table.viewer(call.player) == SPECTATOR

        if await self._hall.read(table_id, would_sit):
            await self._shelves.put(call.player, table_id)
        seat = await self._hall.change(table_id, join, lambda room, table: table.viewer(call.player))
        return pb.JoinTableResponse(seat=seat)

    @open_to(Access.PLAYER)
    async def leave_table(self, request: pb.LeaveTableRequest, call: Call) -> pb.LeaveTableResponse:
        table_id = clean_table_id(request.table_id)
        await self._hall.change(table_id, partial(decisions.leave, player=call.player), no_answer)
        await self._shelves.tidy(call.player, table_id)
        return pb.LeaveTableResponse()

    @open_to(Access.PLAYER)
    async def resign(self, request: pb.ResignRequest, call: Call) -> pb.ResignResponse:
        answer = _with_view(pb.ResignResponse(), audience_of(request, call))
        resign = partial(decisions.resign, player=call.player)
        return await self._hall.change(clean_table_id(request.table_id), resign, answer)

    @open_to(Access.PLAYER)
    async def list_my_tables(self, request: pb.ListMyTablesRequest, call: Call) -> pb.ListMyTablesResponse:
        token, size = check_length("pageToken", request.page_token), page_size(request.page_size)
        tables, more = await self._shelves.page(call.player, token, size, request.live_only)
        return pb.ListMyTablesResponse(tables=tables, next_page_token=more)

    @open_to(Access.TOKEN, Scope.TABLES)
    async def get_view(self, request: pb.GetViewRequest, call: Call) -> pb.GetViewResponse:
        answer = _with_view(pb.GetViewResponse(), audience_of(request, call))
        room = await self._room(request.table_id)
        response = await self._hall.read(room.id, answer)
        await self._doors.let_watch(response.view.table, call.caller, request.invitation_code)
        return response

    @open_to(Access.PLAYER)
    async def play_move(self, request: pb.PlayMoveRequest, call: Call) -> pb.PlayMoveResponse:
        audience, room = audience_of(request, call), await self._room(request.table_id)
        answer = _with_view(pb.PlayMoveResponse(), audience)
        return await self._hall.change(room.id, self._move(request, audience), answer)

    def _move(self, move: pb.PlayMoveRequest | pb.TableMove, audience: Audience) -> Decide:
        def decide(table: Table, now: int) -> list[TableEntry]:
            try:
                return decisions.move(table, now, audience.player, move.turn, move.move)
            except RefusedMove as refused:
                if audience.face is None:
                    raise
                speaker = self._hall.room(table.id).speaker(table, audience.face)
                raise as_api_error(refused, speaker) from None

        return decide

    @open_to(Access.PLAYER)
    async def get_hints(self, request: pb.GetHintsRequest, call: Call) -> pb.GetHintsResponse:
        def ask(room: Room, table: Table) -> tuple[int, Question]:
            decisions.check_turn(table, call.player)
            if not table.created.hints:
                raise ApiError(Code.FAILED_PRECONDITION, "HINTS_OFF", "this table was created without hints")
            return table.turn, question_for(table, HINTS_BOT)

        turn, question = await self._hall.read(clean_table_id(request.table_id), ask)
        self._limiter.spend(HINTS_BY_PLAYER, call.player)
        thought = await self._thinking.answer(question)
        hints = [
            pb.Hint(move=notation(move), estimate=estimate)
            for move, estimate in thought.estimates[:MAX_HINTS]
        ]
        return pb.GetHintsResponse(turn=turn, hints=hints or [pb.Hint(move=notation(thought.move))])

    @open_to(Access.TOKEN, Scope.TABLES)
    async def watch_table(
        self, request: pb.WatchTableRequest, call: Call
    ) -> AsyncGenerator[pb.WatchTableResponse | bytes]:
        audience, cursor = audience_of(request, call), check_length("cursor", request.cursor)
        room = await self._room(request.table_id)
        summary = await self._hall.read(room.id, Room.summary)
        by_seat = await self._doors.let_watch(summary, call.caller, request.invitation_code)
        check_room(room, summary, call.player, self._settings.max_watchers_per_table)
        watch = Watch(self._tables.following, room, audience, call.signal, by_seat, request.presence)
        async with aclosing(watch.run(cursor)) as updates:
            async for update in updates:
                yield update

    @open_to(Access.TOKEN, Scope.TABLES)
    async def list_sheet_rows(self, request: pb.ListSheetRowsRequest, call: Call) -> pb.ListSheetRowsResponse:
        face = audience_of(request, call).face
        start, size = page_start(request.page_token), page_size(request.page_size)
        summary = await self._shelves.existing(request.table_id)
        await self._doors.let_watch(summary, call.caller, request.invitation_code)
        stored = await self._tables.store.read(sheet_key(summary.id), start, size + 1)
        rows = [SheetRow.FromString(entry.data) for entry in stored[:size]]
        response = pb.ListSheetRowsResponse(
            rows=rows, next_page_token=str(start + size) if stored[size:] else ""
        )
        if face is not None:
            fill_sentences(response, Speaker(seat_names(await self._shelves.with_names(summary)), face))
        return response

    @open_to(Access.TOKEN, Scope.TABLES)
    async def get_record(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        def answer(room: Room, table: Table) -> pb.GetRecordResponse:
            if table.result is None:
                message = "the record holds every card, so it is closed until the match is over"
                raise ApiError(Code.FAILED_PRECONDITION, "MATCH_NOT_OVER", message)
            return pb.GetRecordResponse(record=messages.record_message(table, room.summary(table)))

        summary = await self._shelves.existing(request.table_id)
        await self._doors.let_watch(summary, call.caller, request.invitation_code)
        response, summary = await self._hall.read(
            summary.id, lambda room, table: (answer(room, table), room.summary(table))
        )
        await self._doors.check_unsealed(summary)  # closed to its own seats too
        return response

    @open_to(Access.PLAYER)
    async def play(self, requests: AsyncIterator[pb.PlayRequest], call: Call) -> AsyncGenerator[bytes]:
        first = await call.signal.unless_ended(anext(requests, None))
        if first is None:
            return
        cursors = clean_cursors(first.cursors, self._settings.max_tables_per_player)
        audience = audience_of(first, call, views=not first.events_only)

        def play_move(move: pb.TableMove, answer: Answer[None]) -> Awaitable[None]:
            self._limiter.spend(MOVES_BY_PLAYER, call.player)
            return self._hall.change_in_task(
                clean_table_id(move.table_id), self._move(move, audience), answer
            )

        stream = PlayStream(self._tables, play_move, audience, call.signal)
        async with aclosing(stream.run(first, requests, cursors)) as batches:
            async for batch in batches:
                yield batch
