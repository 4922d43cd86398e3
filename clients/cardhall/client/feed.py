"""What happens at all tables, for the host, as `Client.feed`."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from typing import Any

from cardhall.client.connection import Connection
from cardhall.client.settings import listed
from cardhall.v1 import feed_service_pb2 as pb


class Feed:
    def __init__(self, connection: Connection, wording: Mapping[str, Any]) -> None:
        self._connection = connection
        self._wording = wording

    async def read(self, cursor: str = "", page_size: int = 0) -> pb.ReadFeedResponse:
        request = pb.ReadFeedRequest(cursor=cursor, page_size=page_size)
        return await self._connection.call(request, pb.ReadFeedResponse)

    async def watch(self, cursor: str = "") -> AsyncGenerator[pb.WatchFeedResponse]:
        """For ever. Store each batch's cursor once you have acted on its notices."""
        request = pb.WatchFeedRequest(cursor=cursor)
        async with aclosing(self._connection.follow(lambda: request, pb.WatchFeedResponse)) as stream:
            async for news in stream:
                request.cursor = news.cursor
                if news.notices or news.cursor_lost:
                    yield news

    async def watch_label(self, label: str, views: bool = False) -> AsyncGenerator[pb.WatchLabelResponse]:
        """The public events of the label's live tables, for ever. A reconnection repeats `joined`."""
        request = pb.WatchLabelRequest(label=label, views=views, **self._wording)
        async with aclosing(self._connection.follow(lambda: request, pb.WatchLabelResponse)) as stream:
            async for batch in stream:
                for update in batch.updates:
                    request.cursors[update.table_id] = update.cursor
                    if update.events and update.events[-1].HasField("match_ended"):
                        del request.cursors[update.table_id]
                for refusal in batch.refusals:
                    if refusal.reason == "UNKNOWN_TABLE":
                        request.cursors.pop(refusal.move.table_id, "")
                if batch.ListFields():
                    yield batch

    async def failed_deliveries(self) -> AsyncGenerator[pb.Delivery]:
        request = pb.ListFailedDeliveriesRequest()
        async for page in self._connection.pages(request, pb.ListFailedDeliveriesResponse):
            for delivery in page.deliveries:
                yield delivery

    async def retry_deliveries(self, ids: Sequence[str]) -> int:
        """How many of them were still undelivered."""
        request = pb.RetryDeliveriesRequest(ids=listed(ids))
        return (await self._connection.call(request, pb.RetryDeliveriesResponse)).deliveries
