"""Who wins a meeting, and what withdrawing, cancelling and correcting do to that."""

import pytest

from cardhall.server.tournaments import commands, progress, rounds, scores
from cardhall.server.tournaments.messages import standings_message, tournament_message
from cardhall.server.tournaments.ranking import ranking
from cardhall.v1.sheet_pb2 import SheetRow
from tests.support.paper_tournament import entered

PAIRS = {"game": "rose", "club": True, "entrants": "ENTRANTS_PAIRS"}


def started(count, **settings):
    tournament = entered(count, **PAIRS | settings)
    commands.start(tournament, 0)
    progress.begin_tables(tournament)
    return tournament


def finish(tournament, points=(81, 78), places=(1, 2)):
    """Ends the first table in play, and gives its board and its two entrants."""
    board, table = tournament.live_tables()[0]
    table.places = [*places, *places]
    progress.end_table(board, table, [*points, *points], 9, None)
    progress.close_boards(tournament)
    return board, table.entrants[:2]


def points(tournament, entrants):
    rows = {row.entrant: row.points for row in ranking(tournament)}
    return [rows[each] for each in entrants]


@pytest.mark.parametrize("format_", ["FORMAT_SWISS", "FORMAT_KNOCKOUT", "FORMAT_ROUND_ROBIN"])
@pytest.mark.parametrize(("places", "wanted"), [((2, 1), [0, 1]), ((1, 1), [1, 0])])
def test_a_whole_matchs_winners_win_the_meeting_and_points_break_a_tie(format_, places, wanted):
    tournament = started(2, format=format_)
    _, pairs = finish(tournament, (81, 78), places)
    assert points(tournament, pairs) == wanted
    assert ranking(tournament)[0].entrant == pairs[wanted.index(1)]


@pytest.mark.parametrize(
    ("new_points", "new_places", "wanted"),
    [([80, 70], [], [0, 1]), ([60, 70], [], [0, 1]), ([70, 70], [], [0.5, 0.5]), ([81, 78], [1, 2], [1, 0])],
)
def test_a_correction_keeps_the_places_while_the_points_keep_their_order(new_points, new_places, wanted):
    tournament = started(2)
    board, pairs = finish(tournament, (81, 78), (2, 1))
    commands.correct(tournament, 1, board, 0, new_points * 2, new_places * 2)
    assert points(tournament, pairs) == wanted


@pytest.mark.parametrize("round_is_over", [False, True])
def test_a_finished_meeting_stands_when_its_winner_is_removed(round_is_over):
    tournament = started(4)
    _, (winner, loser) = finish(tournament)
    if round_is_over:
        finish(tournament)
    commands.review(tournament, winner, approve=False)
    if not round_is_over:
        finish(tournament)
    assert points(tournament, [winner, loser]) == [1, 0]


def test_whoever_is_removed_during_a_meeting_loses_it():
    tournament = started(2)
    commands.review(tournament, 1, approve=False)
    for board, table in tournament.live_tables():
        progress.end_table(board, table, [], 0, None)
    progress.close_boards(tournament)
    assert points(tournament, [1, 2]) == [0, 1]


@pytest.mark.parametrize(("ended", "wanted"), [(0, [0, 0, 0, 0, 0]), (1, [0, 0, 0, 1, 1])])
def test_a_cancelled_round_gives_points_only_for_what_was_played(ended, wanted):
    tournament = started(5)
    for _ in range(ended):
        finish(tournament)
    commands.cancel(tournament)
    for board, table in tournament.live_tables():
        progress.end_table(board, table, [], 0, None)
    progress.close_boards(tournament)
    assert sorted(points(tournament, range(1, 6))) == wanted


async def test_a_meeting_without_opponents_is_a_walkover_and_the_standings_count_it_and_the_byes():
    tournament = started(5, format="FORMAT_ROUND_ROBIN")
    assert [each.over for each in tournament_message(tournament, False).meetings] == [False, False]
    finish(tournament)
    commands.review(tournament, 1, approve=False)  # it has the bye, and would next meet entrant 5
    finish(tournament)
    rounds.begin_next(tournament)
    progress.begin_tables(tournament)
    meetings = tournament_message(tournament, False).meetings
    assert [(each.entrants, each.over, each.walkover) for each in meetings] == [
        ([1, 5], True, 5),
        ([2, 3], False, 0),
    ]
    finish(tournament)
    rows = (await standings_message(tournament)).rows
    assert {row.entrant.number: (row.byes, row.walkovers) for row in rows} == (
        {1: (1, 0), 2: (0, 0), 3: (0, 0), 4: (1, 0), 5: (0, 1)}
    )


async def test_the_loser_of_a_knockout_meeting_is_marked_and_one_with_a_bye_is_not():
    tournament = started(3, format="FORMAT_KNOCKOUT")
    board, (_, loser) = finish(tournament)

    async def knocked_out():
        return [row.entrant.number for row in (await standings_message(tournament)).rows if row.knocked_out]

    assert await knocked_out() == [loser]
    rounds.begin_next(tournament)
    commands.correct(tournament, 1, board, 0, [0, 9, 0, 9], [])  # too late to change who goes on
    assert await knocked_out() == [loser]


@pytest.mark.parametrize("format_", ["FORMAT_SWISS", "FORMAT_ROUND_ROBIN"])
def test_an_evening_ends_when_all_but_one_withdraw_between_its_rounds(format_):
    tournament = started(3, format=format_)
    _, (winner, _) = finish(tournament)
    tournament.status = "between_rounds"
    for entrant in {1, 2, 3} - {winner}:
        commands.review(tournament, entrant, approve=False)
    assert tournament.status == "finished"
    commands.start(tournament, 2)
    assert (tournament.round, ranking(tournament)[0].entrant) == (1, winner)


def test_a_partner_for_one_deal_is_no_opponent_in_that_deal():
    tournament = started(4, game="great-satire", seats=4, entrants="ENTRANTS_ALONE")
    board, table = tournament.live_tables()[0]
    rows = [
        SheetRow(points=[3, 3, -3, -3], sides=[{"seats": [0, 1]}, {"seats": [2, 3]}]),
        SheetRow(points=[9, -3, -3, -3], sides=[{"seats": [0]}, {"seats": [1, 2, 3]}]),
    ]
    table.for_partners = scores.for_partners(tournament.rules, rows)
    progress.end_table(board, table, [12, 0, -6, -6], len(rows), None)
    by_entrant = scores.board_scores(board, tournament.rules)
    assert [by_entrant[each] / scores.UNIT for each in table.entrants] == [18, -6, -18, -18]
