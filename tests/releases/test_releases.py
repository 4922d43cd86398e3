"""What a release stored opens whole. The samples here are never renewed."""

import json
import lzma
from contextlib import ExitStack
from pathlib import Path

import pytest

from cardhall.engines.records.reading import read_record
from tests.releases import hosting
from tests.support.api import GrpcApi
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.redis_servers import RedisServer

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def holds(now, then):
    """Whether all that was said then is said now. A later release may say more."""
    if isinstance(then, dict):
        return all(key == "serverTime" or holds(now.get(key), value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_there_are_samples():
    assert RELEASES[0].name == "format-1"


@each_release
def test_its_records_replay_to_their_results(release):
    records = json.loads((release / "expected.json").read_text())["records"].values()
    assert len({record["game"] for record in records}) >= 17
    for record in records:
        for source in ({}, {"packs": []}):  # the second shuffles from the seed
            match = read_record(json.dumps(record | source)).replay()
            assert (list(match.standing.scores), list(match.result.winners)) == (
                record["scores"],
                record["winners"],
            )


@each_release
@pytest.mark.parametrize("file", ["cardhall.sqlite", "dump.rdb", "export.jsonl"])
async def test_its_store_opens_and_play_goes_on(release, file, tmp_path):
    then = json.loads((release / "expected.json").read_text())
    (tmp_path / file).write_bytes(lzma.decompress((release / f"{file}.xz").read_bytes()))
    with ExitStack() as stack:
        store = stack.enter_context(RedisServer(tmp_path)).url if file == "dump.rdb" else None
        node = NodeProcess(tmp_path, *hosting.FOR_EVER, store=store)
        if file == "export.jsonl":
            run_cardhall("import", tmp_path / file, "--store", node.store, check=True)
        async with GrpcApi(stack.enter_context(node)) as api:
            assert holds(await hosting.answers(api, then["hosting"]["names"]), then["hosting"]["answers"])
            await hosting.carry_on(api, then["hosting"]["names"])
            tokens, playing = then["tokens"], then["playing"]
            for table, record in then["records"].items():
                assert holds((await api.GetRecord(HOST_KEY, tableId=table))["record"], record)
                rows = (await api.ListSheetRows(HOST_KEY, tableId=table)).get("rows")
                assert (
                    rows[-1]["standing"]["scores"] == record["scores"] if rows else "seat" in record["ending"]
                )
            listed = (await api.ListMyTables(tokens[0]))["tables"]
            assert [table["id"] for table in listed] == [then["waiting"], playing]
            assert await api.JoinTable(tokens[0], tableId=then["waiting"]) == {"seat": 2}
            assert holds(await api.first(tokens[1], playing), then["opening"])
            assert "reset" not in await api.first(tokens[1], playing, cursor=then["opening"]["cursor"])
            while await api.step(playing, tokens):
                pass
            assert len((await api.GetRecord(HOST_KEY, tableId=playing))["record"]["moves"]) == 35
            club = {"tournamentId": then["tournament"]["tournament"]["id"]}
            now = await api.GetStandings(HOST_KEY, **club) | await api.ListResults(HOST_KEY, **club)
            assert holds(now, then["tournament"])
            started = await api.StartTournament(HOST_KEY, **club, round=2)
            assert started["tournament"]["round"] == 2


async def test_an_export_carries_all_that_the_host_and_the_lobby_have_stored(tmp_path):
    with NodeProcess(tmp_path, *hosting.FOR_EVER, *hosting.A_WEBHOOK) as node:
        async with GrpcApi(node) as api:
            then = await hosting.fill(api)
        node.terminate()
    run_cardhall("export", tmp_path / "export.jsonl", "--store", node.store, check=True)
    with RedisServer(tmp_path) as redis:
        run_cardhall("import", tmp_path / "export.jsonl", "--store", redis.url, check=True)
        with NodeProcess(tmp_path, *hosting.FOR_EVER, store=redis.url) as node:
            async with GrpcApi(node) as api:
                assert await hosting.answers(api, then["names"]) == then["answers"]
                (delivery,) = (await api.ListFailedDeliveries(HOST_KEY))["deliveries"]
                assert delivery["notice"] in then["answers"]["feed"]["notices"]
                await hosting.carry_on(api, then["names"])
