"""What a bot is, and what it is given."""

import importlib.util
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Protocol

from google.protobuf import json_format

from cardhall.client.errors import CardhallError
from cardhall.client.simulation import Simulation
from cardhall.engines.bots import bot_name, think
from cardhall.engines.bots.levels import level_of
from cardhall.engines.registry import find_game
from cardhall.engines.rules import events as engine
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import notation
from cardhall.engines.sampling import Sampler
from cardhall.v1.cards_pb2 import Choice
from cardhall.v1.events_pb2 import Event
from cardhall.v1.table_pb2 import View
from cardhall.wire.events import decode_event


@dataclass
class Turn:
    """A seat's turn, with all that the seat knows."""

    view: View
    events: Sequence[Event]  # the seat's, from the start of the last deal that began with a shuffle
    _received: float = field(default_factory=time.monotonic, repr=False)

    @property
    def choices(self) -> Sequence[Choice]:
        """The legal moves. One that `HasField("amount")` gets the least, unless you add a number."""
        return self.view.choices

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def time_left(self) -> float | None:
        """Seconds until the seat's time runs out, or None if the turn is not timed."""
        if not self.view.HasField("deadline"):
            return None
        allowed = (self.view.deadline.ToMilliseconds() - self.view.server_time.ToMilliseconds()) / 1000
        return max(0.0, allowed - (time.monotonic() - self._received))

    def simulate(self, rng: Random | None = None) -> Simulation | None:
        """A deal, drawn by chance, that fits all that the seat has seen; None if none was found.

        The table's game must be installed here too.
        """
        deal = self._sampler.sample(rng or Random())
        return None if deal is None else Simulation(deal)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._setup, self._engine_events)

    @cached_property
    def _setup(self) -> Setup:
        table = self.view.table
        options = json_format.MessageToDict(table.options)
        return Setup(find_game(table.game), len(table.seats), options, table.rules_revision)

    @cached_property
    def _engine_events(self) -> list[engine.Event]:
        decoded = [decode_event(event, self._setup) for event in self.events]
        return [event for event in decoded if event is not None]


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
        if self._seed is not None:
            board = turn.view.table.board
            rng = Random(f"{self._seed}/{board.label}/{board.rotation}/{turn.view.turn}")
            return notation(think(self._name, turn._setup, turn._engine_events, rng).move)
        budget = level_of(self._name).milliseconds / 1000 if self._name.startswith("search") else 0
        effort = min(1.0, turn.time_left / 2 / budget) if budget and turn.time_left is not None else 1.0
        return notation(
            think(self._name, turn._setup, turn._engine_events, Random(), time.perf_counter, effort).move
        )


def load_bot(spec: str, seed: str | None = None) -> Callable[[], Bot]:
    """What makes the bot for a built-in name, with its seed, or for `path/to/file.py:Name`."""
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
