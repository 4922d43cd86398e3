"""The load on quick match, ratings and the feed, and the evidence that it leaves."""

import time
from random import Random

from cardhall.client import CardhallError
from cardhall.v1.notice_pb2 import Notice
from faults.load import Load
from faults.receiver import Receiver
from faults.seekers import GAME, Seeker
from faults.services_checker import Evidence

_PAGE = 1_000


class Services:
    def __init__(self, load: Load, receiver: Receiver) -> None:
        self.seekers: list[Seeker] = []
        self._load = load
        self._receiver = receiver
        self._evidence = Evidence([], [], [], receiver.accepted, 0)

    async def add_seekers(self, count: int, bots_after: float, rng: Random) -> None:
        for _ in range(count):
            self.seekers.append(
                Seeker(self._load, await self._load.guest(), bots_after, Random(rng.random()))
            )

    async def follow_the_feed(self) -> None:
        """For ever."""
        async for news in self._load.host.feed.watch():
            self._evidence.followed += news.notices
            self._evidence.cursors_lost += [time.monotonic()] * news.cursor_lost

    async def evidence(self) -> Evidence:
        """Only once all tables have ended. What follows them may still be under way, so ask again."""
        evidence, host = self._evidence, self._load.host
        evidence.tickets = [ticket for seeker in self.seekers for ticket in seeker.tickets]
        evidence.badly_signed = self._receiver.badly_signed
        evidence.feed = await self._whole_feed()
        evidence.leaderboard = [rating async for rating in host.ratings.leaderboard(GAME)]
        for seeker in self.seekers:
            evidence.histories[seeker.id] = await host.ratings.history(GAME, seeker.id)
            evidence.tables |= {table.id: table for table in await seeker.client.my_tables()}
        named = {*self._load.tables, *(notice.table.id for notice in evidence.feed)}
        for table_id in named - evidence.tables.keys():
            await self._look_up(table_id)
        return evidence

    async def _whole_feed(self) -> list[Notice]:
        notices: list[Notice] = []
        cursor = ""
        while (page := await self._load.host.feed.read(cursor, _PAGE)).notices:
            notices += page.notices
            cursor = page.cursor
        return notices

    async def _look_up(self, table_id: str) -> None:
        try:
            self._evidence.tables[table_id] = (await self._load.host.lobby.get(table_id)).table
        except CardhallError as error:
            if error.reason != "UNKNOWN_TABLE":
                raise
