"""A bot that searches, on the SDK's sampler and simulator. Run it with `cardhall bot`."""

from collections import defaultdict

from cardhall.client import Turn


class Simulating:
    """Tries each move on the same ten guesses at the hidden cards, and makes the one that scores best."""

    def choose(self, turn: Turn) -> str:
        moves = [f"{c.text} {c.amount.min}" if c.HasField("amount") else c.text for c in turn.choices]
        totals: dict[str, int] = defaultdict(int)
        for guess in filter(None, (turn.simulate() for _ in range(10))):
            for move in moves:
                deal = guess.copy()
                deal.play(move)
                totals[move] += deal.play_out()[turn.seat]
        return max(moves, key=lambda move: totals[move])
