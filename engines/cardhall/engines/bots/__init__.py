"""The built-in bots. Each works from its own seat's events alone."""

from collections.abc import Callable, Sequence
from random import Random

from cardhall.engines.bots.chance import random_move
from cardhall.engines.errors import UnknownBot, no_such
from cardhall.engines.events import Event
from cardhall.engines.moves import Move
from cardhall.engines.setup import Setup

# The events run from a deal that began with a shuffle up to the Asked that the bot is to answer.
Bot = Callable[[Setup, Sequence[Event], Random], Move]

BOTS: dict[str, Bot] = {"random": random_move}


def bot_name(name: str) -> str:
    """The clean form of a built-in bot's name. Raises UnknownBot."""
    cleaned = name.strip().lower()
    if cleaned not in BOTS:
        raise UnknownBot(no_such("bot", name, BOTS))
    return cleaned


def find_bot(name: str) -> Bot:
    return BOTS[bot_name(name)]
