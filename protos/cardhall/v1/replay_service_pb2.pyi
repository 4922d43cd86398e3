from cardhall.v1 import events_pb2 as _events_pb2
from cardhall.v1 import table_pb2 as _table_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RecordSource(_message.Message):
    __slots__ = ("record", "file")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    record: _table_pb2.Record
    file: bytes
    def __init__(self, record: _Optional[_Union[_table_pb2.Record, _Mapping]] = ..., file: _Optional[bytes] = ...) -> None: ...

class ListPositionsRequest(_message.Message):
    __slots__ = ("source", "seat", "all_open", "start", "page_size", "sentences", "face", "language")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ALL_OPEN_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    source: RecordSource
    seat: int
    all_open: bool
    start: int
    page_size: int
    sentences: bool
    face: str
    language: str
    def __init__(self, source: _Optional[_Union[RecordSource, _Mapping]] = ..., seat: _Optional[int] = ..., all_open: _Optional[bool] = ..., start: _Optional[int] = ..., page_size: _Optional[int] = ..., sentences: _Optional[bool] = ..., face: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class Position(_message.Message):
    __slots__ = ("events", "view")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    view: _table_pb2.View
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., view: _Optional[_Union[_table_pb2.View, _Mapping]] = ...) -> None: ...

class ListPositionsResponse(_message.Message):
    __slots__ = ("positions", "moves", "deal_starts")
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    DEAL_STARTS_FIELD_NUMBER: _ClassVar[int]
    positions: _containers.RepeatedCompositeFieldContainer[Position]
    moves: int
    deal_starts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, positions: _Optional[_Iterable[_Union[Position, _Mapping]]] = ..., moves: _Optional[int] = ..., deal_starts: _Optional[_Iterable[int]] = ...) -> None: ...

class CheckRecordRequest(_message.Message):
    __slots__ = ("source",)
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    source: RecordSource
    def __init__(self, source: _Optional[_Union[RecordSource, _Mapping]] = ...) -> None: ...

class CheckRecordResponse(_message.Message):
    __slots__ = ("verified", "problem")
    VERIFIED_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    verified: bool
    problem: str
    def __init__(self, verified: _Optional[bool] = ..., problem: _Optional[str] = ...) -> None: ...
