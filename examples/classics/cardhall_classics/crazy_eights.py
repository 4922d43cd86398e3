"""Crazy Eights. The numbers in the comments are those of crazy_eights.md."""

from cardhall.engines import kit
from cardhall.engines.kit import RANK, SUIT, Move, Outcome, Phrase, ScoreItem, Sentence

SUITS = (kit.CLUBS, kit.DIAMONDS, kit.HEARTS, kit.SPADES)
PENALTIES = kit.by_rank({rank: rank for rank in range(2, 11)} | {8: 50}, other=10)  # Z7
DRAW, PASS = Move("draw"), Move("pass")

PILE = kit.ZoneKind("pile", kit.Role.ASIDE, kit.Spread.STACK, kit.Open.TO_ALL)

MATCH = Sentence("crazy-eights.match", "play {suit:a_suit}, any {rank} or an eight, or draw", "Z3").without(
    "draw", Sentence("crazy-eights.match_or_pass", "play {suit:a_suit}, any {rank} or an eight, or pass")
)
AFTER_EIGHT = Sentence("crazy-eights.after_eight", "play {suit:a_suit} or an eight, or draw", "Z4").without(
    "draw", Sentence("crazy-eights.after_eight_or_pass", "play {suit:a_suit} or an eight, or pass")
)
NAMED = Sentence("crazy-eights.named", "the suit is {suit}", "Z4")
NAME_A_SUIT = Sentence("crazy-eights.name_a_suit", "name a suit with an eight, and with no other card", "Z4")
NO_MORE_DRAWS = Sentence("crazy-eights.no_more_draws", "you can draw no more in this turn", "Z5")
DRAW_FIRST = Sentence("crazy-eights.draw_first", "you may pass only when you can draw no more", "Z5")
LEFT = Sentence("crazy-eights.left", "left in hand: {cards}", "Z7")
MOST_DRAWS = Sentence("crazy-eights.most_draws", "how many cards a player may draw in one turn", "Z5")
LIMIT = Sentence("crazy-eights.limit", "the match ends once a player has lost so many points", "Z8")


class CrazyEightsDeal(kit.Deal):
    rule = "Z3"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands = felt.each(kit.HAND)
        self.pile = felt.one(PILE)
        self.suit = kit.NONE
        self.draws = 0  # in this turn
        self.passes = 0  # in a row, with the pack empty

    def begin(self) -> None:
        self.felt.shuffle()
        for seat in self.in_turn(self.forehand):  # Z1
            self.felt.draw(self.hands[seat], 7 if self.seats == 2 else 5)
        while RANK[self.felt.draw(self.pile)[0]] == 8:  # Z2
            self.felt.shuffle(keep=self.hands)
        self.suit = SUIT[self.felt.top(self.pile)]
        self.give_turn(self.forehand)

    def give_turn(self, seat: int) -> None:
        self.draws = 0
        rank = RANK[self.felt.top(self.pile)]
        if rank == 8:
            self.ask(seat, AFTER_EIGHT, self.suit)
        else:
            self.ask(seat, MATCH, self.suit, rank)

    def legal(self) -> list[Move]:
        moves, rank = [], RANK[self.felt.top(self.pile)]
        for card in self.felt[self.hands[self.to_act]]:
            if RANK[card] == 8:  # Z4
                moves += [Move("play", cards=(card,), suit=suit) for suit in SUITS]
            elif SUIT[card] == self.suit or RANK[card] == rank:  # Z3
                moves.append(Move("play", cards=(card,)))
        may_draw = self.felt[kit.PACK] and self.draws < self.setup.number("most_draws")  # Z5
        return [*moves, DRAW if may_draw else PASS]

    def objection(self, move: Move) -> Phrase | None:
        if move.verb != "play":
            return NO_MORE_DRAWS() if move == DRAW else DRAW_FIRST()
        return NAME_A_SUIT() if (RANK[move.card] == 8) == (move.suit == kit.NONE) else None

    def apply(self, move: Move) -> None:
        hand = self.hands[self.to_act]
        self.passes = self.passes + 1 if move == PASS and not self.felt[kit.PACK] else 0
        if move == DRAW:
            self.felt.draw(hand)
            self.draws += 1
            return
        if move != PASS:
            self.felt.move(move.card, hand, self.pile)
            self.suit = SUIT[move.card] if move.suit == kit.NONE else move.suit
            self.felt.note("suit", None if move.suit == kit.NONE else NAMED(move.suit))
        if self.felt[hand] and self.passes <= self.seats:  # Z6
            self.give_turn(self.after(self.to_act))
        else:
            self.score()

    def score(self) -> None:
        items = []
        for seat, hand in enumerate(self.hands):  # Z7
            if cards := self.felt[hand]:
                self.felt.show(hand)
                items.append(ScoreItem((seat,), -sum(PENALTIES[card] for card in cards), LEFT(cards)))
        self.finish(Outcome(tuple(items)))

    def greedy(self) -> Move:
        """Play a costly card of a long suit, and keep an eight until nothing else fits."""
        suits = [SUIT[card] for card in self.felt[self.hands[self.to_act]] if RANK[card] != 8]

        def appeal(move: Move) -> int:
            if not move.cards:
                return -1
            if move.suit != kit.NONE:
                return suits.count(move.suit)
            return 100 + 4 * suits.count(SUIT[move.card]) + PENALTIES[move.card]

        return max(self.legal(), key=appeal)


class ToTheLimit(kit.Scoring):
    def is_over(self, setup: kit.Setup, standing: kit.Standing) -> bool:
        return min(standing.scores) <= -setup.number("limit")  # Z8


GAME = kit.Game(
    id="crazy-eights",
    name="Crazy Eights",
    about="Match the top card by suit or rank, and be the first to have none left. Eights are wild.",
    seats=(4, 2, 3, 5, 6, 7),
    pack={seats: kit.PACK_52 if seats < 6 else tuple(sorted(kit.PACK_52 * 2)) for seats in range(2, 8)},  # Z1
    zones=(kit.HAND, PILE),
    moves=(
        kit.PLAY_FORM,
        kit.Form("play CARD SUIT", "crazy-eights.move.eight", "{seat} plays {card}, and names {suit}"),
        kit.Form("draw", "crazy-eights.move.draw", "{seat} draws a card"),
        kit.Form("pass", "crazy-eights.move.pass", "{seat} passes"),
    ),
    move_help={"play CARD SUIT": kit.MoveHelp(rest="{card} for {suit}")},
    deal=CrazyEightsDeal,
    scoring=ToTheLimit(),
    options=(
        kit.number("most_draws", MOST_DRAWS, default=5, low=1, high=100),
        kit.number("limit", LIMIT, default=200, low=1, high=2_000),
    ),
    forfeit=200,
    clockwise=True,
    rulebook="cardhall_classics:crazy_eights.md",
)
