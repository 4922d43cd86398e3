"""Flat search: every candidate is played out on the same sampled deals, and the worst drop out."""

from math import ceil, sqrt
from random import Random
from typing import Final

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.budget import Budget
from cardhall.engines.cards import NONE
from cardhall.engines.deal import Deal
from cardhall.engines.moves import Move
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
            return board_score(future.setup, future.outcome.points(future.seats), seat)
        future.apply(future.greedy())
    return 0.0


class Rival:
    """A candidate, with its gains over greedy's move on the same deals."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.deals = 0
        self.gains = 0.0
        self.squares = 0.0

    def add(self, gain: float) -> None:
        self.deals += 1
        self.gains += gain
        self.squares += gain * gain

    def mean(self) -> float:
        return self.gains / self.deals

    def error(self) -> float:
        """The standard error of the mean."""
        spread = max(0.0, self.squares - self.gains * self.mean())
        return sqrt(spread / (self.deals - 1) / self.deals) if self.deals > 1 else float("inf")

    def sure_gain(self) -> float:
        return self.mean() - self.error() * (CAUTION if self.move.amount == NONE else CAUTION_WITH_AMOUNTS)


def search(
    sampler: Sampler, first: Deal, moves: list[Move], budget: Budget, rng: Random
) -> list[tuple[Move, float]]:
    """Estimates for the moves, of which greedy's comes first. In the answer the chosen one does."""
    rivals = [Rival(move) for move in moves[1:]]
    running = rivals
    scores: list[float] = []
    deal: Deal | None = first
    while deal is not None:
        scores.append(play_out(deal, moves[0]))
        budget.simulations += 1
        for rival in running:
            if budget.used() >= 1:
                break
            rival.add(play_out(deal, rival.move) - scores[-1])
            budget.simulations += 1
        used = budget.used()
        if used >= 1:
            break
        if len(scores) > 1:
            running = sorted(running, key=Rival.mean, reverse=True)[: _field(len(rivals), used)]
        deal = sampler.sample(rng)
    base = sum(scores) / len(scores)
    tried = [rival for rival in rivals if rival.deals]
    best = max([rival for rival in running if rival.deals], key=Rival.sure_gain, default=None)
    chosen = best.move if best is not None and best.sure_gain() > 1e-9 else moves[0]
    estimates = [(moves[0], base), *[(rival.move, base + rival.mean()) for rival in tried]]
    return sorted(estimates, key=lambda estimate: (estimate[0] != chosen, -estimate[1]))


def _field(rivals: int, used: float) -> int:
    """How many rivals stay in: all at first, then fewer at a steady rate, and at the end the finalists."""
    progress = min(1.0, max(0.0, (used - 0.2) / 0.6))
    return ceil(rivals * (FINALISTS / rivals) ** progress - 1e-9) if rivals > FINALISTS else rivals
