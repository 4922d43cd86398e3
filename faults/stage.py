"""What a fault works on."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random

from faults.checker import Findings
from faults.history import Failover
from faults.load import Load
from faults.rigs import Rig


@dataclass
class Stage:
    rig: Rig
    load: Load
    rng: Random  # only the schedule and its faults draw from it
    findings: Findings
    longest: float  # the most seconds for which a fault of a drawn length lasts
    failovers: list[Failover] = field(default_factory=list)

    def seconds(self) -> float:
        return self.rng.uniform(0.1, 1) * self.longest


Fault = Callable[[Stage], Awaitable[None]]  # returns once all is mended
