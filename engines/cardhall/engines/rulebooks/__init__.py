"""The rulebooks for players, which ship as Markdown beside this file or in a plugin's package."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from cardhall.engines.rules.game import Game


def resource(location: str) -> Traversable:
    """The file or folder that a game names as "package:path/in/it"."""
    package, _, path = location.partition(":")
    return files(package).joinpath(path)


@cache
def _read(location: str) -> str:
    return resource(location).read_text(encoding="utf-8")


def rules_of(game: Game) -> str:
    own = _read(game.rulebook) if game.rulebook else f"# {game.name}\n\n{game.about}\n"
    return f"{own}\n{_read(game.base_rulebook)}" if game.base_rulebook else own


def how_to_play_of(game: Game) -> str:
    return _read(game.how_to_play) if game.how_to_play else ""


def common_rules() -> str:
    return _read("cardhall.engines:rulebooks/common.md")
