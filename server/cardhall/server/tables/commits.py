"""The commit that stores a table's new entries, with all that must stay in step with its log."""

from typing import NamedTuple

from cardhall.server.jobs import kinds
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import EMPTY, Append, Commit, Entry, Head, random_id
from cardhall.server.tables import decisions
from cardhall.server.tables.entries import Played, TableEntry, write_entry
from cardhall.server.tables.keys import LIVE_TABLES, code_key, sheet_key, summary_key
from cardhall.server.tables.messages import summary_of
from cardhall.server.tables.state import Table
from cardhall.wire.sheet import encode_row


class Before(NamedTuple):
    """Where a table stood before its new entries."""

    head: Head = EMPTY
    rows: int = 0
    turn_began: int = 0
    bot_to_act: str = ""

    @staticmethod
    def of(table: Table) -> "Before":
        rows = len(table.match.sheet) if table.match else 0
        return Before(table.head, rows, table.clocks.turn_began, table.bot_to_act())


class TableChange(NamedTuple):
    """A table that has just taken new entries in."""

    table: Table
    before: Before
    entries: list[TableEntry]  # of a new table, from its first
    new_summary: bool  # the seats or the status may have changed

    @staticmethod
    def of(table: Table, before: Before, entries: list[TableEntry]) -> "TableChange":
        logged = entries if before.head.length else [table.created, *entries]
        only_moves = all(isinstance(entry, Played) for entry in logged)
        ends_or_reseats = table.result is not None or table.reseated_at > before.head.length
        return TableChange(table, before, logged, bool(logged) and (ends_or_reseats or not only_moves))


def commit_for(change: TableChange, settings: Settings) -> Commit:
    table, before, entries, new_summary = change
    log, ids = table.log, table.entry_ids[before.head.length + 1 - table.first_revision :]
    stored = [Entry(entry_id, write_entry(entry)) for entry_id, entry in zip(ids, entries, strict=True)]
    commit = Commit(log.partition, ids[-1] if ids else random_id(), [Append(log.name, before.head, stored)])
    _state_jobs(commit, change, settings)
    if entries:
        commit.notifies.append(log.name)
    if table.match is not None and len(table.match.sheet) > before.rows:
        rows = [encode_row(row, table.setup).SerializeToString() for row in table.match.sheet[before.rows :]]
        commit.appends.append(
            Append(sheet_key(table.id).name, None, [Entry(random_id(), row) for row in rows])
        )
    if not before.head.length and table.created.code:
        commit.puts[code_key(table.created.code).name] = table.id.encode()
    if new_summary:
        commit.puts[summary_key(table.id).name] = summary_of(table, {}).SerializeToString()
        (commit.indexes if table.result is None else commit.unindexes).append((LIVE_TABLES, table.id))
    return commit


def _state_jobs(commit: Commit, change: TableChange, settings: Settings) -> None:
    """Each commit states the table's jobs anew under the check of its head, so a late node clears none."""
    table = change.table
    if deadline := decisions.next_deadline(table, settings):
        commit.schedules.append(kinds.TIME_OUT.at(deadline[0], table.id))
    else:
        commit.cancels.append(kinds.TIME_OUT.of(table.id))
    if table.bot_to_act():
        due = max(now_ms(), table.clocks.turn_began + table.created.bot_pace)
        commit.schedules.append(kinds.PLAY_BOT.at(due, table.id))
    elif change.before.bot_to_act or not change.entries:  # or else there is no such job
        commit.cancels.append(kinds.PLAY_BOT.of(table.id))
    if change.entries and table.result is not None:
        commit.schedules.append(kinds.WRAP_UP.at(table.ended_at, table.id))
