"""The calls about tournaments, as `Client.tournaments`."""

import secrets
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any

from cardhall.client.connection import Connection
from cardhall.v1 import tournament_pb2
from cardhall.v1 import tournament_service_pb2 as pb
from cardhall.v1.tournament_pb2 import BoardResult, Member, Tournament, TournamentSettings

OVER = (tournament_pb2.TOURNAMENT_STATUS_FINISHED, tournament_pb2.TOURNAMENT_STATUS_CANCELLED)


class Tournaments:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def _call(self, method: str, **fields: Any) -> Any:
        request, response_type = getattr(pb, f"{method}Request")(**fields), getattr(pb, f"{method}Response")
        return await self._connection.call(request, response_type)

    async def _change(self, method: str, **fields: Any) -> Tournament:
        tournament: Tournament = (await self._call(method, **fields)).tournament
        return tournament

    async def create(
        self, settings: TournamentSettings, seed: str = "", bots: Sequence[str] = ()
    ) -> Tournament:
        """`bots` are built-in ones, which the server enters and runs."""
        return await self._change(
            "CreateTournament", settings=settings, seed=seed, bots=bots, request_id=secrets.token_hex(16)
        )

    async def all(self, own: bool = False) -> list[Tournament]:
        """The listed ones that are not over, or the caller's own; newest first."""
        pages = self._connection.pages(pb.ListTournamentsRequest(own=own), pb.ListTournamentsResponse)
        found = [tournament async for page in pages for tournament in page.tournaments]
        return sorted(found, key=lambda tournament: -tournament.create_time.ToMilliseconds())

    async def enter(self, tournament_id: str, name: str = "", code: str = "") -> pb.EnterTournamentResponse:
        entry: pb.EnterTournamentResponse = await self._call(
            "EnterTournament", tournament_id=tournament_id, name=name, code=code
        )
        return entry

    async def leave(self, tournament_id: str) -> Tournament:
        return await self._change("LeaveTournament", tournament_id=tournament_id)

    async def review(self, tournament_id: str, entrant: int, approve: bool) -> Tournament:
        return await self._change(
            "ReviewEntrant", tournament_id=tournament_id, entrant=entrant, approve=approve
        )

    async def start(self, tournament_id: str, round_number: int = 0) -> Tournament:
        """Start, go on after a pause, or start this round of a club evening."""
        return await self._change("StartTournament", tournament_id=tournament_id, round=round_number)

    async def pause(self, tournament_id: str, replay_tables: bool = False) -> Tournament:
        return await self._change("PauseTournament", tournament_id=tournament_id, replay_tables=replay_tables)

    async def cancel(self, tournament_id: str) -> Tournament:
        return await self._change("CancelTournament", tournament_id=tournament_id)

    async def substitute(
        self, tournament_id: str, entrant: int, member: int = 0, *, player: str = "", bot: str = ""
    ) -> Tournament:
        substitute = Member(player_id=player, bot=bot)
        return await self._change(
            "SeatSubstitute",
            tournament_id=tournament_id,
            entrant=entrant,
            member=member,
            substitute=substitute,
        )

    async def correct(
        self,
        tournament_id: str,
        result: int,
        points: Sequence[int],
        table: int = 0,
        places: Sequence[int] = (),
    ) -> BoardResult:
        response = await self._call(
            "CorrectResult",
            tournament_id=tournament_id,
            result=result,
            table=table,
            points=points,
            places=places,
        )
        corrected: BoardResult = response.result
        return corrected

    async def standings(self, tournament_id: str) -> pb.GetStandingsResponse:
        response: pb.GetStandingsResponse = await self._call("GetStandings", tournament_id=tournament_id)
        return response

    async def results(self, tournament_id: str) -> list[BoardResult]:
        request = pb.ListResultsRequest(tournament_id=tournament_id, page_size=500)
        pages = self._connection.pages(request, pb.ListResultsResponse)
        return [result async for page in pages for result in page.results]

    async def watch(self, tournament_id: str) -> AsyncGenerator[pb.WatchTournamentResponse]:
        """The tournament and its standings whenever they change, until it is over."""
        request = pb.WatchTournamentRequest(tournament_id=tournament_id)
        stream = self._connection.follow(lambda: request, pb.WatchTournamentResponse)
        async with aclosing(stream):
            async for news in stream:
                if news.HasField("tournament"):
                    yield news
                if news.tournament.status in OVER:
                    return
