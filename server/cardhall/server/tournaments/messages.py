"""A tournament in the protocol's messages."""

import math
from itertools import combinations

from cardhall.server.runtime.times import time_message
from cardhall.server.runtime.work import in_pieces
from cardhall.server.tables.messages import clock_message
from cardhall.server.tournaments import progress, scores
from cardhall.server.tournaments.commands import unused_codes
from cardhall.server.tournaments.ranking import ranking, remarks, walkover
from cardhall.server.tournaments.state import Board, Member, Rules, Tournament
from cardhall.server.tournaments.statistics import UNIT, Moments, anytime_radius, fixed_radius
from cardhall.v1 import tournament_pb2 as pb

_CHOICES = ("format", "dealing", "entrants", "admission")


def _settings(rules: Rules) -> pb.TournamentSettings:
    plain = rules.known_fields("revision", "partners", "point_unit", "clock", *_CHOICES)
    plain |= {name: f"{name}_{getattr(rules, name)}".upper() for name in _CHOICES}
    return pb.TournamentSettings(clock=clock_message(rules.clock), **plain)


def _member(member: Member) -> pb.Member:
    return pb.Member(player_id=member.player, bot=member.bot)


def _entrant(tournament: Tournament, number: int) -> pb.Entrant:
    entrant = tournament.entrant(number)
    return pb.Entrant(
        number=number,
        name=entrant.name,
        status=f"ENTRANT_STATUS_{entrant.status.upper()}",
        members=map(_member, entrant.members),
        substituted=entrant.substituted,
        member_names=map(entrant.member_name, range(len(entrant.members))),
        replaced=[
            pb.ReplacedMember(place=place, member=_member(member), name=member.name)
            for place, member in entrant.replaced.items()
        ],
    )


def _meetings(tournament: Tournament) -> list[pb.Meeting]:
    if not tournament.round:
        return []
    meetings = tournament.rounds[tournament.round - 1].meetings
    return [
        pb.Meeting(entrants=each.entrants, over=over, walkover=walkover(tournament, tournament.round, each))
        for each, over in zip(meetings, progress.meetings_over(tournament), strict=True)
    ]


def tournament_message(tournament: Tournament, for_organiser: bool) -> pb.Tournament:
    running = [table for _, table in tournament.live_tables() if table.status == "running"]
    return pb.Tournament(
        id=tournament.id,
        settings=_settings(tournament.rules),
        status=f"TOURNAMENT_STATUS_{tournament.status.upper()}",
        organiser=tournament.organiser,
        entrants=[_entrant(tournament, number) for number in range(1, len(tournament.entrants) + 1)],
        players_per_entrant=tournament.rules.players_per_entrant,
        round=tournament.round,
        boards_played=tournament.results,
        boards_planned=tournament.boards_planned,
        open_tables=[pb.OpenTable(table_id=table.id, entrants=table.entrants) for table in running],
        byes=tournament.rounds[tournament.round - 1].byes if tournament.round else [],
        seeded=tournament.seeded,
        entry_codes=unused_codes(tournament) if for_organiser else [],
        create_time=time_message(tournament.created_at),
        meetings=_meetings(tournament),
        point_unit=tournament.rules.point_unit,
    )


def _estimate(sums: Moments, rules: Rules) -> pb.Estimate:
    estimate = pb.Estimate(boards=sums.size, mean=sums.mean if sums.size else None)
    radius = fixed_radius(sums) if rules.sequential_test is None else anytime_radius(sums)
    if math.isfinite(radius):
        estimate.low, estimate.high = sums.mean - radius, sums.mean + radius
    return estimate


async def standings_message(tournament: Tournament) -> pb.Standings:
    rules, tally = tournament.rules, tournament.tally
    tables = [table for board in tournament.corrections.values() for table in board.tables if table.corrected]
    corrected = {entrant for table in tables for entrant in table.entrants}
    standings = pb.Standings(
        deals=min(tally.deals, 2**31 - 1),
        deals_saved=scores.deals_saved(tournament),
        verdict=f"VERDICT_{(tournament.verdict or 'unspecified').upper()}",
    )
    byes, walkovers, knocked_out = remarks(tournament)
    async for place, row in in_pieces(enumerate(ranking(tournament), 1)):
        standings.rows.add(
            place=place,
            entrant=_entrant(tournament, row.entrant),
            score=_estimate(tally.scores.get(row.entrant, Moments()), rules),
            faults=tally.faults.get(row.entrant, 0),
            points=row.points,
            opponents_points=row.opponents_points,
            corrected=row.entrant in corrected,
            byes=byes[row.entrant],
            walkovers=walkovers[row.entrant],
            knocked_out=row.entrant in knocked_out,
        )
    async for first, second in in_pieces(combinations(range(1, len(tournament.entrants) + 1), 2)):
        if (duel := tally.duels.get(f"{first}:{second}")) is None:
            continue
        standings.head_to_head.add(
            first=first,
            second=second,
            difference=_estimate(duel.difference, rules),
            wins=duel.wins,
            draws=duel.difference.size - duel.wins - duel.losses,
            losses=duel.losses,
        )
    return standings


def result_message(number: int, board: Board, rules: Rules) -> pb.BoardResult:
    shown = {"entrants", "points", "places", "forfeited", "corrected"}
    return pb.BoardResult(
        number=number,
        round=board.round,
        board=board.number + 1,
        tables=[
            pb.TableResult(table_id=table.id, **table.model_dump(include=shown)) for table in board.tables
        ],
        scores=[
            pb.BoardScore(entrant=entrant, score=score / UNIT)
            for entrant, score in sorted(scores.board_scores(board, rules).items())
        ],
    )
