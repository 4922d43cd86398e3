"""For a game of each family: the boards needed to tell `search` from `greedy`, with duplicate and without."""

import json
import math
import tempfile

from scipy import stats

from tests.support.nodes import run_cardhall

BOARDS = {"libera": 24, "rose": 40, "munta": 60}
SEARCH = "search:50"
POWER = 0.8


def boards_for(effect: float) -> int:
    """So many that a 95% interval excludes zero with that power. The effect is in standard deviations."""
    return math.ceil(((stats.norm.ppf(0.975) + stats.norm.ppf(POWER)) / effect) ** 2)


def main() -> None:
    for game, boards in BOARDS.items():
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--boards", boards, "--seed", "needed", "--move-time", 120, "--no-records", "--json"]
            run = run_cardhall(
                "tournament", "run", game, SEARCH, "greedy", *flags, cwd=folder, timeout=None, check=True
            )
        result = json.loads(run.stdout)
        row = next(row for row in result["standings"] if row["name"] == SEARCH)
        radius = row["high"] - row["mean"]
        effect = abs(row["mean"]) / (radius / stats.t.ppf(0.975, boards - 1) * math.sqrt(boards))
        ratio = 1 + result["deals_saved"] / result["deals"]
        print(
            f"{game}, {boards} boards: {row['mean']:+.2f} ± {radius:.2f}; needs {boards_for(effect)} boards "
            f"with duplicate and {boards_for(effect / math.sqrt(ratio))} without, {ratio:.1f} times as many",
            flush=True,
        )


if __name__ == "__main__":
    main()
