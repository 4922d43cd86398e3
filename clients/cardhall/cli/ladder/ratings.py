"""Ratings by least squares: the difference of two is the lead that one bot can expect over the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardhall.cli.ladder.store import Result
from cardhall.engines.bots.intervals import student_t


class Rating(NamedTuple):
    rating: float
    margin: float | None  # of the 95% interval; None from a single board


def fit(results: Sequence[Result]) -> dict[int, Rating]:
    """By bot, with a mean of zero. All pairs play the same cards, so the errors are clustered by board."""
    if not results:
        return {}
    columns = np.array(results, dtype=float).T
    numbers, pairs = np.unique(columns[:2].astype(int), return_inverse=True)
    (first, second), leads, size = pairs.reshape(2, -1), columns[3], len(numbers)
    boards = np.unique(columns[2], return_inverse=True)[1]
    meetings = np.zeros((size, size))
    np.add.at(meetings, (first, second), 1)
    meetings += meetings.T
    inverse = np.linalg.pinv(np.diag(meetings.sum(axis=0)) - meetings, 1e-10, hermitian=True)
    ratings = inverse @ (np.bincount(first, leads, size) - np.bincount(second, leads, size))
    misses = leads - ratings[first] + ratings[second]
    by_board, played = np.zeros((boards.max() + 1, size)), np.zeros((boards.max() + 1, size), bool)
    for bots, sign in ((first, 1), (second, -1)):
        np.add.at(by_board, (boards, bots), sign * misses)
        played[boards, bots] = True
    variances, counts = ((by_board @ inverse) ** 2).sum(axis=0), played.sum(axis=0).tolist()
    return {
        int(number): Rating(
            float(rating), None if n < 2 else student_t(n - 1) * float(variance * n / (n - 1)) ** 0.5
        )
        for number, rating, variance, n in zip(numbers, ratings, variances, counts, strict=True)
    }
