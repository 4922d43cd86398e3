from cardhall.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Phrase(_message.Message):
    __slots__ = ("key", "arguments", "rule", "text")
    KEY_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    key: str
    arguments: _containers.RepeatedCompositeFieldContainer[Argument]
    rule: str
    text: str
    def __init__(self, key: _Optional[str] = ..., arguments: _Optional[_Iterable[_Union[Argument, _Mapping]]] = ..., rule: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Argument(_message.Message):
    __slots__ = ("name", "seat", "seats", "card", "cards", "suit", "rank", "ranks", "number", "text", "phrase")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PHRASE_FIELD_NUMBER: _ClassVar[int]
    name: str
    seat: int
    seats: Seats
    card: str
    cards: Codes
    suit: _cards_pb2.Suit
    rank: str
    ranks: Codes
    number: int
    text: str
    phrase: Phrase
    def __init__(self, name: _Optional[str] = ..., seat: _Optional[int] = ..., seats: _Optional[_Union[Seats, _Mapping]] = ..., card: _Optional[str] = ..., cards: _Optional[_Union[Codes, _Mapping]] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., rank: _Optional[str] = ..., ranks: _Optional[_Union[Codes, _Mapping]] = ..., number: _Optional[int] = ..., text: _Optional[str] = ..., phrase: _Optional[_Union[Phrase, _Mapping]] = ...) -> None: ...

class Seats(_message.Message):
    __slots__ = ("seats",)
    SEATS_FIELD_NUMBER: _ClassVar[int]
    seats: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, seats: _Optional[_Iterable[int]] = ...) -> None: ...

class Codes(_message.Message):
    __slots__ = ("codes",)
    CODES_FIELD_NUMBER: _ClassVar[int]
    codes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, codes: _Optional[_Iterable[str]] = ...) -> None: ...

class Sentence(_message.Message):
    __slots__ = ("key", "text", "arguments", "plural_argument", "plural_texts")
    class ArgumentsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class PluralTextsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    KEY_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    PLURAL_ARGUMENT_FIELD_NUMBER: _ClassVar[int]
    PLURAL_TEXTS_FIELD_NUMBER: _ClassVar[int]
    key: str
    text: str
    arguments: _containers.ScalarMap[str, str]
    plural_argument: str
    plural_texts: _containers.ScalarMap[str, str]
    def __init__(self, key: _Optional[str] = ..., text: _Optional[str] = ..., arguments: _Optional[_Mapping[str, str]] = ..., plural_argument: _Optional[str] = ..., plural_texts: _Optional[_Mapping[str, str]] = ...) -> None: ...
