"""python -m faults [SCENARIO...] [--moves N] [--seed S]. Exits with 1 if a promise was broken."""

import argparse
import math
import sys
from collections import Counter

from faults.report import figures, run_and_report
from faults.scenarios import SCENARIOS


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m faults", description="Do faults to real nodes under load.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}")
    parser.add_argument("--moves", type=int, default=200_000, help="the least, over all the scenarios")
    parser.add_argument("--seed", default="1", help="decides the order, targets and lengths of the faults")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - SCENARIOS.keys():
        parser.error(f"there is no scenario {min(unknown)!r}; there are {', '.join(SCENARIOS)}")
    return arguments


def main() -> int:
    arguments = _arguments()
    shares = {name: SCENARIOS[name].share for name in arguments.scenarios or SCENARIOS}
    total: Counter[str] = Counter()
    for name, share in shares.items():
        moves = math.ceil(arguments.moves * share / sum(shares.values()))
        total += run_and_report(name, arguments.seed, moves).counts
    print(f"In all: {figures(total)}\n{'A promise was broken.' if total['violations'] else 'All held.'}")
    return 1 if total["violations"] else 0


if __name__ == "__main__":
    sys.exit(main())
