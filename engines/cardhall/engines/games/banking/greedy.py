"""The greedy player of the banking games: what to stake, and when to draw."""

from typing import Final

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.moves import Move, with_amount

# Stakes, as percentages of the chips that the player has free.
LEAST: Final = 0
FAIR_CHANCE: Final = 4
GOOD_CHANCE: Final = 10

# In a pack of 32, half the cards or more bust a sum above this.
LAST_SAFE_SUM: Final = 14


def stake(span: Move, free: int, percent: int) -> Move:
    """So much of the free chips, as nearly as the range allows."""
    return (
        span
        if span.upto == NONE
        else with_amount(span, max(span.amount, min(span.upto, free * percent // 100)))
    )


def chance_on(first_card_value: int) -> int:
    """The stake on a first card towards 21. Only an ace or a 10 makes up for the banker's winning ties."""
    return GOOD_CHANCE if first_card_value == 11 else FAIR_CHANCE if first_card_value == 10 else LEAST


def is_affordable(amount: int, free: int) -> bool:
    """Whether to accept a bet at about even chances."""
    return amount <= max(1, free * FAIR_CHANCE // 100)


def punter_draws_at_blackjack(worth: int, hard: int, size: int) -> bool:
    """`hard` counts each ace as 1. A bust costs double, so stand early, unless a fifth card is near (B21)."""
    if size == 5:
        return hard <= 11
    if size == 4:
        return hard <= 15
    return worth <= (12 if worth == hard else 15 + size)


def banker_draws_at_blackjack(worth: int, hard: int, busts: bool) -> bool:
    """A banker who busts also gives back what the busted hands paid (B23)."""
    return worth <= (17 if worth != hard else 12 if busts else 13)


def wants_redeal(worth: int, stock: tuple[int, ...], limit: int) -> bool:
    """Whether the values of the cards known in Munta's stock leave the challenger stuck on a low sum."""
    for value in stock:
        if worth + value > limit:
            return worth < limit - 3
        worth += value
    return False
