"""Tables that have left the store, on both databases."""

from tests.support.api import eventually
from tests.support.postgres import sql


async def test_a_match_and_its_players_arrive(archiving, archiving_node):
    table, tokens = await archiving.seated("munta")
    await archiving.Say(tokens[1], tableId=table, text="hi")
    await archiving.Resign(tokens[0], tableId=table)
    query = f"SELECT name FROM seats JOIN players ON id = player_id WHERE match_id = '{table}' ORDER BY seat"
    assert await eventually(lambda: sql(archiving_node.archive, query), 10) == [("P0",), ("P1",), ("P2",)]

    async def left():
        return not archiving_node.redis.client.keys(f"*{table}*")

    await eventually(left, 10)
    assert len((await archiving.ListMyTables(tokens[0]))["tables"]) == 1
