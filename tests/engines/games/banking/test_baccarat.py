import pytest

from cardhall.engines.errors import BadOption, BadSeatCount
from cardhall.engines.rules.events import DealBegan
from cardhall.engines.rules.zones import SPECTATOR
from tests.support.banking import amounts, last, notes, payments, said
from tests.support.matches import legal, play, refusal, sees, start

BETS = "bank 5, bet 0 2, bet 1 3, pass, pass"
# Seven deals of six cards, in each of which the banker has Bak.
BANKERS_BAKS = (
    "2C 2D 9C 2H 2S KC 3C 3D 9D 3H 3S KD 6C 6D 9H 6H 6S KH 7C 7D 9S 7H 7S KS 8C 8D 4C 8H 8S 5C "
    "JC JD 4D JH JS 5D QC QD 4H QH QS 5H"
)


def bet_one(match):
    return play(match, f"bank {match.choices[0].amount}, bet 0 1, bet 1 1, pass, pass")


def after_five_deals():
    match = start("baccarat", BANKERS_BAKS)
    for _ in range(5):
        bet_one(match)
    return match


def test_b6_a_hand_is_worth_the_last_digit_of_its_sum():
    match = play(start("baccarat", "AC 8D 10H KC 7D QH"), f"{BETS}, stand, stand, stand")
    assert said(match)[:3] == [
        "seat 0 shows KC AC, worth 1",
        "seat 1 shows 7D 8D, worth 5",
        "seat 2 shows 10H QH, worth 0",
    ]


def test_b6_only_seats_0_to_2_bank_and_up_to_nine_more_may_back():
    assert start("baccarat", players=12).to_act == 2
    assert start("baccarat", players=12, first_dealer=0).to_act == 0
    with pytest.raises(BadOption, match="from 0 to 2, not 3"):
        start("baccarat", players=5, first_dealer=3)
    with pytest.raises(BadSeatCount):
        start("baccarat", players=13)


def test_b6_a_backer_gets_no_cards_and_can_win_the_match():
    match = start("baccarat", "4C 2D 2H 5C 3D 3H", players=4, max_deals=1)
    play(match, "bank 9, bet 0 1, bet 1 1, pass, pass, bet 0 9, pass")
    assert sees(match, 3) == sees(match, SPECTATOR) == {"4C", "5C"}
    assert play(match, "stand, stand").result.winners == (3,)


def test_b7_the_first_bank_is_from_1_to_all_and_limits_each_bet():
    match = start("baccarat", chips=9)
    assert legal(match) == amounts("bank", 1, 9)
    assert refusal(match, "bank 0") == "B7: the bank must hold at least 1"
    play(match, "bank 4, bet 0 4")
    assert legal(match) == amounts("bet 1", 1, 4)
    assert refusal(match, "bet 1 5") == "B7: no single bet may exceed the bank of 4"


def test_b7_a_later_bank_is_at_least_what_it_holds():
    match = play(start("baccarat", BANKERS_BAKS), BETS)
    assert legal(match) == amounts("bank", 10, 105)
    assert refusal(match, "bank 9") == (
        "B7: the bank must hold at least the 10 that it holds now, and the 5 of this pack's first deal"
    )
    assert len(match.packs()) == 1


@pytest.mark.parametrize(("chips", "least", "most"), [(100, 5, 95), (8, 3, 3)])
def test_b7_and_at_least_the_packs_first_bank_or_all_that_is_left(chips, least, most):
    match = play(start("baccarat", "4C 4D 2H 5C 5D 3H", chips=chips), BETS)
    assert legal(match) == amounts("bank", least, most)


def test_b8_punters_bet_on_their_own_hands_then_on_the_others_and_then_the_backers():
    match, asked = play(start("baccarat", players=5, first_dealer=0), "bank 1"), []
    for _ in range(8):
        bet = min(legal(match))
        asked.append((match.to_act, *sorted(legal(match))))
        play(match, bet)
    assert asked == [
        (1, "bet 1 1"),
        (2, "bet 2 1"),
        (1, "bet 2 1", "pass"),
        (2, "bet 1 1", "pass"),
        (3, "bet 1 1", "pass"),
        (3, "bet 2 1", "pass"),
        (4, "bet 1 1", "pass"),
        (4, "bet 2 1", "pass"),
    ]


def test_b8_the_seat_names_the_hand():
    match = play(start("baccarat"), "bank 5")
    assert refusal(match, "pass") == "B8: a punter must bet on their own hand"
    play(match, "bet 0 2, bet 1 3")
    assert refusal(match, "bet 0 1") == "B8: the hand to bet on now is seat 1's, number 1"
    assert "the bets on seat 1's hand come to 7" in notes(play(match, "bet 1 4"))


def test_b8_with_one_punter_left_only_that_hand_is_bet_on():
    match = start("baccarat", BANKERS_BAKS, players=4, start_scores=[2, 9, 9, 9], ends="last_standing")
    play(match, f"{BETS}, pass, pass, bank 10, bet 1 1")
    assert (match.to_act, legal(match)) == (3, {*amounts("bet 1", 1, 9), "pass"})
    assert legal(play(match, "pass")) == {"hit", "stand"}


def test_b8_the_bets_on_a_hand_are_settled_in_the_order_they_were_made():
    match = start("baccarat", "2C 4D 2H 3C 5D 4H", start_scores=[20, 20, 5])
    play(match, "bank 5, bet 0 1, bet 1 4, bet 1 3, pass, stand, stand")
    assert payments(match)[:2] == [
        "B9: seat 2 pays 4 to seat 1: seat 1 has Bak",
        "B9: seat 2 pays 1 to seat 0, and is forgiven the rest of 3: seat 1 has Bak",
    ]


def test_b9_the_bankers_bak_beats_even_a_punters_which_stays_unseen():
    match = play(start("baccarat", "4C 2D 4H 5C 3D 5H"), BETS)
    assert last(match) == [-2, -3, 5]
    assert [line for line in said(match) if "shows" in line] == ["seat 2 shows 4H 5H, worth 9"]


def test_b9_a_punters_bak_is_shown_and_paid_at_once():
    match = play(start("baccarat", "4C 2D 2H 5C 3D 3H"), BETS)
    assert said(match) == ["seat 0 shows 4C 5C, worth 9", "seat 2 pays 2 to seat 0: seat 0 has Bak"]
    assert (match.to_act, sees(match, 1)) == (1, {"4C", "5C", "2D", "3D"})


def test_b10_a_third_card_is_face_down_unless_it_makes_bak():
    match = play(start("baccarat", "2C 2D 2H 3C 3D 3H AC 4D"), f"{BETS}, hit, hit")
    assert (match.to_act, sees(match, SPECTATOR)) == (2, {"2D", "3D", "4D"})
    assert payments(play(match, "stand"))[0] == "B10: seat 2 pays 3 to seat 1: seat 1 has Bak"


def test_b10_the_banker_does_not_play_if_no_hand_is_left():
    match = play(start("baccarat", "4C 2D 2H 5C 3D 3H 4D"), f"{BETS}, hit")
    assert last(match) == [2, 3, -5]
    assert not any("2H" in line for line in said(match))


def test_b10_the_higher_hand_wins():
    match = play(start("baccarat", "2C 2D 2H 4C KD 3H"), f"{BETS}, stand, stand, stand")
    assert payments(match) == [
        "B10: seat 1 pays 3 to seat 2: seat 1's 2 loses to the banker's 5",
        "B10: seat 2 pays 2 to seat 0: seat 0's 6 beats the banker's 5",
    ]


def test_b10_between_equals_fewer_cards_win_and_then_the_banker():
    match = play(start("baccarat", "2C 2D 2H 3C 3D 3H KD KH"), f"{BETS}, stand, hit, hit")
    assert payments(match) == [
        "B10: seat 1 pays 3 to seat 2: seat 1 has the banker's 5 too, but not in fewer cards",
        "B10: seat 2 pays 2 to seat 0: seat 0 has the banker's 5 too, and in fewer cards",
    ]


def test_b11_after_the_fifth_deal_is_scored_the_banker_may_retire():
    match = after_five_deals()
    assert (match.standing.deals, match.to_act, legal(match)) == (5, 2, {"continue", "retire"})
    play(match, "retire")
    assert (match.standing.scores, match.standing.dealer) == ((95, 95, 110), 0)
    assert (match.to_act, legal(match), len(match.packs())) == (0, amounts("bank", 1, 95), 2)
    assert {"the bank holds 0", "seat 2 has 110 free and 0 at stake"} <= notes(match)
    assert match.events[match.anchor] == DealBegan(match.sheet[-1].standing)
    assert play(match, "bank 1").to_act == 1


def test_b11_after_the_sixth_too_and_after_the_seventh_the_banker_must():
    match = bet_one(play(after_five_deals(), "continue"))
    assert legal(match) == {"continue", "retire"}
    bet_one(play(match, "continue"))
    assert (match.standing.deals, match.to_act, legal(match)) == (7, 0, amounts("bank", 1, 93))


@pytest.mark.parametrize(("last_hits", "to_act"), [("hit, stand, stand", 2), ("hit, hit, stand", 0)])
def test_b11_the_banker_is_asked_with_nine_cards_left_but_not_with_eight(last_hits, to_act):
    even_cards = " ".join(rank + suit for rank in ("2", "4", "6", "8", "10", *"JQK") for suit in "CDHS")
    match = start("baccarat", f"{even_cards} AC AD AH AS 3C 3D 3H 3S 5C 5D 5H 5S")
    for moves in ["hit, hit, hit"] * 4 + [last_hits]:
        play(bet_one(match), moves)
    assert (match.standing.deals, match.to_act) == (5, to_act)
