"""Times are milliseconds since 1970, and lengths of time are milliseconds. Here they become messages."""

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.server.runtime.clock import CLOCK
from cardhall.server.runtime.errors import invalid

now_ms = CLOCK.now_ms


def time_message(milliseconds: int | None) -> Timestamp | None:
    return (
        Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6) if milliseconds else None
    )


def duration_message(milliseconds: int) -> Duration:
    return Duration(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6)


def milliseconds(field: str, duration: Duration, most_seconds: float, reason: str = "BAD_CLOCK") -> int:
    """A length of time that a caller gave. Raises ApiError."""
    nanoseconds = duration.seconds * 10**9 + duration.nanos
    if nanoseconds and not 10**6 <= nanoseconds <= most_seconds * 10**9:
        raise invalid(
            reason, f"{field} must be from 0.001s to {most_seconds:.0f}s, not {nanoseconds / 1e9:g}s"
        )
    return nanoseconds // 10**6
