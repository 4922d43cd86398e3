"""Who is calling: guests with their tokens, and the host with its key."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from typing import NamedTuple

from cachetools import TTLCache
from pydantic import BaseModel

from cardhall.engines.errors import quoted
from cardhall.server.errors import ApiError, Code, invalid
from cardhall.server.limits import MAX_NAME_LENGTH, check_length
from cardhall.server.metered_store import MeteredStore
from cardhall.server.store import Commit, Conflict, Job, Key, partition_of, random_id

CACHE_SECONDS = 5
_PLAYER_ID = re.compile(r"[0-9a-f]{16}")
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Profile(BaseModel):
    """A player's record in the store. It is the only place that holds the name."""

    name: str
    token_hashes: list[str]
    banned: bool = False


class Caller(NamedTuple):
    player: str = ""  # empty for the host, and for a caller without a token
    is_host: bool = False


def _key(player: str) -> Key:
    return Key(partition_of(player), f"player:{player}")


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def banned() -> ApiError:
    return ApiError(Code.PERMISSION_DENIED, "BANNED", "the host has banned this player")


def clean_name(name: str) -> str:
    name = check_length("a name", " ".join(unicodedata.normalize("NFC", name).split()), MAX_NAME_LENGTH)
    if any(unicodedata.category(char) == "Cc" or char in _DIRECTION_CONTROLS for char in name):
        raise invalid("BAD_NAME", f"a name cannot hold control characters, as {quoted(name)} does")
    return name or "Guest"


class Players:
    def __init__(self, store: MeteredStore, host_key: str) -> None:
        self._store = store
        self._host_hash = _hashed(host_key) if host_key else None
        self._profiles: TTLCache[str, Profile] = TTLCache(100_000, CACHE_SECONDS)

    async def create_guest(self, name: str) -> tuple[str, str]:
        """A new player's id and token. The token holds the id, so one read checks it."""
        player = random_id()
        token = f"{player}.{secrets.token_hex(32)}"
        key = _key(player)
        profile = Profile(name=name, token_hashes=[_hashed(token)])
        puts = {key.name: profile.model_dump_json().encode()}
        await self._store.commit(Commit(key.partition, expects={key.name: None}, puts=puts))
        return player, token

    async def profile(self, player: str) -> Profile | None:
        """The player's record, as it was a few seconds ago at most."""
        profile = self._profiles.get(player)
        if profile is None and _PLAYER_ID.fullmatch(player):
            stored = await self._store.get(_key(player))
            if stored is not None:
                profile = self._profiles[player] = Profile.model_validate_json(stored.value)
        return profile

    async def name(self, player: str) -> str:
        profile = await self.profile(player)
        return profile.name if profile else ""

    def is_host(self, authorization: str) -> bool:
        return self._host_hash is not None and hmac.compare_digest(
            _hashed(_bearer_token(authorization)), self._host_hash
        )

    async def identify(self, authorization: str) -> Caller:
        """The player behind an `authorization` header. Raises ApiError."""
        token = _bearer_token(authorization)
        if not token:
            message = 'this call needs the header "authorization: Bearer TOKEN"; CreateGuest gives a token'
            raise ApiError(Code.UNAUTHENTICATED, "TOKEN_MISSING", message)
        hashed, player = _hashed(token), token.partition(".")[0]
        profile = await self.profile(player)
        if profile is None or not any(hmac.compare_digest(hashed, known) for known in profile.token_hashes):
            raise ApiError(
                Code.UNAUTHENTICATED, "TOKEN_INVALID", "the token is neither a player's nor the host key"
            )
        if profile.banned:
            raise banned()
        return Caller(player)

    async def set_banned(self, player: str, is_banned: bool, follow_up: list[Job]) -> None:
        key = _key(player)
        while True:
            stored = await self._store.get(key) if _PLAYER_ID.fullmatch(player) else None
            if stored is None:
                raise ApiError(Code.NOT_FOUND, "UNKNOWN_PLAYER", f"there is no player {quoted(player)}")
            profile = Profile.model_validate_json(stored.value).model_copy(update={"banned": is_banned})
            commit = Commit(key.partition, expects={key.name: stored.version}, schedules=follow_up)
            commit.puts[key.name] = profile.model_dump_json().encode()
            try:
                await self._store.commit(commit)
            except Conflict:
                continue
            self._profiles[player] = profile
            return
