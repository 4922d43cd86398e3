"""Where each card lies according to the events, and whether a public fact fits that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardhall.engines.cards.values import SUIT, total
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shuffled, Totals
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK


class Fact(NamedTuple):
    """A stated fact, with the cards that its zones then held."""

    event: Lacks | Totals | Backs
    cards: tuple[int, ...]

    def holds_for(self, cards: Sequence[int]) -> bool:
        event = self.event
        if isinstance(event, Lacks):
            return event.cards.isdisjoint(cards)
        if isinstance(event, Totals):
            return total(event.values, cards) in event.totals
        return tuple(sorted([SUIT[card] for card in cards])) == event.suits


class CardTracker:
    """Follows every card from zone to zone, and collects the facts. Give it events with nothing hidden."""

    def __init__(self, setup: Setup) -> None:
        self.pack = setup.pack
        self.zones: list[set[int]] = [set() for _ in setup.layout.zones]
        self.zones[PACK] = set(setup.pack)
        self.facts: list[Fact] = []

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Moved):
                self.zones[event.source].difference_update(event.cards)
                self.zones[event.target].update(event.cards)
            elif isinstance(event, Shuffled):
                self.zones = [cards if zone in event.kept else set() for zone, cards in enumerate(self.zones)]
                self.zones[PACK] = set(self.pack).difference(*self.zones)
            elif isinstance(event, Totals):
                cards = [card for zone in event.zones for card in self.zones[zone]]
                self.facts.append(Fact(event, tuple(cards)))
            elif isinstance(event, Lacks | Backs):
                self.facts.append(Fact(event, tuple(self.zones[event.zone])))
