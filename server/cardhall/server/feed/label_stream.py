"""WatchLabel: the public events of all the tables that have a label."""

import sys
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from functools import partial

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.listings.owners import TableLists, label_owner, live_key
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.tables.messages import refusal_of
from cardhall.server.tables.state import Table
from cardhall.server.watching.encoding import Viewer
from cardhall.server.watching.list_watch import ListedTable, ListWatch, live_or_new
from cardhall.server.watching.watchers import Watchers
from cardhall.v1.feed_service_pb2 import WatchLabelResponse
from cardhall.v1.table_service_pb2 import TableMove

MAX_LABEL_TABLES = 10_000


async def watch_label(
    watchers: Watchers,
    lists: TableLists,
    label: str,
    cursors: Mapping[str, str],
    viewer: Viewer,
    signal: StreamSignal,
) -> AsyncGenerator[WatchLabelResponse]:
    owner = label_owner(label)
    listing = live_or_new(lists, owner)

    async def bounded_listing() -> list[str]:
        if await lists.store.count(live_key(owner)) > MAX_LABEL_TABLES:
            raise too_many("TOO_MANY_TABLES", "live tables with this label", MAX_LABEL_TABLES)
        return await listing()

    watched, opened = ListWatch(watchers, owner, bounded_listing, signal, most_watched=sys.maxsize), False
    async with aclosing(watched):
        await watched.open(cursors)
        while True:
            batch = WatchLabelResponse()
            await watched.take_news(partial(_tell, batch, label, viewer), partial(_refuse, batch))
            if batch.updates or batch.refusals or not opened:
                opened = True
                yield batch
            if not watched.changed and not await signal.wait():
                yield WatchLabelResponse()


def _refuse(batch: WatchLabelResponse, table_id: str, error: ApiError) -> None:
    batch.refusals.append(refusal_of(TableMove(table_id=table_id), error))


async def _tell(
    batch: WatchLabelResponse, label: str, viewer: Viewer, listed: ListedTable, table: Table
) -> bool:
    watch = listed.watch
    if label not in table.created.labels:  # a cursor can name any table, such as a sealed board's
        return False
    if not listed.introduced:
        batch.joined.add(table=watch.cached.summary(table))
    elif watch.cursor == table.cursor:
        return True
    data, over = await watch.next_update(table, viewer, SPECTATOR)
    batch.updates.add(table_id=table.id).MergeFromString(data)
    listed.introduced = True
    if watch.is_behind:
        watch.wake()
    return not over
