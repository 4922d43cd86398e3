"""The comparisons. Each gives one row of a table, from as many boards as fit into its time."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from statistics import NormalDist, fmean, variance
from typing import NamedTuple, TypeVar

from benchmarks import tools
from benchmarks.examples import example_games
from benchmarks.strength import open_spiel
from benchmarks.strength.open_spiel import InStep, SpielPlayer
from benchmarks.strength.players import BuiltIn, Player, Released, board, table_scores, wins_above_even
from cardhall.engines.bots.boards import board_setup
from cardhall.engines.bots.intervals import interval
from cardhall.engines.bots.levels import level_of
from cardhall.engines.registry import find_game
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.game import Game, Setup

T = TypeVar("T")

SEARCH = "search:20ms"
QUICK_SEARCH = "search:5ms"  # where many boards or whole matches are needed
LEAST_BOARDS = 3
# A 95% interval excludes zero in four runs of five if the lead is so many standard errors.
VERDICT = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(0.8)


class Trial(NamedTuple):
    game: str
    seconds: float
    seed: str
    release: str

    def repeat(self, play: Callable[[str], T], share: float = 1.0) -> list[T]:
        """The results on one seed after another. When it stops does not depend on who leads."""
        results: list[T] = []
        end = time.monotonic() + share * self.seconds
        while len(results) < LEAST_BOARDS or time.monotonic() < end:
            results.append(play(f"{self.seed}/{self.game}/{len(results)}"))
        return results


def lead(scores: list[float]) -> str:
    mean, low, high = interval(scores)
    verdict = "ahead" if low > 0 else "behind" if high < 0 else "level"
    return f"{mean:+.2f} ± {mean - low:.2f} ({len(scores)}), {verdict}"


def times(player: Player, opponent: Player) -> str:
    return f"{player.milliseconds():.1f} and {opponent.milliseconds():.1f}"


def against_ismcts(trial: Trial) -> list[str]:
    player, opponent = InStep(SEARCH), SpielPlayer(open_spiel.ismcts(level_of(SEARCH).milliseconds))
    scores = trial.repeat(partial(open_spiel.spiel_board, trial.game, player, opponent))
    return [lead(scores), times(player, opponent)]


def against_the_gin_bot(trial: Trial) -> list[str]:
    play = partial(open_spiel.spiel_board, trial.game)
    return [
        lead(trial.repeat(partial(play, InStep(name), SpielPlayer(open_spiel.simple_gin_bot)), share))
        for name, share in (("greedy", 0.05), (SEARCH, 0.95))
    ]


def against_the_release(trial: Trial) -> list[str]:
    setup = Setup(find_game(trial.game))
    if "games_to_win" in setup.options:
        setup = Setup(setup.game, None, {"games_to_win": 1})
    player, opponent = BuiltIn(QUICK_SEARCH), Released(QUICK_SEARCH, tools.wheel_of(trial.release))
    return [lead(trial.repeat(partial(wins_above_even, setup, player, opponent))), times(player, opponent)]


def between_levels(trial: Trial) -> list[str]:
    play = partial(board, board_setup(find_game(trial.game)))
    pairings = (("greedy", "random", 0.2), (QUICK_SEARCH, "greedy", 0.8))
    return [
        lead(trial.repeat(partial(play, BuiltIn(name), BuiltIn(opponent)), share))
        for name, opponent, share in pairings
    ]


def in_a_banking_game(trial: Trial) -> list[str]:
    game, greedy = find_game(trial.game), BuiltIn("greedy")
    return [
        lead(trial.repeat(partial(board, board_setup(game), greedy, BuiltIn("random")), 0.02)),
        lead(trial.repeat(partial(board, board_setup(game), BuiltIn(SEARCH), greedy), 0.83)),
        lead(trial.repeat(partial(wins_above_even, Setup(game), BuiltIn(QUICK_SEARCH), greedy), 0.15)),
    ]


def without_its_greedy(game: Game) -> Game:
    assert isinstance(game.deal, type)
    return replace(game, deal=type("WithoutGreedy", (game.deal,), {"greedy": Deal.greedy}))


def without_greedy(trial: Trial) -> list[str]:
    game = example_games()[trial.game]
    play = partial(board, board_setup(game), BuiltIn(SEARCH, board_setup(without_its_greedy(game))))
    pairings = (("random", 0.3), ("greedy", 0.7))
    return [lead(trial.repeat(partial(play, BuiltIn(opponent)), share)) for opponent, share in pairings]


def speed(trial: Trial) -> list[str]:
    deals = trial.repeat(open_spiel.simulation_seconds)
    mean, low, _ = interval([theirs / ours for ours, theirs in deals])
    rates = [f"{1 / fmean(seconds):,.0f}" for seconds in zip(*deals, strict=True)]
    return [*rates, f"{mean:.2f} ± {mean - low:.2f} ({len(deals)})"]


def deals_for_a_verdict(trial: Trial) -> list[str]:
    """Each way of scoring is applied to the same tables, and leaves its own variance for each deal played."""
    setup, search, greedy = board_setup(find_game(trial.game)), BuiltIn(QUICK_SEARCH), BuiltIn("greedy")
    boards = trial.repeat(
        lambda seed: (table_scores(setup, search, greedy, seed), table_scores(setup, greedy, greedy, seed))
    )
    plain = [scores for scores, _ in boards]
    controlled = [[own - usual for own, usual in zip(*both, strict=True)] for both in boards]
    effect = fmean(map(fmean, plain))
    variances = [
        variance(score for scores in plain for score in scores),
        variance(score for scores in controlled for score in scores),
        variance(map(fmean, plain)) * len(setup.sides),
    ]
    needs = [
        f"{ceil(each * (VERDICT / effect) ** 2) if effect else '∞'} ({each / variances[0]:.2f})"
        for each in variances
    ]
    return [lead(list(map(fmean, plain))), *needs]
