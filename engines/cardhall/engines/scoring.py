"""How deals add up to games and to a match (C2, C8, C9)."""

from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards import NONE
from cardhall.engines.options import MAX_SCORE, Option, number
from cardhall.engines.setup import Setup
from cardhall.engines.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.words import Phrase, Sentence

TARGET: Final = Sentence("option.target", "the score that wins a game", "C2")
GAMES_TO_WIN: Final = Sentence("option.games_to_win", "how many games win the match", "C2")
LIFTED: Final = Sentence("score.lifted", "what brings the lowest score to {floor:text}")


@mypyc_attr(allow_interpreted_subclasses=True)
class Scoring:
    """Points add up until `max_deals`. After each deal the match calls these methods in their order."""

    def options(self) -> tuple[Option, ...]:
        return ()

    def opening(self, setup: Setup) -> Standing:
        zeros = (0,) * setup.seats
        return Standing(0, setup.number("first_dealer"), setup.numbers("start_scores") or zeros, zeros, {})

    def corrections(self, setup: Setup, standing: Standing) -> list[ScoreItem]:
        """Changes to the running scores, which already hold the deal's items."""
        return []

    def game_winner(self, setup: Setup, standing: Standing, outcome: Outcome) -> int:
        """A seat of the side that has now won a game, or NONE."""
        return outcome.wins_game

    def credit(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        """The standing with that game counted."""
        side = setup.side(winner)
        return standing._replace(
            games=tuple([won + (seat in side) for seat, won in enumerate(standing.games)])
        )

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        """Whether the match ends here, `max_deals` aside."""
        return False

    def new_game(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        """The standing that the next game starts from."""
        return standing._replace(scores=(0,) * setup.seats)

    def remarks(self, setup: Setup, standing: Standing, winners: tuple[int, ...]) -> tuple[Phrase, ...]:
        """What else the result of the match shows."""
        return ()

    def forfeit_score(self, setup: Setup) -> int:
        """The board score of an entrant who forfeits. A long match is charged as twenty deals."""
        return -setup.game.forfeit * min(setup.number("max_deals"), 20)

    def write_points(self, points: int) -> str:
        """A number of points as the rulebook writes it."""
        return str(points)

    def write_score(self, standing: Standing, seat: int) -> str:
        """A running score as the rulebook writes it."""
        return self.write_points(standing.scores[seat])


@mypyc_attr(allow_interpreted_subclasses=True)
class FixedDeals(Scoring):
    """The highest total after so many deals wins."""

    def __init__(self, deals: int) -> None:
        self.deals = deals

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        return standing.deals >= self.deals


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
            number("target", TARGET, self.target, 1, MAX_SCORE),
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
