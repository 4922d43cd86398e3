"""Who is connected at each table. It is kept beside the table's log, and delays no move."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from cardhall.server.jobs import JobRun, kinds
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import (
    RECHECK_SECONDS,
    Commit,
    Key,
    StoreClient,
    StoreError,
    confirmed_reads,
    partition_of,
    random_id,
)
from cardhall.server.tables.keys import log_key, presence_key

PRESENCE = "presence-"  # begins the id of each commit that changes it
SETTLE_SECONDS = 1.0  # so that a reload, or a match of a few moments, costs no write
SIGN_OF_LIFE_SECONDS = 4
SILENCE_MS = 12_000  # after which a node counts as dead, and its players as gone


def _node_key(node: str) -> Key:
    """A record that exists while the node gives signs of life."""
    return Key(partition_of(node), f"node:{node}")


class Attendance:
    """What this node knows of who is connected at one table. Only Presence changes it."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.connected: frozenset[str] = frozenset()  # the seated players with a stream on any node
        self.here: list[str] = []  # the player behind each such stream on this node
        self.read_at = -float("inf")
        self.is_followed = False


class Presence:
    """Stores who is connected to this node, and reads who is connected to the others."""

    def __init__(self, store: StoreClient) -> None:
        self.on_change: Callable[[str], None] = lambda table_id: None
        self._node = random_id()
        self._store = store
        self._tables: dict[str, Attendance] = {}
        self._unsettled: dict[Attendance, None] = {}  # to be compared with the store, or else forgotten
        self._stored: set[Attendance] = set()  # where the store has players of this node
        self._alive: TTLCache[str, bool] = TTLCache(10_000, SETTLE_SECONDS)
        self._signed_at = -float("inf")

    async def connected(self, table_id: str) -> frozenset[str]:
        """As of about a second ago."""
        table = self._attendance(table_id)
        if not table.is_followed and time.monotonic() - table.read_at > SETTLE_SECONDS:
            await self._read(table)
        return table.connected

    def follow(self, table_id: str) -> Attendance:
        """It is kept up to date until `unfollow`."""
        table = self._attendance(table_id)
        table.is_followed = True
        self._unsettled[table] = None
        return table

    def unfollow(self, table: Attendance) -> None:
        table.is_followed = False
        self._unsettled[table] = None

    def arrive(self, table: Attendance, player: str) -> None:
        table.here.append(player)
        self._unsettled[table] = None
        self._show(table, table.connected | {player})

    def leave(self, table: Attendance, player: str) -> None:
        table.here.remove(player)
        self._unsettled[table] = None

    def hear(self, table: Attendance, commit_id: str) -> None:
        if self._node not in commit_id:
            self._unsettled[table] = None

    def recheck(self, table: Attendance) -> None:
        """Notifications are only hints, and a node that dies sends none."""
        if time.monotonic() - table.read_at > RECHECK_SECONDS / 2:
            self._unsettled[table] = None

    async def settle_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SETTLE_SECONDS)
            tables, self._unsettled = list(self._unsettled), {}
            if self._stored or any(table.here for table in tables):
                await self._give_sign_of_life()
            for start in range(0, len(tables), 100):
                await gather(map(self._settle, tables[start : start + 100]))
                if self._stored:
                    await self._give_sign_of_life()

    async def forget_node(self, run: JobRun, node: str) -> None:
        """Should the node live after all, its next sign of life brings the record back."""
        await self._store.commit(replace(run.ending(), deletes=[_node_key(node).name]))

    def _attendance(self, table_id: str) -> Attendance:
        table = self._tables.get(table_id)
        if table is None:
            table = self._tables[table_id] = Attendance(table_id)
            self._unsettled[table] = None
        return table

    def _show(self, table: Attendance, connected: frozenset[str]) -> None:
        if connected != table.connected:
            table.connected = connected
            self.on_change(table.table_id)

    async def _read(self, table: Attendance) -> set[str]:
        """Gives the players that the store has for this node."""
        table.read_at = time.monotonic()
        with confirmed_reads(False):  # nothing follows from it
            pairs = [each.split(":") for each in await self._store.all_members(presence_key(table.table_id))]
            others = [player for node, player in pairs if node != self._node and await self._is_alive(node)]
        self._show(table, frozenset([*others, *table.here]))
        return {player for node, player in pairs if node == self._node}

    async def _is_alive(self, node: str) -> bool:
        alive = self._alive.get(node) or await self._store.get(_node_key(node)) is not None
        if alive and node not in self._alive:
            self._alive[node] = True
        return alive

    async def _settle(self, table: Attendance) -> None:
        try:
            if table.is_followed or table in self._stored:
                await self._write(table, await self._read(table), set(table.here))
        except StoreError:
            self._unsettled[table] = None
        if not table.is_followed and table not in self._stored and table not in self._unsettled:
            del self._tables[table.table_id]

    async def _write(self, table: Attendance, stored: set[str], here: set[str]) -> None:
        if stored != here:
            self._stored.add(table)
            index = presence_key(table.table_id)
            commit = Commit(
                index.partition,
                f"{PRESENCE}{self._node}-{random_id()}",
                indexes=[(index.name, f"{self._node}:{player}") for player in here - stored],
                unindexes=[(index.name, f"{self._node}:{player}") for player in stored - here],
                notifies=[log_key(table.table_id).name],
            )
            await self._store.commit(commit)
        if not here:
            self._stored.discard(table)

    async def _give_sign_of_life(self) -> None:
        if time.monotonic() - self._signed_at >= SIGN_OF_LIFE_SECONDS:
            key, death = _node_key(self._node), kinds.FORGET_NODE.at(now_ms() + SILENCE_MS, self._node)
            with suppress(StoreError):
                await self._store.commit(Commit(key.partition, puts={key.name: b""}, schedules=[death]))
                self._signed_at = time.monotonic()
