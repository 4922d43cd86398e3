"""What a seat remembers of the cards. Unlike a view, it keeps those that have been turned down again."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from cardhall.engines.cards.values import CARD_SLOTS, NONE, SUIT
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shown, Shuffled
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK, Role


class CardMemory:
    def __init__(self, setup: Setup, copies: int) -> None:
        self._share = 1 / copies  # what one card counts for
        self._zones = setup.layout.zones
        self._pack_size = len(setup.pack)
        # By zone and card: above 0 if it lies there, -1 if the rules have ruled that out, and otherwise 0.
        self.places = np.zeros((len(self._zones), CARD_SLOTS), np.float32)
        self.played = np.zeros((setup.seats, CARD_SLOTS), np.float32)  # by seat, since the shuffle
        self.sizes = [0] * len(self._zones)
        self.backs: list[list[int]] = [[] for _ in self._zones]  # suits that the backs have given away
        self._arrivals: list[list[int]] = [[] for _ in self._zones]  # the known cards, as they came
        self.see(Shuffled(()))

    def see(self, event: Event) -> None:
        match event:
            case Moved():
                self._move(event)
            case Shown():
                known = self._arrivals[event.zone]
                self._know(event.zone, known + list((Counter(event.cards) - Counter(known)).elements()))
            case Lacks():
                self.places[event.zone, list(event.cards)] = -1
            case Backs():
                self.backs[event.zone] = list(event.suits)
            case Shuffled():
                self.played[:] = 0
                for zone in range(len(self._zones)):
                    if zone not in event.kept:
                        self.places[zone], self.sizes[zone] = 0, 0
                        self.backs[zone], self._arrivals[zone] = [], []
                self.sizes[PACK] = self._pack_size - sum(self.sizes)

    def row_places(self) -> NDArray[np.float32]:
        """By card: for those in a row, such as the trick, 1 for the first, 1/2 for the second, and so on.

        In an open stack, they are counted from the top.
        """
        places = np.zeros(CARD_SLOTS, np.float32)
        for zone, cards in zip(self._zones, self._arrivals, strict=True):
            if zone.ordered or zone.has_top:
                for place, card in enumerate(cards[::-1] if zone.has_top else cards, 1):
                    places[card] = max(places[card], 1 / place)
        return places

    def _move(self, event: Moved) -> None:
        source, target = event.source, event.target
        self.sizes[source] -= event.size
        self.sizes[target] += event.size
        if not self.sizes[source]:
            self.backs[target] += self.backs[source]
            self.backs[source] = []
        for card in event.cards:
            if SUIT[card] in self.backs[source]:
                self.backs[source].remove(SUIT[card])
        if not event.cards:  # a card stays ruled out only if it could not have come along
            self.places[target, (self.places[target] < 0) & (self.places[source] >= 0)] = 0
            self.backs[source] = []
        moving = list(event.cards) if event.cards or self.sizes[source] else self._arrivals[source]
        left = self._arrivals[source][::-1] if event.cards else []  # unseen, any of them may have gone
        for card in event.cards:
            if card in left:
                left.remove(card)
        self._know(source, left[::-1])
        self._know(target, self._arrivals[target] + moving)
        owner = self._zones[source].owner
        if self._zones[target].kind.role is Role.TRICK and owner != NONE:
            for card in event.cards:
                self.played[owner, card] = min(1, self.played[owner, card] + self._share)

    def _know(self, zone: int, cards: list[int]) -> None:
        self.places[zone, self._arrivals[zone] + cards] = 0
        self._arrivals[zone] = cards
        for card in cards:
            self.places[zone, card] = cards.count(card) * self._share
