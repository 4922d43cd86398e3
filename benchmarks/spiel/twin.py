"""One deal that is played in cardhall and in OpenSpiel at once."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, ClassVar

import pyspiel

from benchmarks.examples import example_games
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.events import Moved
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, notation
from cardhall.engines.rules.zones import HAND, PACK


class Disagreement(Exception):
    """The two games differ."""


class Twin:
    """`match` is cardhall's side and `state` is OpenSpiel's, with the same seats. Move both with `play`.

    `deal` is the deal's number in a match, from 0, which in some games decides its size or its passing.
    """

    game_id: ClassVar[str]

    def __init__(
        self, seed: str, seats: int | None = None, deal: int = 0, options: dict[str, Any] | None = None
    ) -> None:
        self.setup = Setup(example_games()[self.game_id], seats, {**(options or {}), "max_deals": 1})
        standing = self.setup.game.scoring.opening(self.setup)._replace(deals=deal)
        self.match = Match(self.setup, pack_source(self.setup.pack, seed), standing=standing)
        self.game = pyspiel.load_game(self.name())
        self.state = self.game.new_initial_state()
        for outcome in self.opening():
            self.state.apply_action(outcome)

    @classmethod
    def varied(cls, seed: str) -> "Twin":
        """With any seats, options and deal that both games have."""
        raise NotImplementedError

    def name(self) -> str:
        """OpenSpiel's game, with its parameters."""
        raise NotImplementedError

    def number(self, card: int) -> int:
        """OpenSpiel's number for a card."""
        raise NotImplementedError

    def opening(self) -> list[int]:
        """The outcomes of OpenSpiel's chance nodes that give this deal."""
        raise NotImplementedError

    def actions(self, move: Move) -> tuple[int, ...]:
        """What OpenSpiel's player does, one action after another, for a move that is legal now."""
        raise NotImplementedError

    def returns(self, points: Sequence[int]) -> list[int]:
        """What OpenSpiel should pay for a deal that scored these points."""
        return list(points)

    def omission(self, move: Move) -> str:
        """If OpenSpiel leaves this legal move out by a fault of its own, the name of the fault."""
        return ""

    def shared_choices(self) -> list[Move]:
        """The legal moves that keep the two games in step."""
        return [move for move in self.match.choices if not self.omission(move)]

    def hand(self, seat: int) -> tuple[int, ...]:
        felt = self.match.deal.felt
        return felt[felt.each(HAND)[seat]]

    def dealt_singly(self, seats: Iterable[int]) -> list[int]:
        """The hands, a card at a time round the table."""
        return [self.number(card) for cards in zip(*map(self.hand, seats), strict=True) for card in cards]

    def drawn(self, start: int) -> list[int]:
        """The cards that have left the pack since this event."""
        moves = [event for event in self.match.events[start:] if isinstance(event, Moved)]
        return [self.number(card) for event in moves if event.source == PACK for card in event.cards]

    def play(self, move: Move) -> None:
        actions, start = self.actions(move), len(self.match.events)
        self.match.play(move)
        for action in [*actions, *self.drawn(start)]:
            if not self.state.is_terminal():
                self.state.apply_action_with_legality_check(action)

    def compare(self) -> None:
        """Raise Disagreement unless both have the same mover and moves, or have ended with the same score."""
        match, state = self.match, self.state
        if match.result is not None:
            self._expect("the end", True, state.is_terminal())
            self._expect("the scores", self.returns(match.sheet[0].points), state.returns())
        else:
            self._expect("the mover", match.to_act, state.current_player())
            self._compare_moves(
                [self.actions(move) for move in match.choices if not self.omission(move)], state
            )

    def _compare_moves(self, ours: list[tuple[int, ...]], state: Any) -> None:
        self._expect("the legal actions", sorted({actions[0] for actions in ours}), state.legal_actions())
        for first in {actions[0] for actions in ours if len(actions) > 1}:
            if not (child := state.child(first)).is_terminal():
                self._compare_moves([actions[1:] for actions in ours if actions[0] == first], child)

    def _expect(self, what: str, ours: object, theirs: object) -> None:
        if ours != theirs:
            moves = ", ".join(map(notation, self.match.moves))
            raise Disagreement(f"{what} in {self.name()}: {ours} against OpenSpiel's {theirs}, after {moves}")


def play_through(twin: Twin, rng: Random) -> list[str]:
    """Compare every position of a deal, and give the omissions that were met. Raises Disagreement.

    Random moves seldom knock or make a bid, so deals differ in how many of their moves are greedy's.
    """
    share_at_random, omissions = rng.choice((1.0, 0.5, 0.1)), []
    while twin.match.result is None:
        twin.compare()
        omissions += {twin.omission(move) for move in twin.match.choices} - {""}
        choices, greedy = twin.shared_choices(), twin.match.deal.greedy()
        twin.play(greedy if greedy in choices and rng.random() > share_at_random else rng.choice(choices))
    twin.compare()
    return omissions
