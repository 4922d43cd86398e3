"""The lobby's lists of public tables. Each partition has an index for each filter, which a page merges."""

import asyncio
import re
from itertools import product

from cardhall.server.runtime.limits import bad_page_token, check_length
from cardhall.server.store import PARTITIONS, Commit, Key
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.state import Table

_END_OF_TIME = 10**14
_MEMBER = re.compile(r"[0-9]{14}-[0-9a-f]+")


def member_for(time: int, table_id: str) -> str:
    """Members sort newest first."""
    return f"{_END_OF_TIME - time:014}-{table_id}"


def table_in(member: str) -> str:
    return member.partition("-")[2]


def check_page_token(token: str) -> str:
    if check_length("pageToken", token) and not _MEMBER.fullmatch(token):
        raise bad_page_token(token)
    return token


def index_for(waiting: bool | None, game: str | None, rated: bool | None) -> str:
    """None stands for any."""
    status = {None: "", True: "waiting", False: "playing"}[waiting]
    return f"lobby:{status}:{game or ''}:{'' if rated is None else int(rated)}"


def relist(commit: Commit, table: Table) -> None:
    created = table.created
    if created.visibility == "public":
        member = member_for(created.at, table.id)
        all_reserved = table.is_waiting and all(map(table.reserved_for, table.open_seats()))
        for waiting, game, rated in product((None, True, False), (None, created.game), (None, created.rated)):
            belongs = table.result is None and not all_reserved and waiting in (None, table.is_waiting)
            (commit.indexes if belongs else commit.unindexes).append(
                (index_for(waiting, game, rated), member)
            )


async def first_members(store: StoreClient, index: str, after: str, count: int) -> list[str]:
    """The first members of all partitions together. It asks each for a little more than its share."""
    chunk_size = 2 * count // PARTITIONS + 4
    found: list[str] = []
    unread = dict.fromkeys(range(PARTITIONS), after)
    while unread:
        reads = [store.members(Key(partition, index), last, chunk_size) for partition, last in unread.items()]
        chunks = dict(zip(unread, await asyncio.gather(*reads), strict=True))
        found = sorted([*found, *(member for chunk in chunks.values() for member in chunk)])[:count]
        unread = {
            partition: chunk[-1]
            for partition, chunk in chunks.items()
            if len(chunk) == chunk_size and (len(found) < count or chunk[-1] < found[-1])
        }
    return found
