"""Plans a tournament at its start, and makes each round when it is needed."""

from math import comb

from cardhall.server.runtime.errors import not_now
from cardhall.server.tournaments import pairing
from cardhall.server.tournaments.ranking import ranking, winner
from cardhall.server.tournaments.state import Meeting, Round, Tournament

MAX_BOARDS_IN_ALL = 10_000_000


def _meeting_size(tournament: Tournament, entrants: int) -> int:
    """Entrants that can fill several seats meet two at a time, but for a small round robin."""
    rules = tournament.rules
    if rules.entrants != "shared":
        return rules.slots
    small = rules.slots <= entrants and comb(entrants, rules.slots) <= pairing.MAX_COMBINATIONS
    return rules.slots if small and rules.format == "round_robin" and rules.dealing != "field" else 2


def plan(tournament: Tournament) -> None:
    """Settle the meetings' size, and the rounds that depend on no result. Raises ApiError."""
    rules, field = tournament.rules, tournament.numbers("entered")
    size = tournament.meeting_size = _meeting_size(tournament, len(field))
    least = 2 * size if rules.dealing == "field" else size
    if len(field) < least:
        why = "to compare two tables" if rules.dealing == "field" else "for one meeting"
        raise not_now("TOO_FEW_ENTRANTS", f"it takes {least} entrants {why}, and there are {len(field)}")
    if rules.sequential_test is not None and len(field) != 2:
        raise not_now("TOO_MANY_ENTRANTS", f"a sequential test is for two entrants, not {len(field)}")
    if rules.format == "knockout":
        meetings = [-(-(len(field) - 1) // (size - 1))]
    elif rules.format == "swiss":
        rules.rounds = rules.rounds or (len(field) - 1).bit_length()
        meetings = [len(field) // size] * rules.rounds
    else:
        full = rules.club or rules.dealing == "field"
        schedule = (
            pairing.gauntlet(field, size)
            if rules.format == "gauntlet"
            else pairing.round_robin(field, size, full)
        )
        tournament.rounds = [_round(groups, field) for groups in schedule[: rules.rounds or None]]
        meetings = [len(planned.meetings) for planned in tournament.rounds]
    tournament.boards_planned = rules.boards * (len(meetings) if rules.dealing == "field" else sum(meetings))
    if tournament.boards_planned > MAX_BOARDS_IN_ALL:
        message = (
            f"it would have {tournament.boards_planned:,} boards, and the limit is {MAX_BOARDS_IN_ALL:,}"
        )
        raise not_now("TOO_MANY_BOARDS", message)


def _round(groups: list[pairing.Group], field: list[int]) -> Round:
    resting = set(field).difference(*groups)
    return Round(meetings=[Meeting(entrants=list(group)) for group in groups], byes=sorted(resting))


def _still_in(tournament: Tournament) -> list[int]:
    field = tournament.numbers("entered")
    if tournament.rules.format != "knockout" or not tournament.round:
        return field
    last = tournament.rounds[-1]
    through = {*last.byes, *(winner(tournament, tournament.round, meeting) for meeting in last.meetings)}
    return [entrant for entrant in field if entrant in through]


def has_another(tournament: Tournament) -> bool:
    """Whether a round is left to play, once the present one is over."""
    rules, field = tournament.rules, _still_in(tournament)
    if rules.format == "knockout":
        return len(field) > 1
    return len(field) > 1 and tournament.round < (
        rules.rounds if rules.format == "swiss" else len(tournament.rounds)
    )


def begin_next(tournament: Tournament) -> None:
    field, size = _still_in(tournament), tournament.meeting_size
    if tournament.rules.format == "knockout":
        tournament.rounds.append(_round(pairing.knockout(field, size), field))
    elif tournament.rules.format == "swiss":
        points = {row.entrant: row.points or 0 for row in ranking(tournament) if row.entrant in field}
        played = [[tuple(meeting.entrants) for meeting in each.meetings] for each in tournament.rounds]
        groups = pairing.swiss(list(points), points, min(size, len(field)), pairing.History(field, played))
        tournament.rounds.append(_round(groups, field))
    tournament.round += 1
    tournament.status = "running"
