"""What a bot is given for each move."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from google.protobuf import json_format

from cardhall.client.simulation import Simulation
from cardhall.engines.registry import find_game
from cardhall.engines.rules import events as engine
from cardhall.engines.rules.game import Setup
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
    # Set by the runner: the events since the bot was last asked, whether they replace all earlier ones,
    # and why its last answer to this turn was refused.
    _new_events: Sequence[Event] = field(default=(), init=False, repr=False)
    _starts_anew: bool = field(default=False, init=False, repr=False)
    _refusal: str = field(default="", init=False, repr=False)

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

    def _rng(self, seed: str | None) -> Random:
        """With a seed, this turn of this board always has the same chance."""
        table = self.view.table
        place = f"{table.commitment}/{table.board.label}/{table.board.rotation}/{self.view.turn}"
        return Random(None if seed is None else f"{seed}/{place}")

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
