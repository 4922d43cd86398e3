"""Compares the archive's plain tables with the logs that it holds.

The logs themselves go through the table's checker, against what the clients were told.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from cardhall.server.archive.packing import unpack
from cardhall.server.archive.rows import Packed
from cardhall.server.store import Entry
from cardhall.server.tables.entries import Played, read_entry
from cardhall.server.tables.state import Table
from tests.support.postgres import sql

Rows = Mapping[str, Sequence[tuple[object, ...]]]  # by table of the archive
_COLUMNS = {
    "matches": "id, game, end_reason, deals, moves",
    "seats": "match_id, seat, player_id, bot, score, place, won",
    "deal_scores": "match_id, deal, seat, points",
    "statistics": "player_id, game, matches, wins, total_score, best_run",
}


async def read_archive(url: str) -> tuple[dict[str, list[Entry]], Rows]:
    stored = await sql(url, f"SELECT match_id, {', '.join(Packed._fields)} FROM cardhall_match_logs")
    logs = {table_id: unpack(Packed(*packed)).entries for table_id, *packed in stored}
    return logs, {name: await sql(url, f"SELECT {columns} FROM {name}") for name, columns in _COLUMNS.items()}


def check_archive(logs: Mapping[str, Sequence[Entry]], rows: Rows) -> list[str]:
    """Gives the violations."""
    expected, violations = rows_from(logs), []
    for name in _COLUMNS:
        due, found = Counter(expected[name]), Counter(rows[name])
        violations += [f"the archive's {name} lack {row}" for row in due - found]
        violations += [f"the archive's {name} have {row} too often" for row in found - due]
    return violations


def rows_from(logs: Mapping[str, Sequence[Entry]]) -> Rows:
    """By replaying each log."""
    rows, results = defaultdict(list), defaultdict(list)
    for table_id, log in logs.items():
        created, *entries = (read_entry(entry.data) for entry in log)
        table = Table(table_id, log[0].id, created)
        for stored, entry in zip(log[1:], entries, strict=True):
            table.apply(stored.id, entry)
        if (result := table.result) is None:
            continue
        sheet, moves = table.match.sheet if table.match else [], sum(isinstance(e, Played) for e in entries)
        rows["matches"].append((table_id, created.game, result.ending.reason.name.lower(), len(sheet), moves))
        for deal, row in enumerate(sheet, 1):
            rows["deal_scores"] += [(table_id, deal, *points) for points in enumerate(row.points)]
        for seat, score in enumerate(table.standing.scores if table.match else ()):
            player, won = table.players[seat] or None, seat in result.winners
            place = result.places[seat] if result.places else None
            rows["seats"].append((table_id, seat, player, table.bots[seat] or None, score, place, won))
            if player and place:
                results[player, created.game].append((table.ended_at, table_id, won, score))
    for whose, own in results.items():
        _, _, wins, scores = zip(*sorted(own), strict=True)
        best_run = max(len(list(run)) * won for won, run in groupby(wins))
        rows["statistics"].append((*whose, len(own), sum(wins), sum(scores), best_run))
    return rows
