import asyncio

from cardhall.server.bots.queue import FairQueue
from tests.support.api import GrpcApi, eventually
from tests.support.nodes import NodeProcess


async def served(*waiters):
    """Each waiter is an owner, whether a person waits, and the seconds that it takes."""
    queue, order = FairQueue(1, lambda: 0.0), []

    async def wait(owner, person, seconds):
        async with queue.place(owner, person):
            order.append(owner)
            await asyncio.sleep(0)
            queue.charge(owner, seconds)

    async with queue.place("first", False):
        waiting = asyncio.gather(*[wait(*each) for each in waiters])
        await asyncio.sleep(0)
    await waiting
    assert not queue.under_way
    return "".join(order)


async def test_owners_take_turns_by_the_time_that_they_have_used():
    assert await served(*[("h", False, 1.0)] * 3, *[("a", False, 0.3)] * 6) == "haaaahaah"


async def test_a_person_goes_before_bots_alone_but_cannot_starve_them():
    assert await served(*[("b", False, 0.1)] * 2, *[("p", True, 2.0)] * 4) == "pppbbp"


async def test_a_waiter_who_leaves_frees_no_place_that_it_did_not_have():
    queue, entered = FairQueue(1), []

    async def wait(owner):
        async with queue.place(owner, False):
            entered.append(owner)

    async with queue.place("first", False):
        leaver, stayer = asyncio.create_task(wait("leaver")), asyncio.create_task(wait("stayer"))
        await asyncio.sleep(0)
        leaver.cancel()
        await asyncio.wait([leaver])
        await asyncio.sleep(0)
        assert not entered
    await stayer
    assert entered == ["stayer"]


async def test_a_players_greedy_bots_do_not_wait_for_anothers_long_searches(tmp_path):
    with NodeProcess(tmp_path, "--bot-workers", "1") as node:
        async with GrpcApi(node) as api:
            hog = await api.guest()
            slow = [await api.table(hog, seats=["search:2500ms"] * 3) for _ in range(8)]

            async def queued():
                return node.metric("bot_queue") == 8

            await eventually(queued)
            table, tokens = await api.seated(seats=["", "greedy", "greedy"], options={"max_deals": 1})
            while await api.step(table, tokens):
                pass
            # In one queue, each of the greedy bots' 40 or so thoughts would wait for a search.
            assert sum([(await api.view(hog, each))["turn"] - 1 for each in slow]) < 20
