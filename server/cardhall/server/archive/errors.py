"""How a call to the archive can fail."""

from cardhall.server.runtime.errors import ApiError, Code, not_now
from cardhall.server.store import StoreError


class ArchiveUnavailable(ApiError, StoreError):
    """Whatever waits for the store to come back waits for the archive too. `cause` is for the operator."""

    def __init__(self, cause: str) -> None:
        super().__init__(Code.UNAVAILABLE, "ARCHIVE_UNAVAILABLE", "the archive does not answer; try again", 1)
        self.cause = cause


def no_archive() -> ApiError:
    return not_now("NO_ARCHIVE", "this call needs an archive, and the server has none; see --archive")
