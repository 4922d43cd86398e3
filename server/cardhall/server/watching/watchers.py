"""Keeps the tables that somebody follows level with the store."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from cardhall.server.runtime.errors import as_api_error
from cardhall.server.store import StoreError
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.room import Room
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.server.watching.presence import PRESENCE, Presence

RECHECK_SECONDS = 10.0  # notifications are only hints
RETRY_SECONDS = 0.25


class Following:
    def __init__(self, writer: TableWriter, presence: Presence, store: StoreClient) -> None:
        self._presence = presence
        self._writer = writer
        self._store = store

    def add(self, room: Room, wake: Callable[[], None]) -> None:
        """Have `wake` called whenever the room's table, or its `failure`, may have changed."""
        room.followers[wake] = None
        if room.listener is None:
            room.listener = asyncio.create_task(self._listen(room), context=Context())

    def seat(self, room: Room, wake: Callable[[], None], player: str) -> None:
        """Say which seated player is behind a follower; an empty id for none."""
        if room.present.get(wake, "") != player:
            self._presence.change(room, wake, player)

    def remove(self, room: Room, wake: Callable[[], None]) -> None:
        self.seat(room, wake, "")
        del room.followers[wake]
        if not room.followers and room.listener is not None:
            room.listener.cancel()
            room.listener = room.failure = None

    async def _listen(self, room: Room) -> None:
        def hear(commit_id: str) -> None:
            if commit_id.startswith(PRESENCE):
                self._presence.hear(room, commit_id)
            elif room.table is None or commit_id not in room.table.entry_ids[-8:]:
                room.stale.set()

        while True:
            with suppress(StoreError):
                async with self._store.listen(room.key, hear):
                    self._presence.recheck(room, 0)
                    while True:
                        await self._refresh(room)
            await asyncio.sleep(RETRY_SECONDS)

    async def _refresh(self, room: Room) -> None:
        room.stale.clear()
        try:
            await self._writer.read(room.id, no_answer)
            room.failure = None
            self._presence.recheck(room, RECHECK_SECONDS / 2)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)
            return
        except Exception as error:
            room.failure = as_api_error(error)
            room.wake_followers()
        with suppress(TimeoutError):
            async with asyncio.timeout(RECHECK_SECONDS):
                await room.stale.wait()
