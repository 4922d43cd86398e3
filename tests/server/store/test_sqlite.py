"""The SQLite file: its lock, its syncs, and what is left after a crash."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cardhall.server.store import PARTITIONS, Commit, Conflict, Key, StoreError, StoreFull, open_store
from cardhall.server.store.contract import FORMAT
from tests.support.store_calls import NOW, appending, entry, sweep, whole

KEY = Key(0, "log")

APPENDS_FOR_EVER = """
import asyncio, itertools, sys
from cardhall.server.store import Append, Commit, Entry, open_store

async def main():
    store = await open_store(sys.argv[1])
    for number in map(str, itertools.count()):
        append = Append("log", None, [Entry(number, b"")])
        await store.commit(Commit(0, appends=[append], puts={"log": number.encode()}))
        print(number, flush=True)

asyncio.run(main())
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store.sqlite"


@pytest.fixture
def url(path):
    return f"sqlite:///{path}"


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchone()


def transactions(store):
    """A list that gains an item for each transaction from now on."""
    begun = []
    store._writer._db.set_trace_callback(lambda sql: sql.startswith("BEGIN") and begun.append(sql))
    return begun


async def test_a_relative_path_makes_a_private_synced_file_here(tmp_path, path, opened, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store = await opened("sqlite:///store.sqlite")
    assert store.location == f"sqlite:///{path}"
    assert path.stat().st_mode & 0o777 == 0o600
    assert run_sql(path, "PRAGMA journal_mode") == ("wal",)
    assert store._writer._db.execute("PRAGMA synchronous").fetchone() == (2,)
    assert await store.warnings() == []


async def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    with pytest.raises(StoreError, match=r"the folder .*missing does not exist"):
        await open_store(f"sqlite:///{tmp_path}/missing/store.sqlite")
    with pytest.raises(StoreError, match="it is a folder"):
        await open_store(f"sqlite:///{tmp_path}")


@pytest.mark.parametrize(
    "make",
    [lambda path: path.write_text("shopping\n" * 99), lambda path: run_sql(path, "CREATE TABLE t (x)")],
)
async def test_somebody_elses_file_is_refused_untouched(path, url, make):
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a cardhall database"):
        await open_store(url)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


async def test_a_newer_format_is_refused_untouched(path, url):
    await (await open_store(url)).close()
    run_sql(path, f"PRAGMA user_version = {FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=f"has format {FORMAT + 1}"):
        await open_store(url)
    assert path.read_bytes() == before


async def test_a_second_node_is_refused_until_the_first_is_killed_and_finds_all_it_acknowledged(url, opened):
    with subprocess.Popen([sys.executable, "-c", APPENDS_FOR_EVER, url], stdout=subprocess.PIPE) as first:
        try:
            acknowledged = [first.stdout.readline() for _ in range(50)]
            with pytest.raises(StoreError, match="in use by another cardhall process"):
                await open_store(url)
        finally:
            first.kill()
        acknowledged += first.stdout.readlines()
    store = await opened(url)
    ids = [found.id for found in await whole(store, KEY)]
    assert ids[: len(acknowledged)] == [line.decode().strip() for line in acknowledged]
    assert (await store.get(KEY)).value.decode() == ids[-1]


async def test_commits_that_arrive_together_share_a_transaction_but_not_a_fate(store):
    begun = transactions(store)
    commits = [appending(Key(0, str(number // 2)), [], entry()) for number in range(100)]
    results = await asyncio.gather(*map(store.commit, commits), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict] * 50
    assert len(begun) == 1


async def test_idle_sweeps_write_once_a_second(store):
    begun = transactions(store)
    queues = [(partition, queue) for partition in range(PARTITIONS) for queue in ("work", "clock")]
    for now_ms in range(NOW, NOW + 3000, 250):
        await asyncio.gather(*(sweep(store, partition, now_ms, queue=queue) for partition, queue in queues))
    assert len(begun) == 3


async def test_a_full_file_refuses_only_the_commits_that_do_not_fit(store):
    await store.commit(Commit(0, puts={"old": b"x", "kept": b"x"}))
    store._writer._db.execute("PRAGMA max_page_count = 1")
    large, removal = Commit(0, puts={"large": bytes(100_000)}), Commit(0, deletes=["old"])
    results = await asyncio.gather(store.commit(removal), store.commit(large), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), StoreFull]
    assert [bool(await store.get(Key(0, name))) for name in ("old", "large", "kept")] == [False, False, True]
