"""Indexes whose members sort newest first, and their pages."""

import re
from collections.abc import Callable, Mapping

from cardhall.server.runtime.limits import bad_page_token, check_length
from cardhall.server.runtime.tasks import gather
from cardhall.server.store import PARTITIONS, Key, StoreClient
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2

Filter = Callable[[table_pb2.Table], bool]
_END_OF_TIME = 10**14
_MEMBER = re.compile(r"[0-9]{14}-[0-9a-f]+")


def member_for(time: int, item_id: str) -> str:
    """Members sort newest first."""
    return member_at(_END_OF_TIME - time, item_id)


def member_at(sort_key: int, item_id: str) -> str:
    return f"{sort_key:014}-{item_id}"


def parts_of(member: str) -> tuple[int, str]:
    """Its sort key and its id. An empty one comes before all others."""
    return int(member.partition("-")[0] or 0), id_in(member)


def id_in(member: str) -> str:
    return member.partition("-")[2]


def check_page_token(token: str) -> str:
    if check_length("pageToken", token) and not _MEMBER.fullmatch(token):
        raise bad_page_token(token)
    return token


async def first_members(store: StoreClient, index: str, after: str, count: int) -> list[str]:
    """The first members of all partitions together. It asks each for a little more than its share."""
    chunk_size = 2 * count // PARTITIONS + 4
    found: list[str] = []
    unread = dict.fromkeys(range(PARTITIONS), after)
    while unread:
        reads = [store.members(Key(partition, index), last, chunk_size) for partition, last in unread.items()]
        chunks = dict(zip(unread, await gather(reads), strict=True))
        found = sorted([*found, *(member for chunk in chunks.values() for member in chunk)])[:count]
        unread = {
            partition: chunk[-1]
            for partition, chunk in chunks.items()
            if len(chunk) == chunk_size and (len(found) < count or chunk[-1] < found[-1])
        }
    return found


async def page_of_tables(
    summaries: Summaries,
    members: list[str],
    size: int,
    fits: Filter,
    known: Mapping[str, table_pb2.Table] | None = None,
) -> tuple[list[table_pb2.Table], str]:
    """The first members' tables with names, less those that are gone or do not fit; and the next token."""

    async def find(member: str) -> table_pb2.Table | None:
        return known[member] if known and member in known else await summaries.find(id_in(member))

    found = await gather(map(find, members[:size]))
    tables = await gather([summaries.with_names(each) for each in found if each and fits(each)])
    return tables, members[size - 1] if members[size:] else ""
