"""The flags, what expires, an archive that is away, and backups."""

import json
import lzma
import subprocess
import sys

import pytest
from pydantic import ValidationError

from cardhall.server.settings import Settings
from tests.releases import hosting
from tests.releases.test_releases import RELEASES, holds
from tests.support.api import GrpcApi, eventually, refused
from tests.support.archiving import id_of, resigned, until_gone, until_rows
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.postgres import PostgresServer, sql
from tests.support.redis_servers import RedisServer


@pytest.mark.parametrize(
    ("store", "archive", "url"),
    [
        ("sqlite:////data/hall.db", "", "sqlite:////data/hall-archive.db"),
        ("sqlite:///hall.db", " OFF\n", ""),
        ("redis://here", "", ""),
        ("redis://here", " Postgres://u:P@db/x\n", "postgresql://u:P@db/x"),
    ],
)
def test_what_the_flag_means(store, archive, url):
    assert Settings(store=store, archive=archive).archive_url == url


@pytest.mark.parametrize(
    "archive", ["mysql://db", "a.sqlite", "sqlite://a", "sqlite:///:memory:", "sqlite:///./s"]
)
def test_a_wrong_url_is_refused(archive):
    with pytest.raises(ValidationError, match="--archive"):
        Settings(store="sqlite:///s", archive=archive)


def test_a_table_stays_in_the_store_no_longer_than_it_can_be_read():
    assert Settings(retention=" Forever").stay_ms == 3_600_000
    assert Settings(retention=5).stay_ms == 5_000
    assert Settings(retention="forever", archive="off").stay_ms > 50 * 365 * 86_400_000


def test_a_node_loads_sqlalchemy_only_when_it_opens_its_archive():
    code = "import sys, cardhall.server.embedded, cardhall.cli.transfer; print('sqlalchemy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


async def test_matches_and_idle_guests_expire_but_statistics_stay(tmp_path):
    url = f"sqlite:///{tmp_path}/cardhall-archive.sqlite"
    with NodeProcess(tmp_path) as node:
        async with GrpcApi(node) as api:
            idle, waiting, ann, bea = [await api.guest(name) for name in ("Idle", "Waiting", "Ann", "Bea")]
            await api.MintToken(HOST_KEY, userId="u", name="User")
            await api.table(waiting)
            table = await resigned(api, ann, [ann, bea], bea)
            for token in (idle, waiting, ann):
                await api.SignOut(token)
    with NodeProcess(tmp_path, "--retention", 1, "--token-lifetime", 1) as node:
        await until_rows(url, "SELECT (SELECT count(*) FROM statistics), count(*) FROM matches", [(2, 0)])
        await until_rows(
            url, "SELECT name FROM players ORDER BY 1", [("Ann",), ("Bea",), ("User",), ("Waiting",)]
        )
        async with GrpcApi(node) as api:
            assert (await refused(api.GetRecord(bea, tableId=table))).reason == "UNKNOWN_TABLE"
            assert (await api.GetStatistics(bea, playerId=id_of(ann)))["statistics"][0]["wins"] == 1
            assert (await refused(api.GetRatings(bea, playerId=id_of(idle)))).reason == "UNKNOWN_PLAYER"


async def test_play_goes_on_while_the_archive_is_frozen_or_dead_and_nothing_is_lost(tmp_path):
    with PostgresServer() as postgres, RedisServer(tmp_path) as redis:
        url = postgres.url().replace("cardhall@", "cardhall:s3cret@")
        with NodeProcess(tmp_path, "--archive", url, "--archive-after", 0, store=redis.url) as node:
            async with GrpcApi(node) as api:
                ann, bea = await api.guest(), await api.guest()
                tables = [await resigned(api, ann, [ann, bea], bea)]
                await until_gone(redis, *tables)

                async def is_told():
                    return node.metric("archive_down") and node.metric("archive_waiting")

                for fail, mend in ((postgres.pause, postgres.resume), (postgres.kill, postgres.start)):
                    fail()
                    tables.append(await resigned(api, ann, [ann, bea], bea, requestId=fail.__name__))
                    await api.CloseTable(
                        ann, tableId=(await api.Rematch(ann, tableId=tables[-1]))["table"]["id"]
                    )
                    await eventually(is_told)
                    assert await api.GetRecord(ann, tableId=tables[-1]) and node.is_ready()
                    assert (
                        await refused(api.GetTable(ann, tableId=tables[0]))
                    ).reason == "ARCHIVE_UNAVAILABLE"
                    mend()
                    await until_gone(redis, *tables)
                assert await sql(url, "SELECT matches FROM statistics") == [(3,), (3,)]
            postgres.pause()
            assert node.terminate() == 0
    assert "s3cret" not in node.log_file.read_text() + node.welcome_file.read_text()
    assert [line for line in node.log() if line["level"] == "error"] == []


@pytest.mark.long
async def test_nodes_get_the_flag_one_by_one_and_a_lost_archive_is_filled_again(tmp_path, postgres):
    url = postgres.new_database()
    with RedisServer(tmp_path) as redis, NodeProcess(tmp_path, "--archive", url, store=redis.url) as new:
        with NodeProcess(tmp_path, store=redis.url) as old:
            async with GrpcApi(old) as api:

                async def both_know():
                    said = old.log_file.read_text() + new.log_file.read_text()
                    return "this node has none" in said and await sql(url, "SELECT * FROM cardhall_turns")

                await eventually(both_know)
                ann, bea = await api.guest(), await api.guest()
                await resigned(api, ann, [ann, bea], bea, rated=True)
        counts = (
            "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM ratings), count(*) FROM matches"
        )
        await until_rows(url, counts, [(2, 2, 1)])
        await sql(url, "DROP SCHEMA public CASCADE")
        await sql(url, "CREATE SCHEMA public")
        await until_rows(url, "SELECT count(*) FROM cardhall_version", [(1,)])
        async with GrpcApi(new) as api:
            await api.guest()
        await until_rows(url, counts, [(3, 2, 1)])


@pytest.mark.long
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_a_releases_export_fills_an_archive_and_a_backup_carries_both(release, tmp_path, postgres):
    then = json.loads((release / "expected.json").read_text())
    (tmp_path / "old.jsonl").write_bytes(lzma.decompress((release / "export.jsonl.xz").read_bytes()))
    flags = (*hosting.FOR_EVER, "--retention", "forever", "--archive-after", 0)
    node = NodeProcess(tmp_path, *flags)
    run_cardhall("import", tmp_path / "old.jsonl", "--store", node.store, check=True)
    names = ", ".join(f"'summary:{table}'" for table in then["records"])
    with node:
        await until_rows(node.store, f"SELECT count(*) FROM records WHERE name IN ({names})", [(0,)])
        node.terminate()
    run_cardhall("export", tmp_path / "all.jsonl", "--store", node.store, check=True)
    with RedisServer(tmp_path) as redis:
        where = ("--store", redis.url, "--archive", postgres.new_database())
        assert (
            "was left out"
            in run_cardhall("import", tmp_path / "all.jsonl", "--store", f"{redis.url}/1").stderr
        )
        run_cardhall("import", tmp_path / "all.jsonl", *where, check=True)
        with NodeProcess(tmp_path, *flags, *where) as node:
            async with GrpcApi(node) as api:
                now = await hosting.answers(api, then["hosting"]["names"])
                del then["hosting"]["answers"]["chat"]["cursor"]  # an older one gets `reset`
                for name, answer in then["hosting"]["answers"].items():
                    assert holds(now[name], answer), f"{name}: {now[name]} and not {answer}"
                for table, record in then["records"].items():
                    assert holds((await api.GetRecord(HOST_KEY, tableId=table))["record"], record)
