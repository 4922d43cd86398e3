"""Fortuna's score sheet, with its bases and reserves (F11, F12)."""

from typing import Final

from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.options import Option
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.text.phrases import Phrase, Sentence

TOP_BASE: Final = 30
WINNING_BASE: Final = 31

WINS_GAME: Final = Sentence("fortuna.wins_game", "a contract made on 30 wins the game, written as 31", "F11")
TO_RESERVE: Final = Sentence("fortuna.to_reserve", "what would pass {base} goes to the reserve", "F12")
FROM_RESERVE: Final = Sentence("fortuna.from_reserve", "paid from the reserve", "F12")


def book(standing: Standing, soloist: int, points: int, why: Phrase) -> Outcome:
    """The outcome of a deal in which the soloist won or lost these points."""
    base, reserves = standing.scores[soloist], list(standing.carried["reserves"])
    scored = ScoreItem((soloist,), points, why)
    if points > 0 and base == TOP_BASE:  # F11
        reserves[soloist] = 0
        written = ScoreItem((soloist,), WINNING_BASE - base - points, WINS_GAME(), correction=True)
        return Outcome((scored, written), wins_game=soloist, carry={"reserves": tuple(reserves)})
    if points > 0:  # F12
        stop = min([ten for ten in (10, 20, TOP_BASE) if ten > base])
        saved, how = max(0, base + points - stop), TO_RESERVE(stop)
    else:
        saved, how = max(points, -reserves[soloist]), FROM_RESERVE()
    if not saved:
        return Outcome((scored,))
    reserves[soloist] += saved
    moved = ScoreItem((soloist,), -saved, how, correction=True)
    return Outcome((scored, moved), carry={"reserves": tuple(reserves)})


class BasesAndReserves(Race):
    """The running score is the base. Only a contract wins a game, so there is no target to choose."""

    def options(self) -> tuple[Option, ...]:
        return tuple([option for option in super().options() if option.name != "target"])

    def opening(self, setup: Setup) -> Standing:
        return super().opening(setup).carrying({"reserves": (0,) * setup.seats})

    def game_winner(self, setup: Setup, standing: Standing, outcome: Outcome) -> int:
        return outcome.wins_game

    def new_game(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        return super().new_game(setup, standing, winner).carrying({"reserves": (0,) * setup.seats})

    def standing_worth(self, setup: Setup, standing: Standing, seat: int) -> float:
        """A reserve brings the end no nearer, but pays for falls."""
        return standing.scores[seat] + standing.carried["reserves"][seat] / 2

    def write_score(self, standing: Standing, seat: int) -> str:
        base, reserve = standing.scores[seat], standing.carried["reserves"][seat]
        return f"{base}+{reserve}" if reserve else str(base)
