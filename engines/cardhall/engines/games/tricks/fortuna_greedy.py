"""The greedy player of Fortuna: which hands can win every trick or none, and how to play for and against."""

from functools import cache
from typing import Final

from cardhall.engines.cards.masks import BIT, SUIT_MASKS
from cardhall.engines.cards.values import (
    ACE,
    CARD_SLOTS,
    JACK,
    KING,
    NONE,
    PACK_32,
    QUEEN,
    RANK,
    RANKS_32,
    SUIT,
    total,
)
from cardhall.engines.games.tricks.fortuna_rules import FortunaRules
from cardhall.engines.games.tricks.greedy import GreedyPlayer

JOKER_STRENGTH: Final = 20
TRUMP_STRENGTHS: Final = (10, 8, 7, 6, 6, 6, 6)  # from the top rank down, without the jokers' rank
PLAIN_STRENGTHS: Final = (6, 2, 1, 0, 0, 0, 0)
RISKS: Final = {ACE: 7, KING: 6, QUEEN: 5, JACK: 3, 10: 2, 9: 1, 8: 0, 7: 0}
TRUMP_RISK: Final = 5
JOKER_RISK: Final = 30

# By the number of cards held.
STRENGTH_FOR_ALL: Final = {10: 95, 8: 90, 6: 82}
STRENGTH_ON_TOP_BASE: Final = {10: 128, 8: 110, 6: 94}  # with no second round to save a loser (F8)
STRENGTH_TO_KEEP: Final = 104  # to do without the talon
RISK_FOR_NONE: Final = {10: 21, 8: 12, 6: 4}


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
def risks(shown: int) -> tuple[int, ...]:
    """By card: what it does against losing every trick. The card shown is led, and falls to a later joker."""
    table = [0] * CARD_SLOTS
    for card in PACK_32:
        if RANK[card] != RANK[shown]:
            table[card] = RISKS[RANK[card]] + (TRUMP_RISK if SUIT[card] == SUIT[shown] else 0)
        elif card != shown:
            table[card] = JOKER_RISK
    return tuple(table)


def strength_needed(deal: FortunaRules) -> int:
    """By the seat to act, to play for every trick."""
    return (STRENGTH_FOR_ALL if deal.may_go_on(deal.to_act) else STRENGTH_ON_TOP_BASE)[deal.size]


def best_for_all(hand: tuple[int, ...]) -> tuple[int, int]:
    """The greatest strength, and the card to show for it."""
    return max([(total(strengths(card), hand), card) for card in hand])


def best_for_none(hand: tuple[int, ...]) -> tuple[int, int]:
    """The least risk, and the card to show for it."""
    return min([(total(risks(card), hand), card) for card in hand])


def card_to_show(deal: FortunaRules) -> int:
    """NONE if the hand is good for neither aim. Only forehand can get rid of a joker."""
    hand = deal.hand(deal.to_act)
    strength, card = best_for_all(hand)
    if strength >= strength_needed(deal):
        return card
    if deal.to_act == deal.forehand:
        risk, card = best_for_none(hand)
        if risk <= RISK_FOR_NONE[len(hand)]:
            return card
    return NONE


def worth_a_call(deal: FortunaRules, fortuna: int) -> bool:
    return total(strengths(fortuna), deal.hand(deal.to_act)) + JOKER_STRENGTH >= strength_needed(deal)


def needs_talon(deal: FortunaRules) -> bool:
    return total(strengths(deal.shown), deal.hand(deal.soloist)) < max(
        STRENGTH_TO_KEEP, strength_needed(deal)
    )


def plans_to_lose(deal: FortunaRules) -> bool:
    """The soloist's aim before the first trick, by the soloist's own hand."""
    hand = deal.hand(deal.soloist)
    if deal.soloist != deal.forehand or deal.called:
        return False
    return total(strengths(deal.shown), hand) < STRENGTH_FOR_ALL[deal.size] - JOKER_STRENGTH // 2


def card_to_part_with(deal: FortunaRules, cards: list[int]) -> int:
    if deal.soloist == NONE:  # F4: keep what the likelier contract needs
        hand = deal.hand(deal.to_act)
        strength, shown = best_for_all(hand)
        if deal.to_act == deal.forehand and strength < strength_needed(deal) - JOKER_STRENGTH // 2:
            return max(cards, key=risks(best_for_none(hand)[1]).__getitem__)
    elif plans_to_lose(deal):
        return max(cards, key=risks(deal.shown).__getitem__)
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
    covers = [SUIT[card] for card in masters if may_go_on and deal.base_allows(card)]
    covered = [card for card in pool if card not in masters and SUIT[card] in covers]
    if covered:  # a loser goes first, and the master saves the trick in a second round
        return player.weakest(covered)
    winners = [card for card in pool if card in masters]
    return player.weakest(winners) if winners else player.strongest(pool)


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
            return player.duck(cards)
        return player.weakest(cards) if soloist_to_come else player.strongest(cards)
    if not takers or not (alone or soloist_wins):
        return player.weakest(cards)
    return surest(player, takers) if alone else player.weakest(takers)
