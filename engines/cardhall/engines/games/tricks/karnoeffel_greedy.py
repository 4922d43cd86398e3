"""The greedy play of Karnöffel, where nobody follows suit and so every card is a threat."""

from functools import cache
from typing import Final

from cardhall.engines.cards.values import ACE, JACK, KING, NONE, QUEEN, RANK, SUIT, by_rank, card_of
from cardhall.engines.games.tricks.rules import TrickRules

PLAIN_POWERS: Final = by_rank({rank: rank for rank in range(3, 11)} | {JACK: 14, QUEEN: 17, KING: 22})
TRUMP_POWERS: Final = {5: 18, 4: 20, 3: 24, 7: 25, ACE: 28, 6: 30, JACK: 32}
HARD_TO_BEAT: Final = 500  # the strength of the 3 of trumps


@cache
def powers_with(trumps: int) -> tuple[int, ...]:
    powers = list(PLAIN_POWERS)
    for rank, power in TRUMP_POWERS.items():
        powers[card_of(rank, trumps)] = power
    return tuple(powers)


def choose_card(deal: TrickRules, cards: list[int]) -> int:
    power = powers_with(deal.trumps).__getitem__
    weakest = min(cards, key=power)
    if deal.led == NONE:
        if card_of(7, deal.trumps) in cards:
            return card_of(7, deal.trumps)
        courts = [card for card in cards if RANK[card] in (KING, QUEEN) and SUIT[card] != deal.trumps]
        return max(courts, key=power) if courts else weakest
    trick = deal.felt[deal.trick]
    best = deal.best_card()
    takers = deal.takers(cards, best)
    strong = [card for card in takers if deal.strength(card) >= HARD_TO_BEAT]
    if deal.winning() in deal.allies(deal.to_act):
        in_danger = len(trick) == 2 and deal.strength(best) < HARD_TO_BEAT - 100
        return min(strong, key=power) if strong and in_danger else weakest
    return min((strong if len(trick) == 2 else []) or takers or [weakest], key=power)
