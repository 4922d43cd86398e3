"""The `random` bot."""

from collections.abc import Sequence
from random import Random

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.moves import Move, with_amount


def any_of(choices: Sequence[Move], rng: Random) -> Move:
    """Each choice is as likely as another, and so is each amount within a range."""
    choice = choices[int(rng.random() * len(choices))]
    return choice if choice.upto == NONE else with_amount(choice, rng.randint(choice.amount, choice.upto))
