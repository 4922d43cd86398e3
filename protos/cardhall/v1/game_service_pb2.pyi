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
    __slots__ = ("id", "name", "about", "seat_counts", "default_seat_count", "partners", "options", "moves", "face", "revision", "has_foul", "clockwise", "zones", "forms", "counting", "side_counts")
    class SideCountsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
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
    FORMS_FIELD_NUMBER: _ClassVar[int]
    COUNTING_FIELD_NUMBER: _ClassVar[int]
    SIDE_COUNTS_FIELD_NUMBER: _ClassVar[int]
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
    forms: _containers.RepeatedCompositeFieldContainer[MoveForm]
    counting: Counting
    side_counts: _containers.ScalarMap[int, int]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., about: _Optional[str] = ..., seat_counts: _Optional[_Iterable[int]] = ..., default_seat_count: _Optional[int] = ..., partners: _Optional[bool] = ..., options: _Optional[_Iterable[_Union[Option, _Mapping]]] = ..., moves: _Optional[_Iterable[str]] = ..., face: _Optional[str] = ..., revision: _Optional[int] = ..., has_foul: _Optional[bool] = ..., clockwise: _Optional[bool] = ..., zones: _Optional[_Iterable[_Union[ZoneKind, _Mapping]]] = ..., forms: _Optional[_Iterable[_Union[MoveForm, _Mapping]]] = ..., counting: _Optional[_Union[Counting, _Mapping]] = ..., side_counts: _Optional[_Mapping[int, int]] = ...) -> None: ...

class MoveForm(_message.Message):
    __slots__ = ("verb", "kind", "tail", "verb_label", "rest_label", "about", "high_stakes", "pattern")
    VERB_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    VERB_LABEL_FIELD_NUMBER: _ClassVar[int]
    REST_LABEL_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    HIGH_STAKES_FIELD_NUMBER: _ClassVar[int]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    verb: str
    kind: str
    tail: str
    verb_label: str
    rest_label: str
    about: _words_pb2.Phrase
    high_stakes: bool
    pattern: str
    def __init__(self, verb: _Optional[str] = ..., kind: _Optional[str] = ..., tail: _Optional[str] = ..., verb_label: _Optional[str] = ..., rest_label: _Optional[str] = ..., about: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., high_stakes: _Optional[bool] = ..., pattern: _Optional[str] = ...) -> None: ...

class Counting(_message.Message):
    __slots__ = ("zones", "values", "two_aces", "ace_bonus", "target", "modulus", "joined_zones")
    class ValuesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    ZONES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    TWO_ACES_FIELD_NUMBER: _ClassVar[int]
    ACE_BONUS_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    MODULUS_FIELD_NUMBER: _ClassVar[int]
    JOINED_ZONES_FIELD_NUMBER: _ClassVar[int]
    zones: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.ScalarMap[str, int]
    two_aces: int
    ace_bonus: int
    target: int
    modulus: int
    joined_zones: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, zones: _Optional[_Iterable[str]] = ..., values: _Optional[_Mapping[str, int]] = ..., two_aces: _Optional[int] = ..., ace_bonus: _Optional[int] = ..., target: _Optional[int] = ..., modulus: _Optional[int] = ..., joined_zones: _Optional[_Iterable[str]] = ...) -> None: ...

class BotKind(_message.Message):
    __slots__ = ("id", "name", "about")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    about: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., about: _Optional[str] = ...) -> None: ...

class ZoneKind(_message.Message):
    __slots__ = ("name", "role", "layout", "label", "has_top")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    HAS_TOP_FIELD_NUMBER: _ClassVar[int]
    name: str
    role: _table_pb2.ZoneRole
    layout: _table_pb2.ZoneLayout
    label: str
    has_top: bool
    def __init__(self, name: _Optional[str] = ..., role: _Optional[_Union[_table_pb2.ZoneRole, str]] = ..., layout: _Optional[_Union[_table_pb2.ZoneLayout, str]] = ..., label: _Optional[str] = ..., has_top: _Optional[bool] = ...) -> None: ...

class Option(_message.Message):
    __slots__ = ("name", "type", "about", "default_value", "min", "max", "words", "default_by_seat_count", "label", "word_labels")
    class DefaultBySeatCountEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    class WordLabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_VALUE_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_BY_SEAT_COUNT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    WORD_LABELS_FIELD_NUMBER: _ClassVar[int]
    name: str
    type: OptionType
    about: _words_pb2.Phrase
    default_value: _struct_pb2.Value
    min: int
    max: int
    words: _containers.RepeatedScalarFieldContainer[str]
    default_by_seat_count: _containers.ScalarMap[int, int]
    label: str
    word_labels: _containers.ScalarMap[str, str]
    def __init__(self, name: _Optional[str] = ..., type: _Optional[_Union[OptionType, str]] = ..., about: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., default_value: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., min: _Optional[int] = ..., max: _Optional[int] = ..., words: _Optional[_Iterable[str]] = ..., default_by_seat_count: _Optional[_Mapping[int, int]] = ..., label: _Optional[str] = ..., word_labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "language")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    language: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games", "next_page_token", "bots", "faces", "browser_table", "bot_kinds", "languages", "closed_calls")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FACES_FIELD_NUMBER: _ClassVar[int]
    BROWSER_TABLE_FIELD_NUMBER: _ClassVar[int]
    BOT_KINDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    CLOSED_CALLS_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[Game]
    next_page_token: str
    bots: _containers.RepeatedScalarFieldContainer[str]
    faces: _containers.RepeatedScalarFieldContainer[str]
    browser_table: BrowserTable
    bot_kinds: _containers.RepeatedCompositeFieldContainer[BotKind]
    languages: _containers.RepeatedScalarFieldContainer[str]
    closed_calls: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, games: _Optional[_Iterable[_Union[Game, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., bots: _Optional[_Iterable[str]] = ..., faces: _Optional[_Iterable[str]] = ..., browser_table: _Optional[_Union[BrowserTable, _Mapping]] = ..., bot_kinds: _Optional[_Iterable[_Union[BotKind, _Mapping]]] = ..., languages: _Optional[_Iterable[str]] = ..., closed_calls: _Optional[_Iterable[str]] = ...) -> None: ...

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
    __slots__ = ("game", "language")
    GAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    game: str
    language: str
    def __init__(self, game: _Optional[str] = ..., language: _Optional[str] = ...) -> None: ...

class GetRulebookResponse(_message.Message):
    __slots__ = ("markdown", "common_markdown", "how_to_play", "section")
    MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    COMMON_MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    HOW_TO_PLAY_FIELD_NUMBER: _ClassVar[int]
    SECTION_FIELD_NUMBER: _ClassVar[int]
    markdown: str
    common_markdown: str
    how_to_play: str
    section: str
    def __init__(self, markdown: _Optional[str] = ..., common_markdown: _Optional[str] = ..., how_to_play: _Optional[str] = ..., section: _Optional[str] = ...) -> None: ...

class GetCatalogueRequest(_message.Message):
    __slots__ = ("language",)
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    language: str
    def __init__(self, language: _Optional[str] = ...) -> None: ...

class GetCatalogueResponse(_message.Message):
    __slots__ = ("sentences", "language")
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    sentences: _containers.RepeatedCompositeFieldContainer[_words_pb2.Sentence]
    language: str
    def __init__(self, sentences: _Optional[_Iterable[_Union[_words_pb2.Sentence, _Mapping]]] = ..., language: _Optional[str] = ...) -> None: ...
