import datetime

from cardhall.v1 import table_pb2 as _table_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FORMAT_UNSPECIFIED: _ClassVar[Format]
    FORMAT_ROUND_ROBIN: _ClassVar[Format]
    FORMAT_GAUNTLET: _ClassVar[Format]
    FORMAT_SWISS: _ClassVar[Format]
    FORMAT_KNOCKOUT: _ClassVar[Format]

class Dealing(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DEALING_UNSPECIFIED: _ClassVar[Dealing]
    DEALING_ROTATED: _ClassVar[Dealing]
    DEALING_FIELD: _ClassVar[Dealing]
    DEALING_FRESH: _ClassVar[Dealing]
    DEALING_SINGLE: _ClassVar[Dealing]

class Entrants(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENTRANTS_UNSPECIFIED: _ClassVar[Entrants]
    ENTRANTS_SHARED: _ClassVar[Entrants]
    ENTRANTS_PAIRS: _ClassVar[Entrants]
    ENTRANTS_ALONE: _ClassVar[Entrants]

class Admission(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ADMISSION_UNSPECIFIED: _ClassVar[Admission]
    ADMISSION_OPEN: _ClassVar[Admission]
    ADMISSION_APPROVAL: _ClassVar[Admission]
    ADMISSION_CODES: _ClassVar[Admission]

class TournamentStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOURNAMENT_STATUS_UNSPECIFIED: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_OPEN: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_RUNNING: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_PAUSED: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_BETWEEN_ROUNDS: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_FINISHED: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_CANCELLED: _ClassVar[TournamentStatus]

class EntrantStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENTRANT_STATUS_UNSPECIFIED: _ClassVar[EntrantStatus]
    ENTRANT_STATUS_PENDING: _ClassVar[EntrantStatus]
    ENTRANT_STATUS_ENTERED: _ClassVar[EntrantStatus]
    ENTRANT_STATUS_WITHDRAWN: _ClassVar[EntrantStatus]
    ENTRANT_STATUS_REMOVED: _ClassVar[EntrantStatus]

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_FIRST_IS_BETTER: _ClassVar[Verdict]
    VERDICT_SECOND_IS_BETTER: _ClassVar[Verdict]
    VERDICT_WITHIN_MARGIN: _ClassVar[Verdict]
FORMAT_UNSPECIFIED: Format
FORMAT_ROUND_ROBIN: Format
FORMAT_GAUNTLET: Format
FORMAT_SWISS: Format
FORMAT_KNOCKOUT: Format
DEALING_UNSPECIFIED: Dealing
DEALING_ROTATED: Dealing
DEALING_FIELD: Dealing
DEALING_FRESH: Dealing
DEALING_SINGLE: Dealing
ENTRANTS_UNSPECIFIED: Entrants
ENTRANTS_SHARED: Entrants
ENTRANTS_PAIRS: Entrants
ENTRANTS_ALONE: Entrants
ADMISSION_UNSPECIFIED: Admission
ADMISSION_OPEN: Admission
ADMISSION_APPROVAL: Admission
ADMISSION_CODES: Admission
TOURNAMENT_STATUS_UNSPECIFIED: TournamentStatus
TOURNAMENT_STATUS_OPEN: TournamentStatus
TOURNAMENT_STATUS_RUNNING: TournamentStatus
TOURNAMENT_STATUS_PAUSED: TournamentStatus
TOURNAMENT_STATUS_BETWEEN_ROUNDS: TournamentStatus
TOURNAMENT_STATUS_FINISHED: TournamentStatus
TOURNAMENT_STATUS_CANCELLED: TournamentStatus
ENTRANT_STATUS_UNSPECIFIED: EntrantStatus
ENTRANT_STATUS_PENDING: EntrantStatus
ENTRANT_STATUS_ENTERED: EntrantStatus
ENTRANT_STATUS_WITHDRAWN: EntrantStatus
ENTRANT_STATUS_REMOVED: EntrantStatus
VERDICT_UNSPECIFIED: Verdict
VERDICT_FIRST_IS_BETTER: Verdict
VERDICT_SECOND_IS_BETTER: Verdict
VERDICT_WITHIN_MARGIN: Verdict

class SequentialTest(_message.Message):
    __slots__ = ("margin", "alpha", "beta")
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BETA_FIELD_NUMBER: _ClassVar[int]
    margin: float
    alpha: float
    beta: float
    def __init__(self, margin: _Optional[float] = ..., alpha: _Optional[float] = ..., beta: _Optional[float] = ...) -> None: ...

class TournamentSettings(_message.Message):
    __slots__ = ("name", "game", "seats", "options", "format", "dealing", "entrants", "admission", "boards", "rounds", "whole_matches", "clock", "tables_at_once", "forfeits_to_withdraw", "forfeit_score", "club", "sequential_test", "listed")
    NAME_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    DEALING_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    ADMISSION_FIELD_NUMBER: _ClassVar[int]
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    WHOLE_MATCHES_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    TABLES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_TO_WITHDRAW_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_SCORE_FIELD_NUMBER: _ClassVar[int]
    CLUB_FIELD_NUMBER: _ClassVar[int]
    SEQUENTIAL_TEST_FIELD_NUMBER: _ClassVar[int]
    LISTED_FIELD_NUMBER: _ClassVar[int]
    name: str
    game: str
    seats: int
    options: _struct_pb2.Struct
    format: Format
    dealing: Dealing
    entrants: Entrants
    admission: Admission
    boards: int
    rounds: int
    whole_matches: bool
    clock: _table_pb2.Clock
    tables_at_once: int
    forfeits_to_withdraw: int
    forfeit_score: float
    club: bool
    sequential_test: SequentialTest
    listed: bool
    def __init__(self, name: _Optional[str] = ..., game: _Optional[str] = ..., seats: _Optional[int] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., format: _Optional[_Union[Format, str]] = ..., dealing: _Optional[_Union[Dealing, str]] = ..., entrants: _Optional[_Union[Entrants, str]] = ..., admission: _Optional[_Union[Admission, str]] = ..., boards: _Optional[int] = ..., rounds: _Optional[int] = ..., whole_matches: _Optional[bool] = ..., clock: _Optional[_Union[_table_pb2.Clock, _Mapping]] = ..., tables_at_once: _Optional[int] = ..., forfeits_to_withdraw: _Optional[int] = ..., forfeit_score: _Optional[float] = ..., club: _Optional[bool] = ..., sequential_test: _Optional[_Union[SequentialTest, _Mapping]] = ..., listed: _Optional[bool] = ...) -> None: ...

class Entrant(_message.Message):
    __slots__ = ("number", "name", "status", "members", "substituted", "member_names", "replaced")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    SUBSTITUTED_FIELD_NUMBER: _ClassVar[int]
    MEMBER_NAMES_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    number: int
    name: str
    status: EntrantStatus
    members: _containers.RepeatedCompositeFieldContainer[Member]
    substituted: bool
    member_names: _containers.RepeatedScalarFieldContainer[str]
    replaced: _containers.RepeatedCompositeFieldContainer[ReplacedMember]
    def __init__(self, number: _Optional[int] = ..., name: _Optional[str] = ..., status: _Optional[_Union[EntrantStatus, str]] = ..., members: _Optional[_Iterable[_Union[Member, _Mapping]]] = ..., substituted: _Optional[bool] = ..., member_names: _Optional[_Iterable[str]] = ..., replaced: _Optional[_Iterable[_Union[ReplacedMember, _Mapping]]] = ...) -> None: ...

class ReplacedMember(_message.Message):
    __slots__ = ("place", "member", "name")
    PLACE_FIELD_NUMBER: _ClassVar[int]
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    place: int
    member: Member
    name: str
    def __init__(self, place: _Optional[int] = ..., member: _Optional[_Union[Member, _Mapping]] = ..., name: _Optional[str] = ...) -> None: ...

class Member(_message.Message):
    __slots__ = ("player_id", "bot", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    bot: str
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., bot: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class OpenTable(_message.Message):
    __slots__ = ("table_id", "entrants")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    entrants: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, table_id: _Optional[str] = ..., entrants: _Optional[_Iterable[int]] = ...) -> None: ...

class Meeting(_message.Message):
    __slots__ = ("entrants", "over", "walkover")
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    WALKOVER_FIELD_NUMBER: _ClassVar[int]
    entrants: _containers.RepeatedScalarFieldContainer[int]
    over: bool
    walkover: int
    def __init__(self, entrants: _Optional[_Iterable[int]] = ..., over: _Optional[bool] = ..., walkover: _Optional[int] = ...) -> None: ...

class Tournament(_message.Message):
    __slots__ = ("id", "settings", "status", "organiser", "entrants", "players_per_entrant", "round", "boards_played", "boards_planned", "open_tables", "byes", "seeded", "entry_codes", "create_time", "meetings", "point_unit")
    ID_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ORGANISER_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_PER_ENTRANT_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    BOARDS_PLAYED_FIELD_NUMBER: _ClassVar[int]
    BOARDS_PLANNED_FIELD_NUMBER: _ClassVar[int]
    OPEN_TABLES_FIELD_NUMBER: _ClassVar[int]
    BYES_FIELD_NUMBER: _ClassVar[int]
    SEEDED_FIELD_NUMBER: _ClassVar[int]
    ENTRY_CODES_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    MEETINGS_FIELD_NUMBER: _ClassVar[int]
    POINT_UNIT_FIELD_NUMBER: _ClassVar[int]
    id: str
    settings: TournamentSettings
    status: TournamentStatus
    organiser: str
    entrants: _containers.RepeatedCompositeFieldContainer[Entrant]
    players_per_entrant: int
    round: int
    boards_played: int
    boards_planned: int
    open_tables: _containers.RepeatedCompositeFieldContainer[OpenTable]
    byes: _containers.RepeatedScalarFieldContainer[int]
    seeded: bool
    entry_codes: _containers.RepeatedScalarFieldContainer[str]
    create_time: _timestamp_pb2.Timestamp
    meetings: _containers.RepeatedCompositeFieldContainer[Meeting]
    point_unit: float
    def __init__(self, id: _Optional[str] = ..., settings: _Optional[_Union[TournamentSettings, _Mapping]] = ..., status: _Optional[_Union[TournamentStatus, str]] = ..., organiser: _Optional[str] = ..., entrants: _Optional[_Iterable[_Union[Entrant, _Mapping]]] = ..., players_per_entrant: _Optional[int] = ..., round: _Optional[int] = ..., boards_played: _Optional[int] = ..., boards_planned: _Optional[int] = ..., open_tables: _Optional[_Iterable[_Union[OpenTable, _Mapping]]] = ..., byes: _Optional[_Iterable[int]] = ..., seeded: _Optional[bool] = ..., entry_codes: _Optional[_Iterable[str]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., meetings: _Optional[_Iterable[_Union[Meeting, _Mapping]]] = ..., point_unit: _Optional[float] = ...) -> None: ...

class Estimate(_message.Message):
    __slots__ = ("boards", "mean", "low", "high")
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    MEAN_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    boards: int
    mean: float
    low: float
    high: float
    def __init__(self, boards: _Optional[int] = ..., mean: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class StandingsRow(_message.Message):
    __slots__ = ("place", "entrant", "score", "faults", "points", "opponents_points", "corrected", "byes", "walkovers", "knocked_out")
    PLACE_FIELD_NUMBER: _ClassVar[int]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    OPPONENTS_POINTS_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FIELD_NUMBER: _ClassVar[int]
    BYES_FIELD_NUMBER: _ClassVar[int]
    WALKOVERS_FIELD_NUMBER: _ClassVar[int]
    KNOCKED_OUT_FIELD_NUMBER: _ClassVar[int]
    place: int
    entrant: Entrant
    score: Estimate
    faults: int
    points: float
    opponents_points: float
    corrected: bool
    byes: int
    walkovers: int
    knocked_out: bool
    def __init__(self, place: _Optional[int] = ..., entrant: _Optional[_Union[Entrant, _Mapping]] = ..., score: _Optional[_Union[Estimate, _Mapping]] = ..., faults: _Optional[int] = ..., points: _Optional[float] = ..., opponents_points: _Optional[float] = ..., corrected: _Optional[bool] = ..., byes: _Optional[int] = ..., walkovers: _Optional[int] = ..., knocked_out: _Optional[bool] = ...) -> None: ...

class HeadToHead(_message.Message):
    __slots__ = ("first", "second", "difference", "wins", "draws", "losses")
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    first: int
    second: int
    difference: Estimate
    wins: int
    draws: int
    losses: int
    def __init__(self, first: _Optional[int] = ..., second: _Optional[int] = ..., difference: _Optional[_Union[Estimate, _Mapping]] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ...) -> None: ...

class Standings(_message.Message):
    __slots__ = ("rows", "head_to_head", "deals", "deals_saved", "verdict")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    HEAD_TO_HEAD_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    DEALS_SAVED_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[StandingsRow]
    head_to_head: _containers.RepeatedCompositeFieldContainer[HeadToHead]
    deals: int
    deals_saved: float
    verdict: Verdict
    def __init__(self, rows: _Optional[_Iterable[_Union[StandingsRow, _Mapping]]] = ..., head_to_head: _Optional[_Iterable[_Union[HeadToHead, _Mapping]]] = ..., deals: _Optional[int] = ..., deals_saved: _Optional[float] = ..., verdict: _Optional[_Union[Verdict, str]] = ...) -> None: ...

class TableResult(_message.Message):
    __slots__ = ("table_id", "entrants", "points", "forfeited", "corrected", "places")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    entrants: _containers.RepeatedScalarFieldContainer[int]
    points: _containers.RepeatedScalarFieldContainer[int]
    forfeited: int
    corrected: bool
    places: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, table_id: _Optional[str] = ..., entrants: _Optional[_Iterable[int]] = ..., points: _Optional[_Iterable[int]] = ..., forfeited: _Optional[int] = ..., corrected: _Optional[bool] = ..., places: _Optional[_Iterable[int]] = ...) -> None: ...

class BoardScore(_message.Message):
    __slots__ = ("entrant", "score")
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    entrant: int
    score: float
    def __init__(self, entrant: _Optional[int] = ..., score: _Optional[float] = ...) -> None: ...

class BoardResult(_message.Message):
    __slots__ = ("number", "round", "board", "tables", "scores")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    number: int
    round: int
    board: int
    tables: _containers.RepeatedCompositeFieldContainer[TableResult]
    scores: _containers.RepeatedCompositeFieldContainer[BoardScore]
    def __init__(self, number: _Optional[int] = ..., round: _Optional[int] = ..., board: _Optional[int] = ..., tables: _Optional[_Iterable[_Union[TableResult, _Mapping]]] = ..., scores: _Optional[_Iterable[_Union[BoardScore, _Mapping]]] = ...) -> None: ...
