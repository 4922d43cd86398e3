"""The players of a comparison, and the boards and matches between two of them."""

import sys
import time
from ast import literal_eval
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from subprocess import PIPE, Popen

from cardhall.engines.bots import think
from cardhall.engines.bots.board_score import board_score
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, notation


class Player:
    """It adds up the time of its decisions, so that a row can show that both had the same."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.decisions = 0

    def sit_down(self, match: Match, seed: str) -> None:
        self.match, self.seed = match, seed

    def move(self) -> Move:
        raise NotImplementedError

    def play(self) -> Move:
        """A forced move takes no time."""
        choices = self.match.choices
        if len(choices) == 1 and choices[0].upto <= choices[0].amount:
            return self.match.deal.greedy()
        self.decisions += 1
        return self.move()

    def milliseconds(self) -> float:
        return 1000 * self.seconds / max(1, self.decisions)


class BuiltIn(Player):
    """`believes` is the setup that the bot is told, if it is not the match's."""

    def __init__(self, name: str, believes: Setup | None = None) -> None:
        super().__init__()
        self._name, self._believes = name, believes

    def ranking(self) -> list[Move]:
        match = self.match
        events, rng = match.seen_by(match.to_act, match.anchor), Random(f"{self.seed}/{match.turn}")
        began = time.perf_counter()
        thought = think(self._name, self._believes or match.setup, events, rng, time.perf_counter)
        self.seconds += time.perf_counter() - began
        return [thought.move, *(move for move, _ in thought.estimates)]

    def move(self) -> Move:
        return self.ranking()[0]


class Released(Player):
    """A built-in bot of the version whose wheel is unpacked in that folder. Its process ends with ours."""

    def __init__(self, name: str, wheel: Path) -> None:
        super().__init__()
        command = [sys.executable, "-P", str(Path(__file__).with_name("released_bot.py")), name]
        self._process = Popen(command, env={"PYTHONPATH": str(wheel)}, stdin=PIPE, stdout=PIPE, text=True)

    def sit_down(self, match: Match, seed: str) -> None:
        super().sit_down(match, seed)
        self._told = 0

    def move(self) -> Move:
        match, process = self.match, self._process
        assert process.stdin is not None and process.stdout is not None
        options = {"games_to_win": 1} if match.setup.options.get("games_to_win") == 1 else {}
        moves = [notation(move) for move in match.moves[self._told :]]
        print((match.setup.game.id, options, self.seed, self._told, moves), file=process.stdin, flush=True)
        self._told = len(match.moves)
        fields, seconds = literal_eval(process.stdout.readline())
        self.seconds += seconds
        return Move(**fields)


def seated(setup: Setup, side: Sequence[int], player: Player, opponent: Player) -> list[Player]:
    return [player if seat in side else opponent for seat in range(setup.seats)]


def play_match(setup: Setup, players: Sequence[Player], seed: str) -> Match:
    match = Match(setup, pack_source(setup.pack, seed))
    for player in players:
        player.sit_down(match, seed)
    while match.result is None:
        match.play(players[match.to_act].play())
    return match


def score_in(match: Match, seat: int) -> float:
    return sum(board_score(match.setup, row.points, seat, row.sides) for row in match.sheet)


def table_scores(setup: Setup, player: Player, opponent: Player, seed: str) -> list[float]:
    """The player's board score on each side in turn, with the opponent in all other seats."""
    tables = {side: play_match(setup, seated(setup, side, player, opponent), seed) for side in setup.sides}
    return [fmean(score_in(match, seat) for seat in side) for side, match in tables.items()]


def board(setup: Setup, player: Player, opponent: Player, seed: str) -> float:
    return fmean(table_scores(setup, player, opponent, seed))


def wins_above_even(setup: Setup, player: Player, opponent: Player, seed: str) -> float:
    """The same for whole matches: the percentage won, less an even share. A shared win is divided."""
    shares = []
    for side in setup.sides:
        result = play_match(setup, seated(setup, side, player, opponent), seed).result
        assert result is not None
        shares.append(len(set(side) & set(result.winners)) / len(result.winners))
    return 100 * (fmean(shares) - 1 / len(shares))
