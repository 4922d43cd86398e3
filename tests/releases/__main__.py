"""`python -m tests.releases NAME` stores samples of today's formats in a new folder of that name."""

import asyncio
import json
import lzma
import shutil
import sys
import tempfile
from pathlib import Path

from cardhall.engines.registry import all_games
from tests.releases import hosting
from tests.support.api import HttpApi
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.redis_servers import RedisServer


async def fill(node):
    """Tables in every state, and what the node says of them."""
    async with HttpApi(node) as api:
        finished = [
            await api.table(HOST_KEY, game.id, ["random"] * game.seats[0], options={"max_deals": 2})
            for game in all_games().values()
        ]
        clock = {"moveTime": "0.01s", "bank": "60s", "increment": "1s", "matchTime": "600s"}
        timed, _ = await api.seated(
            "karnoeffel", ["", "random", "", "greedy"], clock=clock, options={"max_deals": 1}
        )
        playing, tokens = await api.seated(
            "libera", creator=HOST_KEY, packs=["AS KS"], options={"max_deals": 1}, hints=True
        )
        for _ in range(10):
            await api.step(playing, tokens)
        resigned, quitters = await api.seated("rose", [""] * 4)
        await api.step(resigned, quitters)
        await api.Resign(quitters[1], tableId=resigned)
        waiting = await api.table(tokens[0], "ajnc")
        await api.JoinTable(tokens[1], tableId=waiting)
        await api.LeaveTable(tokens[1], tableId=waiting)
        await api.JoinTable(tokens[0], tableId=waiting, seat=2)
        records = {}
        for table in [*finished, timed, resigned]:
            await api.to_the_end(HOST_KEY, table)
            records[table] = (await api.GetRecord(HOST_KEY, tableId=table))["record"]
        opening = await api.first(tokens[1], playing)
        settings = {"game": "munta", "boards": 2, "rounds": 2, "club": True, "options": {"max_deals": 1}}
        made = await api.CreateTournament(HOST_KEY, settings=settings, bots=["random", "greedy", "random"])
        club = {"tournamentId": made["tournament"]["id"]}
        await api.StartTournament(HOST_KEY, **club)
        await anext(news async for news in api.WatchTournament(HOST_KEY, **club) if "BETWEEN" in str(news))
        await api.CorrectResult(HOST_KEY, **club, result=1, points=[3, -3])
        tournament = await api.GetStandings(HOST_KEY, **club) | await api.ListResults(HOST_KEY, **club)
        hosted = await hosting.fill(api)
    return {
        "hosting": hosted,
        "tokens": tokens,
        "playing": playing,
        "waiting": waiting,
        "opening": opening,
        "tournament": tournament,
        "records": records,
    }


def main(name):
    release = Path(__file__).parent / name
    release.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with NodeProcess(folder, *hosting.FOR_EVER, *hosting.A_WEBHOOK) as node:
            expected = asyncio.run(fill(node))
            node.terminate()
        run_cardhall("export", folder / "export.jsonl", "--store", node.store, check=True)
        with RedisServer(folder) as redis:
            run_cardhall("import", folder / "export.jsonl", "--store", redis.url, check=True)
            redis.client.save()
        for file in ("cardhall.sqlite", "dump.rdb", "export.jsonl"):
            with (folder / file).open("rb") as plain, lzma.open(release / f"{file}.xz", "wb") as packed:
                shutil.copyfileobj(plain, packed)
    (release / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


main(sys.argv[1])
