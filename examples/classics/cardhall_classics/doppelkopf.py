"""Doppelkopf. The numbers in the comments are those of doppelkopf.md."""

from cardhall.engines import kit
from cardhall.engines.kit import ACE, CLUBS, DIAMONDS, JACK, QUEEN, Duty, Move, Outcome, ScoreItem, Sentence

RANKS = (ACE, 10, kit.KING, QUEEN, JACK, 9)
POINTS = kit.by_rank({ACE: 11, 10: 10, kit.KING: 4, QUEEN: 3, JACK: 2})  # D1
SUITS = (CLUBS, kit.SPADES, kit.HEARTS, DIAMONDS)
QUEENS, JACKS = (tuple(kit.card_of(rank, suit) for suit in SUITS) for rank in (QUEEN, JACK))
TOP_TRUMPS = (kit.card_of(10, kit.HEARTS), *QUEENS, *JACKS)  # D2
SOLO_TRUMPS = {"queens": QUEENS, "jacks": JACKS, "aces": ()}  # D4
OLD_LADY, CHARLIE, FOX = QUEENS[0], JACKS[0], kit.card_of(ACE, DIAMONDS)
PASS, MARRY, RE, CONTRA = Move("pass"), Move("marry"), Move("re"), Move("contra")
SOLOS = [*[Move("solo", kind) for kind in SOLO_TRUMPS], *[Move("solo", suit=suit) for suit in SUITS]]

DECLARE = Sentence("doppelkopf.declare", "pass, or declare a special game", "D4")
SOLO = Sentence("doppelkopf.solo", "plays a solo of {what:text}")
SUIT_SOLO = Sentence("doppelkopf.suit_solo", "plays a solo in {suit}")
MARRIAGE = Sentence("doppelkopf.marriage", "has both queens of clubs")
PARTNER = Sentence("doppelkopf.partner", "{seat} joins the marriage", "D5")
SAID = Sentence("doppelkopf.said", "said {word:text}")
WON = Sentence("doppelkopf.won", "{seats} won, with {points} card points", "D8")
UNDER = Sentence("doppelkopf.under", "the losers have under {points}", "D8")
NO_TRICK = Sentence("doppelkopf.no_trick", "the losers took no trick", "D8")
ANNOUNCED = Sentence("doppelkopf.announced", "{word:text} was announced", "D8")
OLD_LADIES = Sentence("doppelkopf.old_ladies", "winning against the queens of clubs", "D9")
FULL_TRICK = Sentence("doppelkopf.full_trick", "{seat} took a trick of 40 or more", "D9")
CAUGHT = Sentence("doppelkopf.caught", "{seat} caught a fox", "D9")
LAST_TRICK = Sentence("doppelkopf.last_trick", "{seat} took the last trick with {card}", "D9")
DEALS = Sentence("doppelkopf.deals", "how many deals the match lasts", "D10")


class DoppelkopfDeal(kit.TrickDeal):
    rule = "D6"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.re: tuple[int, ...] = ()  # the Re side
        self.known: dict[int, bool] = {}  # for the seats whose side everyone knows: whether it is Re
        self.bride = kit.NONE  # while a marriage seeks its partner
        self.last_call = 11  # an announcement needs so many cards in hand
        self.announced: tuple[str, ...] = ()
        self.extras: tuple[tuple[int, int, kit.Phrase], ...] = ()  # who gains, from whom, and why
        self.set_worths(POINTS)

    def begin(self) -> None:
        self.deal_out(12)  # D1
        self.re = tuple(seat for seat in range(4) if OLD_LADY in self.hand(seat))  # D3
        self.set_ranks(RANKS)
        self.felt.arrange([*TOP_TRUMPS, *[kit.card_of(rank, DIAMONDS) for rank in RANKS]])
        self.ask(self.forehand, DECLARE)

    def opening_moves(self) -> list[Move]:
        return [PASS, *[MARRY] * (self.re == (self.to_act,)), *SOLOS]

    def open_with(self, move: Move) -> None:
        seat = self.to_act
        if move == MARRY:  # D5
            self.bride = seat
            self.felt.holds(self.hands[seat], [OLD_LADY], least=2)
            self.felt.note("game", MARRIAGE(), seat)
        elif move != PASS:  # D4
            self.bride = kit.NONE
            self.settle((seat,))
            self.felt.note("game", SOLO(move.kind) if move.kind else SUIT_SOLO(move.suit), seat)
        if move.verb != "solo" and seat != self.dealer:
            self.ask(self.after(seat), DECLARE)
            return
        if move.kind not in SOLO_TRUMPS:
            self.set_trumps(DIAMONDS if move.suit == kit.NONE else move.suit)
        self.set_top_trumps(SOLO_TRUMPS.get(move.kind, TOP_TRUMPS))
        self.lead(self.forehand)

    def settle(self, re: tuple[int, ...]) -> None:
        self.re, self.known = re, {seat: seat in re for seat in range(4)}

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        return super().duties_when(led)[:1]  # D6: follow, but nobody must trump

    def legal(self) -> list[Move]:
        moves, call = super().legal(), RE if self.to_act in self.re else CONTRA
        in_time = len(self.hand(self.to_act)) >= self.last_call and self.bride == kit.NONE  # D7
        return (
            [*moves, call]
            if in_time and self.leader != kit.NONE and call.verb not in self.announced
            else moves
        )

    def apply(self, move: Move) -> None:
        seat = self.to_act
        if move in (RE, CONTRA):
            if seat not in self.known:
                self.felt.holds(self.hands[seat], [OLD_LADY], *((1, 2) if move == RE else (0, 0)))
            self.known[seat] = move == RE
            self.announced += (move.verb,)
            self.felt.note("announced", SAID(move.verb), seat)
            return
        if move.cards == (OLD_LADY,):
            self.known.setdefault(seat, True)
        super().apply(move)

    def take_trick(self, winner: int) -> None:
        cards, played = self.felt[self.trick], sum(self.tricks) + 1
        if self.bride != kit.NONE and (winner != self.bride or played == 3):  # D5
            if winner != self.bride:
                self.felt.announce("partner", PARTNER(winner))
            self.settle(tuple(sorted({self.bride, winner})))
            self.bride, self.last_call = kit.NONE, 12 - played
        if sum(POINTS[card] for card in cards) >= 40:  # D9
            self.extras += ((winner, kit.NONE, FULL_TRICK(winner)),)
        for seat, card in zip(self.in_turn(self.leader), cards, strict=True):
            if card == FOX:
                self.extras += ((winner, seat, CAUGHT(winner)),)
        if played == 12 and self.best_card() == CHARLIE:
            self.extras += ((winner, kit.NONE, LAST_TRICK(winner, CHARLIE)),)
        super().take_trick(winner)

    def score(self, last_winner: int) -> Outcome:
        re, contra = self.re, tuple(seat for seat in range(4) if seat not in self.re)
        points = {side: sum(POINTS[card] for card in self.cards_won(side)) for side in (re, contra)}
        winners, losers = (re, contra) if points[re] > 120 else (contra, re)  # D8
        gains = [(winners, 1, WON(winners, points[winners]))]
        gains += [(winners, 1, UNDER(mark)) for mark in (90, 60, 30) if points[losers] < mark]
        gains += [(winners, 1, NO_TRICK())] * (not self.cards_won(losers))
        gains += [(winners, 2, ANNOUNCED(word)) for word in self.announced]
        if len(re) == 2:  # D9
            gains += [(contra, 1, OLD_LADIES())] * (winners == contra)
            for seat, loser, why in self.extras:
                side = re if seat in re else contra
                gains += [(side, 1, why)] * (loser not in side)
        items = [
            ScoreItem(side, (size if side == gainers else -size) * (3 if len(side) == 1 else 1), why)
            for gainers, size, why in gains
            for side in (re, contra)
        ]
        return Outcome(tuple(items), sides=(re, contra))

    def greedy_opening(self, moves: list[Move]) -> Move:
        return MARRY if MARRY in moves else PASS

    def allies(self, seat: int) -> tuple[int, ...]:
        """As far as this seat can tell."""
        mine, known = seat in self.re, self.known | {seat: seat in self.re}
        unknown_are_mine = len(known) == 3 and list(known.values()).count(not mine) == 2
        return tuple(other for other in range(4) if known.get(other, mine == unknown_are_mine) == mine)


class SoManyDeals(kit.Scoring):
    def is_over(self, setup: kit.Setup, standing: kit.Standing) -> bool:
        return standing.deals >= setup.number("deals")  # D10


GAME = kit.Game(
    id="doppelkopf",
    name="Doppelkopf",
    about="Every card comes twice, and the two queens of clubs are partners without knowing each other.",
    seats=(4,),
    pack=kit.pack_of(RANKS * 2),
    zones=kit.TRICK_ZONES,
    moves=(
        kit.PLAY_FORM,
        kit.Form("pass", "doppelkopf.move.pass", "{seat} passes"),
        kit.Form("marry", "doppelkopf.move.marry", "{seat} declares a marriage"),
        kit.Form("solo SUIT", "doppelkopf.move.solo", "{seat} plays a solo in {suit}"),
        *[
            kit.Form(f"solo {k}", f"doppelkopf.move.{k}", f"{{seat}} plays a solo of {k}")
            for k in SOLO_TRUMPS
        ],
        kit.Form("re", "doppelkopf.move.re", "{seat} announces re"),
        kit.Form("contra", "doppelkopf.move.contra", "{seat} announces contra"),
    ),
    deal=DoppelkopfDeal,
    scoring=SoManyDeals(),
    options=(kit.number("deals", DEALS, default=8, low=1, high=200),),
    forfeit=12,
    clockwise=True,
    rulebook="cardhall_classics:doppelkopf.md",
)
