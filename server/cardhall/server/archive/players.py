"""Copies players into the archive, and removes the guests who never played."""

from dataclasses import dataclass

from cardhall.server.archive.database import Archive
from cardhall.server.archive.queue import ArchiveQueue, Item
from cardhall.server.archive.rows import DueGuest, Row, search_name
from cardhall.server.archive.sources import Write
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.players import Profile, profile_key
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import DAY, Settings
from cardhall.server.store import Commit, StoreClient, random_id

CLEAN_AT_ONCE = 200


def _columns(profile: Profile) -> Row:
    return {
        "name": profile.name,
        "search_name": search_name(profile.name),
        "user_id": profile.user or None,
        "create_time": profile.created_at or None,
        "banned": profile.banned,
        "silenced": profile.silenced,
        "deleted": profile.deleted,
    }


@dataclass
class PlayerSource:
    archive: Archive
    queue: ArchiveQueue
    store: StoreClient
    lists: TableLists
    erasure: Erasure
    settings: Settings
    kind: str = "player"
    prefix: str = "player:"

    def note(self, commit: Commit, player: str, before: Profile | None, after: Profile) -> None:
        """A change of tokens alone is not copied."""
        if before is None or _columns(before) != _columns(after):
            self.queue.note(commit, self.kind, player)

    async def adopt(self, name: str, value: bytes) -> None:
        await self.queue.add(Item(now_ms(), random_id(), self.kind, name))

    async def copy(self, subjects: list[str], write: Write) -> None:
        profiles = await gather([self.store.load(profile_key(each), Profile) for each in subjects])
        rows = [
            _columns(profile) | {"id": player, "check_time": self._check_time(profile)}
            for player, profile in zip(subjects, profiles, strict=True)
            if profile is not None
        ]
        await write(lambda db: db.players.put(rows))

    def _check_time(self, profile: Profile) -> int | None:
        """A day after a guest's last token has expired. Until then they are told that it has."""
        if profile.user or profile.deleted:
            return None
        last = max([profile.created_at, *(token.expires_at for token in profile.tokens)])
        return last + int(min(DAY, self.settings.token_lifetime) * 1000)

    async def clean_up(self, write: Write) -> bool:
        guests = await self.archive.read(lambda db: db.players.due_guests(now_ms(), CLEAN_AT_ONCE))
        times = dict(
            zip([guest.id for guest in guests], await gather(map(self._expire, guests)), strict=True)
        )
        if times:
            await write(lambda db: db.players.checked(times))
        return len(guests) == CLEAN_AT_ONCE

    async def _expire(self, guest: DueGuest) -> int | None:
        """Gives when to look again: None for never, and 0 if the guest is gone."""
        key, now = profile_key(guest.id), now_ms()
        commit = self.store.begin(key.partition)
        profile = await commit.load(key, Profile)
        if guest.has_played or profile is None:
            return None if guest.has_played else 0
        if (due := self._check_time(profile)) is None or due > now:
            return due
        if not (
            guest.is_mentioned or await self.lists.has_any(guest.id) or await self.erasure.has_any(guest.id)
        ):
            commit.deletes.append(key.name)
            if await self.store.commit(commit):
                return 0
        return now + int(min(self.settings.retention, self.settings.token_lifetime) * 1000)
