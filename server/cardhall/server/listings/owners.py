"""The tables of each player, and of each label. Either is a shelf's owner.

A table is put on a shelf before the player sits or the table exists, so readers check each one.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cardhall.server.identity.players import Players
from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.listings.public import check_page_token, member_for, table_in
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Claim, Commit, Conflict, Job, Key, partition_of
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.entries import Created, read_entry
from cardhall.server.tables.keys import clean_table_id, log_key, no_such_table, summary_key
from cardhall.v1 import table_pb2

SETTLING_MS = 60_000  # by then, a seat or a table that a shelf was told of exists or never will
SEAT_CHECK_MS = 5_000  # by then, a primary that is being replaced takes no more writes
RECHECK_MS = 86_400_000


def live_key(owner: str) -> Key:
    """The index of the owner's unfinished tables, and the topic that tells of new ones."""
    return Key(partition_of(owner), f"live:{owner}")


def _all_key(owner: str) -> Key:
    return Key(partition_of(owner), f"tables:{owner}")


def _link_key(owner: str, table_id: str) -> Key:
    """A record that holds the table's member in both indexes. Its version guards the tidying."""
    return Key(partition_of(owner), f"link:{owner}:{table_id}")


def label_owner(label: str) -> str:
    return f"label-{digest('label', label, length=32)}"


def involved(summary: table_pb2.Table) -> set[str]:
    """The owners of the lists on which the table belongs."""
    players = {player.id for seat in summary.seats for player in (seat.player, seat.next_player)}
    return {summary.creator, *players} - {""} | set(map(label_owner, summary.labels))


def seat_check(owner: str, table_id: str, sat_at: int) -> Job:
    """A job in the table's partition, since a failover may lose the shelf's entry and keep the seat."""
    return Job(WORK, f"seat:{owner}:{table_id}", sat_at + SEAT_CHECK_MS)


class TableLists:
    def __init__(self, store: StoreClient, due: JobRunner, players: Players, settings: Settings) -> None:
        self._store = store
        self._due = due
        self._players = players
        self._settings = settings
        due.handlers["shelf"] = self._tidy_when_due
        due.handlers["seat"] = self._restore

    async def summary(self, table_id: str) -> table_pb2.Table | None:
        """A table's settings, seats and result, without names and without a replay."""
        stored = await self._store.get(summary_key(table_id))
        return None if stored is None else table_pb2.Table.FromString(stored.value)

    async def existing(self, typed_id: str) -> table_pb2.Table:
        summary = await self.summary(clean_table_id(typed_id))
        if summary is None:
            raise no_such_table(typed_id)
        return summary

    async def created(self, table_id: str) -> Created:
        """The first entry of the table's log, which holds its secrets."""
        for entry in await self._store.read(log_key(table_id), 0, 1):
            if isinstance(created := read_entry(entry.data), Created):
                return created
        raise no_such_table(table_id)

    async def with_names(self, summary: table_pb2.Table) -> table_pb2.Table:
        seated = [
            each for seat in summary.seats for each in (seat.player, seat.reserved_for, seat.next_player)
        ]
        for player in [*seated, *summary.declined]:
            if player.id:
                player.name = await self._players.name(player.id)
        return summary

    async def named(
        self, members: list[str], fits: Callable[[table_pb2.Table], bool]
    ) -> list[table_pb2.Table]:
        """The tables behind an index's members, less those that are gone or do not fit."""
        found = await asyncio.gather(*[self.summary(table_in(member)) for member in members])
        return await asyncio.gather(*[self.with_names(each) for each in found if each and fits(each)])

    async def put(self, owner: str, table_id: str, limited: bool = True) -> None:
        live, link, now = live_key(owner), _link_key(owner, table_id), now_ms()
        while True:
            stored, tables = await asyncio.gather(self._store.get(link), self._store.count(live))
            if limited and stored is None and tables >= self._settings.max_tables_per_player:
                raise too_many(
                    "TOO_MANY_TABLES", "live tables for one player", self._settings.max_tables_per_player
                )
            member = stored.value.decode() if stored else member_for(now, table_id)
            commit = Commit(
                live.partition,
                expects={link.name: stored and stored.version},
                puts={link.name: member.encode()},
                indexes=[(live.name, member), (_all_key(owner).name, member)],
                schedules=[Job(WORK, f"shelf:{owner}:{table_id}", now + SETTLING_MS)],
                notifies=[live.name],
            )
            try:
                return await self._due.commit(commit)
            except Conflict:
                continue

    async def live_ids(self, owner: str) -> list[str]:
        return [table_in(member) for member in await self._store.all_members(live_key(owner))]

    async def ids_since(self, owner: str, since: int) -> list[str]:
        """The tables put on the shelf since then, finished or not."""
        last, members = member_for(since - 1, ""), [""]
        while members[-1] < last and (chunk := await self._store.members(_all_key(owner), members[-1], 50)):
            members += chunk
        return [table_in(member) for member in members[1:] if member < last]

    async def page(
        self,
        owner: str,
        token: str,
        size: int,
        live_only: bool,
        fits: Callable[[table_pb2.Table], bool] = lambda summary: True,
    ) -> tuple[list[table_pb2.Table], str]:
        def belongs(summary: table_pb2.Table) -> bool:
            return owner in involved(summary) and not (live_only and summary.HasField("result"))

        index = live_key(owner) if live_only else _all_key(owner)
        members = await self._store.members(index, check_page_token(token), size + 1)
        tables = await self.named(members[:size], lambda summary: belongs(summary) and fits(summary))
        return tables, members[size - 1] if len(members) > size else ""

    async def _restore(self, subject: str, claim: Claim | None) -> None:
        owner, _, table_id = subject.partition(":")
        if await self._store.get(_link_key(owner, table_id)) is None:
            summary = await self.summary(table_id)
            if summary is not None and owner in involved(summary) and not summary.HasField("result"):
                await self.put(owner, table_id, limited=False)
        await self._due.commit(Commit(partition_of(table_id), cancels=[seat_check(owner, table_id, 0)[:2]]))

    async def _tidy_when_due(self, subject: str, claim: Claim | None) -> None:
        owner, _, table_id = subject.partition(":")
        await self.tidy(owner, table_id)

    async def tidy(self, owner: str, table_id: str) -> None:
        """Make the shelf agree with the table, and say when to look again."""
        link, live, job = _link_key(owner, table_id), live_key(owner), f"shelf:{owner}:{table_id}"
        stored = await self._store.get(link)
        summary = await self.summary(table_id)
        commit = Commit(link.partition, expects={link.name: stored and stored.version})
        member = stored.value.decode() if stored else ""
        kept_until = now_ms() + RECHECK_MS
        if summary is not None and summary.HasField("result"):
            kept_until = summary.end_time.ToMilliseconds() + int(self._settings.retention * 1000)
        if stored is None or summary is None or owner not in involved(summary) or kept_until <= now_ms():
            commit.unindexes += [(live.name, member), (_all_key(owner).name, member)]
            commit.deletes.append(link.name)
            commit.cancels.append((WORK, job))
        else:
            (commit.unindexes if summary.HasField("result") else commit.indexes).append((live.name, member))
            commit.schedules.append(Job(WORK, job, kept_until))
        with suppress(Conflict):  # it was put again, which set the job anew
            await self._due.commit(commit)
