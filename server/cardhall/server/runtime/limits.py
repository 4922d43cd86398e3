"""Sizes and counts. docs/limits.md lists them all."""

from cardhall.engines.errors import quoted
from cardhall.server.runtime.errors import ApiError, Code, invalid

MAX_REQUEST_BYTES = 1024 * 1024
MAX_USUAL_REQUEST_BYTES = 16 * 1024  # from a player, unless the method takes a record or a batch
MAX_HELD_BYTES = 32 * 1024 * 1024  # of one player's requests and unsent messages
MAX_REQUEST_DEPTH = 16
MAX_NAME_LENGTH = 64
MAX_ID_LENGTH = 128  # of a request id, a cursor or a page token
MAX_PRESET_PACKS = 2_000
MAX_MOVES_IN_FLIGHT = 2_000  # on one Play stream
MAX_FRAME_VALUES = 100_000  # in one of JSON, whose parser never lets go of the GIL
MAX_FRAME_BYTES = MAX_REQUEST_BYTES + 32 * 1024  # with its token
MAX_TOKEN_LENGTH = 16 * 1024
MAX_CALLS_ON_SOCKET = 2_100  # all the streams that a player may have, and calls beside them
MAX_SOCKETS_BY_ADDRESS = 10_000
MAX_EVENTS_IN_UPDATE = 2_000
DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000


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
