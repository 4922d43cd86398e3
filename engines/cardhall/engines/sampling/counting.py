"""Counts the ways to put cards into bins, so that one can be drawn with every way as likely as another."""

from math import comb
from random import Random
from typing import Final, NamedTuple

from cardhall.engines.sampling.shuffling import shuffle

MAX_STATES_WITH_SUMS: Final = 3_000


class Bin(NamedTuple):
    """A place for so many cards."""

    room: int
    may_hold: int  # a mask of cards


class Quota(NamedTuple):
    """The cards in these bins must add up to exactly this."""

    bins: tuple[int, ...]
    values: tuple[int, ...]  # by card
    points: int


class TooManyStates(Exception):
    """The quotas make counting too dear."""


class _Step:
    """How many of one kind of card go to one bin. Cards are of a kind if no bin or quota tells them apart."""

    def __init__(self, kind: int, place: int, opening: int, worth: list[tuple[int, int]]) -> None:
        self.kind = kind
        self.place = place  # the bin's
        self.opening = opening  # the kind's size at its first step, and 0 at the others
        self.worth = worth  # each quota over the bin, with what a card of this kind adds to it
        self.later_places: list[int] = []  # the bins that are still open to this kind
        self.later_cards = 0  # of later kinds, that this bin may take
        self.later_worth: list[tuple[int, int]] = []  # by quota: the least and most that a later card adds


class _State:
    """The ways to finish from one state, by the number of cards that its step takes."""

    def __init__(self, ways: float) -> None:
        self.ways = ways
        self.options: list[tuple[float, int, _State]] = []  # with a running sum of their ways


class BinFiller:
    """Draws one way to fill bins whose rooms add up to the cards. With quotas it may raise TooManyStates."""

    def __init__(self, cards: list[int], bins: list[Bin], quotas: list[Quota]) -> None:
        self._quotas = quotas
        self._rooms = [each.room for each in bins]
        self._needs = [quota.points for quota in quotas]
        self._kinds: list[list[int]] = []
        self._steps: list[_Step] = []
        self._states: dict[tuple[int, ...], _State] = {}
        self._plan(cards, bins)
        self._look_ahead()
        self._first = self._count(0, 0)

    def draw(self, rng: Random) -> list[list[int]] | None:
        """The cards of each bin, or None if there is no way."""
        state = self._first
        if not state.ways:
            return None
        filled: list[list[int]] = [[] for _ in self._rooms]
        cards: list[int] = []
        for step in self._steps:
            if step.opening:
                cards = self._kinds[step.kind].copy()
                if step.later_places:
                    shuffle(cards, rng)
            options, chosen = state.options, 0
            if len(options) > 1:
                mark = rng.random() * state.ways
                while options[chosen][0] < mark:
                    chosen += 1
            _, taken, state = options[chosen]
            filled[step.place] += cards[:taken]
            del cards[:taken]
        return filled

    def _plan(self, cards: list[int], bins: list[Bin]) -> None:
        kinds: dict[tuple[tuple[int, ...], tuple[int, ...]], list[int]] = {}
        for card in cards:
            places = tuple([place for place, each in enumerate(bins) if each.may_hold >> card & 1])
            kinds.setdefault((tuple([quota.values[card] for quota in self._quotas]), places), []).append(card)
        # The cards that are worth least and may lie anywhere come last, when they just fill what is left.
        order = sorted(kinds, key=lambda key: (-sum(key[0]), len(key[1]), len(kinds[key])))
        for kind, key in enumerate(order):
            values, places = key
            self._kinds.append(kinds[key])
            for nth, place in enumerate(places):
                worth = [(n, values[n]) for n, quota in enumerate(self._quotas) if place in quota.bins]
                step = _Step(kind, place, 0 if nth else len(kinds[key]), worth)
                step.later_places = list(places[nth + 1 :])
                self._steps.append(step)

    def _look_ahead(self) -> None:
        cards = [0] * len(self._rooms)
        values: list[list[int]] = [[] for _ in self._quotas]
        for step in self._steps[::-1]:
            step.later_cards = cards[step.place]
            step.later_worth = [(min(later), max(later)) if later else (0, 0) for later in values]
            cards[step.place] += len(self._kinds[step.kind])
            for quota, value in step.worth:
                values[quota].append(value)

    def _count(self, number: int, left: int) -> _State:
        rooms, needs = self._rooms, self._needs
        if number == len(self._steps):
            return _State(0.0 if any(rooms) or any(needs) else 1.0)
        key = (number, *rooms, *needs)  # the rooms tell how many cards are left
        state = self._states.get(key)
        if state is not None:
            return state
        if needs and len(self._states) > MAX_STATES_WITH_SUMS:
            raise TooManyStates
        state = self._states[key] = _State(0.0)
        step = self._steps[number]
        left += step.opening
        room = rooms[step.place]
        least = max(0, room - step.later_cards, left - sum([rooms[place] for place in step.later_places]))
        for taken in range(least, min(left, room) + 1):
            rooms[step.place] = room - taken
            for quota, value in step.worth:
                needs[quota] -= taken * value
            if self._quotas_in_reach(step):
                rest = self._count(number + 1, left - taken)
                if rest.ways:
                    state.ways += comb(left, taken) * rest.ways
                    state.options.append((state.ways, taken, rest))
            for quota, value in step.worth:
                needs[quota] += taken * value
        rooms[step.place] = room
        return state

    def _quotas_in_reach(self, step: _Step) -> bool:
        for quota, _ in step.worth:
            room = sum([self._rooms[place] for place in self._quotas[quota].bins])
            least, most = step.later_worth[quota]
            if not least * room <= self._needs[quota] <= most * room:
                return False
        return True
