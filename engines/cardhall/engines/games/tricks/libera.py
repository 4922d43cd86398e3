"""Libera, whose players build the deal's chief card between them."""

from functools import cache
from typing import ClassVar, Final

from cardhall.engines.cards.values import (
    LOWER_HOUSE,
    NONE,
    PACK_32,
    RANK,
    SUIT,
    SUITS,
    UPPER_HOUSE,
    by_rank,
    card_of,
    total,
)
from cardhall.engines.games.tricks import move_help
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.libera_greedy import best_naming
from cardhall.engines.games.tricks.rules import TRICK_ZONES
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import DISCARD, LAY_AWAY_FORM, PLAY_FORM, Form, Move, between
from cardhall.engines.rules.options import flag
from cardhall.engines.rules.scoring import FixedDeals
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import LAID_AWAY, WAITING
from cardhall.engines.text.phrases import Phrase, Sentence

NAMING_FORMS: Final = (
    Form("suit SUIT", "libera.move.suit", "{seat} fixes the suit: {suit}"),
    Form("house lower", "libera.move.lower", "{seat} fixes the house: lower"),
    Form("house upper", "libera.move.upper", "{seat} fixes the house: upper"),
    Form("number N", "libera.move.number", "{seat} fixes the number: {amount}"),
)
PARTNER_FORM: Final = Form("partner SEAT", "libera.move.partner", "{seat} names {other:seat} as partner")
DECLARE_FORM: Final = Form("declare N", "libera.move.declare", "{seat} declares {amount}")
NAMINGS: Final = (
    *[Move("suit", suit=suit) for suit in SUITS],
    *[Move("house", house) for house in ("lower", "upper")],
    *[Move("number", amount=number) for number in (1, 2, 3, 4)],
)

FIX: Final = Sentence("libera.fix", "fix a part of the Libera that is not yet fixed", "L2")
NAME_PARTNER: Final = Sentence("libera.name_partner", "name your partner", "L10")
DECLARE: Final = Sentence("libera.declare", "declare your hand points", "L4")
LAY_AWAY: Final = Sentence("libera.lay_away", "lay a card away ({left} to go)", "L5")

ALREADY_FIXED: Final = Sentence("libera.already_fixed", "that part is fixed already ({fixing:phrase})", "L2")
NO_SUCH_NUMBER: Final = Sentence(
    "libera.no_such_number", "a house has the numbers 1 to 4, not {number}", "L2"
)
OTHER_PLAYER: Final = Sentence("libera.other_player", "your partner must be one of the other three", "L10")
KEEP_LIBERA: Final = Sentence("libera.keep_libera", "{card} is the Libera, which may not be laid away", "L5")

NAMED: Final = Sentence("libera.named", "{card} is the Libera", "L2")
PARTNERS: Final = Sentence("libera.partners", "{seats} play against {others:seats}", "L10")
COUNTED: Final = Sentence(
    "libera.counted", "the hand points of {seat} come to {points}", "L3", plural="points"
)

HAND_POINTS: Final = Sentence("libera.hand_points", "hand points", "L3")
MISCOUNTED: Final = Sentence("libera.miscounted", "a miscount: {declared} declared, but {held} held", "L4")
COUNTED_RIGHTLY: Final = Sentence("libera.counted_rightly", "a right count, when another was wrong", "L4")
CARDS_WON: Final = Sentence("libera.cards_won", "1 for each card won")
AVERAGE: Final = Sentence("libera.average", "the average, taken off")


@cache
def ranks_and_values(libera: int, seats: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The ranks from the top (L7), and each card's hand points (L3, L11)."""
    rank = RANK[libera]
    house, other = (LOWER_HOUSE, UPPER_HOUSE) if rank in LOWER_HOUSE else (UPPER_HOUSE, LOWER_HOUSE)
    values = list(by_rank(dict.fromkeys(house, 1) | {rank: 4}))
    for card in PACK_32:
        if SUIT[card] == SUIT[libera]:
            values[card] = 2
    values[libera] = 8 if seats == 3 else 9
    return (rank, *[rest for rest in house[::-1] if rest != rank], *other[::-1]), tuple(values)


class LiberaDeal(TrickDeal):
    rule: ClassVar[str] = "L6"

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.laid_away: int = felt.each(LAID_AWAY)[self.dealer]
        self.fixed: dict[str, tuple[int, Move]] = {}  # by verb: who fixed it, and how
        self.libera: int = NONE
        self.values: tuple[int, ...] = ()
        self.sides: tuple[tuple[int, ...], ...] = setup.sides
        self.hand_points: tuple[int, ...] = ()
        self.declared: dict[int, int] = {}  # by seat

    def begin(self) -> None:
        if self.seats == 3:  # L1
            self.deal_out(8, 2)
            self.felt.draw(self.felt.each(WAITING)[self.dealer], 2)
        else:  # L10
            self.deal_out(6, 2)
        self.ask(self.forehand, FIX)

    def opening_moves(self) -> list[Move]:
        if self.question is FIX:
            return [move for move in NAMINGS if move.verb not in self.fixed]
        if self.question is NAME_PARTNER:
            return [Move("partner", seat=seat) for seat in range(self.seats) if seat != self.dealer]
        if self.question is DECLARE:
            return between("declare", 0, total(self.values, PACK_32))
        return [DISCARD[card] for card in self.hand(self.dealer) if card != self.libera]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is FIX and move.verb in self.fixed:
            return ALREADY_FIXED(self.fixing(move.verb))
        if self.question is FIX and move.verb == "number":
            return NO_SUCH_NUMBER(move.amount)
        if self.question is NAME_PARTNER and move.verb == "partner":
            return OTHER_PLAYER()
        if self.question is LAY_AWAY and move.verb == "discard":
            return KEEP_LIBERA(move.card)
        return super().objection(move)

    def open_with(self, move: Move) -> None:
        if self.question is FIX:
            self.fix(move)
        elif self.question is NAME_PARTNER:
            self.name_partner(move.seat)
        elif self.question is DECLARE:
            self.declare(move.amount)
        else:  # L5
            self.felt.move(move.card, self.hands[self.dealer], self.laid_away)
            self.felt.lacks(self.laid_away, frozenset([self.libera]))
            self.lay_away_or_lead()

    def fixing(self, part: str) -> Phrase:
        seat, move = self.fixed[part]
        return next(form for form in NAMING_FORMS if form.fits(move)).tell(seat, move)

    def fix(self, move: Move) -> None:
        """L2."""
        self.fixed[move.verb] = (self.to_act, move)
        if len(self.fixed) < 3:
            self.felt.note(move.verb, self.fixing(move.verb))
            self.ask(self.after(self.to_act), FIX)
            return
        for part in list(self.fixed)[:2]:
            self.felt.note(part, None)
        house = LOWER_HOUSE if self.fixed["house"][1].kind == "lower" else UPPER_HOUSE
        self.libera = card_of(house[self.fixed["number"][1].amount - 1], self.fixed["suit"][1].suit)
        ranks, self.values = ranks_and_values(self.libera, self.seats)
        self.felt.announce("libera", NAMED(self.libera))
        self.set_trumps(SUIT[self.libera])
        self.set_ranks(ranks)
        if self.seats == 3:
            self.count_hands()
        else:
            self.ask(self.dealer, NAME_PARTNER)

    def name_partner(self, partner: int) -> None:
        """L10."""
        pair = tuple(sorted([self.dealer, partner]))
        self.sides = (pair, tuple([seat for seat in range(self.seats) if seat not in pair]))
        self.felt.announce("partners", PARTNERS(*self.sides))
        self.count_hands()

    def count_hands(self) -> None:
        """L3, L4."""
        self.pick_up()
        self.hand_points = tuple([total(self.values, self.hand(seat)) for seat in range(self.seats)])
        if self.setup.flag("count_by_hand"):
            self.ask(self.forehand, DECLARE)
        else:
            self.announce_hand_points()

    def declare(self, points: int) -> None:
        """L4."""
        self.declared[self.to_act] = points
        if self.to_act != self.dealer:
            self.ask(self.after(self.to_act), DECLARE)
        elif self.declared == dict(enumerate(self.hand_points)):
            self.announce_hand_points()
        else:
            self.finish(self.score_miscount())

    def announce_hand_points(self) -> None:
        for seat in self.in_turn(self.forehand):
            self.felt.announce("hand_points", COUNTED(seat, self.hand_points[seat]), seat)
            self.felt.totals((self.hands[seat],), self.values, (self.hand_points[seat],))
        self.lay_away_or_lead()

    def lay_away_or_lead(self) -> None:
        left = len(self.hand(self.dealer)) - len(self.hand(self.forehand))
        if left:  # L5
            self.ask(self.dealer, LAY_AWAY, left)
        else:  # L6
            self.show_and_lead(self.libera)

    def score_miscount(self) -> Outcome:
        """L4."""
        items: list[ScoreItem] = []
        for seat, held in enumerate(self.hand_points):
            if self.declared[seat] == held:
                items += [ScoreItem((seat,), held, HAND_POINTS()), ScoreItem((seat,), 16, COUNTED_RIGHTLY())]
            else:
                items.append(ScoreItem((seat,), 0, MISCOUNTED(self.declared[seat], held)))
        return self.less_the_average(items)

    def score(self, last_winner: int) -> Outcome:
        self.felt.move_all(self.laid_away, self.won[last_winner])  # L5
        why = CARDS_WON().under("L8" if self.seats == 3 else "L12")
        items = [ScoreItem((seat,), held, HAND_POINTS()) for seat, held in enumerate(self.hand_points)]
        items += [ScoreItem(side, len(self.cards_won(side)), why) for side in self.sides]
        return self.less_the_average(items)

    def less_the_average(self, items: list[ScoreItem]) -> Outcome:
        average, rule = (25, "L8") if self.seats == 3 else (27, "L12")
        return Outcome((*items, ScoreItem(tuple(range(self.seats)), -average, AVERAGE().under(rule))))

    def allies(self, seat: int) -> tuple[int, ...]:
        return next(side for side in self.sides if seat in side)

    def greedy_opening(self, moves: list[Move]) -> Move:
        hand = self.hand(self.to_act)
        if self.question is FIX:
            return best_naming(hand, tuple([move for _, move in self.fixed.values()]), moves)
        if self.question is NAME_PARTNER:  # whoever chose the suit is likely to hold trumps
            return Move("partner", seat=self.fixed["suit"][0])
        if self.question is DECLARE:
            return Move("declare", amount=total(self.values, hand))
        return super().greedy_opening(moves)


COUNT_BY_HAND: Final = Sentence(
    "libera.count_by_hand", "the players count their own hand points, and pay for a miscount", "L4"
)

LIBERA: Final = Game(
    id="libera",
    name="Libera",
    about="The players build the deal's chief card between them, and it sets trumps, ranks and values.",
    seats=(3, 4),
    pack=PACK_32,
    zones=(*TRICK_ZONES, WAITING, LAID_AWAY),
    moves=(*NAMING_FORMS, PARTNER_FORM, DECLARE_FORM, LAY_AWAY_FORM, PLAY_FORM),
    deal=LiberaDeal,
    scoring=FixedDeals(12),  # L9
    options=(flag("count_by_hand", COUNT_BY_HAND, "Players count their own points"),),
    forfeit=50,
    rulebook="cardhall.engines:rulebooks/libera.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/libera.md",
    move_help=move_help.LIBERA,
)
