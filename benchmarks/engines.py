"""The engines and the search beside OpenSpiel's, each called from Python, by CPU time."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel

from benchmarks.figures import ratios, spread, table
from cardhall.engines.bots import think
from cardhall.engines.match import Match, begin_deal, fresh_felt
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import spelled_out

SCARTO = Setup(find_game("scarto"))
LIBERA = Setup(find_game("libera"), 3, {"max_deals": 1})
OH_HELL = "oh_hell(players=3,num_suits=4,num_cards_per_suit=8,num_tricks_fixed=10)"  # as Libera deals
SIMULATIONS = 200  # for each decision, as the bot `search` has without a clock
SECONDS = 0.2

Work = Callable[[int], int]  # from a seed to how many moves or simulations it made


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


def search(seed: int) -> int:
    """One deal, with a search for each card that is not forced."""
    match, rng, simulations = Match(LIBERA, pack_source(LIBERA.pack, str(seed))), random.Random(seed), 0
    while match.result is None:
        if match.choices[0].verb == "play":
            thought = think(f"search:{SIMULATIONS}", LIBERA, match.seen_by(match.to_act), rng)
            simulations += SIMULATIONS if thought.estimates else 0
            match.play(thought.move)
        else:
            match.play(rng.choice(list(spelled_out(match.choices))))
    return simulations


def ismcts(game: Any, seed: int) -> int:
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, SIMULATIONS)
    state, simulations = game.new_initial_state(), 0
    while not state.is_terminal():
        legal = state.legal_actions()
        if state.is_chance_node() or len(legal) == 1 or legal[0] >= 32:  # the bids come after the cards
            state.apply_action(random.choice(legal))
        else:
            state.apply_action(bot.step(state))
            simulations += SIMULATIONS
    return simulations


def _rate(work: Work) -> float:
    began, done = time.process_time(), 0
    while time.process_time() - began < SECONDS:
        done += work(random.getrandbits(30))
    return done / (time.process_time() - began)


def _compare(heads: list[str], works: dict[str, Work], rounds: int) -> str:
    """The peer comes first."""
    rates = list(zip(*[[_rate(work) for work in works.values()] for _ in range(3 * rounds)], strict=True))
    rows = [(name, spread(found), ratios(found, rates[0])) for name, found in zip(works, rates, strict=True)]
    return table([*heads, "× OpenSpiel"], rows)


async def beside_open_spiel(rounds: int) -> str:
    plays: dict[str, Work] = {
        "OpenSpiel's `tarok`": partial(tarok, pyspiel.load_game("tarok(players=3)")),
        "Scarto, events off, unchecked, as in a search": unchecked,
        "Scarto, events off, through `Match.play`": partial(checked, False),
        "Scarto, events on, as in a node": partial(checked, True),
    }
    searches: dict[str, Work] = {
        "OpenSpiel's C++ ISMCTS, on Oh Hell": partial(ismcts, pyspiel.load_game(OH_HELL)),
        "`search`, on Libera": search,
    }
    played = _compare(["Random play", "Moves a second"], plays, rounds)
    return f"{played}\n\n{_compare(['Search', 'Simulations a second'], searches, rounds)}"
