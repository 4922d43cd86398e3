import pytest

from cardhall.engines.rules.events import DealBegan
from cardhall.engines.rules.zones import SPECTATOR
from tests.support.banking import amounts, last, notes, payments, said
from tests.support.matches import legal, play, refusal, sees, start

# With two players a pack runs: the cap, the punter's card, the banker's, then whatever is drawn.
SEVEN_DEALS = "AS 7C 8C 7D 8D 7H 8H 7S 8S KC 9C KD 9D KH 9H KS 9S QC 10C QD 10D QH JD QS AC JH JS 10H AD"


def duel(*packs, moves, **options):
    return play(start("ajnc", *packs, players=2, **options), moves)


def rich_bank(cap, bankers_card):
    """The third deal, with the opening bank of 4 grown to 9."""
    pack = f"{cap} 8C 10C 8D AC 8H 10D 8S AD 9C {bankers_card}"
    return duel(pack, moves="bank 4, bet 4, stand, bet 1, stand")


@pytest.mark.parametrize("cards", ["AC 8S 10C", "AC 8S AD", "KC 8S QC JC 10D JD"])
def test_b29_21_and_two_first_aces_are_ajnc_and_paid_at_even_money(cards):
    match = duel(f"9S {cards}", moves="bank 4, bet 3")
    while not match.sheet:
        play(match, "hit")
    assert payments(match) == ["B33: seat 1 pays 3 to seat 0: Ajnc wins at once"]


def test_b29_two_aces_after_a_first_card_are_no_ajnc():
    assert last(duel("9S JC 8S AC AD", moves="bank 4, bet 3, hit")) == [-3, 3]


def test_b30_the_opening_bank_is_at_least_twice_the_seats_in_play():
    match = start("ajnc", players=5, chips=12)
    assert legal(match) == {"bank 10", "bank 11", "bank 12"}
    assert (
        refusal(match, "bank 9") == "B30: the opening bank is at least 10, twice the number of seats in play"
    )


def test_b30_seats_that_have_dropped_out_do_not_count():
    match = start("ajnc", "9S 10C AC 8S 10D 10H AD AH 9C AS", start_scores=[1, 5, 9], ends="last_standing")
    play(match, "bank 6, bet 1, bet 5, hit, bet 2")
    assert (match.standing.scores, match.to_act, legal(match)) == ((0, 12, 3), 1, amounts("bank", 4, 12))


def test_b30_the_cap_is_turned_after_the_bank_is_put_up():
    match = start("ajnc", "9S 7C 8C 9C")
    assert sees(match, SPECTATOR) == set()
    play(match, "bank 6")
    assert [sees(match, viewer) for viewer in (0, 2, SPECTATOR)] == [{"9S", "7C"}, {"9S", "9C"}, {"9S"}]


def test_b30_the_pack_serves_on_until_it_is_shuffled_without_the_live_cards():
    match = duel(f"{SEVEN_DEALS} 10S AH JC", "AH 10S 7C JC 9D", moves="bank 20" + ", bet 1, stand, stand" * 7)
    play(match, "bet 1")
    assert (len(match.packs()), sees(match, 0), sees(match, 1)) == (1, {"AS", "10S", "JC"}, {"AS", "AH"})
    play(match, "hit")
    assert said(match)[-4:-1] == [
        "the pack runs out, and is shuffled again",
        "the cap is 7C",
        "seat 0 shows JC 9D 10S, worth 21",
    ]
    assert match.anchor == 0


def test_b30_a_settled_hand_is_not_live_and_is_shuffled_in():
    first_deal = "8C 8D 9C 8H 8S 9D"  # the punters stand on 16, and the banker on 18
    second_deal = "JC JD 9H JH JS QC QD QH QS KC KD KH KS 7C 9S"  # the punters reach 18 and 25
    third_deal = "7D 7H 10C 7S 10D 10H"  # they stand on 14 and 17, and the banker on 20
    fourth_deal = "10S AC AD AH"  # seat 0 has Ajnc, and then no card is left for seat 1
    packs = f"AS {first_deal} {second_deal} {third_deal} {fourth_deal}", "AC AD 10S 7C"
    match = play(start("ajnc", *packs), "bank 50, bet 1, bet 1, stand, stand, stand")
    play(match, "bet 1, bet 1" + ", hit" * 5 + ", stand" + ", hit" * 4 + ", stand")
    play(match, "bet 1, bet 1, stand, stand, stand, bet 1, bet 1")
    assert (sees(match, SPECTATOR), sees(match, 1), sees(match, 2)) == (
        {"10S"},
        {"10S", "AC", "7C"},
        {"10S", "AD"},
    )


def test_b31_the_banker_is_not_asked_while_the_bank_holds_just_twice_the_opening_bank():
    match = duel("9S 8C 10C 8D AC", moves="bank 4, bet 4, stand")
    assert (match.to_act, legal(match)) == (0, amounts("bet", 1, 8))


@pytest.mark.parametrize(("cap", "card"), [("9S", "KC"), ("9S", "7C"), ("KS", "9D"), ("7S", "9D")])
def test_b31_a_king_or_a_7_collects_a_bank_of_more_than_twice_that(cap, card):
    match = rich_bank(cap, card)
    assert (match.to_act, legal(match)) == (1, {"continue", "collect"})
    play(match, "collect")
    assert said(match)[-1].startswith(f"seat 1 shows {card}")
    assert (match.standing.deals, last(match), match.standing.scores) == (3, [0, 0], (95, 105))
    assert (match.to_act, legal(match)) == (0, amounts("bank", 4, 95))


def test_b31_without_one_the_banker_is_asked_all_the_same():
    match = rich_bank("9S", "QC")
    assert (match.to_act, legal(match)) == (1, {"continue"})
    assert (
        refusal(match, "collect") == "B31: collecting needs a king or a 7, but you hold QC and the cap is 9S"
    )


def test_b32_the_bets_together_are_no_more_than_the_bank():
    match = play(start("ajnc"), "bank 6, bet 4")
    assert legal(match) == {"bet 1", "bet 2"}
    assert refusal(match, "bet 3") == "B32: the bets may not exceed the bank of 6, which leaves 2 for yours"


def test_b32_once_the_bank_is_covered_the_others_wait():
    match = play(start("ajnc", "9S 7C 8C 9C 10C"), "bank 6, bet 6")
    assert (match.to_act, legal(match)) == (0, {"hit", "stand"})
    assert said(match)[-1] == "the whole bank is covered, which leaves seat 1 waiting"


def test_b33_a_bust_loses_at_once_and_stays_unseen():
    match = play(start("ajnc", "9S 10C 8C 9C 10D 10H 8D"), "bank 6, bet 2, bet 1, hit")
    assert said(match)[-1] == "seat 0 pays 2 to seat 2: over 21 loses at once"
    assert {"the bank holds 8", "the opening bank was 6"} <= notes(match)
    assert (sees(match, 1), sees(match, SPECTATOR)) == ({"9S", "8C", "8D"}, {"9S"})


def test_b33_exactly_14_in_any_number_of_cards_may_be_swapped_for_a_new_first_two():
    match = duel("9S KC 8S QC 7C AC AD", moves="bank 4, bet 1")
    assert refusal(match, "swap") == "B33: only a sum of exactly 14 may be swapped, and you have 7"
    play(match, "hit")
    assert legal(match) == {"hit", "stand", "swap"}
    play(match, "swap")
    assert said(match)[1:3] == ["seat 0 shows 7C QC KC, worth 14", "seat 0 shows AC AD, worth 21"]
    assert last(match) == [1, -1]


def test_b33_nobody_else_hears_that_a_punter_has_14():
    with_14, with_15 = (duel(f"9S 7C 8S {card}", moves="bank 4, bet 1") for card in ("7D", "8D"))
    assert with_14.seen_by(1) == with_15.seen_by(1)


def test_b34_an_ace_takes_an_ace_cap_and_the_next_card_is_the_cap():
    match = duel("AS 10C AC 10D 7H", moves="bank 4, bet 1, stand")
    assert said(match)[2:4] == ["seat 1 takes the cap, AS, and has Ajnc", "the cap is 7H"]
    assert (last(match), sees(match, SPECTATOR)) == ([-1, 1], {"7H"})


def test_b34_a_king_or_a_7_may_be_swapped_once():
    match = duel("9S 10C KC 10D 7C 8C", moves="bank 4, bet 1, stand")
    assert legal(match) == {"swap", "continue"}
    play(match, "swap")
    assert sees(match, SPECTATOR) == {"9S", "7C", "8C"}
    assert refusal(match, "swap") == (
        "B34: the banker may swap only a first card that is a king or a 7, and only once"
    )


def test_b34_after_a_swap_the_cap_cannot_be_taken_but_two_aces_are_ajnc():
    match = duel("AS 10C 7C 10D AC AD", moves="bank 4, bet 1, stand, swap")
    assert (last(match), sees(match, SPECTATOR)) == ([-1, 1], {"AS"})


def test_b34_the_bankers_card_stays_down_if_no_hand_stands():
    assert not any("9C" in line for line in said(duel("9S 10C 9C 10D 10H", moves="bank 4, bet 1, hit")))


@pytest.mark.parametrize(
    ("bankers", "moves", "payment"),
    [
        ("AC", "", "B35: seat 0 pays 2 to seat 1: the banker's Ajnc beats every standing hand"),
        ("8C 7C", ", hit", "B35: seat 1 pays 2 to seat 0: the banker is over 21"),
        ("8C", ", stand", "B35: seat 1 pays 2 to seat 0: 19 beats the banker's 18"),
        ("9C", ", stand", "B35: seat 0 pays 2 to seat 1: 19 does not beat the banker's 19"),
    ],
)
def test_b35_the_hands_are_shown_only_when_the_banker_stands(bankers, moves, payment):
    match = duel(f"9S 10H 10C 9H {bankers}", moves="bank 4, bet 2, stand" + moves)
    assert payments(match) == [payment]
    assert ("seat 0 shows 9H 10H, worth 19" in said(match)) == (moves == ", stand")


def test_b36_a_broken_bank_passes_on_and_those_who_wait_do_not_play():
    match = play(start("ajnc", "9S AC 8C 9C 10C"), "bank 6, bet 6")
    assert (last(match), said(match)[-1]) == ([6, 0, -6], "the bank is broken")
    assert (match.to_act, legal(match)) == (0, amounts("bank", 6, 106))
    assert match.events[match.anchor] == DealBegan(match.standing)


def test_b36_those_who_wait_play_against_a_new_card_and_the_bank_as_it_stands():
    match = play(start("ajnc", "9S 10C 8C 9C 10D 10H KC"), "bank 6, bet 6, hit")
    assert (match.standing.deals, match.to_act, legal(match)) == (0, 1, amounts("bet", 1, 12))
    assert sees(match, 2) == {"9S", "KC"}


def test_b36_otherwise_the_same_banker_deals_again_from_the_same_pack():
    match = duel("9S AC 9C 10C 7D 8D", moves="bank 4, bet 1")
    assert (match.standing.dealer, legal(match), sees(match, 0)) == (1, amounts("bet", 1, 3), {"9S", "7D"})
