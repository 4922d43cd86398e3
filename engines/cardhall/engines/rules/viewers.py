"""Sets of viewers. A viewer is a seat or the spectator, and a set of them is a mask of bits."""

import warnings
from typing import Final, SupportsIndex


class Viewers(int):
    """Who may see something. Make one with `only`, and join two with `|`."""

    def __or__(self, other: int) -> "Viewers":
        return Viewers(int(self) | int(other))

    def __add__(self, other: int) -> "Viewers":
        return Viewers(int(self) + int(other))

    __ror__ = __or__
    __radd__ = __add__  # for `sum`


NOBODY: Final = Viewers(0)
EVERYONE: Final = Viewers(0xFFFF)  # all the seats, and the spectators


class BareViewersWarning(UserWarning):
    """A game gave the felt a plain number for a set of viewers. Most likely it meant a seat."""


def only(viewer: int, *others: int) -> Viewers:
    """These seats, and nobody else."""
    return Viewers(sum({1 << seat for seat in (viewer, *others)}))


def mask_of_viewers(viewers: SupportsIndex) -> int:
    mask = int(viewers)
    if not isinstance(viewers, Viewers):
        warnings.warn(
            "a bare number is given as a set of viewers, and is read as a mask of bits, not as a seat; "
            "write only(seat) or EVERYONE",
            BareViewersWarning,
            stacklevel=4,
        )
    return mask
