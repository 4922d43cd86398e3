"""Plays each game beside OpenSpiel's, and exits with 1 if they ever disagree."""

import argparse
import sys
from collections import Counter
from random import Random

from benchmarks.figures import table
from benchmarks.spiel.games import TWINS
from benchmarks.spiel.twin import Disagreement, play_through


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.spiel", description=__doc__)
    parser.add_argument(
        "--game", action="append", choices=list(TWINS), help="only this game; may be repeated"
    )
    parser.add_argument("--deals", type=int, default=2_000, help="for each game (default: %(default)s)")
    given = parser.parse_args()
    rows, failed = [], False
    for name in given.game or TWINS:
        moves, differing, omissions = 0, 0, Counter[str]()
        for seed in map(str, range(given.deals)):
            twin = TWINS[name].varied(seed)
            try:
                omissions.update(play_through(twin, Random(f"{seed}/moves")))
            except Disagreement as disagreement:
                differing, failed = differing + 1, True
                print(f"{name}, seed {seed}: {disagreement}", file=sys.stderr)
            moves += len(twin.match.moves)
        left_out = ", ".join(f"{fault}: {count}" for fault, count in omissions.items()) or "none"
        rows.append((name, f"{given.deals:,}", f"{moves:,}", str(differing), left_out))
    print(
        table(["Game", "Deals", "Moves", "Deals that differ", "Turns at which OpenSpiel omits a move"], rows)
    )
    return int(failed)


sys.exit(main())
