"""What a bot is, and how one is loaded by its name."""

import importlib.util
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from cardhall.client.errors import CardhallError
from cardhall.client.programs.bot import ProgramPool, is_program
from cardhall.client.turn import Turn
from cardhall.engines.bots import bot_name, think
from cardhall.engines.bots.levels import level_of
from cardhall.engines.rules.moves import notation
from cardhall.v1.cards_pb2 import Choice


class Bot(Protocol):
    """A class with this one method. It is made, without arguments, for each seat at each table."""

    def choose(self, turn: Turn) -> str | Choice:
        """One of the turn's choices, or a move in notation."""
        ...


class BuiltInBot:
    """One of the server's own bots, played from here. The table's game must be installed here too.

    With a seed its moves can be repeated: it then counts simulations, and not time.
    """

    def __init__(self, name: str, seed: str | None = None) -> None:
        self._name = bot_name(name)
        self._seed = seed

    def choose(self, turn: Turn) -> str:
        rng = turn._rng(self._seed)
        if self._seed is not None:
            return notation(think(self._name, turn._setup, turn._engine_events, rng).move)
        budget = level_of(self._name).milliseconds / 1000 if self._name.startswith("search") else 0
        effort = min(1.0, turn.time_left / 2 / budget) if budget and turn.time_left is not None else 1.0
        return notation(
            think(self._name, turn._setup, turn._engine_events, rng, time.perf_counter, effort).move
        )


def load_bot(spec: str, seed: str | None = None, log: Path | None = None) -> Callable[[], Bot]:
    """What makes the bot for a built-in name, for `path/to/file.py:Name`, or for `cmd:COMMAND`.

    The seed fixes a built-in bot's chance and a program's samples. `log` is a file for its standard error.
    """
    if is_program(spec):
        try:
            return ProgramPool(spec, seed, log)
        except ValueError as error:
            raise _unloadable(spec, str(error)) from None
    file, _, name = spec.strip().rpartition(":")
    if not file.endswith(".py"):
        if name.endswith(".py"):
            raise _unloadable(spec, f"add the name of its class, as in {name}:MyBot")
        return partial(BuiltInBot, bot_name(spec), seed)
    path = Path(file).expanduser()
    found = importlib.util.spec_from_file_location(f"cardhall_bot_{path.stem}", path)
    if not path.is_file() or found is None or found.loader is None:
        raise _unloadable(spec, f"there is no file {file}")
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    sys.path.append(str(path.absolute().parent))  # for the modules beside it
    try:
        found.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise _unloadable(spec, describe_failure(error)) from None
    made: Callable[[], Bot] | None = getattr(module, name, None)
    if made is None or not callable(getattr(made, "choose", None)):
        raise _unloadable(spec, f"{file} has no class {name} with a method `choose`")
    return made


def describe_failure(error: BaseException) -> str:
    """An exception in a bot's own code, with its place, on one line."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = "" if isinstance(error, SyntaxError) else f" ({frame.filename}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"


def _unloadable(spec: str, cause: str) -> CardhallError:
    return CardhallError("INVALID_ARGUMENT", "BAD_BOT", f"cannot load the bot {spec}: {cause}")
