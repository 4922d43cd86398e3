import datetime

from cardhall.v1 import table_pb2 as _table_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MatchRating(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MATCH_RATING_UNSPECIFIED: _ClassVar[MatchRating]
    MATCH_RATING_PENDING: _ClassVar[MatchRating]
    MATCH_RATING_COUNTED: _ClassVar[MatchRating]
    MATCH_RATING_UNRATED: _ClassVar[MatchRating]
    MATCH_RATING_MET_TOO_OFTEN: _ClassVar[MatchRating]

class Period(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PERIOD_UNSPECIFIED: _ClassVar[Period]
    PERIOD_DAY: _ClassVar[Period]
    PERIOD_WEEK: _ClassVar[Period]
    PERIOD_MONTH: _ClassVar[Period]
MATCH_RATING_UNSPECIFIED: MatchRating
MATCH_RATING_PENDING: MatchRating
MATCH_RATING_COUNTED: MatchRating
MATCH_RATING_UNRATED: MatchRating
MATCH_RATING_MET_TOO_OFTEN: MatchRating
PERIOD_UNSPECIFIED: Period
PERIOD_DAY: Period
PERIOD_WEEK: Period
PERIOD_MONTH: Period

class Rating(_message.Message):
    __slots__ = ("game", "player", "rating", "mu", "sigma", "matches", "wins", "rank", "gain")
    GAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    MU_FIELD_NUMBER: _ClassVar[int]
    SIGMA_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    GAIN_FIELD_NUMBER: _ClassVar[int]
    game: str
    player: _table_pb2.Player
    rating: int
    mu: float
    sigma: float
    matches: int
    wins: int
    rank: int
    gain: int
    def __init__(self, game: _Optional[str] = ..., player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., rating: _Optional[int] = ..., mu: _Optional[float] = ..., sigma: _Optional[float] = ..., matches: _Optional[int] = ..., wins: _Optional[int] = ..., rank: _Optional[int] = ..., gain: _Optional[int] = ...) -> None: ...

class RatingChange(_message.Message):
    __slots__ = ("table_id", "time", "place", "before", "after", "mu", "sigma")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    MU_FIELD_NUMBER: _ClassVar[int]
    SIGMA_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    time: _timestamp_pb2.Timestamp
    place: int
    before: int
    after: int
    mu: float
    sigma: float
    def __init__(self, table_id: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., place: _Optional[int] = ..., before: _Optional[int] = ..., after: _Optional[int] = ..., mu: _Optional[float] = ..., sigma: _Optional[float] = ...) -> None: ...

class GetRatingsRequest(_message.Message):
    __slots__ = ("player_id", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class GetRatingsResponse(_message.Message):
    __slots__ = ("ratings",)
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[Rating]
    def __init__(self, ratings: _Optional[_Iterable[_Union[Rating, _Mapping]]] = ...) -> None: ...

class ListRatingHistoryRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "game", "player_id", "user_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    game: str
    player_id: str
    user_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., game: _Optional[str] = ..., player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class ListRatingHistoryResponse(_message.Message):
    __slots__ = ("changes", "next_page_token")
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[RatingChange]
    next_page_token: str
    def __init__(self, changes: _Optional[_Iterable[_Union[RatingChange, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetMatchRatingRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class GetMatchRatingResponse(_message.Message):
    __slots__ = ("status", "change")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    status: MatchRating
    change: RatingChange
    def __init__(self, status: _Optional[_Union[MatchRating, str]] = ..., change: _Optional[_Union[RatingChange, _Mapping]] = ...) -> None: ...

class ListLeaderboardRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "game", "around_player_id", "period", "periods_ago", "around_user_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    AROUND_PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    PERIODS_AGO_FIELD_NUMBER: _ClassVar[int]
    AROUND_USER_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    game: str
    around_player_id: str
    period: Period
    periods_ago: int
    around_user_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., game: _Optional[str] = ..., around_player_id: _Optional[str] = ..., period: _Optional[_Union[Period, str]] = ..., periods_ago: _Optional[int] = ..., around_user_id: _Optional[str] = ...) -> None: ...

class ListLeaderboardResponse(_message.Message):
    __slots__ = ("ratings", "next_page_token")
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[Rating]
    next_page_token: str
    def __init__(self, ratings: _Optional[_Iterable[_Union[Rating, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Statistics(_message.Message):
    __slots__ = ("game", "matches", "wins", "mean_score", "point_unit", "best_run", "run", "last_time", "rating")
    GAME_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    MEAN_SCORE_FIELD_NUMBER: _ClassVar[int]
    POINT_UNIT_FIELD_NUMBER: _ClassVar[int]
    BEST_RUN_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    LAST_TIME_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    game: str
    matches: int
    wins: int
    mean_score: float
    point_unit: float
    best_run: int
    run: int
    last_time: _timestamp_pb2.Timestamp
    rating: Rating
    def __init__(self, game: _Optional[str] = ..., matches: _Optional[int] = ..., wins: _Optional[int] = ..., mean_score: _Optional[float] = ..., point_unit: _Optional[float] = ..., best_run: _Optional[int] = ..., run: _Optional[int] = ..., last_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...

class GetStatisticsRequest(_message.Message):
    __slots__ = ("player_id", "ranks", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    ranks: bool
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., ranks: _Optional[bool] = ..., user_id: _Optional[str] = ...) -> None: ...

class GetStatisticsResponse(_message.Message):
    __slots__ = ("statistics", "player")
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    statistics: _containers.RepeatedCompositeFieldContainer[Statistics]
    player: _table_pb2.Player
    def __init__(self, statistics: _Optional[_Iterable[_Union[Statistics, _Mapping]]] = ..., player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ...) -> None: ...

class ListMatchesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "player_id", "game", "opponent_id", "since", "before", "user_id", "opponent_user_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_ID_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_USER_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    player_id: str
    game: str
    opponent_id: str
    since: _timestamp_pb2.Timestamp
    before: _timestamp_pb2.Timestamp
    user_id: str
    opponent_user_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., player_id: _Optional[str] = ..., game: _Optional[str] = ..., opponent_id: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., before: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., user_id: _Optional[str] = ..., opponent_user_id: _Optional[str] = ...) -> None: ...

class ListMatchesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[_table_pb2.Table]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[_table_pb2.Table, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
