import datetime

from cardhall.v1 import table_pb2 as _table_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CreateGuestRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class CreateGuestResponse(_message.Message):
    __slots__ = ("player", "token", "expire_time")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    token: str
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., token: _Optional[str] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetSelfRequest(_message.Message):
    __slots__ = ("muted_players",)
    MUTED_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    muted_players: bool
    def __init__(self, muted_players: _Optional[bool] = ...) -> None: ...

class GetSelfResponse(_message.Message):
    __slots__ = ("player", "user_id", "muted", "muted_players")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    MUTED_FIELD_NUMBER: _ClassVar[int]
    MUTED_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    user_id: str
    muted: _containers.RepeatedScalarFieldContainer[str]
    muted_players: _containers.RepeatedCompositeFieldContainer[_table_pb2.Player]
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., user_id: _Optional[str] = ..., muted: _Optional[_Iterable[str]] = ..., muted_players: _Optional[_Iterable[_Union[_table_pb2.Player, _Mapping]]] = ...) -> None: ...

class RenameRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RenameResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ...) -> None: ...

class RenewTokenRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RenewTokenResponse(_message.Message):
    __slots__ = ("expire_time", "renew_time")
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    RENEW_TIME_FIELD_NUMBER: _ClassVar[int]
    expire_time: _timestamp_pb2.Timestamp
    renew_time: _timestamp_pb2.Timestamp
    def __init__(self, expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., renew_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SignInRequest(_message.Message):
    __slots__ = ("jwt",)
    JWT_FIELD_NUMBER: _ClassVar[int]
    jwt: str
    def __init__(self, jwt: _Optional[str] = ...) -> None: ...

class SignInResponse(_message.Message):
    __slots__ = ("player", "user_id")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    USER_ID_FIELD_NUMBER: _ClassVar[int]
    player: _table_pb2.Player
    user_id: str
    def __init__(self, player: _Optional[_Union[_table_pb2.Player, _Mapping]] = ..., user_id: _Optional[str] = ...) -> None: ...

class SignOutRequest(_message.Message):
    __slots__ = ("everywhere",)
    EVERYWHERE_FIELD_NUMBER: _ClassVar[int]
    everywhere: bool
    def __init__(self, everywhere: _Optional[bool] = ...) -> None: ...

class SignOutResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DeleteSelfRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DeleteSelfResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
