"""RatingService."""

from dataclasses import dataclass

from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.engines.registry import all_games, find_game
from cardhall.server.archive.database import Archive
from cardhall.server.archive.rows import Gain, MatchFilter, Totals
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.players import Players
from cardhall.server.listings.paging import check_page_token, member_at, parts_of
from cardhall.server.ratings.ranks import Ranks
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import denied, invalid
from cardhall.server.runtime.limits import DEFAULT_PAGE_SIZE, check_length, page_size, page_start
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import time_message
from cardhall.server.runtime.work import in_pieces
from cardhall.server.tables.keys import summary_key
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tournaments.requests import point_unit
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import rating_service_pb2 as pb

LAST_TIME = 10**14  # in milliseconds; later ones do not fit every database


@dataclass
class RatingService:
    ratings: Ratings
    ranks: Ranks
    archive: Archive
    summaries: Summaries
    players: Players
    limiter: rates.RateLimiter

    async def _whose(self, typed: str, call: Call) -> str:
        if not typed.strip() and not call.player:
            raise invalid("BAD_USER", "the host must name a player, by `playerId` or `userId`")
        return await self.players.existing(typed.strip() or call.player)

    async def _rating(self, game: str, player: str, rank: int = 0) -> pb.Rating:
        skill, named = await self.ratings.skill(game, player), await self.players.message(player)
        return pb.Rating(
            game=game, player=named, rating=round(skill.points), rank=rank, **skill.known_fields()
        )

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS, Scope.READ)
    async def get_ratings(self, request: pb.GetRatingsRequest, call: Call) -> pb.GetRatingsResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        player = await self._whose(request.player_id, call)
        ratings = await gather([self._rating(game, player) for game in all_games()])
        return pb.GetRatingsResponse(ratings=[rating for rating in ratings if rating.matches])

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS, Scope.READ)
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
        if not (result.counted if result else await self.ratings.store.get(summary_key(table.id)) is None):
            return pb.GetMatchRatingResponse(status=pb.MATCH_RATING_PENDING)
        changes, _ = await self.ratings.history(table.game, call.player, 0, DEFAULT_PAGE_SIZE)
        change = next((each for each in changes if each.table_id == table.id), None)
        counted = not result.too_often if result else change is not None
        if result is None and not counted:  # it has left the store with its table
            counted = await self.archive.read(
                lambda db: db.ratings.has_change(table.game, call.player, table.id)
            )
        status = pb.MATCH_RATING_COUNTED if counted else pb.MATCH_RATING_MET_TOO_OFTEN
        return pb.GetMatchRatingResponse(status=status, change=change)

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS, Scope.READ)
    async def list_leaderboard(
        self, request: pb.ListLeaderboardRequest, call: Call
    ) -> pb.ListLeaderboardResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        game, token = find_game(request.game).id, check_length("pageToken", request.page_token)
        size, middle = page_size(request.page_size), request.around_player_id.strip()
        middle = await self.players.existing(middle) if middle and not token else ""
        if request.period or request.periods_ago:
            gains = await self.ranks.in_period(game, request.period, request.periods_ago)
            place = next((place for place, each in enumerate(gains) if each.player == middle), 0)
            start = max(page_start(token), place - size // 2)
            page = enumerate(gains[start : start + size], start + 1)
            ratings = await gather([self._gain(game, gain, rank) for rank, gain in page])
            more = str(start + size) if gains[start + size :] else ""
        else:
            token = await self.ranks.token_around(game, middle, size) if middle else token
            leaders, more = await self.ratings.leaders(game, token, size)
            ratings = await gather([self._rating(game, player, rank) for rank, player in leaders.items()])
        return pb.ListLeaderboardResponse(ratings=ratings, next_page_token=more)

    async def _gain(self, game: str, gain: Gain, rank: int) -> pb.Rating:
        rating = await self._rating(game, gain.player, rank)
        rating.gain, rating.matches, rating.wins = gain.gain, gain.matches, gain.wins
        return rating

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.PLAYERS, Scope.READ)
    async def get_statistics(self, request: pb.GetStatisticsRequest, call: Call) -> pb.GetStatisticsResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        player = await self._whose(request.player_id, call)
        totals = await self.archive.read(lambda db: db.statistics.of(player))
        return pb.GetStatisticsResponse(
            statistics=[await self._statistics(player, each, request.ranks) for each in totals],
            player=await self.players.message(player),
        )

    async def _statistics(self, player: str, totals: Totals, ranks: bool) -> pb.Statistics:
        rating = await self._rating(totals.game, player)
        rating.rank = await self.ranks.of(totals.game, player) if ranks and rating.matches else 0
        return pb.Statistics(
            game=totals.game,
            matches=totals.matches,
            wins=totals.wins,
            mean_score=totals.total_score / totals.matches,
            point_unit=point_unit(find_game(totals.game)) if totals.game in all_games() else 1,
            best_run=totals.best_run,
            run=totals.run,
            last_time=time_message(totals.last_time),
            rating=rating if rating.matches else None,
        )

    @open_to(OpenTo.TOKEN, Scope.TABLES, Scope.READ)
    async def list_matches(self, request: pb.ListMatchesRequest, call: Call) -> pb.ListMatchesResponse:
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        player, size = await self._whose(request.player_id, call), page_size(request.page_size)
        if call.player not in ("", player):
            raise denied("HOST_ONLY", "only the host may list another player's matches; try `opponentId`")
        before = (_time("before", request.before) if request.HasField("before") else LAST_TIME, "")
        if token := check_page_token(request.page_token):
            before = min(before, parts_of(token))
        wanted = MatchFilter(
            player=player,
            game=request.game.strip() and find_game(request.game).id,
            opponent=request.opponent_id.strip() and await self.players.existing(request.opponent_id),
            since=max(_time("since", request.since), self.archive.oldest_kept),
            before=before,
        )
        found = await self.archive.read(lambda db: db.matches.history(wanted, size + 1))
        tables = [await self.summaries.with_names(table) async for table in in_pieces(found[:size])]
        more = member_at(tables[-1].end_time.ToMilliseconds(), tables[-1].id) if found[size:] else ""
        return pb.ListMatchesResponse(tables=tables, next_page_token=more)


def _time(field: str, time: Timestamp) -> int:
    if not 0 <= time.nanos < 10**9:
        raise invalid("BAD_SETTING", f"{field} is not a time")
    return min(LAST_TIME, max(0, time.seconds * 1000 + time.nanos // 10**6))
