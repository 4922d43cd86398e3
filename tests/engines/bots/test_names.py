import pytest

from cardhall.engines.bots import BOTS, bot_name
from cardhall.engines.errors import UnknownBot


def test_the_built_in_bots_are_listed():
    assert list(BOTS) == ["random", "greedy", "search:easy", "search", "search:hard"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" Greedy ", "greedy"),
        ("SEARCH: Hard", "search:hard"),
        ("search:0200", "search:200"),
        ("search:30 MS", "search:30ms"),
        ("search:1", "search:1"),
        ("search:10000", "search:10000"),
        ("search:2500ms", "search:2500ms"),
    ],
)
def test_a_name_is_cleaned(typed, clean):
    assert bot_name(typed) == clean


@pytest.mark.parametrize(
    "name",
    [
        "",
        "gredy",
        "search:",
        "search:expert",
        "search:0",
        "search:-5",
        "search:10001",
        "search:2501ms",
        "search:2s",
        "search:٣",
        "greedy:5",
        "search:" + "9" * 5_000,
    ],
    ids=lambda name: name[:16],
)
def test_an_unknown_bot_or_level_is_refused_with_the_list(name):
    with pytest.raises(UnknownBot) as refused:
        bot_name(name)
    assert "random, greedy, search:easy, search, search:hard, search:N (1 to 10000" in str(refused.value)
