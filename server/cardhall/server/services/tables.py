"""TableService."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from contextlib import aclosing, closing
from dataclasses import dataclass
from functools import partial

from cardhall.engines.errors import RefusedMove, quoted
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.bots.pool import BotPool, Question
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.listings.owners import TableLists
from cardhall.server.lobby.company import join_unless_blocked
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import ApiError, already_exists, as_api_error, invalid, not_now
from cardhall.server.runtime.limits import check_length, page_size, page_start, too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread
from cardhall.server.settings import Settings
from cardhall.server.store import StoreClient, StoreUnavailable
from cardhall.server.tables import decisions
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.entries import TableEntry
from cardhall.server.tables.jobs import question_for
from cardhall.server.tables.keys import clean_table_id, sheet_key
from cardhall.server.tables.messages import is_seated, speaker_for
from cardhall.server.tables.records import record_message
from cardhall.server.tables.requests import first_entry, same_request
from cardhall.server.tables.state import Table
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import Answer, Decide, TableWriter, no_answer
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.encoding import Viewer, encoder_for
from cardhall.server.watching.permissions import WatchPermissions
from cardhall.server.watching.play_stream import PlayStream
from cardhall.server.watching.presence import Presence
from cardhall.server.watching.requests import clean_cursors, stream_viewer_of, viewer_of
from cardhall.server.watching.table_stream import table_updates
from cardhall.server.watching.watchers import Watchers
from cardhall.v1 import table_service_pb2 as pb
from cardhall.v1.table_pb2 import View
from cardhall.wire.phrases import fill_sentences

MAX_HINTS = 5
HINTS_BOT = "search:200"  # counted: on a busy machine a timed search may end before it has tried each move
_ENTROPY = re.compile(r"[0-9A-Za-z]{0,64}")


def _view_for(viewer: Viewer, connected: frozenset[str]) -> Answer[View]:
    return lambda cached, table: encoder_for(cached, table, connected).view(viewer)


@dataclass
class TableService:
    writer: TableWriter
    summaries: Summaries
    lists: TableLists
    watchers: Watchers
    permissions: WatchPermissions
    ids: RequestIds
    players: Players
    store: StoreClient
    limiter: rates.RateLimiter
    settings: Settings
    presence: Presence
    bots: BotPool
    made_before: Summaries  # asks the archive too, but only if that answers

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def create_table(self, request: pb.CreateTableRequest, call: Call) -> pb.CreateTableResponse:
        table_id = await self.ids.for_request(
            "table", call.player, request.request_id, self.lists.summaries.find
        )
        created = first_entry(table_id, request, call.caller, self.settings.chat)
        self.limiter.spend(rates.TABLES_BY_PLAYER, call.player)
        for player in created.reserved.values():
            await self.players.existing(player)
        if not request.request_id or await self.made_before.find(table_id) is None:
            await self.lists.create_table(table_id, created)

        def answer(cached: CachedTable, table: Table) -> pb.CreateTableResponse:
            if not same_request(table.created, created):
                message = f"the requestId {quoted(request.request_id)} has made a table with other settings"
                raise already_exists("REQUEST_ID_USED", message)
            return pb.CreateTableResponse(table=cached.summary(table), invitation_code=table.created.code)

        try:
            return await self.writer.read(table_id, answer)
        except ApiError as error:
            if error.reason == "UNKNOWN_TABLE":  # a failover has just lost it
                raise StoreUnavailable from None
            raise

    @open_to(OpenTo.PLAYER)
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
            receipt=check_length("receipt", request.receipt),
        )

        def would_sit(cached: CachedTable, table: Table) -> bool:
            return bool(join(table, now_ms())) and table.viewer(call.player) == SPECTATOR

        def answer(cached: CachedTable, table: Table) -> pb.JoinTableResponse:
            receipt = ""
            if request.wants_receipt and self.store.raw.may_lose_writes:  # a whole match can be lost with it
                receipt = request.receipt if table.has_had(request.receipt) else table.cursor
            return pb.JoinTableResponse(seat=table.viewer(call.player), receipt=receipt)

        if await self.writer.read(table_id, would_sit):
            await self.lists.put_within_limit(call.player, table_id)
        return await join_unless_blocked(self.writer, self.players, table_id, call.player, join, answer)

    @open_to(OpenTo.PLAYER)
    async def leave_table(self, request: pb.LeaveTableRequest, call: Call) -> pb.LeaveTableResponse:
        table_id = clean_table_id(request.table_id)
        await self.writer.change(table_id, partial(decisions.leave, player=call.player), no_answer)
        await self.lists.tidy(call.player, table_id)
        return pb.LeaveTableResponse()

    @open_to(OpenTo.PLAYER)
    async def resign(self, request: pb.ResignRequest, call: Call) -> pb.ResignResponse:
        answer = _view_for(viewer_of(request, call.player), frozenset())
        resign = partial(decisions.resign, player=call.player)
        return pb.ResignResponse(
            view=await self.writer.change(clean_table_id(request.table_id), resign, answer)
        )

    @open_to(OpenTo.PLAYER)
    async def list_my_tables(self, request: pb.ListMyTablesRequest, call: Call) -> pb.ListMyTablesResponse:
        token, size = check_length("pageToken", request.page_token), page_size(request.page_size)
        tables, more = await self.lists.page(call.player, token, size, request.live_only)
        return pb.ListMyTablesResponse(tables=tables, next_page_token=more)

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def get_view(self, request: pb.GetViewRequest, call: Call) -> pb.GetViewResponse:
        viewer, table_id = viewer_of(request, call.player), clean_table_id(request.table_id)
        view = await self.writer.look(table_id, _view_for(viewer, await self.presence.connected(table_id)))
        await self.permissions.let_watch(view.table, call.caller, request.invitation_code)
        return pb.GetViewResponse(view=view)

    @open_to(OpenTo.PLAYER)
    async def play_move(self, request: pb.PlayMoveRequest, call: Call) -> pb.PlayMoveResponse:
        viewer, table_id = viewer_of(request, call.player), clean_table_id(request.table_id)
        answer = _view_for(viewer, await self.presence.connected(table_id))
        return pb.PlayMoveResponse(
            view=await self.writer.change(table_id, self._move(request, viewer), answer)
        )

    def _move(self, move: pb.PlayMoveRequest | pb.TableMove, viewer: Viewer) -> Decide:
        def decide(table: Table, now: int) -> list[TableEntry]:
            try:
                return decisions.move(table, now, viewer.player, move.turn, move.move)
            except RefusedMove as refused:
                if viewer.face is None:
                    raise
                speaker = speaker_for(self.writer.cache.get(table.id).summary(table), viewer.face)
                raise as_api_error(refused, speaker) from None

        return decide

    @open_to(OpenTo.PLAYER)
    async def get_hints(self, request: pb.GetHintsRequest, call: Call) -> pb.GetHintsResponse:
        def ask(cached: CachedTable, table: Table) -> tuple[int, Question]:
            decisions.check_turn(table, call.player)
            if not table.created.hints:
                raise not_now("HINTS_OFF", "this table was created without hints")
            return table.turn, question_for(table, HINTS_BOT, call.player)

        turn, question = await self.writer.read(clean_table_id(request.table_id), ask)
        self.limiter.spend(rates.HINTS_BY_PLAYER, call.player)
        thought = await self.bots.answer(question)
        hints = [
            pb.Hint(move=notation(move), estimate=estimate)
            for move, estimate in thought.estimates[:MAX_HINTS]
        ]
        return pb.GetHintsResponse(turn=turn, hints=hints or [pb.Hint(move=notation(thought.move))])

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def watch_table(
        self, request: pb.WatchTableRequest, call: Call
    ) -> AsyncGenerator[pb.WatchTableResponse | bytes]:
        viewer, cursor = stream_viewer_of(request, call.player), check_length("cursor", request.cursor)
        table_id, most = clean_table_id(request.table_id), self.settings.max_watchers_per_table
        await self.presence.connected(table_id)  # so that the first view has them
        summary = await self.writer.read(table_id, CachedTable.summary)
        by_seat = await self.permissions.let_watch(summary, call.caller, request.invitation_code)
        if self.watchers.spectators(table_id) >= most and not is_seated(summary, call.player):
            raise too_many("TOO_MANY_WATCHERS", "spectators at this table on this node", most)
        with closing(self.watchers.watch(table_id, call.signal.wake, cursor)) as watch:
            async for update in table_updates(watch, viewer, call.signal, by_seat, request.presence):
                yield update

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def list_sheet_rows(self, request: pb.ListSheetRowsRequest, call: Call) -> pb.ListSheetRowsResponse:
        face = viewer_of(request, call.player).face
        start, size = page_start(request.page_token), page_size(request.page_size)
        summary = await self.summaries.existing(request.table_id)
        await self.permissions.let_watch(summary, call.caller, request.invitation_code)
        stored = await self.store.read(sheet_key(summary.id), start, size + 1)
        speaker = None if face is None else speaker_for(await self.summaries.with_names(summary), face)

        def page() -> pb.ListSheetRowsResponse:
            response = pb.ListSheetRowsResponse(next_page_token=str(start + size) if stored[size:] else "")
            for entry in stored[:size]:
                response.rows.add().MergeFromString(entry.data)
            if speaker is not None:
                fill_sentences(response, speaker)
            return response

        return await in_thread(page)

    @open_to(OpenTo.TOKEN, Scope.TABLES)
    async def get_record(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        summary, history = await self.summaries.existing(request.table_id), self.writer.history
        await self.permissions.let_watch(summary, call.caller, request.invitation_code)
        async with history.one_at_a_time(call.player):
            table, summary = await self.writer.read(
                summary.id, lambda cached, table: (table, cached.summary(table))
            )
            if not summary.HasField("result"):
                message = "the record holds every card, so it is closed until the match is over"
                raise not_now("MATCH_NOT_OVER", message)
            await self.permissions.check_unsealed(summary)  # closed to its own seats too
            return pb.GetRecordResponse(record=await record_message(table, summary, history))

    @open_to(OpenTo.PLAYER, takes_much=True)
    async def play(self, requests: AsyncIterator[pb.PlayRequest], call: Call) -> AsyncGenerator[bytes]:
        first = await call.signal.unless_ended(anext(requests, None))
        if first is None:
            return
        cursors = clean_cursors(first.cursors, self.settings.max_tables_per_player)
        viewer = stream_viewer_of(first, call.player, views=not first.events_only)

        def play_move(move: pb.TableMove, answer: Answer[None]) -> Awaitable[None]:
            self.limiter.spend(rates.MOVES_BY_PLAYER, call.player)
            return self.writer.change_in_task(clean_table_id(move.table_id), self._move(move, viewer), answer)

        async with aclosing(PlayStream(self.watchers, self.lists, play_move, viewer, call.signal)) as stream:
            yield await stream.open(first, requests, cursors)
            while True:
                yield await stream.next_batch()
