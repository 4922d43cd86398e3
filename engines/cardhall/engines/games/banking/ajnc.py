"""Ajnc."""

from typing import Final

from cardhall.engines.cards.values import ACE, KING, PACK_32, RANK
from cardhall.engines.games.banking import move_help
from cardhall.engines.games.banking.greedy import LAST_SAFE_SUM
from cardhall.engines.games.banking.rules import (
    BANK_FORM,
    BANKING_ZONES,
    BET_FORM,
    CONTINUE,
    CONTINUE_FORM,
    HIT,
    HIT_FORM,
    RULEBOOK,
    SPENT,
    STAND,
    STAND_FORM,
    Bet,
    BetResult,
    ChipScoring,
    card_values,
)
from cardhall.engines.games.banking.twenty_one import FaceDownDeal, compare
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Setup
from cardhall.engines.rules.moves import Form, Move, between
from cardhall.engines.rules.sheet import ScoreItem, Standing
from cardhall.engines.rules.zones import PACK, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

VALUES: Final = card_values(ace=11, king=4, queen=3, jack=2)  # B29
CAP: Final = ZoneKind("cap", Role.ASIDE, Spread.ROW, Open.TO_ALL)
COLLECT: Final = Move("collect")
SWAP: Final = Move("swap")

OPEN_BANK: Final = Sentence("ajnc.open_bank", "put up the opening bank", "B30")
MAY_COLLECT: Final = Sentence(
    "ajnc.may_collect", "continue, or collect the bank with a king or a 7", "B31"
).without("collect", Sentence("ajnc.must_continue", "continue as the banker"))
BET: Final = Sentence("ajnc.bet", "bet against the {left} left in the bank", "B32")
DRAW: Final = Sentence("ajnc.draw", "hit or stand", "B34")
PUNT: Final = Sentence("ajnc.punt", "hit or stand, or swap a sum of 14", "B33").without("swap", DRAW)
MAY_SWAP: Final = Sentence("ajnc.may_swap", "swap {card} for the next card, or continue", "B34")

OPENING_BANK: Final = Sentence("ajnc.opening_bank", "the opening bank was {amount}", "B30")
NEW_CAP: Final = Sentence("ajnc.new_cap", "the cap is {card}", "B30")
RUNS_OUT: Final = Sentence("ajnc.runs_out", "the pack runs out, and is shuffled again", "B30")
WAIT: Final = Sentence("ajnc.wait", "the whole bank is covered, which leaves {seats} waiting", "B32")
TAKES_CAP: Final = Sentence("ajnc.takes_cap", "{seat} takes the cap, {card}, and has Ajnc", "B34")
BROKEN: Final = Sentence("ajnc.broken", "the bank is broken", "B36")
NEW_CARD: Final = Sentence("ajnc.new_card", "{seat} takes a new first card, to play against {seats}", "B36")

SMALL_BANK: Final = Sentence(
    "ajnc.small_bank", "the opening bank is at least {least}, twice the number of seats in play", "B30"
)
CANNOT_COLLECT: Final = Sentence(
    "ajnc.cannot_collect",
    "collecting needs a king or a 7, but you hold {card} and the cap is {cap:card}",
    "B31",
)
OVER_BANK: Final = Sentence(
    "ajnc.over_bank", "the bets may not exceed the bank of {bank}, which leaves {left} for yours", "B32"
)
NOT_14: Final = Sentence(
    "ajnc.not_14", "only a sum of exactly 14 may be swapped, and you have {worth}", "B33"
)
NO_SWAP: Final = Sentence(
    "ajnc.no_swap", "the banker may swap only a first card that is a king or a 7, and only once", "B34"
)

COLLECTED: Final = Sentence(
    "ajnc.collected", "{seat} collects the bank of {amount}, so nobody plays this deal", "B31"
)
AJNC_WINS: Final = Sentence("ajnc.wins", "Ajnc wins at once", "B33")
BUST: Final = Sentence("ajnc.bust", "over 21 loses at once", "B33")
BANKERS_AJNC: Final = Sentence("ajnc.bankers_ajnc", "the banker's Ajnc beats every standing hand", "B35")
BANKER_BUST: Final = Sentence("ajnc.banker_bust", "the banker is over 21", "B35")


def king_or_seven(card: int) -> bool:
    return RANK[card] == KING or RANK[card] == 7


class AjncDeal(FaceDownDeal):
    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.values = VALUES
        self.cap: int = felt.one(CAP)
        self.waiting: list[int] = list(self.punters)  # those who have not bet
        self.to_play: list[int] = []  # those who have, and have not had their turn

    def begin(self) -> None:
        if self.opening_bank:
            self.deal_first_cards()
        else:  # B30
            self.felt.shuffle()
            self.ask(self.dealer, OPEN_BANK)

    def least_bank(self) -> int:
        return 2 * (len(self.punters) + 1)

    def legal(self) -> list[Move]:
        question, seat = self.question, self.to_act
        if question is PUNT:
            return [HIT, STAND, SWAP] if self.count(seat) == 14 else [HIT, STAND]
        if question is BET:
            return between("bet", 1, min(self.free(seat), self.bank - self.covered()))
        if question is OPEN_BANK:
            return self.bank_moves(self.least_bank())
        if question is MAY_COLLECT:
            may = king_or_seven(self.cards(seat)[0]) or king_or_seven(self.felt[self.cap][0])
            return [CONTINUE, COLLECT] if may else [CONTINUE]
        return [SWAP, CONTINUE] if question is MAY_SWAP else [HIT, STAND]

    def objection(self, move: Move) -> Phrase | None:
        question, seat = self.question, self.to_act
        if question is OPEN_BANK and move.verb == "bank":
            return self.bank_objection(move.amount, self.least_bank()) or SMALL_BANK(self.least_bank())
        if question is MAY_COLLECT and move == COLLECT:
            return CANNOT_COLLECT(self.cards(seat)[0], self.felt[self.cap][0])
        if question is BET and move.verb == "bet":
            return self.stake_objection(move.amount) or OVER_BANK(self.bank, self.bank - self.covered())
        if question is PUNT and move == SWAP:
            return NOT_14(self.count(seat))
        return NO_SWAP() if question is DRAW and move == SWAP else None

    def apply(self, move: Move) -> None:
        question, seat = self.question, self.to_act
        if question is PUNT:
            self.punt(seat, move)
        elif question is BET:
            self.place(Bet(self.waiting.pop(0), move.amount, seat))
            self.to_play.append(seat)
            self.take_bets()
        elif question is OPEN_BANK:
            self.put_up(move.amount)
            self.turn_cap()
            self.deal_first_cards()
        elif move.verb == "collect":  # B31
            self.show(seat)
            self.items.append(ScoreItem((seat,), 0, COLLECTED(seat, self.bank)))
            self.clear_table(bank_passes=True)
        elif question is MAY_COLLECT:
            self.take_bets()
        elif move.verb == "stand":
            self.showdown()
        else:
            if move.verb == "swap":  # B34
                self.throw_away(seat)
                self.deal_face_up(seat)
            self.banker_draws()

    def draw(self, zone: int) -> int:
        if not self.felt.cards[PACK]:
            self.turn_cap()
        return super().draw(zone)

    def turn_cap(self) -> None:
        """B30. If no card is left, all but the live hands are shuffled again."""
        if not self.felt.cards[PACK]:
            live = [self.dealer, *self.waiting, *[bet.owner for bet in self.bets]]
            self.felt.say(RUNS_OUT)
            self.felt.shuffle(
                tuple([zones[seat] for zones in (self.hands, self.open_cards) for seat in live])
            )
        self.felt.say(NEW_CAP, self.felt.draw(self.cap)[0])

    def deal_first_cards(self) -> None:
        """B31."""
        self.felt.note("opening_bank", OPENING_BANK(self.opening_bank))
        self.deal_round()
        if self.bank > 2 * self.opening_bank:
            self.ask(self.dealer, MAY_COLLECT)
        else:
            self.take_bets()

    def take_bets(self) -> None:
        """B32."""
        left = self.bank - self.covered()
        if self.waiting and left:
            self.ask(self.waiting[0], BET, left)
            return
        if self.waiting:
            self.felt.say(WAIT, tuple(self.waiting))
        self.next_punter()

    def next_punter(self) -> None:
        """B33."""
        if self.to_play:
            self.punt(self.to_play.pop(0), HIT)
        elif self.bets:
            self.banker_turns_up()
        else:
            self.end_round()

    def punt(self, seat: int, move: Move) -> None:
        if move.verb == "swap":
            self.show(seat)
            self.throw_away(seat)
            self.draw(self.hands[seat])
        if move.verb != "stand":
            worth = self.deal_face_down(seat)
            if worth < 21:
                self.ask(seat, PUNT)
                return
            if worth == 21:
                self.show(seat)
                self.settle(BetResult(self.bet_of(seat), 1, AJNC_WINS()))
            else:
                self.settle(BetResult(self.bet_of(seat), -1, BUST()))
        self.next_punter()

    def banker_turns_up(self) -> None:
        """B34."""
        self.show(self.dealer)
        card, cap = self.cards(self.dealer)[0], self.felt[self.cap][0]
        if RANK[card] == ACE and RANK[cap] == ACE:
            self.felt.move_all(self.cap, self.open_cards[self.dealer])
            self.felt.say(TAKES_CAP, self.dealer, cap)
            self.turn_cap()
            self.showdown()
        elif king_or_seven(card):
            self.ask(self.dealer, MAY_SWAP, card)
        else:
            self.banker_draws()

    def banker_draws(self) -> None:
        self.deal_face_up(self.dealer)
        if self.count(self.dealer) < 21:
            self.ask(self.dealer, DRAW)
        else:
            self.showdown()

    def showdown(self) -> None:
        """B35."""
        bankers = self.count(self.dealer)
        if bankers == 21:
            self.settle(*[BetResult(bet, -1, BANKERS_AJNC()) for bet in self.bets])
        elif bankers > 21:
            self.settle(*[BetResult(bet, 1, BANKER_BUST()) for bet in self.bets])
        else:
            for bet in self.bets:
                self.show(bet.owner)
            self.settle(*[compare(bet, self.count(bet.owner), bankers, "B35") for bet in self.bets])
        self.end_round()

    def end_round(self) -> None:
        """B36."""
        if not self.bank:
            self.felt.say(BROKEN)
            self.clear_table(bank_passes=True)
        elif self.waiting:
            self.felt.say(NEW_CARD, self.dealer, tuple(self.waiting))
            self.throw_away(self.dealer)
            self.draw(self.hands[self.dealer])
            self.take_bets()
        else:
            self.clear_table(bank_passes=False)

    def clear_table(self, bank_passes: bool) -> None:
        self.throw_away(*self.punters, self.dealer)
        self.end_deal(bank_passes)

    def greedy_among(self, moves: list[Move]) -> Move:
        return SWAP if SWAP in moves else COLLECT if COLLECT in moves else super().greedy_among(moves)

    def greedy_draws(self) -> bool:
        """The banker has to match punters who stood above the last safe sum, and so draws once more."""
        return self.count(self.to_act) <= LAST_SAFE_SUM + (1 if self.question is DRAW else 0)


AJNC: Final = Game(
    id="ajnc",
    name="Ajnc",
    about="Twenty-one with 32 cards, against a bank that grows until it is collected or broken.",
    seats=(3, 2, 4, 5),
    pack=PACK_32,
    zones=(*BANKING_ZONES, CAP, SPENT),
    moves=(
        BANK_FORM,
        Form("collect", "ajnc.move.collect", "{seat} collects the bank"),
        CONTINUE_FORM,
        BET_FORM,
        HIT_FORM,
        STAND_FORM,
        Form("swap", "ajnc.move.swap", "{seat} swaps"),
    ),
    deal=AjncDeal,
    scoring=ChipScoring(),
    board_deals=6,
    rulebook=RULEBOOK,
    section="Ajnc",
    how_to_play="cardhall.engines:rulebooks/how-to-play/ajnc.md",
    move_help=move_help.AJNC,
    counting=Counting(VALUES, BANKING_ZONES, two_aces=21, target=21),
)
