"""The greedy player of Fortuna: which hands can win every trick or none, and how to play for and against."""

from functools import cache
from typing import Final

from cardhall.engines.cards.masks import BIT, SUIT_MASKS
from cardhall.engines.cards.values import (
    CARD_SLOTS,
    NONE,
    PACK_32,
    RANK,
    RANKS_32,
    SUIT,
    by_rank,
    least_costly,
    total,
)
from cardhall.engines.games.tricks.fortuna_rules import FortunaRules
from cardhall.engines.games.tricks.greedy import GreedyPlayer

JOKER_STRENGTH: Final = 20
TRUMP_STRENGTHS: Final = (10, 8, 7, 6, 6, 6, 6)  # from the top rank down, without the jokers' rank
PLAIN_STRENGTHS: Final = (6, 2, 1, 0, 0, 0, 0)
GAP_RISKS: Final = (0, 2, 6, 9, 11, 12, 12)
TRUMP_RISK: Final = 3
JOKER_RISK: Final = 30

# By the number of cards held.
STRENGTH_FOR_ALL: Final = {10: 86, 8: 84, 6: 72}
STRENGTH_ON_TOP_BASE: Final = {10: 114, 8: 104, 6: 90}  # with no second round to save a loser (F8)
STRENGTH_TO_KEEP: Final = 104  # to do without the talon
RISK_FOR_NONE: Final = {10: 16, 8: 8, 6: 1}


@cache
def strengths(shown: int) -> tuple[int, ...]:
    """By card: what it does towards winning every trick."""
    ranks = [rank for rank in RANKS_32 if rank != RANK[shown]]
    table = [JOKER_STRENGTH] * CARD_SLOTS
    for card in PACK_32:
        if RANK[card] in ranks:
            by_place = TRUMP_STRENGTHS if SUIT[card] == SUIT[shown] else PLAIN_STRENGTHS
            table[card] = by_place[ranks.index(RANK[card])]
    return tuple(table)


@cache
def heights(shown: int) -> tuple[int, ...]:
    """By card: how many of its suit are lower, the joker aside."""
    ranks = [rank for rank in RANKS_32[::-1] if rank != RANK[shown]]
    return by_rank({rank: height for height, rank in enumerate(ranks)})


def risk_of(hand: tuple[int, ...], shown: int) -> int:
    """Against losing every trick. The card shown is led, and falls to a later joker."""
    risk, lengths, height = 0, [0, 0, 0, 0], heights(shown)
    for card in hand:  # each suit from its lowest card up
        suit = SUIT[card]
        if RANK[card] == RANK[shown]:
            risk += JOKER_RISK if card != shown else 0
            continue
        gap = height[card] - 2 * lengths[suit]  # the 7, 9 and jack can duck any card
        risk += GAP_RISKS[gap] if gap > 0 else 0
        risk += TRUMP_RISK + height[card] if suit == SUIT[shown] else 0
        lengths[suit] += 1
    return risk


def jokers_in(hand: tuple[int, ...], shown: int) -> int:
    return len([card for card in hand if RANK[card] == RANK[shown]])


def strength_needed(deal: FortunaRules) -> int:
    """By the seat to act, to play for every trick."""
    return (STRENGTH_FOR_ALL if deal.may_go_on(deal.to_act) else STRENGTH_ON_TOP_BASE)[deal.size]


def can_win_all(deal: FortunaRules, strength: int, jokers: int) -> bool:
    """A missing joker takes the first trick from the middle seat, if the dealer has it."""
    in_the_middle = deal.to_act not in (deal.forehand, deal.dealer)
    return strength >= strength_needed(deal) and jokers >= (4 if in_the_middle else 3)


def best_for_all(hand: tuple[int, ...]) -> tuple[int, int]:
    """The greatest strength, and the card to show for it."""
    return max([(total(strengths(card), hand), card) for card in hand])


def best_for_none(hand: tuple[int, ...]) -> tuple[int, int]:
    """The least risk, and the card to show for it."""
    return min([(risk_of(hand, card), card) for card in hand])


def card_to_show(deal: FortunaRules) -> int:
    """NONE if the hand is good for neither aim. Only forehand can get rid of a joker."""
    hand = deal.hand(deal.to_act)
    strength, card = best_for_all(hand)
    if can_win_all(deal, strength, jokers_in(hand, card)):
        return card
    if deal.to_act == deal.forehand:
        risk, card = best_for_none(hand)
        if risk <= RISK_FOR_NONE[len(hand)]:
            return card
    return NONE


def worth_a_call(deal: FortunaRules, fortuna: int) -> bool:
    hand = deal.hand(deal.to_act)
    return can_win_all(deal, total(strengths(fortuna), hand) + JOKER_STRENGTH, jokers_in(hand, fortuna) + 1)


def needs_talon(deal: FortunaRules) -> bool:
    return total(strengths(deal.shown), deal.hand(deal.soloist)) < max(
        STRENGTH_TO_KEEP, strength_needed(deal)
    )


def plans_to_lose(deal: FortunaRules) -> bool:
    """The soloist's aim before the first trick, by the soloist's own hand."""
    hand = deal.hand(deal.soloist)
    if deal.soloist != deal.forehand or deal.called:
        return False
    return jokers_in(hand, deal.shown) < 3


def riskiest(hand: tuple[int, ...], cards: list[int], shown: int) -> int:
    """The card without which the hand is safest. Of equals, a high one."""
    cards = [card for card in cards if card != shown] or cards
    risks = [
        8 * risk_of(tuple([kept for kept in hand if kept != card]), shown) - heights(shown)[card]
        for card in cards
    ]
    return least_costly(cards, risks)


def card_to_part_with(deal: FortunaRules, cards: list[int]) -> int:
    if deal.soloist == NONE:  # F4: keep what the likelier contract needs
        hand = deal.hand(deal.to_act)
        shown = best_for_all(hand)[1]
        if deal.to_act == deal.forehand and jokers_in(hand, shown) < 3:
            return riskiest(hand, cards, best_for_none(hand)[1])
    elif plans_to_lose(deal):
        return riskiest(deal.hand(deal.to_act), cards, deal.shown)
    else:
        shown = deal.shown
    suits = [SUIT[card] for card in cards]
    return min([(strengths(shown)[card], suits.count(SUIT[card]), RANK[card], card) for card in cards])[3]


def aim_is_to_lose(deal: FortunaRules) -> bool:
    """As far as the seat to act can tell. The opponents fight for the first trick."""
    if any(deal.tricks):
        return not deal.wins_all
    if deal.to_act != deal.soloist:
        return False
    trick = deal.felt[deal.trick]
    if trick and deal.leader == deal.soloist:  # a lone joker was led to lose
        return trick[0] in deal.free and deal.free.isdisjoint(deal.hand(deal.soloist)) and len(trick) == 3
    return plans_to_lose(deal)


def card_to_go_on_with(deal: FortunaRules, cards: list[int]) -> int:
    """F8. NONE to stop."""
    if not cards or aim_is_to_lose(deal) or deal.soloist not in (deal.to_act, deal.winning()):
        return NONE
    return surest(GreedyPlayer(deal), cards)


def surest(player: GreedyPlayer, takers: list[int]) -> int:
    """The weakest card that only a joker can beat, or else the strongest."""
    sure = [card for card in takers if player.is_master(card) or SUIT[card] != player.deal.led]
    sure = [card for card in sure if card not in player.deal.free]
    return player.weakest(sure) if sure else player.strongest(takers)


def lead_to_win(deal: FortunaRules, player: GreedyPlayer, cards: list[int]) -> int:
    jokers = [card for card in cards if card in deal.free]
    suited = [card for card in cards if card not in deal.free]
    jokers_out = len([card for card in deal.free if player.unseen & BIT[card]])
    may_go_on = deal.may_go_on(deal.soloist)
    if not suited or (jokers_out >= 2 and len(jokers) >= 2 and may_go_on):
        return jokers[0]
    if jokers and not jokers_out and not may_go_on:  # they draw the trumps, and force discards
        return jokers[0]
    masters = [card for card in suited if player.is_master(card)]
    trumps = [card for card in suited if SUIT[card] == deal.trumps]
    trumps_out = player.unseen & SUIT_MASKS[deal.trumps] & ~sum([BIT[card] for card in deal.free])
    pool = trumps if trumps and trumps_out else suited
    if jokers_out and may_go_on:  # a master makes the last joker come in the first round, and so does a joker
        safe = [card for card in pool if card in masters]
        if safe or len(jokers) >= 2:
            return player.weakest(safe) if safe else jokers[0]
    covers = [SUIT[card] for card in masters if may_go_on and deal.base_allows(card)]
    covered = [card for card in pool if card not in masters and SUIT[card] in covers]
    if covered:  # a loser goes first, and the master saves the trick in a second round
        return player.weakest(covered)
    winners = [card for card in pool if card in masters]
    return player.weakest(winners) if winners else player.strongest(pool)


def card_to_duck_with(deal: FortunaRules, player: GreedyPlayer, cards: list[int], takers: list[int]) -> int:
    losers = [card for card in cards if card not in takers]
    if deal.to_act != deal.soloist or not losers or SUIT[losers[0]] == deal.led:
        return player.duck(cards)
    return riskiest(player.hand, losers, deal.shown)


def choose_card(deal: FortunaRules, cards: list[int]) -> int:
    player, alone = GreedyPlayer(deal), deal.to_act == deal.soloist
    to_lose, trick = aim_is_to_lose(deal), deal.felt[deal.trick]
    if not trick:
        if alone and to_lose:
            return deal.shown
        return lead_to_win(deal, player, cards) if alone else player.weakest(cards)
    takers = deal.takers(cards, deal.best_card())
    soloist_wins = deal.winning() == deal.soloist
    if to_lose:
        soloist_to_come = (deal.soloist - deal.leader) % deal.seats > len(trick) % deal.seats
        if alone or (soloist_wins and not soloist_to_come):
            return card_to_duck_with(deal, player, cards, takers)
        return player.weakest(cards) if soloist_to_come else player.strongest(cards)
    if not takers or not (alone or soloist_wins):
        return player.weakest(cards)
    return surest(player, takers) if alone else player.weakest(takers)
