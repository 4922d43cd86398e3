import pytest

from cardhall.client.choices import move_text
from cardhall.v1.cards_pb2 import Choice, Range

BET = Choice(text="bet", amount=Range(min=2, max=9))
BET_ON_SEAT = Choice(text="bet 3", amount=Range(min=0, max=5))


@pytest.mark.parametrize(
    ("picked", "choices", "move"),
    [
        (BET, [], "bet 2"),
        (Choice(text="pass"), [], "pass"),
        ("bet", [BET, BET_ON_SEAT], "bet 2"),
        ("bet 3", [BET_ON_SEAT], "bet 3 0"),
        ("bet 7", [BET], "bet 7"),
        ("bet 70", [BET], "bet 70"),
        ("bet 3", [BET, BET_ON_SEAT], "bet 3"),
        ("bet", [Choice(text="bet"), BET], "bet"),
    ],
)
def test_only_a_move_that_lacks_its_number_gets_the_least(picked, choices, move):
    assert move_text(picked, choices) == move
