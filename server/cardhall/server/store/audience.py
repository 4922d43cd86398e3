"""The listeners of one topic on this node."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Audience:
    __slots__ = ("_listeners",)

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[str], None]] = {}

    def is_empty(self) -> bool:
        return not self._listeners

    @contextmanager
    def joined_by(self, hear: Callable[[str], None]) -> Iterator[None]:
        ticket = object()
        self._listeners[ticket] = hear
        try:
            yield
        finally:
            del self._listeners[ticket]

    def tell(self, commit_id: str) -> None:
        """A listener that raises is reported to the loop, and harms no other."""
        for hear in self._listeners.values():
            try:
                hear(commit_id)
            except Exception as error:
                asyncio.get_running_loop().call_exception_handler(
                    {"message": "A listener to the store failed", "exception": error}
                )
