"""What a played board gives each entrant, and how that adds up."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from statistics import mean

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.registry import find_game
from cardhall.engines.setup import Setup
from cardhall.server.tournaments.state import FILLER, Board, BoardTable, Duel, Rules, Tournament
from cardhall.server.tournaments.statistics import UNIT, Moments
from cardhall.v1.sheet_pb2 import SheetRow


def offenders(board: Board) -> set[int]:
    return {table.entrants[table.forfeited] for table in board.tables if table.forfeited is not None} - {
        FILLER
    }


def _counted(board: Board, rules: Rules) -> list[BoardTable]:
    """A meeting's tables count only if all were played out, and the field's only against each other."""
    spoilt = {table.meeting for table in board.tables if not table.points}
    tables = [table for table in board.tables if table.meeting not in spoilt]
    return tables if rules.dealing != "field" or len(tables) > 1 else []


def _seat_score(table: BoardTable, seat: int, rules: Rules) -> Fraction:
    """The seat's points, less the mean of its opponents'."""
    sides = 2 if rules.partners else rules.seats
    others = [points for other, points in enumerate(table.points) if (other - seat) % sides]
    gain = Fraction(table.for_partners[seat]) if table.for_partners else 0
    return table.points[seat] - Fraction(sum(others), len(others)) + gain


def for_partners(rules: Rules, rows: Sequence[SheetRow]) -> list[float]:
    """A table's `for_partners`. It is empty unless partners change from deal to deal."""
    deals = [(row.points, [tuple(side.seats) for side in row.sides]) for row in rows if row.sides]
    if not deals:
        return []
    setup = Setup(find_game(rules.game), rules.seats, rules.options, rules.revision)
    return [
        sum(
            board_score(setup, points, seat, sides) - board_score(setup, points, seat)
            for points, sides in deals
        )
        for seat in range(rules.seats)
    ]


def _by_entrant(tables: list[BoardTable], rules: Rules, against_the_field: bool) -> dict[int, int]:
    """Each entrant's mean over the seats that it filled, in millionths."""
    filled: dict[int, list[Fraction]] = defaultdict(list)
    for seat in range(rules.seats):
        scores = [_seat_score(table, seat, rules) for table in tables]
        total = sum(scores)
        for table, score in zip(tables, scores, strict=True):
            par = (total - score) / (len(tables) - 1) if against_the_field else 0
            filled[table.entrants[seat]].append(score - par)
    return {entrant: round(mean(scores) * UNIT) for entrant, scores in filled.items() if entrant != FILLER}


def board_scores(board: Board, rules: Rules) -> dict[int, int]:
    """By entrant, in millionths. An offender gets the forfeit's score, and its opponents none."""
    forfeits = dict.fromkeys(offenders(board), round(rules.forfeit_score * UNIT))
    return _by_entrant(_counted(board, rules), rules, rules.dealing == "field") | forfeits


def _leads(board: Board) -> Iterator[tuple[int, int]]:
    """For each seat of a whole match, its entrant and the seats that it beat, less those that beat it."""
    spoilt = {table.meeting for table in board.tables if not table.points}
    for table in board.tables:
        if table.meeting not in spoilt or table.forfeited is not None:
            for entrant, own in zip(table.entrants, table.places, strict=False):
                if entrant != FILLER:
                    yield entrant, sum((own < other) - (own > other) for other in table.places)


def count(tournament: Tournament, board: Board, times: int = 1) -> None:
    """Add a played board to the tournament's sums, or with `times` -1 take it back."""
    rules, tally = tournament.rules, tournament.tally
    scores, at_fault = board_scores(board, rules), offenders(board)
    meetings = tournament.rounds[board.round - 1].meetings
    meeting_of = {entrant: meetings[table.meeting] for table in board.tables for entrant in table.entrants}
    for entrant, score in scores.items():
        tally.scores[entrant] = tally.scores.get(entrant, Moments()).plus(score, times)
        meeting_of[entrant].totals[entrant] = meeting_of[entrant].totals.get(entrant, 0) + times * score
        if entrant in at_fault:
            tally.faults[entrant] = tally.faults.get(entrant, 0) + times
        else:
            tally.clean_scores[entrant] = tally.clean_scores.get(entrant, Moments()).plus(score, times)
    for entrant, lead in _leads(board):
        meeting_of[entrant].leads[entrant] = meeting_of[entrant].leads.get(entrant, 0) + times * lead
    for first, second in combinations(sorted(scores.keys() - at_fault), 2):
        duel, lead = tally.duels.setdefault(f"{first}:{second}", Duel()), scores[first] - scores[second]
        duel.difference = duel.difference.plus(lead, times)
        duel.wins += times * (lead > 0)
        duel.losses += times * (lead < 0)
    for table in _counted(board, rules):
        tally.deals += times * table.deals
        for entrant, score in _by_entrant([table], rules, against_the_field=False).items():
            key = f"{entrant}:{table.rotation}"
            tally.single_tables[key] = tally.single_tables.get(key, Moments()).plus(score, times)


def deals_saved(tournament: Tournament) -> float | None:
    """How many more deals would give the same variance if every table had packs of its own."""
    tally = tournament.tally
    with_duplicate = _pooled_variance(tally.clean_scores.values())
    without = _pooled_variance(tally.single_tables.values())
    if tournament.rules.dealing not in ("rotated", "field") or not with_duplicate or not without:
        return None
    tables, boards = (
        sum(each.size for each in sums.values()) for sums in (tally.single_tables, tally.clean_scores)
    )
    return tally.deals * (without / (tables / boards) / with_duplicate - 1)


def _pooled_variance(samples: Collection[Moments]) -> float:
    freedom = sum(sample.size - 1 for sample in samples if sample.size)
    return math.fsum(sample.scatter for sample in samples) / freedom if freedom else 0.0
