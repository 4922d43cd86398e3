"""Undoes a deal's events from a placement, which gives its packs and the cards of its hidden moves."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardhall.engines.cards.copies import unnumbered
from cardhall.engines.cards.values import CARD_SLOTS, SUIT
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shown, Shuffled, Totals
from cardhall.engines.rules.zones import PACK, Role
from cardhall.engines.sampling.knowledge import Knowledge, Sum, sum_of
from cardhall.engines.sampling.placements import PlacementSampler
from cardhall.engines.sampling.shuffling import shuffle


class GuessedPast(NamedTuple):
    """One way in which the deal may have come about."""

    opening: list[tuple[int, ...]]  # the cards of each zone as the deal began
    packs: list[tuple[int, ...]]  # from each of its shuffles
    hidden: dict[int, tuple[int, ...]]  # the cards of each event that hid them, by its place in the deal

    def without_numbers(self, fans: list[bool]) -> "GuessedPast":
        """With equal cards alike again, as the felt has them."""
        opening = [unnumbered(copies) for copies in self.opening]
        return GuessedPast(
            [tuple(sorted(cards)) if fan else cards for cards, fan in zip(opening, fans, strict=True)],
            [unnumbered(pack) for pack in self.packs],
            {place: unnumbered(copies) for place, copies in self.hidden.items()},
        )


class _Before(NamedTuple):
    """What was known before a hidden move."""

    source: int  # masks, as in Knowledge.may_hold
    target: int
    suits: tuple[int, ...] | None  # of the target


class Rewinder:
    """Guesses a deal's past from what was known as it began, and from its events."""

    def __init__(self, knowledge: Knowledge, events: Sequence[Event], heeds_facts: bool = True) -> None:
        self.events: list[Event] = []  # with numbers for equal cards, as in a guessed past
        self._zones = knowledge.setup.layout.zones
        self._fans = knowledge.setup.layout.sorted
        self._steps: list[tuple[int, Moved | Shown | Shuffled | Sum]] = []
        self._before_moves: dict[int, _Before] = {}
        self._before_shuffles: dict[int, Knowledge] = {}
        self._earlier_placements: dict[tuple[int, ...], PlacementSampler] = {}
        for place, seen in enumerate(events):
            event = knowledge.with_copies(seen)
            self.events.append(event)
            if not heeds_facts and isinstance(event, (Lacks, Totals, Backs)):
                continue
            if isinstance(event, Moved) and not event.cards:
                masks = knowledge.may_hold
                suits = knowledge.suits.get(event.target)
                self._before_moves[place] = _Before(masks[event.source], masks[event.target], suits)
            elif isinstance(event, Shuffled):
                self._before_shuffles[place] = knowledge.copy()
            if isinstance(event, (Moved, Shown, Shuffled)):
                self._steps.append((place, event))
            elif isinstance(event, Totals):
                self._steps.append((place, sum_of(event)))
            knowledge.see(event)
        self._placements = PlacementSampler(knowledge)
        # The zones whose order can matter, and which only the order of a placement decides.
        self._stacks = [
            number
            for number, zone in enumerate(self._zones)
            if not self._fans[number] and zone.kind.role is not Role.WON and knowledge.sizes[number] > 1
        ]

    def draw(self, rng: Random) -> GuessedPast | None:
        """None if this try came to nothing. Giving up, rather than choosing again, keeps the draw fair."""
        placement = self._placements.draw(rng)
        if placement is None:
            return None
        for zone in self._stacks:
            shuffle(placement[zone], rng)
        packs: list[tuple[int, ...]] = []
        hidden: dict[int, tuple[int, ...]] = {}
        for place, event in self._steps[::-1]:
            if isinstance(event, Moved):
                cards = event.cards
                if not cards:
                    cards = hidden[place] = self._choose(event, self._before_moves[place], placement, rng)
                    if not cards:
                        return None
                target = placement[event.target]
                for card in cards:
                    if card not in target:
                        return None
                    target.remove(card)
                placement[event.source][:0] = cards
            elif isinstance(event, Shown):
                if not set(event.cards).issubset(placement[event.zone]):
                    return None
                if not event.cards:
                    hidden[place] = tuple(rng.sample(placement[event.zone], event.size))
                elif self._zones[event.zone].ordered and event.size == len(placement[event.zone]):
                    placement[event.zone] = list(event.cards)
            elif isinstance(event, Sum):
                if not event.holds_in(placement):
                    return None
            elif isinstance(event, Shuffled):
                packs.insert(0, tuple(placement[PACK]))
                if not self._unshuffle(place, event.kept, placement, rng):
                    return None
        opening = [
            tuple(sorted(cards) if fan else cards) for cards, fan in zip(placement, self._fans, strict=True)
        ]
        return GuessedPast(opening, packs, hidden)

    def _choose(
        self, event: Moved, before: _Before, placement: list[list[int]], rng: Random
    ) -> tuple[int, ...]:
        """Cards that a hidden move can have moved, or none. Outside a fan they are the last that came."""
        cards = placement[event.target].copy()
        if self._fans[event.target]:
            shuffle(cards, rng)
        if len(cards) == event.size:
            return tuple(cards) if all(before.source >> card & 1 for card in cards) else ()
        cards.sort(key=lambda card: (before.source >> card & 1) - (before.target >> card & 1))
        if before.suits is not None:  # the cards that stay behind must have the suits that were seen
            for suit in before.suits:
                stays = [card for card in cards if SUIT[card % CARD_SLOTS] == suit]
                if not stays:
                    return ()
                cards.remove(stays[0])
        stay = len(cards) - event.size
        fits = all(
            (before.target if nth < stay else before.source) >> card & 1 for nth, card in enumerate(cards)
        )
        return tuple(cards[stay:]) if fits else ()

    def _unshuffle(self, place: int, kept: tuple[int, ...], placement: list[list[int]], rng: Random) -> bool:
        """Put the gathered cards back, by a placement of the moment before the shuffle."""
        if not kept and place == self._steps[0][0]:
            return True  # where they lay makes no difference
        key = (place, *[card for zone in kept for card in sorted(placement[zone])])
        if key not in self._earlier_placements:
            knowledge = self._before_shuffles[place].copy()
            for zone in kept:
                knowledge.pin(zone, tuple(placement[zone]))
            self._earlier_placements[key] = PlacementSampler(knowledge)
        earlier = self._earlier_placements[key].draw(rng)
        if earlier is None:
            return False
        for zone, cards in enumerate(earlier):
            if zone not in kept:
                shuffle(cards, rng)
                placement[zone] = cards
        return True
