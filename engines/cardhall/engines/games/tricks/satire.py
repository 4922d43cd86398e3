"""The satires, in which each suit has a fixed nature."""

from dataclasses import replace
from typing import ClassVar, Final, NamedTuple

from cardhall.engines.cards.values import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    NONE,
    PACK_32,
    PACK_52,
    RANKS_52,
    SPADES,
    SUIT,
    SUIT_CARDS,
    heights_of,
    pack_of,
    round_the_corner,
)
from cardhall.engines.games.tricks import move_help
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.rules import LEFT_OVER, RANKS, TRICK_ZONES, TRUMPS
from cardhall.engines.games.tricks.satire_greedy import best_call
from cardhall.engines.games.tricks.satire_score import GamePointsForThree, ScoringInTenths
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import DISCARD, FOUL_FORM, LAY_AWAY_FORM, PLAY_FORM, Form, Move
from cardhall.engines.rules.options import START_SCORES
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import LAID_AWAY, PACK, WAITING, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

ROW: Final = ZoneKind("row", Role.RESERVE, Spread.ROW, Open.TO_NOBODY, per_seat=True)  # the last cards


class Terms(NamedTuple):
    """The numbers that differ with the pack and the players, and the rules that give them."""

    first: int
    last: int
    cards_a_point: int
    tricks: int  # G6 applies to whoever first takes so many
    points_rule: str
    tricks_rule: str
    fouls: dict[str, tuple[int, int]]  # by the call: for each other side, and for the side at fault
    fouls_rule: str


FOULS: Final = {"closed": (100, 0), "active": (200, 0), "passive": (50, -100)}
GREAT_TERMS: Final = {
    4: Terms(8, 5, 5, 7, "G5", "G6", FOULS, "G9"),
    3: Terms(8, 5, 4, 5, "G11", "G11", FOULS, "G9"),
    2: Terms(8, 5, 3, 7, "G13", "G6", FOULS, "G9"),
}
MINOR_FOULS: Final = {"closed": (60, 0), "active": (120, 0), "passive": (20, -60)}
MINOR_TERMS: Final = Terms(5, 3, 5, 4, "G5", "G17", MINOR_FOULS, "G18")
MINOR_RANKS: Final = round_the_corner(7)  # G16
MINOR_HEIGHTS: Final = heights_of(MINOR_RANKS)

CALL_FORMS: Final = (
    Form("closed", "satire.move.closed", "{seat} calls a closed deal"),
    Form("active", "satire.move.active", "{seat} calls an active deal"),
    Form("passive", "satire.move.passive", "{seat} calls a passive deal"),
)
CALLS: Final = tuple([Move(form.verb) for form in CALL_FORMS])

CALL: Final = Sentence("satire.call", "call closed, active or passive", "G2")
LAY_AWAY: Final = Sentence("satire.lay_away", "lay a card away ({left} to go)", "G10")
STILL_IN_ROW: Final = Sentence("satire.still_in_row", "{card} is still in your row, and not in your hand")

JOKER_SUIT: Final = Sentence("satire.joker_suit", "{suit} are the joker suit", "G4")
KILLERS: Final = Sentence(
    "satire.killers", "when led, {ice:suit} kill the trumps and {leaf:suit} kill the jokers", "G4"
)
KILLERS_ANYWHERE: Final = Sentence(
    "satire.killers_anywhere",
    "from any place in the trick, {ice:suit} kill the trumps and {leaf:suit} kill the jokers",
    "G14",
)
CLOSED: Final = Sentence("satire.closed", "the deal is closed", "G2")
ACTIVE: Final = Sentence(
    "satire.active", "the deal is active: the first to {tricks} tricks scores double", plural="tricks"
)
PASSIVE: Final = Sentence(
    "satire.passive", "the deal is passive: the first to {tricks} tricks scores minus", plural="tricks"
)
FACE_UP: Final = Sentence("satire.face_up", "the row of {seat} is {cards}", "G2")
FIRST_TO: Final = Sentence("satire.first_to", "the first to {tricks} tricks: {seats}", plural="tricks")

CARDS_WON: Final = Sentence("satire.cards_won", "cards won: {size}, at {cards_a_point} to the point")
DOUBLED: Final = Sentence(
    "satire.doubled", "as much again, as the first to {tricks} tricks in an active deal", plural="tricks"
)
NEGATED: Final = Sentence(
    "satire.negated", "turned to minus, as the first to {tricks} tricks in a passive deal", plural="tricks"
)
FOUL_BY: Final = Sentence("satire.foul_by", "a foul by {seat}")


class SatireDeal(TrickDeal):
    """Great satire. The first cards wait in the zone WAITING until they are picked up."""

    rule: ClassVar[str] = "G3"
    killers: ClassVar[Sentence] = KILLERS

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.terms: Terms = GREAT_TERMS[self.seats]
        self.trumps = HEARTS
        self.rows: tuple[int, ...] = felt.each(ROW)
        self.left_over: int = felt.one(LEFT_OVER)
        self.laid_away: int = felt.each(LAID_AWAY)[self.forehand]
        self.call: str = "closed"  # G9: before the call too
        self.first_there: int = NONE  # a seat of the side to which G6 applies

    def begin(self) -> None:
        felt, waiting = self.felt, self.felt.each(WAITING)
        felt.shuffle()
        for seat in self.in_turn(self.forehand):  # G1
            felt.draw(waiting[seat], self.terms.first)
            felt.draw(self.rows[seat], self.terms.last)
        if felt[PACK]:  # G10, G13
            felt.draw(self.left_over, len(felt[PACK]))
        felt.note("trumps", TRUMPS(HEARTS))
        felt.note("joker_suit", JOKER_SUIT(DIAMONDS))
        felt.note("killers", self.killers(CLUBS, SPADES))
        felt.move_all(waiting[self.forehand], self.hands[self.forehand])  # G2
        self.ask(self.forehand, CALL)

    def opening_moves(self) -> list[Move]:
        return list(CALLS) if self.question is CALL else [DISCARD[card] for card in self.hand(self.forehand)]

    def open_with(self, move: Move) -> None:
        hand = self.hands[self.forehand]
        if self.question is CALL:
            self.make_call(move.verb)
            if self.call != "closed":  # G10
                self.felt.move_all(self.left_over, hand)
        else:
            self.felt.move(move.card, hand, self.laid_away)
        left = len(self.felt[hand]) - len(self.hand(self.dealer))
        if left:
            self.ask(self.forehand, LAY_AWAY, left)
        else:  # G3
            self.lead(self.forehand)

    def make_call(self, call: str) -> None:
        """G2."""
        self.call = call
        if call == "closed":
            self.felt.note("contract", CLOSED())
        else:
            contract = (ACTIVE if call == "active" else PASSIVE)(self.terms.tricks)
            self.felt.note("contract", contract.under(self.terms.tricks_rule))
        self.pick_up()
        for seat in self.in_turn(self.forehand):
            if call == "closed":
                self.felt.move_all(self.rows[seat], self.hands[seat])
            else:
                self.felt.expose(self.rows[seat])
                self.felt.say(FACE_UP, seat, self.felt[self.rows[seat]])

    def refusal(self, move: Move) -> Phrase:
        if self.call != "closed" and move.cards and move.card in self.felt[self.rows[self.to_act]]:
            return STILL_IN_ROW(move.card).under("G10" if self.question is LAY_AWAY else "G2")
        return super().refusal(move)

    def kills(self, killer: int) -> bool:
        """Whether clubs, or spades, are at work in this trick."""
        return self.led == killer

    def strength(self, card: int) -> int:
        return self.strength_under(card, self.kills(CLUBS), self.kills(SPADES))

    def strength_under(self, card: int, ice: bool, leaf: bool) -> int:
        """G4, G14: with clubs at work or not, and spades."""
        suit = SUIT[card]
        height = 2 * self.heights[card] + (1 if suit == DIAMONDS else 0)
        if suit == HEARTS and not ice:
            return height + (200 if leaf else 100)
        if suit == self.led or (suit == DIAMONDS and not leaf):
            return height + 100
        return 0

    def after_trick(self, winner: int) -> None:
        if self.felt.cards[self.rows[winner]]:  # G2
            for seat in self.in_turn(self.forehand):
                self.felt.draw(self.hands[seat], source=self.rows[seat])
        if self.call != "closed" and self.first_there == NONE and self.tricks_of(winner) == self.terms.tricks:
            self.first_there = winner  # G6
            first = FIRST_TO(self.terms.tricks, self.setup.side(winner))
            self.felt.announce("first_there", first.under(self.terms.tricks_rule))
        super().after_trick(winner)

    def score(self, last_winner: int) -> Outcome:
        self.felt.move_all(self.left_over, self.won[last_winner])  # G10
        self.felt.move_all(self.laid_away, self.won[last_winner])
        terms = self.terms
        items: list[ScoreItem] = []
        for side in self.setup.sides:
            size = len(self.cards_won(side))
            tenths = size // terms.cards_a_point * 10 + size % terms.cards_a_point  # G5
            items.append(
                ScoreItem(side, tenths, CARDS_WON(size, terms.cards_a_point).under(terms.points_rule))
            )
            if self.first_there in side:  # G6
                more, why = (tenths, DOUBLED) if self.call == "active" else (-2 * tenths, NEGATED)
                items.append(ScoreItem(side, more, why(terms.tricks).under(terms.tricks_rule)))
        return Outcome(tuple(items))

    def foul(self) -> None:
        """G9."""
        others, at_fault = self.terms.fouls[self.call]
        why = FOUL_BY(self.to_act).under(self.terms.fouls_rule)
        items = [
            ScoreItem(side, at_fault if self.to_act in side else others, why) for side in self.setup.sides
        ]
        self.finish(Outcome(tuple(items)))

    def greedy_opening(self, moves: list[Move]) -> Move:
        if self.question is CALL:
            return best_call(self.hand(self.forehand), self.setup.pack, self.heights)
        return super().greedy_opening(moves)

    def avoids_tricks(self) -> bool:
        first = self.first_there
        return self.call == "passive" and (first == NONE or first in self.allies(self.to_act))

    def trumps_against(self, led: int) -> int:
        return NONE if led == CLUBS else HEARTS


class AnarchyDeal(SatireDeal):
    """Great anarchy (G14)."""

    killers: ClassVar[Sentence] = KILLERS_ANYWHERE

    def kills(self, killer: int) -> bool:
        return not SUIT_CARDS[killer].isdisjoint(self.felt.cards[self.trick])

    def takers(self, cards: list[int], best: int) -> list[int]:
        """A killer changes the strength of the cards before it, so each card is tried in the trick."""
        trick = self.felt.cards[self.trick]
        takers: list[int] = []
        for card in cards:
            suits = [SUIT[played] for played in (*trick, card)]
            ice, leaf = CLUBS in suits, SPADES in suits
            to_beat = max([self.strength_under(played, ice, leaf) for played in trick])
            if self.strength_under(card, ice, leaf) > to_beat:
                takers.append(card)
        return takers


class RainbowDeal(SatireDeal):
    """Rainbow satire (G15)."""

    def begin(self) -> None:
        super().begin()
        for seat in self.in_turn(self.forehand):
            self.felt.backs(self.hands[seat] if seat == self.forehand else self.felt.each(WAITING)[seat])

    def make_call(self, call: str) -> None:
        super().make_call(call)
        if call == "closed":  # otherwise the rows are face up
            for seat in self.in_turn(self.forehand):
                self.felt.backs(self.hands[seat])


class MinorDeal(SatireDeal):
    """Minor satire (G16 to G18)."""

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.terms = MINOR_TERMS
        self.heights = MINOR_HEIGHTS

    def begin(self) -> None:
        self.felt.note("ranks", RANKS(MINOR_RANKS))
        super().begin()


START_TENTHS: Final = Sentence(
    "satire.start_scores", "each seat's score at the start of the first game, in tenths: 5.3 is 53", "G5"
)

GREAT_SATIRE: Final = Game(
    id="great-satire",
    name="Great Satire",
    about="Hearts are trumps and diamonds jokers, but a club led kills the one and a spade the other.",
    seats=(4, 3, 2),
    pack={4: PACK_52, 3: pack_of(RANKS_52[:10]), 2: pack_of(RANKS_52[:7])},  # G1, G10, G13
    zones=(*TRICK_ZONES, WAITING, ROW, LEFT_OVER, LAID_AWAY),
    moves=(*CALL_FORMS, LAY_AWAY_FORM, PLAY_FORM, FOUL_FORM),
    deal=SatireDeal,
    scoring=GamePointsForThree(target=500, games_to_win=3),  # G8
    options=(START_SCORES._replace(about=START_TENTHS),),
    partners=True,
    forfeit=400,
    rulebook="cardhall.engines:rulebooks/satire.md",
    section="Great satire for four",
    how_to_play="cardhall.engines:rulebooks/how-to-play/great-satire.md",
    move_help=move_help.GREAT_SATIRE,
)

GREAT_ANARCHY: Final = replace(
    GREAT_SATIRE,
    id="great-anarchy",
    name="Great Anarchy",
    about="Great satire in which a club or a spade kills from any place in the trick.",
    seats=(4,),
    deal=AnarchyDeal,
    scoring=ScoringInTenths(target=500, games_to_win=3),
    section="Great anarchy",
    how_to_play="cardhall.engines:rulebooks/how-to-play/great-anarchy.md",
    move_help=move_help.SATIRE_FOR_FOUR,
)

RAINBOW_SATIRE: Final = replace(
    GREAT_ANARCHY,
    id="rainbow-satire",
    name="Rainbow Satire",
    about="Great satire with each suit's colour on the backs of its cards.",
    deal=RainbowDeal,
    section="Rainbow satire",
    how_to_play="cardhall.engines:rulebooks/how-to-play/rainbow-satire.md",
)

MINOR_SATIRE: Final = replace(
    GREAT_ANARCHY,
    id="minor-satire",
    name="Minor Satire",
    about="A short satire with 32 cards, in which the 7 ranks highest.",
    pack=PACK_32,
    deal=MinorDeal,
    scoring=ScoringInTenths(target=501, games_to_win=1),  # G19
    section="Minor satire",
    how_to_play="cardhall.engines:rulebooks/how-to-play/minor-satire.md",
    move_help=move_help.MINOR_SATIRE,
)
