from cardhall.v1 import table_pb2 as _table_pb2
from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class OptionType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OPTION_TYPE_UNSPECIFIED: _ClassVar[OptionType]
    OPTION_TYPE_FLAG: _ClassVar[OptionType]
    OPTION_TYPE_NUMBER: _ClassVar[OptionType]
    OPTION_TYPE_WORD: _ClassVar[OptionType]
    OPTION_TYPE_SEAT: _ClassVar[OptionType]
    OPTION_TYPE_NUMBER_PER_SEAT: _ClassVar[OptionType]
OPTION_TYPE_UNSPECIFIED: OptionType
OPTION_TYPE_FLAG: OptionType
OPTION_TYPE_NUMBER: OptionType
OPTION_TYPE_WORD: OptionType
OPTION_TYPE_SEAT: OptionType
OPTION_TYPE_NUMBER_PER_SEAT: OptionType

class Game(_message.Message):
    __slots__ = ("id", "name", "about", "seat_counts", "default_seat_count", "partners", "options", "moves", "face", "revision", "has_foul", "clockwise", "zones")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    SEAT_COUNTS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_SEAT_COUNT_FIELD_NUMBER: _ClassVar[int]
    PARTNERS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    HAS_FOUL_FIELD_NUMBER: _ClassVar[int]
    CLOCKWISE_FIELD_NUMBER: _ClassVar[int]
    ZONES_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    about: str
    seat_counts: _containers.RepeatedScalarFieldContainer[int]
    default_seat_count: int
    partners: bool
    options: _containers.RepeatedCompositeFieldContainer[Option]
    moves: _containers.RepeatedScalarFieldContainer[str]
    face: str
    revision: int
    has_foul: bool
    clockwise: bool
    zones: _containers.RepeatedCompositeFieldContainer[ZoneKind]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., about: _Optional[str] = ..., seat_counts: _Optional[_Iterable[int]] = ..., default_seat_count: _Optional[int] = ..., partners: _Optional[bool] = ..., options: _Optional[_Iterable[_Union[Option, _Mapping]]] = ..., moves: _Optional[_Iterable[str]] = ..., face: _Optional[str] = ..., revision: _Optional[int] = ..., has_foul: _Optional[bool] = ..., clockwise: _Optional[bool] = ..., zones: _Optional[_Iterable[_Union[ZoneKind, _Mapping]]] = ...) -> None: ...

class ZoneKind(_message.Message):
    __slots__ = ("name", "role", "layout")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    name: str
    role: _table_pb2.ZoneRole
    layout: _table_pb2.ZoneLayout
    def __init__(self, name: _Optional[str] = ..., role: _Optional[_Union[_table_pb2.ZoneRole, str]] = ..., layout: _Optional[_Union[_table_pb2.ZoneLayout, str]] = ...) -> None: ...

class Option(_message.Message):
    __slots__ = ("name", "type", "about", "default_value", "min", "max", "words", "default_by_seat_count")
    class DefaultBySeatCountEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_VALUE_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_BY_SEAT_COUNT_FIELD_NUMBER: _ClassVar[int]
    name: str
    type: OptionType
    about: _words_pb2.Phrase
    default_value: _struct_pb2.Value
    min: int
    max: int
    words: _containers.RepeatedScalarFieldContainer[str]
    default_by_seat_count: _containers.ScalarMap[int, int]
    def __init__(self, name: _Optional[str] = ..., type: _Optional[_Union[OptionType, str]] = ..., about: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., default_value: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., min: _Optional[int] = ..., max: _Optional[int] = ..., words: _Optional[_Iterable[str]] = ..., default_by_seat_count: _Optional[_Mapping[int, int]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games", "next_page_token", "bots", "faces", "browser_table")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FACES_FIELD_NUMBER: _ClassVar[int]
    BROWSER_TABLE_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[Game]
    next_page_token: str
    bots: _containers.RepeatedScalarFieldContainer[str]
    faces: _containers.RepeatedScalarFieldContainer[str]
    browser_table: BrowserTable
    def __init__(self, games: _Optional[_Iterable[_Union[Game, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., bots: _Optional[_Iterable[str]] = ..., faces: _Optional[_Iterable[str]] = ..., browser_table: _Optional[_Union[BrowserTable, _Mapping]] = ...) -> None: ...

class BrowserTable(_message.Message):
    __slots__ = ("url", "port", "tls")
    URL_FIELD_NUMBER: _ClassVar[int]
    PORT_FIELD_NUMBER: _ClassVar[int]
    TLS_FIELD_NUMBER: _ClassVar[int]
    url: str
    port: int
    tls: bool
    def __init__(self, url: _Optional[str] = ..., port: _Optional[int] = ..., tls: _Optional[bool] = ...) -> None: ...

class GetRulebookRequest(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: str
    def __init__(self, game: _Optional[str] = ...) -> None: ...

class GetRulebookResponse(_message.Message):
    __slots__ = ("markdown", "common_markdown")
    MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    COMMON_MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    markdown: str
    common_markdown: str
    def __init__(self, markdown: _Optional[str] = ..., common_markdown: _Optional[str] = ...) -> None: ...

class GetCatalogueRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetCatalogueResponse(_message.Message):
    __slots__ = ("sentences",)
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    sentences: _containers.RepeatedCompositeFieldContainer[_words_pb2.Sentence]
    def __init__(self, sentences: _Optional[_Iterable[_Union[_words_pb2.Sentence, _Mapping]]] = ...) -> None: ...
