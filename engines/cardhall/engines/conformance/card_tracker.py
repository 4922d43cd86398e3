"""Where each card lies according to the events, and whether a public fact fits that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardhall.engines.cards.copies import numbered, unnumbered
from cardhall.engines.cards.values import CARD_SLOTS, SUIT, total
from cardhall.engines.rules.events import Acted, Backs, Event, Lacks, Moved, Shown, Shuffled, Totals
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK, SPECTATOR


class Fact(NamedTuple):
    """A stated fact, with the copies that its zones then held."""

    event: Lacks | Totals | Backs
    copies: tuple[int, ...]

    def holds_for(self, copies: Sequence[int]) -> bool:
        event, cards = self.event, unnumbered(copies)
        if isinstance(event, Lacks):
            return event.cards.isdisjoint(cards)
        if isinstance(event, Totals):
            return total(event.values, cards) in event.totals
        return tuple(sorted([SUIT[card] for card in cards])) == event.suits


def take_copy(card: int, copies: list[int], otherwise: int) -> int:
    """Remove the first copy of this card, and give it."""
    for place, copy in enumerate(copies):
        if copy % CARD_SLOTS == card:
            return copies.pop(place)
    return otherwise


class CardTracker:
    """Follows every copy of every card, and collects the facts. Give it events with nothing hidden."""

    def __init__(self, setup: Setup, viewer: int = SPECTATOR) -> None:
        self.pack = numbered(setup.pack)
        self.zones: list[list[int]] = [[] for _ in setup.layout.zones]
        self.zones[PACK] = list(self.pack)
        self.facts: list[Fact] = []
        self.known: set[int] = set()  # the copies that the viewer has seen
        self.touched: list[list[int]] = [[]]  # before the first move, and by each: those moved or shown
        self.shuffles: list[list[int]] = []  # by each: those that it gathered
        self._viewer = viewer
        self._fans = setup.layout.sorted

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Moved):
                copies = self._copies(event.source, event)
                self.zones[event.source] = [copy for copy in self.zones[event.source] if copy not in copies]
                self.zones[event.target] += copies
            elif isinstance(event, Shown):
                self._copies(event.zone, event)
            elif isinstance(event, Acted):
                self.touched.append([])
            elif isinstance(event, Shuffled):
                self.zones = [cards if zone in event.kept else [] for zone, cards in enumerate(self.zones)]
                kept = [copy for copies in self.zones for copy in copies]
                self.zones[PACK] = [copy for copy in self.pack if copy not in kept]
                self.shuffles.append(self.zones[PACK].copy())
            elif isinstance(event, Totals):
                self.facts.append(
                    Fact(event, tuple([copy for zone in event.zones for copy in self.zones[zone]]))
                )
            elif isinstance(event, Lacks | Backs):
                self.facts.append(Fact(event, tuple(self.zones[event.zone])))

    def _copies(self, zone: int, event: Moved | Shown) -> list[int]:
        """Of equal cards in a fan, the viewer is shown one that they know already."""
        there = self.zones[zone].copy()
        if self._fans[zone]:
            there.sort(key=lambda copy: copy not in self.known)
        copies = [take_copy(card, there, card) for card in event.cards]
        self.touched[-1] += copies
        if event.seen_by >> self._viewer & 1:
            self.known.update(copies)
        return copies
