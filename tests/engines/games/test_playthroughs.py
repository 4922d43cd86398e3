import pytest

from cardhall.engines.games import BUILT_IN
from tests.support.playthroughs import FOLDER, playthrough


@pytest.mark.parametrize("game", [game.id for game in BUILT_IN])
def test_the_playthrough_is_as_committed(game):
    committed = (FOLDER / f"{game}.txt").read_text(encoding="utf-8")
    assert playthrough(game) == committed, "if that is meant, run: python -m tests.engines.playthroughs"
