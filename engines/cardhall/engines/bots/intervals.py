"""The mean of some scores, with its 95% confidence interval by Student's t."""

from collections.abc import Sequence
from math import cos, inf, pi, sin, sqrt, tan
from statistics import fmean, stdev
from typing import NamedTuple


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def interval(scores: Sequence[float]) -> Interval:
    """A single score has an unbounded interval."""
    mean, size = fmean(scores), len(scores)
    margin = inf if size < 2 else student_t(size - 1) * stdev(scores) / sqrt(size)
    return Interval(mean, mean - margin, mean + margin)


def student_t(degrees: int) -> float:
    """The t within which 95% of the distribution lies, found by bisection."""
    low, high = 0.0, pi / 2
    for _ in range(40):
        angle = (low + high) / 2
        low, high = (angle, high) if _share_within(angle, degrees) < 0.95 else (low, angle)
    return sqrt(degrees) * tan(low)


def _share_within(angle: float, degrees: int) -> float:
    """The chance that |t| is below sqrt(degrees) * tan(angle), which for whole degrees is a finite series."""
    odd, cosine = degrees % 2, cos(angle)
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series
