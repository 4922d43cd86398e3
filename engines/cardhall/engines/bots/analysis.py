"""What a move cost, judged from what its mover knew."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, cast

from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.candidates import candidates
from cardhall.engines.bots.intervals import Interval, student_t
from cardhall.engines.bots.levels import Level
from cardhall.engines.bots.playouts import Playouts
from cardhall.engines.bots.search import search
from cardhall.engines.bots.weighing import guess
from cardhall.engines.bots.weighted_mean import WeightedMean
from cardhall.engines.rules.events import Asked, Event
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling import Sampler


class Mistake(NamedTuple):
    """A better move than the one that was made, and how much better it is."""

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
    first = guess(sampler, rng)
    if first is None:
        return None
    moves = list(dict.fromkeys([played, *candidates(choices, first.deal.greedy())]))
    playouts = Playouts(first.deal, False, rng)
    better = search(sampler, first, moves, playouts, Budget(Level(simulations, 0)), rng)[0][0]
    if better == played:
        return None
    gains = WeightedMean()
    for _ in range(simulations // 2):
        fresh = guess(sampler, rng)
        if fresh is not None:
            playouts.end_sample()
            gains.add(
                playouts.play(fresh.deal, better).score - playouts.play(fresh.deal, played).score,
                fresh.weight,
            )
    if not gains.size or gains.degrees() < 1:
        return None
    cost, margin = gains.mean(), student_t(int(gains.degrees())) * gains.error()
    return Mistake(better, Interval(cost, cost - margin, cost + margin)) if cost - margin > 1e-9 else None
