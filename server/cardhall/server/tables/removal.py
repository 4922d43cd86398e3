"""Takes a finished table out of the store."""

from cardhall.server.jobs import kinds
from cardhall.server.store import Commit, StoreClient
from cardhall.server.tables.entries import Created, read_entry
from cardhall.server.tables.keys import code_key, log_key, presence_key, sheet_key, snapshots_key, summary_key


async def add_removal(commit: Commit, store: StoreClient, table_id: str) -> None:
    commit.drops_logs += [log_key(table_id).name, sheet_key(table_id).name]
    commit.deletes.append(summary_key(table_id).name)
    commit.cancels.append(kinds.EXPIRE_TABLE.of(table_id))
    for entry in await store.read(log_key(table_id), 0, 1):
        if isinstance(created := read_entry(entry.data), Created) and created.code:
            commit.deletes.append(code_key(created.code).name)
    for index in (presence_key(table_id), snapshots_key(table_id)):
        commit.unindexes += [(index.name, member) for member in await store.all_members(index)]
