"""Finds a past that fits facts from all through a deal, by letting two cards trade places for a while.

Rewinding heeds a fact from before a hidden draw only by trying again, which fails once there are many.
This starts from a past that ignores the facts, and trades until all hold. Later pasts come from the
last one by random trades that break none, so they are fair only in the long run.

A step is a shuffle, a move, a showing or a fact. A set of steps is a mask of bits.
"""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import Final

from cardhall.engines.cards.copies import by_copy
from cardhall.engines.cards.values import SUIT_CARDS
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Shown, Shuffled, Totals
from cardhall.engines.rules.felt import one_each
from cardhall.engines.rules.zones import PACK
from cardhall.engines.sampling.knowledge import Knowledge, Sum, sum_of
from cardhall.engines.sampling.rewinding import GuessedPast, Rewinder

MAX_STARTS: Final = 20
MAX_REPAIRS: Final = 1_500
TRADES_BETWEEN_PASTS: Final = 80
TOLERANCE: Final = 1.0  # a repair that adds so much error is still made one time in e


def _sums_in(event: Event) -> list[Sum]:
    """Any fact can be put as sums."""
    if isinstance(event, Totals):
        return [sum_of(event)]
    if isinstance(event, Lacks):
        return [_count(event.zone, event.cards, 0)]
    if isinstance(event, Backs):
        return [_count(event.zone, cards, event.suits.count(suit)) for suit, cards in enumerate(SUIT_CARDS)]
    return []


def _count(zone: int, cards: frozenset[int], size: int) -> Sum:
    return Sum(frozenset([zone]), by_copy(one_each(cards)), frozenset([size]))


def _steps_in(mask: int) -> list[int]:
    steps: list[int] = []
    while mask:
        steps.append(mask.bit_length() - 1)
        mask ^= 1 << steps[-1]
    return steps


class _Fact:
    def __init__(self, bound: Sum) -> None:
        self.values = bound.values
        self.totals = bound.totals
        self.least = min(bound.totals)
        self.most = max(bound.totals)
        self.points = 0  # what its cards add up to in the present guess

    def error(self, points: int) -> int:
        return 0 if points in self.totals else max(1, self.least - points, points - self.most)


class _Path:
    """Where one card goes, as sets of steps."""

    def __init__(self, card: int) -> None:
        self.card = card
        self.seen = 0  # the viewer saw it
        self.valued = 0  # the facts that give it a value
        # The rest is guessed, and can be traded.
        self.hidden = 0  # it was shuffled, or moved or shown unseen
        self.counted = 0  # the facts about the zone in which it then lay
        self.fans: dict[int, int] = {}  # by zone: after which steps it lay there


class _History:
    """A guessed past, laid out by card."""

    def __init__(self, past: GuessedPast, events: Sequence[Event], fans: list[bool]) -> None:
        self._opening = past.opening
        self._paths = {card: _Path(card) for cards in past.opening for card in cards}
        self._all = list(self._paths.values())
        self._facts: dict[int, _Fact] = {}  # by step
        self._unseen: dict[int, list[int]] = {}  # by step: the cards that it hid
        self._places: dict[int, int] = {}  # by such a step, but for a shuffle: its event's place
        self._shuffles = 0
        self._steps = 0
        self._follow(past, events, fans)
        self._broken = {step for step, fact in self._facts.items() if fact.error(fact.points)}

    def _follow(self, past: GuessedPast, events: Sequence[Event], fans: list[bool]) -> None:
        zones = [list(cards) for cards in past.opening]
        packs = iter(past.packs)
        for zone, held in enumerate(zones):
            for card in held if fans[zone] else []:
                self._paths[card].fans[zone] = -1
        for place, event in enumerate(events):
            for bound in _sums_in(event):
                self._state(bound, [card for zone in bound.zones for card in zones[zone]])
            if not isinstance(event, (Moved, Shown, Shuffled)):
                continue
            step, from_now = 1 << self._steps, -1 << self._steps
            if isinstance(event, Shuffled):
                cards = self._unseen[self._steps] = list(next(packs))
                self._shuffles |= step
                zones = [held if zone in event.kept else [] for zone, held in enumerate(zones)]
                zones[PACK] = cards.copy()
            elif event.cards:
                cards = list(event.cards)
            else:
                cards = self._unseen[self._steps] = list(past.hidden[place])
                self._places[self._steps] = place
            for card in cards:
                path = self._paths[card]
                if self._steps in self._unseen:
                    path.hidden |= step
                else:
                    path.seen |= step
                if not isinstance(event, Shown):
                    path.fans = {zone: steps & ~from_now for zone, steps in path.fans.items()}
                if isinstance(event, Moved):
                    zones[event.source].remove(card)
                    zones[event.target].append(card)
                    if fans[event.target]:
                        path.fans[event.target] = path.fans.get(event.target, 0) | from_now
            self._steps += 1

    def _state(self, bound: Sum, cards: list[int]) -> None:
        step = 1 << self._steps
        fact = self._facts[self._steps] = _Fact(bound)
        self._steps += 1
        for card in cards:
            self._paths[card].counted |= step
            fact.points += bound.values[card]
        for path in self._all:
            if bound.values[path.card]:
                path.valued |= step

    def repair(self, rng: Random) -> bool:
        for _ in range(MAX_REPAIRS):
            if not self._broken:
                return True
            step = rng.choice(sorted(self._broken))
            trade = self._helpful_trade(step, rng)
            if trade is not None:
                self._try_trade(trade[0], trade[1], step, rng)
        return not self._broken

    def _helpful_trade(self, step: int, rng: Random) -> tuple[_Path, _Path] | None:
        """Two cards that can trade places, and would change this broken fact's sum without harming it."""
        fact, bit = self._facts[step], 1 << step
        one = rng.choice([path for path in self._all if path.valued & bit] or self._all)
        others = [path for path in self._all if (path.counted ^ one.counted) & bit]
        sign, error = 1 if one.counted & bit else -1, fact.error(fact.points)
        start = int(rng.random() * len(others))
        for other in others[start:] + others[:start]:
            gain = sign * (fact.values[other.card] - fact.values[one.card])
            if gain and fact.error(fact.points + gain) <= error and self._span(one, other, step):
                return one, other
        return None

    def stir(self, rng: Random) -> None:
        """Half the trades are between cards that were never seen, since those can always be tried."""
        never_seen = [path for path in self._all if not path.seen] or self._all
        for number in range(TRADES_BETWEEN_PASTS):
            paths = never_seen if number % 2 else self._all
            one, other = paths[int(rng.random() * len(paths))], paths[int(rng.random() * len(paths))]
            if one is not other:
                self._try_trade(one, other, int(rng.random() * self._steps), None)

    def _try_trade(self, one: _Path, other: _Path, step: int, rng: Random | None) -> None:
        """With `rng`, a trade that makes things worse has a chance."""
        span = self._span(one, other, step)
        if not span:
            return
        gains: list[tuple[int, int]] = []
        worse = 0
        for changed in _steps_in((one.counted ^ other.counted) & span & (one.valued | other.valued)):
            fact = self._facts[changed]
            gain = fact.values[other.card] - fact.values[one.card]
            gain = gain if one.counted >> changed & 1 else -gain
            worse += fact.error(fact.points + gain) - fact.error(fact.points)
            if worse and rng is None:
                return
            gains.append((changed, gain))
        if worse > 0 and rng is not None and rng.random() >= exp(-worse / TOLERANCE):
            return
        for changed, gain in gains:
            fact = self._facts[changed]
            fact.points += gain
            if fact.error(fact.points):
                self._broken.add(changed)
            else:
                self._broken.discard(changed)
        self._trade(one, other, span)

    def _span(self, one: _Path, other: _Path, step: int) -> int:
        """The steps around this one for which two cards can trade places unseen, if there are any.

        That must begin and end where they lie in one fan, or are both shuffled; or it lasts until now.
        """
        meetings = one.hidden & other.hidden & self._shuffles | 1 << self._steps
        for zone, steps in one.fans.items():
            meetings |= (steps & other.fans.get(zone, 0)) << 1
        before, after = meetings & ((2 << step) - 1), meetings & (-2 << step)
        span = (after & -after) - (1 << before.bit_length() - 1) if before else 0
        return 0 if span & (one.seen | other.seen) else span

    def _trade(self, one: _Path, other: _Path, span: int) -> None:
        traded = {one.card: other.card, other.card: one.card}
        for step in _steps_in((one.hidden | other.hidden) & span):
            self._unseen[step] = [traded.get(card, card) for card in self._unseen[step]]
        hidden, counted = (one.hidden ^ other.hidden) & span, (one.counted ^ other.counted) & span
        fans = {
            zone: (one.fans.get(zone, 0) ^ other.fans.get(zone, 0)) & span for zone in one.fans | other.fans
        }
        for path in (one, other):
            path.hidden ^= hidden
            path.counted ^= counted
            path.fans = {zone: path.fans.get(zone, 0) ^ steps for zone, steps in fans.items()}

    def past(self) -> GuessedPast:
        packs = [tuple(self._unseen[step]) for step in _steps_in(self._shuffles)[::-1]]
        hidden = {place: tuple(self._unseen[step]) for step, place in self._places.items()}
        return GuessedPast(self._opening.copy(), packs, hidden)


class Mender:
    """Guesses a deal's past as a Rewinder does, more surely and less fairly."""

    def __init__(self, knowledge: Knowledge, events: Sequence[Event]) -> None:
        self._fans = knowledge.setup.layout.sorted
        self._rewinder = Rewinder(knowledge, events, heeds_facts=False)
        self._history: _History | None = None

    def draw(self, rng: Random) -> GuessedPast | None:
        if self._history is None:
            self._history = self._find(rng)
        if self._history is None:
            return None
        self._history.stir(rng)
        return self._history.past()

    def _find(self, rng: Random) -> _History | None:
        for _ in range(MAX_STARTS):
            past = self._rewinder.draw(rng)
            if past is not None:
                history = _History(past, self._rewinder.events, self._fans)
                return history if history.repair(rng) else None
        return None
