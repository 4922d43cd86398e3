"""Positions in which a club player would laugh at any other move."""

import pytest

from cardhall.engines.rules.moves import notation
from tests.support.deals import last
from tests.support.matches import blocks, play, start


def greedy(match, moves=""):
    return notation((play(match, moves) if moves else match).deal.greedy())


def go_on(match, size):
    """The next moves, which greedy makes."""
    made = []
    for _ in range(size):
        made.append(greedy(match))
        play(match, made[-1])
    return ", ".join(made)


def finish(match):
    while not match.sheet:
        go_on(match, 1)
    return last(match)


# Plain tricks


def tarocchi(leader, second, third="", last=""):
    """The dealer has laid away, and is on lead."""
    pack = blocks("tarocchi", 19, second, third, last, f"{leader} 2C 3C")
    return play(start("tarocchi", pack), "discard 2C, discard 3C")


def test_the_last_player_gives_points_to_a_partner_and_none_to_an_opponent():
    hands = ("2S KS", "3S CS", "4S 5S", "AS QS 7S")
    assert greedy(tarocchi(*hands), "play 2S, play CS, play 4S") == "play QS"
    assert greedy(tarocchi(*hands), "play KS, play 3S, play 4S") == "play AS"  # the lowest


def test_a_trick_is_taken_as_cheaply_as_will_do():
    match = tarocchi("T4", "T5", "T8", "T2 T9 T15 T21")
    assert greedy(match, "play T4, play T5, play T8") == "play T9"


def test_the_lowest_honour_goes_home_with_a_partner_and_stays_from_an_opponent():
    hands = ("T4 T20", "T5 T19", "T8", "T1 T2 T3")
    assert greedy(tarocchi(*hands), "play T4, play T19, play T8") == "play T1"
    assert greedy(tarocchi(*hands), "play T20, play T5, play T8") == "play T2"


def test_the_fool_excuses_an_honour():
    match = tarocchi("T21", "T1 FOOL")
    assert greedy(match, "play T21") == "play FOOL"


def test_the_scart_saves_the_queens_of_short_suits_and_no_trump_goes():
    match = start("scarto", blocks("scarto", 25, "", "", "QC"))
    assert go_on(match, 3) == "discard QC, discard AS, discard QS"


def test_karnoeffel_leads_the_seven_of_trumps_and_spares_the_jack():
    pack = "3H 7H KC 9C 8C  9D JH 6H 4D 5D  10D 8D 7D 6D 3S  10S 9S 8S 7S 6S"
    assert greedy(start("karnoeffel", pack)) == "play 7H"
    assert greedy(start("karnoeffel", pack), "play KC") == "play 6H"


def test_libera_is_named_by_the_hand_and_counted_rightly():
    match = start("libera", "7H 8H 9H JH QH AH 10C KS 10H KH", count_by_hand=True)
    assert greedy(match) == "suit H"
    assert greedy(match, "suit H, house upper, number 3") == "declare 26"


def test_the_lion_is_bid_by_the_hand_and_not_for_ever():
    strong = blocks("two-headed-lion", 8, "JH 7H AH KH 7S 7C", "8C 9D 10S JC QD KS")
    match = start("two-headed-lion", strong)
    assert go_on(match, 5) == "bid 73, pass, pass, pass, show JH"
    assert greedy(start("two-headed-lion", strong), "pass, bid 95, pass, pass") == "pass"
    assert greedy(start("two-headed-lion", strong, first_dealer=1), "bid 20, pass") == "pass"


@pytest.mark.parametrize(
    ("hand", "call"), [("AH KH QH AC KC AS AD KD", "active"), ("2C 3C 4C 2S 3S 4S 2D 3D", "passive")]
)
def test_satire_is_called_by_the_hand(hand, call):
    assert greedy(start("great-satire", hand)) == call


@pytest.mark.parametrize(("call", "card"), [("active", "AS"), ("passive", "9S")])
def test_a_passive_deal_is_ducked_with_the_highest_card_that_loses(call, card):
    pack = blocks("great-satire", 13, "10S", "AS 9S 2S")
    assert greedy(start("great-satire", pack), f"{call}, play 10S") == f"play {card}"


def test_fortuna_is_played_for_all_tricks_on_jokers_and_trumps():
    match = start("fortuna", "9C 9D 9H 9S AH KH QH JH AS AD")
    assert go_on(match, 2) == "show 9H, keep"
    assert finish(match) == (5, 0, 0)


def test_fortuna_is_played_for_no_trick_by_leading_the_only_joker():
    match = start("fortuna", "AC 7D 8D 9D 7H 8H 9H 7S 8S 9S  7C 8C 9C 10C JC AD KD AH KH AS")
    assert go_on(match, 2) == "show AC, take"
    go_on(match, 2)
    assert go_on(match, 4).endswith("stop") and notation(match.moves[4]) == "play AC"
    assert finish(match) == (4, 0, 0)


def test_fortuna_is_passed_on_a_middling_hand_and_when_the_base_allows_no_second_round():
    assert greedy(start("fortuna", "KC 10C 8C QD JD 9D AH 10H QS 7S")) == "pass"
    three_jokers = "9C 9D 9H AH KH QH JH 10H AS AD"
    assert greedy(start("fortuna", three_jokers)) == "show 9H"
    assert greedy(start("fortuna", three_jokers, start_scores=[30, 0, 0])) == "pass"


def test_three_greedy_players_finish_a_game_of_fortuna():
    for seed in "abcde":
        match = start("fortuna", seed=seed, games_to_win=1)
        while match.result is None:
            match.play(match.deal.greedy())
        assert max(match.standing.games) == 1


# Rose

ROSE = (
    "7S 9S KS AH 7C 9C JC 7H  8S 10S 8C 10C 9D JD QD QH  8H 10H QS AD KD QC KC 8D  9H JS AS 7D 10D AC JH KH"
)


@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        ("play 7S", "play 8S"),  # the cheapest that beats
        ("play KS", "discard 8C"),  # no points for the opponents
        ("play 7S, play 8S, play 8H", "play JS"),
        ("play 7S, play 8S, discard 8D", "play JS"),  # a break
        ("play 7S, play 8S, play QS, discard 7D", "offer 7C"),
        ("play 7S, play 8S, play QS, discard 7D, play KS", "discard 8C"),
        ("play 7C, play 8C, play KC, discard 7D, offer 9C", "knock"),
    ],
)
def test_rose_is_fought_for_cheaply(moves, answer):
    assert greedy(start("rose", ROSE), moves) == answer


def test_points_go_to_a_partner_whose_card_cannot_be_beaten():
    pack = blocks("rose", 8, "AH QS", "8S", "KC 10C 10D 7H 8H 9H 10H 10S")
    assert greedy(start("rose", pack), "play AH, discard 8S") == "discard KC"
    assert greedy(start("rose", pack), "play QS, discard 8S") == "discard 10C"


def test_a_jack_is_shown_for_a_long_suit_and_not_for_a_short_one():
    assert greedy(start("rose", "JS AS KS QS 10S 7C 8C 7D")) == "show JS"
    assert greedy(start("rose", "JS AH KH QH 10H 7C 8C 7D")).startswith("play")


def test_open_play_is_announced_only_on_cards_that_cannot_be_beaten():
    match = start("rose", "AH KH QH JH AS AC AD KS")
    assert greedy(match) == "open"
    assert finish(match) == (70, -30, 70, -30)
    assert greedy(start("rose", "AH KH QH JH AS AC AD 7S")) == "play 7S"


@pytest.mark.parametrize(
    ("hand", "title"),
    [
        ("10S JS QS KS 7C 8C 9C 7D", "title run 10S JS QS KS"),
        ("7C 7D 7H 7S 8C 9C KD AS", "title four 7"),
        ("7S 8S 9S 10S JS QS KS 7C", "title seven S"),
        ("7S 8S 9S 10S JS QS KS AS", "title eight S extend"),
    ],
)
def test_the_best_title_is_declared(hand, title):
    assert greedy(start("subrosa", hand)) == title


def test_a_short_title_is_no_wager_for_a_poor_hand():
    assert greedy(start("subrosa", "7C 8C 10C 7D 9D 8S 10S QD")).startswith("play")


# Banking


@pytest.mark.parametrize("game", ["seventeen-and-four", "ajnc"])
@pytest.mark.parametrize(("card", "bet"), [("AS", 10), ("10S", 4), ("7S", 1)])
def test_the_stake_follows_the_first_card(game, card, bet):
    pack = f"9C {card}" if game == "ajnc" else card  # after the cap
    assert greedy(start(game, pack, players=2), "bank 30") == f"bet {bet}"


@pytest.mark.parametrize(
    ("game", "pack", "moves", "answer"),
    [
        ("seventeen-and-four", "10S 9C KS", "bank 20, bet 1", "hit"),
        ("seventeen-and-four", "10S 9C 7S", "bank 20, bet 1", "stand"),
        ("seventeen-and-four", "10S 9C 7S 10C", "bank 20, bet 1, stand", "stand"),
        ("seventeen-and-four", "10S 9C AS 10C", "bank 20, bet 1", "hit"),  # 19 against an announced 21
        ("ajnc", "9C 10S 9D KS", "bank 20, bet 1", "swap"),
        ("blackjack", "5S 9C 6S 9D", "bet 1", "double"),
        ("blackjack", "8S 9C 8H 9D", "bet 1", "split"),
        ("blackjack", "KS 9C KH 9D", "bet 1", "stand"),
        ("blackjack", "AS 9C 5H 9D", "bet 1", "hit"),
        ("blackjack", "10S 9C 5H 9D", "bet 1", "stand"),
        ("blackjack", "2S 9C 3H 9D 4H 6H", "bet 1, hit, hit", "hit"),  # 15 too, but a fifth card pays double
        ("munta", "", "bet 20", "one"),
        ("munta", "", "bet 3", "accept"),
        ("munta", "10S 10C 4C 2D 3D 4D 10D", "bet 1, accept", "redeal"),
        ("munta", "10S 10C 4C 2D 3D 4D 2S 5S", "bet 1, accept", "start"),
    ],
)
def test_a_hand_is_played_by_the_odds(game, pack, moves, answer):
    assert greedy(start(game, pack, players=2), moves) == answer


@pytest.mark.parametrize(("card", "answer"), [("3S", "hit"), ("7S", "stand")])
def test_baccarat_is_staked_modestly_and_drawn_to_a_low_sum(card, answer):
    match = start("baccarat", f"{card} 2C 2D KS KC KD")
    assert go_on(match, 6) == f"bank 4, bet 0 1, bet 1 1, pass, pass, {answer}"
