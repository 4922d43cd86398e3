"""Seventeen and four."""

from typing import Final

from cardhall.engines.cards.values import PACK_32
from cardhall.engines.games.banking import move_help
from cardhall.engines.games.banking.rules import (
    BANK_FORM,
    BANKING_ZONES,
    BET_FORM,
    HIT,
    HIT_FORM,
    RULEBOOK,
    STAND,
    STAND_FORM,
    Bet,
    BetResult,
    ChipScoring,
    card_values,
)
from cardhall.engines.games.banking.twenty_one import FaceDownDeal, compare, two_aces
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Setup
from cardhall.engines.rules.moves import Move, between
from cardhall.engines.rules.sheet import Standing
from cardhall.engines.rules.zones import Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

VALUES: Final = card_values(ace=11, king=2, queen=1, jack=1)  # B24
LEAST_BANK: Final = 20
MOST_BANK: Final = 30
UNSEEN_CARD: Final = ZoneKind("unseen_card", Role.RESERVE, Spread.STACK, Open.TO_NOBODY, per_seat=True)

PUT_UP: Final = Sentence("seventeen-and-four.put_up", "put up a bank", "B25")
BET: Final = Sentence("seventeen-and-four.bet", "bet on the first card", "B25")
PUNT: Final = Sentence("seventeen-and-four.punt", "hit or stand", "B26")
DRAW: Final = Sentence("seventeen-and-four.draw", "hit or stand", "B28")

ANNOUNCES: Final = Sentence("seventeen-and-four.announces", "{seat} announces 21", "B26")
TURNS_UP: Final = Sentence("seventeen-and-four.turns_up", "{seat} turns up {card}", "B27")

WRONG_BANK: Final = Sentence("seventeen-and-four.wrong_bank", "a bank is from {least} to {most}", "B25")
OVER_BANK: Final = Sentence(
    "seventeen-and-four.over_bank",
    "the bank of {bank} must cover all bets, with 1 for each punter after you, so bet at most {most}",
    "B25",
)

BUST: Final = Sentence("seventeen-and-four.bust", "over 21 loses the stake at once", "B26")
DEALT_21: Final = Sentence("seventeen-and-four.dealt_21", "the banker's 21 in two cards takes double", "B27")
TWO_ACES: Final = Sentence(
    "seventeen-and-four.two_aces", "the banker's two aces take four times the stake", "B27"
)
STILL_MISSING: Final = Sentence(
    "seventeen-and-four.still_missing", "{why:phrase}, less what the busted hand has paid", "B27"
)
PUNTERS_21: Final = Sentence("seventeen-and-four.punters_21", "21 wins double", "B28")
BANKER_BUST: Final = Sentence("seventeen-and-four.banker_bust", "the banker is over 21", "B28")
BOTH_21: Final = Sentence("seventeen-and-four.both_21", "21 loses the stake to the banker's 21", "B28")
BANKERS_21: Final = Sentence("seventeen-and-four.bankers_21", "the banker's 21 takes double", "B28")


class SeventeenAndFourDeal(FaceDownDeal):
    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.values = VALUES
        self.bankers_card: int = felt.each(UNSEEN_CARD)[self.dealer]
        self.to_play: list[int] = list(self.punters)
        self.busted: list[Bet] = []

    def begin(self) -> None:
        self.felt.shuffle()  # B24
        self.ask(self.dealer, PUT_UP)

    def most_bet(self) -> int:
        """B25."""
        still_to_bet = len(self.punters) - len(self.bets) - 1
        return max(1, self.bank - self.covered() - still_to_bet)

    def legal(self) -> list[Move]:
        if self.question is BET:
            return between("bet", 1, min(self.most_bet(), self.free(self.to_act)))
        return self.bank_moves(LEAST_BANK, MOST_BANK) if self.question is PUT_UP else [HIT, STAND]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is PUT_UP and move.verb == "bank":
            return self.bank_objection(move.amount, LEAST_BANK) or WRONG_BANK(LEAST_BANK, MOST_BANK)
        if self.question is BET and move.verb == "bet":
            return self.stake_objection(move.amount) or OVER_BANK(self.bank, self.most_bet())
        return None

    def apply(self, move: Move) -> None:
        seat, verb = self.to_act, move.verb
        if verb == "bank":  # B25
            self.put_up(move.amount)
            for punter in self.punters:
                self.draw(self.hands[punter])
            self.draw(self.bankers_card)
            self.ask(self.forehand, BET)
        elif verb == "bet":
            self.place(Bet(seat, move.amount, seat))
            if len(self.bets) < len(self.punters):
                self.ask(self.punters[len(self.bets)], BET)
            else:
                self.next_punter()
        elif self.question is PUNT:
            if verb == "hit":
                self.hit(seat)
            else:
                self.next_punter()
        else:  # B28
            if verb == "hit":
                self.deal_face_up(seat)
            if verb == "stand" or self.count(seat) >= 21:
                self.showdown()

    def next_punter(self) -> None:
        """B26."""
        if self.to_play:
            self.hit(self.to_play.pop(0))
        else:
            self.banker_turns_up()

    def hit(self, seat: int) -> None:
        worth = self.deal_face_down(seat)
        if worth < 21:
            self.ask(seat, PUNT)
            return
        if worth == 21:
            self.felt.announce("announced", ANNOUNCES(seat), seat)
        else:
            self.busted.append(self.bet_of(seat))
            self.settle(BetResult(self.bet_of(seat), -1, BUST()))
        self.next_punter()

    def banker_turns_up(self) -> None:
        """B27."""
        banker = self.dealer
        self.felt.say(TURNS_UP, banker, self.felt[self.bankers_card][0])
        self.felt.move_all(self.bankers_card, self.open_cards[banker])
        self.deal_face_up(banker)
        if self.count(banker) == 21:
            times, why = (4, TWO_ACES()) if two_aces(self.cards(banker)) else (2, DEALT_21())
            busted = {bet.owner: bet.amount for bet in self.busted}
            for seat in self.punters:
                if seat in busted:
                    self.pay(seat, banker, (times - 1) * busted[seat], STILL_MISSING(why))
                else:
                    self.settle(BetResult(self.bet_of(seat), -times, why))
        if self.bets:
            self.ask(banker, DRAW)
        else:
            self.end_deal(bank_passes=True)  # B24

    def showdown(self) -> None:
        """B28."""
        for bet in self.bets:
            self.show(bet.owner)
        self.settle(*[self.judge(bet) for bet in self.bets])
        self.end_deal(bank_passes=True)

    def judge(self, bet: Bet) -> BetResult:
        worth, bankers = self.count(bet.owner), self.count(self.dealer)
        if bankers == 21:
            return BetResult(bet, -1, BOTH_21()) if worth == 21 else BetResult(bet, -2, BANKERS_21())
        if worth == 21:
            return BetResult(bet, 2, PUNTERS_21())
        return BetResult(bet, 1, BANKER_BUST()) if bankers > 21 else compare(bet, worth, bankers, "B28")

    def greedy_draws(self) -> bool:
        """Against announced 21s alone, a banker loses no more by busting than by standing."""
        if self.question is DRAW and all(self.count(bet.owner) == 21 for bet in self.bets):
            return True
        return super().greedy_draws()


SEVENTEEN_AND_FOUR: Final = Game(
    id="seventeen-and-four",
    name="Seventeen and four",
    about="Twenty-one with 32 cards, drawn face down, and a new banker for every deal.",
    seats=(3, 2, 4, 5, 6),
    pack=PACK_32,
    zones=(*BANKING_ZONES, UNSEEN_CARD),
    moves=(BANK_FORM, BET_FORM, HIT_FORM, STAND_FORM),
    deal=SeventeenAndFourDeal,
    scoring=ChipScoring(),
    board_deals=6,
    rulebook=RULEBOOK,
    section="Seventeen and four",
    how_to_play="cardhall.engines:rulebooks/how-to-play/seventeen-and-four.md",
    move_help=move_help.SEVENTEEN_AND_FOUR,
    counting=Counting(VALUES, BANKING_ZONES, two_aces=21, target=21),
)
