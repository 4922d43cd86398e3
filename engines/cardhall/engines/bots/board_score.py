"""The measure by which bots search and are compared."""

from collections.abc import Sequence

from cardhall.engines.rules.game import Setup


def board_score(
    setup: Setup, points: Sequence[float], seat: int, sides: Sequence[tuple[int, ...]] = ()
) -> float:
    """A seat's points, less the mean of its opponents'. `sides` are a deal's own, if it names any."""
    side = setup.side(seat)
    for own in sides:
        if seat in own:
            side = own
    others = [points[other] for other in range(setup.seats) if other not in side]
    return points[seat] - (sum(others) / len(others) if others else 0.0)
