"""The order of the entrants, with each format's tie-breaks. The order of entry breaks the last tie."""

import math
from collections import Counter
from typing import NamedTuple

from cardhall.server.tournaments.state import Meeting, Round, Tournament


class Ranked(NamedTuple):
    """One row of the standings."""

    entrant: int
    points: float | None  # in Swiss, a knockout and a club's round robin
    opponents_points: float | None  # in Swiss


def finished_rounds(tournament: Tournament) -> int:
    playing = tournament.round and any(
        meeting.boards_begun < tournament.rules.boards
        for meeting in tournament.rounds[tournament.round - 1].meetings
    )
    return tournament.round - bool(playing or tournament.open_boards)


def _has_left(tournament: Tournament, round_number: int, entrant: int) -> bool:
    return 0 < tournament.entrant(entrant).withdrawn_in <= round_number


def _showing(tournament: Tournament, round_number: int, meeting: Meeting, entrant: int) -> tuple[int, ...]:
    """What an entrant's meeting is judged by: that it stayed, its places in whole matches, and its total."""
    stayed = not _has_left(tournament, round_number, entrant)
    return stayed, meeting.leads.get(entrant, 0), meeting.totals.get(entrant, 0)


def _counted_rounds(tournament: Tournament) -> list[Round]:
    """The finished ones. Of a cancelled tournament's last round, only the meetings that have a result."""
    if tournament.status != "cancelled" or not tournament.round:
        return tournament.rounds[: finished_rounds(tournament)]
    *earlier, last = tournament.rounds[: tournament.round]
    decided = [
        meeting
        for meeting in last.meetings
        if meeting.totals or any(_has_left(tournament, tournament.round, each) for each in meeting.entrants)
    ]
    return [*earlier, Round(meetings=decided, byes=last.byes if decided else [])]


def winner(tournament: Tournament, round_number: int, meeting: Meeting) -> int:
    return max(
        meeting.entrants, key=lambda entrant: (_showing(tournament, round_number, meeting, entrant), -entrant)
    )


def walkover(tournament: Tournament, round_number: int, meeting: Meeting) -> int:
    """The entrant whose opponents all withdrew before the meeting's end, or 0."""
    stayed = [entrant for entrant in meeting.entrants if not _has_left(tournament, round_number, entrant)]
    return stayed[0] if len(stayed) == 1 else 0


class Remarks(NamedTuple):
    """What the standings say of entrants, beside their points."""

    byes: Counter[int]
    walkovers: Counter[int]
    knocked_out: set[int]


def remarks(tournament: Tournament) -> Remarks:
    found = Remarks(Counter(), Counter(), _knocked_out(tournament))
    for number, played in enumerate(_counted_rounds(tournament) if _has_points(tournament) else [], 1):
        found.byes.update(played.byes)
        for meeting in played.meetings:
            found.walkovers[walkover(tournament, number, meeting)] += 1
    return found


def _knocked_out(tournament: Tournament) -> set[int]:
    """Earlier rounds are judged by who went on, since a correction changes no pairing."""
    if tournament.rules.format != "knockout" or not tournament.round:
        return set()
    last = tournament.rounds[-1]
    out = set(tournament.numbers("entered")).difference(last.byes, *(each.entrants for each in last.meetings))
    for played in _counted_rounds(tournament)[tournament.round - 1 :]:
        for meeting in played.meetings:
            out |= set(meeting.entrants) - {winner(tournament, tournament.round, meeting)}
    return out


def _has_points(tournament: Tournament) -> bool:
    rules = tournament.rules
    return rules.format in ("swiss", "knockout") or (rules.format == "round_robin" and rules.club)


def _points(tournament: Tournament, field: list[int]) -> tuple[dict[int, float], dict[int, list[int]]]:
    """A bye gives 1. A meeting gives the share of the others beaten, or in a knockout 1 to its winner."""
    points = dict.fromkeys(field, 0.0)
    opponents: dict[int, list[int]] = {entrant: [] for entrant in field}
    for number, played in enumerate(_counted_rounds(tournament), 1):
        for entrant in played.byes:
            points[entrant] += 1
        for meeting in played.meetings:
            # An earlier release could store a meeting of one, after all others had withdrawn.
            if tournament.rules.format == "knockout" or len(meeting.entrants) == 1:
                points[winner(tournament, number, meeting)] += 1
                continue
            showings = {
                entrant: _showing(tournament, number, meeting, entrant) for entrant in meeting.entrants
            }
            for entrant, own in showings.items():
                others = [other for other in showings if other != entrant]
                points[entrant] += sum((own > showings[o]) + (own == showings[o]) / 2 for o in others) / len(
                    others
                )
                opponents[entrant] += others
    return {entrant: round(own, 9) for entrant, own in points.items()}, opponents


def ranking(tournament: Tournament) -> list[Ranked]:
    field, format_ = tournament.numbers("entered", "withdrawn"), tournament.rules.format
    rows = [Ranked(entrant, None, None) for entrant in field]
    if _has_points(tournament):
        points, opponents = _points(tournament, field)
        faced = {entrant: round(sum(points[other] for other in opponents[entrant]), 6) for entrant in field}
        rows = [
            Ranked(entrant, points[entrant], faced[entrant] if format_ == "swiss" else None)
            for entrant in field
        ]

    def merit(row: Ranked) -> tuple[float, ...]:
        scores = tournament.tally.scores.get(row.entrant)
        return (
            tournament.entrant(row.entrant).status == "entered",
            row.points or 0,
            row.opponents_points or 0,
            scores.mean if scores and scores.size else -math.inf,
            -tournament.tally.faults.get(row.entrant, 0),
        )

    return sorted(rows, key=merit, reverse=True)
