"""OpenSpiel's bots at a deal that is played in both programs at once, and the speed of its search."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

import pyspiel

from benchmarks.spiel.games import TWINS, Hearts, OhHell
from benchmarks.spiel.twin import Twin
from benchmarks.strength.players import BuiltIn, Player, score_in, seated
from cardhall.engines.bots import think
from cardhall.engines.rules.moves import Move

DEALS: dict[str, Callable[[str], Twin]] = {
    **TWINS,
    "hearts": partial(Hearts, deal=3),  # without passing, in which the ISMCTS crashes
    # OpenSpiel's guesses at Oh Hell never hold an undealt card, which tells its search what is in play.
    "oh-hell-all-dealt": partial(OhHell, seats=3, options={"most_cards": 17}),
}
EXPLORATION = {"hearts": 8.0, "oh-hell": 7.0, "euchre": 2.0, "gin-rummy": 20.0}  # about a deal's spread
SIMULATIONS = 200  # for each decision, where speed is measured

MakeBot = Callable[[Twin, int, int], Any]  # from the deal, a seat and a seed


def ismcts(milliseconds: int) -> MakeBot:
    def make(twin: Twin, seat: int, seed: int) -> Any:
        return pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            EXPLORATION[twin.game_id],
            10**9,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
            max_wall_clock_time=milliseconds / 1000,
        )

    return make


def simple_gin_bot(twin: Twin, seat: int, seed: int) -> Any:
    return pyspiel.make_simple_gin_rummy_bot(twin.game.get_parameters(), seat)


class SpielPlayer(Player):
    def __init__(self, make: MakeBot) -> None:
        super().__init__()
        self._make = make

    def sit_at(self, twin: Twin, seed: str) -> None:
        self._twin, number = twin, Random(seed).getrandbits(30)
        self._bots = [self._make(twin, seat, number) for seat in range(twin.setup.seats)]

    def play(self) -> Move:
        """The bot is asked even for a forced move, as the Gin Rummy bot keeps a plan."""
        twin = self._twin
        bot, state = self._bots[twin.match.to_act], twin.state.clone()
        moves = {twin.actions(move): move for move in twin.shared_choices()}
        actions: tuple[int, ...] = ()
        began = time.perf_counter()
        while actions not in moves:
            actions += (bot.step(state),)
            state.apply_action(actions[-1])
        if len(moves) > 1:
            self.seconds += time.perf_counter() - began
            self.decisions += 1
        return moves[actions]


class InStep(BuiltIn):
    """Takes its best move among those that OpenSpiel has too."""

    twin: Twin

    def move(self) -> Move:
        shared = self.twin.shared_choices()
        return next((move for move in self.ranking() if move in shared), shared[0])


def spiel_board(game: str, player: InStep, opponent: SpielPlayer, seed: str) -> float:
    scores = []
    for side in DEALS[game](seed).setup.sides:
        twin = player.twin = DEALS[game](seed)
        player.sit_down(twin.match, seed)
        opponent.sit_at(twin, seed)
        players = seated(twin.setup, side, player, opponent)
        while twin.match.result is None:
            twin.play(players[twin.match.to_act].play())
        scores.append(score_in(twin.match, side[0]))
    return fmean(scores)


def simulation_seconds(seed: str) -> tuple[float, float]:
    """What a simulation takes `search` and the ISMCTS, at the same decisions of one deal of Oh Hell."""
    twin, rng = OhHell(seed), Random(seed)
    match, ours, theirs, simulations = twin.match, 0.0, 0.0, 0
    bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), EXPLORATION["oh-hell"], SIMULATIONS)
    while match.result is None:
        events, began = match.seen_by(match.to_act), time.process_time()
        thought = think(f"search:{SIMULATIONS}", twin.setup, events, rng)
        if thought.estimates:
            between = time.process_time()
            bot.step(twin.state)
            ours, theirs = ours + between - began, theirs + time.process_time() - between
            simulations += SIMULATIONS
        twin.play(thought.move)
    return ours / simulations, theirs / simulations
