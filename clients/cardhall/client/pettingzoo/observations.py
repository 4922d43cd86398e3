"""One seat's events, boiled down to a vector. Seats are counted from that seat, so one policy fits all."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import copysign, log1p, tanh
from typing import Final
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cardhall.client.pettingzoo.memory import CardMemory
from cardhall.engines.cards.values import NONE, SUITS
from cardhall.engines.rules.events import (
    Acted,
    Asked,
    DealBegan,
    DealEnded,
    Event,
    Noted,
    Revealed,
    StandingChanged,
)
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move
from cardhall.engines.text.phrases import CATALOGUE, Phrase

BUCKETS: Final = 256  # what is said in words is hashed into so many numbers

Feature = tuple[tuple[object, ...], float]  # its name and its value


def squashed(number: int) -> float:
    """Into (-1, 1), so that both 2 against 3 and 200 against 300 stay apart."""
    return copysign(tanh(log1p(abs(number)) / 4), number)


@lru_cache(1 << 16)
def _bucket(name: tuple[object, ...]) -> int:
    return crc32(repr(name).encode()) % BUCKETS


class Observer:
    """Give it a seat's events in order, from the start of any deal that began with a shuffle."""

    def __init__(self, setup: Setup, seat: int, events: Iterable[Event] = ()) -> None:
        self._setup = setup
        self._seat = seat
        self._seats = [(seat + step) % setup.seats for step in range(setup.seats)]
        self._zones = [
            zone
            for zones in setup.layout.numbers.values()
            for zone in sorted(zones, key=lambda zone: self._relative(setup.layout.zones[zone].owner))
        ]
        self.copies = max(map(setup.pack.count, setup.pack))  # the most that the pack has of one card
        self._cards = CardMemory(setup, self.copies)
        self._standing = setup.game.scoring.opening(setup)
        self._notes: dict[tuple[str, int], Phrase] = {}
        self._last_moves: dict[tuple[int, str], Move] = {}  # in this deal, by seat and verb
        self.asked: Asked | None = None
        for event in events:
            self.see(event)

    def see(self, event: Event) -> None:
        self._cards.see(event)
        match event:
            case Asked():
                self.asked = event
            case Revealed():
                self._last_moves[event.seat, event.move.verb] = event.move
            case Acted():
                self.asked = None
                self._last_moves[event.seat, event.move.verb] = event.move
            case Noted(phrase=None):
                self._notes.pop((event.name, event.seat), None)
            case Noted(phrase=Phrase() as phrase):
                self._notes[event.name, event.seat] = phrase
            case DealBegan():
                self._standing, self._notes, self._last_moves = event.standing, {}, {}
            case StandingChanged():
                self._standing = event.standing
            case DealEnded():
                self._standing = event.row.standing

    def vector(self) -> NDArray[np.float32]:
        cards, standing, pack = self._cards, self._standing, list(dict.fromkeys(self._setup.pack))
        to_act = NONE if self.asked is None else self.asked.seat
        parts = (
            cards.places[self._zones][:, pack].ravel(),
            cards.played[self._seats][:, pack].ravel(),
            cards.row_places()[pack],
            [squashed(cards.sizes[zone]) for zone in self._zones],
            [squashed(cards.backs[zone].count(suit)) for zone in self._zones for suit in SUITS],
            [seat == to_act for seat in self._seats],
            [seat == standing.dealer for seat in self._seats],
            [squashed(standing.scores[seat]) for seat in self._seats],
            [squashed(standing.games[seat]) for seat in self._seats],
            self._hashed(),
        )
        return np.concatenate(parts, dtype=np.float32)

    def _hashed(self) -> NDArray[np.float64]:
        buckets = np.zeros(BUCKETS)
        for name, value in self._features():
            buckets[_bucket(name)] += value
        return buckets.clip(-1, 1)

    def _features(self) -> Iterator[Feature]:
        if self.asked is not None:
            yield from self._phrase(("prompt",), self.asked.prompt)
        for (note, seat), phrase in self._notes.items():
            yield from self._phrase(("note", note, self._relative(seat)), phrase)
        for (seat, verb), move in self._last_moves.items():
            name = (verb, self._relative(seat), move.kind, move.suit, move.rank, self._relative(move.seat))
            yield name, 1.0 if move.amount == NONE else squashed(move.amount)
        for carried, numbers in sorted(self._standing.carried.items()):
            by_seat = len(numbers) == self._setup.seats
            for place, number in enumerate(numbers):
                yield ("carried", carried, self._relative(place) if by_seat else place), squashed(number)

    def _phrase(self, within: tuple[object, ...], phrase: Phrase) -> Iterator[Feature]:
        yield (*within, phrase.key), 1.0
        for (argument, kind), value in zip(
            CATALOGUE[phrase.key].arguments.items(), phrase.values, strict=True
        ):
            name = (*within, phrase.key, argument)
            if kind == "phrase":
                yield from self._phrase(name, value)
            elif kind == "number":
                yield name, squashed(value)
            elif kind == "ranks":  # their order is what they say
                yield (*name, *value), 1.0
            else:
                for each in value if kind in ("seats", "cards") else [value]:
                    yield (*name, self._relative(each) if kind in ("seat", "seats") else each), 1.0

    def _relative(self, seat: int) -> int:
        return NONE if seat == NONE else (seat - self._seat) % self._setup.seats
