import datetime

from cardhall.v1 import chat_service_pb2 as _chat_service_pb2
from cardhall.v1 import moderation_service_pb2 as _moderation_service_pb2
from cardhall.v1 import table_pb2 as _table_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Scope(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCOPE_UNSPECIFIED: _ClassVar[Scope]
    SCOPE_TABLES: _ClassVar[Scope]
    SCOPE_TOURNAMENTS: _ClassVar[Scope]
    SCOPE_PLAYERS: _ClassVar[Scope]
    SCOPE_MODERATION: _ClassVar[Scope]
    SCOPE_FEED: _ClassVar[Scope]
    SCOPE_OPERATIONS: _ClassVar[Scope]
    SCOPE_READ: _ClassVar[Scope]

class ReportStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REPORT_STATUS_UNSPECIFIED: _ClassVar[ReportStatus]
    REPORT_STATUS_OPEN: _ClassVar[ReportStatus]
    REPORT_STATUS_UPHELD: _ClassVar[ReportStatus]
    REPORT_STATUS_DISMISSED: _ClassVar[ReportStatus]
SCOPE_UNSPECIFIED: Scope
SCOPE_TABLES: Scope
SCOPE_TOURNAMENTS: Scope
SCOPE_PLAYERS: Scope
SCOPE_MODERATION: Scope
SCOPE_FEED: Scope
SCOPE_OPERATIONS: Scope
SCOPE_READ: Scope
REPORT_STATUS_UNSPECIFIED: ReportStatus
REPORT_STATUS_OPEN: ReportStatus
REPORT_STATUS_UPHELD: ReportStatus
REPORT_STATUS_DISMISSED: ReportStatus

class AbortTableRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class AbortTableResponse(_message.Message):
    __slots__ = ("table",)
    TABLE_FIELD_NUMBER: _ClassVar[int]
    table: _table_pb2.Table
    def __init__(self, table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ...) -> None: ...

class BanPlayerRequest(_message.Message):
    __slots__ = ("player_id", "lift", "user_id", "reason", "duration")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    LIFT_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    lift: bool
    user_id: str
    reason: str
    duration: _duration_pb2.Duration
    def __init__(self, player_id: _Optional[str] = ..., lift: _Optional[bool] = ..., user_id: _Optional[str] = ..., reason: _Optional[str] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class BanPlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RetryParkedWorkRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RetryParkedWorkResponse(_message.Message):
    __slots__ = ("jobs",)
    JOBS_FIELD_NUMBER: _ClassVar[int]
    jobs: int
    def __init__(self, jobs: _Optional[int] = ...) -> None: ...

class MintTokenRequest(_message.Message):
    __slots__ = ("user_id", "name", "lifetime", "renewable", "guest_token")
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_FIELD_NUMBER: _ClassVar[int]
    RENEWABLE_FIELD_NUMBER: _ClassVar[int]
    GUEST_TOKEN_FIELD_NUMBER: _ClassVar[int]
    user_id: str
    name: str
    lifetime: _duration_pb2.Duration
    renewable: bool
    guest_token: str
    def __init__(self, user_id: _Optional[str] = ..., name: _Optional[str] = ..., lifetime: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., renewable: _Optional[bool] = ..., guest_token: _Optional[str] = ...) -> None: ...

class MintTokenResponse(_message.Message):
    __slots__ = ("player", "token", "expire_time")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    token: str
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., token: _Optional[str] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class RevokeTokensRequest(_message.Message):
    __slots__ = ("player_id", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class RevokeTokensResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DeletePlayerRequest(_message.Message):
    __slots__ = ("player_id", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class DeletePlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Key(_message.Message):
    __slots__ = ("name", "scopes", "create_time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPES_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    scopes: _containers.RepeatedScalarFieldContainer[Scope]
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., scopes: _Optional[_Iterable[_Union[Scope, str]]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CreateKeyRequest(_message.Message):
    __slots__ = ("name", "scopes")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPES_FIELD_NUMBER: _ClassVar[int]
    name: str
    scopes: _containers.RepeatedScalarFieldContainer[Scope]
    def __init__(self, name: _Optional[str] = ..., scopes: _Optional[_Iterable[_Union[Scope, str]]] = ...) -> None: ...

class CreateKeyResponse(_message.Message):
    __slots__ = ("key", "secret")
    KEY_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    key: Key
    secret: str
    def __init__(self, key: _Optional[_Union[Key, _Mapping]] = ..., secret: _Optional[str] = ...) -> None: ...

class ListKeysRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListKeysResponse(_message.Message):
    __slots__ = ("keys",)
    KEYS_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedCompositeFieldContainer[Key]
    def __init__(self, keys: _Optional[_Iterable[_Union[Key, _Mapping]]] = ...) -> None: ...

class RevokeKeyRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RevokeKeyResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetOwnKeyRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetOwnKeyResponse(_message.Message):
    __slots__ = ("key",)
    KEY_FIELD_NUMBER: _ClassVar[int]
    key: Key
    def __init__(self, key: _Optional[_Union[Key, _Mapping]] = ...) -> None: ...

class RenamePlayerRequest(_message.Message):
    __slots__ = ("player_id", "user_id", "name")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    name: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class RenamePlayerResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ...) -> None: ...

class PlayerDetails(_message.Message):
    __slots__ = ("id", "name", "user_id", "create_time", "ban", "silence", "deleted")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    BAN_FIELD_NUMBER: _ClassVar[int]
    SILENCE_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    user_id: str
    create_time: _timestamp_pb2.Timestamp
    ban: _moderation_service_pb2.Sanction
    silence: _moderation_service_pb2.Sanction
    deleted: bool
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., user_id: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., ban: _Optional[_Union[_moderation_service_pb2.Sanction, _Mapping]] = ..., silence: _Optional[_Union[_moderation_service_pb2.Sanction, _Mapping]] = ..., deleted: _Optional[bool] = ...) -> None: ...

class FindPlayersRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "query")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    query: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., query: _Optional[str] = ...) -> None: ...

class FindPlayersResponse(_message.Message):
    __slots__ = ("players", "next_page_token")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PlayerDetails]
    next_page_token: str
    def __init__(self, players: _Optional[_Iterable[_Union[PlayerDetails, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetPlayerRequest(_message.Message):
    __slots__ = ("player_id", "user_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class GetPlayerResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: PlayerDetails
    def __init__(self, player: _Optional[_Union[PlayerDetails, _Mapping]] = ...) -> None: ...

class ListPlayerTablesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "player_id", "user_id", "live_only")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    LIVE_ONLY_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    player_id: str
    user_id: str
    live_only: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., player_id: _Optional[str] = ..., user_id: _Optional[str] = ..., live_only: _Optional[bool] = ...) -> None: ...

class ListPlayerTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[_table_pb2.Table]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[_table_pb2.Table, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TableActivity(_message.Message):
    __slots__ = ("table", "idle_for")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    IDLE_FOR_FIELD_NUMBER: _ClassVar[int]
    table: _table_pb2.Table
    idle_for: _duration_pb2.Duration
    def __init__(self, table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ..., idle_for: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ListLiveTablesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "game", "status", "idle_for")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    IDLE_FOR_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    game: str
    status: _table_pb2.TableStatus
    idle_for: _duration_pb2.Duration
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., game: _Optional[str] = ..., status: _Optional[_Union[_table_pb2.TableStatus, str]] = ..., idle_for: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ListLiveTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableActivity]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[TableActivity, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListChatLinesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "table_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    table_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., table_id: _Optional[str] = ...) -> None: ...

class ListChatLinesResponse(_message.Message):
    __slots__ = ("lines", "next_page_token", "table")
    LINES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[_chat_service_pb2.ChatLine]
    next_page_token: str
    table: _table_pb2.Table
    def __init__(self, lines: _Optional[_Iterable[_Union[_chat_service_pb2.ChatLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ...) -> None: ...

class ParkedJob(_message.Message):
    __slots__ = ("queue", "name")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    queue: str
    name: str
    def __init__(self, queue: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class ListParkedJobsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListParkedJobsResponse(_message.Message):
    __slots__ = ("jobs", "next_page_token")
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[ParkedJob]
    next_page_token: str
    def __init__(self, jobs: _Optional[_Iterable[_Union[ParkedJob, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetHealthRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetHealthResponse(_message.Message):
    __slots__ = ("hostname", "version", "start_time", "not_ready", "has_archive", "archive_down", "archive_waiting", "live_tables", "parked_jobs", "failed_deliveries", "open_streams", "open_sockets")
    HOSTNAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    NOT_READY_FIELD_NUMBER: _ClassVar[int]
    HAS_ARCHIVE_FIELD_NUMBER: _ClassVar[int]
    ARCHIVE_DOWN_FIELD_NUMBER: _ClassVar[int]
    ARCHIVE_WAITING_FIELD_NUMBER: _ClassVar[int]
    LIVE_TABLES_FIELD_NUMBER: _ClassVar[int]
    PARKED_JOBS_FIELD_NUMBER: _ClassVar[int]
    FAILED_DELIVERIES_FIELD_NUMBER: _ClassVar[int]
    OPEN_STREAMS_FIELD_NUMBER: _ClassVar[int]
    OPEN_SOCKETS_FIELD_NUMBER: _ClassVar[int]
    hostname: str
    version: str
    start_time: _timestamp_pb2.Timestamp
    not_ready: str
    has_archive: bool
    archive_down: bool
    archive_waiting: int
    live_tables: int
    parked_jobs: int
    failed_deliveries: int
    open_streams: int
    open_sockets: int
    def __init__(self, hostname: _Optional[str] = ..., version: _Optional[str] = ..., start_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., not_ready: _Optional[str] = ..., has_archive: _Optional[bool] = ..., archive_down: _Optional[bool] = ..., archive_waiting: _Optional[int] = ..., live_tables: _Optional[int] = ..., parked_jobs: _Optional[int] = ..., failed_deliveries: _Optional[int] = ..., open_streams: _Optional[int] = ..., open_sockets: _Optional[int] = ...) -> None: ...

class Report(_message.Message):
    __slots__ = ("id", "create_time", "expire_time", "reporter", "player", "player_name", "cause", "comment", "table_id", "line_id", "lines", "status", "note", "resolved_by", "resolve_time")
    ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    REPORTER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_NAME_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    COMMENT_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    LINE_ID_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_BY_FIELD_NUMBER: _ClassVar[int]
    RESOLVE_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    create_time: _timestamp_pb2.Timestamp
    expire_time: _timestamp_pb2.Timestamp
    reporter: _table_pb2.Player
    player: PlayerDetails
    player_name: str
    cause: _moderation_service_pb2.ReportCause
    comment: str
    table_id: str
    line_id: str
    lines: _containers.RepeatedCompositeFieldContainer[_chat_service_pb2.ChatLine]
    status: ReportStatus
    note: str
    resolved_by: str
    resolve_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., reporter: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., player: _Optional[_Union[PlayerDetails, _Mapping]] = ..., player_name: _Optional[str] = ..., cause: _Optional[_Union[_moderation_service_pb2.ReportCause, str]] = ..., comment: _Optional[str] = ..., table_id: _Optional[str] = ..., line_id: _Optional[str] = ..., lines: _Optional[_Iterable[_Union[_chat_service_pb2.ChatLine, _Mapping]]] = ..., status: _Optional[_Union[ReportStatus, str]] = ..., note: _Optional[str] = ..., resolved_by: _Optional[str] = ..., resolve_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListReportsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "status", "player_id", "user_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    status: ReportStatus
    player_id: str
    user_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., status: _Optional[_Union[ReportStatus, str]] = ..., player_id: _Optional[str] = ..., user_id: _Optional[str] = ...) -> None: ...

class ListReportsResponse(_message.Message):
    __slots__ = ("reports", "next_page_token")
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    reports: _containers.RepeatedCompositeFieldContainer[Report]
    next_page_token: str
    def __init__(self, reports: _Optional[_Iterable[_Union[Report, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ResolveReportRequest(_message.Message):
    __slots__ = ("report_id", "status", "note", "all_open")
    REPORT_ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    ALL_OPEN_FIELD_NUMBER: _ClassVar[int]
    report_id: str
    status: ReportStatus
    note: str
    all_open: bool
    def __init__(self, report_id: _Optional[str] = ..., status: _Optional[_Union[ReportStatus, str]] = ..., note: _Optional[str] = ..., all_open: _Optional[bool] = ...) -> None: ...

class ResolveReportResponse(_message.Message):
    __slots__ = ("report",)
    REPORT_FIELD_NUMBER: _ClassVar[int]
    report: Report
    def __init__(self, report: _Optional[_Union[Report, _Mapping]] = ...) -> None: ...

class AuditEntry(_message.Message):
    __slots__ = ("id", "time", "key", "address", "request_id", "method", "player", "table_id", "tournament_id", "details", "in_doubt")
    class DetailsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    IN_DOUBT_FIELD_NUMBER: _ClassVar[int]
    id: str
    time: _timestamp_pb2.Timestamp
    key: str
    address: str
    request_id: str
    method: str
    player: _table_pb2.Player
    table_id: str
    tournament_id: str
    details: _containers.ScalarMap[str, str]
    in_doubt: bool
    def __init__(self, id: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., key: _Optional[str] = ..., address: _Optional[str] = ..., request_id: _Optional[str] = ..., method: _Optional[str] = ..., player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., table_id: _Optional[str] = ..., tournament_id: _Optional[str] = ..., details: _Optional[_Mapping[str, str]] = ..., in_doubt: _Optional[bool] = ...) -> None: ...

class ListAuditEntriesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "player_id", "user_id", "table_id", "key", "method")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    player_id: str
    user_id: str
    table_id: str
    key: str
    method: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., player_id: _Optional[str] = ..., user_id: _Optional[str] = ..., table_id: _Optional[str] = ..., key: _Optional[str] = ..., method: _Optional[str] = ...) -> None: ...

class ListAuditEntriesResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[AuditEntry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[AuditEntry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
