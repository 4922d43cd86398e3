"""Numbers a game's moves, from the forms in which they are written."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardhall.client.pettingzoo.observations import Observer
from cardhall.engines.cards.values import NONE, RANK, SUITS
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import FOUL_FORM, Form, Move, form_of, spelled_out, with_amount

AMOUNTS: Final = 48  # the actions for the amounts of one move
CARD_SETS: Final = 300  # the actions for a form that names several cards: enough for any 3 of 13

CardSet = tuple[tuple[int, ...], tuple[int, ...]]  # a move's cards and its targets


class Pick(NamedTuple):
    """One card of a move that is still being built."""

    card: int
    is_target: bool


class Actions:
    """Each form has a block of actions, with one for each combination of its arguments.

    With `pick_cards`, a move of several cards takes an action for each card, and then one of its form's.
    """

    def __init__(self, setup: Setup, pick_cards: bool = False) -> None:
        self._seats = setup.seats
        self._forms = setup.game.moves
        self._cards = {card: place for place, card in enumerate(dict.fromkeys(setup.pack))}
        self._ranks = sorted({RANK[card] for card in setup.pack})
        self._sizes = {
            "CARD": len(self._cards),
            "CARDS": CARD_SETS,
            "SUIT": len(SUITS),
            "RANK": len(self._ranks),
            "SEAT": setup.seats,
            "N": AMOUNTS,
        }
        self._picked_forms = [form for form in self._forms if pick_cards and _has_several_cards(form)]
        self._blocks: dict[Form, tuple[int, list[str]]] = {}  # by form: its first action and its slots
        self.size = 0
        for form in self._forms:
            if form is not FOUL_FORM:
                slots = list(form.slots.values())
                if _has_several_cards(form):
                    slots = [slot for slot in slots if slot not in ("CARD", "CARDS")]
                    slots = slots if pick_cards else ["CARDS", *slots]
                self._blocks[form] = (self.size, slots)
                self.size += prod(self._sizes[slot] for slot in slots)
        picks = [Pick(card, is_target) for is_target in (False, True) for card in self._cards]
        self._picks = (
            {pick: action for action, pick in enumerate(picks, self.size)} if self._picked_forms else {}
        )
        self.size += len(self._picks)

    def moves(
        self, seat: int, choices: Sequence[Move], picked: Sequence[Pick] = ()
    ) -> dict[int, Move | Pick]:
        """What each legal action stands for."""
        picks: dict[int, Move | Pick] = {}
        ready: list[Move] = []
        for choice in choices:
            needed = self.picks_of(choice)
            if not Counter(picked) - Counter(needed):
                missing = Counter(needed) - Counter(picked)
                picks |= {self._picks[pick]: pick for pick in missing}
                ready += [] if missing else [choice]
        in_order = [choice for choice in ready if self.picks_of(choice) == sorted(picked, key=_is_target)]
        return self._whole_moves(seat, ready) | self._whole_moves(seat, in_order if picked else []) | picks

    def picks_of(self, move: Move) -> list[Pick]:
        """Those that must come before the move's own action."""
        if not self._picked_forms or form_of(move, self._forms) not in self._picked_forms:
            return []
        return [Pick(card, False) for card in move.cards] + [Pick(card, True) for card in move.targets]

    def _whole_moves(self, seat: int, choices: Sequence[Move]) -> dict[int, Move]:
        kin: dict[int, list[Move]] = {}  # choices that differ only in their amount, by their first action
        card_sets: dict[Form, list[CardSet]] = {}
        for choice in choices:
            form = form_of(choice, self._forms)
            first, slots = self._blocks[form]
            places = [self._place(slot, choice, seat, card_sets.setdefault(form, [])) for slot in slots]
            if slots[:1] != ["CARDS"] or places[0] < CARD_SETS:
                number = 0
                for slot, place in zip(slots, places, strict=True):
                    number = number * self._sizes[slot] + place
                kin.setdefault(first + number, []).append(choice)
        return {first + step: move for first in kin for step, move in enumerate(_spread(kin[first]))}

    def observation(
        self, observer: Observer, moves: Iterable[int], picked: Sequence[Pick]
    ) -> dict[str, NDArray[Any]]:
        """What the observer knows, with any picks so far, and the mask of these actions."""
        mask = np.zeros(self.size, np.int8)
        mask[list(moves)] = 1
        picks = [picked.count(pick) / observer.copies for pick in self._picks]
        return {
            "observation": np.concatenate([observer.vector(), picks], dtype=np.float32),
            "action_mask": mask,
        }

    def _place(self, slot: str, choice: Move, seat: int, card_sets: list[CardSet]) -> int:
        match slot:
            case "CARD":
                return self._cards[choice.card]
            case "CARDS":
                if (choice.cards, choice.targets) not in card_sets:
                    card_sets.append((choice.cards, choice.targets))
                return card_sets.index((choice.cards, choice.targets))
            case "SUIT":
                return choice.suit
            case "RANK":
                return self._ranks.index(choice.rank)
            case "SEAT":
                return (choice.seat - seat) % self._seats
        return 0  # the amounts follow on from here


def _has_several_cards(form: Form) -> bool:
    return "targets" in form.slots or form.slots.get("cards") == "CARDS"


def _is_target(pick: Pick) -> bool:
    return pick.is_target


def _spread(choices: list[Move]) -> list[Move]:
    """A move for each amount, from the least; or, of too many, evenly spaced ones with both ends."""
    first = choices[0]
    if first.amount == NONE:
        return [first]
    amounts: Sequence[int] = (
        range(first.amount, first.upto + 1)
        if len(choices) == 1 and first.upto != NONE
        else sorted({move.amount for move in spelled_out(choices)})
    )
    if len(amounts) > AMOUNTS:
        amounts = [amounts[step * (len(amounts) - 1) // (AMOUNTS - 1)] for step in range(AMOUNTS)]
    return [with_amount(first, amount) for amount in amounts]


def move_of(action: object, moves: dict[int, Move | Pick]) -> Move | Pick:
    """Raises ValueError unless the action is a legal one."""
    if not isinstance(action, int | np.integer) or int(action) not in moves:
        raise ValueError(f"{action!r} is not a legal action now; the mask allows {sorted(moves)}")
    return moves[int(action)]
