"""A client that applies changes always holds what GetView would give."""

import asyncio
import re
from contextlib import aclosing
from pathlib import Path
from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from cardhall.engines.cards.faces import FACES
from cardhall.engines.registry import all_games
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.entries import Clock
from cardhall.server.watching.encoding import Viewer, encoder_for, with_sentences
from cardhall.server.watching.encoding.changes import FIELDS
from cardhall.v1.table_pb2 import View
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.wire.changes import apply_changes
from tests.support.api import first_where, refused
from tests.support.paper_tables import move_or_time_out, paper_table
from tests.support.repeats import repeats
from tests.support.toys import UNUSUAL_GAMES

GAMES = all_games() | UNUSUAL_GAMES
DOCS = {}
exec(
    re.search(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/api.md").read_text(), re.DOTALL)[1],
    DOCS,
)


def test_the_encoder_knows_every_field_of_a_view():
    assert sorted([*FIELDS, "zones"]) == sorted(View.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("seed", range(repeats(1, 20)))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_changes_always_lead_to_the_whole_view(game, seed, unusual_games):
    rng, players = Random(f"{game.id} {seed}"), [f"player {seat}" for seat in range(game.seats[0])]
    clock = Clock(move_time=5_000, bank=90_500, match_time=10**7, always_waits=True)
    table, cached = paper_table(game.id, players, options={"max_deals": 2}, clock=clock), CachedTable("id")
    viewers = [
        Viewer(players[0], changes=True),
        Viewer(players[1], FACES["italian"], events=False, changes=True),
        *[Viewer(spectator, events=False, changes=True) for spectator in ("Sam", "Sue")],
    ]
    held, connected, now, changed = {viewer: ("", None, View()) for viewer in viewers}, frozenset(), 0, 0
    while True:
        if rng.random() < 0.1:
            connected, cached.names = (
                frozenset(rng.sample(players, rng.randrange(2))),
                {players[0]: f"Ann {now}"},
            )
        encoder = encoder_for(cached, table, connected)
        for viewer in viewers if table.result else rng.sample(viewers, 2):
            cursor, shown, view = held[viewer]
            data, cursor, _, speaker, shown = encoder.update(
                viewer, table.viewer(viewer.player), cursor, shown, True
            )
            update = WatchTableResponse.FromString(with_sentences(data, speaker) if speaker else data)
            assert update.HasField("view") != update.HasField("changes") and (
                viewer.events or not update.events
            )
            if update.HasField("view"):
                view = update.view
            else:
                before, changed = MessageToDict(view) if rng.random() < 0.05 else None, changed + 1
                apply_changes(view, update.changes)
                if before:
                    assert DOCS["apply_changes"](before, MessageToDict(update.changes)) == MessageToDict(view)
            expected = encoder.view(viewer)
            expected.server_time.CopyFrom(view.server_time)
            assert view == expected
            held[viewer] = (cursor, shown, view)
        if table.result:
            break
        now += rng.randrange(3_000)
        move_or_time_out(table, rng, now)
    assert changed >= 2


async def test_on_each_transport_a_watch_from_before_the_start_holds_what_get_view_gives(either):
    tokens = [await either.guest(name) for name in ("Ann", "Bob")]
    table = await either.table(tokens[0], "blackjack", ["", ""], options={"max_deals": 3})
    async with aclosing(either.WatchTable(tokens[0], tableId=table, changes=True)) as updates:
        view = (await anext(updates))["view"]
        for token in tokens:
            await either.JoinTable(token, tableId=table)
        while True:
            expected = await either.view(tokens[0], table)
            while view["revision"] < expected["revision"]:
                update = await first_where(updates, lambda update: "events" in update)
                assert "view" not in update
                view = DOCS["apply_changes"](view, update["changes"])
            assert view | {"serverTime": 0, "connected": 0} == expected | {"serverTime": 0, "connected": 0}
            if not await either.step(table, tokens):
                break


async def test_a_resumed_stream_begins_with_a_whole_view(api):
    table, tokens = await api.seated()
    cursor = (await api.first(tokens[0], table, changes=True))["cursor"]
    await api.step(table, tokens)
    assert set(await api.first(tokens[0], table, changes=True, viewsOnly=True, cursor=cursor)) == {
        "view",
        "cursor",
    }


async def test_events_only_does_not_go_with_views(api):
    requests = asyncio.Queue()
    requests.put_nowait({"eventsOnly": True, "changes": True})
    assert (await refused(anext(api.stream("Play", await api.guest(), requests)))).reason == "BAD_SETTING"
