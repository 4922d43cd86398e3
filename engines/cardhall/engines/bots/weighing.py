"""Sampled deals count for less where the others' bids and plays make little sense."""

from random import Random
from typing import Final, NamedTuple

from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling import Sampler

# What a weight is multiplied by for each move that greedy would not have made with those cards.
ODD_BID: Final = 0.3
ODD_CARD: Final = 0.7
LEAST_WEIGHT: Final = 1e-100  # its square is still a float


class Guess(NamedTuple):
    """A sampled deal, weighted by how well the others' moves fit its cards."""

    deal: Deal
    weight: float


def guess(sampler: Sampler, rng: Random) -> Guess | None:
    surprises: list[tuple[Move, Move]] = []
    deal = sampler.sample(rng, surprises)
    if deal is None:
        return None
    weight = 1.0
    for made, expected in surprises:
        if made.cards and expected.cards:
            weight *= ODD_CARD
        elif made._replace(amount=expected.amount) != expected:  # another amount alone is no surprise
            weight *= ODD_BID
    return Guess(deal, max(weight, LEAST_WEIGHT))
