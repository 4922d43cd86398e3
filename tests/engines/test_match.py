"""The rules common to all games."""

import gc

import pytest

from cardhall.engines.errors import BadOption, IllegalMove
from cardhall.engines.games import BUILT_IN
from cardhall.engines.rules.sheet import Ending, Reason
from cardhall.engines.rules.zones import SPECTATOR
from tests.support.matches import legal, play, play_at_random, refusal, sees, start


def after_deals(match, deals, seed=0):
    return play_at_random(match, seed, until=lambda match: match.standing.deals == deals)


def test_c1_partners_share_their_scores():
    scores = after_deals(start("rose"), 1).standing.scores
    assert scores[:2] == scores[2:] and scores[0] != scores[1]


def test_c2_the_last_seat_deals_first_and_the_deal_passes_to_forehand():
    assert [row.dealer for row in play_at_random(start("libera", max_deals=4)).sheet] == [2, 0, 1, 2]


def test_c2_a_game_is_a_race_and_scores_start_again():
    match = after_deals(start("karnoeffel", start_scores=[4, 4, 4, 4], games_to_win=2), 1)
    assert sorted(match.sheet[0].standing.scores) == [4, 4, 5, 5]
    assert (match.standing.scores, sorted(match.standing.games), match.result) == (
        (0, 0, 0, 0),
        [0, 0, 1, 1],
        None,
    )


def test_c2_play_goes_on_while_the_highest_are_level():
    first = after_deals(start("karnoeffel"), 1).sheet[0].points
    match = after_deals(start("karnoeffel", start_scores=[6 - points for points in first]), 1)
    assert (match.standing.scores, match.standing.games) == ((6, 6, 6, 6), (0, 0, 0, 0))


def test_c3_forehand_gets_the_first_block():
    match = start("rose", "7S 8S 9S 10S JS QS KS AS 7H", first_dealer=1)
    assert sees(match, 2) == {"7S", "8S", "9S", "10S", "JS", "QS", "KS", "AS"}
    assert "7H" in sees(match, 3)


def test_c4_a_seat_is_asked_even_for_a_single_move():
    match = play_at_random(start("scarto"), until=lambda match: match.turn == 78)
    assert len(legal(match)) == 1 and match.standing.deals == 0


def test_c5_the_winner_of_a_trick_leads_to_the_next():
    match = start(
        "minor-satire", "8S 8C 9C 10C JC QC KC AC  KS 7D 8D 9D 10D JD QD KD  9S 7C AD 7H 8H 9H 10H JH  10S"
    )
    assert play(match, "closed, play 8S, play KS, play 9S, play 10S").to_act == 1


def test_c6_a_seat_knows_what_it_laid_away_and_nobody_else_does():
    match = start("scarto")
    card = sorted(legal(match))[0].split()[1]
    play(match, f"discard {card}")
    assert [card in sees(match, viewer) for viewer in (0, 1, 2, SPECTATOR)] == [False, False, True, False]
    assert sees(match, SPECTATOR) == set()


def test_c7_an_illegal_move_changes_nothing():
    match = start("rose", "7S 8S 9S 10S JS QS KS AS")
    before = (list(match.events), match.turn, legal(match))
    assert refusal(match, "play 7H") == "C7: you do not hold 7H"
    assert (match.events, match.turn, legal(match)) == before


def test_c8_start_scores_need_partners_alike():
    with pytest.raises(
        BadOption, match="4 whole numbers from -1000000 to 1000000, one for each seat, partners alike"
    ):
        start("rose", start_scores=[1, 2, 3, 4])


def test_c8_at_max_deals_games_count_before_scores():
    match = play_at_random(
        start("karnoeffel", start_scores=[9, 0, 9, 0], games_to_win=5, max_deals=3), seed=3
    )
    assert (match.standing.games, match.result.winners) == ((1, 0, 1, 0), (0, 2))
    assert match.standing.scores[1] > 0


def test_c9_the_last_scores_stay_on_the_sheet():
    match = play_at_random(start("karnoeffel", games_to_win=2, target=2))
    assert max(match.standing.scores) == 2
    with pytest.raises(IllegalMove, match="C9: the match is over"):
        play(match, "play KH")


@pytest.mark.parametrize(
    ("ending", "winners", "places"),
    [
        (Ending(Reason.RESIGNED, 0), (1,), (3, 1, 2)),
        (Ending(Reason.FORFEITED, 2), (0,), (1, 2, 3)),
        (Ending(Reason.TIME_LIMIT), (0,), (1, 2, 3)),
        (Ending(Reason.ABORTED), (), ()),
        (Ending(Reason.ABANDONED), (), ()),
    ],
)
def test_a_match_can_end_early(ending, winners, places):
    match = start("scarto", start_scores=[9, 5, 1])
    match.end(ending)
    assert (match.result.winners, match.result.places, match.choices) == (winners, places, ())


def test_c9_players_who_are_level_all_win():
    match = start("scarto", start_scores=[5, 1, 5])
    match.end(Ending(Reason.TIME_LIMIT))
    assert (match.result.winners, match.result.places) == ((0, 2), (1, 3, 1))


@pytest.mark.parametrize("game", [game.id for game in BUILT_IN])
def test_a_dropped_match_is_freed_without_the_collector(game):
    match = play_at_random(start(game, max_deals=1))
    gc.collect()
    del match
    assert gc.collect() == 0
