"""RatingService."""

from dataclasses import dataclass

from cardhall.engines.registry import all_games, find_game
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import denied, invalid
from cardhall.server.runtime.limits import DEFAULT_PAGE_SIZE, check_length, page_size, page_start
from cardhall.server.runtime.tasks import gather
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.summaries import Summaries
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import rating_service_pb2 as pb


@dataclass
class RatingService:
    ratings: Ratings
    summaries: Summaries
    players: Players
    limiter: rates.RateLimiter

    async def _whose(self, typed: str, call: Call) -> str:
        if not typed.strip() and not call.player:
            raise invalid("BAD_USER", "the host must name a player, by `playerId`")
        return await self.players.existing(typed.strip() or call.player)

    async def _rating(self, game: str, player: str, rank: int = 0) -> pb.Rating:
        skill, named = await self.ratings.skill(game, player), await self.players.message(player)
        return pb.Rating(
            game=game, player=named, rating=round(skill.points), rank=rank, **skill.known_fields()
        )

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS)
    async def get_ratings(self, request: pb.GetRatingsRequest, call: Call) -> pb.GetRatingsResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        player = await self._whose(request.player_id, call)
        ratings = await gather([self._rating(game, player) for game in all_games()])
        return pb.GetRatingsResponse(ratings=[rating for rating in ratings if rating.matches])

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS)
    async def list_rating_history(
        self, request: pb.ListRatingHistoryRequest, call: Call
    ) -> pb.ListRatingHistoryResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        game, player = find_game(request.game).id, await self._whose(request.player_id, call)
        before, size = page_start(request.page_token), page_size(request.page_size)
        changes, more = await self.ratings.history(game, player, before, size)
        return pb.ListRatingHistoryResponse(changes=changes, next_page_token=str(more or ""))

    @open_to(OpenTo.PLAYER)
    async def get_match_rating(
        self, request: pb.GetMatchRatingRequest, call: Call
    ) -> pb.GetMatchRatingResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        table = await self.summaries.existing(request.table_id)
        if not is_seated(table, call.player):
            raise denied("NOT_SEATED", "you have no seat at this table")
        if not table.rated or (table.HasField("result") and not table.result.places):
            return pb.GetMatchRatingResponse(status=pb.MATCH_RATING_UNRATED)
        result = await self.ratings.result(table.game, table.id)
        if result is None or not result.counted:
            return pb.GetMatchRatingResponse(status=pb.MATCH_RATING_PENDING)
        if result.too_often:
            return pb.GetMatchRatingResponse(status=pb.MATCH_RATING_MET_TOO_OFTEN)
        changes, _ = await self.ratings.history(table.game, call.player, 0, DEFAULT_PAGE_SIZE)
        change = next((each for each in changes if each.table_id == table.id), None)
        return pb.GetMatchRatingResponse(status=pb.MATCH_RATING_COUNTED, change=change)

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS)
    async def list_leaderboard(
        self, request: pb.ListLeaderboardRequest, call: Call
    ) -> pb.ListLeaderboardResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        game, token = find_game(request.game).id, check_length("pageToken", request.page_token)
        leaders, more = await self.ratings.leaders(game, token, page_size(request.page_size))
        ratings = await gather([self._rating(game, player, rank) for rank, player in leaders.items()])
        return pb.ListLeaderboardResponse(ratings=ratings, next_page_token=more)
