from math import inf

import pytest

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.boards import board_setup, play_board, rotations
from cardhall.engines.bots.intervals import interval, student_t
from cardhall.engines.registry import find_game


def setup_of(game, seats=None):
    return board_setup(find_game(game), seats)


def test_a_board_score_leaves_out_only_a_fixed_partner():
    assert board_score(setup_of("scarto"), (60, 40, 30), 0) == 25
    assert board_score(setup_of("rose"), (70, 20, 70, 20), 1) == -50
    assert board_score(setup_of("libera", 4), (9, 6, -6, -9), 0) == 12


def test_each_entrant_fills_each_seat_equally_often():
    assert rotations(setup_of("scarto"), "abb") == [tuple("abb"), tuple("bab"), tuple("bba")]
    assert rotations(setup_of("rose"), "ab") == [tuple("abab"), tuple("baba")]
    with pytest.raises(ValueError, match="needs 2 entrants, not 3"):
        rotations(setup_of("rose"), "abc")


def test_the_tables_of_a_board_share_their_packs_and_equal_bots_cancel_out():
    scores, tables = play_board(setup_of("libera"), ["random", "greedy", "greedy"], "board")
    assert [table.match.packs() for table in tables[1:]] == [tables[0].match.packs()] * 2
    own = [table.match.sheet[0].points[seat] for seat, table in enumerate(tables)]
    assert scores == pytest.approx({"random": sum(own) / 2, "greedy": -sum(own) / 4})
    assert play_board(setup_of("libera"), ["greedy"] * 3, "board")[0] == {"greedy": 0}


def test_a_banking_board_lasts_the_deals_that_its_game_declares():
    _, tables = play_board(setup_of("blackjack"), ["greedy"] * 3, "board")
    assert [len(table.match.sheet) for table in tables] == [5, 5, 5]


def test_students_t_agrees_with_the_printed_tables():
    assert [round(student_t(degrees), 3) for degrees in (1, 2, 5, 30, 1_000)] == [
        12.706,
        4.303,
        2.571,
        2.042,
        1.962,
    ]


def test_an_interval_lies_round_the_mean():
    assert interval([1, 2, 3]) == pytest.approx((2, -0.484, 4.484), abs=0.001)
    assert interval([4]) == (4, -inf, inf)
