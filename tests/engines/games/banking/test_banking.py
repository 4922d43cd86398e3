from importlib.resources import files

import pytest

from cardhall.engines.errors import BadOption
from cardhall.engines.games.banking import GAMES
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.views import View
from tests.support.banking import amounts, last, notes, payments, said
from tests.support.matches import legal, play, play_at_random, refusal, sees, start

IDS = [game.id for game in GAMES]


@pytest.mark.parametrize("game", IDS)
def test_b1_every_seat_starts_with_its_chips(game):
    assert start(game, players=3).standing.scores == (100, 100, 100)
    assert start(game, players=3, chips=7).standing.scores == (7, 7, 7)
    assert start(game, players=3, chips=7, start_scores=[1, 2, 10_000]).standing.scores == (1, 2, 10_000)


@pytest.mark.parametrize("options", [{"chips": 0}, {"chips": 10_001}, {"start_scores": [5, 0, 5]}])
def test_b1_chips_run_from_1_to_10000(options):
    with pytest.raises(BadOption, match="from 1 to 10000"):
        start("ajnc", **options)


def test_b1_the_bank_and_the_stakes_count_as_their_owners():
    match = play(start("seventeen-and-four"), "bank 25, bet 4")
    assert match.standing.scores == (100, 100, 100)
    assert notes(match) == {
        "the bank holds 25",
        "seat 0 has 96 free and 4 at stake",
        "seat 1 has 100 free and 0 at stake",
        "seat 2 has 75 free and 0 at stake",
    }


def test_b2_a_round_goes_from_forehand_to_the_banker_and_each_sees_their_own():
    match = start("blackjack", "2C 3C 4C", first_dealer=0)
    assert match.to_act == 1
    assert [sees(match, viewer) for viewer in (1, 2, 0, SPECTATOR)] == [{"2C"}, {"3C"}, {"4C"}, set()]


def test_b3_a_stake_is_at_least_1_and_no_more_than_is_unstaked():
    match = play(start("baccarat", start_scores=[6, 50, 50]), "bank 20")
    assert refusal(match, "bet 0 0") == "B3: a stake is at least 1"
    assert refusal(match, "bet 0 7") == "B3: that stakes 7, but you have 6 unstaked"
    play(match, "bet 0 4, bet 1 1")
    assert legal(match) == {"bet 1 1", "bet 1 2", "pass"}


def test_b3_a_seat_with_nothing_to_stake_is_still_asked_where_it_may_pass():
    match = play(start("baccarat", start_scores=[6, 50, 50]), "bank 20, bet 0 6, bet 1 1")
    assert (match.to_act, legal(match)) == (0, {"pass"})


def test_b3_the_banker_collects_first_and_what_cannot_be_paid_is_forgiven():
    match = start("blackjack", "KH 9S 10C QH 8S 8C", start_scores=[20, 20, 1])
    play(match, "bet 5, bet 2, stand, stand, stand")
    assert payments(match) == [
        "B23: seat 1 pays 2 to seat 2: 17 does not beat the banker's 18",
        "B23: seat 2 pays 3 to seat 0, and is forgiven the rest of 5: 20 beats the banker's 18",
    ]
    assert match.standing.scores == (23, 18, 0)


def test_b3_the_banker_pays_from_the_bank_and_then_from_other_chips():
    match = play(start("baccarat", "4C 2D 2H 5C 3D 3H"), "bank 5, bet 0 5, bet 1 1, pass, bet 0 3")
    assert {"the bank holds 0", "seat 2 has 92 free and 0 at stake"} <= notes(match)


def test_b4_by_default_the_first_seat_without_chips_ends_the_match():
    match = play(start("blackjack", "2C 3C AC 2D 3D KC", start_scores=[2, 50, 9]), "bet 1, bet 1")
    assert (match.standing.scores, match.result.winners) == ((0, 48, 13), (1,))
    assert said(match)[-1] == "seat 0 has no chips left"


def test_b4_with_last_standing_such_seats_are_skipped_until_one_is_left():
    packs = "2C 3C AC 2D 3D KC", "4C AC 4D KC"
    match = play(start("blackjack", *packs, start_scores=[2, 4, 9], ends="last_standing"), "bet 1, bet 1")
    assert (match.to_act, sees(match, 0), sees(match, 1)) == (1, set(), {"4C"})
    play(match, "bet 1")
    assert (match.standing.scores, match.result.winners) == ((0, 0, 15), (2,))


def test_b4_forehand_takes_over_from_a_banker_who_drops_out():
    match = start("blackjack", "AC AD 2C KC KD 3C", start_scores=[9, 9, 2], ends="last_standing")
    play(match, "bet 1, bet 1")
    assert last(match) == [2, 0, -2]
    assert (match.standing.dealer, match.to_act) == (0, 1)
    assert "this is the banker's deal 1 of 5" in notes(match)


def test_b4_a_backer_without_chips_ends_nothing_and_is_not_asked():
    match = start("baccarat", "2C 2D 4H 3C 3D 5H", players=4, start_scores=[50, 50, 50, 1])
    play(match, "bank 1, bet 0 1, bet 1 1, pass, pass, bet 0 1, pass")
    assert (match.standing.scores, match.result) == ((49, 49, 53, 0), None)
    play(match, "bank 4, bet 0 1, bet 1 1, pass, pass")
    assert (match.to_act, legal(match)) == (0, {"hit", "stand"})


def test_b4_the_match_ends_after_30_deals_and_the_most_chips_win():
    match = play_at_random(start("blackjack", chips=10_000))
    assert match.standing.deals == 30
    assert [match.standing.scores[seat] for seat in match.result.winners] == [max(match.standing.scores)]


@pytest.mark.parametrize(("game", "least"), [("ajnc", 6), ("seventeen-and-four", 20)])
def test_b5_a_banker_who_owns_too_little_puts_up_all(game, least):
    match = start(game, start_scores=[50, 50, 4])
    assert legal(match) == {"bank 4"}
    assert (
        refusal(match, "bank 3") == f"B5: you own less than the {least} required, so you must put up your 4"
    )
    assert refusal(match, "bank 5") == "B1: you cannot put up 5, since you own 4"


def test_the_largest_table_has_one_choice_for_a_whole_range():
    match = start("baccarat", players=12, chips=10_000)
    assert len(View(match.setup, match.seen_by(2)).asked.choices) == 1
    assert legal(match) == amounts("bank", 1, 10_000)


@pytest.mark.parametrize("game", GAMES, ids=IDS)
def test_the_rulebook_is_in_the_package(game):
    package, path = game.rulebook.split(":")
    assert f"\n## {game.name}\n" in files(package).joinpath(path).read_text(encoding="utf-8")
