"""The trick of Rose, which can last several rounds (R1 to R7)."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.masks import BIT, mask_of_pack
from cardhall.engines.cards.values import HEARTS, NONE, SUIT
from cardhall.engines.games.rose.ranking import USUAL, Ranking, beaters
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import DISCARD, PLAY, PLAY_FORM, Form, Move, card_moves
from cardhall.engines.rules.sheet import Outcome, Standing
from cardhall.engines.rules.zones import HAND, TRICK, WON, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

ON_OFFER: Final = ZoneKind("offer", Role.ASIDE, Spread.FAN, Open.TO_OWNER, per_seat=True)
ROUNDS_ZONES: Final = (HAND, TRICK, ON_OFFER, WON)
DISCARDED: Final = "discarded"  # the mark of a discard in the trick

ROUNDS_FORMS: Final = (
    PLAY_FORM,
    Form("discard CARD", "rose.move.discard", "{seat} discards {card}"),
    Form("offer CARD", "rose.move.offer", "{seat} offers {card}"),
    Form("knock", "rose.move.knock", "{seat} knocks"),
)
OFFER: Final = card_moves("offer")
KNOCK: Final = Move("knock")

LEAD: Final = Sentence("rose.lead", "lead a card", "R1")
ONLY_DISCARD: Final = Sentence("rose.only_discard", "discard a card", "R3")
ONLY_OFFER: Final = Sentence("rose.only_offer", "offer a card", "R6")
ONLY_KNOCK: Final = Sentence("rose.only_knock", "knock, and give up the trick", "R6")
BEAT_OR_DISCARD: Final = Sentence("rose.beat_or_discard", "beat {card} or discard", "R3").without(
    "play", ONLY_DISCARD
)
BEAT_OR_OFFER: Final = Sentence("rose.beat_or_offer", "beat {card} or offer a card", "R6").without(
    "play", ONLY_OFFER
)
BEAT_OR_KNOCK: Final = Sentence("rose.beat_or_knock", "beat {card} or knock", "R6").without(
    "play", ONLY_KNOCK
)

LEAD_WITH_PLAY: Final = Sentence("rose.lead_with_play", "you have the lead, which is made with play", "R1")
TOO_LOW: Final = Sentence("rose.too_low", "{card} does not beat {top:card}; that takes {needs:phrase}")
YOU_ARE_OUT: Final = Sentence("rose.you_are_out", "you are out of this trick, so you cannot beat {card}")
NOT_BEGUN: Final = Sentence(
    "rose.not_begun", "nobody has beaten {card} in this round, so nobody can discard yet", "R6"
)
BEGUN: Final = Sentence(
    "rose.begun", "this round has begun, so it is completed without offers or knocks", "R3"
)
CHALLENGED: Final = Sentence(
    "rose.challenged", "you are the challenger, so you must beat {card} or knock", "R6"
)
NOT_CHALLENGER: Final = Sentence("rose.not_challenger", "only the challenger, {seat}, may knock", "R6")

JOKER_SUIT: Final = Sentence("rose.joker_suit", "{suit} are the joker suit", "R1")
TOP_CARD: Final = Sentence("rose.top_card", "{seat} holds the top card, {card}, in a trick of {suit}", "R2")
OUT: Final = Sentence("rose.out", "out of this trick", "R3")
BREAK: Final = Sentence("rose.break", "{seat} makes a break, and all others are out", "R4")
CHALLENGER: Final = Sentence("rose.challenger", "{seat} is the challenger", "R5")
TURNED_UP: Final = Sentence("rose.turned_up", "the offer of {seat} is turned up: {card}", "R6")
TAKES_TRICK: Final = Sentence(
    "rose.takes_trick", "{seat} takes the trick, of {size} cards", "R7", plural="size"
)


def partner(seat: int) -> int:
    return (seat + 2) % 4


@mypyc_attr(allow_interpreted_subclasses=True)
class RoundsRules(Deal):
    """The play of tricks in rounds. A game extends RoundsDeal, which adds the greedy player to this."""

    rule: ClassVar[str] = "R3"

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands: tuple[int, ...] = felt.each(HAND)
        self.offers: tuple[int, ...] = felt.each(ON_OFFER)
        self.trick: int = felt.one(TRICK)
        self.won: tuple[int, ...] = felt.each(WON)
        self.ranking: Ranking = USUAL
        self.joker: int = HEARTS
        self.leader: int = NONE
        self.suit: int = NONE  # the trick's
        self.top: int = NONE
        self.holder: int = NONE  # of the top card
        self.out: dict[int, str] = {}  # the seats that are out of this trick, each with the rule why
        self.challenger: int = NONE  # only while a new round has not begun
        self.unplayed: int = 0  # a mask of cards

    def begin(self) -> None:
        """R1."""
        self.felt.shuffle()
        self.unplayed = mask_of_pack(self.setup.pack)
        for seat in self.in_turn(self.forehand):
            self.felt.draw(self.hands[seat], 8)
        self.joker = HEARTS
        self.felt.note("joker_suit", JOKER_SUIT(HEARTS))
        self.lead(self.forehand)

    def hand(self, seat: int) -> tuple[int, ...]:
        return self.felt.cards[self.hands[seat]]

    def lead(self, seat: int) -> None:
        """Start a trick."""
        if self.felt.events is not None:
            if self.top != NONE:
                self.felt.note("top_card", None)
            for other in self.out:
                self.felt.note("out", None, other)
        self.leader = seat
        self.suit = self.top = self.holder = NONE
        self.out = {}
        self.ask(seat, LEAD)

    def give_turn(self, seat: int) -> None:
        if seat in self.out:
            self.ask(seat, ONLY_DISCARD if self.challenger == NONE else ONLY_OFFER)
        elif self.challenger == NONE:
            self.ask(seat, BEAT_OR_DISCARD, self.top)
        else:
            self.ask(seat, BEAT_OR_KNOCK if seat == self.challenger else BEAT_OR_OFFER, self.top)

    def legal(self) -> list[Move]:
        seat = self.to_act
        hand = self.felt.cards[self.hands[seat]]
        if self.top == NONE:  # R1
            return [PLAY[card] for card in hand]
        if self.challenger == NONE:  # R3
            moves = [DISCARD[card] for card in hand]
        else:  # R6
            moves = [KNOCK] if seat == self.challenger else [OFFER[card] for card in hand]
        if seat in self.out:
            return moves
        beating = beaters(self.ranking, self.top, self.suit, self.joker)  # R2
        return moves if beating.isdisjoint(hand) else [PLAY[card] for card in hand if card in beating] + moves

    def objection(self, move: Move) -> Phrase | None:
        if move.verb == "play":
            if self.to_act in self.out:
                return YOU_ARE_OUT(self.top).under(self.out[self.to_act])
            needs = self.ranking.needs(self.top, self.suit, self.joker)
            return TOO_LOW(move.card, self.top, needs).under(self.ranking.rule)
        if move.verb not in ("discard", "offer", "knock"):
            return None
        if self.top == NONE:
            return LEAD_WITH_PLAY()
        if self.challenger == NONE:
            return BEGUN()
        if self.to_act == self.challenger:
            return CHALLENGED(self.top)
        return NOT_BEGUN(self.top) if move.verb == "discard" else NOT_CHALLENGER(self.challenger)

    def apply(self, move: Move) -> None:
        seat, verb = self.to_act, move.verb
        if verb == "knock":  # R6
            self.set_challenger(NONE)
            for other in self.in_turn(self.leader):
                self.felt.move_all(self.offers[other], self.hands[other])
            self.take_trick()
            return
        if verb == "play":
            self.put_on_top(move.cards[0])
        elif verb == "discard":
            self.discard(move.cards[0], seat, self.hands[seat])
        else:
            self.felt.move(move.cards[0], self.hands[seat], self.offers[seat])
        seat = (seat + 1) % 4
        if seat == self.leader:
            self.end_round()
        else:
            self.give_turn(seat)

    def put_on_top(self, card: int) -> None:
        felt, seat = self.felt, self.to_act
        if self.top == NONE:  # R2
            self.suit = SUIT[card]
        elif self.challenger != NONE:
            self.turn_up_offers()
        felt.move(card, self.hands[seat], self.trick)
        self.unplayed ^= BIT[card]
        if self.holder == partner(seat) and (seat - self.leader) % 2:  # R4
            felt.say(BREAK, seat)
            for other in self.in_turn(seat)[1:]:
                self.put_out(other, "R4")
        self.top, self.holder = card, seat
        if felt.events is not None:
            felt.note("top_card", TOP_CARD(seat, card, self.suit))

    def discard(self, card: int, seat: int, source: int) -> None:
        """R3."""
        self.felt.move(card, source, self.trick, mark=DISCARDED)
        self.unplayed ^= BIT[card]
        self.put_out(seat, "R3")

    def put_out(self, seat: int, rule: str) -> None:
        if seat not in self.out:
            self.out[seat] = rule
            if self.felt.events is not None:
                self.felt.note("out", OUT().under(rule), seat)

    def end_round(self) -> None:
        """R5."""
        later = (self.leader + (2 if (self.holder - self.leader) % 2 else 3)) % 4
        challenger = partner(later) if later in self.out else later
        if challenger in self.out or not self.felt.cards[self.hands[later]]:
            self.take_trick()
        else:
            self.set_challenger(challenger)
            self.give_turn(self.leader)

    def set_challenger(self, seat: int) -> None:
        self.challenger = seat
        if self.felt.events is not None:
            self.felt.note("challenger", None if seat == NONE else CHALLENGER(seat))

    def turn_up_offers(self) -> None:
        """R6."""
        self.set_challenger(NONE)
        for seat in self.in_turn(self.leader):
            for card in self.felt.cards[self.offers[seat]]:
                self.discard(card, seat, self.offers[seat])
                self.felt.say(TURNED_UP, seat, card)

    def take_trick(self) -> None:
        """R7."""
        self.felt.say(TAKES_TRICK, self.holder, len(self.felt.cards[self.trick]))
        self.felt.move_all(self.trick, self.won[self.holder])
        self.after_trick(self.holder)

    def after_trick(self, winner: int) -> None:
        if self.felt.cards[self.hands[winner]]:
            self.lead(winner)
        else:
            self.finish(self.score(winner))

    def score(self, last_winner: int) -> Outcome:
        """The outcome of a deal whose last trick went to this seat."""
        raise NotImplementedError
