"""The search plays a board for points, and a match for the win."""

from random import Random

import pytest

from cardhall.engines.bots import think
from cardhall.engines.bots.prospects import Prospects
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.sheet import Outcome, ScoreItem
from cardhall.engines.text.phrases import Phrase
from tests.engines.sampling.positions import own_events
from tests.support.matches import play, start


def stake_on(card, max_deals, deals_played=0, lead=0):
    """In Seventeen and four for two, against a bank of 20."""
    setup = Setup(find_game("seventeen-and-four"), 2, {"max_deals": max_deals})
    opening = setup.game.scoring.opening(setup)
    scores = tuple(100 - lead // 2 if seat == opening.dealer else 100 + lead // 2 for seat in range(2))
    standing = opening._replace(deals=deals_played, scores=scores)
    match = play(Match(setup, pack_source(setup.pack, "", [card]), standing=standing), "bank 20")
    return think("search:1500", setup, own_events(match), Random(0)).move.amount


def test_on_a_board_it_stakes_the_most_on_an_ace_and_the_least_on_a_poor_card():
    assert (stake_on("AC", max_deals=6), stake_on("QC", max_deals=6)) == (20, 1)


def test_in_the_last_deal_it_risks_no_lead_on_an_ace():
    assert 2 * stake_on("AC", max_deals=30, deals_played=29, lead=6) < 6


def test_in_the_last_deal_it_stakes_enough_to_catch_up_even_on_a_poor_card():
    assert 2 * stake_on("QC", max_deals=30, deals_played=29, lead=-30) > 30


def chance(match, points):
    """Seat 0's, if its side now scored these points."""
    outcome = Outcome((ScoreItem(match.setup.side(0), points, Phrase("")),))
    return Prospects(match.setup, 0).value(match.deal, outcome, outcome.points(match.setup.seats), 0)


def test_a_chance_grows_with_the_points_until_they_reach_the_target():
    match = start("minor-satire", start_scores=[400, 400, 400, 400])
    chances = [chance(match, points) for points in (0, 20, 60, 100, 101, 300)]
    assert chances[0] == pytest.approx(0.5)
    assert chances[0] < chances[1] < chances[2] < chances[3] < chances[4] == chances[5] == 1


def test_a_lead_counts_for_more_near_the_target():
    early, late = (start("minor-satire", start_scores=[score] * 4) for score in (0, 400))
    assert 0.5 < chance(early, 50) < chance(late, 50)
