import pytest

from cardhall.server.runtime.errors import ApiError
from cardhall.server.tables import decisions
from tests.support.paper_tables import paper_table, take


def test_a_move_that_is_sent_again_is_known_in_any_order_of_its_cards(unusual_games):
    table = paper_table("scopa", ["Ann", "Bob"], packs=["5C 5H 2S 3S KD 5D AC"])
    take(table, decisions.move(table, 0, "Ann", 1, "take KD 5H 5C"))
    assert table.played == [(0, "take KD 5C 5H")]
    assert decisions.move(table, 0, "Ann", 1, "take KD 5H 5C") == []
    for player, text in (("Ann", "take KD 5H 2S 3S"), ("Bob", "take KD 5C 5H")):
        with pytest.raises(ApiError, match="has been played"):
            decisions.move(table, 0, player, 1, text)
