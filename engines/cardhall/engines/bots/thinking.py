"""One decision of a built-in bot."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, cast

from cardhall.engines.bots.budget import Budget
from cardhall.engines.bots.candidates import candidates
from cardhall.engines.bots.levels import bot_name, level_of
from cardhall.engines.bots.playouts import Playouts
from cardhall.engines.bots.policies import has_greedy
from cardhall.engines.bots.prospects import plays_for_the_match
from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.bots.search import search
from cardhall.engines.bots.weighing import guess
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.events import Asked, Event
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, is_among, with_amount
from cardhall.engines.sampling import Sampler


class Thought(NamedTuple):
    """A bot's move, with how it came to it."""

    move: Move
    fell_back: bool  # for want of a sample
    # The chosen move and then the others from the best, each with this deal's expected board score.
    # Empty if nothing was searched: for `random`, `greedy`, a forced move and a fall-back.
    estimates: list[tuple[Move, float]]


def think(
    name: str,
    setup: Setup,
    events: Sequence[Event],
    rng: Random,
    clock: Callable[[], float] | None = None,
    effort: float = 1.0,
) -> Thought:
    """Answer the Asked that ends the seat's events. Raises UnknownBot.

    The clock is in seconds; without one a timed level counts simulations. An `effort` below 1 scales the
    budget down.
    """
    name = bot_name(name)
    choices = cast(Asked, events[-1]).choices
    if name == "random":
        return Thought(any_of(choices, rng), False, [])
    if len(choices) == 1 and choices[0].upto in (NONE, choices[0].amount):
        return Thought(_plainest(choices), False, [])
    if name == "greedy":
        move = _greedy(Sampler(setup, events).stand_in(rng), choices)
        return Thought(move or _plainest(choices), move is None, [])
    budget = Budget(level_of(name), clock, effort)
    sampler = Sampler(setup, events)
    first = guess(sampler, rng)
    if first is None:
        return Thought(_greedy(sampler.stand_in(rng), choices) or _plainest(choices), True, [])
    moves = candidates(choices, _greedy(first.deal, choices) or _plainest(choices))
    if not has_greedy(setup.game):  # or a short search would always make one of the first moves
        rng.shuffle(moves)
    playouts = Playouts(first.deal, plays_for_the_match(setup), rng)
    estimates = search(sampler, first, moves, playouts, budget, rng)
    return Thought(estimates[0][0], False, estimates)


def _greedy(deal: Deal | None, choices: Sequence[Move]) -> Move | None:
    move = None if deal is None else deal.greedy()
    return move if move is not None and is_among(move, choices) else None


def _plainest(choices: Sequence[Move]) -> Move:
    """The first choice, at its least amount."""
    return with_amount(choices[0], choices[0].amount)
