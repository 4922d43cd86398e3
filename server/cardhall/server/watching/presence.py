"""Who is connected at each table. It is kept beside the table's log, and delays no move."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import Claim, Commit, Job, Key, StoreError, partition_of, random_id
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.keys import presence_key
from cardhall.server.tables.room import Room

PRESENCE = "presence-"  # begins the id of each commit that changes it
SETTLE_SECONDS = 1.0  # so that a reload, or a match of a few moments, costs no write
SIGN_OF_LIFE_SECONDS = 4
SILENCE_MS = 12_000  # after which a node counts as dead, and its players as gone


def _node_key(node: str) -> Key:
    """A record that exists while the node gives signs of life."""
    return Key(partition_of(node), f"node:{node}")


class Presence:
    def __init__(self, store: StoreClient, due: JobRunner) -> None:
        self._node = random_id()
        self._store = store
        self._due = due
        self._unsettled: dict[Room, None] = {}
        self._attended: set[Room] = set()  # where the store has players of this node
        self._alive: TTLCache[str, bool] = TTLCache(10_000, SETTLE_SECONDS)
        self._signed_at = -float("inf")
        due.handlers["node"] = self._bury

    def change(self, room: Room, follower: Callable[[], None], player: str) -> None:
        if player:
            room.present[follower] = player
            self._show(room, room.connected | {player})
        else:
            del room.present[follower]
        self._unsettled[room] = None

    def hear(self, room: Room, commit_id: str) -> None:
        if self._node not in commit_id:
            self._unsettled[room] = None

    def recheck(self, room: Room, seconds: float) -> None:
        """Notifications are only hints, and a node that dies sends none."""
        if time.monotonic() - room.connected_at > seconds:
            self._unsettled[room] = None

    async def recall(self, room: Room) -> None:
        """Bring `connected` up to date, where no follower keeps it so."""
        if not room.followers and time.monotonic() - room.connected_at > SETTLE_SECONDS:
            await self._read(room)

    def _show(self, room: Room, connected: frozenset[str]) -> None:
        if connected != room.connected:
            room.connected = connected
            room.wake_followers()

    async def _read(self, room: Room) -> set[str]:
        """Gives the players that the store has for this node."""
        room.connected_at = time.monotonic()
        pairs = [member.split(":") for member in await self._store.all_members(presence_key(room.id))]
        others = [player for node, player in pairs if node != self._node and await self._is_alive(node)]
        self._show(room, frozenset([*others, *room.present.values()]))
        return {player for node, player in pairs if node == self._node}

    async def _is_alive(self, node: str) -> bool:
        alive = self._alive.get(node) or await self._store.get(_node_key(node)) is not None
        if alive and node not in self._alive:
            self._alive[node] = True
        return alive

    async def settle_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SETTLE_SECONDS)
            rooms, self._unsettled = list(self._unsettled), {}
            if self._attended or any(room.present for room in rooms):
                await self._give_sign_of_life()
            for start in range(0, len(rooms), 100):
                await asyncio.gather(*map(self._settle, rooms[start : start + 100]))
                if self._attended:
                    await self._give_sign_of_life()

    async def _settle(self, room: Room) -> None:
        if not room.followers and room not in self._attended:
            room.connected_at = -float("inf")
            return
        index = presence_key(room.id)
        try:
            stored, here = await self._read(room), set(room.present.values())
            if stored != here:
                self._attended.add(room)
                commit = Commit(
                    index.partition,
                    f"{PRESENCE}{self._node}-{random_id()}",
                    indexes=[(index.name, f"{self._node}:{player}") for player in here - stored],
                    unindexes=[(index.name, f"{self._node}:{player}") for player in stored - here],
                    notifies=[room.key.name],
                )
                await self._store.commit(commit)
            if not here:
                self._attended.discard(room)
        except StoreError:
            self._unsettled[room] = None

    async def _give_sign_of_life(self) -> None:
        if time.monotonic() - self._signed_at >= SIGN_OF_LIFE_SECONDS:
            key = _node_key(self._node)
            burial = Job(WORK, key.name, now_ms() + SILENCE_MS)
            with suppress(StoreError):
                await self._store.commit(Commit(key.partition, puts={key.name: b""}, schedules=[burial]))
                self._signed_at = time.monotonic()

    async def _bury(self, node: str, claim: Claim | None) -> None:
        """Should the node live after all, its next sign of life brings the record back."""
        key = _node_key(node)
        await self._due.commit(Commit(key.partition, deletes=[key.name], finishes=[claim] if claim else []))
