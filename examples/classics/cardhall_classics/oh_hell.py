"""Oh Hell. The numbers in the comments are those of oh_hell.md."""

from cardhall.engines import kit
from cardhall.engines.kit import Duty, Move, Outcome, Phrase, ScoreItem, Sentence

TURNED = kit.ZoneKind("turned_card", kit.Role.ASIDE, kit.Spread.ROW, kit.Open.TO_ALL)

BID = Sentence("oh-hell.bid", "bid from 0 to {most}", "O3")
HOOKED = Sentence("oh-hell.hooked", "the dealer may not make the bids add up to {tricks}", "O4")
PROGRESS = Sentence("oh-hell.progress", "bid {bid}, took {tricks}")
TRICKS = Sentence("oh-hell.tricks", "1 for each trick taken", "O6")
EXACT = Sentence("oh-hell.exact", "taking exactly the {bid} bid", "O6")
MOST_CARDS = Sentence("oh-hell.most_cards", "the cards each in the first deal, if the pack allows it", "O2")
BIDS = [Move("bid", amount=bid) for bid in range(18)]


def chance_of(card: int, trumps: int) -> int:
    """That it takes a trick among four players, in percent."""
    below_ace = (kit.ACE, kit.KING, kit.QUEEN, kit.JACK, *range(10, 1, -1)).index(kit.RANK[card])
    return max(40, 100 - 6 * below_ace) if kit.SUIT[card] == trumps else max(3, 63 - 25 * below_ace)


CHANCES = {trumps: {card: chance_of(card, trumps) for card in kit.PACK_52} for trumps in range(4)}


def largest_hand(setup: kit.Setup) -> int:
    return min(setup.number("most_cards"), 51 // setup.seats)  # O2


class OhHellDeal(kit.TrickDeal):
    rule = "O5"

    def __init__(self, setup: kit.Setup, standing: kit.Standing, felt: kit.Felt) -> None:
        super().__init__(setup, standing, felt)
        self.size = abs(largest_hand(setup) - 1 - standing.deals) + 1  # O2
        self.bids: dict[int, int] = {}

    def begin(self) -> None:
        self.deal_out(self.size)
        (turned,) = self.felt.draw(self.felt.one(TURNED))
        self.set_trumps(kit.SUIT[turned])
        self.ask(self.forehand, BID, self.size)

    def barred_bid(self) -> int:
        return self.size - sum(self.bids.values()) if self.to_act == self.dealer else kit.NONE  # O4

    def opening_moves(self) -> list[Move]:
        barred = self.barred_bid()
        return [bid for bid in BIDS[: self.size + 1] if bid.amount != barred]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is BID and move.verb == "bid" and move.amount == self.barred_bid():
            return HOOKED(self.size)
        return super().objection(move)

    def open_with(self, move: Move) -> None:
        seat = self.to_act
        self.bids[seat] = move.amount
        self.felt.note("bid", PROGRESS(move.amount, 0), seat)
        if seat == self.dealer:
            self.lead(self.forehand)
        else:
            self.ask(self.after(seat), BID, self.size)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        return super().duties_when(led)[:1]  # O5: follow, but nobody must trump

    def after_trick(self, winner: int) -> None:
        self.felt.note("bid", PROGRESS(self.bids[winner], self.tricks[winner]), winner)
        super().after_trick(winner)

    def score(self, last_winner: int) -> Outcome:
        items = []
        for seat, tricks in enumerate(self.tricks):  # O6
            if tricks:
                items.append(ScoreItem((seat,), tricks, TRICKS()))
            if tricks == self.bids[seat]:
                items.append(ScoreItem((seat,), 10, EXACT(tricks)))
        return Outcome(tuple(items))

    def hope(self) -> float:
        """For `greedy`: the tricks that the mover's hand will take, which are fewer at a full table."""
        chances = CHANCES[self.trumps]
        return sum([chances[card] for card in self.hand(self.to_act)]) / (25 * self.seats)

    def greedy_opening(self, moves: list[Move]) -> Move:
        hope = self.hope()
        return min(moves, key=lambda move: abs(move.amount - hope))

    def avoids_tricks(self) -> bool:
        needed = self.bids[self.to_act] - self.tricks[self.to_act]
        return needed == 0 or 0 < needed < self.hope() - 0.75


class DownAndUp(kit.Scoring):
    def expected_deals_left(self, setup: kit.Setup, standing: kit.Standing, pace: float) -> float:
        return 2 * largest_hand(setup) - 1 - standing.deals

    def is_over(self, setup: kit.Setup, standing: kit.Standing) -> bool:
        return standing.deals >= 2 * largest_hand(setup) - 1  # O7


GAME = kit.Game(
    id="oh-hell",
    name="Oh Hell",
    about="Say how many tricks you will take, and take exactly that many.",
    seats=(4, 3, 5, 6, 7),
    pack=kit.PACK_52,
    zones=(*kit.TRICK_ZONES, TURNED),
    moves=(kit.Form("bid N", "oh-hell.move.bid", "{seat} bids {amount}"), kit.PLAY_FORM),
    deal=OhHellDeal,
    scoring=DownAndUp(),
    options=(kit.number("most_cards", MOST_CARDS, default=10, low=1, high=17),),
    forfeit=20,
    clockwise=True,
    rulebook="cardhall_classics:oh_hell.md",
)
