"""Means, intervals and the sequential test, with the board as the unit."""

import math
from typing import Literal, NamedTuple

from cardhall.engines.bots.intervals import student_t
from cardhall.server.store import StoredModel

UNIT = 1_000_000  # scores are summed in millionths
LEAST_BOARDS_TO_STOP = 30
_TUNING = 25  # the mixture's prior precision, which makes the sequence tightest at a few hundred boards

Verdict = Literal["first_is_better", "second_is_better", "within_margin"]


class Moments(NamedTuple):
    """The sums from which a mean and a variance follow."""

    size: int = 0
    total: int = 0
    squares: int = 0

    def plus(self, score: int, times: int = 1) -> "Moments":
        """With a score in millionths; `times` is -1 to take it back."""
        return Moments(self.size + times, self.total + times * score, self.squares + times * score * score)

    @property
    def mean(self) -> float:
        return self.total / self.size / UNIT

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return (self.size * self.squares - self.total**2) / (self.size * UNIT**2) if self.size else 0.0


def fixed_radius(scores: Moments) -> float:
    """Half the width of Student's 95% interval, for a number of boards that was fixed beforehand."""
    if scores.size < 2:
        return math.inf
    return student_t(scores.size - 1) * math.sqrt(scores.scatter / (scores.size - 1) / scores.size)


def anytime_radius(scores: Moments, error: float = 0.05) -> float:
    """Half the width of an interval that holds at every board at once, and so wherever play stops.

    It inverts the t-test's likelihood ratio, mixed over a normal prior on the effect, at 1 / `error`.
    """
    if scores.size < LEAST_BOARDS_TO_STOP:
        return math.inf
    weight = scores.size + _TUNING
    level = math.pow(error**2 * _TUNING / weight, 1 / scores.size)
    room = level * weight - _TUNING
    return math.sqrt(scores.scatter / scores.size * weight * (1 - level) / room) if room > 0 else math.inf


class SequentialTest(StoredModel):
    """Stops a match of two entrants once one is better, or they are within `margin` of each other."""

    margin: float
    alpha: float
    beta: float

    def verdict(self, first: Moments) -> Verdict | None:
        """The answer from the first entrant's scores, once there is one."""
        if first.size < LEAST_BOARDS_TO_STOP:
            return None
        if abs(first.mean) > anytime_radius(first, self.alpha):
            return "first_is_better" if first.mean > 0 else "second_is_better"
        return "within_margin" if abs(first.mean) + anytime_radius(first, self.beta) < self.margin else None
