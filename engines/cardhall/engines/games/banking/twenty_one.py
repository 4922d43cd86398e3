"""What Blackjack, Seventeen and four and Ajnc share: hands that draw towards 21."""

from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import ACE, RANK, total
from cardhall.engines.games.banking.family import BankingDeal
from cardhall.engines.games.banking.greedy import GOOD_CHANCE, LAST_SAFE_SUM, chance_on
from cardhall.engines.games.banking.rules import Bet, BetResult
from cardhall.engines.text.phrases import Sentence

UNDER_21: Final = tuple(range(2, 21))
OVER_21: Final = tuple(range(22, 32))

HIGHER: Final = Sentence("banking.higher", "{worth} beats the banker's {bankers}")
NOT_HIGHER: Final = Sentence("banking.not_higher", "{worth} does not beat the banker's {bankers}")


def two_aces(cards: tuple[int, ...]) -> bool:
    return len(cards) == 2 and RANK[cards[0]] == ACE and RANK[cards[1]] == ACE


def compare(bet: Bet, worth: int, bankers: int, rule: str) -> BetResult:
    """B23, B28, B35. A banker who stands pays the higher hands and wins from the rest."""
    if worth > bankers:
        return BetResult(bet, 1, HIGHER(worth, bankers).under(rule))
    return BetResult(bet, -1, NOT_HIGHER(worth, bankers).under(rule))


@mypyc_attr(allow_interpreted_subclasses=True)
class FaceDownDeal(BankingDeal):
    """The punters draw face down, and two aces count as 21 (B24, B26, B29, B33)."""

    def worth(self, cards: tuple[int, ...]) -> int:
        return 21 if two_aces(cards) else total(self.values, cards)

    def deal_face_down(self, seat: int) -> int:
        """Give a punter a further card, and return the hand's worth. All learn how that stands to 21."""
        hand = self.hands[seat]
        self.draw(hand)
        worth = self.count(seat)
        if worth == 21:
            self.felt.totals((hand,), self.values, (21, 22) if len(self.felt[hand]) == 2 else (21,))
        else:
            self.felt.totals((hand,), self.values, UNDER_21 if worth < 21 else OVER_21)
        return worth

    def greedy_draws(self) -> bool:
        return self.count(self.to_act) <= LAST_SAFE_SUM

    def greedy_stake(self) -> int:
        return GOOD_CHANCE if self.to_act == self.dealer else chance_on(self.count(self.to_act))
