"""Nodes that wait for a replica tell nobody of what it lacks."""

import asyncio
from contextlib import aclosing, suppress

from tests.server.watching.test_play_stream import playing
from tests.support.api import GrpcApi, Refused, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.redis_groups import paused, replicated_redis
from tests.support.redis_servers import wait_until
from tests.support.users import people, seat_all

WAIT = ("--wait-for-replicas", 1)


async def served(call):
    async def attempt():
        with suppress(Refused):
            return await call()

    return await eventually(attempt)


async def test_no_way_of_telling_comes_before_the_replica(tmp_path):
    with (
        replicated_redis(tmp_path) as (primary, replica),
        NodeProcess(tmp_path, *WAIT, store=primary.url) as first,
        NodeProcess(tmp_path, *WAIT, store=primary.url) as second,
    ):
        async with GrpcApi(first) as one, GrpcApi(second) as other:
            table, tokens = await one.seated()
            ann, bob = await people(one, 2)
            rated = await seat_all(one, [ann, bob], HOST_KEY, rated=True)
            move = {
                "tableId": table,
                "turn": 1,
                "move": (await one.view(tokens[2], table))["choices"][0]["text"],
            }
            calls = [
                lambda api: api.PlayMove(tokens[2], **move),
                lambda api: api.Resign(bob.token, tableId=rated),
                lambda api: api.EnterQuickMatch(ann.token, game="rose", requestId="once"),
            ]
            async with (
                playing(one, tokens[2]) as (_, batches),
                aclosing(other.WatchTable(HOST_KEY, tableId=table)) as watch,
            ):
                await anext(watch)
                await anext(batch async for batch in batches if "updates" in batch)
                told = [
                    asyncio.ensure_future(anext(news async for news in watch if "events" in news)),
                    asyncio.ensure_future(anext(news async for news in batches if "acted" in str(news))),
                ]
                with paused(replica):
                    for api in (one, other):  # the second finds each call's work already there
                        refusals = await asyncio.gather(*[refused(call(api)) for call in calls])
                        assert {(each.code, each.reason) for each in refusals} == {
                            ("UNAVAILABLE", "STORE_UNAVAILABLE")
                        }
                        assert (await api.view(HOST_KEY, table))["turn"] == 2
                    assert (await refused(other.GetRecord(ann.token, tableId=rated))).code == "UNAVAILABLE"
                    await asyncio.to_thread(wait_until, lambda: not first.is_ready(), "it is not ready")
                    assert not any(each.done() for each in told)
                    assert not primary.client.keys("*:rated:*") + primary.client.keys("*:fed:*finished*")
                await asyncio.wait_for(asyncio.gather(*told), 60)
            assert (await served(lambda: calls[0](other)))["view"]["turn"] == 2
            await eventually(lambda: one.GetRatings(ann.token))
            await asyncio.to_thread(wait_until, first.is_ready, "it is ready again")


def test_a_sqlite_file_has_no_replicas_to_wait_for(tmp_path):
    refusal = run_cardhall("serve", *WAIT, cwd=tmp_path)
    assert refusal.returncode == 1 and "needs Redis" in refusal.stderr
