"""Matches, with their seats, score sheets and logs."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.json_format import MessageToDict
from sqlalchemy import bindparam, select, tuple_

from cardhall.server.archive.rows import Match, MatchFilter, Packed, Row
from cardhall.server.archive.sql.schema import chat_lines, deal_scores, listings, match_logs, matches, seats
from cardhall.server.archive.sql.statements import QueryGroup
from cardhall.server.archive.sql.statistics import StatisticsQueries
from cardhall.server.listings.paging import member_at, parts_of
from cardhall.server.runtime.ids import new_id
from cardhall.v1 import sheet_pb2, table_pb2

_IDS = [matches.c.id, *(each.c.match_id for each in (seats, deal_scores, chat_lines, match_logs, listings))]
_logs = match_logs.c
_is_kept = _logs.end_time >= bindparam("since")
_SUMMARY = select(_logs.summary).where(_logs.match_id == bindparam("id"), _is_kept)
_PACKED = select(_logs.end_time, *(_logs[name] for name in Packed._fields)).where(
    _logs.match_id == bindparam("id")
)


class MatchQueries(QueryGroup):
    def versions(self, ids: Sequence[str]) -> dict[str, str]:
        rows = self.db.execute(select(_logs.match_id, _logs.version).where(_logs.match_id.in_(ids)))
        return {row.match_id: row.version for row in rows}

    def add(self, given: Sequence[Match], stay_ms: int) -> None:
        """One that is here in another version is replaced: a failover has undone its end."""
        new, undone = {match.summary.id: match for match in given}, []
        here = select(_logs.match_id, _logs.version, _logs.end_time).where(_logs.match_id.in_(new))
        for table_id, version, end_time in self.db.execute(here).all() if new else ():
            if version == new[table_id].version:
                del new[table_id]
            elif end_time + stay_ms <= new[table_id].summary.create_time.ToMilliseconds():
                self._rename(table_id)
            else:
                undone.append(table_id)
        taken_back = []
        if undone:
            old_seats = self.db.execute(select(seats).where(seats.c.match_id.in_(undone)))
            taken_back = [dict(row) for row in old_seats.mappings()]
            self.remove(undone)
        added = list(new.values())
        seat_rows = [row for match in added for row in _seat_rows(match.summary)]
        self._insert(matches, list(map(_match_row, added)))
        self._insert(match_logs, list(map(_log_row, added)))
        self._insert(seats, seat_rows)
        self._insert(deal_scores, [row for match in added for row in _score_rows(match)])
        self._insert(listings, [row for match in added for row in _listing_rows(match)])
        StatisticsQueries(self.db).count(seat_rows, taken_back)

    def _rename(self, table_id: str) -> None:
        """A requestId has made a second table with this id, while the archive was away. Both are kept."""
        summary = self.summary(table_id, 0)
        assert summary is not None
        summary.id = new_id()
        for column in _IDS:
            self.db.execute(column.table.update().where(column == table_id).values({column: summary.id}))
        renamed = match_logs.update().where(_logs.match_id == summary.id)
        self.db.execute(renamed.values(summary=summary.SerializeToString()))

    def remove(self, ids: Sequence[str]) -> None:
        for column in _IDS:
            self.db.execute(column.table.delete().where(column.in_(ids)))

    def ended_before(self, time: int, limit: int) -> list[str]:
        oldest = select(matches.c.id).where(matches.c.end_time < time).order_by(matches.c.end_time)
        return list(self.db.scalars(oldest.limit(limit)))

    def summary(self, table_id: str, since: int) -> table_pb2.Table | None:
        data = self.db.scalar(_SUMMARY, {"id": table_id, "since": since})
        return None if data is None else table_pb2.Table.FromString(data)

    def with_code(self, code: str, since: int) -> str | None:
        found = self.db.scalar(select(_logs.match_id).where(_logs.code == code, _is_kept), {"since": since})
        return None if found is None else str(found)

    def packed(self, table_id: str) -> tuple[int, Packed] | None:
        """With the table's end time."""
        row = self.db.execute(_PACKED, {"id": table_id}).first()
        return None if row is None else (row[0], Packed(*row[1:]))

    def listed(self, owner: str, after: str, limit: int, since: int) -> dict[str, table_pb2.Table]:
        order = (listings.c.sort_key, listings.c.match_id)
        page = (
            select(*order, _logs.summary)
            .join(match_logs, _logs.match_id == listings.c.match_id)
            .where(listings.c.owner == owner, tuple_(*order) > parts_of(after), _is_kept)
        )
        rows = self.db.execute(page.order_by(*order).limit(limit), {"since": since})
        return {member_at(key, each): table_pb2.Table.FromString(data) for key, each, data in rows}

    def history(self, wanted: MatchFilter, limit: int) -> list[table_pb2.Table]:
        own, other = seats.c, seats.alias("other").c
        page = select(own.end_time, own.match_id).where(
            own.player_id == wanted.player,
            own.end_time >= wanted.since,
            tuple_(own.end_time, own.match_id) < wanted.before,
        )
        if wanted.game:
            page = page.where(own.game == wanted.game)
        if wanted.opponent:
            opposed = (
                other.match_id == own.match_id,
                other.player_id == wanted.opponent,
                other.side != own.side,
            )
            page = page.where(select(other.seat).where(*opposed).exists())
        found = page.order_by(own.end_time.desc(), own.match_id.desc()).limit(limit).subquery()
        summaries = select(_logs.summary).join(found, found.c.match_id == _logs.match_id)
        in_order = summaries.order_by(found.c.end_time.desc(), found.c.match_id.desc())
        return list(map(table_pb2.Table.FromString, self.db.scalars(in_order)))


def _word(enum: Any, value: int, prefix: str) -> str:
    return str(enum.Name(value)).removeprefix(prefix).lower()


def _text(text: str) -> str:
    """PostgreSQL cannot hold a zero byte."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


def _match_row(match: Match) -> Row:
    table, options = match.summary, MessageToDict(match.summary.options)
    whole = {name: int(each) for name, each in options.items() if isinstance(each, float) and each % 1 == 0}
    return {
        "id": table.id,
        "game": table.game,
        "options": options | whole,
        "rated": table.rated,
        "quick_match": table.quick_match,
        "visibility": _word(table_pb2.Visibility, table.visibility or 1, "VISIBILITY_"),
        "creator_id": table.creator or None,
        "tournament_id": table.board.tournament_id or None,
        "labels": list(map(_text, table.labels)),
        "metadata": {_text(key): _text(value) for key, value in table.metadata.items()},
        "create_time": table.create_time.ToMilliseconds(),
        "start_time": table.start_time.ToMilliseconds() or None,
        "end_time": table.end_time.ToMilliseconds(),
        "end_reason": _word(sheet_pb2.EndReason, table.result.reason, "END_REASON_"),
        "deals": len(match.points),
        "moves": match.moves,
    }


def _log_row(match: Match) -> Row:
    return match.packed._asdict() | {
        "match_id": match.summary.id,
        "version": match.version,
        "code": match.code or None,
        "end_time": match.summary.end_time.ToMilliseconds(),
        "summary": match.summary.SerializeToString(),
    }


def _seat_rows(table: table_pb2.Table) -> list[Row]:
    """None for a table that never started."""
    end_time, places = table.end_time.ToMilliseconds(), table.result.places
    return [
        {
            "match_id": table.id,
            "seat": number,
            "player_id": seat.player.id or None,
            "bot": seat.bot or None,
            "side": seat.side,
            "score": table.scores[number],
            "place": places[number] if places else None,
            "won": number in table.result.winners,
            "game": table.game,
            "end_time": end_time,
        }
        for number, seat in enumerate(table.seats)
        if table.HasField("start_time") or places
    ]


def _score_rows(match: Match) -> list[Row]:
    table_id = match.summary.id
    return [
        {"match_id": table_id, "deal": deal, "seat": seat, "points": points}
        for deal, by_seat in enumerate(match.points, 1)
        for seat, points in enumerate(by_seat)
    ]


def _listing_rows(match: Match) -> list[Row]:
    return [
        {"match_id": match.summary.id, "owner": who, "sort_key": key} for who, key in match.listed.items()
    ]
