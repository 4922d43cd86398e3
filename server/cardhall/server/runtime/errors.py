"""What a caller is told when a call fails. No other exception's text ever leaves the node."""

import traceback
from enum import IntEnum
from functools import partial

from google.protobuf import any_pb2
from google.protobuf.message import Message
from google.rpc import error_details_pb2

from cardhall.engines.errors import BadInput, RefusedMove
from cardhall.engines.text.english import Speaker
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.store_errors import StoreFull, StoreUnavailable, Unconfirmed, Unreadable
from cardhall.v1 import words_pb2
from cardhall.wire.phrases import encode_phrase

NODE_TOO_OLD = "NODE_TOO_OLD"


class Code(IntEnum):
    """The canonical status codes that the server gives."""

    INVALID_ARGUMENT = 3
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    UNAUTHENTICATED = 16


class ApiError(Exception):
    """A code, a stable reason and a message that names the cause."""

    def __init__(
        self,
        code: Code,
        reason: str,
        message: str,
        retry_after: float = 0,
        phrase: words_pb2.Phrase | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.retry_after = retry_after
        self.phrase = phrase

    def details(self) -> list[any_pb2.Any]:
        info = error_details_pb2.ErrorInfo(reason=self.reason, domain="cardhall")
        parts: list[Message] = [info]
        if self.phrase is not None:
            info.metadata["rule"] = self.phrase.rule
            parts.append(self.phrase)
        if self.retry_after:
            retry = error_details_pb2.RetryInfo()
            retry.retry_delay.FromNanoseconds(int(self.retry_after * 1e9))
            parts.append(retry)
        packed = [any_pb2.Any() for _ in parts]
        for box, part in zip(packed, parts, strict=True):
            box.Pack(part)
        return packed


class StartupError(Exception):
    """The node cannot start. The message is for its operator."""


class PortInUse(StartupError):
    pass


# Each takes a reason and a message.
invalid = partial(ApiError, Code.INVALID_ARGUMENT)
not_found = partial(ApiError, Code.NOT_FOUND)
already_exists = partial(ApiError, Code.ALREADY_EXISTS)
denied = partial(ApiError, Code.PERMISSION_DENIED)
not_now = partial(ApiError, Code.FAILED_PRECONDITION)
unauthenticated = partial(ApiError, Code.UNAUTHENTICATED)


def as_api_error(error: Exception, speaker: Speaker | None = None) -> ApiError:
    """With a speaker, a refused move is told in its names and face."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, RefusedMove):
        phrase = words_pb2.Phrase(text=speaker.say(error.phrase) if speaker else "")
        phrase.MergeFrom(encode_phrase(error.phrase))
        message = speaker.cite(error.phrase) if speaker else str(error)
        return ApiError(Code.INVALID_ARGUMENT, error.reason, message, phrase=phrase)
    if isinstance(error, BadInput):
        return invalid(error.reason, str(error))
    if isinstance(error, StoreUnavailable):
        silent = "the store's replicas do" if isinstance(error, Unconfirmed) else "the store does"
        return ApiError(Code.UNAVAILABLE, "STORE_UNAVAILABLE", f"{silent} not answer; try again", 0.5)
    if isinstance(error, Unreadable):
        message = "a newer release has stored this, and this node cannot read it; try another node"
        return ApiError(Code.UNAVAILABLE, NODE_TOO_OLD, message, 0.5)
    if isinstance(error, StoreFull):
        return ApiError(
            Code.RESOURCE_EXHAUSTED, "STORE_FULL", "the store is full, and nothing was changed", 2
        )
    log_fault("unexpected fault", error)
    return ApiError(Code.INTERNAL, "INTERNAL", "the server failed; its log says where")


def log_fault(event: str, error: BaseException, **context: object) -> None:
    """Log where an exception came from, but not its text, which may name a hidden card."""
    frames = [
        f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)
    ]
    log.error(event, error=type(error).__name__, frames=frames, **context)
