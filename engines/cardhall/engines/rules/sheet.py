"""The score sheet: where a match stands, what a deal scored, and how a match ended."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from cardhall.engines.cards.values import NONE
from cardhall.engines.text.phrases import Phrase


class Standing(NamedTuple):
    """All the public state that is carried from deal to deal, as plain data. Never change `carried`."""

    deals: int  # how many are finished
    dealer: int
    scores: tuple[int, ...]
    games: tuple[int, ...]
    carried: dict[str, tuple[int, ...]]  # what else a game keeps: reserves, marks, the bank

    def carrying(self, changes: dict[str, tuple[int, ...]]) -> "Standing":
        """The standing with these changes to `carried`."""
        return self._replace(carried=self.carried | changes)


class ScoreItem(NamedTuple):
    """Points for each of these seats. A correction changes the running score, but not the deal's."""

    seats: tuple[int, ...]
    points: int
    why: Phrase
    correction: bool = False


def add_up(items: Iterable[ScoreItem], start: Iterable[int]) -> tuple[int, ...]:
    sums = list(start)
    for item in items:
        for seat in item.seats:
            sums[seat] += item.points
    return tuple(sums)


class Outcome(NamedTuple):
    """What a deal hands to the match. Its score is the sum of its items, so the two cannot differ."""

    items: tuple[ScoreItem, ...]
    next_dealer: int = NONE  # forehand, unless given
    wins_game: int = NONE  # a seat whose side wins the game, whatever the scores
    carry: dict[str, tuple[int, ...]] | None = None  # changes to Standing.carried
    sides: tuple[tuple[int, ...], ...] = ()  # who played together, where partners change from deal to deal

    def points(self, seats: int) -> tuple[int, ...]:
        """Per seat, what its side scored before any correction."""
        return add_up([item for item in self.items if not item.correction], [0] * seats)


class SheetRow(NamedTuple):
    """One finished deal."""

    dealer: int
    items: tuple[ScoreItem, ...]
    points: tuple[int, ...]  # the items, less the corrections
    standing: Standing  # with this deal's running scores, before any new game resets them
    game_winners: tuple[int, ...]  # the side that won a game by this deal
    sides: tuple[tuple[int, ...], ...] = ()  # as in the Outcome


class Reason(Enum):
    """Why a match ended."""

    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"
    TIME_LIMIT = "time_limit"
    ABORTED = "aborted"
    ABANDONED = "abandoned"


class Ending(NamedTuple):
    """Why a match ended, and through whom."""

    reason: Reason
    seat: int = NONE  # who resigned or forfeited


class Result(NamedTuple):
    """How a match ended, and how the seats were placed."""

    ending: Ending
    winners: tuple[int, ...]
    places: tuple[int, ...]  # per seat, from 1; empty if nobody is placed
    remarks: tuple[Phrase, ...]
