"""TournamentService."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from cardhall.engines.bots import bot_name
from cardhall.engines.errors import quoted
from cardhall.server.identity.callers import Scope
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.listings.paging import check_page_token, first_members, id_in
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import already_exists, denied, invalid, not_found
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.runtime.limits import bad_page_token, check_length, page_size, page_start
from cardhall.server.runtime.text import clean_name
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread
from cardhall.server.store import StoreClient
from cardhall.server.tournaments import commands
from cardhall.server.tournaments.keys import (
    LISTED_TOURNAMENTS,
    LIVE_TOURNAMENTS,
    clean_tournament_id,
    results_key,
    state_key,
)
from cardhall.server.tournaments.messages import result_message, tournament_message
from cardhall.server.tournaments.reader import directs
from cardhall.server.tournaments.requests import new_tournament
from cardhall.server.tournaments.runner import TournamentRunner
from cardhall.server.tournaments.state import Board, Member, Tournament
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import tournament_service_pb2 as pb
from cardhall.v1.tournament_pb2 import Tournament as TournamentMessage

MAX_LISTED = 50  # on one page
NEWS_SECONDS = 0.25  # the least time between two messages to a watcher


class _Named(Protocol):
    """A request that names a tournament."""

    tournament_id: str


def _check_directs(call: Call, tournament: Tournament) -> None:
    if not directs(call.caller, tournament):
        raise denied("ORGANISER_ONLY", "only the organiser or the host may do this")


@dataclass
class TournamentService:
    tournaments: TournamentRunner
    ids: RequestIds
    players: Players
    erasure: Erasure
    store: StoreClient
    limiter: rates.RateLimiter

    async def _after(
        self, request: _Named, call: Call, command: Callable[[Tournament], None]
    ) -> TournamentMessage:
        def as_organiser(tournament: Tournament) -> None:
            _check_directs(call, tournament)
            command(tournament)

        tournament, _ = await self.tournaments.change(
            clean_tournament_id(request.tournament_id), as_organiser
        )
        return tournament_message(tournament, for_organiser=True)

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def create_tournament(
        self, request: pb.CreateTournamentRequest, call: Call
    ) -> pb.CreateTournamentResponse:
        new_id = await self.ids.for_request(
            "tournament", call.player, request.request_id, self.tournaments.exists
        )
        wanted = new_tournament(new_id, request, call.player, now_ms())
        if call.player:
            self.limiter.spend(rates.TOURNAMENTS_BY_PLAYER, call.player)
            await self.erasure.trace(call.player, "tournament", new_id)
        tournament = await self.tournaments.create(wanted)
        own = ("rounds", "point_unit", "always_waits")
        if tournament.rules.known_fields(*own) != wanted.rules.known_fields(*own):
            message = f"the requestId {quoted(request.request_id)} has made a tournament with other settings"
            raise already_exists("REQUEST_ID_USED", message)
        return pb.CreateTournamentResponse(tournament=tournament_message(tournament, for_organiser=True))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def list_tournaments(
        self, request: pb.ListTournamentsRequest, call: Call
    ) -> pb.ListTournamentsResponse:
        token, size = request.page_token, min(page_size(request.page_size), MAX_LISTED)
        player = call.player if request.own else ""
        self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
        if player:
            if token and not ID_FORM.fullmatch(token):
                raise bad_page_token(token)
            ids = members = await self.erasure.traced(player, "tournament", token, size + 1)
        else:
            index = LIVE_TOURNAMENTS if request.own else LISTED_TOURNAMENTS
            members = await first_members(self.store, index, check_page_token(token), size + 1)
            ids = list(map(id_in, members))
        found = [each for each in [await self.tournaments.reader.find(each) for each in ids[:size]] if each]
        return pb.ListTournamentsResponse(
            tournaments=[
                tournament_message(each, for_organiser=False)
                for each in sorted(found, key=lambda each: -each.created_at)
                if player in ("", each.organiser) or commands.has_a_place(each, player)
            ],
            next_page_token=members[size - 1] if members[size:] else "",
        )

    @open_to(OpenTo.PLAYER)
    async def enter_tournament(
        self, request: pb.EnterTournamentRequest, call: Call
    ) -> pb.EnterTournamentResponse:
        name = clean_name(request.name, await self.players.name(call.player))
        enter = partial(
            commands.enter,
            player=call.player,
            name=name,
            code=check_length("code", request.code).strip().lower(),
        )
        tournament = await self.tournaments.reader.read(clean_tournament_id(request.tournament_id))
        await self.erasure.trace(call.player, "tournament", tournament.id)
        tournament, number = await self.tournaments.change(tournament.id, enter)
        return pb.EnterTournamentResponse(
            tournament=tournament_message(tournament, directs(call.caller, tournament)),
            entrant=number,
            team_code=commands.team_code(tournament, number),
        )

    @open_to(OpenTo.PLAYER)
    async def leave_tournament(
        self, request: pb.LeaveTournamentRequest, call: Call
    ) -> pb.LeaveTournamentResponse:
        leave = partial(
            commands.give_seat_back if request.give_seat_back else commands.leave, player=call.player
        )
        tournament, _ = await self.tournaments.change(clean_tournament_id(request.tournament_id), leave)
        return pb.LeaveTournamentResponse(
            tournament=tournament_message(tournament, directs(call.caller, tournament))
        )

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def review_entrant(self, request: pb.ReviewEntrantRequest, call: Call) -> pb.ReviewEntrantResponse:
        review = partial(commands.review, number=request.entrant, approve=request.approve)
        return pb.ReviewEntrantResponse(tournament=await self._after(request, call, review))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def start_tournament(
        self, request: pb.StartTournamentRequest, call: Call
    ) -> pb.StartTournamentResponse:
        tournament = await self.tournaments.reader.read(clean_tournament_id(request.tournament_id))
        _check_directs(call, tournament)
        bots = [bot_name(bot) for bot in request.bots]
        tournament = await self.tournaments.start(tournament, request.round, bots)
        return pb.StartTournamentResponse(tournament=tournament_message(tournament, for_organiser=True))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def pause_tournament(
        self, request: pb.PauseTournamentRequest, call: Call
    ) -> pb.PauseTournamentResponse:
        pause = partial(commands.pause, replay_tables=request.replay_tables)
        return pb.PauseTournamentResponse(tournament=await self._after(request, call, pause))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def cancel_tournament(
        self, request: pb.CancelTournamentRequest, call: Call
    ) -> pb.CancelTournamentResponse:
        return pb.CancelTournamentResponse(tournament=await self._after(request, call, commands.cancel))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def seat_substitute(
        self, request: pb.SeatSubstituteRequest, call: Call
    ) -> pb.SeatSubstituteResponse:
        player, bot = request.substitute.player_id.strip().lower(), request.substitute.bot
        if bool(player) == bool(bot):
            raise invalid("BAD_SUBSTITUTE", "a substitute is either a player's id or a bot's name")
        member = Member(player=player and await self.players.existing(player), bot=bot and bot_name(bot))
        profile = await self.players.profile(member.player)
        if profile is not None and call.player in (*profile.muted, *profile.blocked):
            raise invalid("BAD_SUBSTITUTE", "that player does not want to be seated by you")
        member.name = profile.name if profile else ""
        seat = partial(commands.substitute, number=request.entrant, place=request.member, member=member)
        if member.player:
            tournament = await self.tournaments.reader.read(clean_tournament_id(request.tournament_id))
            _check_directs(call, tournament)
            await self.erasure.trace(member.player, "tournament", tournament.id)
        return pb.SeatSubstituteResponse(tournament=await self._after(request, call, seat))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def correct_result(self, request: pb.CorrectResultRequest, call: Call) -> pb.CorrectResultResponse:
        tournament = await self.tournaments.reader.read(clean_tournament_id(request.tournament_id))
        _check_directs(call, tournament)
        if not 1 <= request.result <= tournament.results:
            message = f"there is no result {request.result}: {tournament.results} boards have one so far"
            raise not_found("UNKNOWN_RESULT", message)
        (logged,) = await self.store.read(results_key(tournament.id), request.result - 1, 1)
        correct = partial(
            commands.correct,
            number=request.result,
            logged=Board.from_stored(logged.data),
            place=request.table,
            points=list(request.points),
            places=list(request.places),
        )
        _, board = await self.tournaments.change(tournament.id, correct)
        return pb.CorrectResultResponse(result=result_message(request.result, board, tournament.rules))

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def get_standings(self, request: pb.GetStandingsRequest, call: Call) -> bytes:
        """A GetStandingsResponse has the fields of a WatchTournamentResponse."""
        tournament_id = clean_tournament_id(request.tournament_id)
        return (await self.tournaments.reader.news(tournament_id, call.caller, time.monotonic()))[1]

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def watch_tournament(self, request: pb.WatchTournamentRequest, call: Call) -> AsyncGenerator[bytes]:
        tournament_id, last, woken, since = clean_tournament_id(request.tournament_id), 0, True, 0.0

        def hear(commit_id: str) -> None:
            nonlocal since
            since = time.monotonic()
            call.signal.wake()

        async with self.store.listen(state_key(tournament_id), hear):
            since = time.monotonic()
            while True:
                tournament, news = await self.tournaments.reader.news(tournament_id, call.caller, since)
                ending = (
                    tournament.is_over and tournament.open_boards
                )  # it is told once its tables have ended
                changed, last = (False, last) if ending else (hash(news) != last, hash(news))
                over = tournament.has_ended and not request.past_the_end
                del tournament, ending  # a stream that waits keeps no version alive
                if changed or not woken:
                    yield news if changed else b""
                del news
                if over:
                    return
                await asyncio.sleep(NEWS_SECONDS)
                woken = await call.signal.wait()
                if not woken:  # it reads at each heartbeat too, since notifications are only hints
                    since = time.monotonic()

    @open_to(OpenTo.TOKEN, Scope.TOURNAMENTS)
    async def list_results(self, request: pb.ListResultsRequest, call: Call) -> pb.ListResultsResponse:
        tournament = await self.tournaments.reader.read(clean_tournament_id(request.tournament_id))
        if request.skip < 0:
            raise invalid("BAD_PAGE", f"skip cannot be {request.skip}")
        start, size = page_start(request.page_token) + request.skip, page_size(request.page_size)
        logged = await self.store.read(results_key(tournament.id), start, size)

        def page() -> pb.ListResultsResponse:
            return pb.ListResultsResponse(
                results=[
                    result_message(number, tournament.corrections.get(number, board), tournament.rules)
                    for number, board in enumerate(
                        (Board.from_stored(each.data) for each in logged), start + 1
                    )
                ],
                next_page_token=str(start + size) if start + size < tournament.results else "",
            )

        return await in_thread(page)
