"""Players' reports. Each holds a copy of its evidence, which deleting a line or a player does not reach."""

from typing import Any

from cardhall.engines.errors import quoted
from cardhall.server.archive.errors import no_archive
from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.outbox import Outbox
from cardhall.server.archive.rows import Row
from cardhall.server.chat.history import ChatHistory
from cardhall.server.chat.lines import Line
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.moderation.journal import Journal
from cardhall.server.moderation.sanctions import MAX_TEXT_LENGTH, player_details
from cardhall.server.runtime.errors import invalid, not_found
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.text import clean_line
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.settings import DAY, Settings
from cardhall.server.store import StoredModel
from cardhall.v1 import host_service_pb2 as pb
from cardhall.v1.chat_service_pb2 import ChatLine
from cardhall.v1.moderation_service_pb2 import ReportCause, ReportPlayerRequest
from cardhall.v1.table_pb2 import Player

MAX_EVIDENCE = 20  # lines
MAX_PAGE_SIZE = 100


class NewReport(StoredModel):
    id: str
    time: int
    reporter_id: str
    player_id: str
    player_name: str
    cause: str
    comment: str
    table_id: str | None
    line_id: str | None
    lines: list[dict[str, Any]]
    status: str = "open"


def _word(enum: Any, field: str, number: int) -> str:
    """An enum's value as the archive holds it."""
    if number not in enum.values():
        raise invalid("BAD_REPORT", f"{field} has no value {number}")
    return str(enum.Name(number)).rpartition("_")[2].lower()


async def _is_of_first_release(report_id: str) -> bool:
    """It had no reports. An id that anyone could work out would tell who has reported whom."""
    return False


class Reports:
    def __init__(
        self, chat: ChatHistory, players: Players, ids: RequestIds, reads: FreshReads, settings: Settings
    ) -> None:
        self.outbox = Outbox(
            "report", NewReport, lambda db, rows: db.moderation.add_reports(rows), reads.queue
        )
        self.journal = Journal("reports", int(settings.report_retention * 1000), reads)
        self._chat = chat
        self._players = players
        self._ids = ids
        self._archive = reads.archive

    async def add(self, reporter: str, table_id: str, request: ReportPlayerRequest) -> str:
        """Gives its id. The caller checks that the reporter may watch the table."""
        if not self._archive.is_on:
            raise no_archive()
        cause = _word(ReportCause, "cause", request.cause)
        comment = clean_line("comment", request.comment, MAX_TEXT_LENGTH, "BAD_REPORT")
        player, line = await self._subject(table_id, request)
        if player == reporter:
            raise invalid("BAD_REPORT", "a report is about another player than yourself")
        said = await self._chat.said_by(table_id, player) if table_id else []
        others = [each for each in said if line is None or each.id != line.id]
        evidence = [*others, *filter(None, [line])][-MAX_EVIDENCE:]
        occasion = line.id if line else now_ms() // int(DAY * 1000)
        same = f"report/{reporter}/{player}/{table_id}/{occasion}/{cause}/{comment}"
        report = NewReport(
            id=await self._ids.for_cause(same, _is_of_first_release),
            time=now_ms(),
            reporter_id=reporter,
            player_id=player,
            player_name=await self._players.name(player),
            cause=cause,
            comment=comment,
            table_id=table_id or None,
            line_id=line.id if line else None,
            lines=[each.known_fields("player") for each in sorted(evidence, key=lambda each: each.at)],
        )
        await self.outbox.add(report.id, report)
        return report.id

    async def _subject(self, table_id: str, request: ReportPlayerRequest) -> tuple[str, Line | None]:
        named, line_id = request.player_id.strip().lower(), request.line_id.strip().lower()
        if not (table_id if line_id else named):
            raise invalid("BAD_REPORT", "a report needs `playerId`, or `lineId` with its `tableId`")
        if not line_id:
            return await self._players.existing(named), None
        line = await self._chat.line(table_id, line_id) if ID_FORM.fullmatch(line_id) else None
        if line is None:
            raise not_found("UNKNOWN_LINE", f"this table has no line {quoted(request.line_id)}")
        if named not in ("", line.player):
            raise invalid("BAD_REPORT", "another player than `playerId` said that line")
        return line.player, line

    async def page(self, status: int, player: str, token: str, size: int) -> tuple[list[pb.Report], str]:
        wanted = {"status": _word(pb.ReportStatus, "status", status) if status else "", "player_id": player}
        equal = {column: value for column, value in wanted.items() if value}
        rows, more = await self.journal.page(equal, token, min(size, MAX_PAGE_SIZE))
        return await gather(map(self._message, rows)), more

    async def resolve(self, request: pb.ResolveReportRequest, key: str) -> pb.Report:
        report_id, status = (
            request.report_id.strip().lower(),
            _word(pb.ReportStatus, "status", request.status),
        )
        if not request.status:
            raise invalid("BAD_REPORT", f"this call needs `status`: {', '.join(pb.ReportStatus.keys()[1:])}")
        changes = {
            "status": status,
            "note": clean_line("note", request.note, MAX_TEXT_LENGTH, "BAD_REPORT") or None,
            "resolved_by": None if status == "open" else key,
            "resolve_time": None if status == "open" else now_ms(),
        }
        row, since = None, self.journal.oldest_kept
        if ID_FORM.fullmatch(report_id):
            await self.journal.reads.catch_up()
            row = await self._archive.write(
                lambda db: db.moderation.resolve(report_id, since, request.all_open, changes)
            )
        if row is None:
            raise not_found("UNKNOWN_REPORT", f"there is no report {quoted(request.report_id)}")
        return await self._message(row)

    async def _message(self, row: Row) -> pb.Report:
        player, profile = row["player_id"], await self._players.latest(row["player_id"])
        speaker = Player(id=player, name=row["player_name"])
        return pb.Report(
            **{name: row[name] for name in ("id", "player_name", "comment", "table_id", "line_id")},
            create_time=time_message(row["time"]),
            expire_time=time_message(row["time"] + self.journal.kept_ms),
            reporter=await self._players.message(row["reporter_id"]),
            player=player_details(player, profile) if profile else pb.PlayerDetails(id=player, deleted=True),
            cause=f"REPORT_CAUSE_{row['cause'].upper()}",
            lines=[
                ChatLine(
                    **{name: line[name] for name in ("id", "seat", "text", "phrase_key")},
                    player=speaker,
                    time=time_message(line["at"]),
                )
                for line in row["lines"]
            ],
            status=f"REPORT_STATUS_{row['status'].upper()}",
            note=row["note"],
            resolved_by=row["resolved_by"],
            resolve_time=time_message(row["resolve_time"]),
        )
