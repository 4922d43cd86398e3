from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Suit(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SUIT_UNSPECIFIED: _ClassVar[Suit]
    SUIT_CLUBS: _ClassVar[Suit]
    SUIT_DIAMONDS: _ClassVar[Suit]
    SUIT_HEARTS: _ClassVar[Suit]
    SUIT_SPADES: _ClassVar[Suit]
    SUIT_TAROTS: _ClassVar[Suit]
    SUIT_JOKERS: _ClassVar[Suit]
SUIT_UNSPECIFIED: Suit
SUIT_CLUBS: Suit
SUIT_DIAMONDS: Suit
SUIT_HEARTS: Suit
SUIT_SPADES: Suit
SUIT_TAROTS: Suit
SUIT_JOKERS: Suit

class Card(_message.Message):
    __slots__ = ("code", "suit", "rank", "marks", "played_by", "won_by")
    CODE_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    PLAYED_BY_FIELD_NUMBER: _ClassVar[int]
    WON_BY_FIELD_NUMBER: _ClassVar[int]
    code: str
    suit: Suit
    rank: str
    marks: _containers.RepeatedScalarFieldContainer[str]
    played_by: int
    won_by: int
    def __init__(self, code: _Optional[str] = ..., suit: _Optional[_Union[Suit, str]] = ..., rank: _Optional[str] = ..., marks: _Optional[_Iterable[str]] = ..., played_by: _Optional[int] = ..., won_by: _Optional[int] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("text", "verb", "kind", "cards", "suit", "rank", "seat", "amount", "tail", "targets", "link")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    text: str
    verb: str
    kind: str
    cards: _containers.RepeatedScalarFieldContainer[str]
    suit: Suit
    rank: str
    seat: int
    amount: int
    tail: str
    targets: _containers.RepeatedScalarFieldContainer[str]
    link: str
    def __init__(self, text: _Optional[str] = ..., verb: _Optional[str] = ..., kind: _Optional[str] = ..., cards: _Optional[_Iterable[str]] = ..., suit: _Optional[_Union[Suit, str]] = ..., rank: _Optional[str] = ..., seat: _Optional[int] = ..., amount: _Optional[int] = ..., tail: _Optional[str] = ..., targets: _Optional[_Iterable[str]] = ..., link: _Optional[str] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("text", "verb", "kind", "cards", "suit", "rank", "seat", "amount", "tail", "number", "targets", "link")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    text: str
    verb: str
    kind: str
    cards: _containers.RepeatedScalarFieldContainer[str]
    suit: Suit
    rank: str
    seat: int
    amount: Range
    tail: str
    number: int
    targets: _containers.RepeatedScalarFieldContainer[str]
    link: str
    def __init__(self, text: _Optional[str] = ..., verb: _Optional[str] = ..., kind: _Optional[str] = ..., cards: _Optional[_Iterable[str]] = ..., suit: _Optional[_Union[Suit, str]] = ..., rank: _Optional[str] = ..., seat: _Optional[int] = ..., amount: _Optional[_Union[Range, _Mapping]] = ..., tail: _Optional[str] = ..., number: _Optional[int] = ..., targets: _Optional[_Iterable[str]] = ..., link: _Optional[str] = ...) -> None: ...

class Range(_message.Message):
    __slots__ = ("min", "max")
    MIN_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    min: int
    max: int
    def __init__(self, min: _Optional[int] = ..., max: _Optional[int] = ...) -> None: ...
