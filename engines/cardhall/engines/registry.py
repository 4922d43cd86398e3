"""The games that can be played: the built-in ones, and those that installed packages add."""

import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Final

from cardhall.engines.cards.copies import MAX_COPIES
from cardhall.engines.errors import UnknownGame, no_such, quoted
from cardhall.engines.games import BUILT_IN
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.options import snake_case
from cardhall.engines.rules.zones import MAX_SEATS

ENTRY_POINT_GROUP: Final = "cardhall.games"
GAME_ID: Final = re.compile("[a-z][a-z0-9-]{0,39}")


def all_games() -> dict[str, Game]:
    return _load_games()[0]


def plugin_faults() -> list[str]:
    """For each plugin that was skipped, a line that says why."""
    return list(_load_games()[1])


def find_game(name: str) -> Game:
    """A game by its id or its name, in any letter case. Raises UnknownGame."""
    games = all_games()
    if name in games:
        return games[name]
    wanted = snake_case(name)
    for game in games.values():
        if wanted in (snake_case(game.id), snake_case(game.name)):
            return game
    raise UnknownGame(no_such("game", name, games))


@cache
def _load_games() -> tuple[dict[str, Game], list[str]]:
    games = {game.id: game for game in BUILT_IN}
    faults: list[str] = []
    try:
        entries = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: (entry.name, entry.value))
    except Exception as error:  # any package's malformed entry_points.txt raises
        return games, [f"all plugins are skipped: the installed entry points cannot be read: {error}"]
    for entry in entries:
        fault = _add_plugin(entry, games)
        if fault:
            faults.append(f"the plugin {entry.name} ({entry.value}) is skipped: {fault}")
    return games, faults


def _add_plugin(entry: EntryPoint, games: dict[str, Game]) -> str:
    """Add its game, or return why not."""
    try:
        game = entry.load()
        if not isinstance(game, Game):
            return f"it is no Game, but of the type {type(game).__name__}"
        if not GAME_ID.fullmatch(game.id):
            return f"its id {quoted(game.id)} is not a letter and then up to 39 of a-z, 0-9 and -"
        if game.id in games:
            return f"its id {game.id!r} is already taken"
        if not game.seats or min(game.seats) < 1 or max(game.seats) > MAX_SEATS:
            return f"its numbers of seats must be from 1 to {MAX_SEATS}, not {quoted(game.seats)}"
        for seats in game.seats:  # whoever lists the games relies on this
            pack = Setup(game, seats).pack
            if any(pack.count(card) > MAX_COPIES for card in pack):
                return f"its pack has a card more than {MAX_COPIES} times"
    except (Exception, SystemExit) as error:
        return f"it failed to load: {type(error).__name__}: {error}"
    games[game.id] = game
    return ""
