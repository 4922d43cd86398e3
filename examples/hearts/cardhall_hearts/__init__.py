"""Hearts for cardhall. The numbers in the comments are those of rules.md."""

from cardhall.engines import kit
from cardhall.engines.kit import Duty, Move, Outcome, Phrase, ScoreItem, Sentence

TWO_OF_CLUBS = kit.card_of(2, kit.CLUBS)
QUEEN_OF_SPADES = kit.card_of(kit.QUEEN, kit.SPADES)
HEARTS = frozenset(card for card in kit.PACK_52 if kit.SUIT[card] == kit.HEARTS)
NOT_HEARTS = frozenset(kit.PACK_52) - HEARTS
WORTHS = kit.by_card(dict.fromkeys(HEARTS, -1) | {QUEEN_OF_SPADES: -13})

PASSED = kit.ZoneKind("cards_passed", kit.Role.ASIDE, kit.Spread.FAN, kit.Open.TO_OWNER, per_seat=True)

PASS = Sentence("hearts.pass", "pass a card to {seat} ({left} to go)", "H2")
LEAD_THE_TWO = Sentence("hearts.lead_the_two", "the first lead must be {card}", "H3")
NO_PENALTY = Sentence("hearts.no_penalty", "no penalty card may be played to the first trick", "H5")
NOT_BROKEN = Sentence("hearts.not_broken", "no heart has been played, so you must lead another suit", "H6")
BROKEN = Sentence("hearts.broken", "hearts are broken", "H6")
TOOK_HEARTS = Sentence("hearts.took_hearts", "the hearts taken", "H7")
TOOK_QUEEN = Sentence("hearts.took_queen", "the queen of spades", "H7")
MOON = Sentence("hearts.moon", "{seat} shot the moon", "H8")
LIMIT = Sentence("hearts.limit", "the match ends once a player has lost so many points", "H9")

FIRST_LEAD = Duty(frozenset([TWO_OF_CLUBS]), LEAD_THE_TWO(TWO_OF_CLUBS))
FIRST_TRICK = Duty(NOT_HEARTS - {QUEEN_OF_SPADES}, NO_PENALTY())
UNBROKEN_LEAD = Duty(NOT_HEARTS, NOT_BROKEN())


class HeartsDeal(kit.TrickDeal):
    rule = "H4"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.passed = felt.each(PASSED)
        self.direction = (1, -1, 2, 0)[standing.deals % 4]  # H2
        self.broken = False
        self.set_worths(WORTHS)  # for the bots

    def begin(self) -> None:
        self.deal_out(13)  # H1
        self.go_on_passing()

    def receiver(self, seat: int) -> int:
        return (seat + self.direction) % self.seats

    def go_on_passing(self) -> None:
        for seat in self.in_turn(self.forehand):  # H2
            left = 3 - len(self.felt[self.passed[seat]])
            if self.direction and left:
                self.ask(seat, PASS, self.receiver(seat), left)
                return
        for seat in range(self.seats):
            self.felt.move_all(self.passed[seat], self.hands[self.receiver(seat)])
        self.show_and_lead(TWO_OF_CLUBS)  # H3

    def opening_moves(self) -> list[Move]:
        return [Move("pass", cards=(card,)) for card in self.hand(self.to_act)]

    def open_with(self, move: Move) -> None:
        self.felt.move(move.card, self.hands[self.to_act], self.passed[self.to_act])
        self.go_on_passing()

    def lead(self, seat: int) -> None:
        super().lead(seat)
        if not any(self.tricks):  # H3
            self.duties = (FIRST_LEAD,)
        elif not self.broken:  # H6
            self.duties = (UNBROKEN_LEAD,)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        follow = super().duties_when(led)  # H4
        return follow if any(self.tricks) else (*follow, FIRST_TRICK)  # H5

    def objection(self, move: Move) -> Phrase | None:
        return self.binding_duty() if move.verb == "play" else None

    def apply(self, move: Move) -> None:
        if move.verb == "play" and move.card in HEARTS and not self.broken:  # H6
            if not self.felt[self.trick]:
                self.felt.lacks(self.hands[self.to_act], NOT_HEARTS)
            self.broken = True
            self.felt.announce("broken", BROKEN())
        super().apply(move)

    def score(self, last_winner: int) -> Outcome:
        items = []
        for seat in range(self.seats):
            won = self.cards_won((seat,))
            hearts = len(HEARTS.intersection(won))
            if hearts == 13 and QUEEN_OF_SPADES in won:  # H8
                return Outcome((ScoreItem(tuple(self.in_turn(seat)[1:]), -26, MOON(seat)),))
            if hearts:  # H7
                items.append(ScoreItem((seat,), -hearts, TOOK_HEARTS()))
            if QUEEN_OF_SPADES in won:
                items.append(ScoreItem((seat,), -13, TOOK_QUEEN()))
        return Outcome(tuple(items))


class ToTheLimit(kit.Scoring):
    def is_over(self, setup: kit.Setup, standing: kit.Standing) -> bool:
        return min(standing.scores) <= -setup.number("limit")  # H9


GAME = kit.Game(
    id="hearts",
    name="Hearts",
    about="Avoid the hearts and the queen of spades, or take them all.",
    seats=(4,),
    pack=kit.PACK_52,
    zones=(*kit.TRICK_ZONES, PASSED),
    moves=(kit.Form("pass CARD", "hearts.move.pass", "{seat} passes {card}"), kit.PLAY_FORM),
    deal=HeartsDeal,
    scoring=ToTheLimit(),
    options=(kit.number("limit", LIMIT, default=100, low=1, high=1_000),),
    rulebook="cardhall_hearts:rules.md",
)
