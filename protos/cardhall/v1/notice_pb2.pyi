import datetime

from cardhall.v1 import table_pb2 as _table_pb2
from cardhall.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class NoticeKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NOTICE_KIND_UNSPECIFIED: _ClassVar[NoticeKind]
    NOTICE_KIND_INVITED: _ClassVar[NoticeKind]
    NOTICE_KIND_MATCH_FOUND: _ClassVar[NoticeKind]
    NOTICE_KIND_STARTED: _ClassVar[NoticeKind]
    NOTICE_KIND_TURN_DUE: _ClassVar[NoticeKind]
    NOTICE_KIND_FINISHED: _ClassVar[NoticeKind]
    NOTICE_KIND_DECLINED: _ClassVar[NoticeKind]
    NOTICE_KIND_TOURNAMENT_FINISHED: _ClassVar[NoticeKind]
    NOTICE_KIND_BOT_PLAYED: _ClassVar[NoticeKind]
NOTICE_KIND_UNSPECIFIED: NoticeKind
NOTICE_KIND_INVITED: NoticeKind
NOTICE_KIND_MATCH_FOUND: NoticeKind
NOTICE_KIND_STARTED: NoticeKind
NOTICE_KIND_TURN_DUE: NoticeKind
NOTICE_KIND_FINISHED: NoticeKind
NOTICE_KIND_DECLINED: NoticeKind
NOTICE_KIND_TOURNAMENT_FINISHED: NoticeKind
NOTICE_KIND_BOT_PLAYED: NoticeKind

class Notice(_message.Message):
    __slots__ = ("id", "kind", "time", "table", "recipients", "turn", "deadline", "inviter", "invitation_code", "decliner", "tournament", "time_left")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    RECIPIENTS_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    INVITER_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    DECLINER_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: NoticeKind
    time: _timestamp_pb2.Timestamp
    table: _table_pb2.Table
    recipients: _containers.RepeatedCompositeFieldContainer[Recipient]
    turn: int
    deadline: _timestamp_pb2.Timestamp
    inviter: _table_pb2.Player
    invitation_code: str
    decliner: _table_pb2.Player
    tournament: _tournament_pb2.Tournament
    time_left: _duration_pb2.Duration
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[NoticeKind, str]] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ..., recipients: _Optional[_Iterable[_Union[Recipient, _Mapping]]] = ..., turn: _Optional[int] = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., inviter: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., invitation_code: _Optional[str] = ..., decliner: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., tournament: _Optional[_Union[_tournament_pb2.Tournament, _Mapping]] = ..., time_left: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Recipient(_message.Message):
    __slots__ = ("player_id", "user_id", "seat")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    user_id: str
    seat: int
    def __init__(self, player_id: _Optional[str] = ..., user_id: _Optional[str] = ..., seat: _Optional[int] = ...) -> None: ...
