"""Prints the tables of docs/bots.md. It takes the time that it is given, on any machine."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks import tools
from benchmarks.figures import table
from benchmarks.strength import rows
from cardhall.engines.games import BUILT_IN

TRICK_GAMES = [game.id for game in BUILT_IN if game.board_deals == 1]
CLASSICS = ("hearts", "oh-hell", "euchre", "crazy-eights", "gin-rummy", "scopa", "doppelkopf")


class Part(NamedTuple):
    row: Callable[[rows.Trial], list[str]]
    heads: list[str]
    shares: dict[str, int]  # of the time, for each game: about its seconds in a whole run


PARTS = {
    "ismcts": Part(
        rows.against_ismcts,
        ["`search` against the ISMCTS", "Milliseconds a move"],
        {"hearts": 200, "oh-hell": 300, "oh-hell-all-dealt": 400, "euchre": 300, "gin-rummy": 40},
    ),
    "gin-bot": Part(
        rows.against_the_gin_bot,
        ["`greedy` against the simple bot", "`search` against it"],
        {"gin-rummy": 200},
    ),
    "release": Part(
        rows.against_the_release,
        ["Matches won, in % above an even share", "Milliseconds a move"],
        dict.fromkeys(TRICK_GAMES, 190)
        | {"baccarat": 80, "munta": 80, "blackjack": 300, "seventeen-and-four": 220, "ajnc": 120},
    ),
    "banking": Part(
        rows.in_a_banking_game,
        ["`greedy` against `random`", "`search` against `greedy`", "The same in matches won"],
        {"baccarat": 100, "munta": 250, "blackjack": 100, "seventeen-and-four": 400, "ajnc": 350},
    ),
    "levels": Part(
        rows.between_levels,
        ["`greedy` against `random`", "`search` against `greedy`"],
        dict.fromkeys(TRICK_GAMES, 15),
    ),
    "no-greedy": Part(
        rows.without_greedy, ["Against `random`", "Against `greedy`"], dict.fromkeys(CLASSICS, 45)
    ),
    "verdicts": Part(
        rows.deals_for_a_verdict,
        ["Lead", "Plain play", "Plain, less `greedy`'s score", "Duplicate"],
        {"libera": 75, "rose": 75},
    ),
    "speed": Part(rows.speed, ["`search`, simulations a second", "The ISMCTS", "Ratio"], {"oh-hell": 30}),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make strength ARGS=", description=__doc__)
    games = sorted({game for part in PARTS.values() for game in part.shares})
    parser.add_argument("--part", action="append", choices=list(PARTS), help="only this; may be repeated")
    parser.add_argument("--game", action="append", choices=games, metavar="GAME", help="likewise")
    parser.add_argument("--minutes", type=float, default=50, help="for a whole run (default: %(default)s)")
    parser.add_argument("--processes", type=int, default=2, help="no more than there are idle cores")
    parser.add_argument("--seed", default="strength", help="tune on another than the one reported")
    parser.add_argument("--release", default="HEAD", metavar="COMMIT", help="whose `search` to play against")
    parser.add_argument("--plain", action="store_true", help="use the plain source, not the compiled wheel")
    asked = parser.parse_args()
    shares = {
        name: {game: share for game, share in PARTS[name].shares.items() if game in (asked.game or games)}
        for name in asked.part or PARTS
    }
    if not asked.plain:
        tools.go_on_compiled()
    if shares.get("release"):
        tools.wheel_of(asked.release)
    total = sum(share for part in PARTS.values() for share in part.shares.values())
    seconds = 60 * asked.minutes * asked.processes / total
    trial = partial(rows.Trial, seed=asked.seed, release=asked.release)
    with ProcessPoolExecutor(asked.processes) as pool:
        running = {
            name: {game: pool.submit(PARTS[name].row, trial(game, own[game] * seconds)) for game in own}
            for name, own in shares.items()
            if own
        }
        for name, found in running.items():
            lines = [[f"`{game}`", *row.result()] for game, row in found.items()]
            print(table(["Game", *PARTS[name].heads], lines), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
