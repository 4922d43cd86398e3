"""Flat search: every candidate is played out on the same sampled deals, and the worst drop out."""

from math import ceil
from random import Random
from typing import Final

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.weighing import Guess, guess
from cardhall.engines.bots.weighted_mean import WeightedMean
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling import Sampler

CAUTION: Final = 1.0  # by how many standard errors a move must lead greedy's to be chosen
CAUTION_WITH_AMOUNTS: Final = 2.0
FINALISTS: Final = 2  # besides greedy's move
MAX_PLAYOUT: Final = 5_000  # moves; a game that greedy never ends scores 0


def play_out(deal: Deal, move: Move) -> float:
    """The mover's board score if greedy makes every move after this one. The deal is left as it is."""
    seat, future = deal.to_act, deal.copy()
    future.apply(move)
    for _ in range(MAX_PLAYOUT):
        if future.outcome is not None:
            return board_score(future.setup, future.outcome.points(future.seats), seat, future.outcome.sides)
        future.apply(future.greedy())
    return 0.0


class Rival:
    """A candidate, with its gains over greedy's move on the same deals."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.gains = WeightedMean()

    def sure_gain(self) -> float:
        caution = CAUTION if self.move.amount == NONE else CAUTION_WITH_AMOUNTS
        return self.gains.mean() - caution * self.gains.error()


def search(
    sampler: Sampler, first: Guess, moves: list[Move], budget: Budget, rng: Random
) -> list[tuple[Move, float]]:
    """Estimates for the moves, of which greedy's comes first. In the answer the chosen one does."""
    rivals = [Rival(move) for move in moves[1:]]
    running = rivals
    scores = WeightedMean()
    guessed: Guess | None = first
    while guessed is not None:
        deal, weight = guessed
        score = play_out(deal, moves[0])
        scores.add(score, weight)
        budget.simulations += 1
        for rival in running:
            if budget.used() >= 1:
                break
            rival.gains.add(play_out(deal, rival.move) - score, weight)
            budget.simulations += 1
        used = budget.used()
        if used >= 1:
            break
        if scores.size > 1:
            running = sorted(running, key=lambda each: -each.gains.mean())[: _field(len(rivals), used)]
        guessed = guess(sampler, rng)
    best = max([rival for rival in running if rival.gains.size], key=Rival.sure_gain, default=None)
    chosen = best.move if best is not None and best.sure_gain() > 1e-9 else moves[0]
    base = scores.mean()
    estimates = [(rival.move, base + rival.gains.mean()) for rival in rivals if rival.gains.size]
    return sorted([(moves[0], base), *estimates], key=lambda each: (each[0] != chosen, -each[1]))


def _field(rivals: int, used: float) -> int:
    """How many rivals stay in: all at first, then fewer at a steady rate, and at the end the finalists."""
    progress = min(1.0, max(0.0, (used - 0.2) / 0.6))
    return ceil(rivals * (FINALISTS / rivals) ** progress - 1e-9) if rivals > FINALISTS else rivals
