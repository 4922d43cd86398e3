"""Go Fish for cardhall. The numbers in the comments are those of rules.md."""

from cardhall.engines import kit
from cardhall.engines.kit import RANK, Move, Outcome, ScoreItem, Sentence

FOURS = {RANK[card]: frozenset(kit.pack_of([RANK[card]])) for card in kit.PACK_52}
BOOK = kit.ZoneKind("book", kit.Role.ASIDE, kit.Spread.STACK, kit.Open.TO_ALL, per_seat=True, series=13)

ASK = Sentence("go-fish.ask", "ask another player for a rank that you hold", "F2")
GO_FISH = Sentence("go-fish.go_fish", "{seat} has none", "F3")
BOOKS = Sentence("go-fish.books", "1 for each book", "F5")


class GoFishDeal(kit.Deal):
    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands = felt.each(kit.HAND)

    def begin(self) -> None:
        self.felt.shuffle()
        self.felt.arrange(sorted(kit.PACK_52, key=RANK.__getitem__))
        for seat in self.in_turn(self.forehand):  # F1
            self.felt.draw(self.hands[seat], 7 if self.seats < 4 else 5)
            self.lay_books(seat)
        self.give_turn(self.forehand)

    def legal(self) -> list[Move]:
        ranks = sorted({RANK[card] for card in self.felt[self.hands[self.to_act]]})
        return [Move("ask", rank=rank, seat=seat) for seat in self.in_turn(self.to_act)[1:] for rank in ranks]

    def apply(self, move: Move) -> None:
        felt, hand, other = self.felt, self.hands[self.to_act], self.hands[move.seat]
        felt.holds(hand, FOURS[move.rank])  # F2
        caught = [card for card in felt[other] if card in FOURS[move.rank]]
        felt.move_some(caught, other, hand, seen_by=kit.EVERYONE)  # F3
        felt.lacks(other, FOURS[move.rank])
        if not caught:
            felt.say(GO_FISH, move.seat)
            felt.draw(hand)
        self.lay_books(self.to_act)
        self.give_turn(self.to_act if caught else self.after(self.to_act))

    def greedy(self) -> Move:
        """Try the questions in turn. The default, the first legal move, would ask the same for ever."""
        moves = self.legal()
        return moves[len(self.felt[kit.PACK]) % len(moves)]

    def lay_books(self, seat: int) -> None:
        hand = self.hands[seat]
        for four in FOURS.values():  # F4
            if four.issubset(self.felt[hand]):
                self.felt.move_some(four, hand, self.felt.vacant(BOOK, seat))
            self.felt.holds(hand, four, least=0, most=3)

    def give_turn(self, seat: int) -> None:
        if self.felt[kit.PACK] and all(self.felt[hand] for hand in self.hands):  # F5
            self.ask(seat, ASK)
            return
        books = [
            sum(bool(self.felt[zone]) for zone in self.felt.series(BOOK, own)) for own in range(self.seats)
        ]
        self.finish(Outcome(tuple(ScoreItem((own,), count, BOOKS()) for own, count in enumerate(books))))


GAME = kit.Game(
    id="go-fish",
    name="Go Fish",
    about="Ask the others for cards, and collect all four of a rank.",
    seats=(3, 2, 4),
    pack=kit.PACK_52,
    zones=(kit.HAND, BOOK),
    moves=(kit.Form("ask RANK SEAT", "go-fish.move.ask", "{seat} asks {other:seat} for {rank}"),),
    deal=GoFishDeal,
    scoring=kit.Race(target=15, games_to_win=1),  # F6
    rulebook="cardhall_go_fish:rules.md",
)
