import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.deals import (
    cards,
    each,
    items,
    last,
    log,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import blocks, legal, play, play_at_random, refusal, sees, start


def suit(code, ranks="A 2 3 4 5 6 7 8 9 10 J C Q K"):
    return " ".join(rank + code for rank in ranks.split())


def trumps(low, high):
    return " ".join(f"T{number}" for number in range(low, high + 1))


FIRST = f"{suit('C')} {suit('D', 'A 2 3 4 5 6 7 8 9 10')}"
SECOND = f"{suit('H')} {suit('D', 'J C Q K')} {suit('S', 'A 5 6 7 8 9 10')}"
DEALER_HAS_ALL = f"{FIRST} JS {SECOND} {trumps(1, 21)} FOOL CS QS KS 2S 3S 4S"
FOREHAND_HAS_FOOL = f"{FIRST} FOOL {SECOND} {trumps(1, 21)} JS CS QS KS 2S 3S 4S"
SCART = "discard 2S, discard 3S, discard 4S"
TAROCCHI = blocks("tarocchi", 19, "T1 T2 KS", "FOOL", "", trumps(3, 21))


def winner_of(trick, **options):
    pack = blocks("scarto", 25, *trick.split())
    match = play_out(start("scarto", pack, first_lead="forehand", **options), keep=trick, moves=3)
    return play(match, ",".join(f"play {card}" for card in trick.split())).to_act


@pytest.mark.parametrize(
    ("trick", "options", "winner"),
    [
        ("AH 2H 10H", {}, 2),
        ("JH CH 10H", {}, 1),
        ("QH CH KH", {}, 2),
        ("AH 2H 10H", {"reversed_reds": True}, 0),
        ("AD JD 2D", {"reversed_reds": True}, 1),
        ("AS 2S 10S", {"reversed_reds": True}, 2),
        ("T20 T21 T19", {}, 1),
        ("T20 T21 T19", {"angel_high": True}, 0),
    ],
)
def test_t1_ranks(trick, options, winner):
    assert winner_of(trick, **options) == winner


def test_t1_the_angel_becomes_the_honour():
    moves = legal(start("scarto", DEALER_HAS_ALL, angel_high=True))
    assert "discard T21" in moves
    assert "discard T20" not in moves


def test_t2_the_pack_holds_130():
    assert last(play_out(start("scarto", DEALER_HAS_ALL, fool="top_trump"))) == (0, 0, 130)


def test_t3_any_card_but_an_honour_may_be_laid_away():
    match = start("scarto", DEALER_HAS_ALL)
    assert legal(match) == each("discard", f"{trumps(2, 20)} 2S 3S 4S CS QS")
    assert refusal(match, "discard KS") == "T3: KS is an honour, and no honour may be laid away"


def test_t3_only_the_dealer_sees_the_scart():
    match = play(start("scarto", DEALER_HAS_ALL), SCART)
    assert ["2S" in sees(match, viewer) for viewer in (0, 1, 2, SPECTATOR)] == [False, False, True, False]
    assert log(match, 0)[-1] == "seat 2 lays a card away"
    assert ruled_out(match, "scart/2") == cards("KC KD KH KS T1 T21 FOOL")


@pytest.mark.parametrize(("options", "leader"), [({}, 2), ({"first_lead": "forehand"}, 0)])
def test_t4_first_lead(options, leader):
    assert play(start("scarto", DEALER_HAS_ALL, **options), SCART).to_act == leader


def test_t5_follow_or_trump_or_play_any_card():
    match = play(start("scarto", DEALER_HAS_ALL, first_lead="forehand"), f"{SCART}, play 2D")
    assert playable(match) == cards("JD CD QD KD")
    assert refusal(match, "play 2H") == "T5: you hold a diamond, so you must follow"
    play(match, "play KD")
    assert refusal(match, "play KS") == "T5: you cannot follow and hold a trump, so you must trump"
    play(match, "play T1, play T2")
    assert len(playable(match)) == 24


def test_t6_the_fool_may_be_played_at_any_turn_and_cannot_win():
    match = play(start("scarto", DEALER_HAS_ALL, first_lead="forehand"), f"{SCART}, play JS, play 5S")
    assert playable(match) == cards("CS QS KS FOOL")
    assert play(match, "play FOOL").to_act == 0


def test_t6_after_the_fool_is_led_the_next_card_sets_the_suit():
    match = play(start("scarto", DEALER_HAS_ALL), f"{SCART}, play FOOL")
    assert len(playable(match)) == 25
    assert playable(play(match, "play 2D")) == cards("JD CD QD KD")


def test_t6_the_fool_is_paid_for_even_in_the_last_trick():
    match = play_out(start("scarto", DEALER_HAS_ALL), keep="FOOL KC KH")
    assert last(match) == (11, 0, 119)
    assert ((0,), 1, "T6: a 1-point card handed over for the Fool") in items(match)


def test_t6_a_side_without_a_small_card_hands_over_the_fool():
    match = play_out(start("scarto", FOREHAND_HAS_FOOL))
    assert last(match) == (0, 0, 130)
    assert ((0,), -5, "T6: the Fool handed over, for want of a 1-point card") in items(match)


def test_t6_the_fool_as_top_trump():
    assert winner_of("T21 FOOL T20", fool="top_trump") == 1


def test_t7_traditional_counting():
    match = play_out(start("scarto", DEALER_HAS_ALL, counting="traditional"), keep="FOOL KC KH")
    assert last(match) == (9, 0, 69)


def test_t8_each_seat_deals_once_and_the_highest_total_wins():
    match = play_at_random(start("scarto", start_scores=[0, 400, 0]))
    assert [row.dealer for row in match.sheet] == [2, 0, 1]
    assert sum(match.standing.scores) == 790
    assert match.result.winners == (1,)


def test_t9_three_get_25_and_3_are_left_over():
    match = start("scarto")
    assert [len(sees(match, seat)) for seat in range(3)] == [25, 25, 28]
    assert match.setup.options["counting"] == "simple"


def test_t10_four_get_19_and_2_are_left_over():
    match = start("tarocchi")
    assert [len(sees(match, seat)) for seat in range(4)] == [19, 19, 19, 21]


@pytest.mark.parametrize(("options", "points"), [({}, 78), ({"counting": "simple"}, 130)])
def test_t11_more_than_half_wins_the_deal_but_no_game(options, points):
    match = play_out(start("tarocchi", TAROCCHI, **options))
    assert last(match) == (0, points, 0, points)
    assert items(match)[-1] == ((1, 3), 0, "T11: more than half the pack wins the deal")
    assert match.standing.games == (0, 0, 0, 0)
