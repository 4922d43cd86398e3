"""TableService."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from functools import partial
from typing import Protocol, TypeVar

from cardhall.engines.english import Speaker
from cardhall.engines.errors import RefusedMove, no_such, quoted
from cardhall.engines.faces import FACES
from cardhall.engines.moves import notation
from cardhall.engines.zones import SPECTATOR
from cardhall.server.calls import Access, Call, open_to
from cardhall.server.errors import ApiError, Code, as_api_error, invalid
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
from cardhall.server.metered_store import MeteredStore, now_ms
from cardhall.server.services.new_tables import first_entry, id_for, same_request
from cardhall.server.settings import Settings
from cardhall.server.store import Conflict, StoreUnavailable
from cardhall.server.tables import decisions, messages
from cardhall.server.tables.entries import TableEntry
from cardhall.server.tables.following import Following
from cardhall.server.tables.hall import Answer, Hall, no_answer
from cardhall.server.tables.jobs import question_for
from cardhall.server.tables.keys import clean_table_id, no_such_table, sheet_key
from cardhall.server.tables.play_stream import PlayStream
from cardhall.server.tables.room import Audience, Room
from cardhall.server.tables.shelves import Shelves
from cardhall.server.tables.table import Table
from cardhall.server.tables.watch_stream import admit, watch
from cardhall.server.thinking import Question, Thinking
from cardhall.server.tournaments.director import Director
from cardhall.v1 import table_pb2
from cardhall.v1 import table_service_pb2 as pb
from cardhall.v1.sheet_pb2 import END_REASON_ABORTED, SheetRow
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import fill_sentences

MAX_HINTS = 5

T = TypeVar("T")
WithView = TypeVar("WithView", pb.GetViewResponse, pb.PlayMoveResponse, pb.ResignResponse)


class _Worded(Protocol):
    sentences: bool
    face: str


def _audience(request: _Worded, call: Call, views: bool = True) -> Audience:
    face = FACES.get(request.face.strip().lower() or "french")
    if face is None:
        raise invalid("UNKNOWN_FACE", no_such("face", request.face, FACES))
    return Audience(call.player, face if request.sentences else None, views)


def _with_view(response: WithView, audience: Audience) -> Answer[WithView]:
    def answer(room: Room, table: Table) -> WithView:
        room.write_view(response.view, table, audience)
        return response

    return answer


class TableService:
    def __init__(
        self,
        hall: Hall,
        shelves: Shelves,
        following: Following,
        director: Director,
        store: MeteredStore,
        thinking: Thinking,
        limiter: RateLimiter,
        settings: Settings,
    ) -> None:
        self._hall = hall
        self._shelves = shelves
        self._following = following
        self._director = director
        self._store = store
        self._thinking = thinking
        self._limiter = limiter
        self._settings = settings

    async def _check_unsealed(self, summary: table_pb2.Table, player: str) -> None:
        seated = bool(player) and any(seat.player.id == player for seat in summary.seats)
        may_be_replayed = summary.HasField("board") and summary.result.reason == END_REASON_ABORTED
        if (
            (summary.board.sealed or may_be_replayed)
            and not seated
            and await self._director.is_in_play(summary.board)
        ):
            message = "other tables play the same packs, so this is closed until they have all ended"
            raise ApiError(Code.FAILED_PRECONDITION, "BOARD_SEALED", message)

    async def _read(self, table_id: str, player: str, answer: Answer[T]) -> T:
        """Answer, unless the table's board is sealed and the player has no seat there."""
        summary, answered = await self._hall.read(
            clean_table_id(table_id), lambda room, table: (room.summary(table), answer(room, table))
        )
        await self._check_unsealed(summary, player)
        return answered

    @open_to(Access.TOKEN)
    async def create_table(self, request: pb.CreateTableRequest, call: Call) -> pb.CreateTableResponse:
        table_id, created = (
            id_for("table", request.request_id, call.caller),
            first_entry(request, call.caller, now_ms()),
        )
        if call.player:
            self._limiter.spend(TABLES_BY_PLAYER, call.player)
            await self._shelves.put(call.player, table_id)
        with suppress(Conflict):  # a repeated request
            await self._hall.create(table_id, created)

        def answer(room: Room, table: Table) -> pb.CreateTableResponse:
            if not same_request(table.created, created):
                message = f"the requestId {quoted(request.request_id)} has made a table with other settings"
                raise ApiError(Code.ALREADY_EXISTS, "REQUEST_ID_USED", message)
            return pb.CreateTableResponse(table=room.summary(table))

        try:
            return await self._hall.read(table_id, answer)
        except ApiError as error:
            if error.reason == "UNKNOWN_TABLE":  # a failover has just lost it
                raise StoreUnavailable from None
            raise

    @open_to(Access.PLAYER)
    async def join_table(self, request: pb.JoinTableRequest, call: Call) -> pb.JoinTableResponse:
        table_id = clean_table_id(request.table_id)
        join = partial(
            decisions.join, player=call.player, wanted=request.seat if request.HasField("seat") else None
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
        answer = _with_view(pb.ResignResponse(), _audience(request, call))
        resign = partial(decisions.resign, player=call.player)
        return await self._hall.change(clean_table_id(request.table_id), resign, answer)

    @open_to(Access.PLAYER)
    async def list_my_tables(self, request: pb.ListMyTablesRequest, call: Call) -> pb.ListMyTablesResponse:
        token, size = check_length("pageToken", request.page_token), page_size(request.page_size)
        tables, more = await self._shelves.page(call.player, token, size, request.live_only)
        return pb.ListMyTablesResponse(tables=tables, next_page_token=more)

    @open_to(Access.TOKEN)
    async def get_view(self, request: pb.GetViewRequest, call: Call) -> pb.GetViewResponse:
        answer = _with_view(pb.GetViewResponse(), _audience(request, call))
        return await self._read(request.table_id, call.player, answer)

    @open_to(Access.PLAYER)
    async def play_move(self, request: pb.PlayMoveRequest, call: Call) -> pb.PlayMoveResponse:
        audience = _audience(request, call)
        return await self._play(request, audience, _with_view(pb.PlayMoveResponse(), audience))

    async def _play(
        self, move: pb.PlayMoveRequest | pb.TableMove, audience: Audience, answer: Answer[T]
    ) -> T:
        table_id = clean_table_id(move.table_id)

        def decide(table: Table, now: int) -> list[TableEntry]:
            try:
                return decisions.move(table, now, audience.player, move.turn, move.move)
            except RefusedMove as refused:
                if audience.face is None:
                    raise
                speaker = self._hall.room(table_id).speaker(table, audience.face)
                raise as_api_error(refused, speaker) from None

        return await self._hall.change(table_id, decide, answer)

    @open_to(Access.PLAYER)
    async def get_hints(self, request: pb.GetHintsRequest, call: Call) -> pb.GetHintsResponse:
        def ask(room: Room, table: Table) -> tuple[int, Question]:
            decisions.check_turn(table, call.player)
            if not table.created.hints:
                raise ApiError(Code.FAILED_PRECONDITION, "HINTS_OFF", "this table was created without hints")
            return table.turn, question_for(table, "search")

        turn, question = await self._hall.read(clean_table_id(request.table_id), ask)
        self._limiter.spend(HINTS_BY_PLAYER, call.player)
        thought = await self._thinking.answer(question)
        hints = [
            pb.Hint(move=notation(move), estimate=estimate)
            for move, estimate in thought.estimates[:MAX_HINTS]
        ]
        return pb.GetHintsResponse(turn=turn, hints=hints or [pb.Hint(move=notation(thought.move))])

    @open_to(Access.TOKEN)
    async def watch_table(
        self, request: pb.WatchTableRequest, call: Call
    ) -> AsyncGenerator[pb.WatchTableResponse]:
        audience, cursor = _audience(request, call), check_length("cursor", request.cursor)
        room = self._hall.room(clean_table_id(request.table_id))
        let_in = partial(admit, player=call.player, max_watchers=self._settings.max_watchers_per_table)
        seated = await self._read(room.id, call.player, let_in)
        async with aclosing(watch(self._following, room, seated, audience, cursor, call.signal)) as updates:
            async for update in updates:
                yield update

    @open_to(Access.TOKEN)
    async def list_sheet_rows(self, request: pb.ListSheetRowsRequest, call: Call) -> pb.ListSheetRowsResponse:
        table_id, face = clean_table_id(request.table_id), _audience(request, call).face
        start, size = page_start(request.page_token), page_size(request.page_size)
        summary = await self._shelves.summary(table_id)
        if summary is None:
            raise no_such_table(table_id)
        await self._check_unsealed(summary, call.player)
        stored = await self._store.read(sheet_key(table_id), start, size + 1)
        rows = [SheetRow.FromString(entry.data) for entry in stored[:size]]
        response = pb.ListSheetRowsResponse(
            rows=rows, next_page_token=str(start + size) if stored[size:] else ""
        )
        if face is not None:
            fill_sentences(response, Speaker(seat_names(await self._shelves.with_names(summary)), face))
        return response

    @open_to(Access.TOKEN)
    async def get_record(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        def answer(room: Room, table: Table) -> pb.GetRecordResponse:
            if table.result is None:
                message = "the record holds every card, so it is closed until the match is over"
                raise ApiError(Code.FAILED_PRECONDITION, "MATCH_NOT_OVER", message)
            return pb.GetRecordResponse(record=messages.record_message(table, room.summary(table)))

        return await self._read(request.table_id, "", answer)  # closed to its own seats too

    @open_to(Access.PLAYER)
    async def play(
        self, requests: AsyncIterator[pb.PlayRequest], call: Call
    ) -> AsyncGenerator[pb.PlayResponse]:
        first = await call.signal.unless_ended(anext(requests, None))
        if first is None:
            return
        if len(first.cursors) > self._settings.max_tables_per_player:
            raise too_many("TOO_MANY_TABLES", "cursors", self._settings.max_tables_per_player)
        cursors = {
            clean_table_id(table): check_length("cursor", cursor) for table, cursor in first.cursors.items()
        }
        audience = _audience(first, call, views=not first.events_only)

        async def play_move(move: pb.TableMove) -> None:
            self._limiter.spend(MOVES_BY_PLAYER, call.player)
            await self._play(move, audience, no_answer)

        stream = PlayStream(
            self._hall, self._shelves, self._following, self._store, play_move, audience, call.signal
        )
        async with aclosing(stream.run(first, requests, cursors)) as batches:
            async for batch in batches:
                yield batch
