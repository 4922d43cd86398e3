"""The mean of some scores, with its 95% confidence interval by Student's t."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple


class Interval(NamedTuple):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float


def interval(scores: Sequence[float]) -> Interval:
    """A single score has an unbounded interval."""
    mean, size = fmean(scores), len(scores)
    margin = inf if size < 2 else student_t(size - 1) * stdev(scores) / sqrt(size)
    return Interval(mean, mean - margin, mean + margin)


@lru_cache(maxsize=1024)
def student_t(degrees: int) -> float:
    """The t within which 95% of the distribution lies."""
    special = import_module("scipy.special")  # slow to import, and seldom needed
    return float(special.stdtrit(degrees, 0.975))
