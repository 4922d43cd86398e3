"""A small version of benchmarks/strength.py, on seeds of its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.bots.intervals import interval
from cardhall.engines.games import BUILT_IN
from cardhall.engines.registry import find_game

STRENGTH = Path(__file__).parents[3] / "benchmarks" / "strength.py"


def lead(game, bot, opponent, boards):
    """The low end of the interval of the bot's mean board score."""
    setup = board_setup(find_game(game))
    bots = [bot, *[opponent] * (len(setup.sides) - 1)]
    return interval([play_board(setup, bots, f"test/{board}")[0][bot] for board in range(boards)]).low


@pytest.mark.parametrize("game", [game.id for game in BUILT_IN])
def test_greedy_beats_random(game):
    close = {"baccarat": 50, "ajnc": 16, "karnoeffel": 30}
    assert (
        lead(game, "greedy", "random", close.get(game, 20 if "satire" in game or "anarchy" in game else 8))
        > 0
    )


@pytest.mark.parametrize("game", ["libera", "rose", "munta"])
def test_search_beats_random_in_each_family(game):
    assert lead(game, "search:12", "random", 6) > 0


@pytest.mark.long
def test_search_beats_greedy():
    assert lead("minor-satire", "search:40", "greedy", 30) > 0


def test_the_benchmark_prints_a_row_for_a_game_and_refuses_an_unknown_one():
    def run(*arguments):
        return subprocess.run([sys.executable, STRENGTH, *arguments], capture_output=True, text=True)

    printed = run("karnoeffel", "--share", "0.001", "--seed", "test").stdout
    assert re.search(r"\| `karnoeffel`( \| [-+][0-9.]+ ± [0-9.]+ \(2\)( †)?){3} \|\n", printed)
    assert re.search(r"^0 of [1-9][0-9]+ moves fell back", printed, re.MULTILINE)
    assert "did you mean 'scarto'?" in run("scatro").stderr
