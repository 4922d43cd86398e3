"""Plays a candidate out on a sampled deal, and says what came of it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.policies import MAX_PLAYOUT, LearningPolicy, has_greedy
from cardhall.engines.bots.prospects import Prospects
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.moves import Move
from cardhall.engines.rules.sheet import Outcome, ScoreItem
from cardhall.engines.text.phrases import Phrase


class Payoff(NamedTuple):
    score: float  # the mover's board score in this deal
    value: float  # what the search maximises


class Playouts:
    """Those of one decision."""

    def __init__(self, deal: Deal, for_the_match: bool, rng: Random) -> None:
        self._seat = deal.to_act
        self._prospects = Prospects(deal.setup, deal.to_act) if for_the_match else None
        self._learner = None if has_greedy(deal.setup.game) else LearningPolicy(deal.seats, rng)

    def play(self, deal: Deal, move: Move) -> Payoff:
        """To the end of the deal, or until the game can estimate it. The deal is left as it is."""
        future, learner, estimate = deal.copy(), self._learner, deal.setup.game.estimate
        future.apply(move)
        for _ in range(MAX_PLAYOUT):
            if future.outcome is not None:
                return self._payoff(future, future.outcome, None)
            if estimate is not None and (points := estimate(future)) is not None:
                return self._payoff(future, _scoring(points), points)
            future.apply(future.greedy() if learner is None else learner.choose(future))
        return self._payoff(future, Outcome(()), None)

    def end_sample(self) -> None:
        if self._learner is not None:
            self._learner.end_sample()

    def _payoff(self, deal: Deal, outcome: Outcome, estimated: Sequence[float] | None) -> Payoff:
        setup, points = deal.setup, outcome.points(deal.seats)
        exact = estimated or points
        score = board_score(setup, exact, self._seat, outcome.sides)
        if self._learner is not None:
            seats = range(deal.seats)
            self._learner.end_playout([board_score(setup, exact, seat, outcome.sides) for seat in seats])
        if self._prospects is None:
            return Payoff(score, score)
        return Payoff(score, self._prospects.value(deal, outcome, points, score))


def _scoring(points: Sequence[float]) -> Outcome:
    return Outcome(tuple([ScoreItem((seat,), round(own), Phrase("")) for seat, own in enumerate(points)]))
