import pytest

from cardhall.engines.rules.events import Totals
from cardhall.engines.rules.zones import SPECTATOR
from tests.support.deals import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    cards,
    each,
    items,
    last,
    log,
    note,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import legal, play, play_at_random, refusal, sees, start

THREE = f"{HEARTS} 9C 9D  7C 8C 10C JC QC KC AC 7D 8D 10D  JD QD KD AD {SPADES}"
FOUR = f"{HEARTS} {CLUBS} {DIAMONDS} {SPADES}"
NINE_OF_HEARTS = "suit H, house lower, number 3"


def named(naming=NINE_OF_HEARTS, **options):
    return play(start("libera", THREE, **options), naming)


def test_l1_each_picks_up_the_first_eight():
    match = start("libera", THREE)
    assert sees(match, 0) == cards(HEARTS)
    assert sees(match, 2) == cards("JD QD KD AD 7S 8S 9S 10S")
    play(match, NINE_OF_HEARTS)
    assert [len(sees(match, seat)) for seat in range(3)] == [10, 10, 12]


def test_l2_each_fixes_one_thing_not_yet_fixed():
    match = play(start("libera", THREE), "house upper")
    assert legal(match) == each("suit", "C D H S") | each("number", "1 2 3 4")
    assert refusal(match, "house lower") == "L2: that part is fixed already (seat 0 fixes the house: upper)"
    assert refusal(match, "number 5") == "L2: a house has the numbers 1 to 4, not 5"
    play(match, "number 3, suit C")
    assert (note(match, "libera"), note(match, "trumps")) == ("KC is the Libera", "clubs are trumps")


def test_l3_hand_points_are_announced():
    match = named()
    assert log(match)[-3:] == [
        "the hand points of seat 0 come to 30",
        "the hand points of seat 1 come to 6",
        "the hand points of seat 2 come to 7",
    ]
    assert [event.totals for event in match.events if isinstance(event, Totals)] == [(30,), (6,), (7,)]


def test_l4_right_counts_let_the_deal_go_on():
    match = named(count_by_hand=True)
    assert note(match, "hand_points", 0) is None
    assert refusal(match, "declare 44") == "L4: the number must be from 0 to 43, not 44"
    assert "discard JD" in legal(play(match, "declare 30, declare 6, declare 7"))


def test_l4_a_miscount_ends_the_deal_once_all_have_spoken():
    match = play(named(count_by_hand=True), "declare 29, declare 6")
    assert match.sheet == []
    assert last(play(match, "declare 7")) == (-25, -3, -2)
    assert items(match)[0] == ((0,), 0, "L4: a miscount: 29 declared, but 30 held")


def test_l5_the_dealer_lays_away_two_cards_but_not_the_libera():
    match = named("suit S, house lower, number 3")
    assert refusal(match, "discard 9S") == "L5: 9S is the Libera, which may not be laid away"
    play(match, "discard JD, discard QD")
    assert ["JD" in sees(match, seat) for seat in range(3)] == [False, False, True]
    assert ruled_out(match, "cards_laid_away/2") == {"9S"}


def test_l6_the_holder_shows_the_libera_and_leads():
    match = play(named("suit D, house lower, number 3"), "discard 7S, discard 8S")
    assert (match.to_act, sees(match, SPECTATOR), len(playable(match))) == (0, {"9D"}, 10)
    play(match, "play 7H")
    assert refusal(match, "play AC") == "L6: you cannot follow and hold a diamond, so you must trump"


@pytest.mark.parametrize(
    ("naming", "ranks"),
    [(NINE_OF_HEARTS, "9 10 8 7 A K Q J"), ("suit H, house upper, number 2", "Q A K J 10 9 8 7")],
)
def test_l7_ranks(naming, ranks):
    assert note(named(naming), "ranks") == f"ranks run {ranks}"


def test_l7_the_liberas_rank_beats_the_ace():
    match = play(named("suit S, house lower, number 3"), "discard JD, discard QD, play AD, play 9D, play 10D")
    assert match.to_act == 0


def test_l8_hand_points_and_cards_won_less_the_average():
    match = play_out(named())
    assert last(match) == (37, -19, -18)
    assert ((0,), 32, "L8: 1 for each card won") in items(match)


def test_l9_the_match_is_twelve_deals():
    match = play_at_random(start("libera", start_scores=[0, 1000, 0]))
    assert (match.standing.deals, sum(match.standing.scores), match.result.winners) == (12, 1000, (1,))


def test_l10_the_dealer_names_a_partner_before_all_pick_up():
    match = play(start("libera", FOUR, players=4), NINE_OF_HEARTS)
    assert legal(match) == each("partner", "0 1 2")
    assert refusal(match, "partner 3") == "L10: your partner must be one of the other three"
    assert sees(match, 3) == cards("7S 8S 9S 10S JS QS")
    play(match, "partner 0")
    assert note(match, "partners") == "seat 0 and seat 3 play against seat 1 and seat 2"
    assert playable(match) == cards(HEARTS)


def test_l11_with_four_the_libera_is_worth_nine():
    match = play(start("libera", FOUR, players=4, count_by_hand=True), f"{NINE_OF_HEARTS}, partner 0")
    assert "declare 44" in legal(match)
    play(match, "declare 23, declare 7, declare 7, declare 7")
    assert note(match, "hand_points", 0) == "the hand points of seat 0 come to 23"


def test_l12_both_partners_count_the_cards_that_either_won():
    match = play(start("libera", FOUR, players=4), f"{NINE_OF_HEARTS}, partner 0")
    assert last(play_out(match)) == (28, -20, -20, 12)
