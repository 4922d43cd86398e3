"""python -m faults [SCENARIO...] [--moves N] [--seed S]. Exits with 1 if a promise was broken."""

import argparse
import math
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from faults.report import figures, run_and_report
from faults.scenarios import SCENARIOS, upgrade_from


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m faults", description="Do faults to real nodes under load.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}")
    parser.add_argument("--moves", type=int, default=1_000_000, help="the least, over all the scenarios")
    parser.add_argument("--seed", default="1", help="decides the order, targets and lengths of the faults")
    parser.add_argument("--failovers", type=int, default=30, help="the least, in each scenario that has them")
    parser.add_argument(
        "--upgrade-from", type=Path, metavar="COMMAND", help="only upgrade nodes that run this"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - SCENARIOS.keys():
        parser.error(f"there is no scenario {min(unknown)!r}; there are {', '.join(SCENARIOS)}")
    return arguments


def main() -> int:
    arguments = _arguments()
    scenarios = {name: SCENARIOS[name] for name in arguments.scenarios or SCENARIOS}
    if arguments.upgrade_from:
        scenarios = {"upgrade": upgrade_from(str(arguments.upgrade_from.absolute()))}
    total: Counter[str] = Counter()
    for name, scenario in scenarios.items():
        if scenario.fails_over:
            scenario = replace(scenario, rounds=max(1, math.ceil(arguments.failovers / len(scenario.faults))))
        moves = math.ceil(arguments.moves * scenario.share / sum(each.share for each in scenarios.values()))
        total += run_and_report(name, scenario, arguments.seed, moves).counts
    print(f"In all: {figures(total)}\n{'A promise was broken.' if total['violations'] else 'All held.'}")
    return 1 if total["violations"] else 0


if __name__ == "__main__":
    sys.exit(main())
