"""Players' profiles: the only place in the store that holds a name."""

import re
from collections.abc import Callable, Iterable, Sequence

from cachetools import TTLCache

from cardhall.engines.errors import quoted
from cardhall.server.identity.changes import RecentChanges
from cardhall.server.runtime.errors import ApiError, not_found
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import (
    Commit,
    Job,
    Key,
    StoreClient,
    StoredModel,
    StoreUnavailable,
    Transaction,
    confirmed_reads,
    partition_of,
)
from cardhall.v1.table_pb2 import Player

CACHE_SECONDS = 5
LAST_KNOWN_SECONDS = 600
DELETED_NAME = "Deleted player"
PLAYER_ID = re.compile(r"[0-9a-f]{16}")


class Token(StoredModel):
    hash: str
    expires_at: int
    lifetime: int  # in milliseconds; 0 if it cannot be renewed


class Sanction(StoredModel):
    reason: str = ""
    at: int = 0
    until: int = 0  # 0 for never


class Profile(StoredModel):
    """A player's record. A deleted player's keeps only its sanctions, and the id is never used again."""

    name: str
    tokens: list[Token] = []
    user: str = ""  # the host's own id
    revoked_at: int = 0  # JWTs issued before this are refused
    banned: bool = False
    silenced: bool = False
    deleted: bool = False
    muted: list[str] = []
    created_at: int = 0  # 0 if the first release made it
    blocked: list[str] = []
    sanctions: dict[str, Sanction] = {}  # the terms of `banned` and `silenced`
    user_hash: str = ""  # once deleted, in the place of `user`


def user_hash(user: str) -> str:
    return digest("user", user)


def profile_key(player: str) -> Key:
    return Key(partition_of(player), f"player:{player}")


def no_such_player(player: str) -> ApiError:
    return not_found("UNKNOWN_PLAYER", f"there is no player {quoted(player)}")


class Players:
    """Reads profiles through a short cache, and changes them."""

    def __init__(self, store: StoreClient, changes: RecentChanges) -> None:
        self.on_rename: Callable[[set[str]], None] = lambda players: None
        # Gets the player, and the profile before and after. It may add to the commit.
        self.before_commit: Callable[[Commit, str, Profile | None, Profile], None] = lambda *change: None
        self._store = store
        self._changes = changes
        self._profiles: TTLCache[str, Profile] = TTLCache(100_000, CACHE_SECONDS)
        self._last_known: TTLCache[str, Profile] = TTLCache(100_000, LAST_KNOWN_SECONDS)

    async def create(self, player: str, profile: Profile, jobs: Sequence[Job] = ()) -> None:
        """Does nothing if the player exists."""
        key = profile_key(player)
        commit = self._store.begin(key.partition)
        profile = profile.model_copy(update={"created_at": now_ms()})
        commit.create(key, profile)
        commit.schedules += jobs
        self.before_commit(commit, player, None, profile)
        await self._store.commit(commit)

    async def profile(self, player: str) -> Profile | None:
        """The player's record, as it was a few seconds ago at most, or before its shard went away.

        Nothing can change it there meanwhile, and the player's clocks run on at tables on other shards.
        """
        profile = self._profiles.get(player)
        if profile is None and PLAYER_ID.fullmatch(player):
            try:
                profile = await self._load(player)
            except StoreUnavailable:
                if (profile := self._last_known.get(player)) is None:
                    raise
                self._profiles[player] = profile
            else:
                self._remember(player, profile)
        return profile

    async def latest(self, player: str) -> Profile | None:
        """As it is now. If its shard is away this fails, and leaves the cache for the player's own calls."""
        profile = await self._load(player) if PLAYER_ID.fullmatch(player) else None
        self.forget([player])
        self._remember(player, profile)
        return profile

    async def _load(self, player: str) -> Profile | None:
        with confirmed_reads(False):
            return await self._store.load(profile_key(player), Profile)

    def _remember(self, player: str, profile: Profile | None) -> None:
        if profile is not None:
            self._profiles[player] = self._last_known[player] = profile

    def forget(self, players: Iterable[str]) -> None:
        for player in players:
            self._profiles.pop(player, None)
            self._last_known.pop(player, None)

    async def existing(self, typed: str) -> str:
        """The id that a caller typed. Raises ApiError unless there is such a player."""
        player = typed.strip().lower()
        profile = await self.profile(player)
        if profile is None or profile.deleted:
            raise no_such_player(typed)
        return player

    async def can_play(self, player: str) -> bool:
        profile = await self.profile(player)
        return profile is not None and not profile.deleted and not profile.banned

    async def name(self, player: str) -> str:
        profile = await self.profile(player)
        return "" if profile is None else DELETED_NAME if profile.deleted else profile.name

    async def message(self, player: str) -> Player:
        return Player(id=player, name=await self.name(player))

    async def fill_names(self, *players: Player) -> None:
        for player in players:
            if player.id:
                player.name = await self.name(player.id)

    async def change(
        self,
        player: str,
        edit: Callable[[Profile], object],
        jobs: Sequence[Job] = (),
        tell: bool = True,
        even_deleted: bool = False,
    ) -> Profile:
        """Store what `edit` does to the profile. With `tell`, every node looks at its streams and names."""
        key = profile_key(player)

        async def decide(commit: Transaction) -> tuple[Profile, Profile]:
            before = await commit.load(key, Profile) if PLAYER_ID.fullmatch(player) else None
            if before is None or (before.deleted and not even_deleted):
                raise no_such_player(player)
            profile = before.model_copy(deep=True)
            edit(profile)
            if profile != before or jobs:
                commit.save(key, profile)
                commit.schedules += jobs
                self.before_commit(commit, player, before, profile)
                if tell:
                    self._changes.note(commit, player)
            return before, profile

        before, profile = await self._store.transact(key.partition, decide)
        self._remember(player, profile)
        if profile.name != before.name:
            self.on_rename({player})
        return profile
