"""The satires' score sheet: tenths (G5), and the game points of three players (G12)."""

from typing import Final

from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.options import Option
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Standing
from cardhall.engines.text.phrases import Sentence

TARGET: Final = Sentence("satire.target", "the score that wins a game, in tenths: 50.0 is 500", "G8")
GAMES_TO_WIN: Final = Sentence(
    "satire.games_to_win", "how many games win the match; with three players, how many game points", "G12"
)


class ScoringInTenths(Race):
    """A race whose points are tenths (G5)."""

    def __init__(self, target: int, games_to_win: int) -> None:
        super().__init__(target, games_to_win, floor=0, floor_rule="G7")

    def options(self) -> tuple[Option, ...]:
        target, games_to_win = super().options()
        return target._replace(about=TARGET), games_to_win

    def write_points(self, points: int) -> str:
        return f"{points / 10:.1f}"


class GamePointsForThree(ScoringInTenths):
    """G12. With two or four players nothing differs."""

    def options(self) -> tuple[Option, ...]:
        target, games_to_win = super().options()
        return target, games_to_win._replace(about=GAMES_TO_WIN, other_defaults=((3, 10),))

    def credit(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        if setup.seats != 3:
            return super().credit(setup, standing, winner)
        games = list(standing.games)
        for seat, score in enumerate(standing.scores):
            if 2 * score >= setup.number("target"):
                games[seat] += 3 - len([other for other in standing.scores if other > score])
        return standing._replace(games=tuple(games))

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        level = setup.seats == 3 and standing.games.count(max(standing.games)) > 1
        return super().is_over(setup, standing) and not level
