"""Faults of the archive's PostgreSQL. A whole match is played during each."""

import asyncio

from faults.stage import Stage

LONGEST_SECONDS = 90  # it stays away until that match has ended, however slow the machine


async def kill_postgres(stage: Stage) -> None:
    await asyncio.to_thread(stage.rig.postgres.kill)
    await asyncio.gather(
        asyncio.sleep(stage.seconds()), stage.expect_a_whole_match("without the archive", LONGEST_SECONDS)
    )
    await asyncio.to_thread(stage.rig.postgres.start)


async def freeze_postgres(stage: Stage) -> None:
    stage.rig.postgres.pause()
    await asyncio.gather(
        asyncio.sleep(stage.seconds()), stage.expect_a_whole_match("with a frozen archive", LONGEST_SECONDS)
    )
    stage.rig.postgres.resume()
