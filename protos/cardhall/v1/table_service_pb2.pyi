import datetime

from cardhall.v1 import events_pb2 as _events_pb2
from cardhall.v1 import sheet_pb2 as _sheet_pb2
from cardhall.v1 import table_pb2 as _table_pb2
from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SeatRequest(_message.Message):
    __slots__ = ("bot", "reserved_for", "reserved_for_user_id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    RESERVED_FOR_FIELD_NUMBER: _ClassVar[int]
    RESERVED_FOR_USER_ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    reserved_for: str
    reserved_for_user_id: str
    def __init__(self, bot: _Optional[str] = ..., reserved_for: _Optional[str] = ..., reserved_for_user_id: _Optional[str] = ...) -> None: ...

class CreateTableRequest(_message.Message):
    __slots__ = ("game", "seats", "options", "clock", "packs", "request_id", "bot_pace", "hints", "visibility", "spectators", "chat", "rated", "labels", "metadata")
    class MetadataEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PACKS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    BOT_PACE_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    VISIBILITY_FIELD_NUMBER: _ClassVar[int]
    SPECTATORS_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    game: str
    seats: _containers.RepeatedCompositeFieldContainer[SeatRequest]
    options: _struct_pb2.Struct
    clock: _table_pb2.Clock
    packs: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    bot_pace: _duration_pb2.Duration
    hints: bool
    visibility: _table_pb2.Visibility
    spectators: _table_pb2.Spectators
    chat: _table_pb2.ChatMode
    rated: bool
    labels: _containers.RepeatedScalarFieldContainer[str]
    metadata: _containers.ScalarMap[str, str]
    def __init__(self, game: _Optional[str] = ..., seats: _Optional[_Iterable[_Union[SeatRequest, _Mapping]]] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., clock: _Optional[_Union[_table_pb2.Clock, _Mapping]] = ..., packs: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ..., bot_pace: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., hints: _Optional[bool] = ..., visibility: _Optional[_Union[_table_pb2.Visibility, str]] = ..., spectators: _Optional[_Union[_table_pb2.Spectators, str]] = ..., chat: _Optional[_Union[_table_pb2.ChatMode, str]] = ..., rated: _Optional[bool] = ..., labels: _Optional[_Iterable[str]] = ..., metadata: _Optional[_Mapping[str, str]] = ...) -> None: ...

class CreateTableResponse(_message.Message):
    __slots__ = ("table", "invitation_code")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    table: _table_pb2.Table
    invitation_code: str
    def __init__(self, table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ..., invitation_code: _Optional[str] = ...) -> None: ...

class JoinTableRequest(_message.Message):
    __slots__ = ("table_id", "seat", "invitation_code", "entropy", "wants_receipt", "receipt")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    WANTS_RECEIPT_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    seat: int
    invitation_code: str
    entropy: str
    wants_receipt: bool
    receipt: str
    def __init__(self, table_id: _Optional[str] = ..., seat: _Optional[int] = ..., invitation_code: _Optional[str] = ..., entropy: _Optional[str] = ..., wants_receipt: _Optional[bool] = ..., receipt: _Optional[str] = ...) -> None: ...

class JoinTableResponse(_message.Message):
    __slots__ = ("seat", "receipt")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    receipt: str
    def __init__(self, seat: _Optional[int] = ..., receipt: _Optional[str] = ...) -> None: ...

class LeaveTableRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class LeaveTableResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ResignRequest(_message.Message):
    __slots__ = ("table_id", "sentences", "face", "language")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    sentences: bool
    face: str
    language: str
    def __init__(self, table_id: _Optional[str] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class ResignResponse(_message.Message):
    __slots__ = ("view",)
    VIEW_FIELD_NUMBER: _ClassVar[int]
    view: _table_pb2.View
    def __init__(self, view: _Optional[_Union[_table_pb2.View, _Mapping]] = ...) -> None: ...

class ListMyTablesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "live_only")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    LIVE_ONLY_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    live_only: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., live_only: _Optional[bool] = ...) -> None: ...

class ListMyTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[_table_pb2.Table]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[_table_pb2.Table, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetViewRequest(_message.Message):
    __slots__ = ("table_id", "invitation_code", "sentences", "face", "language")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    invitation_code: str
    sentences: bool
    face: str
    language: str
    def __init__(self, table_id: _Optional[str] = ..., invitation_code: _Optional[str] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class GetViewResponse(_message.Message):
    __slots__ = ("view",)
    VIEW_FIELD_NUMBER: _ClassVar[int]
    view: _table_pb2.View
    def __init__(self, view: _Optional[_Union[_table_pb2.View, _Mapping]] = ...) -> None: ...

class PlayMoveRequest(_message.Message):
    __slots__ = ("table_id", "turn", "move", "sentences", "face", "language")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    turn: int
    move: str
    sentences: bool
    face: str
    language: str
    def __init__(self, table_id: _Optional[str] = ..., turn: _Optional[int] = ..., move: _Optional[str] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class PlayMoveResponse(_message.Message):
    __slots__ = ("view",)
    VIEW_FIELD_NUMBER: _ClassVar[int]
    view: _table_pb2.View
    def __init__(self, view: _Optional[_Union[_table_pb2.View, _Mapping]] = ...) -> None: ...

class GetHintsRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class Hint(_message.Message):
    __slots__ = ("move", "estimate")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    move: str
    estimate: float
    def __init__(self, move: _Optional[str] = ..., estimate: _Optional[float] = ...) -> None: ...

class GetHintsResponse(_message.Message):
    __slots__ = ("turn", "hints")
    TURN_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    turn: int
    hints: _containers.RepeatedCompositeFieldContainer[Hint]
    def __init__(self, turn: _Optional[int] = ..., hints: _Optional[_Iterable[_Union[Hint, _Mapping]]] = ...) -> None: ...

class WatchTableRequest(_message.Message):
    __slots__ = ("table_id", "cursor", "presence", "changes", "views_only", "invitation_code", "sentences", "face", "language")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    PRESENCE_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    VIEWS_ONLY_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    cursor: str
    presence: bool
    changes: bool
    views_only: bool
    invitation_code: str
    sentences: bool
    face: str
    language: str
    def __init__(self, table_id: _Optional[str] = ..., cursor: _Optional[str] = ..., presence: _Optional[bool] = ..., changes: _Optional[bool] = ..., views_only: _Optional[bool] = ..., invitation_code: _Optional[str] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class WatchTableResponse(_message.Message):
    __slots__ = ("events", "view", "cursor", "reset", "cursor_lost", "changes")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    CURSOR_LOST_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _table_pb2.View
    cursor: str
    reset: bool
    cursor_lost: bool
    changes: _table_pb2.ViewChanges
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_table_pb2.View, _Mapping]] = ..., cursor: _Optional[str] = ..., reset: _Optional[bool] = ..., cursor_lost: _Optional[bool] = ..., changes: _Optional[_Union[_table_pb2.ViewChanges, _Mapping]] = ...) -> None: ...

class ListSheetRowsRequest(_message.Message):
    __slots__ = ("table_id", "page_size", "page_token", "invitation_code", "sentences", "face", "language")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    page_size: int
    page_token: str
    invitation_code: str
    sentences: bool
    face: str
    language: str
    def __init__(self, table_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., invitation_code: _Optional[str] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class ListSheetRowsResponse(_message.Message):
    __slots__ = ("rows", "next_page_token")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[_sheet_pb2.SheetRow]
    next_page_token: str
    def __init__(self, rows: _Optional[_Iterable[_Union[_sheet_pb2.SheetRow, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetRecordRequest(_message.Message):
    __slots__ = ("table_id", "invitation_code")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    INVITATION_CODE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    invitation_code: str
    def __init__(self, table_id: _Optional[str] = ..., invitation_code: _Optional[str] = ...) -> None: ...

class GetRecordResponse(_message.Message):
    __slots__ = ("record",)
    RECORD_FIELD_NUMBER: _ClassVar[int]
    record: _table_pb2.Record
    def __init__(self, record: _Optional[_Union[_table_pb2.Record, _Mapping]] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ("moves", "events_only", "cursors", "changes", "views_only", "sentences", "face", "language")
    class CursorsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    MOVES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_ONLY_FIELD_NUMBER: _ClassVar[int]
    CURSORS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    VIEWS_ONLY_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[TableMove]
    events_only: bool
    cursors: _containers.ScalarMap[str, str]
    changes: bool
    views_only: bool
    sentences: bool
    face: str
    language: str
    def __init__(self, moves: _Optional[_Iterable[_Union[TableMove, _Mapping]]] = ..., events_only: _Optional[bool] = ..., cursors: _Optional[_Mapping[str, str]] = ..., changes: _Optional[bool] = ..., views_only: _Optional[bool] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class TableMove(_message.Message):
    __slots__ = ("table_id", "turn", "move")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    turn: int
    move: str
    def __init__(self, table_id: _Optional[str] = ..., turn: _Optional[int] = ..., move: _Optional[str] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("joined", "updates", "refusals")
    JOINED_FIELD_NUMBER: _ClassVar[int]
    UPDATES_FIELD_NUMBER: _ClassVar[int]
    REFUSALS_FIELD_NUMBER: _ClassVar[int]
    joined: _containers.RepeatedCompositeFieldContainer[Seating]
    updates: _containers.RepeatedCompositeFieldContainer[TableUpdate]
    refusals: _containers.RepeatedCompositeFieldContainer[Refusal]
    def __init__(self, joined: _Optional[_Iterable[_Union[Seating, _Mapping]]] = ..., updates: _Optional[_Iterable[_Union[TableUpdate, _Mapping]]] = ..., refusals: _Optional[_Iterable[_Union[Refusal, _Mapping]]] = ...) -> None: ...

class Seating(_message.Message):
    __slots__ = ("table", "seat")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    table: _table_pb2.Table
    seat: int
    def __init__(self, table: _Optional[_Union[_table_pb2.Table, _Mapping]] = ..., seat: _Optional[int] = ...) -> None: ...

class TableUpdate(_message.Message):
    __slots__ = ("events", "view", "cursor", "reset", "cursor_lost", "table_id", "changes")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    CURSOR_LOST_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _table_pb2.View
    cursor: str
    reset: bool
    cursor_lost: bool
    table_id: str
    changes: _table_pb2.ViewChanges
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_table_pb2.View, _Mapping]] = ..., cursor: _Optional[str] = ..., reset: _Optional[bool] = ..., cursor_lost: _Optional[bool] = ..., table_id: _Optional[str] = ..., changes: _Optional[_Union[_table_pb2.ViewChanges, _Mapping]] = ...) -> None: ...

class Refusal(_message.Message):
    __slots__ = ("move", "code", "reason", "message", "phrase")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    PHRASE_FIELD_NUMBER: _ClassVar[int]
    move: TableMove
    code: str
    reason: str
    message: str
    phrase: _words_pb2.Phrase
    def __init__(self, move: _Optional[_Union[TableMove, _Mapping]] = ..., code: _Optional[str] = ..., reason: _Optional[str] = ..., message: _Optional[str] = ..., phrase: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ...) -> None: ...
