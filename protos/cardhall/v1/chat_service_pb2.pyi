import datetime

from cardhall.v1 import table_pb2 as _table_pb2
from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ChatLine(_message.Message):
    __slots__ = ("id", "player", "seat", "text", "phrase_key", "time")
    ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PHRASE_KEY_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    player: _table_pb2.Player
    seat: int
    text: str
    phrase_key: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., seat: _Optional[int] = ..., text: _Optional[str] = ..., phrase_key: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SayRequest(_message.Message):
    __slots__ = ("table_id", "text", "phrase_key", "request_id", "invitation_code")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PHRASE_KEY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    text: str
    phrase_key: str
    request_id: str
    invitation_code: str
    def __init__(self, table_id: _Optional[str] = ..., text: _Optional[str] = ..., phrase_key: _Optional[str] = ..., request_id: _Optional[str] = ..., invitation_code: _Optional[str] = ...) -> None: ...

class SayResponse(_message.Message):
    __slots__ = ("line",)
    LINE_FIELD_NUMBER: _ClassVar[int]
    line: ChatLine
    def __init__(self, line: _Optional[_Union[ChatLine, _Mapping]] = ...) -> None: ...

class WatchChatRequest(_message.Message):
    __slots__ = ("table_id", "cursor", "invitation_code")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    cursor: str
    invitation_code: str
    def __init__(self, table_id: _Optional[str] = ..., cursor: _Optional[str] = ..., invitation_code: _Optional[str] = ...) -> None: ...

class WatchChatResponse(_message.Message):
    __slots__ = ("lines", "deleted", "cursor", "reset", "phrases")
    LINES_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[ChatLine]
    deleted: _containers.RepeatedScalarFieldContainer[str]
    cursor: str
    reset: bool
    phrases: _containers.RepeatedCompositeFieldContainer[_words_pb2.Phrase]
    def __init__(self, lines: _Optional[_Iterable[_Union[ChatLine, _Mapping]]] = ..., deleted: _Optional[_Iterable[str]] = ..., cursor: _Optional[str] = ..., reset: _Optional[bool] = ..., phrases: _Optional[_Iterable[_Union[_words_pb2.Phrase, _Mapping]]] = ...) -> None: ...

class MutePlayerRequest(_message.Message):
    __slots__ = ("player_id", "lift")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    LIFT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    lift: bool
    def __init__(self, player_id: _Optional[str] = ..., lift: _Optional[bool] = ...) -> None: ...

class MutePlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DeleteLineRequest(_message.Message):
    __slots__ = ("table_id", "line_id")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    LINE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    line_id: str
    def __init__(self, table_id: _Optional[str] = ..., line_id: _Optional[str] = ...) -> None: ...

class DeleteLineResponse(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class SilencePlayerRequest(_message.Message):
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

class SilencePlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
