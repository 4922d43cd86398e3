from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EndReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    END_REASON_UNSPECIFIED: _ClassVar[EndReason]
    END_REASON_PLAYED_OUT: _ClassVar[EndReason]
    END_REASON_RESIGNED: _ClassVar[EndReason]
    END_REASON_FORFEITED: _ClassVar[EndReason]
    END_REASON_TIME_LIMIT: _ClassVar[EndReason]
    END_REASON_ABORTED: _ClassVar[EndReason]
    END_REASON_ABANDONED: _ClassVar[EndReason]
END_REASON_UNSPECIFIED: EndReason
END_REASON_PLAYED_OUT: EndReason
END_REASON_RESIGNED: EndReason
END_REASON_FORFEITED: EndReason
END_REASON_TIME_LIMIT: EndReason
END_REASON_ABORTED: EndReason
END_REASON_ABANDONED: EndReason

class Standing(_message.Message):
    __slots__ = ("deals", "dealer", "scores", "written_scores", "games", "carried")
    DEALS_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_SCORES_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    CARRIED_FIELD_NUMBER: _ClassVar[int]
    deals: int
    dealer: int
    scores: _containers.RepeatedScalarFieldContainer[int]
    written_scores: _containers.RepeatedScalarFieldContainer[str]
    games: _containers.RepeatedScalarFieldContainer[int]
    carried: _containers.RepeatedCompositeFieldContainer[Carried]
    def __init__(self, deals: _Optional[int] = ..., dealer: _Optional[int] = ..., scores: _Optional[_Iterable[int]] = ..., written_scores: _Optional[_Iterable[str]] = ..., games: _Optional[_Iterable[int]] = ..., carried: _Optional[_Iterable[_Union[Carried, _Mapping]]] = ...) -> None: ...

class Carried(_message.Message):
    __slots__ = ("name", "values")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    name: str
    values: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, name: _Optional[str] = ..., values: _Optional[_Iterable[int]] = ...) -> None: ...

class ScoreItem(_message.Message):
    __slots__ = ("seats", "points", "written_points", "why", "correction")
    SEATS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_POINTS_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    seats: _containers.RepeatedScalarFieldContainer[int]
    points: int
    written_points: str
    why: _words_pb2.Phrase
    correction: bool
    def __init__(self, seats: _Optional[_Iterable[int]] = ..., points: _Optional[int] = ..., written_points: _Optional[str] = ..., why: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., correction: _Optional[bool] = ...) -> None: ...

class SheetRow(_message.Message):
    __slots__ = ("dealer", "items", "points", "written_points", "standing", "game_winners", "sides")
    DEALER_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_POINTS_FIELD_NUMBER: _ClassVar[int]
    STANDING_FIELD_NUMBER: _ClassVar[int]
    GAME_WINNERS_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    dealer: int
    items: _containers.RepeatedCompositeFieldContainer[ScoreItem]
    points: _containers.RepeatedScalarFieldContainer[int]
    written_points: _containers.RepeatedScalarFieldContainer[str]
    standing: Standing
    game_winners: _containers.RepeatedScalarFieldContainer[int]
    sides: _containers.RepeatedCompositeFieldContainer[_words_pb2.Seats]
    def __init__(self, dealer: _Optional[int] = ..., items: _Optional[_Iterable[_Union[ScoreItem, _Mapping]]] = ..., points: _Optional[_Iterable[int]] = ..., written_points: _Optional[_Iterable[str]] = ..., standing: _Optional[_Union[Standing, _Mapping]] = ..., game_winners: _Optional[_Iterable[int]] = ..., sides: _Optional[_Iterable[_Union[_words_pb2.Seats, _Mapping]]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("reason", "seat", "winners", "places", "remarks", "summary")
    REASON_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    REMARKS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    reason: EndReason
    seat: int
    winners: _containers.RepeatedScalarFieldContainer[int]
    places: _containers.RepeatedScalarFieldContainer[int]
    remarks: _containers.RepeatedCompositeFieldContainer[_words_pb2.Phrase]
    summary: _words_pb2.Phrase
    def __init__(self, reason: _Optional[_Union[EndReason, str]] = ..., seat: _Optional[int] = ..., winners: _Optional[_Iterable[int]] = ..., places: _Optional[_Iterable[int]] = ..., remarks: _Optional[_Iterable[_Union[_words_pb2.Phrase, _Mapping]]] = ..., summary: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ...) -> None: ...
