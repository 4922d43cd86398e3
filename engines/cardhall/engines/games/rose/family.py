"""The deal that Rose and its variants extend: the family's rules with its greedy player."""

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import NONE
from cardhall.engines.games.rose.greedy import card_to_beat_with, card_to_lead, card_to_throw
from cardhall.engines.games.rose.rules import KNOCK, OFFER, RoundsRules
from cardhall.engines.rules.moves import DISCARD, PLAY, Move


@mypyc_attr(allow_interpreted_subclasses=True)
class RoundsDeal(RoundsRules):
    """A game writes `score`, and adds its announcements to `legal`, `objection` and `apply`."""

    def greedy(self) -> Move:
        card = card_to_lead(self) if self.top == NONE else card_to_beat_with(self)
        if card != NONE:
            return PLAY[card]
        if self.challenger == self.to_act:
            return KNOCK
        return (DISCARD if self.challenger == NONE else OFFER)[card_to_throw(self)]
