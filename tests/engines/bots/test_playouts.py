"""The search in a game that has no `greedy`, or that estimates a deal in progress."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.examples import example_games
from benchmarks.strength.rows import without_its_greedy
from cardhall.engines.bots import think
from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.bots.intervals import interval
from cardhall.engines.bots.policies import LearningPolicy, has_greedy
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from tests.engines.sampling.positions import own_events
from tests.engines.sampling.small_games import FORGETFUL


def first_turn(game):
    setup = board_setup(game)
    return Match(setup, pack_source(setup.pack, ""))


@pytest.mark.parametrize(("name", "boards"), [("euchre", 12), ("gin-rummy", 4), ("scopa", 10)])
def test_without_greedy_it_beats_random(name, boards):
    game = without_its_greedy(example_games()[name])
    assert has_greedy(example_games()[name]) and not has_greedy(game)
    played = [play_board(board_setup(game), ["search:24", "random"], f"{n}")[0] for n in range(boards)]
    assert interval([scores["search:24"] for scores in played]).low > 0


def test_without_greedy_the_shortest_search_does_not_always_make_the_first_move():
    match = first_turn(without_its_greedy(FORGETFUL))
    moves = {think("search:1", match.setup, own_events(match), Random(seed)).move for seed in range(20)}
    assert len(moves) > 5


def test_playouts_learn_to_make_the_move_that_has_paid():
    deal, policy, made = first_turn(FORGETFUL).deal, LearningPolicy(4, Random(0)), []
    good = deal.legal()[7]
    for _ in range(100):
        made.append(policy.choose(deal))
        policy.end_playout([float(made[-1] == good and seat == deal.to_act) for seat in range(4)])
        policy.end_sample()
    assert made[50:].count(good) > 25  # chance would give 4


def test_a_playout_stops_at_the_first_estimate():
    def estimate(deal):
        return [2.5, 1, 1, 1] if sum(deal.tricks) == 1 else None

    match = first_turn(replace(FORGETFUL, estimate=estimate))
    assert match.to_act == 0
    assert {
        score for _, score in think("search:30", match.setup, own_events(match), Random(0)).estimates
    } == {1.5}
