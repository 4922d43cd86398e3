"""How much of its simulations, or of its time, a search has used."""

from collections.abc import Callable

from cardhall.engines.bots.levels import Level


class Budget:
    """What a search may use, counted from now. The clock is in seconds, and `effort` is from 0 to 1."""

    def __init__(self, level: Level, clock: Callable[[], float] | None = None, effort: float = 1.0) -> None:
        share = min(1.0, max(0.001, effort))
        self.simulations = 0
        self._clock = clock if level.milliseconds else None
        self._start = 0.0 if self._clock is None else self._clock()
        self._allowed = share * (level.simulations if self._clock is None else level.milliseconds / 1000)

    def used(self) -> float:
        """The share that is gone: 1 or more at the end."""
        return (self.simulations if self._clock is None else self._clock() - self._start) / self._allowed
