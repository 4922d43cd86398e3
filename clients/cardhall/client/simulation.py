"""A guess at the whole deal, which a bot can play on."""

from cardhall.client.choices import move_text
from cardhall.client.errors import CardhallError
from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import MalformedMove
from cardhall.engines.rules.deal import Deal, choices_of
from cardhall.engines.rules.moves import as_listed, is_among, notation, read_move
from cardhall.engines.text.english import Speaker
from cardhall.v1.cards_pb2 import Choice
from cardhall.wire.cards import encode_cards, encode_choice


class Simulation:
    """One deal with every card in a place, under the game's real rules. `Turn.simulate` makes it."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal

    def copy(self) -> "Simulation":
        """Far cheaper than a new guess."""
        return Simulation(self._deal.copy())

    @property
    def to_act(self) -> int | None:
        """The seat to move, or None once the deal is over."""
        return None if self._deal.to_act == NONE else self._deal.to_act

    @property
    def choices(self) -> list[Choice]:
        """The legal moves, as in a view. Do not change them."""
        return [] if self.to_act is None else [encode_choice(choice) for choice in choices_of(self._deal)]

    @property
    def points(self) -> list[int] | None:
        """Per seat, what its side scored in the deal, once that is over."""
        outcome = self._deal.outcome
        return None if outcome is None else list(outcome.points(self._deal.seats))

    def cards(self, zone: str) -> list[str]:
        """The cards in a zone, by its id in the view: "hand/1"."""
        return encode_cards(self._deal.felt[self._deal.setup.layout.by_id[zone]])

    def play(self, move: str | Choice) -> None:
        """Make a move for the seat to act, given as by `choose`. A bad one raises CardhallError."""
        legal, forms = choices_of(self._live()), self._deal.setup.game.moves
        try:
            wanted = as_listed(read_move(move_text(move, map(encode_choice, legal)), forms), legal, forms)
        except MalformedMove as error:
            raise CardhallError("INVALID_ARGUMENT", error.reason, str(error)) from None
        if not is_among(wanted, legal):
            raise CardhallError(
                "INVALID_ARGUMENT", "ILLEGAL_MOVE", Speaker().cite(self._deal.refusal(wanted))
            )
        self._deal.apply(wanted)

    def greedy(self) -> str:
        """The move that the `greedy` bot would make."""
        return notation(self._live().greedy())

    def play_out(self) -> list[int]:
        """Let `greedy` play every seat to the end of the deal, and give `points`."""
        deal = self._deal
        while deal.outcome is None:
            deal.apply(deal.greedy())
        return list(deal.outcome.points(deal.seats))

    def _live(self) -> Deal:
        if self._deal.outcome is not None:
            raise CardhallError("FAILED_PRECONDITION", "DEAL_OVER", "the simulated deal is over")
        return self._deal
