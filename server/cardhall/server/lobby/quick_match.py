"""Quick match. One game's tickets share a partition, so one commit gives several of them to a table."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import SystemRandom
from typing import Any, Literal

from pydantic import BaseModel

from cardhall.engines.registry import all_games
from cardhall.server.jobs.batches import Desk
from cardhall.server.jobs.runner import WORK, JobRunner
from cardhall.server.lobby.matching import Party, Waiting, find_tables
from cardhall.server.models import load, save
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.ids import ID_LENGTH, digest
from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings
from cardhall.server.store import Claim, Commit, Conflict, Job, Key, partition_of
from cardhall.server.tables.entries import Clock, Created
from cardhall.server.tables.tables import Tables

MAX_POOL = 10_000  # tickets that wait for the same match
TABLES_IN_BATCH = 200
LOOK_AGAIN_MS = 1_000  # ranges widen meanwhile
KEPT_MS = 3_600_000  # for which a ticket that waits no more can be asked for
FILLING_BOT = "search"
BOT_PACE_MS = 700


class MatchTerms(BaseModel):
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


class Ticket(BaseModel):
    id: str
    wish: MatchTerms
    waiting: Waiting
    until: int  # when it stops waiting
    status: Literal["waiting", "matched", "cancelled", "expired"] = "waiting"
    table: str = ""

    @property
    def terms(self) -> object:
        """What its holder asked for."""
        return (
            self.wish,
            self.waiting.partner,
            self.waiting.bots_at and self.waiting.bots_at - self.waiting.since,
        )


class Seating(BaseModel):
    """The intent to make a table."""

    created: Created
    players: list[str]


def _partition(subject: str) -> int:
    return partition_of(f"tickets:{subject.partition(':')[0]}")


def _key(kind: str, subject: str) -> Key:
    """A ticket's record and a seating's have the names of their jobs. Each subject begins with its game."""
    return Key(_partition(subject), f"{kind}:{subject}")


def _seated(parties: Sequence[Party], sides: list[list[int]]) -> list[str]:
    """Per seat, its player. A pair gets a side where there are partners, and the rest is left to chance."""
    random = SystemRandom()
    seats = [seat for side in random.sample(sides, len(sides)) for seat in random.sample(side, len(side))]
    in_order = sorted(random.sample(parties, len(parties)), key=lambda party: -len(party.members))
    taken = dict(zip(seats, [member.player for party in in_order for member in party.members], strict=False))
    return [taken.get(seat, "") for seat in range(len(seats))]


class QuickMatch:
    def __init__(self, tables: Tables, due: JobRunner, metrics: Metrics, settings: Settings) -> None:
        self._tables = tables
        self._store = tables.store
        self._due = due
        self._metrics = metrics
        self._settings = settings
        self._desk = Desk("match", self._match_some, _partition, tables.store, due, pause=0.1)
        due.handlers["ticket"] = self._time_out
        due.handlers["seating"] = self._make_table

    async def enter(self, ticket: Ticket) -> Ticket:
        """Gives the ticket that the player then holds, which may be an earlier one."""
        key, pool = (
            _key("ticket", f"{ticket.wish.game}:{ticket.waiting.player}"),
            _key("pool", ticket.wish.pool),
        )
        while True:
            held, version = await load(self._store, key, Ticket)
            if held is not None and (held.id == ticket.id or held.status == "waiting"):
                if held.terms == ticket.terms:
                    return await self._made_good(held)
                if held.id == ticket.id:
                    raise ApiError(
                        Code.ALREADY_EXISTS, "REQUEST_ID_USED", "this requestId has made another ticket"
                    )
                message = f"you hold a ticket for {held.wish.game} with other settings; cancel it first"
                raise ApiError(Code.ALREADY_EXISTS, "TICKET_HELD", message)
            if await self._store.count(pool) >= MAX_POOL:
                raise too_many("TOO_MANY_TICKETS", "tickets that wait for this match", MAX_POOL)
            commit = save(Commit(key.partition), key, ticket, version)
            commit.indexes.append((pool.name, ticket.waiting.member))
            commit.schedules.append(Job(WORK, key.name, ticket.until))
            with suppress(Conflict):
                await self._due.commit(self._desk.ring(commit, ticket.wish.pool))
                return ticket

    async def ticket(self, game: str, player: str) -> Ticket | None:
        ticket, _ = await load(self._store, _key("ticket", f"{game}:{player}"), Ticket)
        return ticket and await self._made_good(ticket)

    async def cancel(self, game: str, player: str) -> Ticket | None:
        key = _key("ticket", f"{game}:{player}")
        while True:
            ticket, version = await load(self._store, key, Ticket)
            if ticket is None or ticket.status != "waiting":
                return ticket and await self._made_good(ticket)
            ticket.status = "cancelled"
            with suppress(Conflict):
                await self._due.commit(self._close(Commit(key.partition), ticket, version))
                return ticket

    async def cancel_all(self, player: str) -> None:
        await asyncio.gather(*[self.cancel(game, player) for game in all_games()])

    async def _made_good(self, ticket: Ticket) -> Ticket:
        """Nobody is told of a table before it exists."""
        if ticket.table:
            await self._make_table(f"{ticket.wish.game}:{ticket.table}", None)
        return ticket

    def _close(self, commit: Commit, ticket: Ticket, version: str | None) -> Commit:
        key = _key("ticket", f"{ticket.wish.game}:{ticket.waiting.player}")
        commit.unindexes.append((_key("pool", ticket.wish.pool).name, ticket.waiting.member))
        commit.schedules.append(Job(WORK, key.name, self._kept_until(ticket)))
        return save(commit, key, ticket, version)

    def _kept_until(self, ticket: Ticket) -> int:
        return ticket.until + min(KEPT_MS, int(self._settings.retention * 1000))

    async def _time_out(self, subject: str, claim: Claim | None) -> None:
        key = _key("ticket", subject)
        ticket, version = await load(self._store, key, Ticket)
        commit = Commit(key.partition, expects={key.name: version})
        if ticket is None or (ticket.status != "waiting" and now_ms() >= self._kept_until(ticket)):
            commit.deletes.append(key.name)
            commit.cancels.append((WORK, key.name))
        elif ticket.status == "waiting" and now_ms() < ticket.until:  # a later ticket than the job's
            commit.schedules.append(Job(WORK, key.name, ticket.until))
        else:
            ticket.status = "expired" if ticket.status == "waiting" else ticket.status
            self._close(commit, ticket, version)
        with suppress(Conflict):  # whoever changed it has set the job anew
            await self._due.commit(commit)

    async def _match_some(self, pool: str) -> int | None:
        waiting = [Waiting.of(member) for member in await self._store.all_members(_key("pool", pool))]
        if not waiting:
            return None
        game = pool.partition(":")[0]
        sample, _ = await load(self._store, _key("ticket", f"{game}:{waiting[0].player}"), Ticket)
        if sample is None or sample.wish.pool != pool:  # its holder has just moved on
            return now_ms()
        found = islice(find_tables(waiting, sample.wish.seats, now_ms()), TABLES_IN_BATCH)
        tables = await asyncio.to_thread(list, found)
        await asyncio.gather(*[self._match(sample.wish, parties) for parties in tables])
        return now_ms() + (0 if tables else LOOK_AGAIN_MS)

    async def _match(self, wish: MatchTerms, parties: list[Party]) -> None:
        members = [member for party in parties for member in party.members]
        keys = [_key("ticket", f"{wish.game}:{member.player}") for member in members]
        loaded = await asyncio.gather(*[load(self._store, key, Ticket) for key in keys])
        table_id = digest("quick match", *[version for _, version in loaded], length=ID_LENGTH)
        seating = _key("seating", f"{wish.game}:{table_id}")
        commit = Commit(seating.partition, schedules=[Job(WORK, seating.name, now_ms())])
        for member, (ticket, version) in zip(members, loaded, strict=True):
            if (
                ticket is None
                or ticket.status != "waiting"
                or (ticket.wish, ticket.waiting) != (wish, member)
            ):
                return
            ticket.status, ticket.table = "matched", table_id
            self._close(commit, ticket, version)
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
            chat=self._settings.chat,
            rated=wish.rated and all(players),
            quick_match=True,
        )
        with suppress(Conflict):  # one was cancelled, or another node has matched it
            await self._due.commit(save(commit, seating, Seating(created=created, players=players), None))
            self._metrics.quick_matches.labels(wish.game).inc()

    async def _make_table(self, subject: str, claim: Claim | None) -> None:
        key = _key("seating", subject)
        seating, _ = await load(self._store, key, Seating)
        if seating is not None:
            created = seating.created.model_copy(update={"at": now_ms()})  # no clock runs before this
            await self._tables.open(subject.partition(":")[2], created, seating.players)
        if seating is not None or claim is not None:
            await self._due.commit(Commit(key.partition, deletes=[key.name], cancels=[(WORK, key.name)]))
