import asyncio

from cardhall.server.jobs.kinds import WORK
from cardhall.server.store import Commit, Job, open_store
from cardhall.server.store.contract import MAX_ATTEMPTS
from tests.support.api import eventually, refused
from tests.support.moderation import every
from tests.support.nodes import HOST_KEY


async def test_the_host_aborts_a_table_and_nobody_wins(either):
    table, tokens = await either.seated()
    for _ in range(2):
        aborted = (await either.AbortTable(HOST_KEY, tableId=table))["table"]
    assert (aborted["status"], aborted["result"]["reason"]) == ("TABLE_STATUS_FINISHED", "END_REASON_ABORTED")
    assert "winners" not in await either.view(tokens[0], table)
    assert (await either.GetRecord(tokens[0], tableId=table))["record"]["ending"] == {"reason": "aborted"}


async def test_a_ban_holds_on_every_node_ends_streams_and_frees_tables(two_apis):
    one, other = two_apis
    table, tokens = await other.seated()
    waiting = await other.table(HOST_KEY)
    await other.JoinTable(tokens[1], tableId=waiting)
    unrelated = other.WatchTable(tokens[1], tableId=await other.table(HOST_KEY))
    await anext(unrelated)
    player = (await other.GetSelf(tokens[1]))["player"]["id"]

    await one.BanPlayer(HOST_KEY, playerId=player)
    assert (await refused(one.GetSelf(tokens[1]))).reason == "BANNED"
    assert (await refused(anext(unrelated))).reason == "BANNED"
    assert (await refused(other.GetSelf(tokens[1]))).code == "PERMISSION_DENIED"
    result = (await other.to_the_end(tokens[0], table))[-1]["view"]["table"]["result"]
    assert (result["reason"], result["seat"]) == ("END_REASON_FORFEITED", 1)

    async def seat_is_open():
        return "player" not in (await one.view(HOST_KEY, waiting))["table"]["seats"][0]

    await eventually(seat_is_open)
    await one.BanPlayer(HOST_KEY, playerId=player, lift=True)
    assert (await one.GetSelf(tokens[1]))["player"]["id"] == player
    assert (await refused(one.BanPlayer(HOST_KEY, playerId="nobody"))).code == "NOT_FOUND"


async def test_parked_work_is_counted_and_the_host_retries_it(two_nodes, two_apis):
    store, names = await open_store(two_nodes[0].store), [f"expire:{number:020}" for number in range(3)]
    try:
        for node in two_nodes:
            node.pause()
        for name, partition in zip(names, (7, 7, 9), strict=True):
            await store.commit(Commit(partition, schedules=[Job(WORK, name, 0)]))
            for _ in range(MAX_ATTEMPTS + 1):  # claims that nobody finishes
                await store.sweep(partition, WORK, now_ms=1, due_by_ms=10**6, lease_ms=1, limit=1)
    finally:
        for node in two_nodes:
            node.resume()
        await store.close()
    assert await asyncio.to_thread(two_nodes[0].metric, "parked_jobs", queue=WORK) == 3
    assert (await two_apis[1].GetHealth(HOST_KEY))["parkedJobs"] == 3
    for size in (1, 2):
        listed = await every(two_apis[1].ListParkedJobs, "jobs", pageSize=size)
        assert listed == [{"queue": WORK, "name": name} for name in names]
    assert await two_apis[1].RetryParkedWork(HOST_KEY) == {"jobs": 3}
    assert two_nodes[0].metric("parked_jobs") == 0
