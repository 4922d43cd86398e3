"""Where the cards may lie, worked out by walking a viewer's events forwards."""

from typing import NamedTuple

from cardhall.engines.cards.copies import by_copy, copies_of, numbered
from cardhall.engines.cards.masks import mask_of, mask_of_copies, mask_of_pack
from cardhall.engines.cards.values import CARD_SLOTS, SUIT, total
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shown, Shuffled, Totals
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK


class Sum(NamedTuple):
    """The cards in these zones add up to one of the totals."""

    zones: frozenset[int]
    values: tuple[int, ...]  # by card
    totals: frozenset[int]

    def holds_in(self, placement: list[list[int]]) -> bool:
        values = self.values
        return sum([values[card] for zone in self.zones for card in placement[zone]]) in self.totals

    def shifted(self, points: int) -> "Sum":
        return Sum(self.zones, self.values, frozenset([allowed + points for allowed in self.totals]))


def sum_of(event: Totals) -> Sum:
    return Sum(frozenset(event.zones), event.values, frozenset(event.totals))


class Knowledge:
    """What a viewer knows of the cards: each zone's size, and a mask of the cards that may be there.

    Equal cards have numbers of their own here, so pass each event through `with_copies` before `see`.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.pack = numbered(setup.pack) if setup.doubled else setup.pack
        self._whole_pack = mask_of_pack(setup.pack)
        self.sizes: list[int] = [0] * len(setup.layout.zones)
        self.may_hold: list[int] = [0] * len(self.sizes)
        self.sums: list[Sum] = []
        self.suits: dict[int, tuple[int, ...]] = {}  # by zone: the suit of each of its cards
        self.sizes[PACK] = len(setup.pack)
        self.may_hold[PACK] = self._whole_pack

    def copy(self) -> "Knowledge":
        twin = Knowledge(self.setup)
        twin.sizes = self.sizes.copy()
        twin.may_hold = self.may_hold.copy()
        twin.sums = self.sums.copy()
        twin.suits = self.suits.copy()
        return twin

    def with_copies(self, event: Event) -> Event:
        """The event with a copy named for each of its cards. That is the copy of which most is known."""
        if not self.setup.doubled:
            return event
        if isinstance(event, Moved):
            return event._replace(cards=self._copies_in(event.source, event.cards))
        if isinstance(event, Shown):
            return event._replace(cards=self._copies_in(event.zone, event.cards))
        return event._replace(values=by_copy(event.values)) if isinstance(event, Totals) else event

    def _copies_in(self, zone: int, cards: tuple[int, ...]) -> tuple[int, ...]:
        copies: list[int] = []
        for card in cards:
            ranked = [
                (not self.may_hold[zone] >> copy & 1, sum([mask >> copy & 1 for mask in self.may_hold]), copy)
                for copy in copies_of(card)
                if self._whole_pack >> copy & 1 and copy not in copies
            ]
            copies.append(min(ranked)[2])
        return tuple(copies)

    def see(self, event: Event) -> None:
        if isinstance(event, Moved):
            self._move(event)
        elif isinstance(event, Lacks):
            self.may_hold[event.zone] &= ~mask_of_copies(event.cards, self._whole_pack)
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
            moving = tuple([SUIT[card % CARD_SLOTS] for card in event.cards])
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
