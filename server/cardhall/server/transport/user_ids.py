"""Wherever the host names a player, it may give its own id for the user. Services see only players' ids."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from cardhall.engines.errors import quoted
from cardhall.server.identity.callers import Caller
from cardhall.server.identity.users import Users, clean_user_id
from cardhall.server.runtime.errors import denied, invalid, not_found

# By the field for a user's id, the field beside it for a player's.
PLAYER_FIELDS = {
    "user_id": "player_id",
    "opponent_user_id": "opponent_id",
    "around_user_id": "around_player_id",
    "reserved_for_user_id": "reserved_for",
}


@cache
def _user_fields(descriptor: Any) -> list[str]:
    fields = descriptor.fields_by_name
    return [name for name, twin in PLAYER_FIELDS.items() if name in fields and twin in fields]


@cache
def _fields_with_users(descriptor: Any) -> list[Any]:
    return [field for field in descriptor.fields if field.message_type and _user_fields(field.message_type)]


def takes_user_ids(descriptor: Any) -> bool:
    return bool(_user_fields(descriptor) or _fields_with_users(descriptor))


def _parts(request: Any) -> Iterator[Any]:
    yield request
    for field in _fields_with_users(request.DESCRIPTOR):
        yield from getattr(request, field.name) if field.is_repeated else [getattr(request, field.name)]


async def replace_user_ids(request: Any, caller: Caller, users: Users) -> None:
    """Raises ApiError for a user who has no player. It never makes one."""
    for part in _parts(request):
        for name in _user_fields(part.DESCRIPTOR):
            if typed := getattr(part, name):
                ours, theirs = (part.DESCRIPTOR.fields_by_name[each] for each in (PLAYER_FIELDS[name], name))
                if not caller.is_host:
                    raise denied("HOST_ONLY", f"only the host may name a player by `{theirs.json_name}`")
                if getattr(part, ours.name):
                    raise invalid("BAD_USER", f"give either `{ours.json_name}` or `{theirs.json_name}`")
                if not (player := await users.find(clean_user_id(typed))):
                    raise not_found("UNKNOWN_PLAYER", f"the user {quoted(typed)} has no player")
                setattr(part, ours.name, player)
                part.ClearField(name)
