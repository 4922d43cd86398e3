"""Munta."""

from typing import ClassVar, Final

from cardhall.engines.cards.values import PACK_52
from cardhall.engines.games.banking import move_help
from cardhall.engines.games.banking.family import BankingDeal
from cardhall.engines.games.banking.greedy import FAIR_CHANCE, is_affordable, wants_redeal
from cardhall.engines.games.banking.rules import (
    BANKING_ZONES,
    BET_FORM,
    GETS,
    HIT,
    HIT_FORM,
    MAX_CHIPS,
    RULEBOOK,
    STAND,
    STAND_FORM,
    Bet,
    ChipScoring,
    card_values,
)
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Setup
from cardhall.engines.rules.moves import ONLY_PASS, PASS, PASS_FORM, Form, Move, between
from cardhall.engines.rules.options import number
from cardhall.engines.rules.sheet import Standing
from cardhall.engines.rules.viewers import only
from cardhall.engines.rules.zones import PACK, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

VALUES: Final = card_values(ace=1)  # B12
MUNTA_SUM: Final = 31
MAX_REDEALS: Final = 3

# The stock is its top card, then the cards that the challenger has seen, then the pack.
TOP_CARD: Final = ZoneKind("top_of_the_stock", Role.ASIDE, Spread.ROW, Open.TO_ALL)
PEEKED: Final = ZoneKind("next_cards_of_the_stock", Role.ASIDE, Spread.ROW, Open.TO_NOBODY)

ACCEPT: Final = Move("accept")
ONE: Final = Move("one")
LESS: Final = Move("less")
MORE: Final = Move("more")
EITHER: Final = Move("either")
REFUSE: Final = Move("refuse")
START: Final = Move("start")
REDEAL: Final = Move("redeal")

BET: Final = Sentence("munta.bet", "bet from {least} to {most} on the duel", "B13")
ANSWER: Final = Sentence(
    "munta.answer", "accept the bet of {amount}, say one, or ask for less, more or either", "B13"
)
ANSWER_AGAIN: Final = Sentence("munta.answer_again", "accept the bet of {amount}, or say one", "B13")
BACK: Final = Sentence("munta.back", "back {challenger:seat} or {dealer:seat}, or pass", "B14").without(
    "back", ONLY_PASS
)
COVER: Final = Sentence("munta.cover", "accept or refuse {seat}'s side bet of {amount}", "B14")
MAY_REDEAL: Final = Sentence("munta.may_redeal", "start the duel, or propose a redeal", "B16")
MUST_START: Final = Sentence("munta.must_start", "start the duel", "B16")
GRANT_REDEAL: Final = Sentence("munta.grant_redeal", "accept or refuse a redeal", "B16")
DRAW: Final = Sentence("munta.draw", "take {card} from the stock, or stand", "B17").without(
    "hit", Sentence("munta.must_stand", "stand, since {card} would go above 31")
)

DUEL: Final = Sentence("munta.duel", "{challenger:seat} challenges {dealer:seat}", "B12")
STAKE: Final = Sentence("munta.stake", "the duel is for {amount}", "B13")
BACKS: Final = Sentence("munta.backs", "{seat} has {amount} on {other:seat}", "B14")
STOCK: Final = Sentence("munta.stock", "the stock shows {card}", "B15")
PEEKS: Final = Sentence(
    "munta.peeks", "{seat} looks at the first {size} cards of the stock", "B15", plural="size"
)

OVER_MAX: Final = Sentence("munta.over_max", "the highest stake at this table is {most}")
NOT_COVERED: Final = Sentence("munta.not_covered", "{seat} would have to cover that, and has {free} unstaked")
ASKED_FOR_LESS: Final = Sentence(
    "munta.asked_for_less", "you were asked for less, so bet no more than {amount}", "B13"
)
ASKED_FOR_MORE: Final = Sentence(
    "munta.asked_for_more", "you were asked for more, so bet no less than {amount}", "B13"
)
ASKED_ONCE: Final = Sentence("munta.asked_once", "you have asked once, so now accept or say one", "B13")
NO_DUELLIST: Final = Sentence(
    "munta.no_duellist", "only a duellist can be backed: seat number {challenger} or {dealer}", "B14"
)
NO_REDEAL: Final = Sentence("munta.no_redeal", "after three redeals the duel must start", "B16")
TOO_HIGH: Final = Sentence(
    "munta.too_high", "{card} would bring your {worth} above 31, so you must stand", "B17"
)

HAS_MUNTA: Final = Sentence("munta.has_munta", "{seat} has Munta", "B17")
HIGHER: Final = Sentence("munta.higher", "{seat}'s {worth} beats {other}", "B17")
TIE: Final = Sentence("munta.tie", "the dealer wins a tie at {worth}", "B17")
SIDE_BET: Final = Sentence("munta.side_bet", "a bet on {seat}, and {why:phrase}", "B14")


class MuntaDeal(BankingDeal):
    has_bank: ClassVar[bool] = False

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.values = VALUES
        self.top: int = felt.one(TOP_CARD)
        self.peeked: int = felt.one(PEEKED)
        self.challenger: int = self.carried("challenger", self.forehand)  # B12
        self.max_stake: int = setup.number("max_stake")
        self.offer = Bet(self.challenger, 0, self.challenger)  # the bet that awaits an answer
        self.request: str = ""  # the dealer's less, more or either
        self.to_ask: list[int] = [seat for seat in self.punters if seat != self.challenger]
        self.redeals: int = 0

    def rival(self, duellist: int) -> int:
        return self.dealer if duellist == self.challenger else self.challenger

    def staked(self, seat: int) -> int:
        """A duellist also stakes what lies on the other."""
        return sum([bet.amount for bet in self.bets if seat == bet.owner or seat == self.rival(bet.on)])

    def most(self, seat: int, duellist: int) -> int:
        """B13, B14. The highest bet that the seat can put on this duellist."""
        return min(self.max_stake, self.free(seat), self.free(self.rival(duellist)))

    def bet_range(self) -> tuple[int, int]:
        """B13."""
        return (
            self.offer.amount if self.request == "more" else 1,
            self.offer.amount if self.request == "less" else self.most(self.challenger, self.challenger),
        )

    def begin(self) -> None:
        self.felt.shuffle()
        self.felt.announce("duel", DUEL(self.challenger, self.dealer))
        self.ask(self.challenger, BET, *self.bet_range())

    def legal(self) -> list[Move]:
        question, seat = self.question, self.to_act
        if question is DRAW:
            return [HIT, STAND] if self.count(seat) + VALUES[self.top_card()] <= MUNTA_SUM else [STAND]
        if question is BET:
            least, most = self.bet_range()
            return between("bet", least, most)
        if question is ANSWER:
            return [ACCEPT, ONE, LESS, MORE, EITHER]
        if question is ANSWER_AGAIN:
            return [ACCEPT, ONE]
        if question is BACK:
            duellists = (self.challenger, self.dealer)
            return [*[move for on in duellists for move in between("back", 1, self.most(seat, on), on)], PASS]
        if question is MAY_REDEAL:
            return [START, REDEAL]
        return [START] if question is MUST_START else [ACCEPT, REFUSE]

    def objection(self, move: Move) -> Phrase | None:
        question = self.question
        if question is BET and move.verb == "bet":
            if self.request == "less" and move.amount > self.offer.amount:
                return ASKED_FOR_LESS(self.offer.amount)
            if self.request == "more" and move.amount < self.offer.amount:
                return ASKED_FOR_MORE(self.offer.amount)
            return self.bet_objection(move.amount, self.challenger)
        if question is ANSWER_AGAIN and move in (LESS, MORE, EITHER):
            return ASKED_ONCE()
        if question is BACK and move.verb == "back":
            if move.seat not in (self.challenger, self.dealer):
                return NO_DUELLIST(self.challenger, self.dealer)
            return self.bet_objection(move.amount, move.seat)
        if question is MUST_START and move == REDEAL:
            return NO_REDEAL()
        return (
            TOO_HIGH(self.top_card(), self.count(self.to_act)) if question is DRAW and move == HIT else None
        )

    def bet_objection(self, amount: int, duellist: int) -> Phrase:
        rival, rule = self.rival(duellist), self.question.rule
        if amount > self.max_stake:
            return OVER_MAX(self.max_stake).under(rule)
        return self.stake_objection(amount) or NOT_COVERED(rival, self.free(rival)).under(rule)

    def apply(self, move: Move) -> None:
        question, seat, verb = self.question, self.to_act, move.verb
        if question is DRAW:
            self.duel(seat, move)
        elif question is BET:  # B13
            self.offer = Bet(seat, move.amount, seat)
            self.ask(self.dealer, ANSWER_AGAIN if self.request else ANSWER, move.amount)
        elif verb in ("less", "more", "either"):
            self.request = verb
            self.ask(self.challenger, BET, *self.bet_range())
        elif question is ANSWER or question is ANSWER_AGAIN:
            self.agree(Bet(self.challenger, 1, self.challenger) if verb == "one" else self.offer)
        elif verb == "back":  # B14
            self.offer = Bet(seat, move.amount, move.seat)
            self.ask(self.rival(move.seat), COVER, seat, move.amount)
        elif question is COVER and verb == "accept":
            self.agree(self.offer)
        elif question is COVER or question is BACK:
            self.next_backer()
        elif verb == "redeal":  # B16
            self.ask(self.dealer, GRANT_REDEAL)
        elif verb == "accept":
            self.redeals += 1
            self.felt.shuffle()
            self.deal_cards()
        else:
            self.ask(self.challenger, DRAW, self.top_card())

    def agree(self, bet: Bet) -> None:
        self.place(bet)
        self.note_chips(self.rival(bet.on))
        if bet.owner == self.challenger:
            self.felt.announce("stake", STAKE(bet.amount))
        else:
            self.felt.note("backs", BACKS(bet.owner, bet.amount, bet.on), bet.owner)
        self.next_backer()

    def next_backer(self) -> None:
        if self.to_ask:
            self.ask(self.to_ask.pop(0), BACK, self.challenger, self.dealer)
        else:
            self.deal_cards()

    def deal_cards(self) -> None:
        """B15."""
        self.felt.draw(self.hands[self.challenger], 3)
        self.felt.draw(self.hands[self.dealer], 3)
        self.uncover_stock()
        peek = self.setup.number("peek")
        if peek > 1:
            self.felt.draw(self.peeked, peek - 1, seen_by=only(self.challenger))
            self.felt.say(PEEKS, self.challenger, peek)
        self.ask(self.challenger, MAY_REDEAL if self.redeals < MAX_REDEALS else MUST_START)

    def uncover_stock(self) -> None:
        self.felt.draw(self.top, source=self.peeked if self.felt[self.peeked] else PACK)
        self.felt.say(STOCK, self.top_card())

    def top_card(self) -> int:
        return self.felt.cards[self.top][0]

    def duel(self, seat: int, move: Move) -> None:
        """B17."""
        if move.verb == "hit":
            self.take_top_card(seat)
        elif seat == self.challenger:
            self.ask(self.dealer, DRAW, self.top_card())
        else:
            self.show(self.challenger)
            self.show(self.dealer)
            challengers, dealers = self.count(self.challenger), self.count(self.dealer)
            if challengers > dealers:
                self.win(self.challenger, HIGHER(self.challenger, challengers, dealers))
            else:
                self.win(seat, HIGHER(seat, dealers, challengers) if dealers > challengers else TIE(dealers))

    def take_top_card(self, seat: int) -> None:
        self.felt.say(GETS, seat, self.top_card())
        self.felt.move_all(self.top, self.open_cards[seat])
        if self.count(seat) == MUNTA_SUM:
            self.show(seat)
            self.win(seat, HAS_MUNTA(seat))
            return
        taken = self.worth(self.felt[self.open_cards[seat]])
        self.felt.totals((self.hands[seat],), VALUES, range(3, MUNTA_SUM - taken))
        self.uncover_stock()
        self.ask(seat, DRAW, self.top_card())

    def win(self, winner: int, why: Phrase) -> None:
        while self.bets:
            owner, amount, on, _ = self.bets.pop(0)
            reason = why if owner == self.challenger else SIDE_BET(on, why)  # B14
            if on == winner:
                self.pay(self.rival(on), owner, amount, reason)
            else:
                self.pay(owner, winner, amount, reason)
        challenger = self.after(self.challenger)  # B12
        self.hand_over(winner, {"challenger": (self.after(winner) if challenger == winner else challenger,)})

    def greedy_among(self, moves: list[Move]) -> Move:
        question, seat = self.question, self.to_act
        if question is ANSWER or question is ANSWER_AGAIN or question is COVER:
            if is_affordable(self.offer.amount, self.free(seat)):
                return ACCEPT
            return REFUSE if question is COVER else ONE
        if question is MAY_REDEAL:
            stock = tuple([VALUES[card] for card in self.felt[self.top] + self.felt[self.peeked]])
            return REDEAL if wants_redeal(self.count(seat), stock, MUNTA_SUM) else START
        if question is GRANT_REDEAL:  # it is asked for on bad cards
            return REFUSE
        return super().greedy_among(moves)

    def greedy_draws(self) -> bool:
        return True  # the card lies face up, and fits

    def greedy_stake(self) -> int:
        return FAIR_CHANCE


MUNTA: Final = Game(
    id="munta",
    name="Munta",
    about="A duel to come nearest to 31 from a face-up stock, with haggling over the stake and side bets.",
    seats=(2, 3, 4, 5, 6),
    pack=PACK_52,
    zones=(*BANKING_ZONES, TOP_CARD, PEEKED),
    moves=(
        BET_FORM,
        Form("accept", "munta.move.accept", "{seat} accepts"),
        Form("less", "munta.move.less", "{seat} asks for less"),
        Form("more", "munta.move.more", "{seat} asks for more"),
        Form("either", "munta.move.either", "{seat} asks for another bet, higher or lower"),
        Form("one", "munta.move.one", "{seat} says one"),
        Form("back SEAT N", "munta.move.back", "{seat} backs {other:seat} with {amount}"),
        PASS_FORM,
        Form("refuse", "munta.move.refuse", "{seat} refuses"),
        Form("start", "munta.move.start", "{seat} starts the duel"),
        Form("redeal", "munta.move.redeal", "{seat} proposes a redeal"),
        HIT_FORM,
        STAND_FORM,
    ),
    deal=MuntaDeal,
    scoring=ChipScoring(),
    options=(
        number(
            "max_stake",
            Sentence("munta.max_stake", "the highest bet", "B13"),
            20,
            1,
            MAX_CHIPS,
            "Highest bet",
        ),
        number(
            "peek",
            Sentence(
                "munta.peek", "how many cards of the stock the challenger sees, with the top one", "B15"
            ),
            3,
            0,
            len(PACK_52) - 6,
            "Cards that the challenger sees",
        ),
    ),
    board_deals=6,
    rulebook=RULEBOOK,
    section="Munta",
    how_to_play="cardhall.engines:rulebooks/how-to-play/munta.md",
    move_help=move_help.MUNTA,
    counting=Counting(VALUES, joined_zones=BANKING_ZONES, target=MUNTA_SUM),
)
