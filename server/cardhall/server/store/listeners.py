"""Who on this node listens to each topic."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager


class Listeners:
    """The callbacks that were given to `Store.listen`, by topic."""

    def __init__(self) -> None:
        self._by_topic: dict[Hashable, dict[object, Callable[[str], None]]] = {}

    def __contains__(self, topic: Hashable) -> bool:
        return topic in self._by_topic

    @contextmanager
    def registered(self, topic: Hashable, hear: Callable[[str], None]) -> Iterator[None]:
        listeners, handle = self._by_topic.setdefault(topic, {}), object()
        listeners[handle] = hear
        try:
            yield
        finally:
            del listeners[handle]
            if not listeners:
                del self._by_topic[topic]

    def notify(self, topic: Hashable, commit_id: str) -> None:
        """A listener that raises is reported to the loop, and harms no other."""
        for hear in self._by_topic.get(topic, {}).values():
            try:
                hear(commit_id)
            except Exception as error:
                asyncio.get_running_loop().call_exception_handler(
                    {"message": "A listener to the store failed", "exception": error}
                )
