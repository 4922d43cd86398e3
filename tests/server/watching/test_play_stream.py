import asyncio
from contextlib import aclosing, asynccontextmanager
from random import Random

from tests.support.api import pick, refused
from tests.support.nodes import HOST_KEY

BOTS = ["", "random", "random"]


@asynccontextmanager
async def playing(api, token, **opening):
    requests = asyncio.Queue()
    requests.put_nowait(opening)
    async with aclosing(api.stream("Play", token, requests)) as batches:
        yield requests.put_nowait, batches
    requests.put_nowait(None)


async def test_one_stream_plays_old_and_new_tables_from_events_alone(two_apis):
    one, other = two_apis
    token, rng = await one.guest(), Random(0)
    tables = [await one.table(HOST_KEY, "libera", BOTS, options={"max_deals": 1}) for _ in range(6)]
    for table in tables[:3]:
        await one.JoinTable(token, tableId=table)
    joined, numbers, ended = [], {}, set()
    async with playing(one, token, eventsOnly=True) as (send, batches):
        for table in tables[3:]:
            await other.JoinTable(token, tableId=table)
        async for batch in batches:
            assert "refusals" not in batch
            joined += [(seating["table"]["id"], seating["seat"]) for seating in batch.get("joined", [])]
            moves = []
            for update in batch.get("updates", []):
                table, last = update["tableId"], update["events"][-1]
                assert "view" not in update
                assert update.get("reset", False) == (table not in numbers)
                numbers.setdefault(table, []).extend(event["number"] for event in update["events"])
                if choices := last.get("asked", {}).get("choices"):
                    moves.append(
                        {"tableId": table, "turn": last["asked"]["turn"], "move": pick(choices, rng)}
                    )
                if "matchEnded" in last:
                    ended.add(table)
            if len(ended) == 6:
                break
            send({"moves": moves})
    assert sorted(joined) == sorted((table, 0) for table in tables)
    assert all(seen == list(range(seen[0], seen[-1] + 1)) for seen in numbers.values())


async def test_news_that_is_held_for_a_bots_turn_comes_even_if_that_never_does(two_apis):
    one, _ = two_apis
    table, tokens = await one.seated()  # seat 2 is to make the first three moves
    async with playing(one, tokens[0], eventsOnly=True) as (_, batches), asyncio.timeout(30):
        turns = (
            update["events"][-1]["asked"]["turn"]
            async for batch in batches
            for update in batch.get("updates", [])
        )
        for turn in (1, 2, 3):
            assert await anext(turns) == turn
            await one.step(table, tokens)


async def test_a_table_joined_later_on_another_node_is_announced(two_apis):
    one, other = two_apis
    token = await one.guest()
    async with playing(one, token) as (_, batches):
        assert await anext(batches) == {}
        await other.table(token)  # its creator has no seat, so the stream is not told of it
        table = await other.table(token)
        await other.JoinTable(token, tableId=table, seat=2)
        batch = await anext(batches)
    assert [(seating["table"]["id"], seating["seat"]) for seating in batch["joined"]] == [(table, 2)]
    assert batch["updates"][0]["view"]["status"] == "TABLE_STATUS_WAITING"


async def test_bad_moves_are_refused_one_by_one_and_the_stream_goes_on(api):
    table, tokens = await api.seated()
    async with playing(api, tokens[2], sentences=True) as (send, batches):
        view = await anext(batch["updates"][0]["view"] async for batch in batches if batch)
        moves = [
            {"tableId": table, "turn": 1, "move": "play 1X"},
            {"tableId": table, "turn": 5, "move": "play 2H"},
            {"tableId": "0" * 20, "turn": 1, "move": "play 2H"},
            {"tableId": table, "turn": 1, "move": view["choices"][0]["text"]},
        ]
        send({"moves": moves})
        refusals, turn = [], 1
        async for batch in batches:
            refusals += batch.get("refusals", [])
            turn = batch["updates"][0]["view"]["turn"] if "updates" in batch else turn
            if (len(refusals), turn) == (3, 2):
                break
    by_reason = {refusal["reason"]: refusal for refusal in refusals}
    assert [
        (by_reason[reason]["code"], by_reason[reason]["move"])
        for reason in ("MALFORMED_MOVE", "WRONG_TURN", "UNKNOWN_TABLE")
    ] == list(zip(["INVALID_ARGUMENT", "ABORTED", "NOT_FOUND"], moves, strict=False))
    assert by_reason["MALFORMED_MOVE"]["phrase"]["text"] == "'play 1X' cannot be read; write it as: play CARD"


async def test_a_cursor_resumes_a_table_that_finished_meanwhile(api):
    table, tokens = await api.seated()
    cursor = (await api.first(tokens[0], table))["cursor"]
    await api.Resign(tokens[1], tableId=table)
    async with playing(api, tokens[0], cursors={table: cursor}) as (_, batches):
        update = await anext(batch["updates"][0] async for batch in batches if batch)
    assert "reset" not in update
    assert [event["matchEnded"]["reason"] for event in update["events"]] == ["END_REASON_RESIGNED"]


async def test_a_cursor_opens_no_table_at_which_the_caller_has_no_seat(api):
    foreign, _ = await api.seated()
    own, tokens = await api.seated()
    async with playing(api, tokens[0], cursors={foreign: ""}) as (_, batches):
        batch = await anext(batch async for batch in batches if batch)
    assert [update["tableId"] for update in batch["updates"]] == [own]


async def test_bytes_that_are_no_request_end_the_stream(api):
    async with playing(api, await api.guest()) as (send, batches):
        await anext(batches)
        send(b"\xff\xff")
        assert (await refused(anext(batches))).reason == "MALFORMED_REQUEST"


async def test_a_commit_that_fails_costs_no_follower_its_news(api):
    async def trial():
        tokens = [await api.guest() for _ in range(2)]
        again = {"game": "munta", "seats": ["", ""], "requestId": tokens[0][:16]}
        table = await api.table(HOST_KEY, **again)
        await api.JoinTable(tokens[0], tableId=table)
        async with playing(api, tokens[0]) as (_, batches):
            await anext(batch async for batch in batches if batch)
            await asyncio.gather(
                api.JoinTable(tokens[1], tableId=table), *[api.table(HOST_KEY, **again) for _ in range(5)]
            )
            return await anext(batch["updates"][0]["view"]["turn"] async for batch in batches if batch)

    for _ in range(3):
        assert await asyncio.wait_for(asyncio.gather(*[trial() for _ in range(10)]), 60) == [1] * 10
