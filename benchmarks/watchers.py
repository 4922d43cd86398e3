"""python -m benchmarks.watchers ADDRESS COUNT CONNECTIONS TABLE...: so many spectators.

Once all are watching, each line of input is answered with the number of updates since. An error ends it.
"""

import asyncio
import sys
from itertools import cycle

from cardhall.cli.event_loop import run
from cardhall.cli.load.spectators import spectators, watch
from cardhall.cli.load.tally import Tally

ARRIVING_AT_ONCE = 200


async def main(address: str, count: int, connected: int, tables: list[str]) -> None:
    tally, watching = Tally(), []

    async def until_arrived(number: int) -> None:
        while tally.watched < number and not tally.errors:  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    async with spectators([address], connected, False) as connections:
        for _, connection, table in zip(range(count), cycle(connections), cycle(tables)):
            watching.append(asyncio.create_task(watch(connection, table, tally)))
            await until_arrived(len(watching) - ARRIVING_AT_ONCE)
        await until_arrived(count)
        tally.restart()
        while await asyncio.to_thread(sys.stdin.readline) and not tally.errors:
            print(tally.watched, flush=True)
        sys.exit(f"the watchers met errors: {dict(tally.errors)}")


if __name__ == "__main__":
    run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:]))
