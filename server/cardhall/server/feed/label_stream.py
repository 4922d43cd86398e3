"""WatchLabel: the public events of all the tables that have a label."""

from collections.abc import AsyncGenerator, Mapping
from functools import partial

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.errors import ApiError
from cardhall.server.limits import too_many
from cardhall.server.streams import Signal
from cardhall.server.tables.followed_shelf import Followed, FollowedShelf, live_or_new
from cardhall.server.tables.play_stream import refusal_of
from cardhall.server.tables.room import Audience
from cardhall.server.tables.shelves import label_owner, live_key
from cardhall.server.tables.table import Table
from cardhall.server.tables.tables import Tables
from cardhall.v1.feed_service_pb2 import WatchLabelResponse
from cardhall.v1.table_service_pb2 import TableMove

MAX_LABEL_TABLES = 10_000


async def watch_label(
    tables: Tables, label: str, cursors: Mapping[str, str], audience: Audience, signal: Signal
) -> AsyncGenerator[WatchLabelResponse]:
    owner = label_owner(label)
    listing = live_or_new(tables.shelves, owner)

    async def bounded_listing() -> list[str]:
        if await tables.store.count(live_key(owner)) > MAX_LABEL_TABLES:
            raise too_many("TOO_MANY_TABLES", "live tables with this label", MAX_LABEL_TABLES)
        return await listing()

    shelf, opened = FollowedShelf(tables, owner, bounded_listing, signal), False
    async with shelf.open(cursors):
        while True:
            batch = WatchLabelResponse()
            shelf.take_news(partial(_tell, batch, label, audience), partial(_refuse, batch))
            if batch.updates or batch.refusals or not opened:
                opened = True
                yield batch
            if not shelf.changed and not await signal.wait():
                yield WatchLabelResponse()


def _refuse(batch: WatchLabelResponse, table_id: str, error: ApiError) -> None:
    batch.refusals.append(refusal_of(TableMove(table_id=table_id), error))


def _tell(
    batch: WatchLabelResponse, label: str, audience: Audience, followed: Followed, table: Table
) -> bool:
    if label not in table.created.labels:  # a cursor can name any table, such as a sealed board's
        return False
    if not followed.introduced:
        batch.joined.add(table=followed.room.summary(table))
    elif followed.cursor == table.cursor:
        return True
    data, followed.cursor, whole = followed.room.update(table, SPECTATOR, audience, followed.cursor)
    batch.updates.add(table_id=table.id).MergeFromString(data)
    followed.introduced = True
    if not whole:
        followed.wake()
    return not whole or table.result is None
