"""The greedy player's auction in the Two-Headed Lion."""

from functools import cache
from typing import Final, NamedTuple

from cardhall.engines.cards.values import CARD_SLOTS, PACK_32, RANK, SUIT, round_the_corner, total
from cardhall.engines.rules.moves import PASS, Move

TRUMP_STRENGTHS: Final = (16, 13, 11, 10, 9, 8, 8, 8)  # from the top rank down
PLAIN_STRENGTHS: Final = (8, 3, 1, 0, 0, 0, 0, 0)


class BidModel(NamedTuple):
    """The bidders take about `base` card points, plus `slope` times the mean strength of the hand."""

    base: float
    slope: float
    opens_on: int  # the least such estimate that is worth a contract


BID_MODELS: Final = {4: BidModel(21, 6.7, 66), 3: BidModel(-3, 10.0, 50), 2: BidModel(22, 8.1, 62)}
FIRST_MARGIN: Final = 20  # between the estimate and an opening bid
LEAST_MARGIN: Final = 5  # and the highest bid
BOTH_CLAIMS: Final = 122  # an estimate assumes the choice of the key, so two can add up to over 100


@cache
def strengths(trumps: int, top_rank: int) -> tuple[int, ...]:
    ranks = round_the_corner(top_rank)
    table = [0] * CARD_SLOTS
    for card in PACK_32:
        table[card] = (TRUMP_STRENGTHS if SUIT[card] == trumps else PLAIN_STRENGTHS)[ranks.index(RANK[card])]
    return tuple(table)


def estimate(hand: tuple[int, ...], trumps: int, top_rank: int, seats: int) -> int:
    """The card points that the hand's side can expect."""
    model = BID_MODELS[seats]
    return min(100, int(model.base + model.slope * total(strengths(trumps, top_rank), hand) / len(hand)))


def best_key(hand: tuple[int, ...], top_ranks: dict[int, int], seats: int) -> tuple[int, int]:
    """The highest estimate, and the key card that gives it."""
    return max([(estimate(hand, SUIT[key], top_ranks[RANK[key]], seats), key) for key in hand])


def bid_or_pass(expected: int, highest_bid: int, seats: int) -> Move:
    amount = max(highest_bid + 1, expected - FIRST_MARGIN)
    if expected < BID_MODELS[seats].opens_on or amount > expected - LEAST_MARGIN:
        return PASS
    return Move("bid", amount=amount)


def doubts(expected: int, bid: int) -> bool:
    """Whether an opponent's own prospects leave too little for the bid."""
    return expected + bid > BOTH_CLAIMS


def trusts(expected: int, bid: int) -> bool:
    return expected - bid >= FIRST_MARGIN
