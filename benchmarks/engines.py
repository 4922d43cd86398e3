"""Random Scarto moves per CPU-second in the engines alone, shuffles and scoring included."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from cardhall.engines.match import Match, begin_deal, fresh_felt
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.setup import Setup

ROUNDS = 15
SETUP = Setup(find_game("scarto"))


def unchecked(seed: str) -> int:
    """One deal by the path that a search takes."""
    felt = fresh_felt(SETUP, pack_source(SETUP.pack, seed), None)
    deal, moves, chance = begin_deal(SETUP, SETUP.game.scoring.opening(SETUP), felt), 0, random.random
    while deal.outcome is None:
        legal = deal.legal()
        deal.apply(legal[int(chance() * len(legal))])
        moves += 1
    return moves


def checked(events: bool, seed: str) -> int:
    """One match by the checked entry point."""
    match, chance = Match(SETUP, pack_source(SETUP.pack, seed), events), random.random
    while match.result is None:
        match.play(match.choices[int(chance() * len(match.choices))])
    return len(match.moves)


def rate(play: Callable[[str], int]) -> float:
    began, moves = time.process_time(), 0
    while moves < 20_000:
        moves += play(str(moves))
    return moves / (time.process_time() - began)


def main() -> None:
    ways = {
        "events off, unchecked": unchecked,
        "events off, checked": partial(checked, False),
        "events on, checked": partial(checked, True),
    }
    rates: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, play in ways.items():
            rates[name].append(rate(play))
    for name, found in rates.items():
        print(f"Scarto, {name}: {median(found):,.0f} moves a second ({min(found):,.0f} to {max(found):,.0f})")


if __name__ == "__main__":
    main()
