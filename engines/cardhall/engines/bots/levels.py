"""The bots' names, and the budget that each name of a search stands for."""

import re
from typing import Final, NamedTuple

from cardhall.engines.errors import UnknownBot, no_such

MAX_SIMULATIONS: Final = 10_000
MAX_MILLISECONDS: Final = 2_500
SIMULATIONS_A_MILLISECOND: Final = 4  # what a timed level gets where there is no clock
LEVELS: Final[dict[str, int]] = {"search:easy": 5, "search": 50, "search:hard": 400}  # in milliseconds
NAMES: Final[tuple[str, ...]] = ("random", "greedy", *LEVELS)
# For people: each one's name and a line about it, from the weakest to the strongest.
DESCRIPTIONS: Final[dict[str, tuple[str, str]]] = {
    "random": ("Careless bot", "Makes any legal move, at random. Good for learning how a game goes."),
    "greedy": ("Simple bot", "Plays by rules of thumb, and never looks ahead."),
    "search:easy": ("Quick bot", "Takes a short look ahead before each move."),
    "search": ("Careful bot", "Guesses at the hidden cards, and tries its moves on those guesses."),
    "search:hard": ("Strong bot", "Thinks the longest, and is the hardest to beat."),
}

_BUDGET: Final = re.compile("search:0*([0-9]{1,9})(ms)?")
_BUDGETS: Final = (
    f"search:N (1 to {MAX_SIMULATIONS} simulations) and search:Nms (1 to {MAX_MILLISECONDS} milliseconds)"
)


class Level(NamedTuple):
    """How long a search may run."""

    simulations: int
    milliseconds: int  # if not 0, and there is a clock, this is the budget instead


def bot_name(name: str) -> str:
    """The clean form of a built-in bot's name. Raises UnknownBot."""
    cleaned = "".join(name.lower().split())
    if cleaned in NAMES:
        return cleaned
    if cleaned.startswith("cmd:"):
        raise UnknownBot("a server runs only its built-in bots; play a program by `cardhall bot cmd:COMMAND`")
    budget = _BUDGET.fullmatch(cleaned)
    if budget is None or not 1 <= int(budget[1]) <= (MAX_MILLISECONDS if budget[2] else MAX_SIMULATIONS):
        raise UnknownBot(f"{no_such('bot', name, NAMES)}, {_BUDGETS}")
    return f"search:{budget[1]}{budget[2] or ''}"


def level_of(name: str) -> Level:
    """The budget of a search, from its clean name."""
    budget = name.removeprefix("search:")
    if budget.isdigit():
        return Level(int(budget), 0)
    milliseconds = LEVELS[name] if name in LEVELS else int(budget.removesuffix("ms"))
    return Level(milliseconds * SIMULATIONS_A_MILLISECOND, milliseconds)
