"""Reads tournaments. Each version is parsed once, and its standings worked out once, for all callers."""

import time
from dataclasses import dataclass, field
from typing import NoReturn
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cardhall.server.identity.callers import Caller
from cardhall.server.runtime.fair_lock import FairLock
from cardhall.server.store.client import StoreClient
from cardhall.server.tournaments import keys
from cardhall.server.tournaments.messages import standings_message, tournament_message
from cardhall.server.tournaments.state import Tournament
from cardhall.server.tournaments.storage import read_tournament
from cardhall.v1.tournament_service_pb2 import WatchTournamentResponse

KEPT_BYTES = 3 * 1024 * 1024  # of records as they are stored; in memory they take over ten times as much


@dataclass
class _Version:
    stored_as: str
    size: int
    tournament: Tournament
    read_at: float = 0.0  # when the last reading began that found this version
    news: dict[bool, bytes] = field(default_factory=dict)  # by whether it is for the organiser


class TournamentReader:
    """What it gives is shared, so nobody may change it."""

    def __init__(self, store: StoreClient) -> None:
        self._store = store
        self._versions: LRUCache[str, _Version] = LRUCache(
            KEPT_BYTES, lambda each: min(each.size, KEPT_BYTES)
        )
        self._organisers: LRUCache[str, str] = LRUCache(10_000)
        self._locks: WeakValueDictionary[str, FairLock] = WeakValueDictionary()

    async def find(self, tournament_id: str) -> Tournament | None:
        since = time.monotonic()
        async with self._lock(tournament_id):
            version = await self._version(tournament_id, since)
        return version.tournament if version else None

    async def read(self, tournament_id: str) -> Tournament:
        return await self.find(tournament_id) or _missing(tournament_id)

    async def organiser(self, tournament_id: str) -> str:
        """It never changes, so any version will do. Empty if there is no such tournament."""
        if tournament_id not in self._organisers and (tournament := await self.find(tournament_id)):
            self._organisers[tournament_id] = tournament.organiser
        return self._organisers.get(tournament_id, "")

    async def news(self, tournament_id: str, caller: Caller, since: float) -> tuple[Tournament, bytes]:
        """The tournament as of `since` or later, and a WatchTournamentResponse with it and its standings."""
        async with self._lock(tournament_id):
            version = await self._version(tournament_id, since) or _missing(tournament_id)
            tournament, full = version.tournament, directs(caller, version.tournament)
            if full not in version.news:
                version.news[full] = await _news(tournament, full)
            return tournament, version.news[full]

    def _lock(self, tournament_id: str) -> FairLock:
        return self._locks.setdefault(tournament_id, FairLock())

    async def _version(self, tournament_id: str, since: float) -> _Version | None:
        version = self._versions.get(tournament_id)
        if version is None or version.read_at <= since:
            began, stored = time.monotonic(), await self._store.get(keys.state_key(tournament_id))
            if stored is None:
                return None
            if version is None or version.stored_as != stored.version:
                tournament = await read_tournament(stored.value)
                version = self._versions[tournament_id] = _Version(
                    stored.version, len(stored.value), tournament
                )
            version.read_at = began
        return version


def directs(caller: Caller, tournament: Tournament) -> bool:
    return caller.is_host or caller.player == tournament.organiser


def _missing(tournament_id: str) -> NoReturn:
    raise keys.no_such_tournament(tournament_id)


async def _news(tournament: Tournament, for_organiser: bool) -> bytes:
    news = WatchTournamentResponse(
        tournament=tournament_message(tournament, for_organiser),
        standings=await standings_message(tournament),
    )
    return news.SerializeToString()
