"""What a page of the lobby and of a leaderboard costs, with 1,000 entries and with 100,000.

The entries go straight into a real Redis, in the commits that a node would make.
"""

import asyncio
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.rig import Rig, rig
from cardhall.server.identity.callers import Caller
from cardhall.server.listings.public import relist
from cardhall.server.ratings.ratings import board_place, skill_key
from cardhall.server.ratings.skill import Skill
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, open_store, random_id
from cardhall.server.tables.commits import Before, TableChange, commit_for
from cardhall.server.tables.requests import first_entry
from cardhall.server.tables.state import Table
from cardhall.v1.table_service_pb2 import CreateTableRequest
from tests.support.api import GrpcApi
from tests.support.nodes import HOST_KEY

SIZES = (1_000, 100_000)
PAGES, ROUNDS = 9, 7  # a round reads so many pages of 100, one after another
REQUEST = CreateTableRequest(game="munta", seats=[{}, {}], visibility="VISIBILITY_PUBLIC")
CALLS = {"The lobby": "ListTables", "A leaderboard": "ListLeaderboard"}


def table_commit(rng: Random, settings: Settings) -> Commit:
    table_id = rng.randbytes(10).hex()
    created = first_entry(table_id, REQUEST, Caller(is_host=True), "open")
    created = created.model_copy(update={"at": now_ms() - rng.randrange(3_600_000)})
    change = TableChange.of(Table(table_id, random_id(), created), Before(), [])
    commit = commit_for(change, settings)
    relist(commit, change)
    return commit


def rating_commit(rng: Random, settings: Settings) -> Commit:
    player, skill = rng.randbytes(8).hex(), Skill(mu=rng.gauss(25, 5), sigma=3, matches=20)
    key = skill_key("munta", player)
    return Commit(
        key.partition,
        puts={key.name: skill.model_dump_json().encode()},
        indexes=[board_place("munta", player, skill)],
    )


async def fill(url: str, count: int, make: Callable[[Random, Settings], Commit]) -> None:
    store, rng, settings = await open_store(url), Random(count), Settings()
    for _ in range(count // 200):
        await asyncio.gather(*[store.commit(make(rng, settings)) for _ in range(200)])
    await store.close()


async def milliseconds_a_page(servers: Rig, api: GrpcApi, call: str) -> float:
    before = servers.cpu()
    for _ in range(5):
        page = {"nextPageToken": ""}
        for _ in range(PAGES):
            page = await api.call(call, HOST_KEY, {"game": "munta", "pageToken": page["nextPageToken"]})
            assert len(page.get("tables") or page["ratings"]) == 100
    return (servers.cpu() - before) / (5 * PAGES) * 1000


async def main() -> None:
    with rig() as small, rig() as large:
        for servers, size in zip((small, large), SIZES, strict=True):
            for make in (table_commit, rating_commit):
                await fill(servers.url, size, make)
        print(f"| A page of 100 | Of {SIZES[0]:,} | Of {SIZES[1]:,} | Ratio |\n|---|---|---|---|")
        async with GrpcApi(small.nodes[0]) as one, GrpcApi(large.nodes[0]) as other:
            for name, call in CALLS.items():
                rounds = [
                    (
                        await milliseconds_a_page(small, one, call),
                        await milliseconds_a_page(large, other, call),
                    )
                    for _ in range(ROUNDS)
                ]
                few, many = map(median, zip(*rounds, strict=True))
                print(f"| {name} | {few:.1f} ms | {many:.1f} ms | {many / few:.2f} |")


if __name__ == "__main__":
    asyncio.run(main())
