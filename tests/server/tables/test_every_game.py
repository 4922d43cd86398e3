from random import Random

import pytest

from cardhall.client import Client
from cardhall.engines.registry import all_games
from tests.support.api import pick
from tests.support.nodes import HOST_KEY


@pytest.mark.parametrize("game", all_games())
async def test_a_client_that_knows_only_choices_plays_to_the_end(api, node, game):
    described = next(listed for listed in (await api.ListGames())["games"] if listed["id"] == game)
    seats = [""] + ["random"] * (described["defaultSeatCount"] - 1)
    table, (token, *_) = await api.seated(game, seats, options={"max_deals": 3})
    keys = {sentence["key"] for sentence in (await api.GetCatalogue())["sentences"]}
    rng = Random(game)
    async for update in api.WatchTable(token, tableId=table, sentences=True):
        assert all(
            event["phrase"]["key"] in keys and event["phrase"]["text"] for event in update.get("events", [])
        )
        view = update.get("view", {})
        if "choices" in view:
            await api.PlayMove(token, tableId=table, turn=view["turn"], move=pick(view["choices"], rng))
    assert view["table"]["result"]["reason"] == "END_REASON_PLAYED_OUT"
    async with Client(node.address, HOST_KEY) as client:
        record = await client.get_record(table)
    assert (len(record.moves) + 1, list(record.winners)) == (view["turn"], view["winners"])
