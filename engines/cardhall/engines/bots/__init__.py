"""The built-in bots. Each works from its own seat's events alone."""

from collections.abc import Callable, Sequence
from random import Random

from cardhall.engines.bots.levels import NAMES, bot_name
from cardhall.engines.bots.thinking import Thought, think
from cardhall.engines.rules.events import Event
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move

__all__ = ["BOTS", "Bot", "Thought", "bot_name", "find_bot", "think"]

# The events run from a deal that began with a shuffle up to the Asked that the bot is to answer.
Bot = Callable[[Setup, Sequence[Event], Random], Move]


def find_bot(name: str) -> Bot:
    """A bot that has no clock, and so counts simulations. Raises UnknownBot."""
    cleaned = bot_name(name)

    def choose(setup: Setup, events: Sequence[Event], rng: Random) -> Move:
        return think(cleaned, setup, events, rng).move

    return choose


BOTS: dict[str, Bot] = {name: find_bot(name) for name in NAMES}
