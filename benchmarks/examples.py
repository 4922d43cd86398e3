"""The games in examples/, which need not be installed."""

import sys
import tomllib
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from cardhall.engines.rules.game import Game

EXAMPLES = Path(__file__).parents[1] / "examples"


@cache
def example_games() -> dict[str, Game]:
    games: dict[str, Game] = {}
    for project in sorted(EXAMPLES.glob("*/pyproject.toml")):
        sys.path.append(str(project.parent))
        entries = tomllib.loads(project.read_text())["project"]["entry-points"]["cardhall.games"]
        games |= {name: resolve_name(path) for name, path in entries.items()}
    return games
