"""Where the cards may lie, worked out by walking a viewer's events forwards."""

from functools import lru_cache
from typing import NamedTuple

from cardhall.engines.cards.masks import mask_of
from cardhall.engines.cards.values import SUIT, total
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shown, Shuffled, Totals
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK


@lru_cache(1024)
def _mask_of_fact(cards: frozenset[int]) -> int:
    return mask_of(tuple(cards))


class Sum(NamedTuple):
    """The cards in these zones add up to one of the totals."""

    zones: frozenset[int]
    values: tuple[int, ...]  # by card
    totals: frozenset[int]

    def holds_in(self, placement: list[list[int]]) -> bool:
        return sum([total(self.values, placement[zone]) for zone in self.zones]) in self.totals

    def shifted(self, points: int) -> "Sum":
        return Sum(self.zones, self.values, frozenset([allowed + points for allowed in self.totals]))


def sum_of(event: Totals) -> Sum:
    return Sum(frozenset(event.zones), event.values, frozenset(event.totals))


class Knowledge:
    """What a viewer knows of the cards: each zone's size, and a mask of the cards that may be there."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.sizes: list[int] = [0] * len(setup.layout.zones)
        self.may_hold: list[int] = [0] * len(self.sizes)
        self.sums: list[Sum] = []
        self.suits: dict[int, tuple[int, ...]] = {}  # by zone: the suit of each of its cards
        self.sizes[PACK] = len(setup.pack)
        self.may_hold[PACK] = mask_of(setup.pack)

    def copy(self) -> "Knowledge":
        twin = Knowledge(self.setup)
        twin.sizes = self.sizes.copy()
        twin.may_hold = self.may_hold.copy()
        twin.sums = self.sums.copy()
        twin.suits = self.suits.copy()
        return twin

    def see(self, event: Event) -> None:
        if isinstance(event, Moved):
            self._move(event)
        elif isinstance(event, Lacks):
            self.may_hold[event.zone] &= ~_mask_of_fact(event.cards)
        elif isinstance(event, Shown):
            self.pin(event.zone, event.cards)
        elif isinstance(event, Totals):
            self._bind(sum_of(event))
        elif isinstance(event, Backs):
            self.suits[event.zone] = event.suits
        elif isinstance(event, Shuffled):
            self._gather(event.kept)

    def pin(self, zone: int, cards: tuple[int, ...]) -> None:
        """These cards lie in this zone, and so in no other."""
        pinned = mask_of(cards)
        others = ~pinned
        self.may_hold = [mask & others for mask in self.may_hold]
        self.may_hold[zone] = pinned if len(cards) == self.sizes[zone] else self.may_hold[zone] | pinned

    def _move(self, event: Moved) -> None:
        source, target = event.source, event.target
        self.sizes[source] -= event.size
        self.sizes[target] += event.size
        if event.cards:
            self.pin(target, event.cards)
        else:
            self.may_hold[target] |= self.may_hold[source]
        if not self.sizes[source]:
            self.may_hold[source] = 0
        if self.sums:
            moved = [self._sum_after(bound, event) for bound in self.sums]
            self.sums = [bound for bound in moved if bound is not None]
        if self.suits:
            self._move_suits(event)

    def _sum_after(self, bound: Sum, event: Moved) -> Sum | None:
        leaves, enters = event.source in bound.zones, event.target in bound.zones
        if leaves == enters:
            return bound
        if event.cards:
            points = total(bound.values, event.cards)
            left = any(self.sizes[zone] for zone in bound.zones)
            return bound.shifted(points if enters else -points) if left else None
        if leaves and self.sizes[event.target] == event.size:
            return bound._replace(zones=bound.zones | {event.target})
        return None

    def _move_suits(self, event: Moved) -> None:
        left, joined = self.suits.pop(event.source, None), self.suits.pop(event.target, None)
        if event.cards:
            moving = tuple([SUIT[card] for card in event.cards])
        elif left is not None and len(left) == event.size:
            moving = left
        else:
            return
        if left is not None and len(left) > event.size:
            rest = list(left)
            for suit in moving:
                rest.remove(suit)
            self.suits[event.source] = tuple(rest)
        if joined is not None or (not event.cards and self.sizes[event.target] == event.size):
            self.suits[event.target] = (joined or ()) + moving

    def _bind(self, new: Sum) -> None:
        for place, old in enumerate(self.sums):
            if old.zones == new.zones and old.values == new.values:
                self.sums[place] = new._replace(totals=old.totals & new.totals)
                return
        self.sums.append(new)

    def _gather(self, kept: tuple[int, ...]) -> None:
        for zone in range(len(self.sizes)):
            if zone != PACK and zone not in kept:
                self.sizes[PACK] += self.sizes[zone]
                self.may_hold[PACK] |= self.may_hold[zone]
                self.sizes[zone] = self.may_hold[zone] = 0
        self.sums = [bound for bound in self.sums if bound.zones.issubset(kept)]
        self.suits = {zone: suits for zone, suits in self.suits.items() if zone in kept}
