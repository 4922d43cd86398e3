import pytest

from cardhall.engines.rules.zones import SPECTATOR
from tests.support.deals import (
    cards,
    items,
    note,
    play_out,
    playable,
    ruled_out,
)
from tests.support.matches import blocks, play, sees, start

SEAT_0_TAKES_ALL = blocks("karnoeffel", 5, "AH JH 6H 3H 4H")


def winner_of(trick):
    """Hearts are trumps."""
    hands = [f"{up} {card}" for up, card in zip(("8H", "10C", "10D", "10S"), trick.split(), strict=True)]
    match = start("karnoeffel", blocks("karnoeffel", 5, *hands))
    return play(match, ",".join(f"play {card}" for card in trick.split())).to_act


@pytest.mark.parametrize(("trick", "winner"), [("AS 3S KC KD", 1), ("9S JS KS QS", 2)])
def test_k1_the_king_is_high_and_the_ace_low(trick, winner):
    assert winner_of(trick) == winner


@pytest.mark.parametrize(
    ("face_up", "trumps"), [("KC 3D AS 4H", "spades"), ("KC 5H 5D 5S", "hearts"), ("5S 5H 5D 5C", "spades")]
)
def test_k2_the_first_of_the_lowest_face_up_cards_names_trumps(face_up, trumps):
    match = start("karnoeffel", blocks("karnoeffel", 5, *face_up.split()))
    assert note(match, "trumps") == f"{trumps} are trumps"
    assert sees(match, SPECTATOR) == cards(face_up)
    assert len(sees(match, 0)) == 8


def test_k3_forehand_leads_and_any_card_may_be_played():
    match = start("karnoeffel", blocks("karnoeffel", 5, "KS", "QS AH 3C 4D 5D"))
    assert playable(play(match, "play KS")) == cards("QS AH 3C 4D 5D")
    assert ruled_out(play(match, "play 3C"), "hand/1") == set()


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("7H JH 6H AH", 1),
        ("7H 6H AH KH", 0),
        ("KS 6H AH 7H", 1),
        ("KS AH 3H QS", 1),
        ("QS 3H KS 4H", 2),
        ("QS 3H 4H JS", 1),
        ("JS 4H QS 5H", 2),
        ("JS 4H 5H 9S", 1),
        ("9S 5H JS 8S", 2),
        ("9S 5H KH QH", 1),
        ("3S KH QH 7H", 0),
        ("9H 3H KH QH", 2),
        ("9H 7H KC KS", 0),
    ],
)
def test_k4_the_ladder(trick, winner):
    assert winner_of(trick) == winner


def test_k5_three_tricks_end_the_deal_and_five_deals_the_match():
    match = play_out(start("karnoeffel", SEAT_0_TAKES_ALL, start_scores=[4, 0, 4, 0]), keep="3H 4H")
    assert len(match.moves) == 12
    assert items(match) == [((0, 2), 1, "K5: the first side to take three tricks")]
    assert match.result.winners == (0, 2)
