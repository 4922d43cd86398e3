"""Each player's invitations: one record in the player's partition, which readers check against the tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import BaseModel

from cardhall.server.feed import notices
from cardhall.server.feed.log import Feed
from cardhall.server.identity.players import Players
from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.listings.owners import live_key
from cardhall.server.models import load, save
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Claim, Commit, Conflict, Job, Key, partition_of
from cardhall.server.tables import decisions
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.tables import Tables
from cardhall.server.tables.writer import no_answer
from cardhall.v1 import table_pb2

MAX_INVITATIONS = 100  # of one player; another one pushes out the oldest


class Invitation(BaseModel):
    inviter: str
    at: int


class Inbox(BaseModel):
    by_table: dict[str, Invitation] = {}  # oldest first


def _key(player: str) -> Key:
    """The record, and the name of the job that clears it."""
    return Key(partition_of(player), f"invitations:{player}")


def _stands(summary: table_pb2.Table | None, player: str) -> bool:
    return (
        summary is not None
        and summary.status == table_pb2.TABLE_STATUS_WAITING
        and not is_seated(summary, player)
    )


class Invitations:
    def __init__(
        self,
        tables: Tables,
        feed: Feed,
        players: Players,
        due: JobRunner,
        settings: Settings,
    ) -> None:
        self._writer = tables.writer
        self._lists = tables.lists
        self._feed = feed
        self._players = players
        self._store = tables.store
        self._due = due
        self._waiting_ms = int(settings.waiting_timeout * 1000)
        due.handlers["invite"] = self._invite_the_reserved
        due.handlers["declined"] = self._tell_of_decline
        due.handlers["invitations"] = self._clear

    async def send(self, summary: table_pb2.Table, code: str, inviter: str, player: str) -> None:
        """Safe to call twice. An inviter is not told that the player has muted them."""
        profile = await self._players.profile(player)
        if profile is None or profile.deleted or inviter in profile.muted or not _stands(summary, player):
            return
        invitation = Invitation(inviter=inviter, at=now_ms())
        await self._change(player, lambda held: held | {summary.id: held.get(summary.id, invitation)})
        await self._feed.post(notices.invited(summary, player, inviter, code, invitation.at))

    async def decline(self, player: str, table_id: str) -> None:
        if await self._lists.summary(table_id) is not None:
            inbox, _ = await load(self._store, _key(player), Inbox)
            invited = inbox is not None and table_id in inbox.by_table
            await self._writer.change(
                table_id, partial(decisions.decline, player=player, invited=invited), no_answer
            )
        await self._drop(player, {table_id})

    async def decline_all(self, player: str) -> None:
        for table_id in await self.standing(player):
            await self.decline(player, table_id)

    async def _drop(self, player: str, table_ids: set[str]) -> None:
        await self._change(
            player, lambda held: {table: held[table] for table in held if table not in table_ids}
        )

    async def standing(self, player: str) -> dict[str, Invitation]:
        """By table, those that can still be taken up."""
        inbox, _ = await load(self._store, _key(player), Inbox)
        held = inbox.by_table if inbox else {}
        summaries = await asyncio.gather(*map(self._lists.summary, held))
        lapsed = {
            table for table, summary in zip(held, summaries, strict=True) if not _stands(summary, player)
        }
        if lapsed:
            await self._drop(player, lapsed)
        return {table: held[table] for table in held if table not in lapsed}

    async def _change(
        self,
        player: str,
        edit: Callable[[dict[str, Invitation]], dict[str, Invitation]],
        restate: bool = False,
    ) -> None:
        key = _key(player)
        while True:
            inbox, version = await load(self._store, key, Inbox)
            before = inbox.by_table if inbox else {}
            after = dict(list(edit(before).items())[-MAX_INVITATIONS:])
            if after == before and not restate:
                return None
            commit = Commit(key.partition, expects={key.name: version}, notifies=[live_key(player).name])
            if after:
                save(commit, key, Inbox(by_table=after), version)
                commit.schedules.append(Job(WORK, key.name, now_ms() + self._waiting_ms))
            else:
                commit.deletes.append(key.name)
                commit.cancels.append((WORK, key.name))
            with suppress(Conflict):
                return await self._due.commit(commit)

    async def _clear(self, player: str, claim: Claim | None) -> None:
        await self.standing(player)
        await self._change(player, lambda held: held, restate=True)

    async def _invite_the_reserved(self, table_id: str, claim: Claim | None) -> None:
        summary = await self._lists.summary(table_id)
        if summary is not None:
            created = await self._lists.created(table_id)
            for player in (seat.reserved_for.id for seat in summary.seats):
                if player not in ("", created.creator):
                    await self.send(summary, created.code, created.creator, player)
        await self._due.commit(Commit(partition_of(table_id), cancels=[(WORK, f"invite:{table_id}")]))

    async def _tell_of_decline(self, subject: str, claim: Claim | None) -> None:
        table_id, _, player = subject.partition(":")
        if (summary := await self._lists.summary(table_id)) is not None:
            await self._feed.post(notices.declined(summary, player, now_ms()))
            await self._drop(player, {table_id})  # one who has sat down and left still holds it
        await self._due.commit(Commit(partition_of(table_id), cancels=[(WORK, f"declined:{subject}")]))
