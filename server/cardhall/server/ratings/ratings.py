"""Keeps ratings. All of one game's share a partition, so a result moves them in one commit, and once."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product

from cardhall.engines.registry import all_games
from cardhall.server.archive.queue import ArchiveQueue
from cardhall.server.identity.players import Players
from cardhall.server.jobs import JobRun, kinds, request_batch
from cardhall.server.ratings.skill import Skill, after_match
from cardhall.server.runtime.limits import bad_page_token
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.store import Commit, Key, StoreClient, StoredModel, Transaction, partition_of
from cardhall.server.tables.keys import summary_key
from cardhall.v1 import table_pb2
from cardhall.v1.rating_service_pb2 import RatingChange

HISTORY = 1_000  # changes that are kept, for a player and game
ARCHIVED_AS = "rating"
BATCH = 50
MEETINGS_A_DAY = 5  # of two opponents, that count at tables which players make
DAY_MS = 86_400_000
_PAGE_TOKEN = re.compile(r"([0-9]{1,9})\.([0-9]{12}-[0-9a-f]+)")


class Result(StoredModel):
    """A rated match. Its record stays as long as the table, so that a second report changes nothing."""

    sides: list[list[str]]
    places: list[int]
    ended_at: int
    counted: bool = False  # it has been dealt with
    by_players: bool = False  # a player made the table, and so chose who meets
    too_often: bool = False  # it has moved no rating

    def pairs(self) -> list[str]:
        """Each two opponents, if their meetings are limited."""
        return [
            "-".join(sorted(pair))
            for sides in combinations(self.sides if self.by_players else [], 2)
            for pair in product(*sides)
        ]


def _partition(game: str) -> int:
    return partition_of(f"ratings:{game}")


def _key(game: str, kind: str, *subjects: object) -> Key:
    return Key(_partition(game), ":".join(map(str, (kind, game, *subjects))))


def _meeting(game: str, pair: str, table_id: str, result: Result) -> tuple[str, str]:
    """The index of the counted matches between two players, and this one's member there."""
    return _key(game, "met", pair).name, f"{result.ended_at:014}-{table_id}"


def skill_key(game: str, player: str) -> Key:
    return _key(game, "rating", player)


def change_key(game: str, player: str, number: int) -> Key:
    return _key(game, "change", player, number)


def sort_key(skill: Skill) -> int:
    """The best come first."""
    return 10**11 - round(skill.points * 1000)


def board_place(game: str, player: str, skill: Skill) -> tuple[str, str]:
    """The leaderboard's index, and the player's member there."""
    return _key(game, "leaders").name, f"{sort_key(skill):012}-{player}"


def page_token(passed: int, after: tuple[int, str]) -> str:
    """For the page that follows so many players, the last of whom has this sort key and id."""
    return f"{passed}.{after[0]:012}-{after[1]}"


def archive_subject(game: str, player: str, first: int, last: int) -> str:
    """Names a rating, and the numbers of the changes that are to be copied with it."""
    return f"{game}:{player}:{first}:{last}"


@dataclass
class Ratings:
    """Each finished table queues its result, and one job applies a game's queue in batches."""

    players: Players
    store: StoreClient
    metrics: Metrics
    queue: ArchiveQueue
    stay_ms: int  # of a result in the store, at least

    async def skill(self, game: str, player: str) -> Skill:
        return await self.store.load(skill_key(game, player), Skill) or Skill()

    async def history(self, game: str, player: str, before: int, size: int) -> tuple[list[RatingChange], int]:
        """The changes before a match's number, or the latest for 0, and the number to go on from."""
        matches = (await self.skill(game, player)).matches
        newest = min(matches, before - 1) if before else matches
        numbers = range(newest, max(0, matches - HISTORY), -1)
        found = await gather([self.store.get(change_key(game, player, n)) for n in numbers[:size]])
        changes = [RatingChange.FromString(stored.value) for stored in found if stored is not None]
        return changes, numbers[size - 1] if numbers[size:] else 0

    async def is_listed(self, game: str, player: str, skill: Skill) -> bool:
        member = board_place(game, player, skill)[1]
        return await self.store.members(_key(game, "leaders"), member[:-1], 1) == [member]

    async def result(self, game: str, table_id: str) -> Result | None:
        return await self.store.load(_key(game, "rated", table_id), Result)

    async def leaders(self, game: str, token: str, size: int) -> tuple[dict[int, str], str]:
        """A page of players by rank, and the token of the next."""
        parts = _PAGE_TOKEN.fullmatch(token)
        if token and parts is None:
            raise bad_page_token(token)
        passed, after = (int(parts[1]), parts[2]) if parts else (0, "")
        members = await self.store.members(_key(game, "leaders"), after, size + 1)
        ranks = {rank: member.partition("-")[2] for rank, member in enumerate(members[:size], passed + 1)}
        return ranks, f"{passed + size}.{members[size - 1]}" if members[size:] else ""

    async def report(self, table: table_pb2.Table) -> None:
        """Hand in a finished table. Safe to call twice."""
        if not table.rated or not table.result.places:
            return
        sides: dict[int, list[str]] = {}
        for seat in table.seats:
            sides.setdefault(seat.side, []).append(seat.player.id)
        ended_at, key = table.end_time.ToMilliseconds(), _key(table.game, "rated", table.id)
        result = Result(
            sides=list(sides.values()),
            places=[table.result.places[side] for side in sides],
            ended_at=ended_at,
            by_players=bool(table.creator),
        )
        commit = self.store.begin(key.partition)
        commit.create(key, result)
        commit.indexes.append((_key(table.game, "unrated").name, f"{ended_at:014}-{table.id}"))
        commit.schedules.append(kinds.EXPIRE_RESULT.at(ended_at + self.stay_ms, table.game, table.id))
        request_batch(commit, kinds.RATE_RESULTS, table.game)
        await self.store.commit(commit)

    async def unlist(self, player: str) -> None:
        """Take a player off the leaderboards."""

        async def decide(game: str, commit: Transaction) -> None:
            if skill := await commit.load(skill_key(game, player), Skill):
                commit.save(skill_key(game, player), skill)  # so that a batch under way reads again
                commit.unindexes.append(board_place(game, player, skill))
                self.queue.note(commit, ARCHIVED_AS, archive_subject(game, player, 1, 0))

        for game in all_games():
            await self.store.transact(_partition(game), partial(decide, game))

    async def rate_some(self, game: str) -> int | None:
        queue = _key(game, "unrated")
        members = await self.store.members(queue, "", BATCH)
        if not members:
            return None
        commit, ids = self.store.begin(queue.partition), [member.partition("-")[2] for member in members]
        commit.unindexes += [(queue.name, member) for member in members]
        loaded = await gather([commit.load(_key(game, "rated", each), Result) for each in ids])
        results: dict[str, Result] = {}
        for table_id, result in zip(ids, loaded, strict=True):
            if result is not None and not result.counted:
                result.counted = True
                result.too_often = not await self._add_meeting(commit, game, table_id, result)
                commit.save(_key(game, "rated", table_id), result)
                if not result.too_often:
                    results[table_id] = result
        await self._move_skills(commit, game, results)
        if await self.store.commit(commit):
            self.metrics.rated_matches.labels(game).inc(len(results))
        return now_ms()

    async def _add_meeting(self, commit: Commit, game: str, table_id: str, result: Result) -> bool:
        """False if two of its opponents have had their day's matches, those in the commit included."""
        places = [_meeting(game, pair, table_id, result) for pair in result.pairs()]
        since = f"{result.ended_at - DAY_MS:014}"
        for index, _ in places:
            stored = await self.store.members(Key(commit.partition, index), since, MEETINGS_A_DAY)
            if len(stored) + sum(name == index for name, _ in commit.indexes) >= MEETINGS_A_DAY:
                return False
        commit.indexes += places
        return True

    async def _move_skills(self, commit: Transaction, game: str, results: dict[str, Result]) -> None:
        players = list({player for result in results.values() for side in result.sides for player in side})
        loaded = await gather([commit.load(skill_key(game, each), Skill) for each in players])
        skills = {player: skill or Skill() for player, skill in zip(players, loaded, strict=True)}
        for table_id, result in results.items():
            moved = after_match([[skills[player] for player in side] for side in result.sides], result.places)
            for side, new_skills, place in zip(result.sides, moved, result.places, strict=True):
                for player, new in zip(side, new_skills, strict=True):
                    change = RatingChange(
                        table_id=table_id,
                        time=time_message(result.ended_at),
                        place=place,
                        before=round(skills[player].points),
                        after=round(new.points),
                        mu=new.mu,
                        sigma=new.sigma,
                    )
                    commit.puts[change_key(game, player, new.matches).name] = change.SerializeToString()
                    if new.matches > HISTORY and not self.queue.is_on:  # or else once it is copied
                        commit.deletes.append(change_key(game, player, new.matches - HISTORY).name)
                    skills[player] = new
        for player, old in zip(players, loaded, strict=True):
            commit.save(skill_key(game, player), skills[player])
            numbers = (old.matches + 1 if old else 1, skills[player].matches)
            self.queue.note(commit, ARCHIVED_AS, archive_subject(game, player, *numbers))
            listed = await self.players.can_play(player)
            place_now = board_place(game, player, skills[player])
            if listed:
                commit.indexes.append(place_now)
            if old is not None and (board_place(game, player, old) != place_now or not listed):
                commit.unindexes.append(board_place(game, player, old))

    async def expire_result(self, run: JobRun, game: str, table_id: str) -> None:
        result = await self.result(game, table_id)
        if result and result.by_players and now_ms() < result.ended_at + DAY_MS:
            await self.store.commit(run.again(result.ended_at + DAY_MS))
        elif (result and not result.counted) or await self.store.get(summary_key(table_id)) is not None:
            await self.store.commit(run.again(now_ms() + max(1_000, self.stay_ms // 30)))
        else:
            met = [_meeting(game, pair, table_id, result) for pair in result.pairs()] if result else []
            record = _key(game, "rated", table_id).name
            await self.store.commit(replace(run.ending(), deletes=[record], unindexes=met))
