"""What a fault works on."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random

from faults.checker import Findings
from faults.history import Failover
from faults.load import Load
from faults.rigs import Rig
from faults.services import Services

TRIAL_MATCHES = 12  # so that some surely avoid a dead shard
TRIAL_SECONDS = 15


@dataclass
class Stage:
    rig: Rig
    load: Load
    services: Services
    rng: Random  # only the schedule and its faults draw from it
    findings: Findings
    longest: float  # the most seconds for which a fault of a drawn length lasts
    failovers: list[Failover] = field(default_factory=list)  # those that excuse a loss
    awaits_replicas: bool = False  # so that none does

    def seconds(self) -> float:
        return self.rng.uniform(0.1, 1) * self.longest

    async def expect_a_whole_match(self, when: str, seconds: float = TRIAL_SECONDS) -> None:
        matches = [self.load.start_opener(self.load.have_bots_play()) for _ in range(TRIAL_MATCHES)]
        played, _ = await asyncio.wait(matches, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if not played:
            self.findings.violations.append(f"no match could be played {when}")


Fault = Callable[[Stage], Awaitable[None]]  # returns once all is mended
