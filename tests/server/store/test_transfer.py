"""Export and import, as functions and as commands."""

import io
import tracemalloc

import pytest
import typer
from typer.testing import CliRunner

from cardhall.cli.transfer import export, import_
from cardhall.server.store import Commit, Job, Key, Outage, Stored, StoreError, StoreFull, open_store
from cardhall.server.store.contract import FORMAT, MAX_ATTEMPTS
from cardhall.server.store.transfer import export_store, import_store
from tests.support.store_calls import NOW, appending, entry, sweep, whole

KEY = Key(40, "ž}:{\u2028")
LOG = [entry(bytes([number % 256, 255])) for number in range(450)]
MEMBERS = sorted(map(str, range(400)))

# As format 1 was first written. Every later release must import it.
FORMAT_1 = """\
{"kind":"cardhall-export","format":1}
{"kind":"log","partition":1,"name":"table","start":0,"entries":[["e1","bW92ZQ=="]]}
{"kind":"record","partition":2,"name":"player","version":"v1","value":"_wA="}
{"kind":"index","partition":3,"name":"tables","members":["a","b"]}
{"kind":"job","partition":4,"queue":"work","name":"bot","due_ms":null,"attempts":8}
{"kind":"stamp","partition":5,"at_ms":9000,"outages":[[1000,8000]]}
{"kind":"end","sha256":"70f6e8a1ea81e40015815262e29da61310e2595466773336a906016ee137a911"}
"""


async def fill(store):
    part = KEY.partition
    await store.commit(Commit(part, schedules=[Job("work", "parked", 0)]))
    for _ in range(MAX_ATTEMPTS + 1):
        await sweep(store, part, NOW - 9000, lease_ms=0)
    await store.commit(Commit(part, schedules=[Job("work", "tried", 0)]))
    await sweep(store, part, NOW)
    await sweep(store, part, NOW + 1)
    jobs = [Job("clock", name, NOW) for name in MEMBERS]
    members = [(KEY.name, member) for member in MEMBERS]
    await store.commit(
        appending(KEY, [], *LOG, id="v1", puts={KEY.name: b"\0"}, indexes=members, schedules=jobs)
    )
    await store.commit(Commit(0, puts=dict.fromkeys(MEMBERS, b"")))


async def assert_filled(store):
    part, later = KEY.partition, NOW + 60_000
    assert await whole(store, KEY) == LOG
    assert await store.get(KEY) == Stored(b"\0", "v1")
    assert all([await store.get(Key(0, name)) for name in MEMBERS])
    assert await store.members(KEY, "", 999) == MEMBERS
    assert await store.parked(part, "work") == 1
    (claim,), outages, _ = await sweep(store, part, later)
    assert (claim.job, claim.attempt) == (Job("work", "tried", NOW + 1000), 2)
    assert outages == [Outage(NOW - 9000, NOW), Outage(NOW + 1, later)]
    assert len((await sweep(store, part, later, queue="clock", limit=999)).claims) == len(MEMBERS)


async def exported(store):
    await export_store(store, out := io.StringIO())
    return out.getvalue()


@pytest.fixture
def sqlite(tmp_path, opened):
    return lambda name, *purpose: opened(f"sqlite:///{tmp_path}/{name}.sqlite", *purpose)


@pytest.fixture
async def text(sqlite):
    await fill(source := await sqlite("source"))
    return await exported(source)


async def test_a_store_moves_from_sqlite_and_back(store, text, sqlite):
    await import_store(store, io.StringIO(text))
    await import_store(back := await sqlite("back"), io.StringIO(await exported(store)))
    assert await exported(back) == text
    await assert_filled(store)
    await assert_filled(back)


async def test_format_1_is_imported(store):
    await import_store(store, io.StringIO(FORMAT_1.replace("\n", "\r\n")))
    assert await whole(store, Key(1, "table")) == [("e1", b"move")]
    assert await store.get(Key(2, "player")) == Stored(b"\xff\0", "v1")
    assert sorted((await exported(store)).splitlines()[:-1]) == sorted(FORMAT_1.splitlines()[:-1])


async def test_what_a_dump_repeats_is_loaded_once(store, sqlite):
    await fill(source := await sqlite("source"))
    await store.load([item async for item in source.dump()] * 2)
    await assert_filled(store)


async def test_a_store_that_is_not_empty_is_refused_untouched(store, text):
    await store.commit(Commit(63, schedules=[Job("work", "job", NOW)]))
    before = await exported(store)
    with pytest.raises(StoreError, match="not empty"):
        await import_store(store, io.StringIO(text))
    assert await exported(store) == before


async def test_a_failed_import_leaves_the_store_empty(url, store, text, opened):
    with pytest.raises(StoreError, match="cut short"):
        await import_store(store, io.StringIO(text[:-20]))
    await store.close()
    assert len((await exported(await opened(url))).splitlines()) == 2


async def test_an_interrupted_import_keeps_servers_out_until_it_is_run_again(url, store, text, opened):
    class Interrupted(io.StringIO):
        def readline(self, size=-1):
            if self.tell() > len(text) - 200:
                raise SystemExit
            return super().readline(size)

    with pytest.raises(SystemExit):
        await import_store(store, Interrupted(text))
    await store.close()
    for purpose in ("serve", "export"):
        with pytest.raises(StoreError, match="unfinished import"):
            await open_store(url, purpose)
    await import_store(again := await opened(url, "import"), io.StringIO(text))
    await again.close()
    await assert_filled(await opened(url))


def without_line(text, number):
    lines = text.split("\n")
    return "\n".join(lines[: number - 1] + lines[number:])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "not a cardhall export"),
        (lambda text: without_line(text, 1), "not a cardhall export"),
        (lambda text: text.replace(f'"format":{FORMAT}', f'"format":{FORMAT + 1}'), "Upgrade cardhall"),
        (lambda text: text[: text.index('{"kind":"end"')], "cut short"),
        (lambda text: without_line(text, 3), "line 3: a part of a log is missing"),
        (lambda text: without_line(text, 9), "checksum"),
        (lambda text: text.replace('"v1"', '"v2"'), "checksum"),
        (lambda text: text.replace('"partition":40', '"partition":64'), "line 2: partition is not valid"),
        (lambda text: text.replace('{"kind":"job"', "[" * 100_000, 1), "it is not an item"),
        (lambda text: text * 2, "after the end"),
    ],
)
async def test_a_damaged_file_is_refused_with_its_cause(text, sqlite, damage, cause):
    store = await sqlite("target")
    with pytest.raises(StoreError, match=cause):
        await import_store(store, io.StringIO(damage(text)))
    assert await store.is_empty()


async def test_a_redis_that_fills_up_is_left_empty(server, opened, text):
    store = await opened(server.url)
    server.client.set("somebody-elses", "kept")
    server.client.config_set("maxmemory", server.client.info("memory")["used_memory"] + 50_000)
    with pytest.raises(StoreFull):
        await import_store(store, io.StringIO(text))
    assert {key.rpartition(":")[2] for key in server.client.keys("*")} == {"format", "somebody-elses"}


async def test_a_running_sqlite_store_is_exported_as_a_snapshot(sqlite):
    await fill(live := await sqlite("live"))
    items = (await sqlite("live", "export")).dump()
    await anext(items)
    await live.commit(Commit(KEY.partition, deletes=[KEY.name]))
    assert (KEY, "v1", b"\0") in [item async for item in items]


async def test_memory_does_not_grow_with_the_store(tmp_path, sqlite, server, opened):
    source, target = await sqlite("source"), await opened(server.url)
    await source.commit(appending(KEY, [], *(entry(bytes(2000)) for _ in range(10_000))))
    tracemalloc.start()
    try:
        with (tmp_path / "there").open("w+") as there, (tmp_path / "back").open("w") as back:
            await export_store(source, there)
            there.seek(0)
            await import_store(target, there)
            await export_store(target, back)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    assert (tmp_path / "back").stat().st_size > 20_000_000


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CARDHALL_STORE", raising=False)
    app = typer.Typer()
    app.command("export")(export)
    app.command("import")(import_)
    return lambda *args, **how: CliRunner().invoke(app, args, catch_exceptions=False, **how)


def test_the_commands_move_a_store_by_files_and_pipes(run, tmp_path, server):
    run("import", "-", input=FORMAT_1)
    run("export", "backup.jsonl")
    assert (tmp_path / "backup.jsonl").read_text() == FORMAT_1
    assert (tmp_path / "backup.jsonl").stat().st_mode & 0o777 == 0o600
    assert server.url in run("import", "backup.jsonl", "--store", server.url).stderr
    assert run("export", "-", env={"CARDHALL_STORE": server.url}).stdout.count("\n") == 7


def test_the_commands_refuse_the_wrong_files_and_leave_none_behind(run, tmp_path, server):
    (tmp_path / "kept").write_bytes(b"\xff\xfe")
    for args, cause in [
        (("export", "new"), "no such file"),
        (("export", "new", "--store", server.url), "no cardhall store"),
        (("export", "kept"), "Cannot write kept: File exists"),
        (("import", "missing"), "Cannot read missing: No such file"),
        (("import", "kept", "--store", server.url), "not a cardhall export"),
    ]:
        with pytest.raises(StoreError, match=cause):
            run(*args)
    assert {path.name for path in tmp_path.iterdir()} == {"kept", "redis"}
