"""For each game that OpenSpiel has too: how its cards, moves and scores correspond."""

from collections.abc import Sequence
from random import Random

import pyspiel

from benchmarks.spiel.twin import Twin
from cardhall.engines.cards.values import ACE, NONE, RANK, RANKS_52, SUIT
from cardhall.engines.rules.moves import Move

ACE_HIGH = RANKS_52[::-1]
ACE_LOW = (ACE, *ACE_HIGH[:-1])


def _against(points: Sequence[int]) -> list[int]:
    """OpenSpiel takes from one side what it gives to the other."""
    return [own - points[seat ^ 1] for seat, own in enumerate(points)]


class Hearts(Twin):
    game_id = "hearts"

    @classmethod
    def varied(cls, seed: str) -> Twin:
        return cls(seed, deal=Random(seed).randrange(4))

    def name(self) -> str:
        return "hearts(qs_breaks_hearts=False)"

    def number(self, card: int) -> int:
        return 4 * ACE_HIGH.index(RANK[card]) + SUIT[card]

    def opening(self) -> list[int]:
        return [self.match.deal.direction % 4, *self.dealt_singly(range(4))]

    def actions(self, move: Move) -> tuple[int, ...]:
        return (self.number(move.card),)

    def returns(self, points: Sequence[int]) -> list[int]:
        return [26 + own for own in points]


class OhHell(Twin):
    game_id = "oh-hell"

    @classmethod
    def varied(cls, seed: str) -> Twin:
        rng = Random(seed)
        seats = rng.randint(3, 7)
        options = {"most_cards": 17, "first_dealer": rng.randrange(seats)}
        return cls(seed, seats, rng.randrange(2 * (51 // seats) - 1), options)

    def name(self) -> str:
        return f"oh_hell(players={self.setup.seats},num_tricks_fixed={self.match.deal.size})"

    def number(self, card: int) -> int:
        return 4 * ACE_HIGH.index(RANK[card]) + (0, 1, 3, 2)[SUIT[card]]

    def opening(self) -> list[int]:
        deal = self.match.deal
        return [deal.size, deal.dealer, *self.dealt_singly(range(deal.seats)), self.drawn(0)[-1]]

    def actions(self, move: Move) -> tuple[int, ...]:
        return (self.number(move.card) if move.cards else 52 + move.amount,)


class Euchre(Twin):
    game_id = "euchre"

    @classmethod
    def varied(cls, seed: str) -> Twin:
        rng = Random(seed)
        return cls(seed, options={"first_dealer": rng.randrange(4), "dealer_may_pass": rng.random() < 0.5})

    def name(self) -> str:
        return f"euchre(stick_the_dealer={not self.setup.flag('dealer_may_pass')})"

    def number(self, card: int) -> int:
        return 4 * (ACE_HIGH.index(RANK[card]) - 7) + SUIT[card]

    def opening(self) -> list[int]:
        deal = self.match.deal
        return [deal.dealer, *self.dealt_singly(deal.in_turn(deal.dealer)), self.drawn(0)[-1]]

    def actions(self, move: Move) -> tuple[int, ...]:
        calls = {"pass": 24, "make": 25 + move.suit, "alone": 29, "together": 30}
        return (self.number(move.card) if move.cards else calls[move.verb],)

    def returns(self, points: Sequence[int]) -> list[int]:
        return _against(points)


class CrazyEights(Twin):
    game_id = "crazy-eights"

    @classmethod
    def varied(cls, seed: str) -> Twin:
        rng = Random(seed)
        seats = rng.randint(2, 7)
        return cls(
            seed, seats, options={"first_dealer": rng.randrange(seats), "most_draws": rng.choice((1, 5, 5))}
        )

    def name(self) -> str:
        draws = self.setup.number("most_draws")
        return f"crazy_eights(players={self.setup.seats},max_draw_cards={draws},max_turns=1000)"

    def number(self, card: int) -> int:
        return 4 * ACE_HIGH.index(RANK[card]) + SUIT[card]

    def opening(self) -> list[int]:
        deal = self.match.deal
        hands = self.dealt_singly(deal.in_turn(deal.forehand))
        return [52 + deal.dealer, *hands, *self.drawn(0)[len(hands) :]]

    def actions(self, move: Move) -> tuple[int, ...]:
        if not move.cards:
            return (52 if move.verb == "draw" else 53,)
        return (self.number(move.card),) if move.suit == NONE else (self.number(move.card), 54 + move.suit)

    def returns(self, points: Sequence[int]) -> list[int]:
        """For a card from 2 to 10 but an eight, OpenSpiel charges its own number for it, plus 2."""
        plain = [
            [card for card in self.hand(seat) if RANK[card] in (2, 3, 4, 5, 6, 7, 9, 10)]
            for seat in range(len(points))
        ]
        excess = [sum(self.number(card) + 2 - RANK[card] for card in cards) for cards in plain]
        return [own - more for own, more in zip(points, excess, strict=True)]


class GinRummy(Twin):
    game_id = "gin-rummy"
    TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
    UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)

    @classmethod
    def varied(cls, seed: str) -> Twin:
        return cls(seed)

    def name(self) -> str:
        return "gin_rummy"

    def number(self, card: int) -> int:
        return 13 * (1, 2, 3, 0)[SUIT[card]] + ACE_LOW.index(RANK[card])

    def opening(self) -> list[int]:
        return self.drawn(0)

    def _asks(self, question: str) -> bool:
        return self.match.deal.question.key == f"gin-rummy.{question}"

    def actions(self, move: Move) -> tuple[int, ...]:
        cards = [self.number(card) for card in move.cards]
        if move.verb == "meld":
            return (self.FIRST_MELD + self.UTILS.meld_to_int(cards),)
        if move.verb == "knock" and not self._asks("must_knock"):
            return (self.KNOCK, *cards)
        if move.verb == "take":
            return (self.KNOCK if self._asks("wall") else self.TAKE,)
        return tuple(cards) or (self.DRAW if move.verb == "draw" else self.PASS,)

    def returns(self, points: Sequence[int]) -> list[int]:
        return _against(points)

    def omission(self, move: Move) -> str:
        """A missed knock counts only if OpenSpiel's own count of the ten cards allows it."""
        first = self.actions(move)[0]
        if first == self.KNOCK and first not in self.state.legal_actions():
            deal = self.match.deal
            eleven = self.hand(deal.to_act) + (() if move.cards else (deal.felt.top(deal.pile),))
            tens = [[self.number(card) for card in eleven if card != out] for out in move.cards or eleven]
            return "a knock" if min(self.UTILS.min_deadwood(ten) for ten in tens) <= 10 else ""
        if move.verb == "add" and first not in self.state.legal_actions():
            return "a third card on a run" if self._distance_from_run(move) > 2 else ""
        return ""

    def _distance_from_run(self, move: Move) -> int:
        """In ranks, from the meld as the knocker laid it."""
        grown = next(cards for cards in self.match.deal.felt.cards if move.targets[0] in cards)
        laid = next(each.cards for each in self.match.moves if each.verb == "meld" and each.card in grown)
        return min(abs(ACE_LOW.index(RANK[card]) - ACE_LOW.index(RANK[move.card])) for card in laid)

    def shared_choices(self) -> list[Move]:
        """OpenSpiel names no meld, and puts a card on a run if it fits one."""
        choices = super().shared_choices()
        adds = [move for move in choices if move.verb == "add"]
        on_runs = {move.card for move in adds if RANK[move.card] != RANK[move.targets[0]]}
        on_sets = [move for move in adds if move.card in on_runs and RANK[move.card] == RANK[move.targets[0]]]
        return [move for move in choices if move not in on_sets]


TWINS: dict[str, type[Twin]] = {
    twin.game_id: twin for twin in (Hearts, OhHell, Euchre, GinRummy, CrazyEights)
}
