"""The sampler: draw a placement, rewind it to a pack, and replay the rules on that."""

from collections.abc import Sequence
from random import Random
from typing import Final

from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.events import Asked, DealBegan, Event
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move
from cardhall.engines.sampling.earlier_deals import knowledge_after
from cardhall.engines.sampling.mending import Mender
from cardhall.engines.sampling.replaying import Checks, Replayer, Surprises
from cardhall.engines.sampling.rewinding import GuessedPast, Rewinder

MAX_DRAWS: Final = 400
MAX_REPLAYS: Final = 20
CHECK_EVERY: Final = 16  # so many quick samples
MEND_AFTER: Final = (20, 21, 22, 23, 24)  # so many fair draws in a row have come to nothing


class Sampler:
    """Draws whole deals that fit what one viewer has seen.

    It takes that viewer's events, from a deal that began with a shuffle up to a turn. Raises ValueError.
    """

    def __init__(self, setup: Setup, events: Sequence[Event]) -> None:
        if not events or not isinstance(events[0], DealBegan) or not isinstance(events[-1], Asked):
            raise ValueError("the events must run from the start of a deal to a turn that is still open")
        start = len(events) - 1
        while not isinstance(events[start], DealBegan):
            start -= 1
        self._setup = setup
        self._earlier, self._events = events[:start], events[start:]
        self._rewinder = Rewinder(knowledge_after(setup, self._earlier), self._events)
        self._mender: Mender | None = None
        self._draws_in_vain = 0
        self._replayer = Replayer(setup, self._events)
        self.replays = 0
        self.misfits = 0  # replays that failed: a sign of a public fact that the game does not state

    def sample(self, rng: Random, surprises: list[tuple[Move, Move]] | None = None) -> Deal | None:
        """A deal in which the viewer would have seen the same, or None if none is found in good time.

        It writes no events. Play on with `copy`, `legal`, `greedy` and `apply` until it has an `outcome`.
        `surprises` is filled with the others' open moves where greedy's differs, each paired with greedy's.
        """
        return self._find(rng, Checks.ALL, surprises, True)

    def _quick_sample(self, rng: Random, surprises: Surprises | None) -> Deal | None:
        """A quicker `sample` for the search, in which no move with a card is a surprise.

        Until a replay misfits, it trusts the game's facts and checks few replays in full.
        """
        if not self.misfits and self.replays % CHECK_EVERY:
            try:
                return self._find(rng, Checks.TURNS, surprises)
            except Exception:  # the rules may do anything with an illegal move
                self.misfits += 1
        return self._find(rng, Checks.ALL, surprises)

    def stand_in(self, rng: Random) -> Deal | None:
        """A deal that looks the same to the viewer, though the others' cards may not allow their moves.

        It is found even where a game leaves a fact unstated, and serves a policy that reads no hidden card.
        """
        try:
            return self._find(rng, Checks.EVENTS, None)
        except Exception:  # the rules may do anything with an illegal move
            return None

    def _find(
        self, rng: Random, checks: Checks, surprises: Surprises | None, cards_too: bool = False
    ) -> Deal | None:
        give_up_at = self.misfits + MAX_REPLAYS
        for _ in range(MAX_DRAWS):
            past = self._draw(rng)
            if past is not None:
                if self._setup.doubled:
                    past = past.without_numbers(self._setup.layout.sorted)
                self.replays += 1
                if surprises:
                    surprises.clear()
                deal = self._replayer.replay(past, rng, checks, surprises, cards_too)
                if deal is not None:
                    return deal
                self.misfits += 1
                checks = Checks.ALL if checks is Checks.TURNS else checks
                if self.misfits == give_up_at:
                    break
        return None

    def _draw(self, rng: Random) -> GuessedPast | None:
        """Once the mender has found a past, it gives all the later ones."""
        if self._draws_in_vain in MEND_AFTER:
            self._mender = self._mender or Mender(knowledge_after(self._setup, self._earlier), self._events)
            mended = self._mender.draw(rng)
            if mended is not None:
                return mended
        past = self._rewinder.draw(rng)
        self._draws_in_vain = self._draws_in_vain + 1 if past is None else 0
        return past
