"""Waiting for the archive."""

from tests.support.api import eventually
from tests.support.postgres import sql


async def until_gone(redis, *tables):
    """Until no key of Redis names any of the tables."""

    async def are_gone():
        return not any(table in key for key in redis.client.keys("*") for table in tables)

    await eventually(are_gone)


async def until_rows(url, query, expected):
    async def are_there():
        return await sql(url, query) == expected

    await eventually(are_there)


async def resigned(api, creator, tokens, loser, game="munta", **settings):
    """A table at which the players sat in this order, and one of them gave up."""
    table = await api.table(creator, game, [""] * len(tokens), **settings)
    for token in tokens:
        await api.JoinTable(token, tableId=table)
    await api.Resign(loser, tableId=table)
    return table


def id_of(token):
    return token.partition(".")[0]
