"""Each player's tables. A table is put on a player's shelf before they sit, so readers check each one."""

import asyncio
import re
from contextlib import suppress

from cardhall.server.due import WORK, DueWork
from cardhall.server.limits import bad_page_token, too_many
from cardhall.server.metered_store import MeteredStore, now_ms
from cardhall.server.players import Players
from cardhall.server.settings import Settings
from cardhall.server.store import Claim, Commit, Conflict, Job, Key, partition_of
from cardhall.server.tables.keys import summary_key
from cardhall.v1 import table_pb2

SETTLING_MS = 60_000  # by then, a seat or a table that a shelf was told of exists or never will
SEAT_CHECK_MS = 5_000  # by then, a primary that is being replaced takes no more writes
RECHECK_MS = 86_400_000
_END_OF_TIME = 10**14
_MEMBER = re.compile(r"[0-9]{14}-[0-9a-f]+")


def live_key(player: str) -> Key:
    """The index of the player's unfinished tables, and the topic that tells of new ones."""
    return Key(partition_of(player), f"live:{player}")


def _all_key(player: str) -> Key:
    return Key(partition_of(player), f"tables:{player}")


def _link_key(player: str, table_id: str) -> Key:
    """A record that holds the table's member in both indexes. Its version guards the tidying."""
    return Key(partition_of(player), f"link:{player}:{table_id}")


def _table_id(member: str) -> str:
    return member.partition("-")[2]


def involved(summary: table_pb2.Table) -> set[str]:
    return {summary.creator, *(seat.player.id for seat in summary.seats)} - {""}


def seat_check(player: str, table_id: str, sat_at: int) -> Job:
    """A job in the table's partition, since a failover may lose the shelf's entry and keep the seat."""
    return Job(WORK, f"seat:{player}:{table_id}", sat_at + SEAT_CHECK_MS)


class Shelves:
    def __init__(self, store: MeteredStore, due: DueWork, players: Players, settings: Settings) -> None:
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

    async def with_names(self, summary: table_pb2.Table) -> table_pb2.Table:
        for seat in summary.seats:
            if seat.HasField("player"):
                seat.player.name = await self._players.name(seat.player.id)
        return summary

    async def put(self, player: str, table_id: str, limited: bool = True) -> None:
        live, link, now = live_key(player), _link_key(player, table_id), now_ms()
        while True:
            stored, tables = await asyncio.gather(self._store.get(link), self._store.count(live))
            if limited and stored is None and tables >= self._settings.max_tables_per_player:
                raise too_many(
                    "TOO_MANY_TABLES", "live tables for one player", self._settings.max_tables_per_player
                )
            member = (
                stored.value.decode() if stored else f"{_END_OF_TIME - now:014}-{table_id}"
            )  # newest first
            commit = Commit(
                live.partition,
                expects={link.name: stored and stored.version},
                puts={link.name: member.encode()},
                indexes=[(live.name, member), (_all_key(player).name, member)],
                schedules=[Job(WORK, f"shelf:{player}:{table_id}", now + SETTLING_MS)],
                notifies=[live.name],
            )
            try:
                return await self._due.commit(commit)
            except Conflict:
                continue

    async def live_ids(self, player: str) -> list[str]:
        return [_table_id(member) for member in await self._store.all_members(live_key(player))]

    async def page(
        self, player: str, token: str, size: int, live_only: bool
    ) -> tuple[list[table_pb2.Table], str]:
        if token and not _MEMBER.fullmatch(token):
            raise bad_page_token(token)
        members = await self._store.members(
            live_key(player) if live_only else _all_key(player), token, size + 1
        )
        found = await asyncio.gather(*[self.summary(_table_id(member)) for member in members[:size]])
        tables = [
            await self.with_names(summary)
            for summary in found
            if summary is not None and player in involved(summary)
            if not (live_only and summary.HasField("result"))
        ]
        return tables, members[size - 1] if len(members) > size else ""

    async def _restore(self, subject: str, claim: Claim | None) -> None:
        player, _, table_id = subject.partition(":")
        if await self._store.get(_link_key(player, table_id)) is None:
            summary = await self.summary(table_id)
            if summary is not None and player in involved(summary) and not summary.HasField("result"):
                await self.put(player, table_id, limited=False)
        await self._due.commit(Commit(partition_of(table_id), cancels=[seat_check(player, table_id, 0)[:2]]))

    async def _tidy_when_due(self, subject: str, claim: Claim | None) -> None:
        player, _, table_id = subject.partition(":")
        await self.tidy(player, table_id)

    async def tidy(self, player: str, table_id: str) -> None:
        """Make the shelf agree with the table, and say when to look again."""
        link, live, job = _link_key(player, table_id), live_key(player), f"shelf:{player}:{table_id}"
        stored = await self._store.get(link)
        summary = await self.summary(table_id)
        commit = Commit(link.partition, expects={link.name: stored and stored.version})
        member = stored.value.decode() if stored else ""
        kept_until = now_ms() + RECHECK_MS
        if summary is not None and summary.HasField("result"):
            kept_until = summary.end_time.ToMilliseconds() + int(self._settings.retention * 1000)
        if stored is None or summary is None or player not in involved(summary) or kept_until <= now_ms():
            commit.unindexes += [(live.name, member), (_all_key(player).name, member)]
            commit.deletes.append(link.name)
            commit.cancels.append((WORK, job))
        else:
            (commit.unindexes if summary.HasField("result") else commit.indexes).append((live.name, member))
            commit.schedules.append(Job(WORK, job, kept_until))
        with suppress(Conflict):  # it was put again, which set the job anew
            await self._due.commit(commit)
