"""Numbers a game's moves, from the forms in which they are written."""

from collections.abc import Sequence
from math import prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cardhall.engines.cards.values import NONE, RANK, SUITS
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import FOUL_FORM, Form, Move, spelled_out, with_amount

AMOUNTS: Final = 48  # the actions for the amounts of one move
CARD_SETS: Final = 300  # the actions for a form that names several cards: enough for any 3 of 13


class Actions:
    """Each form has a block of actions, with one for each combination of its arguments."""

    def __init__(self, setup: Setup) -> None:
        self._seats = setup.seats
        self._cards = {card: place for place, card in enumerate(setup.pack)}
        self._ranks = sorted({RANK[card] for card in setup.pack})
        self._sizes = {
            "CARD": len(self._cards),
            "CARDS": CARD_SETS,
            "SUIT": len(SUITS),
            "RANK": len(self._ranks),
            "SEAT": setup.seats,
            "N": AMOUNTS,
        }
        self._blocks: list[tuple[Form, int, list[str]]] = []  # each form, its first action and its slots
        self.size = 0
        for form in setup.game.moves:
            if form is not FOUL_FORM:
                slots = [word for word in form.pattern.split() if word in self._sizes]
                self._blocks.append((form, self.size, slots))
                self.size += prod(self._sizes[slot] for slot in slots)

    def moves(self, seat: int, choices: Sequence[Move]) -> dict[int, Move]:
        """The move that each legal action stands for."""
        kin: dict[int, list[Move]] = {}  # choices that differ only in their amount, by their first action
        card_sets: dict[Form, list[tuple[int, ...]]] = {}
        for choice in choices:
            form, first, slots = self._block_of(choice)
            number = 0
            for slot in slots:
                place = self._place(slot, choice, seat, card_sets.setdefault(form, []))
                number = number * self._sizes[slot] + place
            if "CARDS" not in slots or card_sets[form].index(choice.cards) < CARD_SETS:
                kin.setdefault(first + number, []).append(choice)
        return {first + step: move for first in kin for step, move in enumerate(_spread(kin[first]))}

    def mask(self, moves: dict[int, Move]) -> NDArray[np.int8]:
        mask = np.zeros(self.size, np.int8)
        mask[list(moves)] = 1
        return mask

    def _block_of(self, choice: Move) -> tuple[Form, int, list[str]]:
        filled = {
            "CARD": len(choice.cards) == 1,
            "CARDS": bool(choice.cards),
            "SUIT": choice.suit != NONE,
            "RANK": choice.rank != NONE,
            "SEAT": choice.seat != NONE,
            "N": choice.amount != NONE,
        }
        arguments = sum(filled.values()) - filled["CARD"]
        return next(
            (form, first, slots)
            for form, first, slots in self._blocks
            if form.fits(choice) and len(slots) == arguments and all(filled[slot] for slot in slots)
        )

    def _place(self, slot: str, choice: Move, seat: int, card_sets: list[tuple[int, ...]]) -> int:
        match slot:
            case "CARD":
                return self._cards[choice.card]
            case "CARDS":
                if choice.cards not in card_sets:
                    card_sets.append(choice.cards)
                return card_sets.index(choice.cards)
            case "SUIT":
                return choice.suit
            case "RANK":
                return self._ranks.index(choice.rank)
            case "SEAT":
                return (choice.seat - seat) % self._seats
        return 0  # the amounts follow on from here


def _spread(choices: list[Move]) -> list[Move]:
    """A move for each amount, from the least; or, of too many, evenly spaced ones with both ends."""
    first = choices[0]
    if first.amount == NONE:
        return choices
    amounts: Sequence[int] = (
        range(first.amount, first.upto + 1)
        if len(choices) == 1 and first.upto != NONE
        else sorted({move.amount for move in spelled_out(choices)})
    )
    if len(amounts) > AMOUNTS:
        amounts = [amounts[step * (len(amounts) - 1) // (AMOUNTS - 1)] for step in range(AMOUNTS)]
    return [with_amount(first, amount) for amount in amounts]


def move_of(action: object, moves: dict[int, Move]) -> Move:
    """Raises ValueError unless the action is a legal one."""
    if not isinstance(action, int | np.integer) or int(action) not in moves:
        raise ValueError(f"{action!r} is not a legal action now; the mask allows {sorted(moves)}")
    return moves[int(action)]
