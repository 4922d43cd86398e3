"""What the end of a deal is worth to a seat that plays for the match."""

from functools import lru_cache
from math import exp, sqrt
from random import Random
from typing import Final

from cardhall.engines.bots.board_score import board_score
from cardhall.engines.bots.policies import MAX_PLAYOUT, has_greedy
from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.match import begin_deal, fresh_felt
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.options import Value
from cardhall.engines.rules.progress import is_played_out, places_in, sheet_row
from cardhall.engines.rules.sheet import Outcome, Standing

TRIAL_DEALS: Final = 12
STEEPNESS: Final = 1.5  # with it, the logistic curve is close to the normal one
FOR_POINTS: Final = 0.01  # what a usual deal adds to a chance, so that a decided match is still played well


def plays_for_the_match(setup: Setup) -> bool:
    """A match that lasts no longer than a tournament's board is played for points, as a board is scored."""
    return setup.number("max_deals") > setup.game.board_deals


def usual_swing(setup: Setup) -> float:
    """The root mean square of a deal's board score, from a few trial deals."""
    return _usual_swing(setup.game, setup.seats, tuple(setup.options.items()))


@lru_cache(maxsize=256)
def _usual_swing(game: Game, seats: int, options: tuple[tuple[str, Value], ...]) -> float:
    setup = Setup(game, seats, {name: value for name, value in options if value != ()})
    rng, squares = Random(0), 0.0
    for number in range(TRIAL_DEALS):
        felt = fresh_felt(setup, pack_source(setup.pack, f"trial {number}"), None)
        deal = begin_deal(setup, game.scoring.opening(setup), felt)
        for _ in range(MAX_PLAYOUT):
            if deal.outcome is not None:
                points = deal.outcome.points(seats)
                squares += sum([board_score(setup, points, seat) ** 2 for seat in range(seats)]) / seats
                break
            deal.apply(deal.greedy() if has_greedy(game) else any_of(deal.legal(), rng))
    return max(1.0, sqrt(squares / TRIAL_DEALS))


class Prospects:
    """One seat's chance of winning, as the deal in play may end."""

    def __init__(self, setup: Setup, seat: int) -> None:
        self._setup = setup
        self._seat = seat
        self._swing = usual_swing(setup)
        self._known: dict[tuple[tuple[int, ...], int], float] = {}

    def value(self, deal: Deal, outcome: Outcome, points: tuple[int, ...], score: float) -> float:
        key = (points, outcome.wins_game)
        chance = self._known.get(key)
        if chance is None:
            row = sheet_row(deal, outcome)[0]
            if is_played_out(self._setup, row.standing):
                places = places_in(self._setup, row.standing)
                chance = len(self._setup.side(self._seat)) / places.count(1) * (places[self._seat] == 1)
            elif row.game_winners:
                chance = float(self._seat in row.game_winners)
            else:
                chance = self._chance_in_the_game(row.standing)
            self._known[key] = chance
        return chance + FOR_POINTS * score / self._swing

    def _chance_in_the_game(self, standing: Standing) -> float:
        """A lead counts in units of what the deals still to come may change."""
        setup, scoring = self._setup, self._setup.game.scoring
        left = scoring.expected_deals_left(setup, standing, self._swing / 2)
        left = max(0.25, min(left, setup.number("max_deals") - standing.deals))
        scale = STEEPNESS / (self._swing * sqrt(left))
        own = scoring.standing_worth(setup, standing, self._seat)
        odds_against = 0.0
        for side in setup.sides:
            if self._seat not in side:
                odds_against += exp(
                    min(50.0, (scoring.standing_worth(setup, standing, side[0]) - own) * scale)
                )
        return 1 / (1 + odds_against)
