"""The games that can be played."""

from functools import cache

from cardhall.engines.errors import UnknownGame, no_such
from cardhall.engines.game import Game
from cardhall.engines.games import BUILT_IN
from cardhall.engines.options import snake_case


@cache
def all_games() -> dict[str, Game]:
    return {game.id: game for game in BUILT_IN}


def find_game(name: str) -> Game:
    """A game by its id or its name, in any letter case. Raises UnknownGame."""
    games = all_games()
    if name in games:
        return games[name]
    for game in games.values():
        if snake_case(name) in (snake_case(game.id), snake_case(game.name)):
            return game
    raise UnknownGame(no_such("game", name, games))
