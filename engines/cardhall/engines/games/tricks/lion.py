"""The Two-Headed Lion: an auction, and a key card that sets both trumps and ranks."""

from functools import cache
from typing import ClassVar, Final

from cardhall.engines.cards.values import (
    ACE,
    CLUBS,
    JACK,
    KING,
    LOWER_HOUSE,
    NONE,
    PACK_32,
    QUEEN,
    RANK,
    SUIT,
    UPPER_HOUSE,
    by_rank,
    card_of,
    pack_of,
    round_the_corner,
    total,
)
from cardhall.engines.games.tricks import lion_greedy, move_help
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.rules import LEFT_OVER, TRICK_ZONES, Duty, follow_or_trump
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import (
    ONLY_PASS,
    PASS,
    PASS_FORM,
    PLAY_FORM,
    SHOW,
    SHOW_FORM,
    Form,
    Move,
    between,
)
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import PACK, WAITING
from cardhall.engines.text.phrases import Phrase, Sentence

POINTS: Final = {10: 10, 7: 5, ACE: 4, KING: 3, QUEEN: 2, JACK: 1}  # N1, from the highest
VALUES: Final = by_rank(POINTS)
STAGES: Final = {4: (6, 2), 3: (8, 2), 2: (12, 4)}  # N2, N17: the cards picked up first and later
OTHER_HOUSE: Final = dict(zip(LOWER_HOUSE + UPPER_HOUSE, UPPER_HOUSE + LOWER_HOUSE, strict=True))  # N5
THE_LION: Final = card_of(8, CLUBS)

BID_FORM: Final = Form("bid N", "lion.move.bid", "{seat} bids {amount}")
CONTRA_FORM: Final = Form("contra", "lion.move.contra", "{seat} says contra")
RECONTRA_FORM: Final = Form("recontra", "lion.move.recontra", "{seat} says recontra")
CONTRA: Final = Move("contra")
RECONTRA: Final = Move("recontra")

BID: Final = Sentence("lion.bid", "bid or pass", "N3").without("bid", ONLY_PASS)
SHOW_KEY: Final = Sentence("lion.show_key", "show the key card", "N5")
MAY_CONTRA: Final = Sentence("lion.may_contra", "say contra or pass", "N6")
MAY_RECONTRA: Final = Sentence("lion.may_recontra", "say recontra or pass", "N6")

BID_MORE: Final = Sentence("lion.bid_more", "{seat} has bid {bid}, so you must bid more or pass", "N3")
BID_BOUNDS: Final = Sentence("lion.bid_bounds", "a bid is from 1 to 100 card points, not {bid}", "N3")
MUST_PAY: Final = Sentence(
    "lion.must_pay",
    "you can neither follow nor trump, so you must pay your most valuable card: your {rank}",
    "N8",
)
MUST_PAY_IN_TAIL: Final = Sentence(
    "lion.must_pay_in_tail", "you cannot follow, so you must pay your most valuable card: your {rank}", "N12"
)

HIGHEST_BID: Final = Sentence("lion.highest_bid", "the highest bid is {bid}, by {seat}", "N3")
SECOND_AUCTION: Final = Sentence(
    "lion.second_auction", "all have picked up their cards for a second auction", "N4"
)
CONTRACT: Final = Sentence("lion.contract", "{seat} has the contract, at {bid}", "N3")
MULTIPLIER: Final = Sentence("lion.multiplier", "the multiplier is {multiplier}", "N6")
TAIL: Final = Sentence("lion.tail", "the deal is played as the Tail, without trumps", "N12")
LION_LEFT_OVER: Final = Sentence("lion.left_over", "nobody holds {card}, so {seat} has the lead", "N17")
MARKS: Final = Sentence("lion.marks", "marks for strangleholds: {marks} of 10", "N15")

MADE: Final = Sentence("lion.made", "a bid of {bid}, made with {taken}", "N9")
FAILED: Final = Sentence("lion.failed", "a bid of {bid}, failed with {taken}", "N9")
CARD_POINTS: Final = Sentence("lion.card_points", "card points", "N9")
MULTIPLIED: Final = Sentence("lion.multiplied", "{item:phrase}: {points} times {multiplier}")
FIRST_AUCTION: Final = Sentence("lion.first_auction", "a contract from the first auction", "N10")
ZONE: Final = Sentence("lion.zone", "10 for each card point above {line}, with {taken} taken")
NO_ZONE: Final = Sentence("lion.no_zone", "no side took more than 50 card points in the Tail", "N12")
STRANGLEHOLD: Final = Sentence("lion.stranglehold", "a stranglehold, which earns mark {mark} of 10", "N15")
MARGIN: Final = Sentence("lion.margin", "the margin counts {points} for {seats}", "N16", plural="points")


@cache
def follow_trump_or_pay(led: int, trumps: int) -> tuple[Duty, ...]:
    """N8, N12. To pay is to play a 10, or else a 7, and so on down the values."""
    why = MUST_PAY_IN_TAIL if trumps == NONE else MUST_PAY
    paying = [Duty(frozenset(pack_of((rank,))), why(rank)) for rank in POINTS]
    return (*follow_or_trump(led, trumps, frozenset()), *paying)


class LionDeal(TrickDeal):
    rule: ClassVar[str] = "N8"

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.worths = VALUES
        self.left_over: int = felt.one(LEFT_OVER)
        self.first_auction: bool = True
        self.bid: int = 0
        self.bidder: int = NONE
        self.passes: int = 0  # in a row
        self.top_rank: int = ACE
        self.to_ask: tuple[int, ...] = ()  # who may still say contra, or recontra
        self.multiplier: int = 1

    def begin(self) -> None:
        first, later = STAGES[self.seats]
        self.deal_out(first, later)
        if self.felt[PACK]:  # N17
            self.felt.draw(self.left_over, 2)
        for seat, marks in enumerate(self.standing.carried["marks"]):
            if marks:
                self.felt.note("marks", MARKS(marks), seat)
        self.ask(self.forehand, BID)

    def opening_moves(self) -> list[Move]:
        if self.question is BID:
            return [PASS, *between("bid", self.bid + 1, 100)]
        if self.question is SHOW_KEY:
            return [SHOW[card] for card in self.hand(self.bidder)]
        return [PASS, CONTRA if self.question is MAY_CONTRA else RECONTRA]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is BID and move.verb == "bid":
            return BID_MORE(self.bidder, self.bid) if 1 <= move.amount <= 100 else BID_BOUNDS(move.amount)
        return super().objection(move)

    def open_with(self, move: Move) -> None:
        if self.question is BID:
            self.bid_or_pass(move)
        elif self.question is SHOW_KEY:
            self.show_key(move.card)
        elif move.verb == "pass":
            self.ask_next(self.to_ask, self.question)
        else:  # N6
            self.multiplier += 1
            self.felt.note("multiplier", MULTIPLIER(self.multiplier))
            bidders = [seat for seat in self.in_turn(self.bidder) if seat in self.setup.side(self.bidder)]
            self.ask_next(tuple(bidders) if move.verb == "contra" else (), MAY_RECONTRA)

    def bid_or_pass(self, move: Move) -> None:
        """N3, N4."""
        if move.verb == "bid":
            self.bid, self.bidder, self.passes = move.amount, self.to_act, 0
            self.felt.note("bid", HIGHEST_BID(self.bid, self.bidder))
        else:
            self.passes += 1
        if self.bid and self.passes == self.seats - 1:
            self.felt.note("bid", None)
            self.felt.announce("contract", CONTRACT(self.bidder, self.bid))
            self.ask(self.bidder, SHOW_KEY)
        elif self.passes < self.seats:
            self.ask(self.after(self.to_act), BID)
        elif self.first_auction:
            self.first_auction, self.passes = False, 0
            self.pick_up()
            self.felt.announce("auction", SECOND_AUCTION())
            self.ask(self.forehand, BID)
        else:
            self.felt.announce("contract", TAIL())
            self.start_play()

    def show_key(self, key: int) -> None:
        """N5."""
        self.felt.show(self.hands[self.bidder], (key,))
        self.set_trumps(SUIT[key])
        self.top_rank = OTHER_HOUSE[RANK[key]]
        self.set_ranks(round_the_corner(self.top_rank))
        opponents = [seat for seat in self.in_turn(self.bidder) if seat not in self.setup.side(self.bidder)]
        self.ask_next(tuple(opponents), MAY_CONTRA)

    def ask_next(self, seats: tuple[int, ...], question: Sentence) -> None:
        """N6."""
        if seats:
            self.to_ask = seats[1:]
            self.ask(seats[0], question)
        else:
            self.pick_up()
            self.start_play()

    def start_play(self) -> None:
        if THE_LION not in self.felt[self.left_over]:  # N7
            self.show_and_lead(THE_LION)
            return
        for hand in self.hands:  # N17
            self.felt.lacks(hand, frozenset([THE_LION]))
        self.felt.say(LION_LEFT_OVER, THE_LION, self.forehand)
        self.lead(self.forehand)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        return follow_trump_or_pay(led, self.trumps)

    def score(self, last_winner: int) -> Outcome:
        self.felt.move_all(self.left_over, self.won[last_winner])  # N17
        taken = {side: total(VALUES, self.cards_won(side)) for side in self.setup.sides}
        if self.bidder == NONE:
            items = [item for side in taken for item in zone(side, taken[side], 50, "N12")]
            items = items or [ScoreItem(tuple(range(self.seats)), 0, NO_ZONE())]
        else:
            items = self.score_contract(taken)
        if self.tricks_of(last_winner) < sum(self.tricks):
            return Outcome(tuple(items))
        side, marks = self.setup.side(last_winner), self.standing.carried["marks"]  # N15
        mark = marks[last_winner] + 1
        return Outcome(
            (*items, ScoreItem(side, 0, STRANGLEHOLD(mark))),
            wins_game=last_winner if mark == 10 else NONE,
            carry={"marks": tuple([mark % 10 if seat in side else had for seat, had in enumerate(marks)])},
        )

    def score_contract(self, taken: dict[tuple[int, ...], int]) -> list[ScoreItem]:
        """N9 to N11, N18."""
        bidders = self.setup.side(self.bidder)
        opponents = [side for side in taken if side != bidders]
        if taken[bidders] >= self.bid:
            items = [self.multiplied(bidders, self.bid, MADE(self.bid, taken[bidders]))]
            items += zone(bidders, taken[bidders], 90, "N11")
            items += [ScoreItem(side, taken[side], CARD_POINTS()) for side in opponents]
            winners = [bidders]
        else:
            items = [self.multiplied(bidders, -self.bid, FAILED(self.bid, taken[bidders]))]
            items += [self.multiplied(side, taken[side], CARD_POINTS()) for side in opponents]
            winners = opponents
        if self.first_auction:
            items += [self.multiplied(side, 25, FIRST_AUCTION()) for side in winners]
        return items + [item for side in opponents for item in zone(side, taken[side], 50, "N11")]

    def multiplied(self, side: tuple[int, ...], points: int, why: Phrase) -> ScoreItem:
        if self.multiplier > 1:
            why = MULTIPLIED(why, points, self.multiplier).under(why.rule)
        return ScoreItem(side, points * self.multiplier, why)

    def greedy_opening(self, moves: list[Move]) -> Move:
        hand = self.hand(self.to_act)
        if self.question is BID and self.bidder in self.allies(self.to_act):
            return PASS
        if self.question is BID or self.question is SHOW_KEY:
            expected, key = lion_greedy.best_key(hand, OTHER_HOUSE, self.seats)
            return (
                lion_greedy.bid_or_pass(expected, self.bid, self.seats) if self.question is BID else SHOW[key]
            )
        expected = lion_greedy.estimate(hand, self.trumps, self.top_rank, self.seats)
        if self.question is MAY_CONTRA:
            return CONTRA if lion_greedy.doubts(expected, self.bid) else PASS
        return RECONTRA if lion_greedy.trusts(expected, self.bid) else PASS


def zone(side: tuple[int, ...], taken: int, line: int, rule: str) -> list[ScoreItem]:
    return [ScoreItem(side, 10 * (taken - line), ZONE(line, taken).under(rule))] if taken > line else []


class LionScoring(Race):
    """Carries each seat's marks (N15), and its points from earlier games (N16)."""

    def opening(self, setup: Setup) -> Standing:
        return super().opening(setup).carrying({"marks": (0,) * setup.seats, "earlier": (0,) * setup.seats})

    def new_game(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        surplus = max(0, standing.scores[winner] - setup.number("target"))  # N14
        start = tuple([surplus if seat in setup.side(winner) else 0 for seat in range(setup.seats)])
        earlier = [all_points(standing, seat) - start[seat] for seat in range(setup.seats)]
        return standing._replace(scores=start).carrying({"earlier": tuple(earlier)})

    def remarks(self, setup: Setup, standing: Standing, winners: tuple[int, ...]) -> tuple[Phrase, ...]:
        margins = [
            all_points(standing, side[0]) + (1000 if side[0] in winners else 0) for side in setup.sides
        ]
        return tuple([MARGIN(points, side) for points, side in zip(margins, setup.sides, strict=True)])


def all_points(standing: Standing, seat: int) -> int:
    return standing.carried["earlier"][seat] + standing.scores[seat]


TWO_HEADED_LION: Final = Game(
    id="two-headed-lion",
    name="Two-Headed Lion",
    about="An auction for card points, whose winner shows a key card that sets both trumps and ranks.",
    seats=(4, 3, 2),
    pack=PACK_32,
    zones=(*TRICK_ZONES, WAITING, LEFT_OVER),
    moves=(BID_FORM, PASS_FORM, SHOW_FORM, CONTRA_FORM, RECONTRA_FORM, PLAY_FORM),
    deal=LionDeal,
    scoring=LionScoring(target=1000, games_to_win=5, floor=0, floor_rule="N13"),
    partners=True,
    forfeit=1500,
    rulebook="cardhall.engines:rulebooks/lion.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/two-headed-lion.md",
    move_help=move_help.LION,
)
