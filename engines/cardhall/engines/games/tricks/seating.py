"""Who plays to a trick, and in which order."""

from functools import cache


class Seating:
    """It never changes, so copies of a deal share it."""

    def __init__(self, seats: int, out: frozenset[int]) -> None:
        self.out = out
        self.size = seats - len(out)
        self.orders = [  # by leader
            [seat % seats for seat in range(first, first + seats) if seat % seats not in out]
            for first in range(seats)
        ]
        self.after = [self.orders[(seat + 1) % seats][0] for seat in range(seats)]


@cache
def seating_of(seats: int, out: frozenset[int]) -> Seating:
    return Seating(seats, out)
