"""The commit that stores a table's new entries, with all that must stay in step with its log."""

from typing import NamedTuple

from cardhall.server.jobs.runner import CLOCKS, WORK
from cardhall.server.listings.owners import label_owner, seat_check
from cardhall.server.listings.public import relist
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import EMPTY, Append, Commit, Entry, Head, Job, random_id
from cardhall.server.tables import decisions, messages
from cardhall.server.tables.entries import Left, Played, Sat, Started, TableEntry, write_entry
from cardhall.server.tables.keys import LIVE_TABLES, chat_key, code_key, sheet_key, summary_key
from cardhall.server.tables.state import Table
from cardhall.wire.sheet import encode_row

CLOCK_SKEW_MS = 2_000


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


def commit_for(table: Table, before: Before, entries: list[TableEntry], settings: Settings) -> Commit:
    """`table` has taken the entries in already.

    Each commit states the table's jobs anew under the check of its head, so a late node clears none.
    """
    log = table.log
    ids = table.entry_ids[before.head.length :]
    stored = [Entry(entry_id, write_entry(entry)) for entry_id, entry in zip(ids, entries, strict=True)]
    commit = Commit(log.partition, ids[-1] if ids else random_id(), [Append(log.name, before.head, stored)])
    _state_jobs(commit, table, before, settings, bool(entries))
    if not entries:
        return commit
    commit.notifies.append(log.name)
    if table.match is not None and len(table.match.sheet) > before.rows:
        rows = [encode_row(row, table.setup).SerializeToString() for row in table.match.sheet[before.rows :]]
        commit.appends.append(
            Append(sheet_key(table.id).name, None, [Entry(random_id(), row) for row in rows])
        )
    if not before.head.length:
        _open(commit, table)
    reseated = table.reseated_at > before.head.length
    if table.result is not None or reseated or not all(isinstance(entry, Played) for entry in entries):
        _summarise(commit, table, entries)
    _watch_turns(commit, table, before, entries, settings)
    return commit


def _open(commit: Commit, table: Table) -> None:
    created = table.created
    commit.indexes.append((LIVE_TABLES, table.id))
    commit.schedules += [seat_check(label_owner(label), table.id, created.at) for label in created.labels]
    if created.code:
        commit.puts[code_key(created.code).name] = table.id.encode()
    if created.reserved:
        commit.schedules.append(Job(WORK, f"invite:{table.id}", created.at))


def _summarise(commit: Commit, table: Table, entries: list[TableEntry]) -> None:
    """The seats or the status may have changed."""
    commit.puts[summary_key(table.id).name] = messages.summary_of(table, {}).SerializeToString()
    relist(commit, table)
    if table.created.chat != "off":
        commit.notifies.append(chat_key(table.id).name)
    for entry in entries:
        if isinstance(entry, Sat):
            commit.schedules.append(seat_check(entry.player, table.id, entry.at))
        elif isinstance(entry, Left) and entry.decliner:
            commit.schedules.append(Job(WORK, f"declined:{table.id}:{entry.decliner}", entry.at))
        elif isinstance(entry, Started) and any(table.players):
            commit.schedules.append(Job(WORK, f"start:{table.id}", entry.at))
    if table.result is not None:
        commit.unindexes.append((LIVE_TABLES, table.id))
        commit.cancels += [seat_check(player, table.id, 0)[:2] for player in table.players if player]
        commit.cancels.append((WORK, f"turn:{table.id}"))


def _watch_turns(
    commit: Commit, table: Table, before: Before, entries: list[TableEntry], settings: Settings
) -> None:
    """The job that tells of a long turn moves itself on, and ends once it has told. So most moves skip it."""
    delay = int(settings.turn_notice_delay * 1000)
    may_have_told = entries[-1].at - before.turn_began >= delay - CLOCK_SKEW_MS
    starts = isinstance(entries[-1], Started)
    if (may_have_told or starts) and table.match is not None and table.result is None and any(table.players):
        commit.schedules.append(Job(WORK, f"turn:{table.id}", table.clocks.turn_began + delay))


def _state_jobs(commit: Commit, table: Table, before: Before, settings: Settings, changed: bool) -> None:
    if alarm := decisions.next_alarm(table, settings):
        commit.schedules.append(Job(CLOCKS, f"clock:{table.id}", alarm[0]))
    else:
        commit.cancels.append((CLOCKS, f"clock:{table.id}"))
    if table.bot_to_act():
        due = max(now_ms(), table.clocks.turn_began + table.created.bot_pace)
        commit.schedules.append(Job(WORK, f"bot:{table.id}", due))
    elif before.bot_to_act or not changed:  # or else there is no such job
        commit.cancels.append((WORK, f"bot:{table.id}"))
    if changed and table.result is not None:
        commit.schedules.append(Job(WORK, f"wrap-up:{table.id}", table.ended_at))
