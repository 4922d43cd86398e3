import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.banking import amounts, last, notes, payments, said
from tests.support.matches import legal, play, refusal, sees, start

# The challenger's three cards, the dealer's three, and the stock.
PACK = "KH QH 5H KC QC 4C 2S 3S 4S AS"
CHALLENGER_WINS, DEALER_WINS = PACK, "KH QH 3H KC QC 4C"


def test_b12_a_hand_counts_by_its_whole_sum():
    match = play(start("munta", "AH JH 5H KC 10C 9C"), "bet 3, accept, start, stand, stand")
    assert payments(match) == ["B17: seat 0 pays 3 to seat 1: seat 1's 29 beats 16"]


def test_b12_the_winner_deals_against_the_next_seat_after_the_last_challenger():
    match, duels = start("munta", DEALER_WINS, DEALER_WINS, CHALLENGER_WINS, DEALER_WINS, players=3), []
    for _ in range(5):
        duels.append((match.to_act, match.standing.dealer))
        play(match, "bet 1, accept, pass, start, stand, stand")
    assert duels == [(0, 2), (1, 2), (0, 2), (1, 0), (2, 0)]


@pytest.mark.parametrize(
    ("options", "most", "reason"),
    [
        ({}, 20, "B13: the highest stake at this table is 20"),
        ({"max_stake": 3}, 3, "B13: the highest stake at this table is 3"),
        ({"start_scores": [6, 50]}, 6, "B3: that stakes 7, but you have 6 unstaked"),
        ({"start_scores": [50, 4]}, 4, "B13: seat 1 would have to cover that, and has 4 unstaked"),
    ],
)
def test_b13_the_bet_is_limited_by_the_option_and_by_both_duellists(options, most, reason):
    match = start("munta", **options)
    assert legal(match) == amounts("bet", 1, most)
    assert refusal(match, f"bet {most + 1}") == reason


@pytest.mark.parametrize("bet", [1, 20])
def test_b13_all_five_answers_are_open_whatever_the_bet(bet):
    assert legal(play(start("munta"), f"bet {bet}")) == {"accept", "one", "less", "more", "either"}


@pytest.mark.parametrize(("answer", "low", "high"), [("less", 1, 7), ("more", 7, 20), ("either", 1, 20)])
def test_b13_the_challenger_bets_again_and_the_dealer_accepts_or_says_one(answer, low, high):
    match = play(start("munta"), f"bet 7, {answer}")
    assert legal(match) == amounts("bet", low, high)
    assert legal(play(match, "bet 7")) == {"accept", "one"}
    assert refusal(match, "less") == "B13: you have asked once, so now accept or say one"
    assert "the duel is for 1" in notes(play(match, "one"))


def test_b13_a_second_bet_the_wrong_way_is_refused():
    less, more = play(start("munta"), "bet 7, less"), play(start("munta"), "bet 7, more")
    assert refusal(less, "bet 8") == "B13: you were asked for less, so bet no more than 7"
    assert refusal(more, "bet 6") == "B13: you were asked for more, so bet no less than 7"


def test_b14_a_side_bet_is_limited_by_what_the_other_duellist_has_unstaked():
    match = play(start("munta", players=4, start_scores=[8, 50, 50, 50]), "bet 5, accept")
    assert (match.to_act, legal(match)) == (1, {*amounts("back 0", 1, 20), *amounts("back 3", 1, 3), "pass"})
    assert refusal(match, "back 3 4") == "B14: seat 0 would have to cover that, and has 3 unstaked"
    assert refusal(match, "back 2 1") == "B14: only a duellist can be backed: seat number 0 or 3"
    assert (play(match, "back 3 3").to_act, sees(match, 0)) == (0, set())
    assert legal(play(match, "accept")) == {*amounts("back 0", 1, 20), "pass"}


def test_b14_an_accepted_bet_is_between_those_two_and_a_refused_one_is_void():
    match = start("munta", PACK, players=5)
    play(match, "bet 5, accept, back 0 2, accept, back 4 3, accept, back 0 9, refuse, start, stand, stand")
    assert payments(match) == [
        "B17: seat 4 pays 5 to seat 0: seat 0's 25 beats 24",
        "B14: seat 4 pays 2 to seat 1: a bet on seat 0, and seat 0's 25 beats 24",
        "B14: seat 2 pays 3 to seat 0: a bet on seat 4, and seat 0's 25 beats 24",
    ]


@pytest.mark.parametrize(
    ("peek", "seen"), [(0, set()), (1, set()), (3, {"3S", "4S"}), (4, {"3S", "4S", "AS"})]
)
def test_b15_all_see_the_top_of_the_stock_and_the_challenger_alone_sees_further(peek, seen):
    match = play(start("munta", PACK, peek=peek), "bet 1, accept")
    assert sees(match, 0) == {"KH", "QH", "5H", "2S"} | seen
    assert (sees(match, 1), sees(match, SPECTATOR)) == ({"KC", "QC", "4C", "2S"}, {"2S"})


def test_b15_the_challenger_looks_only_once():
    match = play(start("munta", PACK), "bet 1, accept, start, hit")
    assert sees(match, 0) == {"KH", "QH", "5H", "2S", "3S", "4S"}
    assert sees(match, SPECTATOR) == {"2S", "3S"}


def test_b16_an_accepted_redeal_is_the_same_deal_for_the_same_stakes():
    match = play(start("munta", DEALER_WINS, "9H 9D 9C 2H 2D 2C 7S 8S 9S"), "bet 6, accept, redeal, accept")
    assert (match.standing.deals, sees(match, 0)) == (0, {"9H", "9D", "9C", "7S", "8S", "9S"})
    assert last(play(match, "start, stand, stand")) == [6, -6]


def test_b16_after_a_refusal_the_duel_starts():
    match = play(start("munta", PACK), "bet 1, accept, redeal, refuse")
    assert (match.to_act, legal(match), len(match.packs())) == (0, {"hit", "stand"}, 1)


def test_b16_after_three_redeals_only_start_is_left():
    match = play(start("munta"), "bet 1, accept" + ", redeal, accept" * 3)
    assert legal(match) == {"start"}
    assert refusal(match, "redeal") == "B16: after three redeals the duel must start"


def test_b17_a_card_that_would_pass_31_cannot_be_taken():
    match = play(start("munta", PACK), "bet 1, accept, start, hit, hit")
    assert (match.to_act, legal(match)) == (0, {"stand"})
    assert refusal(match, "hit") == "B17: 4S would bring your 30 above 31, so you must stand"


def test_b17_munta_is_shown_and_wins_at_once():
    match = play(start("munta", "KH QH 5H KC QC JC 6S"), "bet 2, accept, start, hit")
    assert said(match)[-3:-1] == [
        "seat 0 shows 5H QH KH 6S, worth 31",
        "seat 1 pays 2 to seat 0: seat 0 has Munta",
    ]
    assert not any("KC" in line for line in said(match))


def test_b17_the_dealer_draws_next_and_wins_a_tie():
    match = play(start("munta", PACK), "bet 2, accept, start, hit, stand, hit, stand")
    assert payments(match) == ["B17: seat 0 pays 2 to seat 1: the dealer wins a tie at 27"]
