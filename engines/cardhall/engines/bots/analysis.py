"""What a move cost, judged from what its mover knew."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, cast

from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.candidates import candidates
from cardhall.engines.bots.intervals import Interval, interval
from cardhall.engines.bots.levels import Level
from cardhall.engines.bots.search import play_out, search
from cardhall.engines.events import Asked, Event
from cardhall.engines.moves import Move
from cardhall.engines.sampling import Sampler
from cardhall.engines.setup import Setup


class Mistake(NamedTuple):
    better: Move
    cost: Interval  # in this deal's board score


def find_mistake(
    setup: Setup, events: Sequence[Event], played: Move, simulations: int, rng: Random
) -> Mistake | None:
    """A move that is clearly better than the one with which the seat answered its events.

    The best of many estimates is flattered by luck, so the cost is measured again on fresh deals.
    """
    choices = cast(Asked, events[-1]).choices
    if choices == (played,):
        return None
    sampler = Sampler(setup, events)
    deal = sampler.sample(rng)
    if deal is None:
        return None
    moves = list(dict.fromkeys([played, *candidates(choices, deal.greedy())]))
    better = search(sampler, deal, moves, Budget(Level(simulations, 0)), rng)[0][0]
    if better == played:
        return None
    fresh = [sampler.sample(rng) for _ in range(simulations // 2)]
    gains = [play_out(each, better) - play_out(each, played) for each in fresh if each is not None]
    cost = interval(gains) if gains else None
    return Mistake(better, cost) if cost is not None and cost.low > 0 else None
