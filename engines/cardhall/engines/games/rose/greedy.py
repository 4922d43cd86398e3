"""The greedy player of Rose. It reads the mover's hand, the trick, and what has been played."""

from functools import cache
from math import sqrt
from typing import Final

from cardhall.engines.cards.masks import mask_of
from cardhall.engines.cards.values import (
    CARD_SLOTS,
    HEARTS,
    JACK,
    NONE,
    PACK_32,
    RANK,
    SUIT,
    least_costly,
    total,
)
from cardhall.engines.games.rose.ranking import Ranking, beaters
from cardhall.engines.games.rose.rules import RoundsRules

A_POINT: Final = 4  # in units of power
FREELY_SPENT: Final = 24  # the power of a card that is worth any trick
JACK_RATING: Final = 1.4  # the least rating on which to promise the higher tally
JACK_GAIN: Final = 0.5  # and by how much the jack must raise it
EGALITE_HANDICAP: Final = 0.8  # without jokers, a good hand is less sure


class Powers:
    """How much each card is worth keeping: by how many cards it beats, and how few beat it."""

    def __init__(self, ranking: Ranking, joker: int) -> None:
        self.threats = [0] * CARD_SLOTS  # by card: the mask of those that beat it when it is led
        powers = [0] * CARD_SLOTS
        for card in PACK_32:
            above = beaters(ranking, card, SUIT[card], joker) - {card}
            self.threats[card] = mask_of(tuple(above))
            powers[card] += 16 - len(above)
            for other in above:
                powers[other] += 1
        self.of: tuple[int, ...] = tuple(powers)
        self.mean: float = total(self.of, PACK_32) / len(PACK_32)
        variance = sum([(powers[card] - self.mean) ** 2 for card in PACK_32]) / len(PACK_32)
        self.deviation: float = sqrt(variance * 8 * 24 / 31) or 1.0  # of eight cards drawn from 32

    def rating(self, hand: tuple[int, ...]) -> float:
        """By how many standard deviations a hand of eight is better than the average."""
        return (total(self.of, hand) - 8 * self.mean) / self.deviation


@cache
def powers_of(ranking: Ranking, joker: int) -> Powers:
    return Powers(ranking, joker)


@cache
def threats_to(ranking: Ranking, top: int, suit: int, joker: int) -> int:
    return mask_of(tuple(beaters(ranking, top, suit, joker)))


def unseen(deal: RoundsRules) -> int:
    return deal.unplayed & ~mask_of(deal.hand(deal.to_act))


def card_to_lead(deal: RoundsRules) -> int:
    """A low card with others of its suit behind it. The masters wait, to win tricks that have grown."""
    hand, values = list(deal.hand(deal.to_act)), deal.ranking.values
    powers = powers_of(deal.ranking, deal.joker).of
    suits = [SUIT[card] for card in hand]
    costs = [powers[card] + A_POINT * (values[card] - suits.count(SUIT[card])) for card in hand]
    return least_costly(hand, costs)


def opponents_are_out(deal: RoundsRules, seat: int) -> bool:
    return (seat + 1) % 4 in deal.out and (seat + 3) % 4 in deal.out


def side_is_safe(deal: RoundsRules) -> bool:
    """Whether the mover's side holds the top card, and is sure to keep it."""
    if (deal.holder - deal.to_act) % 2:
        return False
    if opponents_are_out(deal, deal.to_act):
        return True
    return not threats_to(deal.ranking, deal.top, deal.suit, deal.joker) & unseen(deal)


def card_to_beat_with(deal: RoundsRules) -> int:
    """NONE if the mover cannot beat the top card, or had better not."""
    seat = deal.to_act
    if seat in deal.out:
        return NONE
    hand, beating = deal.hand(seat), beaters(deal.ranking, deal.top, deal.suit, deal.joker)
    cards = [card for card in hand if card in beating]
    if not cards:
        return NONE
    ours = (deal.holder - seat) % 2 == 0
    if ours and (deal.holder == seat or (seat - deal.leader) % 2 == 0 or side_is_safe(deal)):
        return NONE  # only a break (R4) is worth beating one's own side
    powers = powers_of(deal.ranking, deal.joker).of
    card = least_costly(cards, [powers[card] for card in cards])
    trick = deal.felt.cards[deal.trick]
    at_stake = total(deal.ranking.values, trick) + len(trick) // 4
    return card if len(hand) <= 3 or powers[card] <= FREELY_SPENT + A_POINT * at_stake else NONE


def card_to_throw(deal: RoundsRules) -> int:
    """Points for a trick that is the side's, and otherwise the least of all."""
    powers, values = powers_of(deal.ranking, deal.joker).of, deal.ranking.values
    a_point = -A_POINT if side_is_safe(deal) else A_POINT
    hand = list(deal.hand(deal.to_act))
    costs = [
        powers[card] + (A_POINT if SUIT[card] == deal.joker else a_point) * values[card] for card in hand
    ]
    return least_costly(hand, costs)


def takes_the_rest(deal: RoundsRules) -> bool:
    """Whether no card still out beats any that the mover can lead."""
    threats, others = powers_of(deal.ranking, deal.joker).threats, unseen(deal)
    return not any(threats[card] & others for card in deal.hand(deal.to_act))


def jack_to_show(deal: RoundsRules) -> int:
    """R8. A jack that makes the hand strong, and much stronger than it is, or NONE."""
    hand, best = deal.hand(deal.to_act), NONE
    jacks = [card for card in hand if RANK[card] == JACK]
    if jacks:
        needed = max(JACK_RATING, powers_of(deal.ranking, deal.joker).rating(hand) + JACK_GAIN)
        for jack in jacks:
            rating = powers_of(deal.ranking, NONE if SUIT[jack] == HEARTS else SUIT[jack]).rating(hand)
            rating -= EGALITE_HANDICAP if SUIT[jack] == HEARTS else 0
            if rating >= needed:
                best, needed = jack, rating
    return best
