"""Which player each of the host's users is."""

from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from cardhall.engines.errors import quoted
from cardhall.server.identity import sanctions
from cardhall.server.identity.callers import unknown_token
from cardhall.server.identity.players import CACHE_SECONDS, Players, Profile, user_hash
from cardhall.server.runtime.errors import ApiError, invalid, not_now
from cardhall.server.runtime.limits import MAX_NAME_LENGTH
from cardhall.server.runtime.text import clean_name
from cardhall.server.store import Commit, Key, StoreClient, Stored, partition_of, random_id

MAX_USER_ID_LENGTH = 256
_TAKEN = "this player is another user already"


class Claims(NamedTuple):
    """What the host says of a user. Times are in milliseconds."""

    user: str
    name: str
    issued_at: int | None  # None in a call of the host's own, which no revocation concerns
    expires_at: int = 0

    def predate(self, revoked_at: int) -> bool:
        return self.issued_at is not None and self.issued_at < revoked_at


class _Known(NamedTuple):
    """A user's player, as cached."""

    player: str = ""
    deleted_at: int = 0  # of the user's player before this one


def clean_user_id(typed: str) -> str:
    user = typed.strip()
    if not 0 < len(user) <= MAX_USER_ID_LENGTH or not user.isprintable():
        message = f"userId is a line of 1 to {MAX_USER_ID_LENGTH} characters, unlike {quoted(typed)}"
        raise invalid("BAD_USER", message)
    return user


def _key(user: str) -> Key:
    """A record with the player's id. It is written before a new profile, and the first one stands."""
    return _key_by_hash(user_hash(user))


def _key_by_hash(hashed: str) -> Key:
    return Key(partition_of(hashed), f"user:{hashed}")


def _deletion_key(user: str) -> Key:
    """A record with `revoked_at` of the user's last deleted player, which holds for the next player too."""
    key = _key(user)
    return Key(key.partition, f"deleted-{key.name}")


def _earlier_key(user: str) -> Key:
    """A record with the id of the user's last deleted player, whose sanctions the next one inherits."""
    key = _key(user)
    return Key(key.partition, f"earlier-{key.name}")


def _fit_name(name: str) -> str:
    """A user cannot mend what a JWT calls them, so an unfit name is no reason to turn them away."""
    try:
        return clean_name(name[:MAX_NAME_LENGTH], "Player")
    except (ApiError, UnicodeError):
        return "Player"


class Users:
    """Maps the host's user ids to players, and makes a player at a user's first call."""

    def __init__(self, store: StoreClient, players: Players) -> None:
        self._store = store
        self._players = players
        self._known: TTLCache[str, _Known] = TTLCache(100_000, CACHE_SECONDS)

    async def find(self, user: str) -> str:
        """The user's latest player, who may be deleted; empty if there is none."""
        return await self.find_by_hash(user_hash(user))

    async def find_by_hash(self, hashed: str) -> str:
        return await self._player_in(_key_by_hash(hashed))

    async def _player_in(self, key: Key) -> str:
        stored = await self._store.get(key)
        return stored.value.decode() if stored else ""

    async def player_for(self, claims: Claims, fresh: bool = False) -> str:
        """The user's player, who is made if need be. Raises ApiError if the claims have been revoked."""
        known = _Known() if fresh else self._known.get(claims.user, _Known())
        profile = await self._players.profile(known.player)
        if profile is None or profile.deleted or claims.predate(max(profile.revoked_at, known.deleted_at)):
            known = self._known[claims.user] = await self._settle(claims, "")
        return known.player

    async def link(self, guest: str, claims: Claims) -> str:
        """Make the guest the user's player, unless there is one already. Gives whichever it is."""
        earlier = (await self._players.change(guest, lambda profile: None)).user
        if earlier not in ("", claims.user) and await self.find(earlier) == guest:
            raise not_now("NOT_A_GUEST", _TAKEN)

        await self._set_user(guest, earlier, claims.user)
        try:
            player = (await self._settle(claims, guest)).player
        except ApiError:
            await self._set_user(guest, claims.user, "")
            raise
        if player != guest:
            await self._set_user(guest, claims.user, "")
        return player

    async def _set_user(self, player: str, before: str, after: str) -> None:
        def edit(profile: Profile) -> None:
            if profile.user not in (before, after):
                raise not_now("NOT_A_GUEST", _TAKEN)
            profile.user = after

        await self._players.change(player, edit)

    async def _settle(self, claims: Claims, guest: str) -> _Known:
        key = _key(claims.user)
        while True:
            stored = await self._store.get(key)
            player = stored.value.decode() if stored else ""
            deletion = await self._store.get(_deletion_key(claims.user))
            deleted_at = int(deletion.value) if deletion else 0
            profile = await self._players.latest(player)
            revoked_at = max(deleted_at, profile.revoked_at if profile else 0)
            if claims.predate(revoked_at):
                raise unknown_token()
            if profile is not None and not profile.deleted:
                return _Known(player, deleted_at)
            if player and profile is None:
                await self._create(player, claims)
            elif guest and guest == player:  # deleted just now
                raise unknown_token()
            else:
                if guest and profile is not None:
                    inherit = partial(sanctions.inherit, earlier=profile)
                    await self._players.change(guest, inherit, sanctions.inherited_jobs(guest, profile))
                await self._claim(claims.user, stored, guest or random_id(), revoked_at)

    async def _create(self, player: str, claims: Claims) -> None:
        profile = Profile(name=_fit_name(claims.name), user=claims.user)
        earlier = await self._players.latest(await self._player_in(_earlier_key(claims.user)))
        if earlier is not None:
            sanctions.inherit(profile, earlier)
        await self._players.create(player, profile, sanctions.inherited_jobs(player, profile))

    async def _claim(self, user: str, stored: Stored | None, player: str, deleted_at: int) -> None:
        key = _key(user)
        commit = Commit(
            key.partition, expects={key.name: stored and stored.version}, puts={key.name: player.encode()}
        )
        if stored is not None:
            commit.puts[_earlier_key(user).name] = stored.value
        if deleted_at:
            commit.puts[_deletion_key(user).name] = b"%d" % deleted_at
        await self._store.commit(commit)
