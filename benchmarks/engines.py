"""The engines beside OpenSpiel's, each called from Python, by CPU time."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel

from benchmarks.figures import ratios, spread, table
from cardhall.engines.match import Match, begin_deal, fresh_felt
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup

SCARTO = Setup(find_game("scarto"))
SECONDS = 0.2

Work = Callable[[int], int]  # from a seed to how many moves it made


def unchecked(seed: int) -> int:
    """One deal by the path that a search takes."""
    felt = fresh_felt(SCARTO, pack_source(SCARTO.pack, str(seed)), None)
    deal, moves, chance = begin_deal(SCARTO, SCARTO.game.scoring.opening(SCARTO), felt), 0, random.random
    while deal.outcome is None:
        legal = deal.legal()
        deal.apply(legal[int(chance() * len(legal))])
        moves += 1
    return moves


def checked(events: bool, seed: int) -> int:
    """One match by the checked entry point."""
    match, chance = Match(SCARTO, pack_source(SCARTO.pack, str(seed)), events), random.random
    while match.result is None:
        legal = match.choices
        match.play(legal[int(chance() * len(legal))])
    return len(match.moves)


def tarok(game: Any, seed: int) -> int:
    state, moves, chance = game.new_initial_state(), 0, random.random
    state.apply_action(0)  # the deal
    while not state.is_terminal():
        legal = state.legal_actions()
        state.apply_action(legal[int(chance() * len(legal))])
        moves += 1
    return moves


def _rate(work: Work) -> float:
    began, done = time.process_time(), 0
    while time.process_time() - began < SECONDS:
        done += work(random.getrandbits(30))
    return done / (time.process_time() - began)


async def beside_open_spiel(rounds: int) -> str:
    plays: dict[str, Work] = {  # the peer comes first
        "OpenSpiel's `tarok`": partial(tarok, pyspiel.load_game("tarok(players=3)")),
        "Scarto, events off, unchecked, as in a search": unchecked,
        "Scarto, events off, through `Match.play`": partial(checked, False),
        "Scarto, events on, as in a node": partial(checked, True),
    }
    rates = list(zip(*[[_rate(work) for work in plays.values()] for _ in range(3 * rounds)], strict=True))
    rows = [(name, spread(found), ratios(found, rates[0])) for name, found in zip(plays, rates, strict=True)]
    return table(["Random play", "Moves a second", "× OpenSpiel"], rows)
