"""The usual ways in which deals add up to games and to a match (C2, C8, C9)."""

from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.game import Scoring, Setup
from cardhall.engines.rules.options import MAX_SCORE, Option, number
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.text.phrases import Sentence

TARGET: Final = Sentence("option.target", "the score that wins a game", "C2")
GAMES_TO_WIN: Final = Sentence("option.games_to_win", "how many games win the match", "C2")
LIFTED: Final = Sentence("score.lifted", "what brings the lowest score to {floor:text}")


@mypyc_attr(allow_interpreted_subclasses=True)
class FixedDeals(Scoring):
    """The highest total after so many deals wins."""

    def __init__(self, deals: int) -> None:
        self.deals = deals

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        return standing.deals >= self.deals

    def expected_deals_left(self, setup: Setup, standing: Standing, pace: float) -> float:
        return float(self.deals - standing.deals)


@mypyc_attr(allow_interpreted_subclasses=True)
class Race(Scoring):
    """A game is a race to `target`. With a `floor`, all are lifted so that nobody stays below it."""

    def __init__(
        self, target: int, games_to_win: int, floor: int | None = None, floor_rule: str = ""
    ) -> None:
        self.target = target
        self.games_to_win = games_to_win
        self.floor = floor
        self.floor_rule = floor_rule

    def options(self) -> tuple[Option, ...]:
        return (
            number("target", TARGET, self.target, 1, MAX_SCORE, "Target score"),
            number("games_to_win", GAMES_TO_WIN, self.games_to_win, 1, 1_000),
        )

    def corrections(self, setup: Setup, standing: Standing) -> list[ScoreItem]:
        if self.floor is None or min(standing.scores) >= self.floor:
            return []
        why = LIFTED(self.write_points(self.floor)).under(self.floor_rule)
        return [ScoreItem(tuple(range(setup.seats)), self.floor - min(standing.scores), why, correction=True)]

    def game_winner(self, setup: Setup, standing: Standing, outcome: Outcome) -> int:
        if outcome.wins_game != NONE:
            return outcome.wins_game
        best = max(standing.scores)
        leaders = [side[0] for side in setup.sides if standing.scores[side[0]] == best]
        return leaders[0] if best >= setup.number("target") and len(leaders) == 1 else NONE

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        return max(standing.games) >= setup.number("games_to_win")

    def expected_deals_left(self, setup: Setup, standing: Standing, pace: float) -> float:
        target = setup.number("target") if "target" in setup.options else self.target
        return 0.5 + max(0, target - max(standing.scores)) / pace
