"""Sizes and rates. docs/limits.md lists them all."""

import time
from typing import NamedTuple

from cachetools import LRUCache

from cardhall.engines.errors import quoted
from cardhall.server.runtime.errors import ApiError, Code, invalid

MAX_REQUEST_BYTES = 1024 * 1024
MAX_REQUEST_DEPTH = 16
MAX_NAME_LENGTH = 64
MAX_ID_LENGTH = 128  # of a request id, a cursor or a page token
MAX_PRESET_PACKS = 2_000
MAX_MOVES_IN_FLIGHT = 2_000  # on one Play stream
MAX_EVENTS_IN_UPDATE = 2_000
DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000


class Rate(NamedTuple):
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
LOBBY_PAGES_BY_PLAYER = Rate("pages of the lobby or of ratings for one player", 10, 100)
CALLS_BY_ADDRESS = Rate("calls from one address", 2_000, 10_000)
GUESTS_BY_ADDRESS = Rate("new guests from one address", 5, 500)


class RateLimiter:
    """Token buckets in this node's memory. The least recently used are forgotten."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._buckets: LRUCache[tuple[str, str], tuple[float, float]] = LRUCache(200_000)

    def spend(self, rate: Rate, subject: str) -> None:
        """Count one use, or raise RESOURCE_EXHAUSTED with the time to wait."""
        if not self._enabled:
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


def too_many(reason: str, what: str, limit: int) -> ApiError:
    return ApiError(Code.RESOURCE_EXHAUSTED, reason, f"too many {what}: the limit is {limit}", retry_after=10)


def check_length(field: str, text: str, limit: int = MAX_ID_LENGTH) -> str:
    if len(text) > limit:
        raise invalid("TOO_LONG", f"{field} has at most {limit} characters, not {len(text)}")
    return text


def page_size(asked: int) -> int:
    if asked < 0:
        raise invalid("BAD_PAGE", f"pageSize cannot be {asked}")
    return min(asked or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)


def bad_page_token(token: str) -> ApiError:
    return invalid("BAD_PAGE", f"{quoted(token)} is not a pageToken that this call gave")


def page_start(token: str) -> int:
    """The position that a page token holds, for lists that only grow at their end."""
    if token and not (token.isascii() and token.isdigit() and len(token) < 10):
        raise bad_page_token(token)
    return int(token or 0)


def stalled() -> ApiError:
    message = "the stream was not read for too long; resume it from your cursor"
    return ApiError(Code.RESOURCE_EXHAUSTED, "READER_STALLED", message, retry_after=1)
