"""The calls about ratings, as `Client.ratings`."""

from collections.abc import AsyncGenerator

from cardhall.client.connection import Connection
from cardhall.v1 import rating_service_pb2 as pb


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

    async def leaderboard(self, game: str) -> AsyncGenerator[pb.Rating]:
        """Highest first, fetched a page at a time."""
        async for page in self._connection.pages(
            pb.ListLeaderboardRequest(game=game), pb.ListLeaderboardResponse
        ):
            for rating in page.ratings:
                yield rating
