import datetime

from cardhall.v1 import cards_pb2 as _cards_pb2
from cardhall.v1 import events_pb2 as _events_pb2
from cardhall.v1 import sheet_pb2 as _sheet_pb2
from cardhall.v1 import words_pb2 as _words_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import field_mask_pb2 as _field_mask_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TableStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TABLE_STATUS_UNSPECIFIED: _ClassVar[TableStatus]
    TABLE_STATUS_WAITING: _ClassVar[TableStatus]
    TABLE_STATUS_PLAYING: _ClassVar[TableStatus]
    TABLE_STATUS_FINISHED: _ClassVar[TableStatus]

class OnTimeout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ON_TIMEOUT_UNSPECIFIED: _ClassVar[OnTimeout]
    ON_TIMEOUT_BOT_MOVES: _ClassVar[OnTimeout]
    ON_TIMEOUT_BOT_TAKES_SEAT: _ClassVar[OnTimeout]
    ON_TIMEOUT_FORFEIT: _ClassVar[OnTimeout]
    ON_TIMEOUT_FOUL: _ClassVar[OnTimeout]

class Visibility(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VISIBILITY_UNSPECIFIED: _ClassVar[Visibility]
    VISIBILITY_UNLISTED: _ClassVar[Visibility]
    VISIBILITY_PUBLIC: _ClassVar[Visibility]
    VISIBILITY_PRIVATE: _ClassVar[Visibility]

class Spectators(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPECTATORS_UNSPECIFIED: _ClassVar[Spectators]
    SPECTATORS_ANYONE: _ClassVar[Spectators]
    SPECTATORS_INVITED: _ClassVar[Spectators]
    SPECTATORS_NOBODY: _ClassVar[Spectators]

class ChatMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CHAT_MODE_UNSPECIFIED: _ClassVar[ChatMode]
    CHAT_MODE_OPEN: _ClassVar[ChatMode]
    CHAT_MODE_PHRASES: _ClassVar[ChatMode]
    CHAT_MODE_OFF: _ClassVar[ChatMode]

class ZoneRole(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ZONE_ROLE_UNSPECIFIED: _ClassVar[ZoneRole]
    ZONE_ROLE_PACK: _ClassVar[ZoneRole]
    ZONE_ROLE_HAND: _ClassVar[ZoneRole]
    ZONE_ROLE_RESERVE: _ClassVar[ZoneRole]
    ZONE_ROLE_TRICK: _ClassVar[ZoneRole]
    ZONE_ROLE_LAST_TRICK: _ClassVar[ZoneRole]
    ZONE_ROLE_WON: _ClassVar[ZoneRole]
    ZONE_ROLE_ASIDE: _ClassVar[ZoneRole]
    ZONE_ROLE_SPENT: _ClassVar[ZoneRole]

class ZoneLayout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ZONE_LAYOUT_UNSPECIFIED: _ClassVar[ZoneLayout]
    ZONE_LAYOUT_STACK: _ClassVar[ZoneLayout]
    ZONE_LAYOUT_FAN: _ClassVar[ZoneLayout]
    ZONE_LAYOUT_ROW: _ClassVar[ZoneLayout]
TABLE_STATUS_UNSPECIFIED: TableStatus
TABLE_STATUS_WAITING: TableStatus
TABLE_STATUS_PLAYING: TableStatus
TABLE_STATUS_FINISHED: TableStatus
ON_TIMEOUT_UNSPECIFIED: OnTimeout
ON_TIMEOUT_BOT_MOVES: OnTimeout
ON_TIMEOUT_BOT_TAKES_SEAT: OnTimeout
ON_TIMEOUT_FORFEIT: OnTimeout
ON_TIMEOUT_FOUL: OnTimeout
VISIBILITY_UNSPECIFIED: Visibility
VISIBILITY_UNLISTED: Visibility
VISIBILITY_PUBLIC: Visibility
VISIBILITY_PRIVATE: Visibility
SPECTATORS_UNSPECIFIED: Spectators
SPECTATORS_ANYONE: Spectators
SPECTATORS_INVITED: Spectators
SPECTATORS_NOBODY: Spectators
CHAT_MODE_UNSPECIFIED: ChatMode
CHAT_MODE_OPEN: ChatMode
CHAT_MODE_PHRASES: ChatMode
CHAT_MODE_OFF: ChatMode
ZONE_ROLE_UNSPECIFIED: ZoneRole
ZONE_ROLE_PACK: ZoneRole
ZONE_ROLE_HAND: ZoneRole
ZONE_ROLE_RESERVE: ZoneRole
ZONE_ROLE_TRICK: ZoneRole
ZONE_ROLE_LAST_TRICK: ZoneRole
ZONE_ROLE_WON: ZoneRole
ZONE_ROLE_ASIDE: ZoneRole
ZONE_ROLE_SPENT: ZoneRole
ZONE_LAYOUT_UNSPECIFIED: ZoneLayout
ZONE_LAYOUT_STACK: ZoneLayout
ZONE_LAYOUT_FAN: ZoneLayout
ZONE_LAYOUT_ROW: ZoneLayout

class Player(_message.Message):
    __slots__ = ("id", "name")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ("move_time", "bank", "increment", "match_time", "on_timeout")
    MOVE_TIME_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    MATCH_TIME_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    move_time: _duration_pb2.Duration
    bank: _duration_pb2.Duration
    increment: _duration_pb2.Duration
    match_time: _duration_pb2.Duration
    on_timeout: OnTimeout
    def __init__(self, move_time: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., bank: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., increment: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., match_time: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., on_timeout: _Optional[_Union[OnTimeout, str]] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ("player", "bot", "side", "away", "reserved_for", "next_player")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    RESERVED_FOR_FIELD_NUMBER: _ClassVar[int]
    NEXT_PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: Player
    bot: str
    side: int
    away: bool
    reserved_for: Player
    next_player: Player
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ..., bot: _Optional[str] = ..., side: _Optional[int] = ..., away: _Optional[bool] = ..., reserved_for: _Optional[_Union[Player, _Mapping]] = ..., next_player: _Optional[_Union[Player, _Mapping]] = ...) -> None: ...

class Table(_message.Message):
    __slots__ = ("id", "game", "rules_revision", "options", "seats", "clock", "preset", "status", "result", "scores", "create_time", "end_time", "creator", "bot_pace", "hints", "board", "visibility", "spectators", "chat", "rated", "labels", "metadata", "commitment", "rematch_of", "quick_match", "start_time", "declined")
    class MetadataEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    RULES_REVISION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    BOT_PACE_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    VISIBILITY_FIELD_NUMBER: _ClassVar[int]
    SPECTATORS_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    REMATCH_OF_FIELD_NUMBER: _ClassVar[int]
    QUICK_MATCH_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    DECLINED_FIELD_NUMBER: _ClassVar[int]
    id: str
    game: str
    rules_revision: int
    options: _struct_pb2.Struct
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    clock: Clock
    preset: bool
    status: TableStatus
    result: _sheet_pb2.Result
    scores: _containers.RepeatedScalarFieldContainer[int]
    create_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    creator: str
    bot_pace: _duration_pb2.Duration
    hints: bool
    board: BoardPlace
    visibility: Visibility
    spectators: Spectators
    chat: ChatMode
    rated: bool
    labels: _containers.RepeatedScalarFieldContainer[str]
    metadata: _containers.ScalarMap[str, str]
    commitment: str
    rematch_of: str
    quick_match: bool
    start_time: _timestamp_pb2.Timestamp
    declined: _containers.RepeatedCompositeFieldContainer[Player]
    def __init__(self, id: _Optional[str] = ..., game: _Optional[str] = ..., rules_revision: _Optional[int] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., preset: _Optional[bool] = ..., status: _Optional[_Union[TableStatus, str]] = ..., result: _Optional[_Union[_sheet_pb2.Result, _Mapping]] = ..., scores: _Optional[_Iterable[int]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., creator: _Optional[str] = ..., bot_pace: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., hints: _Optional[bool] = ..., board: _Optional[_Union[BoardPlace, _Mapping]] = ..., visibility: _Optional[_Union[Visibility, str]] = ..., spectators: _Optional[_Union[Spectators, str]] = ..., chat: _Optional[_Union[ChatMode, str]] = ..., rated: _Optional[bool] = ..., labels: _Optional[_Iterable[str]] = ..., metadata: _Optional[_Mapping[str, str]] = ..., commitment: _Optional[str] = ..., rematch_of: _Optional[str] = ..., quick_match: _Optional[bool] = ..., start_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., declined: _Optional[_Iterable[_Union[Player, _Mapping]]] = ...) -> None: ...

class BoardPlace(_message.Message):
    __slots__ = ("tournament_id", "label", "rotation", "sealed")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    label: str
    rotation: int
    sealed: bool
    def __init__(self, tournament_id: _Optional[str] = ..., label: _Optional[str] = ..., rotation: _Optional[int] = ..., sealed: _Optional[bool] = ...) -> None: ...

class Zone(_message.Message):
    __slots__ = ("id", "role", "owner", "layout", "cards", "label")
    ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    id: str
    role: ZoneRole
    owner: int
    layout: ZoneLayout
    cards: _containers.RepeatedCompositeFieldContainer[_cards_pb2.Card]
    label: _words_pb2.Phrase
    def __init__(self, id: _Optional[str] = ..., role: _Optional[_Union[ZoneRole, str]] = ..., owner: _Optional[int] = ..., layout: _Optional[_Union[ZoneLayout, str]] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, _Mapping]]] = ..., label: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("table", "status", "revision", "turn", "to_act", "choices", "zones", "scores", "winners", "seat", "standing", "notes", "prompt", "last_deal", "deadline", "server_time", "banks", "match_deadline", "connected", "rank_orders", "card_order")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    TO_ACT_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    ZONES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    STANDING_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    LAST_DEAL_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    SERVER_TIME_FIELD_NUMBER: _ClassVar[int]
    BANKS_FIELD_NUMBER: _ClassVar[int]
    MATCH_DEADLINE_FIELD_NUMBER: _ClassVar[int]
    CONNECTED_FIELD_NUMBER: _ClassVar[int]
    RANK_ORDERS_FIELD_NUMBER: _ClassVar[int]
    CARD_ORDER_FIELD_NUMBER: _ClassVar[int]
    table: Table
    status: TableStatus
    revision: int
    turn: int
    to_act: int
    choices: _containers.RepeatedCompositeFieldContainer[_cards_pb2.Choice]
    zones: _containers.RepeatedCompositeFieldContainer[Zone]
    scores: _containers.RepeatedScalarFieldContainer[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    seat: int
    standing: _sheet_pb2.Standing
    notes: _containers.RepeatedCompositeFieldContainer[_events_pb2.Note]
    prompt: _words_pb2.Phrase
    last_deal: _sheet_pb2.SheetRow
    deadline: _timestamp_pb2.Timestamp
    server_time: _timestamp_pb2.Timestamp
    banks: _containers.RepeatedCompositeFieldContainer[_duration_pb2.Duration]
    match_deadline: _timestamp_pb2.Timestamp
    connected: _containers.RepeatedScalarFieldContainer[int]
    rank_orders: _containers.RepeatedCompositeFieldContainer[RankOrder]
    card_order: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, table: _Optional[_Union[Table, _Mapping]] = ..., status: _Optional[_Union[TableStatus, str]] = ..., revision: _Optional[int] = ..., turn: _Optional[int] = ..., to_act: _Optional[int] = ..., choices: _Optional[_Iterable[_Union[_cards_pb2.Choice, _Mapping]]] = ..., zones: _Optional[_Iterable[_Union[Zone, _Mapping]]] = ..., scores: _Optional[_Iterable[int]] = ..., winners: _Optional[_Iterable[int]] = ..., seat: _Optional[int] = ..., standing: _Optional[_Union[_sheet_pb2.Standing, _Mapping]] = ..., notes: _Optional[_Iterable[_Union[_events_pb2.Note, _Mapping]]] = ..., prompt: _Optional[_Union[_words_pb2.Phrase, _Mapping]] = ..., last_deal: _Optional[_Union[_sheet_pb2.SheetRow, _Mapping]] = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., server_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., banks: _Optional[_Iterable[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]]] = ..., match_deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., connected: _Optional[_Iterable[int]] = ..., rank_orders: _Optional[_Iterable[_Union[RankOrder, _Mapping]]] = ..., card_order: _Optional[_Iterable[str]] = ...) -> None: ...

class ViewChanges(_message.Message):
    __slots__ = ("cleared", "view", "splices")
    CLEARED_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    SPLICES_FIELD_NUMBER: _ClassVar[int]
    cleared: _field_mask_pb2.FieldMask
    view: View
    splices: _containers.RepeatedCompositeFieldContainer[Splice]
    def __init__(self, cleared: _Optional[_Union[_field_mask_pb2.FieldMask, _Mapping]] = ..., view: _Optional[_Union[View, _Mapping]] = ..., splices: _Optional[_Iterable[_Union[Splice, _Mapping]]] = ...) -> None: ...

class Splice(_message.Message):
    __slots__ = ("zone", "start", "count", "cards")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    zone: int
    start: int
    count: int
    cards: _containers.RepeatedCompositeFieldContainer[_cards_pb2.Card]
    def __init__(self, zone: _Optional[int] = ..., start: _Optional[int] = ..., count: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, _Mapping]]] = ...) -> None: ...

class RankOrder(_message.Message):
    __slots__ = ("suit", "ranks")
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    suit: _cards_pb2.Suit
    ranks: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., ranks: _Optional[_Iterable[str]] = ...) -> None: ...

class Record(_message.Message):
    __slots__ = ("game", "revision", "players", "options", "names", "seed", "packs", "moves", "ending", "scores", "winners", "commitment", "entropy")
    GAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    PACKS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    game: str
    revision: int
    players: int
    options: _struct_pb2.Struct
    names: _containers.RepeatedScalarFieldContainer[str]
    seed: str
    packs: _containers.RepeatedScalarFieldContainer[str]
    moves: _containers.RepeatedScalarFieldContainer[str]
    ending: Ending
    scores: _containers.RepeatedScalarFieldContainer[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    commitment: str
    entropy: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, game: _Optional[str] = ..., revision: _Optional[int] = ..., players: _Optional[int] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., names: _Optional[_Iterable[str]] = ..., seed: _Optional[str] = ..., packs: _Optional[_Iterable[str]] = ..., moves: _Optional[_Iterable[str]] = ..., ending: _Optional[_Union[Ending, _Mapping]] = ..., scores: _Optional[_Iterable[int]] = ..., winners: _Optional[_Iterable[int]] = ..., commitment: _Optional[str] = ..., entropy: _Optional[_Iterable[str]] = ...) -> None: ...

class Ending(_message.Message):
    __slots__ = ("reason", "seat")
    REASON_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    reason: str
    seat: int
    def __init__(self, reason: _Optional[str] = ..., seat: _Optional[int] = ...) -> None: ...
