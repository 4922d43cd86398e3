"""ReplayService."""

from dataclasses import dataclass
from functools import partial

from cardhall.engines.errors import BadInput, BadRecord
from cardhall.engines.match import Match
from cardhall.engines.records.reading import read_record
from cardhall.engines.records.record import Record
from cardhall.engines.records.verification import verify
from cardhall.engines.rules.events import as_seen
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View
from cardhall.server.identity.callers import Scope
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import MAX_NAME_LENGTH, MAX_PRESET_PACKS, page_size
from cardhall.server.runtime.work import in_thread
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.requests import viewer_of
from cardhall.v1 import replay_service_pb2 as pb
from cardhall.v1 import table_pb2
from cardhall.wire.events import encode_event
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import fill_sentences
from cardhall.wire.records import decode_record
from cardhall.wire.sheet import encode_result, encode_row, encode_standing
from cardhall.wire.views import encode_view

MAX_MOVES = 20_000
MAX_POSITIONS = 200


@dataclass
class ReplayService:
    """Replays run in threads, one at a time for each caller, who is charged for them."""

    limiter: rates.RateLimiter

    @open_to(OpenTo.TOKEN, Scope.TABLES, takes_much=True)
    async def list_positions(self, request: pb.ListPositionsRequest, call: Call) -> pb.ListPositionsResponse:
        self.limiter.spend(rates.REPLAYS_BY_ADDRESS, call.player and call.address)
        return await in_thread(partial(_positions, request))

    @open_to(OpenTo.TOKEN, Scope.TABLES, takes_much=True)
    async def check_record(self, request: pb.CheckRecordRequest, call: Call) -> pb.CheckRecordResponse:
        self.limiter.spend(rates.REPLAYS_BY_ADDRESS, call.player and call.address)
        return await in_thread(partial(_check, request))


def _read(source: pb.RecordSource) -> Record:
    if source.WhichOneof("form") is None:
        raise invalid("BAD_RECORD", "source needs a record or a file")
    record = decode_record(source.record) if source.HasField("record") else read_record(source.file)
    if len(record.moves) > MAX_MOVES or len(record.packs) > MAX_PRESET_PACKS:
        raise BadRecord(
            f"a node replays at most {MAX_MOVES} moves and {MAX_PRESET_PACKS} packs; "
            "`cardhall replay` and `cardhall verify` take more"
        )
    return record


def _check(request: pb.CheckRecordRequest) -> pb.CheckRecordResponse:
    record = _read(request.source)
    try:
        verify(record)
    except BadInput as fault:
        return pb.CheckRecordResponse(problem=str(fault))
    return pb.CheckRecordResponse(verified=True)


def _positions(request: pb.ListPositionsRequest) -> pb.ListPositionsResponse:
    record, face = _read(request.source), viewer_of(request, "").face
    setup = record.setup
    if not 0 <= request.seat < setup.seats:
        raise invalid("BAD_SEAT", f"the record has the seats 0 to {setup.seats - 1}, not {request.seat}")
    if request.start < 0:
        raise invalid("BAD_PAGE", f"start cannot be {request.start}")
    viewer = request.seat if request.HasField("seat") else SPECTATOR
    wanted = range(request.start, request.start + min(page_size(request.page_size), MAX_POSITIONS))
    response = pb.ListPositionsResponse(moves=len(record.moves))
    summary, view = _summary(record), View(setup, forgets=not request.all_open)
    taken, seen = 0, None  # how many events earlier positions have had, and how many the view has
    for number, match in enumerate(record.positions()):
        deals = len(match.sheet) + (match.result is None or match.deal.outcome is None)
        response.deal_starts.extend([number] * (deals - len(response.deal_starts)))
        if number in wanted:
            position = response.positions.add()
            for place in range(min(taken, match.anchor) if seen is None else seen, len(match.events)):
                event = match.events[place] if request.all_open else as_seen(match.events[place], viewer)
                if seen is not None or place >= match.anchor:
                    view.see(event)
                if place >= taken:
                    position.events.append(encode_event(event, setup))
                    position.events[-1].number = place + 1
            seen = len(match.events)
            position.view.table.CopyFrom(summary)
            _write_view(position.view, view, match, viewer)
        taken = len(match.events)
    if face is not None:
        fill_sentences(response, Speaker(seat_names(summary), face))
    return response


def _summary(record: Record) -> table_pb2.Table:
    setup = record.setup
    summary = table_pb2.Table(game=setup.game.id, rules_revision=setup.revision, options=setup.to_json())
    for seat, name in enumerate([*record.names, *[""] * setup.seats][: setup.seats]):
        printable = "".join(filter(str.isprintable, name[: 2 * MAX_NAME_LENGTH]))
        summary.seats.add(player=table_pb2.Player(name=printable), side=setup.side(seat)[0])
    return summary


def _write_view(out: table_pb2.View, view: View, match: Match, viewer: int) -> None:
    out.MergeFrom(encode_view(view))
    out.turn = match.turn
    out.status = table_pb2.TABLE_STATUS_FINISHED if match.result else table_pb2.TABLE_STATUS_PLAYING
    out.table.status = out.status
    out.scores.extend(match.standing.scores)
    out.standing.CopyFrom(encode_standing(match.standing, match.setup))
    if viewer != SPECTATOR:
        out.seat = viewer
    if match.sheet:
        out.last_deal.CopyFrom(encode_row(match.sheet[-1], match.setup))
    if match.result is not None:
        out.table.result.CopyFrom(encode_result(match.result))
        out.table.scores.extend(out.scores)
        out.winners.extend(match.result.winners)
