"""One deal as a plain state machine. A game's rules are a subclass of Deal."""

from collections import deque
from functools import lru_cache
from typing import Any, ClassVar, Final, Self, cast

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.events import StandingChanged
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, own_prompt, range_for, with_amount
from cardhall.engines.rules.sheet import Outcome, Standing
from cardhall.engines.rules.zones import Role
from cardhall.engines.text.phrases import Phrase, Sentence

MAKE_A_MOVE: Final = Sentence("prompt.move", "make a move")
NOT_HELD: Final = Sentence("refusal.not_held", "you do not hold {card}", "C7")
OUT_OF_RANGE: Final = Sentence(
    "refusal.out_of_range", "the number must be from {low} to {high}, not {amount}"
)
NOT_NOW: Final = Sentence("refusal.not_now", "that is not open to you; you are to {prompt:phrase}")


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Deal:
    """The state and rules of one deal. Set every attribute in `__init__`, and start the play in `begin`.

    `copy` copies lists, sets, dicts, deques and bytearrays, however they are nested. It shares any other
    value, such as a tuple with all that it holds, so that must never change. The cards are on the felt, and
    all that outlasts the deal is in the Standing.
    """

    rule: ClassVar[str] = "C7"  # what a prompt cites if it has no rule of its own

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        self.setup = setup  # the game, its seats and its options
        self.standing = standing  # where the match stood as the deal began
        self.felt = felt  # the cards
        self.seats: int = setup.seats  # how many there are
        self.dealer: int = standing.dealer  # the seat that deals
        self.forehand: int = (standing.dealer + 1) % setup.seats  # the seat after the dealer
        self.to_act: int = NONE  # the seat that was last asked
        self.question: Sentence = MAKE_A_MOVE  # what it was asked; it doubles as the phase of the deal
        self.details: tuple[object, ...] = ()
        self.outcome: Outcome | None = None

    def begin(self) -> None:
        """Shuffle, deal, and `ask` the first seat."""
        raise NotImplementedError

    def legal(self) -> list[Move]:
        """The moves of the seat to act: at least one, and a range of amounts as one."""
        raise NotImplementedError

    def apply(self, move: Move) -> None:
        """Make a move, then `ask` or `finish`. Nothing is checked: the move must be legal."""
        raise NotImplementedError

    def greedy(self) -> Move:
        """A sensible legal move, with its amount. Be fast, use no chance, read only what the mover knows."""
        move = self.legal()[0]
        return move if move.upto == NONE else with_amount(move, move.amount)

    def objection(self, move: Move) -> Phrase | None:
        """Why the rules forbid an illegal move. Tell only what the mover knows.

        Its `cards` are in hand, unless a legal move of the same verb names a card that is not.
        """
        return None

    def foul(self) -> None:
        """Charge the seat to act with the referee's foul. Only for a game that lists FOUL_FORM."""
        raise NotImplementedError

    def ask(self, seat: int, question: Sentence, *details: object) -> None:
        """Give a seat the turn. Everyone hears the question, so it must not depend on a hidden card."""
        self.to_act = seat
        self.question = question
        self.details = details

    def finish(self, outcome: Outcome) -> None:
        """End the deal."""
        self.to_act = NONE
        self.outcome = outcome

    def restate(self, standing: Standing) -> None:
        """Change the standing at once, without waiting for the end of the deal."""
        self.standing = standing
        self.dealer = standing.dealer
        self.forehand = self.after(standing.dealer)
        self.felt.write(StandingChanged(standing))

    def after(self, seat: int) -> int:
        """The next seat in the order of play."""
        return (seat + 1) % self.seats

    def in_turn(self, first: int) -> list[int]:
        """All the seats in the order of play, from this one on."""
        return [(first + step) % self.seats for step in range(self.seats)]

    def prompt(self) -> Phrase:
        rule = self.question.rule or self.rule
        return (
            self.question(*self.details).under(rule) if self.details else _plain_prompt(self.question, rule)
        )

    def refusal(self, move: Move) -> Phrase:
        """Why an illegal move is illegal."""
        held = {
            card
            for number, zone in enumerate(self.setup.layout.zones)
            if zone.kind.role is Role.HAND and zone.owner == self.to_act
            if self.felt.seers[number] >> self.to_act & 1
            for card in self.felt[number]
        }
        legal = self.legal()
        if all(held.issuperset(choice.cards) for choice in legal if choice.verb == move.verb):
            for card in move.cards:
                if card not in held:
                    return NOT_HELD(card)
        objection = self.objection(move)
        if objection is not None:
            return objection
        prompt, span = own_prompt(self.prompt(), legal), range_for(move, legal)
        general = NOT_NOW(prompt) if span is None else OUT_OF_RANGE(span.amount, span.upto, move.amount)
        return general.under(prompt.rule)

    def copy(self) -> Self:
        """An independent deal that writes no events."""
        twin: Any = type(self).__new__(type(self))
        attributes: dict[str, object] = getattr(self, "__dict__", {})  # compiled, only a plugin's own
        if "felt" not in attributes:
            twin.__setstate__(_independent(self.__getstate__()))
        if attributes:
            twin.__dict__ = _independent(attributes)
        return cast(Self, twin)


def choices_of(deal: Deal) -> tuple[Move, ...]:
    """The legal moves as a player is offered them. Equal cards give one move."""
    return tuple(dict.fromkeys(deal.legal())) if deal.setup.doubled else tuple(deal.legal())


@lru_cache(maxsize=1024)
def _plain_prompt(question: Sentence, rule: str) -> Phrase:
    return question().under(rule)


_SHARED_TYPES: Final[set[type]] = set()  # those met so far; a look-up is quicker than `isinstance`


def _independent(value: Any) -> Any:
    """A copy of a mutable container, and of those within it. Any other value is shared."""
    if isinstance(value, (list, deque)):
        items = value.copy()
        for place, item in enumerate(value):
            if type(item) not in _SHARED_TYPES:
                items[place] = _independent(item)
        return items
    if isinstance(value, dict):
        entries = value.copy()
        for key, item in value.items():
            if type(item) not in _SHARED_TYPES:
                entries[key] = _independent(item)
        return entries
    if isinstance(value, (Felt, set, bytearray)):
        return value.copy()
    _SHARED_TYPES.add(type(value))
    return value
