"""Quick match. One game's tickets share a partition, so one commit gives several of them to a table."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import SystemRandom
from typing import Any, Literal

from cardhall.engines.registry import all_games
from cardhall.server.identity.blocks import blocked_by
from cardhall.server.identity.players import Players
from cardhall.server.jobs import JobRun, kinds, request_batch
from cardhall.server.listings.owners import TableLists
from cardhall.server.lobby.matching import Blocks, Party, Waiting, find_tables, parties_in
from cardhall.server.runtime.errors import already_exists
from cardhall.server.runtime.ids import digest, new_id
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.runtime.work import in_thread
from cardhall.server.settings import Settings
from cardhall.server.store import (
    Commit,
    Key,
    StoreClient,
    StoredModel,
    StoreUnavailable,
    Transaction,
    confirmed_reads,
    partition_of,
)
from cardhall.server.tables.entries import Clock, Created

MAX_POOL = 10_000  # tickets that wait for the same match
TABLES_IN_BATCH = 200
LOOK_AGAIN_MS = 1_000  # ranges widen meanwhile
KEPT_MS = 3_600_000  # for which a ticket that waits no more can be asked for
FILLING_BOT = "search"
BOT_PACE_MS = 700
_PROFILES_AT_ONCE = 200


class MatchTerms(StoredModel):
    """What tickets must agree on."""

    game: str
    revision: int
    sides: list[list[int]]
    options: dict[str, Any]
    clock: Clock
    rated: bool

    @property
    def seats(self) -> int:
        return sum(map(len, self.sides))

    @property
    def pool(self) -> str:
        # Without the default of `always_waits`, so that tickets stored by release 0.1 keep their pools.
        terms = self.model_dump_json(exclude=None if self.clock.always_waits else {"clock": {"always_waits"}})
        return f"{self.game}:{digest(terms, length=16)}"


class Ticket(StoredModel):
    """One player's request for a match, and what became of it."""

    id: str
    wish: MatchTerms
    waiting: Waiting
    until: int  # when it stops waiting
    lease: int = 0  # by which each repeat of its request puts `until` off
    status: Literal["waiting", "matched", "cancelled", "expired"] = "waiting"
    table: str = ""

    @property
    def key(self) -> Key:
        return _key(self.wish.game, "ticket", self.waiting.player)

    @property
    def terms(self) -> object:
        """What its holder asked for."""
        return (
            self.wish,
            self.waiting.partner,
            self.waiting.bots_at and self.waiting.bots_at - self.waiting.since,
            self.lease,
        )


class Seating(StoredModel):
    """The intent to make a table."""

    created: Created
    players: list[str]


def _key(game: str, kind: str, subject: str) -> Key:
    """A player's `ticket`, a table's `seating`, or the index of a `pool`."""
    return Key(partition_of(f"tickets:{game}"), f"{kind}:{game}:{subject}")


def _pool_key(pool: str) -> Key:
    game, _, terms = pool.partition(":")
    return _key(game, "pool", terms)


def _seated(parties: Sequence[Party], sides: list[list[int]]) -> list[str]:
    """Per seat, its player. A pair gets a side where there are partners, and the rest is left to chance."""
    random = SystemRandom()
    seats = [seat for side in random.sample(sides, len(sides)) for seat in random.sample(side, len(side))]
    in_order = sorted(random.sample(parties, len(parties)), key=lambda party: -len(party.members))
    taken = dict(zip(seats, [member.player for party in in_order for member in party.members], strict=False))
    return [taken.get(seat, "") for seat in range(len(seats))]


@dataclass
class QuickMatch:
    """Holds the tickets, and makes a table of those that fit together."""

    lists: TableLists
    players: Players
    store: StoreClient
    metrics: Metrics
    settings: Settings

    def expiry(self, since: int, lease: int) -> int:
        """When a ticket stops waiting, if its holder is not heard from again."""
        last = since + int(self.settings.ticket_timeout * 1000)
        return min(last, now_ms() + lease) if lease else last

    async def enter(self, ticket: Ticket) -> Ticket:
        """Gives the ticket that the player then holds, which may be an earlier one."""
        game, player, pool = ticket.wish.game, ticket.waiting.player, _pool_key(ticket.wish.pool)

        async def decide(commit: Transaction) -> Ticket:
            held = await commit.load(ticket.key, Ticket)
            if held is not None and (held.id == ticket.id or held.status == "waiting"):
                if held.terms == ticket.terms:
                    if held.lease and held.status == "waiting":
                        held.until = self.expiry(held.waiting.since, held.lease)
                        commit.save(held.key, held)
                        commit.schedules.append(kinds.EXPIRE_TICKET.at(held.until, game, player))
                    return held
                if held.id == ticket.id:
                    raise already_exists("REQUEST_ID_USED", "this requestId has made another ticket")
                message = f"you hold a ticket for {game} with other settings; cancel it first"
                raise already_exists("TICKET_HELD", message)
            if await self.store.count(pool) >= MAX_POOL:
                raise too_many("TOO_MANY_TICKETS", "tickets that wait for this match", MAX_POOL)
            commit.save(ticket.key, ticket)
            commit.indexes.append((pool.name, ticket.waiting.member))
            commit.schedules.append(kinds.EXPIRE_TICKET.at(ticket.until, game, player))
            request_batch(commit, kinds.MATCH_TICKETS, ticket.wish.pool)
            return ticket

        return await self._with_its_table(await self.store.transact(pool.partition, decide))

    async def ticket(self, game: str, player: str) -> Ticket | None:
        with confirmed_reads():  # its holder acts on a match, and so does this
            ticket = await self.store.load(_key(game, "ticket", player), Ticket)
            return ticket and await self._with_its_table(ticket)

    async def cancel(self, game: str, player: str) -> Ticket | None:
        key = _key(game, "ticket", player)

        async def decide(commit: Transaction) -> Ticket | None:
            ticket = await commit.load(key, Ticket)
            if ticket is not None and ticket.status == "waiting":
                ticket.status = "cancelled"
                self._close(commit, ticket)
            return ticket

        ticket = await self.store.transact(key.partition, decide)
        return ticket and await self._with_its_table(ticket)

    async def cancel_all(self, player: str) -> None:
        await gather([self.cancel(game, player) for game in all_games()])

    async def expire(self, run: JobRun, game: str, player: str) -> None:
        key, commit = _key(game, "ticket", player), self.store.begin(run.partition)
        ticket = await commit.load(key, Ticket)
        if ticket is None or (ticket.status != "waiting" and now_ms() >= self._kept_until(ticket)):
            commit.deletes.append(key.name)
            commit.cancels.append(kinds.EXPIRE_TICKET.of(game, player))
        elif ticket.status == "waiting" and now_ms() < ticket.until:  # a later ticket than the job's
            commit.schedules.append(kinds.EXPIRE_TICKET.at(ticket.until, game, player))
        else:
            ticket.status = "expired" if ticket.status == "waiting" else ticket.status
            self._close(commit, ticket)
        await self.store.commit(commit)  # if this loses, whoever changed the ticket has set the job anew

    async def match_some(self, pool: str) -> int | None:
        waiting = [Waiting.of(member) for member in await self.store.all_members(_pool_key(pool))]
        if not waiting:
            return None
        sample = await self.store.load(_key(pool.partition(":")[0], "ticket", waiting[0].player), Ticket)
        if sample is None or sample.wish.pool != pool:  # its holder has just moved on
            return now_ms()
        blocks = await self._blocks_among(waiting)
        found = islice(find_tables(waiting, sample.wish.seats, now_ms(), blocks), TABLES_IN_BATCH)
        tables = await in_thread(lambda: list(found))
        await gather([self._match(sample.wish, parties) for parties in tables])
        return now_ms() + (0 if tables else LOOK_AGAIN_MS)

    async def _blocks_among(self, waiting: list[Waiting]) -> Blocks:
        players = [member.player for party in parties_in(waiting) for member in party.members]
        present, blocks = set(players), {}

        async def read(player: str) -> None:
            with suppress(StoreUnavailable):  # one shard that is away must not stop the whole pool
                if blocked := present.intersection(await blocked_by(self.players, player)):
                    blocks[player] = blocked

        for start in range(0, len(players), _PROFILES_AT_ONCE):
            await gather(map(read, players[start : start + _PROFILES_AT_ONCE]))
        return blocks

    async def make_table(self, run: JobRun | None, game: str, table_id: str) -> None:
        key = _key(game, "seating", table_id)
        seating = await self.store.load(key, Seating)
        if seating is not None:
            created = seating.created.model_copy(update={"at": now_ms()})  # no clock runs before this
            await self.lists.create_table(table_id, created, seating.players)
        if seating is not None or run is not None:
            job = kinds.MAKE_MATCHED_TABLE.of(game, table_id)
            await self.store.commit(Commit(key.partition, deletes=[key.name], cancels=[job]))

    async def _with_its_table(self, ticket: Ticket) -> Ticket:
        """Nobody is told of a table before it exists."""
        if ticket.table:
            await self.make_table(None, ticket.wish.game, ticket.table)
        return ticket

    def _close(self, commit: Transaction, ticket: Ticket) -> None:
        commit.save(ticket.key, ticket)
        commit.unindexes.append((_pool_key(ticket.wish.pool).name, ticket.waiting.member))
        commit.schedules.append(
            kinds.EXPIRE_TICKET.at(self._kept_until(ticket), ticket.wish.game, ticket.waiting.player)
        )

    def _kept_until(self, ticket: Ticket) -> int:
        return ticket.until + min(KEPT_MS, int(self.settings.retention * 1000))

    async def _match(self, wish: MatchTerms, parties: list[Party]) -> None:
        members, table_id = [member for party in parties for member in party.members], new_id()
        seating = _key(wish.game, "seating", table_id)
        commit = self.store.begin(seating.partition)
        tickets = await gather(
            [commit.load(_key(wish.game, "ticket", each.player), Ticket) for each in members]
        )
        for member, ticket in zip(members, tickets, strict=True):
            if ticket is None or (ticket.status, ticket.wish, ticket.waiting) != ("waiting", wish, member):
                return
            if ticket.until <= now_ms():  # its job is late, as after an outage
                return
            ticket.status, ticket.table = "matched", table_id
            self._close(commit, ticket)
        players = _seated(parties, wish.sides)
        created = Created(
            at=now_ms(),
            game=wish.game,
            revision=wish.revision,
            options=wish.options,
            bots=["" if player else FILLING_BOT for player in players],
            clock=wish.clock,
            seed=secrets.token_hex(32),
            bot_pace=BOT_PACE_MS,
            visibility="public",
            chat=self.settings.chat,
            rated=wish.rated and all(players),
            quick_match=True,
            begun_by=members[0].player,
        )
        commit.create(seating, Seating(created=created, players=players))
        commit.schedules.append(kinds.MAKE_MATCHED_TABLE.at(now_ms(), wish.game, table_id))
        if await self.store.commit(commit):  # or else one was cancelled, or another node has matched it
            self.metrics.quick_matches.labels(wish.game).inc()
