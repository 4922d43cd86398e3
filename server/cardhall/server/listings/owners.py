"""The tables of each player, and of each label. Either is the owner of a list.

A list is in its owner's partition, so it cannot change in the table's commit. A table is put on it before
the player sits or the table exists. So readers check each table, and a job tidies the list afterwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from cardhall.server.jobs import JobRun, kinds
from cardhall.server.listings.allowances import Allowances
from cardhall.server.listings.paging import (
    Filter,
    check_page_token,
    id_in,
    member_for,
    page_of_tables,
    parts_of,
)
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Key, StoreClient, Transaction, partition_of
from cardhall.server.tables import decisions
from cardhall.server.tables.commits import TableChange
from cardhall.server.tables.entries import Created, Sat
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.v1 import table_pb2

SETTLING_MS = 60_000  # by then, a seat or a table that a list was told of exists or never will
SEAT_CHECK_MS = 5_000  # by then, a primary that is being replaced takes no more writes
RECHECK_MS = 86_400_000


def live_key(owner: str) -> Key:
    """The index of the owner's unfinished tables, and the topic that tells of new ones."""
    return Key(partition_of(owner), f"live:{owner}")


def _boards_key(player: str) -> Key:
    """The index of those live tables that belong to tournaments, and so count against their organisers."""
    return Key(partition_of(player), f"live-boards:{player}")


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


def schedule_list_checks(commit: Commit, change: TableChange) -> None:
    """The jobs are in the table's partition, since a failover may lose a list's entry and keep the seat."""
    table = change.table
    for entry in change.entries if change.new_summary else ():
        owners = [entry.player] if isinstance(entry, Sat) else []
        owners += map(label_owner, entry.labels) if isinstance(entry, Created) else []
        commit.schedules += [
            kinds.RESTORE_LIST.at(entry.at + SEAT_CHECK_MS, each, table.id) for each in owners
        ]
    if change.new_summary and table.result is not None:
        commit.cancels += [kinds.RESTORE_LIST.of(player, table.id) for player in table.players if player]


class ArchivedLists(Protocol):
    async def listed(self, owner: str, after: str, limit: int) -> dict[str, table_pb2.Table]:
        """A page of the owner's archived tables, by their members."""


@dataclass
class TableLists:
    """Puts tables on their owners' lists, reads the lists, and tidies them."""

    writer: TableWriter
    summaries: Summaries  # of the tables in the store
    all_summaries: Summaries
    archived: ArchivedLists
    allowances: Allowances
    store: StoreClient
    settings: Settings

    async def create_table(self, table_id: str, created: Created, players: Sequence[str] = ()) -> bool:
        """Put a table on its lists and make it, with these players seated. False if it exists."""
        if created.creator:
            await self.put_within_limit(created.creator, table_id)
        for owner in [*map(label_owner, created.labels), *filter(None, players)]:
            await self._put(owner, table_id, of_tournament=created.board is not None)
        return await self.writer.create(table_id, created, players)

    async def room(self, player: str) -> int:
        """The player's limit, less the tables that they created or chose to sit at."""
        live = await self.store.count(live_key(player))
        return self.settings.max_tables_per_player - live + await self.store.count(_boards_key(player))

    async def check_room(self, player: str, needed: int = 1) -> None:
        if await self.room(player) - await self.allowances.tables_claimed(player) < needed:
            raise self.too_many_tables()

    def too_many_tables(self) -> ApiError:
        most = self.settings.max_tables_per_player
        return too_many("TOO_MANY_TABLES", "live tables for one player, with their tournaments'", most)

    async def put_within_limit(self, player: str, table_id: str) -> None:
        """It counts after it has written, so that calls on several nodes cannot all take the last place."""
        if await self._put(player, table_id):
            try:
                await self.check_room(player, needed=0)
            except ApiError:
                await self.tidy(player, table_id)
                raise

    async def _put(self, owner: str, table_id: str, of_tournament: bool = False) -> bool:
        """False if the table was on the list already."""
        live, link, now = live_key(owner), _link_key(owner, table_id), now_ms()
        indexes = [live, _all_key(owner), *[_boards_key(owner)] * of_tournament]

        async def decide(commit: Transaction) -> bool:
            stored = await commit.get(link)
            member = stored.decode() if stored else member_for(now, table_id)
            commit.puts[link.name] = member.encode()
            commit.indexes += [(index.name, member) for index in indexes]
            commit.schedules.append(kinds.TIDY_LIST.at(now + SETTLING_MS, owner, table_id))
            commit.notifies.append(live.name)
            return stored is None

        return await self.store.transact(live.partition, decide)

    async def live_ids(self, owner: str) -> list[str]:
        return [id_in(member) for member in await self.store.all_members(live_key(owner))]

    async def has_any(self, owner: str) -> bool:
        return bool(await self.store.count(_all_key(owner)))

    async def positions(self, summary: table_pb2.Table) -> dict[str, int]:
        """The sort key of a table on each of its lists, which it keeps in the archive."""
        as_created = member_for(summary.create_time.ToMilliseconds(), summary.id)
        links = {owner: await self.store.get(_link_key(owner, summary.id)) for owner in involved(summary)}
        return {who: parts_of(link.value.decode() if link else as_created)[0] for who, link in links.items()}

    async def ids_since(self, owner: str, since: int) -> list[str]:
        """The tables put on the list since then, finished or not."""
        last, members = member_for(since - 1, ""), [""]
        while members[-1] < last and (chunk := await self.store.members(_all_key(owner), members[-1], 50)):
            members += chunk
        return [id_in(member) for member in members[1:] if member < last]

    async def page(
        self, owner: str, token: str, size: int, live_only: bool, fits: Filter = lambda summary: True
    ) -> tuple[list[table_pb2.Table], str]:
        def belongs(summary: table_pb2.Table) -> bool:
            return owner in involved(summary) and not (live_only and summary.HasField("result"))

        index = live_key(owner) if live_only else _all_key(owner)
        members = await self.store.members(index, check_page_token(token), size + 1)
        archived = {} if live_only else await self.archived.listed(owner, token, size + 1)
        return await page_of_tables(
            self.summaries if live_only else self.all_summaries,
            sorted({*members, *archived}),
            size,
            lambda each: belongs(each) and fits(each),
            archived,
        )

    async def expel(self, player: str) -> None:
        for table_id in await self.live_ids(player):
            if await self.summaries.find(table_id) is not None:
                await self.writer.change(table_id, partial(decisions.expel, player=player), no_answer)

    async def restore(self, run: JobRun, owner: str, table_id: str) -> None:
        if await self.store.get(_link_key(owner, table_id)) is None:
            summary = await self.summaries.find(table_id)
            if summary is not None and owner in involved(summary) and not summary.HasField("result"):
                await self._put(owner, table_id, of_tournament=summary.HasField("board"))
        await self.store.commit(run.ending())

    async def tidy_all(self, summary: table_pb2.Table) -> None:
        await gather([self.tidy(owner, summary.id) for owner in involved(summary)])

    async def tidy(self, owner: str, table_id: str) -> None:
        """Make the list agree with the store, and say when to look again. An archive has lists of its own."""
        link, live = _link_key(owner, table_id), live_key(owner)
        commit = self.store.begin(link.partition)
        member = (await commit.get(link) or b"").decode()
        summary, kept_until = await self.summaries.find(table_id), now_ms() + RECHECK_MS
        if summary is not None and summary.HasField("result") and not self.settings.archive_url:
            kept_until = summary.end_time.ToMilliseconds() + int(self.settings.retention * 1000)
        if not member or summary is None or owner not in involved(summary) or kept_until <= now_ms():
            commit.unindexes += [
                (index.name, member) for index in (live, _all_key(owner), _boards_key(owner))
            ]
            commit.deletes.append(link.name)
            commit.cancels.append(kinds.TIDY_LIST.of(owner, table_id))
        else:
            if summary.HasField("result"):
                commit.unindexes += [(live.name, member), (_boards_key(owner).name, member)]
            else:
                commit.indexes.append((live.name, member))
            commit.schedules.append(kinds.TIDY_LIST.at(kept_until, owner, table_id))
        await self.store.commit(commit)  # if this loses, the table was put again, which set the job anew
