"""How the seats move in a playout of a game that has no `greedy`."""

from random import Random
from typing import Final

from cardhall.engines.bots.weighted_mean import WeightedMean
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import Move, with_amount

MAX_PLAYOUT: Final = 5_000  # moves; a deal that never ends scores 0
TRUST: Final = 1.0  # how much a lead of one standard deviation counts, beside a whim from 0 to 1
DOUBT: Final = 5  # so many playouts without a lead are added to each average


def has_greedy(game: Game) -> bool:
    return getattr(game.deal, "greedy", None) is not Deal.greedy


class _Record:
    """How a seat has fared, against its mean, in the playouts in which it made one move or used one verb."""

    def __init__(self) -> None:
        self.total = 0.0
        self.size = DOUBT


class LearningPolicy:
    """Moves by whim at first, and more and more by what has paid in this search's earlier playouts.

    A move keeps its whim through all playouts of one sample, so that candidates meet much the same play.
    """

    def __init__(self, seats: int, rng: Random) -> None:
        self._rng = rng
        self._by_move: list[dict[Move, _Record]] = [{} for _ in range(seats)]
        self._by_verb: list[dict[str, _Record]] = [{} for _ in range(seats)]
        self._means = [WeightedMean() for _ in range(seats)]
        self._whims: dict[tuple[Move, int], float] = {}
        self._made: dict[Move, int] = {}  # how often in this playout; each time has its own whim
        self._used: list[set[_Record]] = [set() for _ in range(seats)]
        self._lessons: list[tuple[list[set[_Record]], list[float]]] = []
        self._squares = 0.0
        self._weight = 0.0

    def choose(self, deal: Deal) -> Move:
        moves, seat = deal.legal(), deal.to_act
        best = moves[0]
        if len(moves) > 1:
            by_move, by_verb, highest = self._by_move[seat], self._by_verb[seat], -1e18
            for move in moves:
                appeal = self._whim(move) + self._weight * (
                    _lead(by_move.get(move)) + _lead(by_verb.get(move.verb))
                )
                if appeal > highest:
                    best, highest = move, appeal
            self._used[seat].add(by_move.setdefault(best, _Record()))
            if best.verb != moves[0].verb or best.verb != moves[-1].verb:
                self._used[seat].add(by_verb.setdefault(best.verb, _Record()))
            self._made[best] = self._made.get(best, 0) + 1
        if best.upto == NONE:
            return best
        return with_amount(best, best.amount + int(self._whim(best) * (best.upto + 1 - best.amount)))

    def end_playout(self, scores: list[float]) -> None:
        self._lessons.append((self._used, scores))
        self._used, self._made = [set() for _ in scores], {}

    def end_sample(self) -> None:
        """Only now does it learn, so that it treats a sample's candidates alike."""
        for used, scores in self._lessons:
            for records, score, mean in zip(used, scores, self._means, strict=True):
                mean.add(score, 1.0)
                lead = score - mean.mean()
                self._squares += lead * lead / len(scores)
                for record in records:
                    record.total += lead
                    record.size += 1
        self._weight = TRUST * (self._means[0].size / self._squares) ** 0.5 if self._squares else 0.0
        self._lessons, self._whims = [], {}

    def _whim(self, move: Move) -> float:
        key = (move, self._made.get(move, 0))
        whim = self._whims.get(key)
        if whim is None:
            whim = self._whims[key] = self._rng.random()
        return whim


def _lead(record: _Record | None) -> float:
    return 0.0 if record is None else record.total / record.size
