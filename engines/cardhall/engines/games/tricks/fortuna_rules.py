"""The rules of a deal of Fortuna (F1 to F10)."""

from functools import cache
from typing import ClassVar, Final

from cardhall.engines.cards.values import CLUBS, KING, NONE, RANK, SUIT, SUIT_CARDS, card_of, pack_of
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.fortuna_score import TOP_BASE, book
from cardhall.engines.games.tricks.rules import FOLLOW, MUST_TRUMP, Duty
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import (
    DISCARD,
    PASS,
    SHOW,
    Form,
    Move,
    card_moves,
)
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.viewers import EVERYONE
from cardhall.engines.rules.zones import LAID_AWAY, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

TALON: Final = ZoneKind("talon", Role.ASIDE, Spread.STACK, Open.TO_NOBODY)
THE_FORTUNA: Final = card_of(KING, CLUBS)
JOKER_SUIT: Final = 5  # the suit led, when a joker is

FORMS: Final = (
    Form("call", "fortuna.move.call", "{seat} calls the Fortuna"),
    Form("give CARD", "fortuna.move.give", "{seat} gives {card} for the Fortuna"),
    Form("take", "fortuna.move.take", "{seat} takes the talon"),
    Form("keep", "fortuna.move.keep", "{seat} plays without the talon"),
    Form("stop", "fortuna.move.stop", "{seat} stops"),
)
CALL: Final = Move("call")
GIVE: Final = card_moves("give")
TAKE: Final = Move("take")
KEEP: Final = Move("keep")
STOP: Final = Move("stop")

BID: Final = Sentence("fortuna.bid", "pass, or become the soloist", "F2")
TAKE_OR_KEEP: Final = Sentence("fortuna.take_or_keep", "take the talon, or keep your cards", "F3")
LAY_AWAY: Final = Sentence("fortuna.lay_away", "lay a card away for the talon ({left} to go)", "F3")
SHORTEN: Final = Sentence("fortuna.shorten", "lay a card away, since all have passed ({left} to go)", "F4")
GIVE_CARD: Final = Sentence("fortuna.give", "give {seat} a card for the Fortuna", "F5")
TAKE_FORTUNA: Final = Sentence("fortuna.take_fortuna", "take the talon, in which the Fortuna lies", "F5")
GO_ON: Final = Sentence("fortuna.go_on", "stop, or open a second round by beating {card}", "F8").without(
    "play", Sentence("fortuna.must_stop", "stop, and let {card} take the trick")
)

KEEP_SHOWN: Final = Sentence("fortuna.keep_shown", "{card} is the card shown, and may not be laid away", "F3")
CALL_NEEDS_TEN: Final = Sentence("fortuna.call_needs_ten", "a call needs 10 cards, and you hold {size}", "F5")
HOLDS_FORTUNA: Final = Sentence("fortuna.holds_fortuna", "you hold the Fortuna, so you cannot call it", "F5")
MUST_JOKER: Final = Sentence(
    "fortuna.must_joker", "a joker was led and you hold one, so you must follow", "F6"
)
MUST_BEAT: Final = Sentence("fortuna.must_beat", "{card} does not beat {best:card}, so it cannot go on", "F8")
TRUMP_OR_JOKER: Final = Sentence(
    "fortuna.trump_or_joker", "on a base of {base} you may go on only with a trump or a joker", "F8"
)
JOKER_ONLY: Final = Sentence(
    "fortuna.joker_only", "on a base of {base} you may go on only with a joker", "F8"
)

SOLOIST: Final = Sentence("fortuna.soloist", "{seat} is the soloist", "F2")
JOKERS: Final = Sentence("fortuna.jokers", "the jokers are {cards}", "F2")
HELD_BY: Final = Sentence("fortuna.held_by", "{seat} holds the Fortuna", "F5")
IN_TALON: Final = Sentence("fortuna.in_talon", "the Fortuna lies in the talon", "F5")
CONTRACT: Final = Sentence(
    "fortuna.contract", "the contract is worth {value}, and a fall costs {fall}", "F10"
)
WIN_ALL: Final = Sentence("fortuna.win_all", "{seat} must win every trick", "F9")
LOSE_ALL: Final = Sentence("fortuna.lose_all", "{seat} must lose every trick", "F9")

THROWN_IN: Final = Sentence("fortuna.thrown_in", "thrown in after three rounds of passes", "F4")
MADE: Final = Sentence("fortuna.made", "a contract made {cards:phrase}, {how:phrase}", "F10")
FALL: Final = Sentence("fortuna.fall", "a fall, {how:phrase}", "F10")
FEWER_CARDS: Final = Sentence("fortuna.fewer_cards", "with {size} cards")
WITH_TALON: Final = Sentence("fortuna.with_talon", "with the talon")
WITHOUT_TALON: Final = Sentence("fortuna.without_talon", "without the talon")
CARD_SHOWN: Final = Sentence("fortuna.card_shown", "on {card} shown")
FORTUNA_SHOWN: Final = Sentence("fortuna.fortuna_shown", "on the Fortuna shown")
FORTUNA_CALLED: Final = Sentence("fortuna.fortuna_called", "on the Fortuna called")
MUST_FOLLOW: Final = Sentence(
    "fortuna.must_follow", "you hold {suit:a_suit}, so you must follow or play a joker", "F6"
)


@cache
def duties_with_jokers(led: int, trumps: int, jokers: frozenset[int]) -> tuple[Duty, ...]:
    """F6."""
    follow = (
        Duty(jokers, MUST_JOKER()) if led == JOKER_SUIT else Duty(SUIT_CARDS[led], MUST_FOLLOW(led), jokers)
    )
    return (follow,) if led == trumps else (follow, Duty(SUIT_CARDS[trumps], MUST_TRUMP(trumps), jokers))


class FortunaRules(TrickDeal):
    """The bidding, and tricks that may last two rounds. The jokers are the family's `free` cards."""

    rule: ClassVar[str] = "F6"

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.talon: int = felt.one(TALON)
        self.size: int = 10  # of the hands
        self.soloist: int = NONE
        self.shown: int = NONE
        self.called: bool = False
        self.wins_all: bool = False

    def begin(self) -> None:
        self.deal_out(self.size)  # F1
        self.felt.draw(self.talon, 2)
        self.ask(self.forehand, BID)

    def opening_moves(self) -> list[Move]:
        hand = self.hand(self.to_act)
        if self.question is BID:
            may_call = self.size == 10 and THE_FORTUNA not in hand  # F5
            return [PASS, *[SHOW[card] for card in hand], *([CALL] if may_call else [])]
        if self.question is GIVE_CARD:
            return [GIVE[card] for card in hand]
        if self.question is TAKE_OR_KEEP:
            return [TAKE, KEEP]
        if self.question is TAKE_FORTUNA:
            return [TAKE]
        return [DISCARD[card] for card in hand if card != self.shown]

    def open_with(self, move: Move) -> None:
        if move.verb == "pass":
            self.pass_on()
        elif move.verb == "show":
            self.show(move.card)
        elif move.verb == "call":
            self.call()
        elif move.verb == "give":
            self.give(move.card)
        elif move.verb == "take":  # F3
            self.felt.move_all(self.talon, self.hands[self.soloist])
            self.ask(self.soloist, LAY_AWAY, 2)
        elif move.verb == "keep":
            self.start_play()
        else:
            self.lay_away(move.card)

    def pass_on(self) -> None:
        if self.to_act != self.dealer:  # F2
            self.ask(self.after(self.to_act), BID)
        elif self.size > 6:  # F4
            self.size -= 2
            self.ask(self.forehand, SHORTEN, 2)
        else:
            nothing = ScoreItem(tuple(range(self.seats)), 0, THROWN_IN())
            self.finish(Outcome((nothing,), next_dealer=self.dealer))

    def show(self, card: int) -> None:
        self.felt.show(self.hands[self.to_act], (card,))
        self.become_soloist(card)
        if self.size == 10:  # F3
            self.ask(self.soloist, TAKE_OR_KEEP)
        else:  # F4
            self.start_play()

    def become_soloist(self, card: int) -> None:
        """F2."""
        self.soloist = self.to_act
        self.shown = card
        jokers = pack_of((RANK[card],))
        self.free = frozenset(jokers)
        self.felt.announce("soloist", SOLOIST(self.soloist))
        self.set_trumps(SUIT[card])
        self.felt.announce("jokers", JOKERS(jokers))

    def lay_away(self, card: int) -> None:
        """F3, F4."""
        seat = self.to_act
        laid_away = self.felt.each(LAID_AWAY)[seat]
        self.felt.move(card, self.hands[seat], laid_away)
        if seat == self.soloist:
            self.felt.lacks(laid_away, frozenset([self.shown]))
            self.felt.show(self.hands[seat], (self.shown,))
        if len(self.hand(seat)) > self.size:
            self.ask(seat, self.question, 1)
        elif seat == self.soloist:
            self.start_play()
        elif seat == self.dealer:
            self.ask(self.forehand, BID)
        else:
            self.ask(self.after(seat), SHORTEN, 2)

    def call(self) -> None:
        """F5."""
        self.called = True
        self.become_soloist(THE_FORTUNA)
        holder = self.holder(THE_FORTUNA)
        if holder == NONE:
            self.felt.show(self.talon, (THE_FORTUNA,))
            self.felt.say(IN_TALON)
            self.ask(self.soloist, TAKE_FORTUNA)
        else:
            self.felt.show(self.hands[holder], (THE_FORTUNA,))
            self.felt.say(HELD_BY, holder)
            self.ask(self.soloist, GIVE_CARD, holder)

    def give(self, card: int) -> None:
        """F5."""
        caller, holder = self.hands[self.soloist], self.hands[self.holder(THE_FORTUNA)]
        self.felt.move(card, caller, holder)
        self.felt.move(THE_FORTUNA, holder, caller, EVERYONE)
        self.ask(self.soloist, TAKE_OR_KEEP)

    def start_play(self) -> None:
        self.felt.announce("contract", CONTRACT(*self.stakes()))
        self.lead(self.forehand)  # F6

    def set_suit(self, card: int) -> None:
        self.led = JOKER_SUIT if card in self.free else SUIT[card]
        self.duties = duties_with_jokers(self.led, self.trumps, self.free)

    def strength(self, card: int) -> int:
        """F7. A joker that is still to be played will be the latest."""
        if card not in self.free:
            return super().strength(card)
        trick = self.felt.cards[self.trick]
        return 300 + (trick.index(card) if card in trick else len(trick))

    def end_round(self) -> None:
        """F8."""
        winner, leader = self.winning(), self.leader
        first_round = len(self.felt.cards[self.trick]) == self.seats
        if first_round and winner != leader and self.hand(leader) and self.may_go_on(leader):
            self.ask(leader, GO_ON, self.best_card())
        else:
            self.take_trick(winner)

    def may_go_on(self, seat: int) -> bool:
        """F8."""
        return self.standing.scores[seat] < TOP_BASE

    def base_allows(self, card: int) -> bool:
        """F8."""
        base = self.standing.scores[self.leader]
        return base <= 10 or card in self.free or (base <= 20 and SUIT[card] == self.trumps)

    def legal(self) -> list[Move]:
        moves = super().legal()
        if self.question is not GO_ON:
            return moves
        best = self.strength(self.best_card())
        return [
            STOP,
            *[move for move in moves if self.strength(move.card) > best and self.base_allows(move.card)],
        ]

    def apply(self, move: Move) -> None:
        if self.question is not GO_ON:
            super().apply(move)
        elif move.verb == "stop":
            self.take_trick(self.winning())
        else:
            self.ask(self.leader, FOLLOW)
            super().apply(move)

    def objection(self, move: Move) -> Phrase | None:
        if self.question is BID and move.verb == "call":
            return HOLDS_FORTUNA() if self.size == 10 else CALL_NEEDS_TEN(self.size)
        if self.question is LAY_AWAY and move.verb == "discard":
            return KEEP_SHOWN(move.card)
        if self.question is not GO_ON or move.verb != "play":
            return super().objection(move)
        if move not in super().legal():
            return self.binding_duty()
        if self.strength(move.card) <= self.strength(self.best_card()):
            return MUST_BEAT(move.card, self.best_card())
        base = self.standing.scores[self.leader]
        return TRUMP_OR_JOKER(base) if base <= 20 else JOKER_ONLY(base)

    def after_trick(self, winner: int) -> None:
        """F9."""
        if sum(self.tricks) == 1:
            self.wins_all = winner == self.soloist
            self.felt.announce("aim", (WIN_ALL if self.wins_all else LOSE_ALL)(self.soloist))
        if self.wins_all == (winner == self.soloist):
            super().after_trick(winner)
        else:
            self.finish(book(self.standing, self.soloist, -self.stakes()[1], FALL(self.how_shown())))

    def stakes(self) -> tuple[int, int]:
        """F10: what the contract is worth, and what a fall costs."""
        value = {6: 1, 8: 2, 10: 5 if self.felt[self.talon] else 4}[self.size]
        if self.shown != THE_FORTUNA:
            return value, 3
        return 2 * value - (1 if self.called else 0), 6

    def how_shown(self) -> Phrase:
        if self.shown != THE_FORTUNA:
            return CARD_SHOWN(self.shown)
        return FORTUNA_CALLED() if self.called else FORTUNA_SHOWN()

    def score(self, last_winner: int) -> Outcome:
        talon = WITHOUT_TALON() if self.felt[self.talon] else WITH_TALON()
        why = MADE(talon if self.size == 10 else FEWER_CARDS(self.size), self.how_shown())
        return book(self.standing, self.soloist, self.stakes()[0], why)
