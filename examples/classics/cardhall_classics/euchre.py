"""Euchre. The numbers in the comments are those of euchre.md."""

from cardhall.engines import kit
from cardhall.engines.kit import Duty, Move, Outcome, Phrase, ScoreItem, Sentence

SAME_COLOUR = {
    kit.CLUBS: kit.SPADES,
    kit.DIAMONDS: kit.HEARTS,
    kit.HEARTS: kit.DIAMONDS,
    kit.SPADES: kit.CLUBS,
}
PASS, ALONE, TOGETHER = Move("pass"), Move("alone"), Move("together")

UPCARD = kit.ZoneKind("upcard", kit.Role.ASIDE, kit.Spread.ROW, kit.Open.TO_ALL)
PUT_AWAY = kit.ZoneKind("cards_put_away", kit.Role.SPENT, kit.Spread.STACK, kit.Open.TO_NOBODY)

ORDER_UP = Sentence("euchre.order_up", "make {suit} trumps, or pass", "E3")
NAME_TRUMPS = Sentence("euchre.name_trumps", "make another suit than {suit} trumps, or pass", "E4")
STUCK = Sentence("euchre.stuck", "make another suit than {suit} trumps", "E4")
DISCARD = Sentence("euchre.discard", "discard a card", "E3")
KEEP_UPCARD = Sentence("euchre.keep_upcard", "the upcard must stay in your hand", "E3")
GO_ALONE = Sentence("euchre.go_alone", "play alone or together", "E5")
MAKER = Sentence("euchre.maker", "made trumps")
SITS_OUT = Sentence("euchre.sits_out", "sits out")
THROWN_IN = Sentence("euchre.thrown_in", "all passed twice", "E4")
MADE = Sentence("euchre.made", "the makers took {tricks} tricks", "E7")
LONE_MARCH = Sentence("euchre.lone_march", "{seat} took all five tricks alone", "E7")
EUCHRED = Sentence("euchre.euchred", "the makers took fewer than three tricks", "E7")
MAY_PASS = Sentence("euchre.may_pass", "the dealer may pass in the second round too", "E4")


def bowers(suit: int) -> tuple[int, int]:
    return kit.card_of(kit.JACK, suit), kit.card_of(kit.JACK, SAME_COLOUR[suit])  # E2


def promise(card: int, trumps: int) -> float:
    """For the bots: about what share of a trick the card is good for."""
    if card in bowers(trumps):
        return 1.0 if kit.SUIT[card] == trumps else 0.85
    if kit.SUIT[card] == trumps:
        return 0.45 + 0.04 * (kit.RANK[card] - 9)
    return 0.45 if kit.RANK[card] == kit.ACE else 0.01 * (kit.RANK[card] - 9)


class EuchreDeal(kit.TrickDeal):
    rule = "E6"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.upcard = self.maker = kit.NONE
        self.alone = False

    def begin(self) -> None:
        self.deal_out(5)  # E1
        (self.upcard,) = self.felt.draw(self.felt.one(UPCARD))
        self.ask(self.forehand, ORDER_UP, kit.SUIT[self.upcard])

    def opening_moves(self) -> list[Move]:
        turned = kit.SUIT[self.upcard]
        if self.question is ORDER_UP:
            return [PASS, Move("make", suit=turned)]
        if self.question is DISCARD:
            return [Move("discard", cards=(card,)) for card in self.hand(self.dealer) if card != self.upcard]
        if self.question is GO_ALONE:
            return [TOGETHER, ALONE]
        others = [Move("make", suit=suit) for suit in SAME_COLOUR if suit != turned]
        return others if self.question is STUCK else [PASS, *others]

    def objection(self, move: Move) -> Phrase | None:
        return (
            KEEP_UPCARD() if self.question is DISCARD and move.verb == "discard" else super().objection(move)
        )

    def open_with(self, move: Move) -> None:
        if move == PASS:
            self.pass_on()
        elif move.verb == "make":
            self.make(move.suit)
        elif move.verb == "discard":
            self.felt.move(move.card, self.hands[self.dealer], self.felt.one(PUT_AWAY))
            self.felt.show(self.hands[self.dealer], (self.upcard,))  # E3: it was not the discard
            self.ask(self.maker, GO_ALONE)
        else:
            self.alone = move == ALONE
            if self.alone:  # E5
                self.sit_out((self.maker + 2) % 4)
                self.felt.note("sits_out", SITS_OUT(), (self.maker + 2) % 4)
            self.lead(self.forehand)

    def pass_on(self) -> None:
        seat, question = self.after(self.to_act), self.question
        if seat == self.forehand and question is NAME_TRUMPS:
            self.finish(Outcome((ScoreItem((0, 1, 2, 3), 0, THROWN_IN()),)))
            return
        if seat == self.forehand:  # E4
            self.felt.move_all(self.felt.one(UPCARD), self.felt.one(PUT_AWAY))
            question = NAME_TRUMPS
        elif seat == self.dealer and question is NAME_TRUMPS and not self.setup.flag("dealer_may_pass"):
            question = STUCK
        self.ask(seat, question, kit.SUIT[self.upcard])

    def make(self, suit: int) -> None:
        self.maker = self.to_act
        self.felt.note("maker", MAKER(), self.maker)
        self.set_trumps(suit)
        self.set_top_trumps(bowers(suit))
        if self.question is ORDER_UP:  # E3
            self.felt.move_all(self.felt.one(UPCARD), self.hands[self.dealer])
            self.ask(self.dealer, DISCARD)
        else:
            self.ask(self.maker, GO_ALONE)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        return super().duties_when(led)[:1]  # E6: follow, but nobody must trump

    def score(self, last_winner: int) -> Outcome:
        makers, tricks = self.setup.side(self.maker), self.tricks_of(self.maker)
        if tricks < 3:  # E7
            item = ScoreItem(self.setup.side(self.after(self.maker)), 2, EUCHRED())
        elif tricks == 5 and self.alone:
            item = ScoreItem(makers, 4, LONE_MARCH(self.maker))
        else:
            item = ScoreItem(makers, 2 if tricks == 5 else 1, MADE(tricks))
        return Outcome((item,))

    def greedy_opening(self, moves: list[Move]) -> Move:
        if self.question is DISCARD:
            return min(moves, key=lambda move: promise(move.card, self.trumps))
        if self.question is GO_ALONE:
            return ALONE if self.hope(self.trumps) > 3.3 else TOGETHER
        return max(moves, key=lambda move: 2.1 if move == PASS else self.hope(move.suit))

    def hope(self, trumps: int) -> float:
        tricks = sum(promise(card, trumps) for card in self.hand(self.to_act))
        if self.question is not ORDER_UP:
            return tricks
        share = {self.dealer: 0.9, (self.dealer + 2) % 4: 0.4}.get(self.to_act, -0.4)
        return tricks + share * promise(self.upcard, trumps)


GAME = kit.Game(
    id="euchre",
    name="Euchre",
    about="Five tricks for two pairs, in which two jacks are the highest trumps.",
    seats=(4,),
    pack=kit.pack_of((9, 10, kit.JACK, kit.QUEEN, kit.KING, kit.ACE)),
    zones=(*kit.TRICK_ZONES, UPCARD, PUT_AWAY),
    moves=(
        kit.PLAY_FORM,
        kit.Form("pass", "euchre.move.pass", "{seat} passes"),
        kit.Form("make SUIT", "euchre.move.make", "{seat} makes {suit} trumps"),
        kit.Form("discard CARD", "euchre.move.discard", "{seat} discards {card}"),
        kit.Form("together", "euchre.move.together", "{seat} plays with their partner"),
        kit.Form("alone", "euchre.move.alone", "{seat} plays alone"),
    ),
    deal=EuchreDeal,
    scoring=kit.Race(target=10, games_to_win=1),  # E8
    options=(kit.flag("dealer_may_pass", MAY_PASS),),
    partners=True,
    forfeit=4,
    clockwise=True,
    rulebook="cardhall_classics:euchre.md",
)
