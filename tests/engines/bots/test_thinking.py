from itertools import count
from math import inf
from random import Random

import pytest

from cardhall.engines.bots import find_bot, think
from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.candidates import candidates
from cardhall.engines.bots.levels import level_of
from cardhall.engines.bots.weighing import guess
from cardhall.engines.bots.weighted_mean import WeightedMean
from cardhall.engines.cards.notation import code_of
from cardhall.engines.cards.values import PACK_32, PACK_52
from cardhall.engines.games import BUILT_IN
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import PASS, Move, between, is_among, notation
from cardhall.engines.sampling import Sampler
from tests.engines.sampling.positions import own_events, turns, twin, unknown_cards
from tests.engines.sampling.small_games import FORGETFUL, PLUGIN, TALKATIVE
from tests.support.matches import blocks, play, play_at_random, start

GAMES = pytest.mark.parametrize("game", [*BUILT_IN, PLUGIN], ids=lambda game: game.id)


def thought(name, match, seed=0, **more):
    return think(name, match.setup, own_events(match), Random(seed), **more)


@GAMES
def test_deals_that_differ_only_in_unknown_cards_give_the_same_move(game):
    setup, rng, compared = Setup(game, None, {"max_deals": 1}), Random(0), 0
    for match in (match for seed in range(20) for match in turns(setup, seed)):
        if len(match.choices) > 1 and len(unknown_cards(match)) > 3 and rng.random() < 0.2:
            one, other = rng.sample(unknown_cards(match), 2)
            swapped = twin(match, {one: other, other: one})
            if swapped is not None and swapped.deal.felt.cards != match.deal.felt.cards:
                for name in ("greedy", "search:12"):
                    assert thought(name, swapped) == thought(name, match)
                compared += 1
        if compared == 3:
            break
    assert compared == 3


@GAMES
def test_greedy_from_events_is_the_games_own_policy_and_search_moves_legally(game):
    for match in turns(Setup(game, None, {"max_deals": game.board_deals}), 5, share_at_random=0.3):
        if match.turn % 3 == 1:
            assert thought("greedy", match) == (match.deal.greedy(), False, [])
            move, fell_back, _ = thought("search:4", match)
            assert is_among(move, match.choices) and not fell_back


def test_a_budget_in_simulations_repeats_from_its_seed_whatever_the_clock():
    match = start("libera")
    first = thought("search:60", match)
    assert thought("search:60", match, clock=count().__next__) == first
    assert find_bot("search:60")(match.setup, own_events(match), Random(0)) == first.move
    assert thought("search:60", match, seed=1).estimates != first.estimates


def test_a_timed_level_stops_when_the_clock_says_and_effort_scales_it():
    def readings(name, effort):
        ticks = count()
        thought(name, start("karnoeffel"), clock=lambda: next(ticks) / 1024, effort=effort)
        return next(ticks)

    assert readings("search", 1.0) in (53, 54)
    assert readings("search:100ms", 0.2) in (22, 23)
    assert readings("search:hard", 0.0) <= 3


def test_without_a_clock_a_timed_level_counts_simulations():
    match = start("karnoeffel")
    assert thought("search", match) == thought("search:200", match)
    assert (
        thought("search", match, effort=0.1) == thought("search:easy", match) == thought("search:20", match)
    )


def test_effort_never_raises_a_budget():
    budget = Budget(level_of("search:10"), effort=5)
    budget.simulations = 10
    assert budget.used() == 1


def test_estimates_begin_with_the_chosen_move_and_are_board_scores():
    match = play(start("seventeen-and-four", "10C 7D 10D", players=2), "bank 20, bet 10")
    move, _, estimates = thought("search:1000", match)
    assert [notation(each) for each, _ in estimates] == ["stand", "hit"]
    assert move == estimates[0][0]
    assert -12 < estimates[1][1] < -5  # most cards bust for -20, and the others make 21, mostly for +40
    assert 0 < estimates[0][1] < 20


def test_search_counts_a_partners_win_as_its_own():
    match = start("karnoeffel", blocks("karnoeffel", 5, "AH JH 6H 3H 7H", "KC", "KD", "KS"))
    assert thought("search:50", match).estimates[0][1] == 1.0


def test_a_deal_in_which_the_others_play_makes_sense_weighs_more():
    match = play(start("seventeen-and-four", "10C 7D 9D", players=2), "bank 20, bet 1, stand")
    sampler, rng = Sampler(match.setup, own_events(match)), Random(0)
    weights = {deal.count(0): weight for deal, weight in (guess(sampler, rng) for _ in range(200))}
    assert weights[3] == pytest.approx(0.3 * weights[20])  # nobody stands on 3


def test_the_cards_that_the_others_played_do_not_change_a_deals_weight():
    match = play_at_random(Match(Setup(FORGETFUL), pack_source(PACK_52, "")), until=lambda m: m.turn == 3)
    sampler, rng, surprises = Sampler(match.setup, own_events(match)), Random(0), []
    assert sampler.sample(rng, surprises) and surprises
    assert {guess(sampler, rng).weight for _ in range(20)} == {1.0}


@GAMES
def test_the_quick_guesses_of_a_search_are_the_deals_that_full_checks_give(game):
    for match in turns(Setup(game, None, {"max_deals": 1}), 2, share_at_random=0.3):
        if match.turn % 7 == 3:
            quick, checked = (Sampler(match.setup, own_events(match)) for _ in range(2))
            for seed in range(3):
                assert guess(quick, Random(seed)).deal.felt.cards == checked.sample(Random(seed)).felt.cards


def test_a_weighted_mean_weighs_its_scores():
    scores = WeightedMean()
    scores.add(4, 3.0)
    assert (scores.mean(), scores.error()) == (4, inf)
    scores.add(0, 1.0)
    assert (scores.mean(), scores.degrees(), scores.error()) == pytest.approx((3, 0.6, 5**0.5))


def test_a_forced_move_needs_no_search():
    match = play(
        start(
            "fortuna",
            " ".join(code_of(card) for card in sorted(PACK_32, key=lambda card: code_of(card) == "KC")),
        ),
        "call",
    )
    assert thought("search:hard", match, clock=lambda: 1 / 0) == (Move("take"), False, [])


def test_a_range_gives_a_few_amounts_from_the_least_to_the_most():
    def listed(choices, favourite):
        return ", ".join(map(notation, candidates(choices, favourite)))

    choices = [PASS, *between("bid", 11, 100)]
    assert listed(choices, Move("bid", amount=40)) == "bid 40, pass, bid 11, bid 45, bid 64, bid 100"
    assert listed(choices, PASS) == "pass, bid 11, bid 12, bid 34, bid 100"
    assert listed(between("bet", 1, 5), Move("bet", amount=2)) == "bet 2, bet 1, bet 3, bet 4, bet 5"


def test_without_a_sample_search_falls_back_to_greedy():
    match = Match(Setup(FORGETFUL), lambda shuffle: PACK_52)  # each hand is one suit
    play(match, "play 2C, play 2D, play 2H")
    assert thought("search", match) == (match.deal.greedy(), True, [])
    assert thought("greedy", match) == (match.deal.greedy(), False, [])


def test_without_even_a_stand_in_a_bot_makes_a_legal_move():
    match = next(turns(Setup(TALKATIVE), 0))
    assert thought("search", match) == thought("greedy", match) == (match.choices[0], True, [])
