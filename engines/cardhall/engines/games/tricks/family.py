"""The deal that a game of plain tricks extends: the family's rules with its greedy player."""

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import NONE
from cardhall.engines.games.tricks.greedy import GreedyPlayer, cautious_move
from cardhall.engines.games.tricks.rules import TrickRules
from cardhall.engines.rules.moves import PLAY, Move


def _is_a_play(move: Move) -> bool:
    return len(move.cards) == 1 and (move is PLAY[move.cards[0]] or move == PLAY[move.cards[0]])


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickDeal(TrickRules):
    """A game writes `begin` and `score`, sets `rule` to its rule of following, and overrides what differs.

    Until it calls `lead`, the turns go to its `opening_moves` and `open_with`.
    """

    def greedy(self) -> Move:
        moves = self.legal()
        if self.leader == NONE:
            return self.greedy_opening(moves)
        cards = [move.cards[0] for move in moves if _is_a_play(move)]
        if not cards:
            return cautious_move(self, moves)
        return PLAY[cards[0] if len(cards) == 1 else self.greedy_card(cards)]

    def greedy_opening(self, moves: list[Move]) -> Move:
        """One of the opening moves, with its amount."""
        return cautious_move(self, moves)

    def greedy_card(self, cards: list[int]) -> int:
        """One of the cards that may be played."""
        return GreedyPlayer(self).choose(cards)
