"""The measure by which bots search and are compared."""

from collections.abc import Sequence

from cardhall.engines.rules.game import Setup


def board_score(setup: Setup, points: Sequence[int], seat: int) -> float:
    """A seat's points, less the mean of all the other seats' but a fixed partner's."""
    side = setup.side(seat)
    others = [points[other] for other in range(setup.seats) if other not in side]
    return points[seat] - (sum(others) / len(others) if others else 0.0)
