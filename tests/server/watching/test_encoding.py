"""The encoder, which joins bytes, gives just what building the messages in the ordinary way does."""

from random import Random

import pytest

from cardhall.engines.cards.faces import FACES
from cardhall.engines.registry import all_games
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.entries import Clock
from cardhall.server.tables.messages import speaker_for, summary_of
from cardhall.server.watching.encoding import Viewer, as_play_response, encoder_for, with_sentences
from cardhall.v1.table_service_pb2 import PlayResponse, WatchTableResponse
from cardhall.wire.phrases import fill_sentences
from tests.support.paper_tables import move_or_time_out, paper_table
from tests.support.plain_encoder import plain_events, plain_view
from tests.support.toys import UNUSUAL_GAMES

GAMES = all_games() | UNUSUAL_GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_update_is_the_plain_encoders(game, unusual_games):
    rng, players = Random(game.id), [f"player {seat}" for seat in range(game.seats[0])]
    clock = Clock(move_time=5_000, bank=90_500, match_time=10**7, always_waits=True)
    table, cached = paper_table(game.id, players, options={"max_deals": 2}, clock=clock), CachedTable("id")
    viewers = [Viewer(players[0]), Viewer(players[1], FACES["italian"]), Viewer(""), Viewer("", views=False)]
    held, connected, now = dict.fromkeys(viewers, ("", None)), frozenset(), 0
    while True:
        if rng.random() < 0.1:
            connected, cached.names = frozenset(rng.sample(players, 1)), {players[0]: f"Ann {now}"}
        encoder, summary = encoder_for(cached, table, connected), summary_of(table, cached.names)
        for viewer in viewers if table.result else rng.sample(viewers, 2):
            (cursor, start), seat = held[viewer], table.viewer(viewer.player)
            data, cursor, whole, speaker, _ = encoder.update(
                viewer, seat, cursor, None, in_crowd=seat == SPECTATOR
            )
            data = with_sentences(data, speaker) if speaker else data
            expected = WatchTableResponse(
                events=plain_events(table, seat, table.anchor if start is None else start),
                view=plain_view(table, seat, summary, connected) if viewer.views else None,
                cursor=table.cursor,
                reset=start is None,
            )
            if viewer.face:
                fill_sentences(expected, speaker_for(summary, viewer.face))
            got = WatchTableResponse.FromString(data)
            if viewer.views:
                assert got.view.server_time.seconds
                expected.view.server_time.CopyFrom(got.view.server_time)
            assert whole and got == expected
            (update,) = PlayResponse.FromString(as_play_response(table.id, data)).updates
            assert (update.table_id, update.events, update.view) == (table.id, got.events, got.view)
            held[viewer] = (cursor, len(table.events))
        if table.result:
            break
        now += rng.randrange(3_000)
        move_or_time_out(table, rng, now)
