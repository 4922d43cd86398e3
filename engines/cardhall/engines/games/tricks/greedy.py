"""The greedy play of plain tricks. It reads the mover's hand, the trick, and what has been played."""

from functools import cache
from typing import Final

from cardhall.engines.cards.masks import BIT, mask_of
from cardhall.engines.cards.values import ALL_CARDS, CARD_SLOTS, JOKERS, NONE, RANK, least_costly
from cardhall.engines.games.tricks.rules import TrickRules, strength_in
from cardhall.engines.games.tricks.suits import PRINTED, Suits
from cardhall.engines.rules.moves import PASS, Move, with_amount

TRUMP_POWER: Final = 30  # above any height
FREE_POWER: Final = 60
A_POINT: Final = 100  # above any power


class CardOrder:
    """What follows from a deal's ranks and trumps. `powers` says how much each card is worth keeping."""

    def __init__(self, heights: tuple[int, ...], trumps: int, free: frozenset[int], suits: Suits) -> None:
        self.powers: tuple[int, ...] = tuple(
            [
                FREE_POWER
                if card in free
                else heights[card] + (TRUMP_POWER if suits.of[card] == trumps else 0)
                for card in range(min(CARD_SLOTS, len(heights)))
            ]
        )
        suited = [card for card in ALL_CARDS if card < len(heights) and card not in free]
        suited.sort(key=lambda card: -heights[card])
        self.from_the_top = [
            [card for card in suited if suits.of[card] == suit] for suit in range(JOKERS + 1)
        ]
        self.above = [0] * CARD_SLOTS  # by card: the mask of the higher cards of its suit
        for cards in self.from_the_top:
            for place, card in enumerate(cards):
                self.above[card] = mask_of(tuple(cards[:place]))

    def highest(self, suit: int, among: int) -> int:
        for card in self.from_the_top[suit]:
            if among & BIT[card]:
                return card
        return NONE


_order_of: Final = cache(CardOrder)


class _RecentOrder:
    """A search asks for one order again and again, and hashing its ranks would take a fifth of a move."""

    def __init__(self, heights: tuple[int, ...], trumps: int, free: frozenset[int], suits: Suits) -> None:
        self.heights, self.trumps, self.free, self.suits = heights, trumps, free, suits
        self.order: CardOrder = _order_of(heights, trumps, free, suits)


_recent: Final = [_RecentOrder(RANK, NONE, frozenset(), PRINTED)]


def order_in(deal: TrickRules) -> CardOrder:
    last = _recent[0]
    same_cards = last.heights is deal.heights and last.free is deal.free and last.suits is deal._suits
    if not same_cards or last.trumps != deal.trumps:
        last = _recent[0] = _RecentOrder(deal.heights, deal.trumps, deal.free, deal._suits)
    return last.order


class GreedyPlayer:
    """What the seat to act knows, and its choice among the cards that it may play."""

    def __init__(self, deal: TrickRules) -> None:
        self.deal = deal
        self.hand = deal.felt.cards[deal.hands[deal.to_act]]
        self.order = order_in(deal)
        self.suits, self.suit_masks = deal._suits.of, deal._suits.masks
        self.powers = self.order.powers
        self.trick = deal.felt.cards[deal.trick]
        self.side = deal.allies(deal.to_act)
        self._unseen = NONE

    @property
    def unseen(self) -> int:
        """The mask of the cards that the others may hold. Many choices do without it."""
        if self._unseen == NONE:
            self._unseen = self.deal.unplayed & ~mask_of(self.hand)
        return self._unseen

    def choose(self, cards: list[int]) -> int:
        if self.deal.avoids_tricks():
            return self.duck(cards)
        return self.follow(cards) if self.deal.led != NONE else self.lead(cards)

    def is_master(self, card: int) -> bool:
        return not self.order.above[card] & self.unseen and card not in self.deal.free

    def opponents_to_come(self) -> list[int]:
        seating = self.deal._seating
        order, end = seating.orders[self.deal.to_act], seating.size - len(self.trick) % seating.size
        return [order[place] for place in range(1, end) if order[place] not in self.side]

    def is_void(self, seat: int, suit: int) -> bool:
        """Whether the seat has shown that it lacks the suit, or next to none of it is left."""
        if self.deal.voids[seat] >> suit & 1:
            return True
        return (self.unseen & self.suit_masks[suit]).bit_count() < max(1, self.deal.seats - 2)

    def strength_to_fear(self) -> int:
        """The strength of the best card that an opponent is likely to add to this trick."""
        deal, feared = self.deal, NONE
        for seat in self.opponents_to_come():
            suits = [deal.led, deal.trumps] if self.is_void(seat, deal.led) else [deal.led]
            for suit in suits:
                if suit != NONE and not deal.voids[seat] >> suit & 1:
                    card = self.order.highest(suit, self.unseen)
                    if card != NONE:
                        feared = max(feared, strength_in(deal, card))
        return feared

    def may_be_trumped(self, suit: int, opponents: list[int]) -> bool:
        trumps = self.deal.trumps_against(suit)
        if trumps in (NONE, suit) or not self.unseen & self.suit_masks[trumps]:
            return False
        return any(self.is_void(seat, suit) and not self.deal.voids[seat] >> trumps & 1 for seat in opponents)

    def suit_lengths(self) -> list[int]:
        lengths = [0] * (JOKERS + 1)
        for card in self.hand:
            lengths[self.suits[card]] += 1
        return lengths

    def weakest(self, cards: list[int]) -> int:
        return least_costly(cards, [self.powers[card] for card in cards])

    def strongest(self, cards: list[int]) -> int:
        return least_costly(cards, [-self.powers[card] for card in cards])

    def cheapest(self, cards: list[int]) -> int:
        """The card for a trick that is lost."""
        worths, powers = self.deal.worths, self.powers
        return least_costly(cards, [A_POINT * worths[card] + powers[card] for card in cards])

    def richest(self, cards: list[int]) -> int:
        """The card for a trick that is won. A master trump will bring its points home in any case."""
        worths, powers, trumps = self.deal.worths, self.powers, self.deal.trumps
        costs = [
            powers[card] - (0 if self.suits[card] == trumps and self.is_master(card) else 12 * worths[card])
            for card in cards
        ]
        return least_costly(cards, costs)

    def lead(self, cards: list[int]) -> int:
        """Draw trumps from strength, cash the masters, or else lead low from length."""
        deal, opponents = self.deal, self.opponents_to_come()
        lengths = self.suit_lengths()
        above, unseen = self.order.above, self.unseen
        masters = [card for card in cards if not above[card] & unseen and card not in deal.free]
        top_trumps = [card for card in masters if self.suits[card] == deal.trumps]
        if top_trumps and any(not deal.voids[seat] >> deal.trumps & 1 for seat in opponents):
            outstanding = (self.unseen & self.suit_masks[deal.trumps]).bit_count()
            if 0 < outstanding < lengths[deal.trumps] * (deal.seats - 1):
                return self.weakest(top_trumps)
        safe = [
            card
            for card in masters
            if self.suits[card] != deal.trumps and not self.may_be_trumped(self.suits[card], opponents)
        ]
        if safe:
            return self.richest(safe)
        worths, powers = deal.worths, self.powers
        costs = [A_POINT * worths[card] + powers[card] - 2 * lengths[self.suits[card]] for card in cards]
        card = least_costly(cards, costs)
        return self.weakest(top_trumps) if top_trumps and worths[card] > 0 else card

    def follow(self, cards: list[int]) -> int:
        deal = self.deal
        best = deal.best_card()
        seating = deal._seating
        ours = seating.orders[deal.leader][self.trick.index(best) % seating.size] in self.side
        takers = deal.takers(cards, best)
        if not takers and not ours:
            return self.cheapest(cards)
        feared = self.strength_to_fear()
        if ours and strength_in(deal, best) >= feared:
            return self.richest(cards)
        sure = [card for card in takers if strength_in(deal, card) >= feared]
        if sure:
            return self.richest(sure)
        cheapest = self.cheapest(cards)
        spare = [card for card in takers if deal.worths[card] <= deal.worths[cheapest]]
        return self.weakest(spare) if spare and not ours else cheapest

    def most_dangerous(self, cards: list[int]) -> int:
        worths, powers = self.deal.worths, self.powers
        falling = cards.copy()
        falling.reverse()
        return least_costly(falling, [2 * worths[card] - powers[card] for card in falling])

    def duck(self, cards: list[int]) -> int:
        """Lose the trick with the most dangerous card that does so."""
        deal, worths, powers = self.deal, self.deal.worths, self.powers
        if deal.led == NONE:
            risks = [A_POINT * self.is_master(card) + powers[card] - worths[card] for card in cards]
            return least_costly(cards, risks)
        takers = deal.takers(cards, deal.best_card())
        losers = [card for card in cards if card not in takers]
        last = not self.opponents_to_come()
        if last and deal.winning() in self.side:
            return self.most_dangerous(cards)
        if losers:
            return self.most_dangerous(losers)
        sign = -1 if last else 1  # a trick that is ours anyway may as well cost a high card
        return least_costly(cards, [sign * powers[card] - A_POINT * worths[card] for card in cards])

    def lay_away(self, cards: list[int], counts_for_us: bool = False) -> int:
        """Shorten a side suit that has no master, and keep the trumps."""
        if self.deal.avoids_tricks():
            return self.most_dangerous(cards)
        lengths = self.suit_lengths()
        masters = [card for card in self.hand if self.is_master(card)]
        guarded = [self.suits[card] for card in masters]
        costs: list[int] = []
        for card in cards:
            suit = self.suits[card]
            cost = self.powers[card] + 4 * lengths[suit] + (8 if suit in guarded else 0)
            cost += A_POINT if suit == self.deal.trumps or card in masters else 0
            costs.append(cost + (-5 if counts_for_us else 5) * self.deal.worths[card])
        return least_costly(cards, costs)


def cautious_move(deal: TrickRules, moves: list[Move]) -> Move:
    """For moves of unknown meaning: pass, or part with the card least wanted, or name the least amount."""
    if PASS in moves:
        return PASS
    hand = deal.hand(deal.to_act)
    by_card = {move.card: move for move in moves if move.cards and move.card in hand}
    move = by_card[GreedyPlayer(deal).lay_away(sorted(by_card))] if by_card else moves[0]
    return with_amount(move, move.amount)
