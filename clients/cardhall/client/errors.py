"""What the SDK raises."""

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
