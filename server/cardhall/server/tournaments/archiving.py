"""Copies each tournament that has ended into the archive, without its entrants' names."""

from dataclasses import dataclass

from cardhall.server.archive.queue import ArchiveQueue, Item
from cardhall.server.archive.rows import Row
from cardhall.server.archive.sources import Write
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread
from cardhall.server.store import random_id
from cardhall.server.tournaments.ranking import ranking
from cardhall.server.tournaments.reader import TournamentReader
from cardhall.server.tournaments.state import Tournament


@dataclass
class TournamentSource:
    reader: TournamentReader
    queue: ArchiveQueue
    kind: str = "tournament"
    prefix: str = "tournament:"

    async def adopt(self, name: str, value: bytes) -> None:
        await self.queue.add(Item(now_ms(), random_id(), self.kind, name))

    async def copy(self, subjects: list[str], write: Write) -> None:
        for tournament_id in subjects:
            if (tournament := await self.reader.find(tournament_id)) and tournament.has_ended:
                await _copy(tournament, write)


async def _copy(tournament: Tournament, write: Write) -> None:
    rules, places = tournament.rules, await in_thread(lambda: _standings(tournament))
    row = {
        "id": tournament.id,
        "name": rules.name,
        "game": rules.game,
        "format": rules.format,
        "status": tournament.status,
        "organiser_id": tournament.organiser or None,
        "rounds": tournament.round,
        "boards": tournament.results,
        "create_time": tournament.created_at,
        "end_time": tournament.touched_at,
    }
    await write(lambda db: db.tournaments.put(row, places))


def _standings(tournament: Tournament) -> list[Row]:
    means = {entrant: sums.mean for entrant, sums in tournament.tally.scores.items() if sums.size}
    return [
        {
            "tournament_id": tournament.id,
            "entrant": ranked.entrant,
            "member": number,
            "player_id": member.player or None,
            "bot": member.bot or None,
            "place": place,
            "points": ranked.points,
            "mean_score": means.get(ranked.entrant),
        }
        for place, ranked in enumerate(ranking(tournament) if tournament.round else [], 1)
        for number, member in enumerate(tournament.entrant(ranked.entrant).members)
    ]
