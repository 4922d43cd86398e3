"""A bot that searches, on the SDK's sampler and simulator. Run it with `cardhall bot`."""

from cardhall.client import Turn
from cardhall.v1.cards_pb2 import Choice


class Simulating:
    """Tries each move on the same ten guesses at the hidden cards, and makes the one that scores best."""

    def choose(self, turn: Turn) -> Choice:
        guesses = [guess for _ in range(10) if (guess := turn.simulate())]

        def total(choice: Choice) -> int:
            deals = [guess.copy() for guess in guesses]
            for deal in deals:
                deal.play(choice)
            return sum(deal.play_out()[turn.seat] for deal in deals)

        return max(turn.choices, key=total)
