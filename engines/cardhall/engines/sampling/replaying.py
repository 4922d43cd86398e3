"""Plays a guessed past by the real rules, and keeps the deal if the viewer would have seen the same."""

from collections.abc import Sequence
from enum import Enum
from random import Random
from typing import Final, NamedTuple, cast

from cardhall.engines.cards.values import NONE
from cardhall.engines.match import begin_deal
from cardhall.engines.packs import Shuffle
from cardhall.engines.rules.deal import Deal, choices_of
from cardhall.engines.rules.events import (
    Acted,
    Asked,
    DealBegan,
    Event,
    Lacks,
    Moved,
    Shown,
    Totals,
    as_seen,
    reveals_in,
)
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, is_among, with_amount
from cardhall.engines.rules.zones import EVERYONE
from cardhall.engines.sampling.rewinding import GuessedPast

STRANGER: Final = EVERYONE.bit_length()  # a viewer who is in no mask, and so is shown no card


# Another seat's open move, and the different one that greedy would have made with the guessed cards.
Surprises = list[tuple[Move, Move]]


class Checks(Enum):
    """What a replay must match."""

    ALL = "the events, and that each move was legal"
    EVENTS = "the events"
    TURNS = "whose turn it was, and the last question"


class _Turn(NamedTuple):
    """A move with its effects, and the question that followed."""

    acted: Acted | None  # None for the start of the deal
    effects: list[Event]
    start: int  # the place of the first of them
    asked: Asked


class _GuessedPacks:
    """The packs of the past, and after them random ones that every copy of the deal shares."""

    def __init__(self, pack: tuple[int, ...], past: list[tuple[int, ...]], seed: int) -> None:
        self._pack = pack
        self._packs = past
        self._seed = seed

    def next_pack(self, shuffle: Shuffle) -> tuple[int, ...]:
        while len(self._packs) <= shuffle.in_deal:
            self._packs.append(
                tuple(Random(self._seed + len(self._packs)).sample(self._pack, len(self._pack)))
            )
        return self._packs[shuffle.in_deal]


class Replayer:
    """Tests a guessed past against one deal's events, from its DealBegan to an Asked."""

    def __init__(self, setup: Setup, events: Sequence[Event]) -> None:
        self._setup = setup
        self._standing = cast(DealBegan, events[0]).standing
        self._turns: list[_Turn] = []
        acted: Acted | None = None
        effects: list[Event] = []
        revealed = reveals_in(events) if any(form.secret for form in setup.game.moves) else {}
        for place, event in enumerate(events):
            if isinstance(event, Acted):
                acted = Acted(event.seat, revealed[place], EVERYONE) if place in revealed else event
            elif isinstance(event, Asked):
                self._turns.append(_Turn(acted, effects, place - len(effects), event))
                effects = []
            else:
                effects.append(event)

    def replay(
        self, past: GuessedPast, rng: Random, checks: Checks, surprises: Surprises | None, cards_too: bool
    ) -> Deal | None:
        """Without `cards_too`, a move that names a card is never a surprise."""
        written: list[Event] = []
        packs = _GuessedPacks(self._setup.pack, past.packs, rng.getrandbits(48))
        compares = checks is not Checks.TURNS
        felt = Felt(self._setup.layout, past.opening, packs.next_pack, written if compares else None)
        deal = begin_deal(self._setup, self._standing, felt)
        own_turn = False
        for turn in self._turns:
            acted = turn.acted
            if acted is not None:
                move, hidden = acted.move, acted.seen_by != EVERYONE and not acted.move.cards and not own_turn
                if hidden:
                    move = _in_full(acted, _cards_moved(turn, past, acted.secret), deal.legal(), rng)
                if checks is Checks.ALL and not is_among(move, deal.legal()):
                    return None
                if surprises is not None and not own_turn and not hidden and (cards_too or not move.cards):
                    expected = deal.greedy()
                    if expected != move:
                        surprises.append((move, expected))
                written.clear()
                deal.apply(move)
            if deal.to_act != turn.asked.seat:
                return None
            if compares and not (self._look_alike(turn.effects, written) and _asks_alike(turn.asked, deal)):
                return None
            own_turn = bool(turn.asked.choices)
        felt.events = None
        return deal if compares or _asks_alike(self._turns[-1].asked, deal) else None

    def _look_alike(self, seen: list[Event], written: list[Event]) -> bool:
        if seen == written:
            return True
        return len(seen) == len(written) and all(
            self._looks_like(one, other) for one, other in zip(seen, written, strict=True)
        )

    def _looks_like(self, seen: Event, written: Event) -> bool:
        """An event says who saw it, so no viewer need be named. The network cuts facts down to the pack."""
        if type(seen) is not type(written):
            return False
        if seen == written or seen == as_seen(written, STRANGER):
            return True
        pack = self._setup.pack
        if isinstance(seen, Lacks) and isinstance(written, Lacks):
            return seen.zone == written.zone and (seen.cards ^ written.cards).isdisjoint(pack)
        if isinstance(seen, Totals) and isinstance(written, Totals):
            same_values = all(seen.values[card] == written.values[card] for card in pack)
            return same_values and seen.zones == written.zones and seen.totals == written.totals
        return False


def _asks_alike(asked: Asked, deal: Deal) -> bool:
    return deal.prompt() == asked.prompt and (not asked.choices or choices_of(deal) == asked.choices)


def _cards_moved(turn: _Turn, past: GuessedPast, seen_too: bool) -> list[int]:
    return [
        card
        for place, event in enumerate(turn.effects, turn.start)
        if isinstance(event, (Moved, Shown)) and (seen_too or not event.cards)
        for card in event.cards or past.hidden[place]
    ]


def _in_full(acted: Acted, moved: list[int], legal: list[Move], rng: Random) -> Move:
    """A guess at a hidden move. Its cards are the first that it moved, and the rest is left to chance."""
    move = acted.move
    alike = [choice for choice in legal if choice.verb == move.verb and (acted.secret or choice.cards)]
    best: list[Move] = []
    most = 0
    for choice in alike:
        size = len(choice.cards)
        if size and choice.cards[0] in moved and sorted(choice.cards) == sorted(moved[:size]):
            size += len([card for card in choice.targets if card in moved])
            if size > most:
                best, most = [], size
            if size == most:
                best.append(choice)
    if not best and moved and not acted.secret:  # the guessed cards do not allow it
        return move._replace(cards=tuple(moved[:1]))
    best = best or alike or [move]
    choice = best[0] if len(best) == 1 else rng.choice(best)
    if not acted.secret:
        return move._replace(cards=choice.cards, targets=choice.targets, link=choice.link)
    return choice if choice.upto == NONE else with_amount(choice, rng.randint(choice.amount, choice.upto))
