"""What a load counts."""

import time
from collections import Counter
from dataclasses import dataclass, field
from math import ceil, log

from cardhall.client import CardhallError

_STEP = 1.02  # delays are counted in classes this far apart, so that a long run needs no more memory
_LEAST_MS = 0.01


@dataclass
class Tally:
    began: float = field(default_factory=time.monotonic)
    moves: int = 0
    matches: int = 0
    bytes: int = 0  # that the seats got, without the transport's framing
    watched: int = 0  # updates that spectators got
    errors: Counter[str] = field(default_factory=Counter)
    delays: Counter[int] = field(default_factory=Counter)

    def restart(self) -> None:
        """Count afresh from now. Errors stay, for none should go unseen."""
        self.began = time.monotonic()
        self.moves = self.matches = self.bytes = self.watched = 0
        self.delays.clear()

    def add_delay(self, seconds: float) -> None:
        self.delays[ceil(log(max(seconds * 1000, _LEAST_MS), _STEP))] += 1

    def add_error(self, error: CardhallError) -> None:
        self.errors[error.reason or error.code] += 1

    def delay_ms(self, share: float) -> float | None:
        """The time within which this share of the moves were answered."""
        left = share * self.delays.total()
        for step, count in sorted(self.delays.items()):
            left -= count
            if left <= 0:
                return _STEP**step
        return None
