"""WatchNotices: what one player may want to act on, worked out from their tables and invitations."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.feed import notices
from cardhall.server.listings.owners import TableLists
from cardhall.server.lobby.invitations import Invitation, Invitations
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.runtime.times import now_ms
from cardhall.server.tables.state import Table
from cardhall.server.watching.list_watch import ListedTable, ListWatch, live_or_new
from cardhall.server.watching.watchers import Watchers
from cardhall.v1.lobby_service_pb2 import WatchNoticesResponse
from cardhall.v1.notice_pb2 import Notice


@dataclass
class NoticeStream:
    """One WatchNotices stream."""

    watchers: Watchers
    lists: TableLists
    invitations: Invitations
    player: str
    signal: StreamSignal

    def __post_init__(self) -> None:
        self._own_tables = live_or_new(self.lists, self.player)
        self._list = ListWatch(self.watchers, self.player, self._listing, self.signal)
        self._invited: dict[str, Invitation] = {}
        self._holding: dict[str, list[str]] = {}  # by table, the ids of the told notices that can lapse
        self._started: set[str] = set()
        self._decliners: dict[str, list[str]] = {}  # by table, as last told

    async def run(self) -> AsyncGenerator[WatchNoticesResponse]:
        async with aclosing(self._list):
            await self._list.open({})
            yield WatchNoticesResponse()
            while True:
                if not self._list.changed and not await self.signal.wait():
                    yield WatchNoticesResponse()
                batch = WatchNoticesResponse()
                await self._list.take_news(partial(self._tell, batch), lambda table_id, error: None)
                for notice in batch.notices:
                    await self.invitations.players.fill_names(notice.inviter, notice.decliner)
                    if notice.HasField("deadline"):
                        left = max(0, notice.deadline.ToMilliseconds() - now_ms())
                        notice.time_left.FromMilliseconds(left)
                if batch.notices or batch.lapsed:
                    yield batch

    async def _listing(self) -> list[str]:
        before, self._invited = self._invited, await self.invitations.standing(self.player)
        for table_id in (before.keys() ^ self._invited.keys()) & self._list.tables.keys():
            self._list.tables[table_id].watch.wake()
        return [*self._invited, *await self._own_tables()]

    async def _tell(self, batch: WatchNoticesResponse, listed: ListedTable, table: Table) -> bool:
        seated = listed.introduced = table.viewer(self.player) != SPECTATOR
        summary = listed.watch.cached.summary(table)
        if seated and table.match is not None and table.id not in self._started:
            self._started.add(table.id)
            batch.notices.extend(notices.started(summary))
        known = self._decliners.pop(table.id, [])
        if table.is_waiting and (seated or table.created.creator == self.player):
            self._decliners[table.id] = table.decliners
            new = [player for player in table.decliners if player not in (self.player, *known)]
            batch.notices.extend([notices.declined(summary, player, now_ms()) for player in new])
        holding = {notice.id: notice for notice in self._what_holds(listed, table)}
        told = self._holding.pop(table.id, [])
        batch.lapsed.extend([each for each in told if each not in holding])
        batch.notices.extend([notice for notice in holding.values() if notice.id not in told])
        if holding:
            self._holding[table.id] = list(holding)
        if table.result is not None:
            self._started.discard(table.id)
            batch.notices.extend([notices.finished(summary)] if seated else [])
        return table.result is None and (seated or (table.is_waiting and not listed.abandoned))

    def _what_holds(self, listed: ListedTable, table: Table) -> Iterator[Notice]:
        seat, summary = table.viewer(self.player), listed.watch.cached.summary(table)
        if seat != SPECTATOR:
            if bot_played := notices.bot_played(summary, table, seat):
                yield bot_played
            if table.to_act == seat and not table.bot_to_act():
                yield notices.turn_due(summary, table)
        elif table.is_waiting and (invitation := self._invited.get(table.id)):
            yield notices.invited(summary, self.player, invitation.inviter, table.created.code, invitation.at)
