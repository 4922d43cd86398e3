"""The commit that stores a table's new entries, with all that must stay in step with its log."""

from cardhall.server.due import CLOCKS, WORK
from cardhall.server.metered_store import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Append, Commit, Entry, Head, Job, random_id
from cardhall.server.tables import decisions, messages
from cardhall.server.tables.entries import Played, Sat, TableEntry, write_entry
from cardhall.server.tables.keys import LIVE_TABLES, log_key, sheet_key, summary_key
from cardhall.server.tables.shelves import seat_check
from cardhall.server.tables.table import Table
from cardhall.wire.sheet import encode_row


def commit_for(
    table: Table, head: Head, entries: list[TableEntry], rows_before: int, settings: Settings
) -> Commit:
    """`table` has taken the entries in already, and `head` is where its log stood before them.

    Each commit states the table's jobs anew under the check of its head, so a late node clears none.
    """
    log = log_key(table.id)
    ids = table.entry_ids[head.length :]
    stored = [Entry(entry_id, write_entry(entry)) for entry_id, entry in zip(ids, entries, strict=True)]
    commit = Commit(log.partition, ids[-1] if ids else random_id(), [Append(log.name, head, stored)])
    _state_jobs(commit, table, settings, bool(entries))
    if not entries:
        return commit
    commit.notifies.append(log.name)
    commit.schedules += [seat_check(sat.player, table.id, sat.at) for sat in entries if isinstance(sat, Sat)]
    if table.match is not None and len(table.match.sheet) > rows_before:
        rows = [encode_row(row, table.setup).SerializeToString() for row in table.match.sheet[rows_before:]]
        commit.appends.append(
            Append(sheet_key(table.id).name, None, [Entry(random_id(), row) for row in rows])
        )
    if table.result is not None or not all(isinstance(entry, Played) for entry in entries):
        commit.puts[summary_key(table.id).name] = messages.summary_of(table).SerializeToString()
    if table.result is not None:
        commit.unindexes.append((LIVE_TABLES, table.id))
        commit.cancels += [seat_check(player, table.id, 0)[:2] for player in table.players if player]
    elif not head.length:
        commit.indexes.append((LIVE_TABLES, table.id))
    return commit


def _state_jobs(commit: Commit, table: Table, settings: Settings, changed: bool) -> None:
    if alarm := decisions.next_alarm(table, settings):
        commit.schedules.append(Job(CLOCKS, f"clock:{table.id}", alarm[0]))
    else:
        commit.cancels.append((CLOCKS, f"clock:{table.id}"))
    if table.bot_to_act():
        due = max(now_ms(), table.clocks.turn_began + table.created.bot_pace)
        commit.schedules.append(Job(WORK, f"bot:{table.id}", due))
    else:
        commit.cancels.append((WORK, f"bot:{table.id}"))
    if changed and table.result is not None:
        commit.schedules.append(Job(WORK, f"wrap-up:{table.id}", table.ended_at))
