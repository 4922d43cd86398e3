"""What the SDK raises."""

import grpc
from google.rpc import error_details_pb2, status_pb2

from cardhall.v1.words_pb2 import Phrase


class CardhallError(Exception):
    """A call failed. `code` is the canonical code's name, and `reason` the server's stable reason."""

    def __init__(
        self, code: str, reason: str, message: str, phrase: Phrase | None = None, retry_after: float = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.phrase = phrase  # why a move was refused, for translating
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[type["CardhallError"], tuple[object, ...]]:
        return type(self), (self.code, self.reason, self.message, self.phrase, self.retry_after)


def from_rpc(failure: grpc.aio.AioRpcError) -> CardhallError:
    info, retry, phrase = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo(), Phrase()
    for name, value in failure.trailing_metadata() or ():
        if name == "grpc-status-details-bin":
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info) or detail.Unpack(retry) or detail.Unpack(phrase)
    wait = retry.retry_delay.ToNanoseconds() / 1e9
    return CardhallError(
        failure.code().name, info.reason, failure.details() or "", phrase if phrase.key else None, wait
    )
