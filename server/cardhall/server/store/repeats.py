"""Tells a commit that was sent again from one that lost a race."""

from cardhall.server.store.contract import Commit, Key, Store


async def was_applied(store: Store, commit: Commit) -> bool:
    """Whether a refused commit's own entry or version is in the store. Only refusals pay for this."""
    for log, expected, entries in commit.appends:
        if expected is not None and entries:
            found = await store.read(Key(commit.partition, log), expected.length, 1)
            if found and found[0].id == entries[0].id:
                return True
    for name in commit.puts.keys() & commit.expects.keys():
        stored = await store.get(Key(commit.partition, name))
        if stored is not None and stored.version == commit.id:
            return True
    return False
