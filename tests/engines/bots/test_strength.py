"""A small version of `make strength`, on seeds of its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.strength.players import BuiltIn, Released, play_match
from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.bots.intervals import interval
from cardhall.engines.games import BUILT_IN
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup

ROOT = Path(__file__).parents[3]


def lead(game, bot, opponent, boards):
    """The low end of the interval of the bot's mean board score."""
    setup = board_setup(find_game(game))
    bots = [bot, *[opponent] * (len(setup.sides) - 1)]
    return interval([play_board(setup, bots, f"test/{board}")[0][bot] for board in range(boards)]).low


@pytest.mark.parametrize("game", [game.id for game in BUILT_IN])
@pytest.mark.long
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


@pytest.mark.parametrize(
    ("part", "game"),
    [
        ("ismcts", "euchre"),
        ("gin-bot", "gin-rummy"),
        pytest.param("banking", "munta", marks=pytest.mark.long),
        ("verdicts", "libera"),
    ],
)
def test_the_benchmark_prints_a_row(part, game):
    flags = [
        "--plain",
        "--minutes",
        "0",
        "--processes",
        "1",
        "--seed",
        "test",
        "--part",
        part,
        "--game",
        game,
    ]
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.strength", *flags], cwd=ROOT, capture_output=True, text=True
    )
    assert re.search(rf"\| `{game}` \| [-+][0-9.]+ ± [0-9.]+ \(3\), (ahead|level|behind) \|", run.stdout), (
        run.stderr
    )


def test_the_benchmark_refuses_an_unknown_game():
    command = [sys.executable, "-m", "benchmarks.strength", "--plain", "--game", "scatro"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 2 and "scatro" in run.stderr and "scarto" in run.stderr


def test_a_bot_in_another_process_makes_the_same_moves():
    setup = Setup(find_game("karnoeffel"))
    here, there = BuiltIn("search:8"), Released("search:8", ROOT / "engines")
    for seed in "ab":
        assert play_match(setup, [there, here] * 2, seed).moves == play_match(setup, [here] * 4, seed).moves
    assert there.decisions > 20
