"""Which player each of the host's users is."""

from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from cardhall.engines.errors import quoted
from cardhall.server.errors import ApiError, Code, invalid
from cardhall.server.identity.callers import unknown_token
from cardhall.server.limits import MAX_NAME_LENGTH
from cardhall.server.metered_store import MeteredStore
from cardhall.server.models import digest
from cardhall.server.players import CACHE_SECONDS, Players, Profile
from cardhall.server.store import Commit, Conflict, Key, Stored, partition_of, random_id
from cardhall.server.text import clean_name

MAX_USER_ID_LENGTH = 256


class Claims(NamedTuple):
    """What the host says of a user. Times are in milliseconds."""

    user: str
    name: str
    issued_at: int
    expires_at: int = 0


def clean_user_id(typed: str) -> str:
    user = typed.strip()
    if not 0 < len(user) <= MAX_USER_ID_LENGTH or not user.isprintable():
        message = f"userId is a line of 1 to {MAX_USER_ID_LENGTH} characters, unlike {quoted(typed)}"
        raise invalid("BAD_USER", message)
    return user


def _key(user: str) -> Key:
    """A record with the player's id. It is written before a new profile, and the first one stands."""
    hashed = digest("user", user)
    return Key(partition_of(hashed), f"user:{hashed}")


def _fit_name(name: str) -> str:
    """A user cannot mend what a JWT calls them, so an unfit name is no reason to turn them away."""
    try:
        return clean_name(name[:MAX_NAME_LENGTH], "Player")
    except (ApiError, UnicodeError):
        return "Player"


class Users:
    def __init__(self, store: MeteredStore, players: Players) -> None:
        self._store = store
        self._players = players
        self._known: TTLCache[str, str] = TTLCache(100_000, CACHE_SECONDS)

    async def find(self, user: str) -> str:
        """The user's latest player, who may be deleted; empty if there is none."""
        stored = await self._store.get(_key(user))
        return stored.value.decode() if stored else ""

    async def player_for(self, claims: Claims, fresh: bool = False) -> str:
        """The user's player, who is made if need be. Raises ApiError if the claims have been revoked."""
        player = "" if fresh else self._known.get(claims.user, "")
        profile = await self._players.profile(player)
        if profile is not None and not profile.deleted and claims.issued_at >= profile.revoked_at:
            return player
        player = self._known[claims.user] = await self._settle(claims, "")
        return player

    async def link(self, guest: str, claims: Claims) -> str:
        """Make the guest the user's player, unless there is one already. Gives whichever it is."""
        earlier = (await self._players.change(guest, lambda profile: None)).user
        if earlier not in ("", claims.user) and await self.find(earlier) == guest:
            raise _not_a_guest()

        await self._set_user(guest, earlier, claims.user)
        try:
            player = await self._settle(claims, guest)
        except ApiError:
            await self._set_user(guest, claims.user, "")
            raise
        if player != guest:
            await self._set_user(guest, claims.user, "")
        return player

    async def _set_user(self, player: str, before: str, after: str) -> None:
        def edit(profile: Profile) -> None:
            if profile.user not in (before, after):
                raise _not_a_guest()
            profile.user = after

        await self._players.change(player, edit)

    async def _settle(self, claims: Claims, guest: str) -> str:
        key = _key(claims.user)
        while True:
            stored = await self._store.get(key)
            player = stored.value.decode() if stored else ""
            self._players.forget([player])
            profile = await self._players.profile(player)
            if profile is not None and claims.issued_at < profile.revoked_at:
                raise unknown_token()
            if profile is not None and not profile.deleted:
                return player
            if player and profile is None:
                await self._players.create(player, Profile(name=_fit_name(claims.name), user=claims.user))
            elif guest and guest == player:  # deleted just now
                raise unknown_token()
            else:
                await self._claim(key, stored, guest or random_id())

    async def _claim(self, key: Key, stored: Stored | None, player: str) -> None:
        commit = Commit(
            key.partition, expects={key.name: stored and stored.version}, puts={key.name: player.encode()}
        )
        with suppress(Conflict):
            await self._store.commit(commit)


def _not_a_guest() -> ApiError:
    return ApiError(Code.FAILED_PRECONDITION, "NOT_A_GUEST", "this player is another user already")
