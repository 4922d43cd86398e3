import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.banking import amounts, last, notes, payments, said
from tests.support.matches import legal, play, refusal, sees, start


def duel(punters, bankers, drawn="", moves="", **options):
    """One punter, who has bet 2, against the banker."""
    (hidden, open_card), (bankers_hidden, bankers_open) = punters.split(), bankers.split()
    pack = f"{hidden} {bankers_hidden} {open_card} {bankers_open} {drawn}"
    return play(start("blackjack", pack, players=2, **options), f"bet 2, {moves}".strip(", "))


def test_b18_an_ace_counts_11_unless_that_busts_the_hand():
    match = duel("AH 7H", "AC 5C", "KC", "stand, hit, stand")
    assert payments(match) == ["B23: seat 1 pays 2 to seat 0: 18 beats the banker's 16"]


@pytest.mark.parametrize(("options", "deals"), [({}, 5), ({"deals_per_bank": 2}, 2)])
def test_b18_forehand_takes_over_after_so_many_deals(options, deals):
    match = start("blackjack", *["2C 3C AC 2D 3D KC"] * 6, **options)
    for _ in range(deals + 1):
        play(match, "bet 1, bet 1")
    assert [row.dealer for row in match.sheet] == [2] * deals + [0]
    assert not any("the bank holds" in note for note in notes(match))


def test_b19_punters_bet_1_to_5_on_a_hidden_card_and_the_second_round_is_face_up():
    match = start("blackjack", "2C 3C 4C 5D 6D 7D 8H")
    assert legal(match) == amounts("bet", 1, 5)
    assert refusal(match, "bet 6") == "B19: a bet is at most 5"
    play(match, "bet 1, bet 1, hit")
    assert sees(match, SPECTATOR) == {"5D", "6D", "7D", "8H"}
    assert sees(match, 2) == {"4C", "5D", "6D", "7D", "8H"}


@pytest.mark.parametrize("natural", ["AC KC", "10C AC", "AC AD"])
def test_b20_the_bankers_natural_takes_the_stake_from_a_natural_and_double_from_the_rest(natural):
    hidden, open_card = natural.split()
    match = play(start("blackjack", f"AH 9S {hidden} AS 9D {open_card}"), "bet 5, bet 3")
    assert payments(match) == [
        "B20: seat 0 pays 5 to seat 2: the banker's natural takes the stake from another natural",
        "B20: seat 1 pays 6 to seat 2: the banker's natural takes double",
    ]
    assert "seat 1 shows 9S 9D, worth 18" in said(match)


def test_b20_otherwise_a_punters_natural_is_paid_double_at_once():
    match = play(start("blackjack", "AH 9S 2C KH 9D 3C"), "bet 5, bet 3")
    assert said(match)[-2:] == [
        "seat 0 shows AH KH, worth 21",
        "seat 2 pays 10 to seat 0: a natural is paid double",
    ]
    assert match.to_act == 1


@pytest.mark.parametrize(
    ("cards", "drawn", "moves", "payment"),
    [
        ("KH 6H", "6D", "hit", "seat 0 pays 4 to seat 1: over 21 pays double"),
        ("7H 7D", "7S", "hit", "seat 1 pays 6 to seat 0: three 7s are paid triple"),
        ("2H 3H", "2D 3D 2S 3S", "hit, hit, hit, hit", "seat 1 pays 6 to seat 0: six cards are paid triple"),
        ("2H 3H", "2D 3D 2S 9S", "hit, hit, hit, hit", "seat 1 pays 6 to seat 0: six cards are paid triple"),
        ("2H 3H", "2D 3D 4S KS", "hit, hit, hit, hit", "seat 0 pays 4 to seat 1: over 21 pays double"),
        ("2H 3H", "2D 4D KS", "hit, hit, hit", "seat 1 pays 4 to seat 0: 21 is paid double"),
        ("AH 4H", "6D", "hit", "seat 1 pays 4 to seat 0: 21 is paid double"),
        (
            "2H 3H",
            "2D 3D 2S",
            "hit, hit, hit, stand",
            "seat 1 pays 4 to seat 0: standing on five cards is paid double",
        ),
    ],
)
def test_b21_some_hands_are_shown_and_settled_at_once(cards, drawn, moves, payment):
    match = duel(cards, "10C 9C", drawn, moves)
    assert payments(match) == [f"B21: {payment}"]
    assert [line[:12] for line in said(match) if "shows" in line] == ["seat 0 shows"]


def test_b22_doubling_11_shows_the_hand_brings_no_card_and_plays_on():
    match = duel("5H 6H", "10C 9C", "9D", "double")
    assert (legal(match), sees(match, SPECTATOR)) == ({"hit", "stand"}, {"5H", "6H", "9C"})
    assert refusal(match, "double") == "B22: only a hand's first move may double or split it"
    assert last(play(match, "hit, stand, stand")) == [4, -4]


@pytest.mark.parametrize(
    ("cards", "options", "move", "reason"),
    [
        ("5H 7H", {}, "double", "B22: only 11 may be doubled, and you have 12"),
        ("KH QH", {}, "split", "B22: only cards of one rank may be split, not KH QH"),
        ("5H 6H", {"chips": 3}, "double", "B3: that stakes 2, but you have 1 unstaked"),
        ("8H 8D", {"chips": 3}, "split", "B3: that stakes 2, but you have 1 unstaked"),
    ],
)
def test_b22_doubling_and_splitting_need_their_cards_and_the_chips(cards, options, move, reason):
    match = duel(cards, "10C 9C", **options)
    assert (legal(match), refusal(match, move)) == ({"hit", "stand"}, reason)


def test_b22_split_hands_are_played_in_turn_and_may_double_but_not_split():
    match = duel("8S 8H", "10C 7C", "8D 3D 9D", "split")
    assert sees(match, SPECTATOR) == {"8S", "8H", "8D", "7C"}
    assert refusal(match, "split") == "B22: a split hand may not be split again"
    assert legal(play(match, "stand")) == {"hit", "stand", "double"}
    assert "seat 0 plays the second hand, from 8H" in said(match)
    assert payments(play(match, "double, hit, stand, stand")) == [
        "B23: seat 0 pays 2 to seat 1: 16 does not beat the banker's 17",
        "B23: seat 1 pays 4 to seat 0: 20 beats the banker's 17",
    ]


def test_b22_a_split_hands_21_is_no_natural():
    match = duel("KS KH", "10C 7C", "AD AH", "split")
    assert payments(match) == ["B21: seat 1 pays 4 to seat 0: 21 is paid double"] * 2


def test_b23_the_banker_shows_and_then_hits_or_stands_at_will():
    match = duel("KH 9H", "2C 3C", "", "stand")
    assert (legal(match), sees(match, SPECTATOR)) == ({"hit", "stand"}, {"9H", "2C", "3C"})
    assert refusal(match, "double") == "B22: only a punter may double or split"
    assert last(play(match, "stand")) == [2, -2]


@pytest.mark.parametrize(
    ("bankers", "drawn", "move", "won"),
    [("10C 6C", "5C", "hit", -4), ("7C 7D", "7S", "hit", -6), ("10C 9C", "", "stand", -2)],
)
def test_b23_the_bankers_21_takes_double_three_7s_triple_and_a_tie_the_stake(bankers, drawn, move, won):
    assert last(duel("KH 9H", bankers, drawn, f"stand, {move}")) == [won, -won]


def test_b23_a_busted_banker_pays_double_and_then_gives_back_what_busts_paid():
    match = start("blackjack", "KH 10S 10C 6H 8S 6C QH 9D", start_scores=[4, 20, 20])
    assert payments(play(match, "bet 3, bet 2, hit, stand, hit")) == [
        "B21: seat 0 pays 4 to seat 2, and is forgiven the rest of 6: over 21 pays double",
        "B23: seat 2 pays 4 to seat 1: a banker over 21 pays double",
        "B23: seat 2 pays 4 to seat 0: a banker over 21 gives back what a busted hand paid",
    ]
    assert match.result is None
