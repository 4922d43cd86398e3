import pytest

from cardhall.engines.cards.notation import code_of, codes_of, read_cards
from cardhall.engines.cards.values import NONE, SUIT
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.views import View
from tests.support.deals import (
    cards,
    each,
    items,
    last,
    note,
    play_out,
    playable,
)
from tests.support.matches import blocks, legal, play, refusal, sees, start

GAME = "great-satire"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = " ".join(rank + suit for suit in "DCHS" for rank in RANKS)  # seat 0 can take every trick
TOP_REDS = "AD AH KD KH QD QH JD JH 10D 10H 9D 9H 8D"
MINOR_TOP_REDS = "7D 7H AD AH KD KH QD QH"


def winner_of(game, trick):
    """Deals hands with which these four cards may be played."""
    played = read_cards(trick)

    def duty(card):
        return 2 if SUIT[card] == SUIT[played[0]] else code_of(card).endswith("H")

    pack = start(game).setup.pack
    rest, size = sorted(set(pack) - set(played), key=duty), len(pack) // 4 - 1
    hands = {card: [card, *(rest.pop(0) for _ in range(size))] for card in sorted(played, key=duty)}
    match = play(start(game, " ".join(codes_of(hands[card]) for card in played)), "closed")
    return play(match, ",".join(f"play {card}" for card in trick.split())).to_act


def backs(match, zone):
    """The suits that a spectator sees on the backs in a zone."""
    zones = {place.id: sights for place, sights in View(match.setup, match.seen_by(SPECTATOR)).zones()}
    return "".join("?" if sight.suit == NONE else "CDHS"[sight.suit] for sight in zones[zone])


def test_g1_thirteen_cards_each():
    match = play(start(GAME, SUITS), "closed")
    assert sees(match, 1) == {rank + "C" for rank in RANKS}


def test_g2_only_forehand_picks_up_before_the_call():
    match = start(GAME, SUITS)
    assert legal(match) == {"closed", "active", "passive"}
    assert [sees(match, seat) for seat in range(4)] == [cards("2D 3D 4D 5D 6D 7D 8D 9D"), set(), set(), set()]
    assert sees(play(match, "closed"), SPECTATOR) == set()


def test_g2_the_rows_lie_face_up_and_come_to_hand_in_order():
    match = play(start(GAME, SUITS), "active")
    assert sees(match, SPECTATOR) == {rank + suit for rank in RANKS[8:] for suit in "CDHS"}
    assert refusal(match, "play 10D") == "G2: 10D is still in your row, and not in your hand"
    assert playable(play_out(match, moves=4)) == cards("3D 4D 5D 6D 7D 8D 9D 10D")


def test_g2_a_card_in_the_row_puts_no_duty():
    pack = blocks(GAME, 13, "2S", "2D 3D 4D 5D 6D 7D 8D 9D AS AH")
    assert len(playable(play(start(GAME, pack), "passive, play 2S"))) == 8


def test_g3_follow_or_play_a_heart():
    pack = blocks(GAME, 13, "2S", "3S 2H", "3H 2D")
    match = play(start(GAME, pack), "closed, play 2S")
    assert refusal(match, "play 2H") == "G3: you hold a spade, so you must follow"
    play(match, "play 3S")
    assert refusal(match, "play 2D") == "G3: you cannot follow and hold a heart, so you must trump"


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("9H KD AH 2H", 2),
        ("9H 9D 2H AS", 1),
        ("9D KH 2D 3D", 1),
        ("KD KH 2D 3D", 0),
        ("AS 2H AD KS", 1),
        ("5S AD KS AC", 2),
        ("5S 2H 9C KS", 1),
        ("5C AH 9C 2C", 2),
        ("9C 9D AH 2C", 1),
        ("KC 9D AH 2C", 0),
    ],
)
def test_g4_who_takes_the_trick(trick, winner):
    assert winner_of(GAME, trick) == winner


def test_g5_cards_left_over_are_written_after_the_point():
    match = play_out(start(GAME, SUITS))
    assert items(match)[0] == ((0, 2), 102, "G5: cards won: 52, at 5 to the point")
    write = match.setup.game.scoring.write_points
    assert [write(tenths) for tenths in (102, 40, 0, -3, -53)] == ["10.2", "4.0", "0.0", "-0.3", "-5.3"]


@pytest.mark.parametrize(("call", "tenths"), [("closed", 102), ("active", 204), ("passive", -102)])
def test_g6_the_first_to_seven_tricks(call, tenths):
    assert last(play_out(play(start(GAME, SUITS), call))) == (tenths, 0, tenths, 0)


def test_g7_the_lift_comes_before_the_end_of_the_game():
    match = play_out(play(start(GAME, SUITS, start_scores=[0, 400, 0, 400]), "passive"))
    assert items(match)[-1] == ((0, 1, 2, 3), 102, "G7: what brings the lowest score to 0.0")
    assert match.standing.games == (0, 1, 0, 1)


@pytest.mark.parametrize(("score", "games"), [(397, 0), (398, 1)])
def test_g8_the_target_is_fifty(score, games):
    match = play_out(start(GAME, SUITS, start_scores=[score, 0, score, 0]))
    assert (match.standing.games[0], match.setup.options["games_to_win"]) == (games, 3)


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        ("foul", (0, 100, 0, 100)),
        ("active, play 2D, play 2C, play 2H, play 2S, foul", (0, 200, 0, 200)),
        ("passive, play 2D, foul", (50, -100, 50, -100)),
    ],
)
def test_g9_a_foul_is_the_deals_whole_score(moves, points):
    assert last(play(start(GAME, SUITS), moves)) == points


def test_g9_a_player_cannot_foul():
    assert refusal(start(GAME), "foul") == (
        "G2: that is not open to you; you are to call closed, active or passive"
    )


def test_g10_forehand_picks_up_the_card_left_over_and_lays_one_away():
    match = start(GAME, TOP_REDS, players=3)
    assert "AS" not in sees(match, 0)
    play(match, "active")
    assert legal(match) == each("discard", "AD AH KD KH QD QH JD JH AS")
    assert refusal(match, "discard 8D") == "G10: 8D is still in your row, and not in your hand"
    play(match, "discard AS")
    assert ["AS" in sees(match, seat) for seat in range(3)] == [True, False, False]
    assert last(play_out(match)) == (200, 0, 0)


def test_g10_in_a_closed_deal_it_stays_unseen():
    match = play(start(GAME, TOP_REDS, players=3), "closed")
    assert not any("AS" in sees(match, seat) for seat in range(3))
    assert last(play_out(match)) == (100, 0, 0)


def test_g11_five_tricks_decide_among_three():
    match = play_out(play(start(GAME, TOP_REDS, players=3), "passive, discard AS"), moves=14)
    assert note(match, "first_there") is None
    assert note(play_out(match, moves=1), "first_there") == "the first to 5 tricks: seat 0"
    assert items(play_out(match))[0] == ((0,), 100, "G11: cards won: 40, at 4 to the point")


@pytest.mark.parametrize(
    ("others", "points"), [((260, 300), (3, 1, 2)), ((250, 249), (3, 2, 0)), ((250, 250), (3, 2, 2))]
)
def test_g12_game_points(others, points):
    match = play_out(start(GAME, TOP_REDS, players=3, start_scores=[450, *others]))
    assert (match.standing.games, match.setup.options["games_to_win"]) == (points, 10)


def test_g12_while_the_highest_are_level_another_game_is_played():
    match = play(start(GAME, players=3, target=100, games_to_win=4, start_scores=[0, 10, 0]), "foul, foul")
    play(play_out(match, moves=2), "foul")
    assert (match.standing.games, match.result) == ((2, 5, 5), None)


def test_g13_two_players():
    match = play(start(GAME, TOP_REDS, players=2), "active")
    assert legal(match) == each("discard", "AD AH KD KH QD QH JD JH KS AS")
    assert last(play_out(play(match, "discard KS, discard AS"))) == (182, 0)
    assert match.setup.options["games_to_win"] == 3


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("5S 2H 9C KS", 3),
        ("5S 2H AD KS", 1),
        ("AD 2H 3S KD", 1),
        ("9C AD 2S KC", 3),
        ("9H AD 2S 3H", 0),
        ("9H KD 2C AH", 3),
        ("9H 9D 2C 3H", 1),
        ("9D AH 2C 3D", 0),
    ],
)
def test_g14_killers_work_from_any_place(trick, winner):
    assert winner_of("great-anarchy", trick) == winner


def test_g15_the_backs_show_the_suits():
    pack = blocks(GAME, 13, "2D 3D 4D 5D 6D 7D 8D 2S AH AS KS QS JS", "2H 3H 4H 5H 6H 7H 8H 3S")
    match = start("rainbow-satire", pack)
    assert [backs(match, zone) for zone in ("hand/0", "waiting_cards/1", "row/0")] == [
        "DDDDDDDS",
        "HHHHHHHS",
        "?????",
    ]
    assert backs(play(match, "closed"), "hand/0") == "DDDDDDDHSSSSS"
    assert sees(match, SPECTATOR) == set()
    assert backs(start(GAME, pack), "hand/0") == "????????"


def test_g16_five_and_three_cards_and_the_seven_is_highest():
    match = play(start("minor-satire", MINOR_TOP_REDS), "active")
    assert playable(match) == cards("7D 7H AD AH KD")
    assert len(sees(match, SPECTATOR)) == 12
    assert winner_of("minor-satire", "AS 7S KS 8S") == 1


def test_g17_the_first_to_four_tricks():
    match = play_out(play(start("minor-satire", MINOR_TOP_REDS), "active"), moves=16)
    assert note(match, "first_there") == "the first to 4 tricks: seat 0 and seat 2"
    assert last(play_out(match)) == (124, 0, 124, 0)


@pytest.mark.parametrize(
    ("call", "points"), [("closed", (0, 60)), ("active", (0, 120)), ("passive", (-60, 20))]
)
def test_g18_fouls(call, points):
    assert last(play(start("minor-satire"), f"{call}, foul")) == points * 2


@pytest.mark.parametrize(("score", "over"), [(438, False), (439, True)])
def test_g19_one_game_to_more_than_fifty(score, over):
    match = play_out(start("minor-satire", MINOR_TOP_REDS, start_scores=[score, 0, score, 0]))
    assert (match.result is not None) == over
