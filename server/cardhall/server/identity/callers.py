"""Who a call is from, and what they may do."""

from enum import Enum
from typing import NamedTuple

from cardhall.server.runtime.errors import ApiError, unauthenticated


class Scope(Enum):
    TABLES = "tables"
    TOURNAMENTS = "tournaments"
    PLAYERS = "players"
    MODERATION = "moderation"
    FEED = "feed"
    OPERATIONS = "operations"
    READ = "read"


class Caller(NamedTuple):
    player: str = ""  # empty for the host, and for a caller without a token
    is_host: bool = False
    scopes: frozenset[Scope] | None = None  # of a named key; the host key has no bounds
    expires_at: int = 0  # of the token; 0 for never
    token_hash: str = ""  # empty unless the token is one of ours
    key_name: str = ""  # of a named key


def unknown_token() -> ApiError:
    return unauthenticated(
        "TOKEN_INVALID", "the token is neither a player's nor the host's, or it was revoked"
    )
