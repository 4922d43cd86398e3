"""The calls about ratings, statistics and past matches, as `Client.ratings`."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Literal

from cardhall.client.connection import Connection
from cardhall.v1 import rating_service_pb2 as pb
from cardhall.v1.table_pb2 import Table


class Ratings:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def of(self, player_id: str = "") -> dict[str, pb.Rating]:
        """By game; without an id, the caller's."""
        response = await self._connection.call(
            pb.GetRatingsRequest(player_id=player_id), pb.GetRatingsResponse
        )
        return {rating.game: rating for rating in response.ratings}

    async def history(self, game: str, player_id: str = "") -> list[pb.RatingChange]:
        """Newest first."""
        request = pb.ListRatingHistoryRequest(game=game, player_id=player_id, page_size=1_000)
        pages = self._connection.pages(request, pb.ListRatingHistoryResponse)
        return [change async for page in pages for change in page.changes]

    async def of_match(self, table_id: str) -> pb.GetMatchRatingResponse:
        """Whether a match of the caller's has counted, and what it changed."""
        return await self._connection.call(
            pb.GetMatchRatingRequest(table_id=table_id), pb.GetMatchRatingResponse
        )

    async def leaderboard(
        self, game: str, *, period: Literal["day", "week", "month"] | None = None, periods_ago: int = 0
    ) -> AsyncGenerator[pb.Rating]:
        """Highest first, fetched a page at a time. With a period, by what the rating gained in it."""
        request = pb.ListLeaderboardRequest(
            game=game, period=period and f"PERIOD_{period.strip().upper()}", periods_ago=periods_ago
        )
        async for page in self._connection.pages(request, pb.ListLeaderboardResponse):
            for rating in page.ratings:
                yield rating

    async def around(self, game: str, player_id: str, count: int = 11) -> list[pb.Rating]:
        """The part of the leaderboard that has the player in its middle."""
        request = pb.ListLeaderboardRequest(game=game, around_player_id=player_id, page_size=count)
        return list((await self._connection.call(request, pb.ListLeaderboardResponse)).ratings)

    async def statistics(self, player_id: str = "", *, ranks: bool = False) -> dict[str, pb.Statistics]:
        """By game, rated or not; without an id, the caller's."""
        request = pb.GetStatisticsRequest(player_id=player_id, ranks=ranks)
        response = await self._connection.call(request, pb.GetStatisticsResponse)
        return {each.game: each for each in response.statistics}

    async def matches(
        self,
        player_id: str = "",
        *,
        game: str = "",
        opponent_id: str = "",
        since: datetime | None = None,
        before: datetime | None = None,
    ) -> AsyncGenerator[Table]:
        """Finished matches, latest first, fetched a page at a time. A time without a zone is local."""
        request = pb.ListMatchesRequest(
            player_id=player_id,
            game=game,
            opponent_id=opponent_id,
            since=since and since.astimezone(),
            before=before and before.astimezone(),
        )
        async for page in self._connection.pages(request, pb.ListMatchesResponse):
            for table in page.tables:
                yield table
