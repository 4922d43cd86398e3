import pytest

from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from tests.support.deals import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    cards,
    items,
    last,
    note,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import blocks, legal, play, refusal, sees, start

GAME = "two-headed-lion"
SUITS = f"{CLUBS} {DIAMONDS} {HEARTS} {SPADES}"
SEVENS_SWAPPED = f"7D {CLUBS[3:]} 7C {DIAMONDS[3:]} {HEARTS} {SPADES}"
SIXTY = "bid 60, pass, pass, pass, show 7C"


def clubs_to_seat_0(deals):
    hands = [CLUBS, DIAMONDS, HEARTS, SPADES] * 2
    return [" ".join(hands[deal % 4 : deal % 4 + 4]) for deal in range(deals)]


def test_n1_card_points():
    match = play(start(GAME, SEVENS_SWAPPED), "pass, bid 5, pass, pass, pass, show 7C")
    assert items(play_out(match))[0] == ((1, 3), 5, "N9: a bid of 5, made with 5")
    assert ((0, 2), 95, "N9: card points") in items(match)


def test_n2_each_picks_up_six():
    assert sees(start(GAME, SUITS), 1) == cards("7D 8D 9D 10D JD QD")


def test_n3_a_player_who_passed_may_bid_later():
    match = play(start(GAME, SUITS), "pass, bid 98, pass, pass")
    assert legal(match) == {"pass", "bid 99", "bid 100"}
    assert refusal(match, "bid 98") == "N3: seat 1 has bid 98, so you must bid more or pass"
    assert refusal(match, "bid 101") == "N3: a bid is from 1 to 100 card points, not 101"
    assert legal(play(match, "bid 100")) == {"pass"}
    assert note(play(match, "pass, pass, pass"), "contract") == "seat 0 has the contract, at 100"


def test_n4_a_second_auction_and_then_the_tail():
    match = play_out(start(GAME, SUITS), moves=4)
    assert (match.to_act, sees(match, 1), "bid 1" in legal(match)) == (0, cards(DIAMONDS), True)
    assert note(play_out(match, moves=4), "contract") == "the deal is played as the Tail, without trumps"


@pytest.mark.parametrize(
    ("key", "ranks"), [("JC", "7 A K Q J 10 9 8"), ("7C", "J 10 9 8 7 A K Q"), ("8C", "Q J 10 9 8 7 A K")]
)
def test_n5_the_key_card_sets_trumps_and_ranks(key, ranks):
    match = play(start(GAME, SUITS), "bid 60, pass, pass, pass")
    assert refusal(match, "show AC") == "C7: you do not hold AC"
    play(match, f"show {key}")
    assert (note(match, "trumps"), note(match, "ranks")) == ("clubs are trumps", f"ranks run {ranks}")
    assert sees(match, SPECTATOR) == {key}


def test_n6_contra_and_recontra_come_before_the_last_cards():
    match = play(start(GAME, SUITS), SIXTY)
    for seat, word, move in [(1, "contra", "pass"), (3, "contra", "contra"), (0, "recontra", "pass")]:
        assert (match.to_act, legal(match)) == (seat, {"pass", word})
        play(match, move)
    assert (match.to_act, len(sees(match, 0))) == (2, 6)
    play(match, "recontra")
    assert (note(match, "multiplier"), len(sees(match, 0))) == ("the multiplier is 3", 8)


def test_n7_the_lions_holder_shows_it_and_leads():
    match = play_out(start(GAME, f"{DIAMONDS} {HEARTS} {CLUBS} {SPADES}"), moves=8)
    assert (match.to_act, playable(match), sees(match, SPECTATOR)) == (2, cards(CLUBS), {"8C"})


def test_n8_follow_or_trump_or_pay():
    match = play(start(GAME, SEVENS_SWAPPED), "pass, pass, bid 9, pass, pass, pass, show 7H, pass, pass")
    assert playable(play(match, "play AC")) == {"7C"}
    play(match, "play 7C, play 8H")
    assert refusal(match, "play 7S") == (
        "N8: you can neither follow nor trump, so you must pay your most valuable card: your 10"
    )
    play(match, "play 10S, play 9H, play 7S")
    assert ruled_out(match, "hand/3") == cards(f"{CLUBS} {HEARTS} 10D 10S")


def test_n9_a_failed_contract_multiplies_both_scores():
    match = play_out(start(GAME, SEVENS_SWAPPED), moves=4)
    play_out(play(match, "pass, bid 60, pass, pass, pass, show 7C, contra"))
    assert items(match)[:2] == [
        ((1, 3), -120, "N9: a bid of 60, failed with 5: -60 times 2"),
        ((0, 2), 190, "N9: card points: 95 times 2"),
    ]
    assert last(match) == (640, -120, 640, -120)


@pytest.mark.parametrize(("passes", "points"), [(0, 355), (4, 280)])
def test_n10_the_first_auction_carries_25_more(passes, points):
    match = play(play_out(start(GAME, SUITS), moves=passes), f"{SIXTY}, contra, recontra")
    assert last(play_out(match)) == (points, 0, points, 0)


def test_n11_the_zone_is_never_multiplied():
    match = play_out(play(start(GAME, SUITS), f"{SIXTY}, contra"))
    assert ((0, 2), 100, "N11: 10 for each card point above 90, with 100 taken") in items(match)


def test_n12_the_tail():
    match = play_out(start(GAME, SUITS), moves=9)
    assert (
        refusal(match, "play 8D")
        == "N12: you cannot follow, so you must pay your most valuable card: your 10"
    )
    assert last(play_out(match)) == (500, 0, 500, 0)


def test_n13_the_lift_comes_before_the_end_of_the_game():
    match = start(GAME, SEVENS_SWAPPED, target=600, games_to_win=1)
    play_out(play(match, "pass, bid 60, pass, pass, pass, show 7C"))
    assert last(match) == (570, -60, 570, -60)
    assert (match.standing.scores, match.result.winners) == ((630, 0, 630, 0), (0, 2))


def test_n14_the_winner_carries_over_what_it_had_above_the_target():
    match = play_out(start(GAME, SUITS, start_scores=[600, 900, 600, 900]))
    assert (match.standing.scores, match.standing.games) == ((100, 0, 100, 0), (1, 0, 1, 0))


def test_n15_the_tenth_mark_wins_the_game():
    match = start(GAME, *clubs_to_seat_0(10), target=9000, start_scores=[0, 8000, 0, 8000])
    for _ in range(9):
        play_out(match)
    assert (note(match, "marks", 0), match.standing.games) == ("marks for strangleholds: 9 of 10", (0,) * 4)
    play_out(match)
    assert (match.standing.games, match.standing.scores) == ((1, 0, 1, 0), (0, 0, 0, 0))
    assert note(match, "marks", 0) is None


def test_n16_the_margin_counts_carried_points_once():
    match = start(GAME, *clubs_to_seat_0(2), target=400, games_to_win=2, start_scores=[0, 30, 0, 30])
    assert [Speaker().say(remark) for remark in play_out(play_out(match)).result.remarks] == [
        "the margin counts 2000 for seat 0 and seat 2",
        "the margin counts 30 for seat 1 and seat 3",
    ]


@pytest.mark.parametrize(("players", "first", "whole"), [(3, 8, 10), (2, 12, 16)])
def test_n17_hands_for_fewer_players(players, first, whole):
    match = start(GAME, players=players)
    assert len(sees(match, 0)) == first
    assert len(sees(play_out(match, moves=players), 0)) == whole


def test_n17_forehand_leads_if_the_lion_is_left_over():
    pack = f"{DIAMONDS} {HEARTS} {SPADES} 7C 9C JC QC KC AC 8C 10C"
    match = play_out(start(GAME, pack, players=3), moves=6)
    assert (match.to_act, sees(match, SPECTATOR), ruled_out(match, "hand/1")) == (0, set(), {"8C"})


def test_n18_each_opponent_scores_separately():
    match = start(GAME, blocks(GAME, 10, f"{CLUBS[3:]} JD JH JS", "7C"), players=3)
    play_out(play(match, "pass, bid 10, pass, pass, show 7C, contra"))
    assert last(match) == (750, -20, 50)
