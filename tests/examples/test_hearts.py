import runpy

import pytest

from cardhall.engines import kit
from cardhall.engines.cards.notation import codes_of
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from tests.support.matches import legal, play, play_at_random, refusal, sees
from tests.support.plugins import HEARTS

SOURCE = HEARTS / "cardhall_hearts" / "__init__.py"
GAME = runpy.run_path(str(SOURCE))["GAME"]


def suit(letter, ranks="2 3 4 5 6 7 8 9 10 J Q K A"):
    return " ".join(rank + letter for rank in ranks.split()) + " "


A_SUIT_EACH = suit("C") + suit("D") + suit("H") + suit("S")


def deal(number, pack, scores=(0, 0, 0, 0), **options):
    """This deal of a match, with seat 0 as forehand. Nothing is passed in the fourth."""
    standing = kit.Standing(number - 1, 3, scores, (0, 0, 0, 0), {})
    return Match(kit.Setup(GAME, 4, options), pack_source(GAME.pack, "", [pack]), standing=standing)


def play_out(match):
    deals = match.standing.deals
    return play_at_random(match, until=lambda match: match.standing.deals > deals)


@pytest.mark.parametrize(("number", "got"), [(1, "S"), (2, "D"), (3, "H")])
def test_h2_three_cards_go_to_the_next_seat_then_the_one_before_and_then_across(number, got):
    match = deal(number, A_SUIT_EACH)
    play(match, ", ".join(f"pass {rank}{letter}" for letter in "CDHS" for rank in "QKA"))
    assert sees(match, 0) == set((suit("C") + suit(got, "Q K A")).split())  # with those that it passed on


def test_h3_the_two_of_clubs_is_led():
    match = deal(4, suit("D") + suit("C"))
    assert (match.to_act, refusal(match, "play AC")) == (1, "H3: the first lead must be 2C")


def test_h4_h5_a_player_follows_suit_and_spares_the_first_trick_if_they_can():
    pack = (
        suit("C", "2 3 4 5 6 7 8 9 10 J Q K") + "2D AC " + suit("D", "3 4 5 6 7 8 9 10 J Q K A") + suit("H")
    )
    match = play(deal(4, pack), "play 2C")
    assert refusal(match, "play 3D") == "H4: you hold a club, so you must follow"
    play(match, "play AC, play 2H")
    assert refusal(match, "play QS") == "H5: no penalty card may be played to the first trick"


@pytest.mark.parametrize(("thirteenth", "leads"), [("AD", 1), ("AH", 12)])
def test_h6_no_heart_is_led_until_one_has_been_played_or_nothing_else_is_held(thirteenth, leads):
    low = "2 3 4 5 6 7 8 9 10 J Q K"
    pack = suit("C", low) + "2H " + suit("D", low) + ("AH " if thirteenth == "AD" else "AD ") + suit("S")
    match = play(deal(4, f"{pack} AC {thirteenth}"), "play 2C, play 2D, play 2S, play AC")
    assert (match.to_act, len(legal(match))) == (3, leads)
    if leads == 1:
        assert refusal(match, "play 3H") == "H6: no heart has been played, so you must lead another suit"


def test_h7_the_penalty_cards_cost_26_in_all():
    points = play_out(deal(4, codes_of(GAME.pack[::4] + GAME.pack[1::4] + GAME.pack[2::4]))).sheet[0].points
    assert (sum(points), max(points) <= 0) == (-26, True)


@pytest.mark.parametrize(("limit", "winners"), [(100, (0,)), (101, None)])
def test_h8_h9_shooting_the_moon_costs_the_others_26_which_may_end_the_match(limit, winners):
    match = play_out(deal(4, A_SUIT_EACH, scores=(-20, 0, 0, -74), limit=limit))
    assert match.sheet[0].points == (0, -26, -26, -26)
    assert (match.result and match.result.winners) == winners
