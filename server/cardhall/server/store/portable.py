"""What a store does beyond serving: give out and take in all that it holds."""

from abc import abstractmethod
from collections.abc import AsyncGenerator, Sequence
from typing import Literal, NamedTuple

from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.store.contract import FORMAT, Entry, Key, Outage, Store

# To export, a store must exist, and nothing is written. To import, it may hold an unfinished import.
Purpose = Literal["serve", "export", "import"]

# How many entries or members an item holds at most.
CHUNK = 200


class LogChunk(NamedTuple):
    """Entries from position `start`. The chunks of a log come in order."""

    log: Key
    start: int
    entries: list[Entry]


class Record(NamedTuple):
    """A record with its key."""

    record: Key
    version: str
    value: bytes


class IndexChunk(NamedTuple):
    """Some of an index's members."""

    key: Key
    members: list[str]


class JobState(NamedTuple):
    """A job without its claim. A parked one has no due time."""

    partition: int
    queue: str
    name: str
    due_ms: int | None
    attempts: int


class Stamp(NamedTuple):
    """When a partition was last swept, and its latest outages."""

    partition: int
    at_ms: int
    outages: list[Outage]


Item = LogChunk | Record | IndexChunk | JobState | Stamp


class PortableStore(Store):
    """A store that can be exported and imported."""

    @abstractmethod
    def dump(self) -> AsyncGenerator[Item, None]:
        """All that the store holds, a little at a time. An item, or a log's run of chunks, may repeat."""

    @abstractmethod
    async def load(self, items: Sequence[Item]) -> None:
        """Write dumped items. Loading one again changes nothing."""

    @abstractmethod
    async def is_empty(self) -> bool:
        """Whether there is no log, record, index or job."""

    @abstractmethod
    async def clear(self) -> None:
        """Remove every item."""

    @abstractmethod
    async def is_importing(self) -> bool: ...

    @abstractmethod
    async def set_importing(self, importing: bool) -> None:
        """While this mark is set, the store opens only for another import."""


def check_usable(location: str, purpose: Purpose, found_format: int, importing: bool) -> None:
    if found_format > FORMAT:
        raise StoreError(
            f"The store at {location} has format {found_format}, and this cardhall knows only formats "
            f"up to {FORMAT}. Upgrade cardhall."
        )
    if importing and purpose != "import":
        raise StoreError(
            f"The store at {location} holds an unfinished import. Let it finish, or import again."
        )
