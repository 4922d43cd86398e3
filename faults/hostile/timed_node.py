"""`cardhall`, with one more gauge: the longest that its event loop has stood still."""

import asyncio
import time

from prometheus_client import Gauge

from cardhall.cli.main import main
from cardhall.server.transport.health import Health

TICK_SECONDS = 0.005


async def _tick(health: Health) -> None:
    gauge, longest = Gauge("cardhall_longest_stop_seconds", "", registry=health._metrics.registry), 0.0
    while True:
        began = time.monotonic()
        await asyncio.sleep(TICK_SECONDS)
        longest = max(longest, time.monotonic() - began)
        gauge.set(longest)


if __name__ == "__main__":
    Health._tick = _tick
    main()
