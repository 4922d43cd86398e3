"""Baccarat."""

from typing import ClassVar, Final

from cardhall.engines.cards.values import PACK_52, total
from cardhall.engines.games.banking import move_help
from cardhall.engines.games.banking.family import BankingDeal
from cardhall.engines.games.banking.greedy import FAIR_CHANCE, LEAST
from cardhall.engines.games.banking.rules import (
    BANK_FORM,
    BANKING_ZONES,
    CONTINUE,
    CONTINUE_FORM,
    HIT,
    HIT_FORM,
    NEW_BANK,
    RULEBOOK,
    SPENT,
    STAND,
    STAND_FORM,
    Bet,
    BetResult,
    ChipScoring,
    card_values,
)
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Setup
from cardhall.engines.rules.moves import ONLY_PASS, PASS, PASS_FORM, Form, Move, between
from cardhall.engines.rules.options import FIRST_DEALER
from cardhall.engines.rules.sheet import Standing
from cardhall.engines.rules.zones import PACK
from cardhall.engines.text.phrases import Phrase, Sentence

# B6
VALUES: Final = card_values(ace=1)
PLAYERS: Final = 3
BAK: Final = 9
NO_BAK: Final = tuple([points for points in range(2, 31) if points % 10 != BAK])
RETIRE: Final = Move("retire")

SET_BANK: Final = Sentence("baccarat.set_bank", "say what the bank is to hold", "B7")
BET_OWN: Final = Sentence("baccarat.bet_own", "make the first bet on {seat}'s hand", "B8")
BET_OTHER: Final = Sentence("baccarat.bet_other", "bet on {seat}'s hand, or pass", "B8").without(
    "bet", ONLY_PASS
)
DRAW: Final = Sentence("baccarat.draw", "stand, or take one more card", "B10")
MAY_RETIRE: Final = Sentence("baccarat.may_retire", "continue as the banker, or retire", "B11")

PACKS_DEAL: Final = Sentence("baccarat.packs_deal", "this is deal {deal} from this pack", "B11")
LIMIT: Final = Sentence("baccarat.limit", "the limit for each bet is {limit}", "B7")
ON_HAND: Final = Sentence("baccarat.on_hand", "the bets on {seat}'s hand come to {amount}", "B8")
TAKES_OVER: Final = Sentence("baccarat.takes_over", "{seat} takes over the bank, and shuffles", "B11")
MUST_RETIRE: Final = Sentence(
    "baccarat.must_retire", "the pack has served its time, so {seat} retires", "B11"
)

EMPTY_BANK: Final = Sentence("baccarat.empty_bank", "the bank must hold at least 1", "B7")
SMALL_BANK: Final = Sentence(
    "baccarat.small_bank",
    "the bank must hold at least the {bank} that it holds now, and the {opening} of this pack's first deal",
    "B7",
)
OVER_LIMIT: Final = Sentence("baccarat.over_limit", "no single bet may exceed the bank of {limit}", "B7")
WRONG_HAND: Final = Sentence("baccarat.wrong_hand", "the hand to bet on now is {seat}'s, number {hand}", "B8")
MUST_BET: Final = Sentence("baccarat.must_bet", "a punter must bet on their own hand", "B8")

BANKERS_BAK: Final = Sentence("baccarat.bankers_bak", "the banker's Bak beats {seat}'s hand", "B9")
PUNTERS_BAK: Final = Sentence("baccarat.punters_bak", "{seat} has Bak")
HIGHER: Final = Sentence("baccarat.higher", "{seat}'s {worth} beats the banker's {bankers}", "B10")
LOWER: Final = Sentence("baccarat.lower", "{seat}'s {worth} loses to the banker's {bankers}", "B10")
FEWER_CARDS: Final = Sentence(
    "baccarat.fewer_cards", "{seat} has the banker's {worth} too, and in fewer cards", "B10"
)
LEVEL: Final = Sentence(
    "baccarat.level", "{seat} has the banker's {worth} too, but not in fewer cards", "B10"
)


class BaccaratDeal(BankingDeal):
    players: ClassVar[int] = PLAYERS

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.values = VALUES
        self.to_ask: list[tuple[int, int]] = []  # each seat that is still to bet, with the hand
        self.to_play: list[int] = []

    def worth(self, cards: tuple[int, ...]) -> int:
        return total(VALUES, cards) % 10

    def begin(self) -> None:
        if self.deals_dealt >= 5:  # B11
            self.ask(self.dealer, MAY_RETIRE)
        else:
            self.ask_for_bank()

    def ask_for_bank(self) -> None:
        """B7."""
        if not self.deals_dealt:
            self.felt.shuffle()
        self.felt.note("pack", PACKS_DEAL(self.deals_dealt + 1))
        self.ask(self.dealer, SET_BANK)

    def least_bank(self) -> int:
        return max(1, self.bank, self.opening_bank)

    def legal(self) -> list[Move]:
        question = self.question
        if question is DRAW:
            return [HIT, STAND]
        if question is SET_BANK:
            return self.bank_moves(self.least_bank())
        if question is MAY_RETIRE:
            return [CONTINUE, RETIRE]
        seat, hand = self.to_ask[0]
        bets = between("bet", 1, min(self.bank, self.free(seat)), hand)
        return bets if question is BET_OWN else [*bets, PASS]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is SET_BANK and move.verb == "bank":
            too_small = SMALL_BANK(self.bank, self.opening_bank) if self.opening_bank else EMPTY_BANK()
            return self.bank_objection(move.amount, self.least_bank()) or too_small
        if self.to_ask and move.verb == "bet":
            hand = self.to_ask[0][1]
            if move.seat != hand:
                return WRONG_HAND(hand, hand)
            return self.stake_objection(move.amount) or OVER_LIMIT(self.bank)
        return MUST_BET() if self.question is BET_OWN and move == PASS else None

    def apply(self, move: Move) -> None:
        if self.question is DRAW:
            self.play_hand(self.to_act, move)
        elif self.question is SET_BANK:
            self.put_up(move.amount)
            self.felt.note("limit", LIMIT(move.amount))
            self.call_for_bets()
        elif self.question is MAY_RETIRE:
            if move.verb == "retire":
                self.retire()
            self.ask_for_bank()
        else:
            seat, hand = self.to_ask.pop(0)
            if move.verb == "bet":
                self.place(Bet(seat, move.amount, hand))
                self.felt.note("bets", ON_HAND(hand, sum([bet.amount for bet in self.bets_on(hand)])), hand)
            self.take_bets()

    def call_for_bets(self) -> None:
        """B8."""
        punters = self.punters
        backers = [seat for seat in range(PLAYERS, self.seats) if self.chips[seat]]
        self.to_ask = [(seat, seat) for seat in punters]
        self.to_ask += [(seat, hand) for seat in (*punters, *backers) for hand in punters if hand != seat]
        self.take_bets()

    def take_bets(self) -> None:
        if not self.to_ask:
            self.deal_cards()
            return
        seat, hand = self.to_ask[0]
        self.ask(seat, BET_OWN if seat == hand else BET_OTHER, hand)

    def bets_on(self, hand: int) -> list[Bet]:
        return [bet for bet in self.bets if bet.on == hand]

    def settle_hands(self, *results: tuple[int, int, Phrase]) -> None:
        """B8. A bet wins or loses even money with its hand."""
        self.settle(
            *[BetResult(bet, times, why) for hand, times, why in results for bet in self.bets_on(hand)]
        )
        for hand, _, _ in results:
            self.felt.note("bets", None, hand)

    def shows_bak(self, seat: int) -> bool:
        if self.count(seat) != BAK:
            self.felt.totals((self.hands[seat],), VALUES, NO_BAK)
            return False
        self.show(seat)
        return True

    def deal_cards(self) -> None:
        """B9."""
        self.deal_round()
        self.deal_round()
        if self.shows_bak(self.dealer):
            self.settle_hands(*[(hand, -1, BANKERS_BAK(hand)) for hand in self.punters])
        else:
            for hand in self.punters:
                if self.shows_bak(hand):
                    self.settle_hands((hand, 1, PUNTERS_BAK(hand).under("B9")))
                else:
                    self.to_play.append(hand)
        self.next_hand()

    def next_hand(self) -> None:
        """B10."""
        if self.bets:
            self.ask(self.to_play.pop(0) if self.to_play else self.dealer, DRAW)
        else:
            self.clear_table()

    def play_hand(self, seat: int, move: Move) -> None:
        if move.verb == "hit":
            self.draw(self.hands[seat])
        if seat == self.dealer:
            left = [hand for hand in self.punters if self.bets_on(hand)]
            for hand in (*left, seat):
                self.show(hand)
            self.settle_hands(*[self.compare(hand) for hand in left])
        elif move.verb == "hit" and self.shows_bak(seat):
            self.settle_hands((seat, 1, PUNTERS_BAK(seat).under("B10")))
        self.next_hand()

    def compare(self, hand: int) -> tuple[int, int, Phrase]:
        worth, bankers = self.count(hand), self.count(self.dealer)
        if worth > bankers:
            return hand, 1, HIGHER(hand, worth, bankers)
        if worth < bankers:
            return hand, -1, LOWER(hand, worth, bankers)
        if len(self.cards(hand)) < len(self.cards(self.dealer)):
            return hand, 1, FEWER_CARDS(hand, worth)
        return hand, -1, LEVEL(hand, worth)

    def clear_table(self) -> None:
        """B11."""
        self.throw_away(*self.punters, self.dealer)
        deals = self.deals_dealt + 1
        must_retire = deals == 7 or (deals >= 5 and len(self.felt[PACK]) < 9)
        if must_retire:
            self.felt.say(MUST_RETIRE, self.dealer)
        self.end_deal(bank_passes=must_retire)

    def retire(self) -> None:
        old_banker = self.dealer
        self.restate(self.standing.carrying(NEW_BANK)._replace(dealer=self.forehand))
        self.bank = self.opening_bank = self.deals_dealt = 0
        self.seat_punters()
        self.felt.say(TAKES_OVER, self.dealer)
        self.note_chips(old_banker, self.dealer)

    def greedy_among(self, moves: list[Move]) -> Move:
        """The odds are with the banker, who keeps the bank until it has grown too big to risk."""
        if self.question is MAY_RETIRE:
            return RETIRE if 4 * self.bank > self.chips[self.dealer] else CONTINUE
        return PASS if self.question is BET_OTHER else super().greedy_among(moves)

    def greedy_draws(self) -> bool:
        return self.count(self.to_act) <= 4

    def greedy_stake(self) -> int:
        return FAIR_CHANCE if self.question is SET_BANK else LEAST


BACCARAT: Final = Game(
    id="baccarat",
    name="Baccarat",
    about="Two punters try to come nearer to 9 than the banker, and anyone else may back their hands.",
    seats=tuple(range(PLAYERS, 13)),
    pack=PACK_52,
    zones=(*BANKING_ZONES, SPENT),
    moves=(
        BANK_FORM,
        Form("bet SEAT N", "baccarat.move.bet", "{seat} bets {amount} on {other:seat}'s hand"),
        PASS_FORM,
        HIT_FORM,
        STAND_FORM,
        CONTINUE_FORM,
        Form("retire", "baccarat.move.retire", "{seat} retires, and keeps what is in the bank"),
    ),
    deal=BaccaratDeal,
    scoring=ChipScoring(PLAYERS),
    options=(FIRST_DEALER._replace(default=PLAYERS - 1, high=PLAYERS - 1),),
    board_deals=7,
    rulebook=RULEBOOK,
    section="Baccarat",
    how_to_play="cardhall.engines:rulebooks/how-to-play/baccarat.md",
    move_help=move_help.BACCARAT,
    counting=Counting(VALUES, BANKING_ZONES, modulus=10),
)
