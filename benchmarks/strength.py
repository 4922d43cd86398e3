"""How strong the built-in bots are: `python benchmarks/strength.py [GAME...]`. See docs/bots.md."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated, NamedTuple

import typer

from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.bots.intervals import interval
from cardhall.engines.errors import UnknownGame
from cardhall.engines.registry import find_game

SEARCH = "search:200"
PAIRINGS = (("greedy", "random"), (SEARCH, "random"), (SEARCH, "greedy"))

# How many boards each pairing plays. They are fixed before a run, from the cost and spread of boards.
BOARDS = {
    "scarto": (100, 6, 36),
    "tarocchi": (100, 8, 40),
    "karnoeffel": (200, 40, 250),
    "libera": (200, 12, 100),
    "fortuna": (200, 20, 80),
    "two-headed-lion": (200, 12, 180),
    "great-satire": (200, 20, 56),
    "great-anarchy": (200, 20, 56),
    "rainbow-satire": (200, 20, 56),
    "minor-satire": (200, 24, 60),
    "rose": (200, 10, 90),
    "subrosa": (200, 10, 90),
    "baccarat": (400, 80, 24),
    "munta": (200, 20, 24),
    "blackjack": (200, 16, 24),
    "seventeen-and-four": (200, 20, 24),
    "ajnc": (200, 30, 24),
}
BOARDS_OF_A_PLUGIN = (100, 10, 40)


class Board(NamedTuple):
    score: float
    moves: int
    fallbacks: int
    seconds: float  # of the processor


def play(game: str, bot: str, opponent: str, seed: str) -> Board:
    """The bot takes each side in turn, and its opponent all the others."""
    start, setup = time.process_time(), board_setup(find_game(game))
    scores, tables = play_board(setup, [bot, *[opponent] * (len(setup.sides) - 1)], seed)
    moves = sum(len(table.match.moves) for table in tables)
    return Board(scores[bot], moves, sum(table.fallbacks for table in tables), time.process_time() - start)


def cell(boards: list[Board]) -> str:
    mean, low, _ = interval([board.score for board in boards])
    return f"{mean:+.2f} ± {mean - low:.2f} ({len(boards)}){'' if low > 0 else ' †'}"


def main(
    games: Annotated[list[str] | None, typer.Argument(metavar="[GAME...]", help="By default all.")] = None,
    share: Annotated[float, typer.Option(min=0, help="Play only this share of the boards.")] = 1.0,
    seed: Annotated[str, typer.Option(help="Tune on another seed than the one reported.")] = "strength",
    processes: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Play duplicate boards, and print each pairing's mean board score with its 95% interval."""
    try:
        ids = [find_game(game).id for game in games or BOARDS]
    except UnknownGame as error:
        sys.exit(str(error))
    print(f"| Game | {' | '.join(f'`{bot}` against `{opponent}`' for bot, opponent in PAIRINGS)} |")
    print("|---|---|---|---|", flush=True)
    played: list[Board] = []
    with ProcessPoolExecutor(processes) as pool:
        for game in ids:
            cells = []
            for (bot, opponent), size in zip(PAIRINGS, BOARDS.get(game, BOARDS_OF_A_PLUGIN), strict=True):
                seeds = [f"{seed}/{game}/{number}" for number in range(max(2, round(size * share)))]
                boards = list(pool.map(partial(play, game, bot, opponent), seeds))
                cells.append(cell(boards))
                played += boards
            print(f"| `{game}` | {' | '.join(cells)} |", flush=True)
    print("\nIn brackets, the number of boards. † The interval does not lie above zero.")
    fallbacks, moves = sum(board.fallbacks for board in played), sum(board.moves for board in played)
    minutes = sum(board.seconds for board in played) / 60
    print(f"{fallbacks} of {moves} moves fell back. It took {minutes:.1f} minutes of processor time.")


if __name__ == "__main__":
    typer.run(main)
