"""Copies ratings and their changes into the archive. The store stays their authority."""

from dataclasses import dataclass

from cardhall.server.archive.queue import Item
from cardhall.server.archive.rows import Row
from cardhall.server.archive.sources import Write
from cardhall.server.ratings.ratings import (
    ARCHIVED_AS,
    HISTORY,
    Ratings,
    archive_subject,
    change_key,
    skill_key,
    sort_key,
)
from cardhall.server.ratings.skill import Skill
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Commit, random_id
from cardhall.v1.rating_service_pb2 import RatingChange


@dataclass
class RatingSource:
    ratings: Ratings
    kind: str = ARCHIVED_AS
    prefix: str = "rating:"

    async def adopt(self, name: str, value: bytes) -> None:
        (game, player), last = name.split(":"), Skill.from_stored(value).matches
        subject = archive_subject(game, player, max(1, last - HISTORY + 1), last)
        await self.ratings.queue.add(Item(now_ms(), random_id(), self.kind, subject))

    async def copy(self, subjects: list[str], write: Write) -> None:
        numbers: dict[tuple[str, str], set[int]] = {}
        for game, player, first, last in (subject.split(":") for subject in subjects):
            numbers.setdefault((game, player), set()).update(range(int(first), int(last) + 1))
        changes = [row for whose, each in numbers.items() for row in await self._changes(*whose, [*each])]
        rows = await gather([self._rating(*whose) for whose in numbers])
        await write(lambda db: db.ratings.put([row for row in rows if row["matches"]], changes))
        for (game, player), copied in numbers.items():
            if old := [change_key(game, player, n - HISTORY).name for n in copied if n > HISTORY]:
                await self.ratings.store.commit(Commit(skill_key(game, player).partition, deletes=old))

    async def _rating(self, game: str, player: str) -> Row:
        skill = await self.ratings.skill(game, player)
        return {
            "player_id": player,
            "game": game,
            "rating": round(skill.points),
            "sort_key": sort_key(skill) if await self.ratings.is_listed(game, player, skill) else None,
            **skill.model_dump(include={"mu", "sigma", "matches", "wins"}),
        }

    async def _changes(self, game: str, player: str, numbers: list[int]) -> list[Row]:
        found = await gather([self.ratings.store.get(change_key(game, player, n)) for n in numbers])
        changes = {
            n: RatingChange.FromString(each.value) for n, each in zip(numbers, found, strict=True) if each
        }
        return [
            {
                "player_id": player,
                "game": game,
                "number": number,
                "match_id": change.table_id,
                "time": change.time.ToMilliseconds(),
                "place": change.place,
                "rating_before": change.before,
                "rating_after": change.after,
            }
            for number, change in changes.items()
        ]
