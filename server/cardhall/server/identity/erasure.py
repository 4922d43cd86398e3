"""Deletes players, and keeps track of where they have left their name or their words."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from cardhall.server.identity.players import CACHE_SECONDS, Players, Profile, user_hash
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Job, Key, StoreClient, partition_of


class Place(Protocol):
    """A kind of thing that can hold a trace of a player: a table's chat, a tournament."""

    async def exists(self, subject: str) -> bool: ...

    async def erase(self, subject: str, player: str) -> None:
        """Safe to run twice."""

    async def expel(self, subject: str, player: str) -> None:
        """End it, if the player began it. After a ban too, and safe to run twice."""


def _traces_key(player: str) -> Key:
    return Key(partition_of(player), f"traces:{player}")


def expulsion(player: str) -> Job:
    """By the time that it is due every node refuses the player, so no seat can be taken after it."""
    return kinds.EXPEL_PLAYER.at(now_ms() + CACHE_SECONDS * 1000, player)


class Erasure:
    """Takes banned and deleted players out of everything."""

    def __init__(self, players: Players, store: StoreClient, settings: Settings) -> None:
        self.places: dict[str, Place] = {}
        self.on_expel: list[Callable[[str], Awaitable[None]]] = []  # after a ban too; each safe to run twice
        self._players = players
        self._store = store
        self._check_after_ms = settings.late_job_ms

    async def trace(self, player: str, kind: str, subject: str) -> None:
        """Call this before the player leaves anything there."""
        index, member = _traces_key(player), f"{kind}:{subject}"
        check = kinds.CHECK_TRACE.at(now_ms() + self._check_after_ms, player, kind, subject)
        await self._store.commit(Commit(index.partition, indexes=[(index.name, member)], schedules=[check]))

    async def has_any(self, player: str) -> bool:
        return bool(await self._store.count(_traces_key(player)))

    async def traced(self, player: str, kind: str, after: str, limit: int) -> list[str]:
        """The subjects of one kind where the player has been, in the order of their ids."""
        members = await self._store.members(_traces_key(player), f"{kind}:{after}", limit)
        return [member.partition(":")[2] for member in members if member.startswith(f"{kind}:")]

    async def delete(self, player: str, at: int) -> None:
        def empty(profile: Profile) -> None:
            hashed, revoked_at = profile.user and user_hash(profile.user), max(at, profile.revoked_at)
            for field, value in Profile(name="", deleted=True, revoked_at=revoked_at, user_hash=hashed):
                if field not in ("banned", "silenced", "sanctions"):
                    setattr(profile, field, value)

        profile = await self._players.latest(player)
        if profile is None or not profile.deleted:
            await self._players.change(player, empty, [expulsion(player)])

    async def expel(self, run: JobRun, player: str) -> None:
        profile = await self._players.latest(player) or Profile(name="")
        if profile.banned or profile.deleted:
            for step in self.on_expel:
                await step(player)
            for member in await self._store.all_members(_traces_key(player)):
                kind, _, subject = member.partition(":")
                await self.places[kind].expel(subject, player)
                if profile.deleted:
                    await self.places[kind].erase(subject, player)
                    await self._store.commit(self._without(player, kind, subject))
        await self._store.commit(run.ending())

    async def check_trace(self, run: JobRun, player: str, kind: str, subject: str) -> None:
        if await self.places[kind].exists(subject):
            await self.trace(player, kind, subject)
        else:
            await self._store.commit(self._without(player, kind, subject))

    def _without(self, player: str, kind: str, subject: str) -> Commit:
        index, check = _traces_key(player), kinds.CHECK_TRACE.of(player, kind, subject)
        return Commit(index.partition, unindexes=[(index.name, f"{kind}:{subject}")], cancels=[check])
