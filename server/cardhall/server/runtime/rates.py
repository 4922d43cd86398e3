"""How often a caller may do each thing. docs/limits.md lists them all."""

import time
from typing import NamedTuple

from cachetools import LRUCache

from cardhall.server.runtime.errors import ApiError, Code


class Rate(NamedTuple):
    """A token bucket: `burst` uses at once, and then so many a second."""

    what: str
    per_second: float
    burst: int


CALLS_BY_PLAYER = Rate("calls from one player", 1_000, 2_000)
MOVES_BY_PLAYER = Rate("moves on one player's Play streams", 5_000, 10_000)
TABLES_BY_PLAYER = Rate("new tables from one player", 20, 500)
TOURNAMENTS_BY_PLAYER = Rate("new tournaments from one player", 1, 50)
HINTS_BY_PLAYER = Rate("hints for one player", 2, 100)
CHANGES_BY_PLAYER = Rate("changes to one player's profile", 1, 50)
INVITATIONS_BY_PLAYER = Rate("invitations from one player", 1, 100)
TICKETS_BY_PLAYER = Rate("quick-match tickets from one player", 2, 100)
LINES_BY_PLAYER = Rate("chat lines from one player", 1, 10)
REPORTS_BY_PLAYER = Rate("reports from one player", 0.02, 20)
EXPORTS_BY_PLAYER = Rate("pages of one player's export", 0.5, 20)
LOBBY_PAGES_BY_PLAYER = Rate("pages of the lobby or of ratings for one player", 10, 100)
CALLS_BY_ADDRESS = Rate("calls from one address", 2_000, 10_000)
REPLAYS_BY_ADDRESS = Rate("replays from one address", 5, 200)
GUESTS_BY_ADDRESS = Rate("new guests from one address", 5, 500)


class RateLimiter:
    """Token buckets in this node's memory. The least recently used are forgotten."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._buckets: LRUCache[tuple[str, str], tuple[float, float]] = LRUCache(200_000)

    def spend(self, rate: Rate, subject: str) -> None:
        """Count one use, or raise RESOURCE_EXHAUSTED with the time to wait. The host is no subject."""
        if not self._enabled or not subject:
            return
        now = time.monotonic()
        tokens, then = self._buckets.get((rate.what, subject), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        if tokens < 1:
            message = (
                f"too many {rate.what}: the limit is {rate.per_second:g} a second, after {rate.burst} at once"
            )
            raise ApiError(Code.RESOURCE_EXHAUSTED, "RATE_LIMITED", message, (1 - tokens) / rate.per_second)
        self._buckets[rate.what, subject] = (tokens - 1, now)
