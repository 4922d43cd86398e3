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

class ReportCause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REPORT_CAUSE_UNSPECIFIED: _ClassVar[ReportCause]
    REPORT_CAUSE_CHAT: _ClassVar[ReportCause]
    REPORT_CAUSE_NAME: _ClassVar[ReportCause]
    REPORT_CAUSE_CHEATING: _ClassVar[ReportCause]
    REPORT_CAUSE_STALLING: _ClassVar[ReportCause]
REPORT_CAUSE_UNSPECIFIED: ReportCause
REPORT_CAUSE_CHAT: ReportCause
REPORT_CAUSE_NAME: ReportCause
REPORT_CAUSE_CHEATING: ReportCause
REPORT_CAUSE_STALLING: ReportCause

class ReportPlayerRequest(_message.Message):
    __slots__ = ("player_id", "table_id", "line_id", "invitation_code", "cause", "comment")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    LINE_ID_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    COMMENT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    table_id: str
    line_id: str
    invitation_code: str
    cause: ReportCause
    comment: str
    def __init__(self, player_id: _Optional[str] = ..., table_id: _Optional[str] = ..., line_id: _Optional[str] = ..., invitation_code: _Optional[str] = ..., cause: _Optional[_Union[ReportCause, str]] = ..., comment: _Optional[str] = ...) -> None: ...

class ReportPlayerResponse(_message.Message):
    __slots__ = ("report_id",)
    REPORT_ID_FIELD_NUMBER: _ClassVar[int]
    report_id: str
    def __init__(self, report_id: _Optional[str] = ...) -> None: ...

class BlockPlayerRequest(_message.Message):
    __slots__ = ("player_id", "lift")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    LIFT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    lift: bool
    def __init__(self, player_id: _Optional[str] = ..., lift: _Optional[bool] = ...) -> None: ...

class BlockPlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListBlockedPlayersRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListBlockedPlayersResponse(_message.Message):
    __slots__ = ("players",)
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[_table_pb2.Player]
    def __init__(self, players: _Optional[_Iterable[_Union[_table_pb2.Player, _Mapping]]] = ...) -> None: ...

class Sanction(_message.Message):
    __slots__ = ("reason", "create_time", "end_time")
    REASON_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    reason: str
    create_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    def __init__(self, reason: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetSanctionsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetSanctionsResponse(_message.Message):
    __slots__ = ("ban", "silence")
    BAN_FIELD_NUMBER: _ClassVar[int]
    SILENCE_FIELD_NUMBER: _ClassVar[int]
    ban: Sanction
    silence: Sanction
    def __init__(self, ban: _Optional[_Union[Sanction, _Mapping]] = ..., silence: _Optional[_Union[Sanction, _Mapping]] = ...) -> None: ...

class HeldItem(_message.Message):
    __slots__ = ("kind", "data")
    KIND_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    kind: str
    data: _struct_pb2.Struct
    def __init__(self, kind: _Optional[str] = ..., data: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ExportPlayerRequest(_message.Message):
    __slots__ = ("player_id", "user_id", "page_token")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    page_token: str
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ..., page_token: _Optional[str] = ...) -> None: ...

class ExportPlayerResponse(_message.Message):
    __slots__ = ("items", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[HeldItem]
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[_Union[HeldItem, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
