"""The deal that a banking game extends: the family's rules with its greedy player."""

from mypy_extensions import mypyc_attr

from cardhall.engines.games.banking.greedy import LEAST, stake
from cardhall.engines.games.banking.rules import HIT, STAND, BankingRules
from cardhall.engines.rules.moves import Move


@mypyc_attr(allow_interpreted_subclasses=True)
class BankingDeal(BankingRules):
    """The dealer is the banker. A game sets `values`, and ends each deal by `end_deal`."""

    def greedy(self) -> Move:
        return self.greedy_among(self.legal())

    def greedy_among(self, moves: list[Move]) -> Move:
        """Draw by `greedy_draws`, or else make the first legal move, staking by `greedy_stake`."""
        if HIT in moves and STAND in moves:
            return HIT if self.greedy_draws() else STAND
        return stake(moves[0], self.free(self.to_act), self.greedy_stake())

    def greedy_draws(self) -> bool:
        return False

    def greedy_stake(self) -> int:
        """The percentage of its free chips that the seat to act would stake."""
        return LEAST
