"""A mover is offered only what is legal, and every deal's score has a reason."""

import re

import pytest

from cardhall.engines.games import BUILT_IN
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View
from tests.support.deals import example, items
from tests.support.matches import play, play_at_random, refusal, start

# The words by which a prompt offers a move, and that move's verb.
OFFERS = {
    r"\bswap\b": "swap",
    r"\bcollect\b": "collect",
    r"\bdouble\b": "double",
    r"\bsplit\b": "split",
    r"^hit\b|from the stock": "hit",
    r"^beat |by beating": "play",
    r"^bet ": "bet",
    r"^back ": "back",
    r"^bid ": "bid",
    r"a title": "title",
}


def prompt(match, viewer):
    return Speaker().cite(View(match.setup, match.seen_by(viewer, match.anchor)).asked.prompt)


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_a_prompt_offers_its_mover_only_legal_moves_and_each_deal_has_a_reason(game):
    def look(match):
        verbs, text = {choice.verb for choice in match.choices}, prompt(match, match.to_act).split(": ")[1]
        assert {verb for words, verb in OFFERS.items() if re.search(words, text)} <= verbs, text

    for seats in {min(game.seats), max(game.seats)}:
        few_chips = {"chips": 12, "ends": "last_standing"} if game.counting else {}
        match = start(game.id, players=seats, seed="prompts", max_deals=12 if few_chips else 2, **few_chips)
        assert all(row.items for row in play_at_random(match, until=look).sheet)


@pytest.mark.parametrize(("second", "offered"), [("7D", ", or swap a sum of 14"), ("8D", "")])
def test_only_the_punter_can_tell_from_the_prompt_whether_they_hold_14(second, offered):
    match = play(start("ajnc", f"9C 7C 10C {second}", players=2), "bank 4, bet 1")
    assert prompt(match, 0) == f"B33: hit or stand{offered}"
    assert refusal(match, "collect").endswith(f"you are to hit or stand{offered}")
    assert prompt(match, 1) == prompt(match, SPECTATOR) == "B33: hit or stand, or swap a sum of 14"


@pytest.mark.parametrize(
    ("cards", "offer"),
    [("5C 2C 6C", "hit, stand or double"), ("5C 2C 5D", "hit, stand or split"), ("5C 2C 7C", "hit or stand")],
)
def test_blackjack_offers_a_double_or_a_split_to_the_hands_that_have_one(cards, offer):
    assert prompt(play(start("blackjack", f"{cards} 3C", players=2), "bet 1"), 0) == f"B21: {offer}"


def test_a_collected_bank_is_the_reason_for_a_score_of_nothing():
    match = example("ajnc--collect")
    ((seats, points, why),) = items(match)
    assert (seats, points) == ((match.sheet[-1].dealer,), 0)
    assert re.fullmatch(rf"B31: seat {seats[0]} collects the bank of \d+, so nobody plays this deal", why)


def test_a_tail_in_which_nobody_scores_says_so():
    tails = (
        play(start("two-headed-lion", players=3, seed=str(seed), max_deals=1), ",".join(["pass"] * 6))
        for seed in range(50)
    )
    match = next(match for match in map(play_at_random, tails) if not any(match.sheet[0].points))
    assert items(match) == [((0, 1, 2), 0, "N12: no side took more than 50 card points in the Tail")]


def test_a_forfeit_on_time_says_so():
    match = start("scarto")
    match.forfeit_on_time(1)
    assert (match.result.winners, [*map(Speaker().say, match.result.remarks)]) == (
        (0, 2),
        ["seat 1 ran out of time"],
    )
