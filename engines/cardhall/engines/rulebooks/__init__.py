"""The rulebooks for players, which ship as Markdown beside this file or in a plugin's package."""

from functools import cache
from importlib.resources import files

from cardhall.engines.rules.game import Game


@cache
def _read(location: str) -> str:
    package, _, path = location.partition(":")
    return files(package).joinpath(path).read_text(encoding="utf-8")


def rules_of(game: Game) -> str:
    return _read(game.rulebook) if game.rulebook else f"# {game.name}\n\n{game.about}\n"


def common_rules() -> str:
    return _read("cardhall.engines:rulebooks/common.md")
