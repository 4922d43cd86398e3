"""Each player's invitations: one record in the player's partition, which readers check against the tables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cardhall.server.feed import notices
from cardhall.server.feed.log import Feed
from cardhall.server.identity.blocks import is_apart
from cardhall.server.identity.players import Players
from cardhall.server.jobs import JobRun, kinds
from cardhall.server.listings.owners import live_key
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Commit, Key, StoreClient, StoredModel, Transaction, partition_of
from cardhall.server.tables import decisions
from cardhall.server.tables.commits import TableChange
from cardhall.server.tables.entries import Created, Left
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter, no_answer
from cardhall.v1 import table_pb2

MAX_INVITATIONS = 100  # of one player; another pushes out the oldest of whoever has sent most


class Invitation(StoredModel):
    inviter: str
    at: int


class Inbox(StoredModel):
    """One player's invitations, as stored."""

    by_table: dict[str, Invitation] = {}  # oldest first


def _key(player: str) -> Key:
    return Key(partition_of(player), f"invitations:{player}")


def _stands(summary: table_pb2.Table | None, player: str) -> bool:
    return (
        summary is not None
        and summary.status == table_pb2.TABLE_STATUS_WAITING
        and not is_seated(summary, player)
    )


def _within_limit(held: dict[str, Invitation]) -> dict[str, Invitation]:
    if len(held) <= MAX_INVITATIONS:
        return held
    sent = Counter(each.inviter for each in held.values())
    pushed_out = max(held, key=lambda table: sent[held[table].inviter])
    return {table: each for table, each in held.items() if table != pushed_out}


def schedule_invitations(commit: Commit, change: TableChange) -> None:
    for entry in change.entries if change.new_summary else ():
        if isinstance(entry, Created) and entry.reserved:
            commit.schedules.append(kinds.INVITE_RESERVED.at(entry.at, change.table.id))
        elif isinstance(entry, Left) and entry.decliner:
            commit.schedules.append(kinds.TELL_OF_DECLINE.at(entry.at, change.table.id, entry.decliner))


@dataclass
class Invitations:
    writer: TableWriter
    summaries: Summaries
    feed: Feed
    players: Players
    store: StoreClient
    settings: Settings

    async def send(self, summary: table_pb2.Table, inviter: str, player: str) -> None:
        """Safe to call twice. An inviter is not told that the player has muted or blocked them."""
        profile = await self.players.profile(player)
        if profile is None or profile.deleted or inviter in profile.muted or not _stands(summary, player):
            return
        if await is_apart(
            self.players, player, [inviter, summary.creator, *(s.player.id for s in summary.seats)]
        ):
            return
        invitation = Invitation(inviter=inviter, at=now_ms())
        code = (await self.summaries.created(summary.id)).code
        await self._change(player, lambda held: held | {summary.id: held.get(summary.id, invitation)})
        await self.feed.post(notices.invited(summary, player, inviter, code, invitation.at))

    async def decline(self, player: str, table_id: str) -> None:
        if await self.summaries.find(table_id) is not None:
            decline = partial(decisions.decline, player=player, invited=table_id in await self._held(player))
            await self.writer.change(table_id, decline, no_answer)
        await self._drop(player, {table_id})

    async def decline_all(self, player: str) -> None:
        for table_id in await self.standing(player):
            await self.decline(player, table_id)

    async def drop_from(self, inviter: str, player: str) -> None:
        await self._change(
            player, lambda held: {table: held[table] for table in held if held[table].inviter != inviter}
        )

    async def standing(self, player: str) -> dict[str, Invitation]:
        """By table, those that can still be taken up."""
        held = await self._held(player)
        summaries = await gather(map(self.summaries.find, held))
        lapsed = {
            table for table, summary in zip(held, summaries, strict=True) if not _stands(summary, player)
        }
        if lapsed:
            await self._drop(player, lapsed)
        return {table: held[table] for table in held if table not in lapsed}

    async def clear(self, run: JobRun, player: str) -> None:
        await self.standing(player)
        await self._change(player, lambda held: held, restate=True)

    async def invite_reserved(self, run: JobRun, table_id: str) -> None:
        if (summary := await self.summaries.find(table_id)) is not None:
            for player in (seat.reserved_for.id for seat in summary.seats):
                if player not in ("", summary.creator):
                    await self.send(summary, summary.creator, player)
        await self.store.commit(run.ending())

    async def tell_of_decline(self, run: JobRun, table_id: str, player: str) -> None:
        if (summary := await self.summaries.find(table_id)) is not None:
            await self.feed.post(notices.declined(summary, player, now_ms()))
            await self._drop(player, {table_id})  # one who has sat down and left still holds it
        await self.store.commit(run.ending())

    async def _held(self, player: str) -> dict[str, Invitation]:
        return (await self.store.load(_key(player), Inbox) or Inbox()).by_table

    async def _drop(self, player: str, table_ids: set[str]) -> None:
        await self._change(
            player, lambda held: {table: held[table] for table in held if table not in table_ids}
        )

    async def _change(
        self,
        player: str,
        edit: Callable[[dict[str, Invitation]], dict[str, Invitation]],
        restate: bool = False,
    ) -> None:
        key = _key(player)

        async def decide(commit: Transaction) -> None:
            inbox = await commit.load(key, Inbox) or Inbox()
            after = _within_limit(edit(inbox.by_table))
            if after == inbox.by_table and not restate:
                return
            commit.notifies.append(live_key(player).name)
            if after:
                commit.save(key, inbox.model_copy(update={"by_table": after}))
                due = now_ms() + int(self.settings.waiting_timeout * 1000)
                commit.schedules.append(kinds.CLEAR_INVITATIONS.at(due, player))
            else:
                commit.deletes.append(key.name)
                commit.cancels.append(kinds.CLEAR_INVITATIONS.of(player))

        await self.store.transact(key.partition, decide)
