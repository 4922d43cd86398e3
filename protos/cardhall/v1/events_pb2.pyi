from cardhall.v1 import cards_pb2 as _cards_pb2
from cardhall.v1 import sheet_pb2 as _sheet_pb2
from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SeatChange(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEAT_CHANGE_UNSPECIFIED: _ClassVar[SeatChange]
    SEAT_CHANGE_SAT: _ClassVar[SeatChange]
    SEAT_CHANGE_LEFT: _ClassVar[SeatChange]
    SEAT_CHANGE_TIMED_OUT: _ClassVar[SeatChange]
    SEAT_CHANGE_RETURNED: _ClassVar[SeatChange]
    SEAT_CHANGE_CREDITED: _ClassVar[SeatChange]
    SEAT_CHANGE_SUBSTITUTED: _ClassVar[SeatChange]
    SEAT_CHANGE_SUBSTITUTE_NAMED: _ClassVar[SeatChange]
    SEAT_CHANGE_DECLINED: _ClassVar[SeatChange]
SEAT_CHANGE_UNSPECIFIED: SeatChange
SEAT_CHANGE_SAT: SeatChange
SEAT_CHANGE_LEFT: SeatChange
SEAT_CHANGE_TIMED_OUT: SeatChange
SEAT_CHANGE_RETURNED: SeatChange
SEAT_CHANGE_CREDITED: SeatChange
SEAT_CHANGE_SUBSTITUTED: SeatChange
SEAT_CHANGE_SUBSTITUTE_NAMED: SeatChange
SEAT_CHANGE_DECLINED: SeatChange

class Event(_message.Message):
    __slots__ = ("number", "phrase", "notable", "deal_began", "standing_changed", "shuffled", "asked", "acted", "moved", "shown", "noted", "said", "lacks", "totals", "backs", "deal_ended", "match_ended", "seat_changed", "revealed", "arranged")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PHRASE_FIELD_NUMBER: _ClassVar[int]
    NOTABLE_FIELD_NUMBER: _ClassVar[int]
    DEAL_BEGAN_FIELD_NUMBER: _ClassVar[int]
    STANDING_CHANGED_FIELD_NUMBER: _ClassVar[int]
    SHUFFLED_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    ACTED_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    SHOWN_FIELD_NUMBER: _ClassVar[int]
    NOTED_FIELD_NUMBER: _ClassVar[int]
    SAID_FIELD_NUMBER: _ClassVar[int]
    LACKS_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    BACKS_FIELD_NUMBER: _ClassVar[int]
    DEAL_ENDED_FIELD_NUMBER: _ClassVar[int]
    MATCH_ENDED_FIELD_NUMBER: _ClassVar[int]
    SEAT_CHANGED_FIELD_NUMBER: _ClassVar[int]
    REVEALED_FIELD_NUMBER: _ClassVar[int]
    ARRANGED_FIELD_NUMBER: _ClassVar[int]
    number: int
    phrase: _words_pb2.Phrase
    notable: bool
    deal_began: _sheet_pb2.Standing
    standing_changed: _sheet_pb2.Standing
    shuffled: Shuffled
    asked: Asked
    acted: Acted
    moved: Moved
    shown: Shown
    noted: Note
    said: Said
    lacks: Lacks
    totals: Totals
    backs: Backs
    deal_ended: _sheet_pb2.SheetRow
    match_ended: _sheet_pb2.Result
    seat_changed: SeatChanged
    revealed: Revealed
    arranged: Arranged
    def __init__(self, number: _Optional[int] = ..., phrase: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., notable: _Optional[bool] = ..., deal_began: _Optional[_Union[_sheet_pb2.Standing, _Mapping]] = ..., standing_changed: _Optional[_Union[_sheet_pb2.Standing, _Mapping]] = ..., shuffled: _Optional[_Union[Shuffled, _Mapping]] = ..., asked: _Optional[_Union[Asked, _Mapping]] = ..., acted: _Optional[_Union[Acted, _Mapping]] = ..., moved: _Optional[_Union[Moved, _Mapping]] = ..., shown: _Optional[_Union[Shown, _Mapping]] = ..., noted: _Optional[_Union[Note, _Mapping]] = ..., said: _Optional[_Union[Said, _Mapping]] = ..., lacks: _Optional[_Union[Lacks, _Mapping]] = ..., totals: _Optional[_Union[Totals, _Mapping]] = ..., backs: _Optional[_Union[Backs, _Mapping]] = ..., deal_ended: _Optional[_Union[_sheet_pb2.SheetRow, _Mapping]] = ..., match_ended: _Optional[_Union[_sheet_pb2.Result, _Mapping]] = ..., seat_changed: _Optional[_Union[SeatChanged, _Mapping]] = ..., revealed: _Optional[_Union[Revealed, _Mapping]] = ..., arranged: _Optional[_Union[Arranged, _Mapping]] = ...) -> None: ...

class Shuffled(_message.Message):
    __slots__ = ("kept",)
    KEPT_FIELD_NUMBER: _ClassVar[int]
    kept: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kept: _Optional[_Iterable[str]] = ...) -> None: ...

class Asked(_message.Message):
    __slots__ = ("seat", "turn", "prompt", "choices")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    seat: int
    turn: int
    prompt: _words_pb2.Phrase
    choices: _containers.RepeatedCompositeFieldContainer[_cards_pb2.Choice]
    def __init__(self, seat: _Optional[int] = ..., turn: _Optional[int] = ..., prompt: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., choices: _Optional[_Iterable[_Union[_cards_pb2.Choice, _Mapping]]] = ...) -> None: ...

class Acted(_message.Message):
    __slots__ = ("seat", "move", "audience", "secret")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    AUDIENCE_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    seat: int
    move: _cards_pb2.Move
    audience: Audience
    secret: bool
    def __init__(self, seat: _Optional[int] = ..., move: _Optional[_Union[_cards_pb2.Move, _Mapping]] = ..., audience: _Optional[_Union[Audience, _Mapping]] = ..., secret: _Optional[bool] = ...) -> None: ...

class Revealed(_message.Message):
    __slots__ = ("seat", "move")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    move: _cards_pb2.Move
    def __init__(self, seat: _Optional[int] = ..., move: _Optional[_Union[_cards_pb2.Move, _Mapping]] = ...) -> None: ...

class Arranged(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, cards: _Optional[_Iterable[str]] = ...) -> None: ...

class Audience(_message.Message):
    __slots__ = ("everyone", "seats")
    EVERYONE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    everyone: bool
    seats: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, everyone: _Optional[bool] = ..., seats: _Optional[_Iterable[int]] = ...) -> None: ...

class Moved(_message.Message):
    __slots__ = ("source", "target", "size", "cards", "audience", "mark")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    AUDIENCE_FIELD_NUMBER: _ClassVar[int]
    MARK_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    size: int
    cards: _containers.RepeatedScalarFieldContainer[str]
    audience: Audience
    mark: str
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., size: _Optional[int] = ..., cards: _Optional[_Iterable[str]] = ..., audience: _Optional[_Union[Audience, _Mapping]] = ..., mark: _Optional[str] = ...) -> None: ...

class Shown(_message.Message):
    __slots__ = ("zone", "size", "cards", "audience")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    AUDIENCE_FIELD_NUMBER: _ClassVar[int]
    zone: str
    size: int
    cards: _containers.RepeatedScalarFieldContainer[str]
    audience: Audience
    def __init__(self, zone: _Optional[str] = ..., size: _Optional[int] = ..., cards: _Optional[_Iterable[str]] = ..., audience: _Optional[_Union[Audience, _Mapping]] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ("name", "seat", "phrase")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PHRASE_FIELD_NUMBER: _ClassVar[int]
    name: str
    seat: int
    phrase: _words_pb2.Phrase
    def __init__(self, name: _Optional[str] = ..., seat: _Optional[int] = ..., phrase: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ...) -> None: ...

class Said(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Lacks(_message.Message):
    __slots__ = ("zone", "cards")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    zone: str
    cards: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, zone: _Optional[str] = ..., cards: _Optional[_Iterable[str]] = ...) -> None: ...

class Totals(_message.Message):
    __slots__ = ("zones", "cards", "values", "totals")
    ZONES_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    zones: _containers.RepeatedScalarFieldContainer[str]
    cards: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.RepeatedScalarFieldContainer[int]
    totals: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, zones: _Optional[_Iterable[str]] = ..., cards: _Optional[_Iterable[str]] = ..., values: _Optional[_Iterable[int]] = ..., totals: _Optional[_Iterable[int]] = ...) -> None: ...

class Backs(_message.Message):
    __slots__ = ("zone", "suits")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    SUITS_FIELD_NUMBER: _ClassVar[int]
    zone: str
    suits: _containers.RepeatedScalarFieldContainer[_cards_pb2.Suit]
    def __init__(self, zone: _Optional[str] = ..., suits: _Optional[_Iterable[_Union[_cards_pb2.Suit, str]]] = ...) -> None: ...

class SeatChanged(_message.Message):
    __slots__ = ("seat", "change")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    change: SeatChange
    def __init__(self, seat: _Optional[int] = ..., change: _Optional[_Union[SeatChange, str]] = ...) -> None: ...
