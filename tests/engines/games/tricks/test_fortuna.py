import pytest

from cardhall.engines.errors import BadOption
from cardhall.engines.rules.zones import SPECTATOR
from tests.support.deals import (
    CLUBS,
    HEARTS,
    cards,
    each,
    items,
    last,
    log,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import blocks, legal, play, refusal, sees, start

PLAIN = f"{HEARTS} AC AD  7C 8C 9C 10C JC QC KC 7D 8D 9D  10D JD QD KD 7S 8S 9S 10S JS QS  KS AS"
FORTUNA_HELD = blocks("fortuna", 10, f"{CLUBS} KD KH")
FORTUNA_TO_CALL = blocks("fortuna", 10, "7C 8C 9C 10C JC QC AC 7D KD KH", "KC")
FORTUNA_IN_TALON = PLAIN.replace("KC", "X").replace("KS", "KC").replace("X", "KS")
MIXED = "7S 8S AS 8H AH 8D 8C 9C 10C JC  7H 9H 10H 9D 10D JD QC KC AC 9S  7D JH QH KH QD KD AD 10S JS QS"
FALL = "pass, show 7C, keep, play 7H, play 7C, play 7S, stop, play KD, play AD, play 7D, stop"


def spades_and_sevens(base=0):
    return play(start("fortuna", MIXED, start_scores=[base, 0, 0]), "show 7S, keep")


def written(match):
    return [match.setup.game.scoring.write_score(match.sheet[-1].standing, seat) for seat in range(3)]


def test_f1_ten_cards_each_and_an_unseen_talon():
    match = start("fortuna", PLAIN)
    assert [len(sees(match, seat)) for seat in range(3)] == [10, 10, 10]
    assert not any(sees(match, seat) & cards("KS AS") for seat in range(3))


def test_f2_the_card_shown_names_soloist_trumps_and_jokers():
    match = play(start("fortuna", PLAIN), "pass, show 9D")
    assert log(match)[-3:] == ["seat 1 is the soloist", "diamonds are trumps", "the jokers are 9C 9D 9H 9S"]
    assert sees(match, SPECTATOR) == {"9D"}


def test_f3_the_soloist_takes_the_talon_but_keeps_the_card_shown():
    match = play(start("fortuna", PLAIN), "show AH")
    assert legal(match) == {"take", "keep"}
    play(match, "take")
    assert refusal(match, "discard AH") == "F3: AH is the card shown, and may not be laid away"
    play(match, "discard 7H, discard KS")
    assert playable(match) == cards("8H 9H 10H JH QH KH AH AC AD AS")
    assert sees(match, SPECTATOR) == {"AH"}
    assert ruled_out(match, "cards_laid_away/0") == {"AH"}


def test_f4_after_all_pass_each_lays_away_two_and_there_is_no_talon():
    match = play_out(start("fortuna", PLAIN), moves=9)
    assert sees(match, SPECTATOR) == set()
    assert playable(play(match, "show AH")) == cards(HEARTS)


def test_f4_three_rounds_of_passes_throw_the_deal_in():
    match = play_out(start("fortuna", PLAIN))
    assert (len(match.moves), last(match), match.standing.dealer) == (21, (0, 0, 0), 2)


def test_f5_the_third_player_sees_who_held_the_fortuna_but_not_the_gift():
    match = play(start("fortuna", PLAIN), "call")
    assert log(match)[-1] == "seat 1 holds the Fortuna"
    play(match, "give 7H")
    assert log(match, 1)[-1] == "seat 0 gives 7H for the Fortuna"
    assert log(match, 2)[-1] == "seat 0 gives a card for the Fortuna"
    assert ("7H" in sees(match, 1), "7H" in sees(match, 2), sees(match, SPECTATOR)) == (True, False, {"KC"})
    assert legal(match) == {"take", "keep"}


def test_f5_who_may_not_call():
    match = play(start("fortuna", PLAIN), "pass")
    assert refusal(match, "call") == "F5: you hold the Fortuna, so you cannot call it"
    assert refusal(play_out(match, moves=8), "call") == "F5: a call needs 10 cards, and you hold 8"


def test_f5_a_fortuna_in_the_talon_must_be_taken():
    match = play(start("fortuna", FORTUNA_IN_TALON), "call")
    assert legal(match) == {"take"}
    assert "discard KC" not in legal(play(match, "take"))


def test_f6_follow_suit_or_play_a_joker():
    match = play(spades_and_sevens(), "play 8D")
    assert playable(match) == cards("9D 10D JD 7H")
    assert refusal(match, "play 9S") == "F6: you hold a diamond, so you must follow or play a joker"
    assert ruled_out(play(match, "play 7H"), "hand/1") == set()


def test_f6_else_trump():
    match = play(spades_and_sevens(), "play 8C, play QC")
    assert playable(match) == cards("10S JS QS 7D")
    assert ruled_out(play(match, "play 10S"), "hand/2") == cards(CLUBS) - {"7C"}


def test_f6_a_joker_led_is_followed_with_a_joker():
    match = play(spades_and_sevens(), "play 7S")
    assert refusal(match, "play 9S") == "F6: a joker was led and you hold one, so you must follow"


@pytest.mark.parametrize(
    ("trick", "winner"), [("play AS, play 7H, play QS", 1), ("play 7S, play 7H, play 7D", 2)]
)
def test_f7_the_latest_joker_wins(trick, winner):
    assert play(spades_and_sevens(), f"{trick}, stop").to_act == winner


@pytest.mark.parametrize(
    ("base", "trick", "going_on"),
    [
        (10, "play 8H, play 9H, play JH", "AH 7S"),
        (11, "play 8H, play 9H, play JH", "7S"),
        (20, "play 8D, play 9D, play QD", "8S AS 7S"),
        (21, "play 8D, play 9D, play QD", "7S"),
        (29, "play 7S, play 7H, play 7D", ""),
    ],
)
def test_f8_the_base_limits_a_second_round(base, trick, going_on):
    assert legal(play(spades_and_sevens(base), trick)) == {"stop"} | each("play", going_on)


def test_f8_refusals():
    match = play(spades_and_sevens(11), "play 8H, play 9H, play JH")
    assert refusal(match, "play AS") == "F6: you hold a heart, so you must follow or play a joker"
    assert refusal(match, "play AH") == "F8: on a base of 11 you may go on only with a trump or a joker"
    match = play(spades_and_sevens(21), "play 8D, play 9D, play QD")
    assert refusal(match, "play AS") == "F8: on a base of 21 you may go on only with a joker"
    match = play(spades_and_sevens(), "play 8C, play QC, play 10S")
    assert refusal(match, "play JC") == "F8: JC does not beat 10S, so it cannot go on"


def test_f8_on_30_the_leader_is_not_asked():
    assert log(play(spades_and_sevens(30), "play 8H, play 9H, play JH"))[-2] == "seat 2 takes the trick"


def test_f8_there_is_no_third_round():
    match = play(spades_and_sevens(), "play 8H, play 9H, play JH, play AH, play 10H, play 7D")
    assert (match.to_act, len(playable(match))) == (2, 8)


def test_f9_a_soloist_who_loses_the_first_trick_falls_by_winning_one():
    match = play(start("fortuna", PLAIN), FALL)
    assert "seat 1 must lose every trick" in log(match)
    assert items(match) == [((1,), -3, "F10: a fall, on 7C shown")]


def test_f9_a_soloist_who_wins_the_first_trick_falls_by_losing_one():
    match = play(spades_and_sevens(), "play AH, play 9H, play JH, play 8H, play 10H, play QH, stop")
    assert last(match) == (-3, 0, 0)


@pytest.mark.parametrize(
    ("pack", "opening", "contract", "value"),
    [
        (PLAIN, 18, "show AH", 1),
        (PLAIN, 9, "show AH", 2),
        (PLAIN, 0, "show AH, take, discard KS, discard AS", 4),
        (PLAIN, 0, "show AH, keep", 5),
        (FORTUNA_HELD, 18, "show KC", 2),
        (FORTUNA_HELD, 9, "show KC", 4),
        (FORTUNA_HELD, 0, "show KC, take, discard KS, discard AS", 8),
        (FORTUNA_HELD, 0, "show KC, keep", 10),
        (FORTUNA_TO_CALL, 0, "call, give 7D, take, discard KS, discard AS", 7),
        (FORTUNA_TO_CALL, 0, "call, give 7D, keep", 9),
    ],
)
def test_f10_contracts(pack, opening, contract, value):
    match = play(play_out(start("fortuna", pack), moves=opening), contract)
    assert last(play_out(match)) == (value, 0, 0)


def test_f10_a_fall_on_the_fortuna_costs_six():
    match = play(start("fortuna", MIXED), "call, give 8C, keep, play AH, play 9H, play JH")
    play(match, "play 8H, play 10H, play QH, stop")
    assert items(match) == [((0,), -6, "F10: a fall, on the Fortuna called")]


def test_f11_a_contract_made_on_30_wins_the_game():
    match = play_out(play(start("fortuna", PLAIN, start_scores=[30, 12, 0]), "show AH, keep"))
    assert (last(match), written(match)) == ((5, 0, 0), ["31", "12", "0"])
    assert (match.standing.games, match.standing.scores) == ((1, 0, 0), (0, 0, 0))


@pytest.mark.parametrize("options", [{"target": 20}, {"start_scores": [31, 0, 0]}])
def test_f11_there_is_no_target_and_no_base_above_30(options):
    with pytest.raises(BadOption):
        start("fortuna", **options)


@pytest.mark.parametrize(("base", "score"), [(-2, "3"), (5, "10"), (8, "10+3"), (10, "15"), (29, "30+4")])
def test_f12_points_raise_the_base_to_the_next_ten(base, score):
    match = play_out(play(start("fortuna", PLAIN, start_scores=[base, 0, 0]), "show AH, keep"))
    assert (written(match)[0], match.standing.games) == (score, (0, 0, 0))


@pytest.mark.parametrize(("base", "score"), [(9, "10+1"), (7, "9"), (-5, "-3")])
def test_f12_a_fall_is_paid_from_the_reserve_first(base, score):
    match = start("fortuna", PLAIN, PLAIN, start_scores=[0, 0, base], first_dealer=1)
    assert written(play_out(play(match, "show AH, keep")))[2] != str(base)
    play(
        match, "pass, pass, show 7S, keep, play 7H, play 7C, play 7S, stop, play 10D, play AD, play 8D, stop"
    )
    assert written(match)[2] == score
