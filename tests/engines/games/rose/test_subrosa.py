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
    note,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import blocks, legal, play, refusal, sees, start

SUITS = f"{HEARTS} {CLUBS} {DIAMONDS} {SPADES}"
SEVENS_SWAPPED = f"7C {HEARTS[3:]} 7H {CLUBS[3:]} {DIAMONDS} {SPADES}"
SEVEN_SPADES = "7S 8S 9S 10S QS KS AS 7D"
ACES = "AC AD AH AS 8C 8D 8S JH"
SEVENS = "7C 7D 7H 7S KC KD KS 9S"
SMALLS = "7C 8C 10C 7D 8D 7S 8S 10S"
RAINBOW = "7C 8C 10D JD QS KH AS 9S"


def dealt(*hands, then=(), **options):
    return start("subrosa", blocks("subrosa", 8, *hands), *then, **options)


def titles(match):
    return {move.removeprefix("title ") for move in legal(match) if move.startswith("title")}


def test_s1_a_title_is_shown_and_stays_in_hand():
    match = play(dealt(SEVEN_SPADES), "title run 8S 9S 10S")
    assert (sees(match, SPECTATOR), playable(match)) == (cards("8S 9S 10S"), cards(SEVEN_SPADES))
    assert note(match, "title", 0) == "the run 8S 9S 10S, worth 6"
    assert refusal(match, "title six S") == "S1: you have declared your one title: the run 8S 9S 10S"


def test_s1_in_the_first_round_of_any_trick_even_when_out():
    match = play_out(play(start("subrosa", SUITS), "open"), moves=6)
    assert (match.to_act, "run 8D 9D 10D" in titles(match)) == (2, True)
    match = play(start("subrosa", SEVENS_SWAPPED), "play 7C, play AC, discard 7D, discard 7S")
    assert refusal(match, "title six H") == "S1: a title is declared only in the first round of a trick"


def test_s2_a_title_counts_if_its_side_takes_any_trick():
    declared = "play 8H, title run 8C 9C 10C"
    assert last(play_out(play(start("subrosa", SEVENS_SWAPPED), declared)))[1] == -30
    match = play_out(play(start("subrosa", SEVENS_SWAPPED), declared), keep="7C AC 7D 7S", moves=27)
    assert last(play(match, "play 7C, play AC, discard 7D, discard 7S")) == (43, 16, 43, 16)


@pytest.mark.parametrize(
    ("hand", "title", "value"),
    [
        ("7S 8S 9S", "run 7S 8S 9S", 6),
        ("KS AS 7S", "run KS AS 7S", 13),
        ("JS QS KS AS", "run JS QS KS AS", 20),
        ("10S JS QS KS AS", "run 10S JS QS KS AS", 25),
        (SEVEN_SPADES, "six S", 29),
        ("8C 8D 8H 8S", "four 8", 20),
        ("KC KD KH KS", "four K", 30),
        ("JC QC JD QD KH AH KS AS", "greats", 25),
    ],
)
def test_s3_small_titles(hand, title, value):
    assert last(play_out(play(dealt(hand), f"title {title}")))[0] == 40 + value


def test_s3_six_shows_the_six_highest():
    match = play(dealt(SEVEN_SPADES), "title six S")
    assert (sees(match, SPECTATOR), ruled_out(match, "hand/0")) == (cards("8S 9S 10S QS KS AS"), {"JS"})


def test_s3_refusals():
    match = dealt(SEVEN_SPADES)
    assert refusal(match, "title run 7S AS KS") == (
        "S3: a run is 3, 4 or 5 in a row in one suit, named in rising order"
    )
    assert refusal(match, "title run 10S JS QS") == "C7: you do not hold JS"
    assert refusal(match, "title four 8") == "S3: you do not hold all four cards of that rank"


@pytest.mark.parametrize(
    ("hand", "title", "value"),
    [
        ("JC QC KC AC JD QD JH JS", "greats", 25 + 30 + 15),
        ("AC AD AH AS JC JD QH KS", "greats", 25),
        ("7C 8C 9C 10C 7D 8D 9D 7H", "smalls", 35 + 10 + 6),
        (HEARTS, "rainbow", 45 + 25 + 6),
    ],
)
def test_s4_the_best_inner_titles(hand, title, value):
    assert last(play_out(play(dealt(hand), f"title {title}")))[0] == 40 + value


@pytest.mark.parametrize(
    ("hand", "moves", "second", "beating", "points"),
    [
        (SMALLS, "title smalls, play 10C", "9C 7H JD QD KD AD KS AS", "9C 7H", 40 + 35),
        (ACES, "title four A, play AC", "7C KC 7H KH 7D 9D 10D JD", "7C 7H", 60 + 40),
        (RAINBOW, "title rainbow, play 10D", "10C 10H 10S JS 9H 7D 8D 9D", "10H JS", 40 + 45),
        (SEVENS, "title four 7, play 7C", "8C AC 10H AH 8D 9D 10D JD", "8C 10H", 80 + 50),
    ],
)
def test_s5_great_titles_change_the_play(hand, moves, second, beating, points):
    match = play(dealt(hand, second), moves)
    assert playable(match) == cards(beating)
    assert last(play_out(match))[0] == points


def test_s5_the_strongest_rules_alone():
    match = play(dealt(SEVENS, ACES), "title four 7, play KC, title four A")
    assert note(match, "ranks") == "ranks run 10 9 8 7 A K Q J, and each 10 is worth 10"
    assert refusal(match, "play JH") == (
        "S5: JH does not beat KC; that takes a club of higher rank, or a heart of equal or higher rank, "
        "in the order 10 9 8 7 A K Q J"
    )


@pytest.mark.parametrize("moves", ["title four A, show JH", "show JH, title four A"])
def test_s6_egalite_adds_twenty(moves):
    match = play_out(play(dealt(ACES), moves))
    assert ((0, 2), 60, "S6: the Small Coup, with 20 for Égalité") in items(match)
    assert last(match)[0] == 140


def test_s7_a_great_title_that_is_swept_is_a_penalty():
    match = play_out(play(dealt(ACES, SEVENS), "show JH, play AC, title four 7"))
    assert items(match)[-1] == (
        (1, 3),
        -70,
        "S7: the penalty for being swept after declaring the Great Revolt, with 20 for Égalité",
    )


def test_s8_the_others_are_asked_and_the_same_deal_is_dealt_again():
    match = play(dealt("7C 8C 9C JC KC 8D 10D JH", SEVEN_SPADES, then=[SUITS]), "play 7C, title seven S")
    assert (match.to_act, ruled_out(match, "hand/1")) == (2, {"JS"})
    play(match, "pass, pass")
    assert legal(match) == {"pass", "title run 7C 8C 9C"}
    assert refusal(match, "title four 7 short") == (
        "S8: after seven of a suit no title may be short, or of seven or eight of a suit"
    )
    play(match, "title run 7C 8C 9C")
    assert (match.standing.deals, legal(match)) == (0, each("play", HEARTS) | {"open"})
    assert refusal(match, "show JH") == "S8: no titles or jacks may be shown in the new hand"
    assert last(play_out(match)) == (46, -75, 46, -75)


def test_s8_short_titles_a_jack_and_open_play_are_cancelled():
    match = dealt("AC AD JH 8C 9C 8D 9D 8H", SEVEN_SPADES, then=[SUITS])
    play(match, "show JH, title four A short, open, play 8C, title seven S, pass, pass")
    assert [note(match, name, 0) for name in ("jack", "title", "open")] == [None, None, None]
    assert (note(match, "joker_suit"), sees(match, SPECTATOR)) == ("hearts are the joker suit", set())
    assert last(play_out(match)) == (40, -75, 40, -75)


def test_s8_seven_is_exactly_seven_in_the_first_round():
    assert refusal(dealt(SPADES), "title seven S") == "S5: you do not hold exactly seven cards of that suit"
    match = play_out(play(dealt(SEVEN_SPADES), "play 7D"), moves=3)
    assert (
        refusal(match, "title seven S")
        == "S8: that title can be declared only in the first round of the deal"
    )


def test_s9_the_special_suit():
    new_hand = blocks("subrosa", 8, "AC", "AH QS 7S", "KH 8S JS AS")
    match = play(dealt(SEVEN_SPADES, then=[new_hand]), "title seven S, pass, pass, pass, play AC")
    assert note(match, "ranks") == "spades are special, and run J 10 9 8 7 A K Q"
    assert playable(match) == cards("AH QS 7S")
    assert playable(play(match, "play 7S")) == cards("8S JS")


def test_s10_claim_wins_the_game():
    match = play(start("subrosa", SUITS, start_scores=[0, 400, 0, 400]), "title eight H claim")
    assert (last(match), match.standing.scores, match.standing.games) == ((0,) * 4, (0,) * 4, (1, 0, 1, 0))


def test_s10_extend_credits_a_game_and_goes_on():
    match = play(start("subrosa", SUITS), "title eight H extend, show JH")
    assert (match.standing.games, match.standing.deals) == ((1, 0, 1, 0), 0)
    assert last(play_out(match))[0] == 40 + 45 + 20


def test_s10_a_credit_that_wins_the_match_ends_the_deal():
    match = play(start("subrosa", SUITS, games_to_win=1), "title eight H extend")
    assert (last(match), match.standing.games, match.result.winners) == ((0,) * 4, (1, 0, 1, 0), (0, 2))


def test_s11_a_short_rainbow_shows_the_first_card_of_each_rank():
    match = dealt("7D 7S 8C 9H 9S 10S JC JD")
    assert titles(match) == {"smalls short", "rainbow short", "four 7 short"}
    assert refusal(match, "title four A short").startswith("S11: a short title is smalls, four aces,")
    play(match, "title rainbow short")
    assert sees(match, SPECTATOR) == cards("7D 8C 9H 10S JC")
    assert ruled_out(match, "hand/0") == cards("7C 9C 9D 10C 10D 10H") | {
        r + s for r in "QKA" for s in "CDHS"
    }
    assert (note(match, "title", 0), note(match, "ranks")) == (
        "a rainbow, 3 short, worth 45",
        "suits do not count",
    )


def test_s11_a_short_title_has_no_inner_titles():
    assert last(play_out(play(dealt("7C 8C 9C 10C 7D 8D 9D AS"), "title smalls short")))[0] == 40 + 35


def test_s12_a_short_title_bars_jacks_and_other_short_titles():
    match = play(start("subrosa", SUITS), "title four A short, play 7H")
    barred = "S12: after a short title no jack may be shown, and no other short title declared"
    assert refusal(match, "show JC") == refusal(match, "title four 7 short") == barred
    assert "six C" in titles(match)


def test_s13_one_card_short_needs_the_higher_tally():
    made = play_out(play(dealt("AC AD AH 7S 8S 9S 10S JS"), "title four A short"))
    assert ((0, 2), 40, "S13: the Small Coup, 1 short, made with the higher tally (60 against 0)") in items(
        made
    )
    failed = play_out(play(dealt(SPADES, "AC AD AH"), "play 7S, title four A short"))
    assert last(failed) == (60, -40, 60, -40)


def test_s13_two_cards_short_need_twice_the_tally():
    assert last(example("subrosa--short-title-made"))[0] == 37 + 45
    assert last(example("subrosa--short-title-failed"))[0] == -45


def test_s13_three_cards_short_need_a_sweep():
    assert last(play_out(play(start("subrosa", SUITS), "title four A short")))[0] == 60 + 40
    match = play(start("subrosa", SEVENS_SWAPPED), "title four A short, play 8H, play 7H, discard 8D")
    play(match, "discard 8S, knock, play 8C, discard 9D, discard 9S, play 7C, knock")
    assert last(play_out(match)) == (-40, 6, -40, 6)
