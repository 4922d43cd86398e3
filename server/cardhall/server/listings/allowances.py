"""What a player's tournaments take of their limits. It is one record, so nodes cannot race past them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from cardhall.server.runtime.limits import too_many
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import StoredModel
from cardhall.server.store.client import StoreClient, Transaction
from cardhall.server.store.contract import Key, partition_of

T = TypeVar("T")
MAX_LIVE_TOURNAMENTS = 20
MAKING_MS = 60_000  # by then, a tournament that has a claim exists or never will


class TournamentClaim(StoredModel):
    at: int
    tables: int = 0  # how many it may have in play at once, from its start


class Allowance(StoredModel):
    claims: dict[str, TournamentClaim] = {}  # by tournament


def _key(player: str) -> Key:
    return Key(partition_of(player), f"allowance:{player}")


@dataclass
class Allowances:
    """Gives out an organiser's tournaments and tables, and takes them back."""

    store: StoreClient

    async def tables_claimed(self, player: str) -> int:
        allowance = await self.store.load(_key(player), Allowance)
        return sum(claim.tables for claim in allowance.claims.values()) if allowance else 0

    async def claim_tournament(
        self, player: str, tournament_id: str, is_over: Callable[[str], Awaitable[bool | None]]
    ) -> None:
        """Raises ApiError. `is_over` gives None for a tournament that does not exist."""

        async def claim(claims: dict[str, TournamentClaim]) -> None:
            for other, held in list(claims.items()) if len(claims) >= MAX_LIVE_TOURNAMENTS else ():
                over = await is_over(other)
                if over or (over is None and held.at + MAKING_MS < now_ms()):
                    del claims[other]
            if len(claims.keys() - {tournament_id}) >= MAX_LIVE_TOURNAMENTS:
                raise too_many(
                    "TOO_MANY_TOURNAMENTS", "live tournaments of one organiser", MAX_LIVE_TOURNAMENTS
                )
            claims.setdefault(tournament_id, TournamentClaim(at=now_ms()))

        await self._change(player, claim)

    async def claim_tables(self, player: str, tournament_id: str, wanted: int, room: int) -> int:
        """Gives as many as the player's other tournaments leave of `room`, which may be none."""

        async def claim(claims: dict[str, TournamentClaim]) -> int:
            own = claims.setdefault(tournament_id, TournamentClaim(at=now_ms()))
            others = sum(each.tables for each in claims.values() if each is not own)
            own.tables = max(0, min(wanted, room - others))
            return own.tables

        return await self._change(player, claim)

    async def release(self, player: str, tournament_id: str) -> None:
        async def release(claims: dict[str, TournamentClaim]) -> None:
            claims.pop(tournament_id, None)

        await self._change(player, release)

    async def _change(self, player: str, edit: Callable[[dict[str, TournamentClaim]], Awaitable[T]]) -> T:
        key = _key(player)

        async def decide(commit: Transaction) -> T:
            allowance = await commit.load(key, Allowance) or Allowance()
            answer = await edit(allowance.claims)
            if allowance.claims:
                commit.save(key, allowance)
            else:
                commit.deletes.append(key.name)
            return answer

        return await self.store.transact(key.partition, decide)
