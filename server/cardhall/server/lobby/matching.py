"""Which of a pool's waiting players sit together. It knows nothing of the store."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

FIRST_RANGE = 150  # in rating points, to either side
WIDENING_PER_SECOND = 10
BOTS_SOONER_MS = 10_000  # by which a player's wait for bots is cut short, to sit with another person
NEIGHBOURS = 32  # on either side, that are looked at

Blocks = Mapping[str, Collection[str]]  # by player, those whom they have blocked


class Waiting(NamedTuple):
    """A ticket, as the pool's index holds it."""

    since: int
    player: str
    strength: int
    bots_at: int  # 0 for never
    partner: str

    @property
    def member(self) -> str:
        return f"{self.since:014}:{self.player}:{self.strength}:{self.bots_at}:{self.partner}"

    @staticmethod
    def of(member: str) -> "Waiting":
        since, player, strength, bots_at, partner = member.split(":")
        return Waiting(int(since), player, int(strength), int(bots_at), partner)


class Party(NamedTuple):
    """One player, or a pair. Parties sort by strength."""

    strength: float
    since: int
    members: tuple[Waiting, ...]

    def takes_bots(self, now: int) -> bool:
        return all(0 < member.bots_at <= now for member in self.members)

    def takes_bots_after(self, wait: int) -> bool:
        return all(member.bots_at and member.bots_at - member.since <= wait for member in self.members)


def parties_in(pool: Sequence[Waiting]) -> Iterator[Party]:
    """A ticket that names a partner waits until the partner's names it back."""
    by_player = {ticket.player: ticket for ticket in pool}
    for ticket in pool:
        other = by_player.get(ticket.partner)
        if not ticket.partner:
            yield Party(ticket.strength, ticket.since, (ticket,))
        elif other is not None and other.partner == ticket.player and ticket.player < other.player:
            yield Party(
                (ticket.strength + other.strength) / 2, max(ticket.since, other.since), (ticket, other)
            )


def _fill(anchor: Party, others: list[Party], seats: int) -> list[Party] | None:
    """The nearest parties that fill exactly so many seats. `others` come nearest first."""
    singles, pairs = ([party for party in others if len(party.members) == size] for size in (1, 2))
    choices = [
        pairs[:count] + singles[: seats - 2 * count]
        for count in range(min(len(pairs), seats // 2) + 1)
        if seats - 2 * count <= len(singles)
    ]

    def spread(parties: list[Party]) -> float:
        return max((abs(party.strength - anchor.strength) for party in parties), default=0)

    return min(choices, key=spread, default=None)


def _without_blocks(anchor: Party, others: list[Party], blocks: Blocks) -> list[Party]:
    """Those who can all sit with the anchor and each other. Of two who cannot, the first stays."""
    kept, company = [], {member.player for member in anchor.members}
    shunned = {each for player in company for each in blocks.get(player, ())}
    for party in others:
        players = {member.player for member in party.members}
        blocked = {each for player in players for each in blocks.get(player, ())}
        if players.isdisjoint(shunned) and blocked.isdisjoint(company):
            kept.append(party)
            company |= players
            shunned |= blocked
    return kept


def find_tables(
    pool: Sequence[Waiting], seats: int, now: int, blocks: Blocks | None = None
) -> Iterator[list[Party]]:
    """Whoever has waited longest is served first, by their range. Bots take the seats that are left over."""
    unmatched = sorted(parties_in(pool))
    for anchor in sorted(unmatched, key=lambda party: party.since):
        place = bisect_left(unmatched, anchor)
        if unmatched[place : place + 1] != [anchor]:
            continue
        reach = FIRST_RANGE + WIDENING_PER_SECOND * max(0, now - anchor.since) / 1000
        around = unmatched[max(0, place - NEIGHBOURS) : place] + unmatched[place + 1 : place + 1 + NEIGHBOURS]
        around.sort(key=lambda party: (abs(party.strength - anchor.strength), party.since))
        around = _without_blocks(anchor, around, blocks) if blocks else around
        near = [party for party in around if abs(party.strength - anchor.strength) <= reach]
        open_seats = seats - len(anchor.members)
        others = _fill(anchor, near, open_seats)
        if others is None and anchor.takes_bots(now):
            wait = now - anchor.since + BOTS_SOONER_MS
            willing = [party for party in around if party.takes_bots(now) or party.takes_bots_after(wait)]
            fillings = (_fill(anchor, willing, count) for count in range(open_seats, -1, -1))
            others = next(filling for filling in fillings if filling is not None)
        if others is not None:
            for party in (anchor, *others):
                del unmatched[bisect_left(unmatched, party)]
            yield [anchor, *others]
