"""Renews the playthroughs: python -m tests.engines.playthroughs"""

from cardhall.engines.games import BUILT_IN
from tests.support.playthroughs import FOLDER, playthrough

for game in BUILT_IN:
    (FOLDER / f"{game.id}.txt").write_text(playthrough(game.id), encoding="utf-8")
