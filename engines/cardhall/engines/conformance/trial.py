"""One seeded random match, which the checks play again and again."""

from collections.abc import Iterator, Sequence
from random import Random

from cardhall.engines.cards.values import NONE
from cardhall.engines.match import Match
from cardhall.engines.packs import Shuffle, pack_source, shuffled
from cardhall.engines.records.record import Record
from cardhall.engines.rules.events import Acted, Asked, DealBegan, Event, Shuffled
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, notation


class CheckFailed(Exception):
    """The game does not keep what a check asks of it."""


class Trial:
    """One seeded random match, and what the checks count as they replay it."""

    def __init__(self, setup: Setup, seed: str) -> None:
        self.setup = setup
        self.seed = seed
        self.rng = Random(seed)
        self.moves: list[Move] = []  # whole deals, though perhaps not the whole match
        self.reached = 0  # how many of them lead to the position that is being checked
        self.swaps = 0
        self.misfits = 0
        self.warnings: dict[str, str] = {}  # by kind

    def start(self, events: bool = True) -> Match:
        return Match(self.setup, pack_source(self.setup.pack, self.seed), events)

    def positions(self) -> Iterator[Match]:
        """The same Match before each move, and after the last."""
        self.reached = 0
        match = self.start()
        for move in self.moves:
            yield match
            self.reached += 1
            match.play(move)
        yield match

    def some_positions(self, size: int) -> Iterator[Match]:
        """So many of the positions before a move, of which the first is always one."""
        chosen = {0, *self.rng.sample(range(len(self.moves)), min(size - 1, len(self.moves)))}
        for match in self.positions():
            if self.reached in chosen and match.result is None:
                yield match

    def played(self) -> Match:
        return list(self.positions())[-1]

    def record(self) -> Record:
        return Record(self.setup, [notation(move) for move in self.moves[: self.reached]], seed=self.seed)


class RecentPlay:
    """A match since the start of its last deal that began with a shuffle."""

    def __init__(self, match: Match) -> None:
        self.setup = match.setup
        self.events: list[Event] = match.events[match.anchor :]
        self.moves: list[Move] = [event.move for event in self.events if isinstance(event, Acted)]
        packs = match.packs()
        shuffles = sum([isinstance(event, Shuffled) for event in self.events])
        self.packs: list[tuple[int, ...]] = packs[len(packs) - shuffles :]

    def begin_again(self, packs: Sequence[tuple[int, ...]]) -> Match:
        """A new match from that deal's standing alone, on these packs."""

        def next_pack(shuffle: Shuffle) -> tuple[int, ...]:
            spare = shuffle.in_match >= len(packs)
            return shuffled(self.setup.pack, "", shuffle) if spare else packs[shuffle.in_match]

        opening = self.events[0]
        assert isinstance(opening, DealBegan)
        return Match(self.setup, next_pack, standing=opening.standing)


def without_turns(events: list[Event]) -> list[Event]:
    """The events without the numbers of the moves, which count from the start of a match."""
    return [event._replace(turn=NONE) if isinstance(event, Asked) else event for event in events]
