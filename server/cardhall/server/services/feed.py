"""FeedService."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from cardhall.server.feed.label_stream import MAX_LABEL_TABLES, watch_label
from cardhall.server.feed.log import FEED, Feed, Page
from cardhall.server.feed.table_notices import with_names
from cardhall.server.feed.webhooks import Webhooks
from cardhall.server.identity.callers import Scope
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, check_length, page_size
from cardhall.server.runtime.tasks import gather
from cardhall.server.store import StoreClient
from cardhall.server.tables.requests import clean_label
from cardhall.server.tables.summaries import Summaries
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.watching.requests import clean_cursors, viewer_of
from cardhall.server.watching.watchers import Watchers
from cardhall.v1 import feed_service_pb2 as pb


@dataclass
class FeedService:
    feed: Feed
    webhooks: Webhooks
    summaries: Summaries
    lists: TableLists
    watchers: Watchers
    store: StoreClient

    async def _page(self, cursor: str, size: int) -> Page:
        page = await self.feed.read(check_length("cursor", cursor), size)
        await gather([with_names(notice, self.summaries) for notice in page.notices])
        return page

    @open_to(OpenTo.HOST, Scope.FEED)
    async def read_feed(self, request: pb.ReadFeedRequest, call: Call) -> pb.ReadFeedResponse:
        page = await self._page(request.cursor, page_size(request.page_size))
        return pb.ReadFeedResponse(notices=page.notices, cursor=page.cursor, cursor_lost=page.cursor_lost)

    @open_to(OpenTo.HOST, Scope.FEED)
    async def watch_feed(
        self, request: pb.WatchFeedRequest, call: Call
    ) -> AsyncGenerator[pb.WatchFeedResponse]:
        cursor, must_speak = request.cursor, True
        async with self.store.listen(FEED, lambda _: call.signal.wake()):
            while True:  # it reads at each heartbeat too, since notifications are only hints
                notices, cursor, lost = await self._page(cursor, DEFAULT_PAGE_SIZE)
                if notices or lost or must_speak:
                    yield pb.WatchFeedResponse(notices=notices, cursor=cursor, cursor_lost=lost)
                must_speak = not notices and not await call.signal.wait()

    @open_to(OpenTo.HOST, Scope.FEED, Scope.TABLES)
    def watch_label(self, request: pb.WatchLabelRequest, call: Call) -> AsyncGenerator[pb.WatchLabelResponse]:
        label, cursors = clean_label(request.label), clean_cursors(request.cursors, MAX_LABEL_TABLES)
        viewer = viewer_of(request, call.player, views=request.views)
        return watch_label(self.watchers, self.lists, label, cursors, viewer, call.signal)

    @open_to(OpenTo.HOST, Scope.FEED)
    async def list_failed_deliveries(
        self, request: pb.ListFailedDeliveriesRequest, call: Call
    ) -> pb.ListFailedDeliveriesResponse:
        token, size = check_length("pageToken", request.page_token), page_size(request.page_size)
        deliveries, more = await self.webhooks.failed(token, size)
        return pb.ListFailedDeliveriesResponse(deliveries=deliveries, next_page_token=more)

    @open_to(OpenTo.HOST, Scope.FEED)
    async def retry_deliveries(
        self, request: pb.RetryDeliveriesRequest, call: Call
    ) -> pb.RetryDeliveriesResponse:
        if len(request.ids) > MAX_PAGE_SIZE:
            raise invalid("TOO_LONG", f"ids holds at most {MAX_PAGE_SIZE} deliveries, not {len(request.ids)}")
        ids = [check_length("an id", each).strip().lower() for each in request.ids]
        return pb.RetryDeliveriesResponse(deliveries=await self.webhooks.retry(ids))
