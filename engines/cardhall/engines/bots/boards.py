"""Duplicate boards: one set of packs, played with the entrants rotated through the seats."""

from collections.abc import Iterable, Sequence
from random import Random

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.thinking import think
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.events import Event
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.sheet import SheetRow

Lineup = tuple[str, ...]  # the entrant in each seat


def board_setup(game: Game, seats: int | None = None) -> Setup:
    """The setup of a match that lasts one board."""
    return Setup(game, seats, {"max_deals": game.board_deals})


def rotations(setup: Setup, entrants: Sequence[str]) -> list[Lineup]:
    """Takes an entrant for each side. One that is named several times fills that many sides."""
    sides = len(setup.sides)
    if len(entrants) != sides:
        raise ValueError(f"a board of {setup.game.id} needs {sides} entrants, not {len(entrants)}")
    return [tuple([entrants[(seat - turn) % sides] for seat in range(setup.seats)]) for turn in range(sides)]


def entrant_scores(setup: Setup, tables: Iterable[tuple[Lineup, Sequence[SheetRow]]]) -> dict[str, float]:
    """Each entrant's score on a board, from its tables' sheets: the mean over the seats that it filled."""
    scores: dict[str, list[float]] = {}
    for lineup, sheet in tables:
        for seat, entrant in enumerate(lineup):
            scores.setdefault(entrant, []).append(
                sum([board_score(setup, row.points, seat, row.sides) for row in sheet])
            )
    return {entrant: sum(own) / len(own) for entrant, own in scores.items()}


class BotMatch:
    """A whole match of built-in bots, each given its own seat's events. The seed decides all of it."""

    def __init__(self, setup: Setup, lineup: Lineup, seed: str) -> None:
        self.match = match = Match(setup, pack_source(setup.pack, seed))
        self.fallbacks = 0
        rngs = [Random(f"{seed}/{seat}") for seat in range(setup.seats)]
        seen: list[list[Event]] = [[] for _ in lineup]
        while match.result is None:
            seat = match.to_act
            seen[seat] += match.seen_by(seat, len(seen[seat]))
            thought = think(lineup[seat], setup, seen[seat][match.anchor :], rngs[seat])
            self.fallbacks += thought.fell_back
            match.play(thought.move)


def play_board(setup: Setup, bots: Sequence[str], seed: str) -> tuple[dict[str, float], list[BotMatch]]:
    """Each bot's score, and the tables, for a bot on each side."""
    lineups = rotations(setup, bots)
    tables = [BotMatch(setup, lineup, seed) for lineup in lineups]
    sheets = [table.match.sheet for table in tables]
    return entrant_scores(setup, zip(lineups, sheets, strict=True)), tables
