"""Faults of the service that receives the webhooks."""

import asyncio

from faults.receiver import State
from faults.stage import Stage


async def spoil_receiver(stage: Stage, state: State, seconds: float) -> None:
    """It lasts until a whole match was played, begun when results were already waiting."""
    async with stage.rig.receiver.being(state):
        await asyncio.sleep(seconds)
        await stage.expect_a_whole_match(f"while the receiver was {state}")
