import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.banking import amounts, last, payments, said
from tests.support.matches import legal, play, refusal, sees, start

GAME = "seventeen-and-four"
BETS = "bank 20, bet 4, bet 3"


def test_b24_a_king_counts_2_and_a_queen_and_a_jack_1():
    match = play(start(GAME, "KC AC QC JC 7C 8C", players=2), "bank 20, bet 1, hit, hit, stand, stand")
    assert payments(match) == ["B28: seat 0 pays 1 to seat 1: 11 does not beat the banker's 19"]


def test_b24_the_banker_changes_after_every_deal_and_keeps_the_bank():
    match = play(start(GAME, "7C 7D AC 8C 8D 10C"), f"{BETS}, stand, stand")
    assert (match.standing.scores, match.to_act, len(match.packs())) == ((92, 94, 114), 0, 2)


def test_b25_the_bank_is_from_20_to_30():
    match = start(GAME)
    assert legal(match) == amounts("bank", 20, 30)
    assert refusal(match, "bank 19") == refusal(match, "bank 31") == "B25: a bank is from 20 to 30"
    assert legal(start(GAME, chips=22)) == amounts("bank", 20, 22)


def test_b25_the_banker_does_not_see_their_own_card():
    match = play(start(GAME, "7C 8C 9C"), "bank 20")
    assert [sees(match, seat) for seat in range(3)] == [{"7C"}, {"8C"}, set()]


def test_b25_each_bet_leaves_1_for_every_punter_still_to_bet():
    match = play(start(GAME, players=4), "bank 20")
    assert legal(match) == amounts("bet", 1, 18)
    assert refusal(play(match, "bet 15"), "bet 5") == (
        "B25: the bank of 20 must cover all bets, with 1 for each punter after you, so bet at most 4"
    )
    assert legal(play(match, "bet 2")) == amounts("bet", 1, 3)


def test_b25_a_bet_of_1_is_always_allowed():
    assert legal(play(start(GAME, start_scores=[9, 9, 1]), "bank 1, bet 1")) == {"bet 1"}


def test_b26_a_bust_pays_at_once_and_stays_unseen():
    match = play(start(GAME, "10C 7D 9S 10D 10H 8D"), f"{BETS}, hit")
    assert said(match) == ["seat 0 pays 4 to seat 2: over 21 loses the stake at once"]
    assert (match.to_act, sees(match, 1), sees(match, SPECTATOR)) == (1, {"7D", "8D"}, set())


@pytest.mark.parametrize(("cards", "moves"), [("AD", BETS), ("10D", BETS), ("8C KC", f"{BETS}, hit")])
def test_b26_a_21_is_announced_ends_the_turn_and_waits_unseen(cards, moves):
    match = play(start(GAME, f"AC 7D 9S {cards} 8D"), moves)
    assert (said(match), match.to_act, sees(match, SPECTATOR)) == (["seat 0 announces 21"], 1, set())


@pytest.mark.parametrize(("second", "won"), [("10S", [-8, -6, 14]), ("AH", [-16, -12, 28])])
def test_b27_the_bankers_first_two_take_double_or_with_two_aces_four_times(second, won):
    match = play(start(GAME, f"10C AC AS 10D 10H AD {second}"), f"{BETS}, hit")
    assert last(match) == won
    assert payments(match)[1].endswith(", less what the busted hand has paid")
    assert not any("shows" in line for line in said(match))


def test_b27_the_banker_turns_up_two_cards_even_if_all_have_busted():
    match = play(start(GAME, "10C 9C 7S 10D 10H 9D 9H 8S"), f"{BETS}, hit, hit")
    assert said(match)[2:] == ["seat 2 turns up 7S", "seat 2 gets 8S, and has 15"]
    assert last(match) == [-4, -3, 7]


@pytest.mark.parametrize(
    ("bankers", "move", "won"),
    [
        ("8S 7S", "hit", [8, 3, -11]),
        ("8S", "stand", [8, 3, -11]),
        ("9S", "stand", [8, -3, -5]),
        ("9S KS", "hit", [-4, -6, 10]),
    ],
)
def test_b28_a_21_and_a_19_against_the_banker(bankers, move, won):
    match = play(start(GAME, f"AC 10D 10S 10C 9D {bankers}"), f"{BETS}, stand, {move}")
    assert last(match) == won
    assert {"seat 0 shows 10C AC, worth 21", "seat 1 shows 9D 10D, worth 19"} <= set(said(match))
