"""Flat search: every candidate is played out on the same sampled deals, and the worst drop out."""

from math import ceil, sqrt
from random import Random
from typing import Final

from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.playouts import Playouts
from cardhall.engines.bots.policies import has_greedy
from cardhall.engines.bots.weighing import Guess, guess
from cardhall.engines.bots.weighted_mean import WeightedMean
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling import Sampler

# Greedy's move has a head start, as if it had won one more sample by so many standard deviations. So a rival
# needs a clear lead after a few samples, and a slight one after many. The best of a range is flattered most.
HEAD_START: Final = 1.5
HEAD_START_ON_AMOUNTS: Final = 5.0
FINALISTS: Final = 2  # besides greedy's move


class Rival:
    """A candidate, with its gains over greedy's move on the same deals."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.gains = WeightedMean()
        self.score_gains = WeightedMean()

    def sure_gain(self) -> float:
        start = HEAD_START if self.move.amount == NONE else HEAD_START_ON_AMOUNTS
        return self.gains.mean() - start * self.gains.error() / sqrt(max(self.gains.degrees(), 1e-6))


def search(
    sampler: Sampler, first: Guess, moves: list[Move], playouts: Playouts, budget: Budget, rng: Random
) -> list[tuple[Move, float]]:
    """The moves' expected board scores. Greedy's move comes first, and in the answer the chosen one does."""
    rivals = [Rival(move) for move in moves[1:]]
    running, guided = rivals, has_greedy(first.deal.setup.game)
    scores = WeightedMean()
    guessed: Guess | None = first
    while guessed is not None:
        deal, weight = guessed
        usual = playouts.play(deal, moves[0])
        scores.add(usual.score, weight)
        budget.simulations += 1
        for rival in running:
            if budget.used() >= 1:
                break
            payoff = playouts.play(deal, rival.move)
            rival.gains.add(payoff.value - usual.value, weight)
            rival.score_gains.add(payoff.score - usual.score, weight)
            budget.simulations += 1
        used = budget.used()
        if used >= 1:
            break
        playouts.end_sample()
        field = _field(len(rivals), used)
        if scores.size > 1 and field < len(running):
            running = sorted(running, key=lambda each: -each.gains.mean())[:field]
        guessed = guess(sampler, rng)
    chosen, lead = moves[0], 1e-9
    for rival in running:
        gain = 0.0 if not rival.gains.size else rival.sure_gain() if guided else rival.gains.mean()
        if gain > lead:
            chosen, lead = rival.move, gain
    base = scores.mean()
    estimates = [(rival.move, base + rival.score_gains.mean()) for rival in rivals if rival.gains.size]
    return sorted([(moves[0], base), *estimates], key=lambda each: (each[0] != chosen, -each[1]))


def _field(rivals: int, used: float) -> int:
    """How many rivals stay in: all at first, then fewer at a steady rate, and at the end the finalists."""
    progress = min(1.0, max(0.0, (used - 0.2) / 0.6))
    return ceil(rivals * (FINALISTS / rivals) ** progress - 1e-9) if rivals > FINALISTS else rivals
