"""Sampled deals count for less where the others' bids and calls make little sense.

The cards that they play are not judged: there good players differ too much from `greedy`.
"""

from random import Random
from typing import Final, NamedTuple

from cardhall.engines.bots.policies import has_greedy
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling import Sampler

ODD_BID: Final = 0.3  # the weight's factor for each one that greedy would not have made with those cards
LEAST_WEIGHT: Final = 1e-100  # its square is still a float


class Guess(NamedTuple):
    """A sampled deal, weighted by how well the others' moves fit its cards."""

    deal: Deal
    weight: float


def guess(sampler: Sampler, rng: Random) -> Guess | None:
    """In a game without `greedy`, all deals weigh the same."""
    surprises: list[tuple[Move, Move]] = []
    deal = sampler._quick_sample(rng, surprises if has_greedy(sampler._setup.game) else None)
    if deal is None:
        return None
    weight = 1.0
    for made, expected in surprises:
        if made._replace(amount=expected.amount) != expected:  # another amount alone is no surprise
            weight *= ODD_BID
    return Guess(deal, max(weight, LEAST_WEIGHT))
