import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.deals import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    cards,
    each,
    example,
    items,
    last,
    log,
    note,
    play_out,
    playable,
)
from tests.support.matches import legal, play, refusal, sees, start

SUITS = f"{HEARTS} {CLUBS} {DIAMONDS} {SPADES}"
SEVENS_SWAPPED = f"7C {HEARTS[3:]} 7H {CLUBS[3:]} {DIAMONDS} {SPADES}"
MIXED = (
    "7S 9S KS AH 7C 9C JC 7H  8S 10S 8C 10C 9D JD QD QH  8H 10H QS AD KD QC KC 8D  9H JS AS 7D 10D AC JH KH"
)
CHALLENGE = "play 9S, play 10S, play 10H, discard 7D"  # the rulebook's offer


def mixed(moves):
    return play(start("rose", MIXED), moves)


def lose_only_the_last_trick(match):
    """Seats 0 and 2 take 36 card points in seven rounds."""
    played = sum(move.verb in ("play", "discard") for move in match.moves)
    play_out(match, keep="7C AC 7D 7S", moves=28 - played)
    return play(match, "play 7C, play AC, discard 7D, discard 7S")


def test_r1_forehand_leads_any_card_with_play():
    match = start("rose", SUITS)
    assert (playable(match), note(match, "joker_suit")) == (cards(HEARTS), "hearts are the joker suit")
    assert refusal(match, "discard 7H") == "R1: you have the lead, which is made with play"


def test_r2_a_higher_card_of_the_suit_or_an_equal_joker_beats():
    match = mixed("play 7S, play 8S")
    assert playable(match) == cards("8H 10H QS")
    assert refusal(match, "play AD") == (
        "R2: AD does not beat 8S; that takes a spade of higher rank, or a heart of equal or higher rank"
    )
    assert playable(play(match, "play 10H")) == cards("JS AS JH KH")


def test_r3_whoever_discards_is_out():
    match = mixed("play 7S, discard 10S, play 8H, play 9H, play KS")
    assert legal(match) == each("discard", "8S 8C 10C 9D JD QD QH")
    assert refusal(match, "play QH") == "R3: you are out of this trick, so you cannot beat KS"
    assert (
        refusal(match, "offer QH") == "R3: this round has begun, so it is completed without offers or knocks"
    )
    assert note(match, "out", 1) == "out of this trick"


def test_r4_a_break_by_iv_ends_the_trick():
    match = mixed("play 7S, play 8S, discard 8D, play 9H")
    assert log(match)[-2:] == [
        "seat 3 makes a break, and all others are out",
        "seat 3 takes the trick, of 4 cards",
    ]


def test_r4_a_break_by_ii_puts_the_others_out():
    match = mixed("play 7S, play 8S, play 8H, play 9H, offer 7C, play 10S")
    assert refusal(match, "play QS") == "R4: you are out of this trick, so you cannot beat 10S"


def test_r4_iii_makes_no_break():
    assert playable(mixed("play 7S, discard 8S, play 8H")) == cards("9H JS AS JH KH")


@pytest.mark.parametrize(
    ("moves", "challenger"),
    [
        (CHALLENGE, 1),
        ("play 7S, play 8S, play 8H, play 9H", 2),
        ("play 7S, play 8S, discard 8D, discard 7D", 0),
    ],
)
def test_r5_the_challenger_is_the_later_opponent_still_in(moves, challenger):
    match = mixed(moves)
    assert (match.to_act, note(match, "challenger")) == (0, f"seat {challenger} is the challenger")


def test_r6_before_the_round_begins_nobody_can_discard():
    match = mixed(CHALLENGE)
    assert legal(match) == each("play", "KS AH") | each("offer", "7S KS AH 7C 9C JC 7H")
    assert (
        refusal(match, "discard 7C") == "R6: nobody has beaten 10H in this round, so nobody can discard yet"
    )
    assert refusal(match, "knock") == "R6: only the challenger, seat 1, may knock"
    play(match, "offer 7C")
    assert refusal(match, "offer 8C") == "R6: you are the challenger, so you must beat 10H or knock"


def test_r6_on_a_knock_the_offer_goes_back_unseen():
    match = mixed(f"{CHALLENGE}, offer 7C, knock")
    assert match.to_act == 2
    assert ["7C" in sees(match, seat) for seat in range(4)] == [True, False, False, False]
    assert "seat 0 offers a card" in log(match, 1)


def test_r6_a_beat_turns_the_offer_up():
    match = mixed(f"{CHALLENGE}, offer 7C, play QH")
    assert "7C" in sees(match, SPECTATOR)
    assert (note(match, "out", 0), "discard 8D" in legal(match)) == ("out of this trick", True)


def test_r7_the_winner_takes_every_card():
    assert log(example("rose--four-round-trick"))[-1] == "seat 0 takes the trick, of 16 cards"


def test_r8_a_jack_changes_the_joker_suit_once():
    match = mixed("play 9S")
    assert refusal(match, "show QD") == "R8: only a jack may be shown, and QD is none"
    play(match, "show JD")
    assert (playable(match), "JD" in sees(match, SPECTATOR)) == (cards("10S 9D JD QD"), True)
    play(match, "play 9D, discard 8D")
    assert refusal(match, "show JS") == "R8: seat 1 has shown a jack, and only one may be shown in a deal"


def test_r8_the_jack_of_hearts_means_egalite():
    assert playable(mixed("play 7S, play 8S, play 8H, show JH")) == cards("JS AS")


def test_r8_only_in_the_very_first_round():
    assert refusal(mixed(CHALLENGE), "show JC") == "R8: a jack may be shown only in the deal's first round"


def test_r9_three_hands_are_turned_up_and_the_partner_is_out():
    match = play(start("rose", SUITS), "open")
    assert sees(match, SPECTATOR) == cards(f"{HEARTS} {CLUBS} {SPADES}")
    play_out(match, moves=6)
    assert refusal(match, "play AD") == "R9: you are out of this trick, so you cannot beat 8H"
    assert refusal(match, "open") == "R9: seat 0 plays open, which can be done only once a deal"


def test_r9_who_may_not_play_open():
    assert (
        refusal(mixed(CHALLENGE), "open") == "R9: you cannot play open while your partner holds the top card"
    )
    out = mixed("play 7S, discard 10S, play 8H, play 9H, play KS")
    assert refusal(out, "open") == "R9: you are out of this trick, so you cannot take it"
    late = play_out(start("rose", SUITS), moves=24)
    assert refusal(late, "open") == "R9: open play needs 3 cards, and you hold 2"


def test_r9_the_player_takes_over_the_partners_challenge():
    assert legal(mixed("play 7S, play 8S, play 8H, play 9H, open")) == {"knock"} | each("play", "KS AH")


def test_r9_a_card_on_offer_stays_face_down():
    match = mixed(f"{CHALLENGE}, offer 7C, open")
    assert ("9C" in sees(match, 1), "7C" in sees(match, 1)) == (True, False)


def test_r10_failed_open_play_forfeits_its_tricks():
    match = play(start("rose", SEVENS_SWAPPED), "play AH, discard 8C, discard 8D, discard 8S, open")
    play(match, "play KH, discard 9C, discard 9D, discard 9S")
    assert last(play(match, "play 7C, play AC, discard 7D, discard 7S, knock")) == (5, 48, 5, 48)


def test_r10_the_forfeited_rounds_can_complete_a_sweep():
    match = play(start("rose", SEVENS_SWAPPED), "open, play 7C, play AC, discard 7D, discard 7S, knock")
    assert last(match) == (-30, 40, -30, 40)


def test_r11_card_points_rounds_and_the_last_trick():
    assert items(lose_only_the_last_trick(start("rose", SEVENS_SWAPPED))) == [
        ((0, 2), 36, "R11: card points"),
        ((0, 2), 7, "R11: 1 for each round taken"),
        ((1, 3), 4, "R11: card points"),
        ((1, 3), 1, "R11: 1 for each round taken"),
        ((1, 3), 5, "R11: the last trick"),
    ]


def test_r12_the_sweep():
    assert items(play_out(start("rose", SUITS))) == [
        ((0, 2), 40, "R12: a sweep, which scores all the card points"),
        ((1, 3), -30, "R12: the penalty for being swept"),
    ]


@pytest.mark.parametrize(("held", "points"), [(3, 46), (4, 50), (5, 55), (6, 60), (7, 65), (8, 70)])
def test_r13_open_play_earns_by_the_cards_held(held, points):
    match = play(play_out(start("rose", SUITS), moves=4 * (8 - held)), "open")
    assert last(play_out(match))[0] == points


@pytest.mark.parametrize(
    ("moves", "points"),
    [("show JH", (63, 10)), ("play 8H, discard 8C, show JD", (51, 10)), ("play 8H, show JC", (43, -30))],
)
def test_r14_the_side_that_showed_a_jack_needs_the_higher_tally(moves, points):
    assert last(lose_only_the_last_trick(play(start("rose", SEVENS_SWAPPED), moves))) == points * 2


def test_r15_penalties_do_not_add_up():
    assert last(play_out(play(start("rose", SUITS), "play 7H, show JC"))) == (40, -30, 40, -30)


def test_r16_the_lift_comes_before_the_end_of_the_game():
    match = play_out(start("rose", SUITS, start_scores=[241, -190, 241, -190]))
    assert (match.sheet[-1].standing.scores, match.standing.games) == ((301, -200, 301, -200), (1, 0, 1, 0))


@pytest.mark.parametrize(("score", "dealer"), [(260, 0), (261, 1)])
def test_r17_a_winner_does_not_deal_first_in_the_next_game(score, dealer):
    match = play_out(start("rose", SUITS, start_scores=[score, 0, score, 0]))
    assert (match.standing.dealer, match.setup.options["games_to_win"]) == (dealer, 3)
