from random import Random

import pytest

from benchmarks.spiel import twin as twins
from benchmarks.spiel.games import TWINS, GinRummy
from benchmarks.spiel.twin import Disagreement, play_through
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.moves import notation
from tests.support.repeats import repeats


@pytest.mark.parametrize("game", TWINS)
def test_the_legal_moves_and_the_scores_are_open_spiels(game):
    for seed in map(str, range(repeats(20, 200))):
        twin = TWINS[game].varied(seed)
        play_through(twin, Random(seed))
        assert twin.state.is_terminal()


def test_open_spiel_misses_a_knock_that_its_own_count_allows(monkeypatch):
    pack = "3C 6C 5D AD 4H 5H 6H 3S 4S 5S  KC KD KH KS QC QD QH QS JC JD  6S"
    monkeypatch.setattr(twins, "pack_source", lambda cards, seed: pack_source(cards, seed, [pack]))
    twin = GinRummy("")
    twin.play(twin.match.read("take"))
    twin.compare()
    assert [notation(move) for move in twin.match.choices if twin.omission(move)] == ["knock 6C", "knock 5D"]


@pytest.mark.parametrize(
    ("game", "other_rules", "difference"),
    [
        ("hearts", "hearts(qs_breaks_hearts=False,must_break_hearts=False)", "the legal actions"),
        ("gin-rummy", "gin_rummy(knock_card=9)", "the legal actions|the end"),
        ("hearts", "hearts(qs_breaks_hearts=False,jd_bonus=True)", "the scores"),
    ],
)
def test_other_rules_are_noticed(game, other_rules, difference):
    class Other(TWINS[game]):
        def name(self):
            return other_rules

        def omission(self, move):
            return ""

    with pytest.raises(Disagreement, match=difference):
        for seed in map(str, range(50)):
            play_through(Other.varied(seed), Random(seed))
