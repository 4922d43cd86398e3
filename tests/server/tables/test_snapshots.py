"""A long table is held in part, and loaded from a snapshot. Nobody can tell from outside."""

import asyncio
import sqlite3
from contextlib import aclosing, closing
from random import Random

import pytest

from cardhall.client import Client
from cardhall.engines.records.verification import verify
from cardhall.engines.registry import all_games
from cardhall.engines.rules.moves import notation
from cardhall.server.store import random_id
from cardhall.server.tables import decisions
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.entries import Clock, Credited, Played, Reseated, Returned, Sat, Started
from cardhall.server.tables.snapshots import SNAPSHOT_EVERY, read_snapshot, restore, shorten_and_snapshot
from cardhall.server.tables.state import Table
from cardhall.server.watching.encoding import Viewer, encoder_for
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.wire.records import decode_record
from tests.support.api import GrpcApi, events_of, eventually, first_where, pick, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.paper_tables import paper_table
from tests.support.repeats import repeats
from tests.support.users import people, seat_all


def told(cached, table, player, cursor):
    update = encoder_for(cached, table, frozenset()).update(
        Viewer(player), table.viewer(player), cursor, None, False
    )
    message = WatchTableResponse.FromString(update.data)
    message.view.ClearField("server_time")
    return message


def next_entry(table, rng, now):
    seat, chance = table.to_act, rng.random()
    if chance < 0.05 and not table.bot_to_act():
        return decisions.time_out(table, now, None)
    if chance < 0.1 and table.away[seat]:
        return Returned(at=now, seat=seat)
    if chance > 0.99:
        return Reseated(at=now, seat=seat, player=f"substitute {now}", bot="", next_deal=chance > 0.995)
    if chance > 0.98:
        return Credited(at=now, milliseconds=11_000, until=now)
    return Played(at=now, move=notation(table.match.deal.greedy()))


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_shortened_table_and_a_restored_one_tell_what_the_whole_one_does(game):
    rng, players = Random(game.id), [f"player {seat}" for seat in range(game.seats[0])]
    created = paper_table(game.id, players, clock=Clock(bank=900_000, increment=50)).created
    whole, short, restored = tables = [Table("0" * 20, "first", created) for _ in range(3)]
    entries = [
        *(Sat(at=0, seat=seat, player=each, entropy="x") for seat, each in enumerate(players)),
        Started(at=0),
    ]
    snapshots = 0
    while whole.result is None and whole.revision < repeats(130, 260):
        before, entry_id = whole.cursor, random_id()
        entry = entries.pop(0) if entries else next_entry(whole, rng, 100 * whole.revision)
        for table in tables:
            table.apply(entry_id, entry)
        for player in (rng.choice(whole.players), ""):
            cursor = rng.choice([before, ""])
            assert (
                len(
                    {
                        told(CachedTable(""), each, player, cursor).SerializeToString(deterministic=True)
                        for each in tables
                    }
                )
                == 1
            )
        if rng.random() < 0.05 and (stored := shorten_and_snapshot(short)):
            restored = tables[2] = Table("0" * 20, "first", created)
            restore(restored, read_snapshot(stored[0][1]))
            assert shorten_and_snapshot(restored) == stored
            assert short.shorten(rng.randrange(5)) and len(short.entry_ids) <= 5
            snapshots += 1
            ignored = {
                "events",
                "entry_ids",
                "event_counts",
                "first_revision",
                "first_event",
                "played",
                "joins",
            }
            ignored |= {"match", "setup", "clocks", "earlier_row"}
            for name in [name for name in dir(whole) if name[0] != "_" and name not in ignored]:
                assert callable(getattr(whole, name)) or getattr(restored, name) == getattr(whole, name), name
    assert snapshots


def sql(node, statement):
    with closing(sqlite3.connect(node.folder / "cardhall.sqlite")) as db, db:
        return db.execute(statement).fetchall()


@pytest.mark.long
async def test_a_long_finished_match_answers_from_a_snapshot_and_still_gives_its_whole_past(tmp_path):
    node = NodeProcess(tmp_path)
    with node:
        async with GrpcApi(node) as api:
            token = await api.guest()
            table = await api.table(token, "blackjack", ["", "greedy"], options={"max_deals": 280})
            start = (await api.first(token, table))["cursor"]
            await api.SeatBot(token, tableId=table, seat=0, bot="greedy")
            live = await api.to_the_end(token, table, cursor=start)
    last = live[-1]["view"]
    assert last["revision"] > 2 * SNAPSHOT_EVERY
    assert [event["number"] for event in events_of(live)] == list(range(1, len(events_of(live)) + 1))

    async def replayed_for_a_view():
        async with GrpcApi(node) as api:
            assert await api.view(token, table) | {"serverTime": 0} == last | {"serverTime": 0}
        return node.metric("replayed_entries_total")

    with node:
        assert await replayed_for_a_view() < SNAPSHOT_EVERY
        async with GrpcApi(node) as api, Client(node.address, token=token) as client:
            again = await api.to_the_end(token, table, cursor=start)
            assert events_of(again) == events_of(live) and not any("reset" in each for each in again)
            worded = await api.first(token, table, cursor=start, sentences=True)
            assert all(event["phrase"]["text"] for event in worded["events"])
            assert (await api.first(token, table, cursor="5-0123456789abcdef"))["cursorLost"]
            record = decode_record(await client.get_record(table, check=False))
            verify(record)
            assert len(record.moves) == last["turn"] - 1
            assert list(record.replay().standing.scores) == last["scores"]

    # As the first release stored it, or a later one whose snapshots this one cannot read.
    assert sql(
        node, "UPDATE members SET member = substr(member, 1, 12) WHERE name LIKE 'snapshots:%' RETURNING 1"
    )
    with node:
        assert await replayed_for_a_view() == last["revision"] - 1
    with node:
        assert await replayed_for_a_view() < SNAPSHOT_EVERY


async def test_a_move_that_is_sent_again_is_known_after_a_snapshot_and_expiry_leaves_none(tmp_path):
    node = NodeProcess(tmp_path, "--retention", 1, "--cache-events", 1)
    with node:
        async with GrpcApi(node) as api:
            players = await people(api, 2)
            table, tokens = (
                await seat_all(api, players, options={"max_deals": 500}),
                [each.token for each in players],
            )
            while (view := await api.mover_view(table, tokens))["revision"] < SNAPSHOT_EVERY:
                move = {"tableId": table, "turn": view["turn"], "move": pick(view["choices"], Random(0))}
                await api.PlayMove(mover := tokens[view["toAct"]], **move)
            await api.table(HOST_KEY)  # which pushes the other out of memory
            replayed = node.metric("replayed_entries_total")
            assert (await api.PlayMove(mover, **move))["view"]["turn"] == view["turn"]
            assert node.metric("replayed_entries_total") == replayed
            assert (await refused(api.PlayMove(mover, **move | {"turn": 1}))).reason == "WRONG_TURN"
            await api.Resign(mover, tableId=table)

            async def gone():
                return not sql(node, "SELECT 1 FROM members WHERE name LIKE 'snapshots:%'")

            assert not await gone()
            await eventually(gone)


async def test_watched_tables_stay_within_the_cache_and_their_streams_miss_nothing(tmp_path):
    with NodeProcess(tmp_path, "--cache-events", 1_500) as node:
        async with GrpcApi(node) as api:
            ann, bob = players = await people(api, 2)
            tables = [await seat_all(api, players, options={"max_deals": 50}) for _ in range(30)]
            requests, numbers = asyncio.Queue(), {table: [] for table in tables}
            requests.put_nowait({})
            watches = [api.WatchTable(bob.token, tableId=table) for table in tables]
            for watch in watches:
                await anext(watch)
            async with aclosing(api.stream("Play", ann.token, requests)) as play:

                async def hear_of(table, turn):
                    while turns.get(table) != turn:
                        for update in (await anext(play)).get("updates", []):
                            numbers[update["tableId"]] += [event["number"] for event in update["events"]]
                            turns[update["tableId"]] = update["view"]["turn"]

                turns = {}
                for turn in range(2, 5):
                    for table, watch in zip(tables, watches, strict=True):
                        await api.step(table, [ann.token, bob.token])
                        update = await first_where(watch, lambda each: "view" in each)
                        assert update["view"]["turn"] == turn and "reset" not in update
                        await hear_of(table, turn)
                    assert node.metric("cached_events") <= 1_500
            assert node.metric("cache_lookups_total", result="miss") >= 60
            assert all(each == list(range(each[0], each[-1] + 1)) for each in numbers.values())
