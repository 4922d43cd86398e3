"""Gin Rummy. The numbers in the comments are those of gin_rummy.md."""

from functools import lru_cache
from itertools import combinations

from cardhall.engines import kit
from cardhall.engines.kit import RANK, SUIT, Move, Outcome, ScoreItem, Sentence

RANKS = (kit.ACE, *range(2, 11), kit.JACK, kit.QUEEN, kit.KING)
VALUES = kit.by_rank({rank: min(place, 10) for place, rank in enumerate(RANKS, 1)})  # R1
SUITED = [[kit.card_of(rank, suit) for rank in RANKS] for suit in range(4)]
RUNS = [tuple(cards[low:high]) for cards in SUITED for high in range(14) for low in range(high - 2)]
SETS = [meld for rank in RANKS for size in (3, 4) for meld in combinations(kit.pack_of([rank]), size)]
SHAPES = {frozenset(meld) for meld in RUNS + SETS}  # R2
MELDS = {frozenset(meld): meld for meld in RUNS + SETS if len(meld) <= 5}  # R7
MELDS_FROM = {card: [meld for meld in MELDS if min(meld) == card] for card in kit.PACK_52}
DRAW, TAKE, PASS, DONE = Move("draw"), Move("take"), Move("pass"), Move("done")

PILE = kit.ZoneKind("discards", kit.Role.ASIDE, kit.Spread.STACK, kit.Open.TO_ALL)
MELD = kit.ZoneKind("meld", kit.Role.ASIDE, kit.Spread.FAN, kit.Open.TO_ALL, per_seat=True, series=3)

OFFER = Sentence("gin-rummy.offer", "take {card}, or pass", "R3")
ONLY_DRAW = Sentence("gin-rummy.only_draw", "draw from the pack", "R3")
PICK_UP = Sentence("gin-rummy.pick_up", "take {card}, or draw from the pack", "R4")
DISCARD = Sentence("gin-rummy.discard", "discard a card, or knock with one", "R5")
DISCARD.without("knock", Sentence("gin-rummy.only_discard", "discard a card"))
WALL = Sentence("gin-rummy.wall", "pass, or take {card} if you can knock with it", "R6")
MUST_KNOCK = Sentence("gin-rummy.must_knock", "knock with a card", "R6")
LAY_OUT = Sentence("gin-rummy.lay_out", "lay out melds until at most 10 is left, and then say done", "R7")
ADD = Sentence("gin-rummy.add", "add cards to the knocker's melds, and then say done", "R8")
LAY_OUT_OWN = Sentence("gin-rummy.lay_out_own", "lay out your own melds, and then say done", "R8")
NO_KNOCK = Sentence("gin-rummy.no_knock", "nobody knocked", "R6")
DEADWOOD = Sentence("gin-rummy.deadwood", "deadwood of {less} against {more}", "R9")
GIN = Sentence("gin-rummy.gin", "gin", "R9")
UNDERCUT = Sentence("gin-rummy.undercut", "the undercut", "R9")


def worth(cards: frozenset[int]) -> int:
    return sum([VALUES[card] for card in cards])


@lru_cache(maxsize=1 << 16)
def deadwood(cards: frozenset[int]) -> int:
    """The least that melding can leave."""
    melds = melds_in(cards)
    return min([deadwood(cards - meld) for meld in melds]) if melds else worth(cards)


def melds_in(cards: frozenset[int]) -> list[frozenset[int]]:
    return [meld for card in sorted(cards) for meld in MELDS_FROM[card] if meld <= cards]


class GinRummyDeal(kit.Deal):
    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands = felt.each(kit.HAND)
        self.pile = felt.one(PILE)
        self.knocker = self.taken = kit.NONE
        self.takes = self.returns = 0  # for R10

    def begin(self) -> None:
        self.felt.shuffle()
        self.felt.arrange(card for cards in SUITED for card in cards)
        for seat in self.in_turn(self.forehand):  # R1
            self.felt.draw(self.hands[seat], 10)
        self.ask(self.forehand, OFFER, *self.felt.draw(self.pile))

    def held(self, seat: int) -> frozenset[int]:
        return frozenset(self.felt[self.hands[seat]])

    def legal(self) -> list[Move]:
        hand, question = self.held(self.to_act), self.question
        if question is DISCARD or question is MUST_KNOCK:
            discards = [Move("discard", cards=(card,)) for card in sorted(hand) if question is DISCARD]
            return discards + [Move("knock", cards=(card,)) for card in self.knocks(hand)]
        if question is WALL:
            return [PASS, TAKE] if self.knocks(hand | {self.felt.top(self.pile)}) else [PASS]
        if question is ADD:  # R8
            melds = [self.felt[zone] for zone in self.felt.series(MELD, self.knocker)]
            fits = [
                (card, meld) for card in sorted(hand) for meld in melds if frozenset([card, *meld]) in SHAPES
            ]
            return [*[Move("add", cards=(card,), link="to", targets=meld[:1]) for card, meld in fits], DONE]
        if question is LAY_OUT or question is LAY_OUT_OWN:  # R7
            most = 10 if question is LAY_OUT else 100
            moves = [
                Move("meld", cards=MELDS[meld]) for meld in melds_in(hand) if deadwood(hand - meld) <= most
            ]
            return [*moves, DONE] if worth(hand) <= most else moves
        return [DRAW] if question is ONLY_DRAW else [TAKE, PASS if question is OFFER else DRAW]

    def knocks(self, hand: frozenset[int]) -> list[int]:
        return (
            [] if deadwood(hand) > 20 else [card for card in sorted(hand) if deadwood(hand - {card}) <= 10]
        )  # R5

    def apply(self, move: Move) -> None:
        felt, seat, question = self.felt, self.to_act, self.question
        hand, other = self.hands[seat], self.after(seat)
        self.takes += move == TAKE and question is PICK_UP
        if move.verb == "discard":
            felt.move(move.card, hand, self.pile)
            self.returns = self.returns + 1 if move.card == self.taken else 0
        if self.takes == 50 or self.returns == 2 or (move == PASS and question is WALL):  # R6, R10
            self.finish(Outcome((ScoreItem((0, 1), 0, NO_KNOCK()),)))
        elif move == PASS and seat == self.forehand:  # R3
            self.ask(other, OFFER, felt.top(self.pile))
        elif move == PASS:
            self.ask(other, ONLY_DRAW)
        elif move in (TAKE, DRAW):
            self.taken = felt.top(self.pile) if move == TAKE else kit.NONE
            if move == TAKE:
                felt.move(self.taken, self.pile, hand)
            else:
                felt.draw(hand)
            self.ask(seat, MUST_KNOCK if question is WALL else DISCARD)
        elif move.verb == "discard":
            self.ask(other, PICK_UP if len(felt[kit.PACK]) > 2 else WALL, move.card)
        elif move.verb == "knock":  # R5
            felt.move(move.card, hand, self.pile)
            felt.expose(hand)
            self.knocker = seat
            self.ask(seat, LAY_OUT)
        elif move.verb == "meld":
            felt.move_some(move.cards, hand, felt.vacant(MELD, seat))
        elif move.verb == "add":
            (meld,) = (zone for zone in felt.series(MELD, other) if move.targets[0] in felt[zone])
            felt.move(move.card, hand, meld)
        elif question is LAY_OUT:
            felt.expose(self.hands[other])
            self.ask(other, ADD if felt[hand] else LAY_OUT_OWN)
        elif question is ADD:
            self.ask(seat, LAY_OUT_OWN)
        else:
            self.finish(self.score(worth(self.held(other)), worth(self.held(seat))))

    def score(self, knockers: int, defenders: int) -> Outcome:
        """R9."""
        winner = (self.knocker if knockers <= defenders else self.after(self.knocker),)
        items = [ScoreItem(winner, abs(defenders - knockers), DEADWOOD(*sorted([knockers, defenders])))]
        if not knockers or knockers > defenders:
            items.append(ScoreItem(winner, 25, UNDERCUT() if knockers else GIN()))
        return Outcome(tuple(items))

    def greedy(self) -> Move:
        """Leave the least deadwood, knock at once, and take a discard only into a meld."""
        hand, moves = self.held(self.to_act), self.legal()
        if TAKE in moves:
            top = self.felt.top(self.pile)
            gain = deadwood(hand) + VALUES[top] - deadwood(hand | {top})
            return TAKE if self.question is WALL or gain > VALUES[top] else moves[1]

        def cost(move: Move) -> float:
            if move == DONE:
                return worth(hand) if self.question is not ADD else deadwood(hand) + 0.5
            if move.verb != "discard":
                return deadwood(hand.difference(move.cards)) - 100 * (move.verb == "knock")
            card = move.card
            near = [c for c in hand if RANK[c] == RANK[card] or (SUIT[c] == SUIT[card] and abs(c - card) < 3)]
            return deadwood(hand - {card}) + 2 * len(near) + 50 * (card == self.taken)

        return moves[0] if len(moves) == 1 else min(moves, key=cost)


def estimate(deal: GinRummyDeal) -> list[float] | None:
    """For the bots: between turns, half the difference in deadwood is about what the better hand will win."""
    if deal.question is not PICK_UP:
        return None
    lead = (deadwood(deal.held(1)) - deadwood(deal.held(0))) / 2
    return [max(lead, 0), max(-lead, 0)]


GAME = kit.Game(
    id="gin-rummy",
    name="Gin Rummy",
    about="Draw and discard until your cards form sets and runs, and knock before your opponent does.",
    seats=(2,),
    pack=kit.PACK_52,
    zones=(kit.HAND, PILE, MELD),
    moves=(
        kit.Form("draw", "gin-rummy.move.draw", "{seat} draws from the pack"),
        kit.Form("take", "gin-rummy.move.take", "{seat} takes the top discard"),
        kit.Form("pass", "gin-rummy.move.pass", "{seat} passes"),
        kit.Form("discard CARD", "gin-rummy.move.discard", "{seat} discards {card}"),
        kit.Form("knock CARD", "gin-rummy.move.knock", "{seat} discards {card}, and knocks"),
        kit.Form("meld CARDS", "gin-rummy.move.meld", "{seat} melds {cards}"),
        kit.Form("add CARD to CARD", "gin-rummy.move.add", "{seat} adds {card} to a meld", secret=False),
        kit.Form("done", "gin-rummy.move.done", "{seat} is done"),
    ),
    deal=GinRummyDeal,
    scoring=kit.Race(target=100, games_to_win=1),  # R11
    forfeit=125,
    estimate=estimate,
    rulebook="cardhall_classics:gin_rummy.md",
)
