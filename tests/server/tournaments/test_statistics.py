import asyncio
import math
from random import Random

import pytest

from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.registry import all_games
from cardhall.server.tournaments import commands, scores
from cardhall.server.tournaments.messages import standings_message
from cardhall.server.tournaments.state import Board, BoardTable
from cardhall.server.tournaments.statistics import UNIT, Moments, SequentialTest, anytime_radius
from tests.support.paper_tournament import entered, play_on_paper

RUNS = 1_000


def standings_of(tournament):
    return asyncio.run(standings_message(tournament))


def noise(rng):
    """Skewed, often nothing, and of mean 0 and variance 1: as a duplicate board's luck is."""
    return 0 if rng.random() < 0.3 else (rng.gammavariate(8, 1) - 8) / math.sqrt(8 * 0.7)


def board_of(*tables):
    played = [
        BoardTable(meeting=meeting, rotation=0, entrants=who, points=points)
        for meeting, who, points in tables
    ]
    return Board(round=1, meeting=0, number=0, tables=played)


def in_points(board, **settings):
    return {
        entrant: score / UNIT
        for entrant, score in scores.board_scores(board, entered(0, **settings).rules).items()
    }


def test_a_board_score_is_against_the_other_seats_but_a_partner():
    alone = board_of((0, [1, 1, 2], [60, 40, 30]), (0, [2, 2, 1], [50, 50, 30]))
    assert in_points(alone, game="scarto") == {1: 0, 2: 0}
    assert in_points(board_of((0, [1, 2, 3], [60, 40, 30])), game="scarto") == {1: 25, 2: -5, 3: -20}
    partners = board_of((0, [1, 2, 1, 2], [40, 13, 40, 13]), (0, [2, 1, 2, 1], [30, 23, 30, 23]))
    assert in_points(partners, game="rose") == {1: 10, 2: -10}


def test_the_field_is_compared_seat_by_seat():
    board = board_of((0, [1, 2], [9, -9]), (1, [3, 4], [3, -3]), (2, [5, 6], [0, 0]))
    assert in_points(board, game="munta", dealing="DEALING_FIELD") == {
        1: 15,
        2: -15,
        3: -3,
        4: 3,
        5: -12,
        6: 12,
    }
    board.tables[0].points, board.tables[0].forfeited = [], 1
    assert in_points(board, game="munta", dealing="DEALING_FIELD") == {2: -201, 3: 6, 4: -6, 5: -6, 6: 6}


def test_an_offender_gets_the_forfeit_comes_back_and_is_withdrawn_after_three_in_a_row():
    tournament = entered(2, game="munta", boards=20, tables_at_once=1)
    forfeits = {2, 3, 5, 6, 7}
    play_on_paper(
        tournament,
        Random(0),
        lambda table: table.entrants.index(2) if tournament.results + 1 in forfeits else [1, -1],
    )
    first, second = standings_of(tournament).rows
    assert (first.score.boards, first.score.mean, first.faults) == (2, 0, 0)
    assert (second.score.boards, second.score.mean, second.faults) == (7, pytest.approx(-201 * 5 / 7), 5)
    assert (tournament.entrant(2).status, tournament.status) == ("withdrawn", "finished")
    assert standings_of(tournament).head_to_head[0].difference.boards == 2


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_forfeit_is_worse_than_bad_play(game):
    setup = board_setup(game)
    bots = ["random"] + ["greedy"] * (len(setup.sides) - 1)
    worst = min(play_board(setup, bots, f"forfeit {board}")[0]["random"] for board in range(2))
    assert game.scoring.forfeit_score(setup) < min(worst, 0)


def test_a_correction_gives_the_sums_that_the_right_result_would_have():
    def played(first_result):
        tournament = entered(3, game="scarto", club=True, rounds=1, boards=3)
        results = iter([first_result, [10, 20, 100], [50, 40, 40]])
        return tournament, play_on_paper(tournament, Random(0), lambda table: next(results))

    (right, _), (wrong, boards) = played([70, 30, 30]), played(1)
    commands.correct(wrong, 1, boards[0], 0, [1, 2, 3], [])
    commands.correct(wrong, 1, boards[0], 0, [70, 30, 30], [])
    corrected = standings_of(wrong)
    assert all(row.corrected for row in corrected.rows)
    assert [(row.score, row.faults, row.points) for row in corrected.rows] == [
        (row.score, row.faults, row.points) for row in standings_of(right).rows
    ]


@pytest.mark.long
def test_the_interval_covers_the_truth_95_times_in_100():
    rng, covered = Random(1), 0
    for _ in range(RUNS):
        tournament = entered(2, game="munta", boards=1)
        commands.start(tournament, 0)
        for _ in range(20):
            lead = round(100 * (noise(rng) + 0.3))
            scores.count(tournament, board_of((0, [1, 2], [lead, 0])))
        score = next(row.score for row in standings_of(tournament).rows if row.entrant.number == 1)
        covered += score.low <= 30 <= score.high
    assert 930 <= covered <= 970


@pytest.mark.parametrize("truth", [0, 0.4], ids=["no-difference", "at-the-margin"])
def test_the_sequential_test_keeps_its_error_rates_and_its_interval_holds_after_a_stop(truth):
    test, rng, wrong, missed, lengths = SequentialTest(margin=0.4, alpha=0.05, beta=0.1), Random(2), 0, 0, []
    for _ in range(RUNS):
        sums = Moments()
        while not (verdict := test.verdict(sums)):
            sums = sums.plus(round((truth + noise(rng)) * UNIT))
        wrong += verdict != ("first_is_better" if truth else "within_margin")
        missed += abs(sums.mean - truth) > anytime_radius(sums)
        lengths.append(sums.size)
    for errors, rate in [(wrong, test.beta if truth else test.alpha), (missed, 0.05)]:
        assert errors / RUNS <= rate + 3 * math.sqrt(rate * (1 - rate) / RUNS)
    assert sum(lengths) / RUNS < 150  # a test of fixed size needs 66 boards


def test_a_sequential_test_stops_its_tournament_and_counts_boards_in_their_order():
    rng = Random(3)
    tournament = entered(2, game="munta", boards=10_000, tables_at_once=8, sequential_test={"margin": 1})
    boards = play_on_paper(
        tournament, rng, lambda table: [3 * (entrant == 2) + rng.randrange(9) for entrant in table.entrants]
    )
    assert (tournament.verdict, tournament.status) == ("second_is_better", "finished")
    assert [board.number for board in boards] == list(range(30))
    assert standings_of(tournament).rows[0].score.low > 0


def test_the_deals_saved_are_those_that_fresh_packs_would_have_cost():
    rng, luck = Random(4), {}
    tournament = entered(2, game="munta", boards=2_000)

    def result(table):  # the packs' luck has nine times the variance of the play's
        board = next(board for board in tournament.open_boards if any(table is each for each in board.tables))
        return [round(luck.setdefault(board.number, rng.gauss(0, 300)) + rng.gauss(0, 100)), 0]

    play_on_paper(tournament, rng, result)
    standings = standings_of(tournament)
    assert (standings.deals, standings.deals_saved) == (4_000, pytest.approx(9 * 4_000, rel=0.15))
