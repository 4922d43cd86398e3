"""Scopa. The numbers in the comments are those of scopa.md."""

from collections.abc import Iterator

from cardhall.engines import kit
from cardhall.engines.kit import RANK, SUIT, Move, Outcome, Phrase, ScoreItem, Sentence

RANKS = (kit.ACE, 2, 3, 4, 5, 6, 7, kit.JACK, kit.CAVALIER, kit.KING)
PACK = kit.pack_of(RANKS)
VALUES = kit.by_rank({rank: value for value, rank in enumerate(RANKS, 1)})  # P1
PRIMES = kit.by_rank({7: 21, 6: 18, kit.ACE: 16, 5: 15, 4: 14, 3: 13, 2: 12}, other=10)  # P8
SETTEBELLO = kit.card_of(7, kit.DIAMONDS)
# For the bots: how much each card is wanted.
APPEAL = kit.by_card(
    {card: 2 + 2 * (SUIT[card] == kit.DIAMONDS) + {7: 4, 6: 1}.get(RANK[card], 0) for card in PACK}
    | {SETTEBELLO: 25}
)

TABLE = kit.ZoneKind("table", kit.Role.ASIDE, kit.Spread.FAN, kit.Open.TO_ALL)
TAKEN = kit.ZoneKind("cards_taken", kit.Role.WON, kit.Spread.STACK, kit.Open.TO_NOBODY, per_seat=True)

PLAY = Sentence("scopa.play", "play a card, and take what it can", "P3")
MUST_TAKE = Sentence("scopa.must_take", "{card} can take, so it must", "P4")
WRONG_TAKE = Sentence(
    "scopa.wrong_take", "a card takes one of its own value, or else several that add up to it", "P3"
)
SWEEP = Sentence("scopa.sweep", "{seat} sweeps the table", "P5")
SWEEPS = Sentence("scopa.sweeps", "sweeps: {count}", "P5")
LEFTOVERS = Sentence("scopa.leftovers", "{seat} took last, and gets the rest", "P6")
MOST_CARDS = Sentence("scopa.most_cards", "the most cards, {count}", "P7")
MOST_COINS = Sentence("scopa.most_coins", "the most {suit}, {count}", "P7")
THE_SEVEN = Sentence("scopa.the_seven", "the settebello, {card}", "P7")
PRIMIERA = Sentence("scopa.primiera", "the best primiera, {count}", "P8")


def sums(cards: tuple[int, ...], value: int) -> Iterator[tuple[int, ...]]:
    for place, card in enumerate(cards):
        if VALUES[card] == value:
            yield (card,)
        elif VALUES[card] < value:
            yield from ((card, *rest) for rest in sums(cards[place + 1 :], value - VALUES[card]))


def catches(card: int, table: tuple[int, ...]) -> list[tuple[int, ...]]:
    """P3."""
    return [(other,) for other in table if VALUES[other] == VALUES[card]] or list(sums(table, VALUES[card]))


def primiera(cards: list[int]) -> int:
    """P8."""
    best = {SUIT[card]: PRIMES[card] for card in sorted(cards, key=PRIMES.__getitem__)}
    return sum(best.values()) if len(best) == 4 else 0


class ScopaDeal(kit.Deal):
    rule = "P3"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands = felt.each(kit.HAND)
        self.taken = felt.each(TAKEN)
        self.table = felt.one(TABLE)
        self.sweeps = [0] * self.seats
        self.last_taker = self.dealer

    def begin(self) -> None:
        kings = 4
        while kings > 2:  # P2
            self.felt.shuffle()
            kings = [RANK[card] for card in self.felt.draw(self.table, 4)].count(kit.KING)
        self.felt.arrange(sorted(PACK, key=VALUES.__getitem__))
        self.deal_three()

    def deal_three(self) -> None:
        for seat in self.in_turn(self.forehand):
            self.felt.draw(self.hands[seat], 3)
        self.ask(self.forehand, PLAY)

    def legal(self) -> list[Move]:
        moves = []
        for card in self.felt[self.hands[self.to_act]]:
            takes = [
                Move("take", cards=(card,), targets=catch) for catch in catches(card, self.felt[self.table])
            ]
            moves += takes or [Move("play", cards=(card,))]  # P4
        return moves

    def objection(self, move: Move) -> Phrase | None:
        return MUST_TAKE(move.card) if move.verb == "play" else WRONG_TAKE()

    def apply(self, move: Move) -> None:
        felt, seat = self.felt, self.to_act
        felt.move(move.card, self.hands[seat], self.table)
        is_last = not felt[kit.PACK] and not felt[self.hands[self.dealer]]
        if move.targets:
            felt.move_some((move.card, *move.targets), self.table, self.taken[seat])
            self.last_taker = seat
            if not felt[self.table] and not is_last:  # P5
                self.sweeps[seat] += 1
                felt.say(SWEEP, seat)
                felt.note("sweeps", SWEEPS(self.sweeps[seat]), seat)
        if is_last:
            if felt[self.table]:  # P6
                felt.say(LEFTOVERS, self.last_taker)
                felt.move_all(self.table, self.taken[self.last_taker])
            self.finish(Outcome(tuple(self.score())))
        elif felt[self.hands[self.dealer]]:
            self.ask(self.after(seat), PLAY)
        else:
            self.deal_three()

    def score(self) -> Iterator[ScoreItem]:
        piles = {
            side: [card for seat in side for card in self.felt[self.taken[seat]]] for side in self.setup.sides
        }
        for count, why in (  # P7, P8
            (len, MOST_CARDS),
            (
                lambda cards: [SUIT[card] for card in cards].count(kit.DIAMONDS),
                lambda n: MOST_COINS(kit.DIAMONDS, n),
            ),
            (lambda cards: cards.count(SETTEBELLO), lambda _: THE_SEVEN(SETTEBELLO)),
            (primiera, PRIMIERA),
        ):
            (most, side), (second, _), *_ = sorted(
                [(count(piles[side]), side) for side in piles], reverse=True
            )
            if most > second:
                yield ScoreItem(side, 1, why(most))
        for side in piles:
            if sweeps := sum(self.sweeps[seat] for seat in side):
                yield ScoreItem(side, sweeps, SWEEPS(sweeps))

    def greedy(self) -> Move:
        """Take the most, and leave no sweep."""
        on_table = sum(VALUES[card] for card in self.felt[self.table])

        def appeal(move: Move) -> float:
            value = VALUES[move.card]
            left = on_table - value if move.targets else on_table + value
            gain = (
                sum(APPEAL[card] for card in move.cards + move.targets)
                if move.targets
                else -APPEAL[move.card] / 2
            )
            return gain + (20 if left == 0 else -5 if left <= 10 else 0)

        return max(self.legal(), key=appeal)


GAME = kit.Game(
    id="scopa",
    name="Scopa",
    about="Take cards from the table by matching their values, and sweep it clean if you can.",
    seats=(2, 3, 4),
    pack=PACK,
    zones=(kit.HAND, TABLE, TAKEN),
    moves=(
        kit.PLAY_FORM,
        kit.Form("take CARD CARDS", "scopa.move.take", "{seat} takes {targets:cards} with {card}"),
    ),
    move_help={"take CARD CARDS": kit.MoveHelp(rest="{targets} with {card}")},
    deal=ScopaDeal,
    scoring=kit.Race(target=11, games_to_win=1),  # P9
    partners=True,
    forfeit=8,
    face="italian",
    rulebook="cardhall_classics:scopa.md",
)
