"""What the banking games share (B1 to B5): chips, stakes, the bank, and who is still in play."""

from typing import ClassVar, Final, NamedTuple

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import ACE, JACK, KING, NONE, QUEEN, by_rank, total
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Scoring, Setup
from cardhall.engines.rules.moves import Form, Move, between
from cardhall.engines.rules.options import MAX_DEALS, START_SCORES, Option, number, word
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import HAND, MAX_SEATS, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

RULEBOOK: Final = "cardhall.engines:rulebooks/banking.md"
MAX_CHIPS: Final = 10_000
NEW_BANK: Final[dict[str, tuple[int, ...]]] = {"bank": (0,), "opening_bank": (0,), "deals_dealt": (0,)}

# A seat's cards lie face down in its HAND, and face up in its OPEN_CARDS.
OPEN_CARDS: Final = ZoneKind("open_cards", Role.ASIDE, Spread.ROW, Open.TO_ALL, per_seat=True)
SPENT: Final = ZoneKind("spent_cards", Role.SPENT, Spread.STACK, Open.TO_NOBODY)
BANKING_ZONES: Final = (HAND, OPEN_CARDS)

BANK_FORM: Final = Form("bank N", "banking.move.bank", "{seat} puts up a bank of {amount}")
BET_FORM: Final = Form("bet N", "banking.move.bet", "{seat} bets {amount}")
HIT_FORM: Final = Form("hit", "banking.move.hit", "{seat} takes a card")
STAND_FORM: Final = Form("stand", "banking.move.stand", "{seat} stands")
CONTINUE_FORM: Final = Form("continue", "banking.move.continue", "{seat} continues")
HIT: Final = Move("hit")
STAND: Final = Move("stand")
CONTINUE: Final = Move("continue")

CHIPS: Final = Sentence("banking.chips", "each seat's chips at the start", "B1")
START_CHIPS: Final = Sentence("banking.start_chips", "the chips that each seat starts with, one by one", "C8")
ENDS: Final = Sentence("banking.ends", "play until one seat is without chips, or all but one are", "B4")
BANK_HOLDS: Final = Sentence("banking.bank_holds", "the bank holds {amount}", "B1", plural="amount")
HOLDINGS: Final = Sentence(
    "banking.holdings", "{seat} has {free} free and {staked} at stake", "B3", plural="free"
)
GETS: Final = Sentence("banking.gets", "{seat} gets {card}")
GETS_AND_HAS: Final = Sentence("banking.gets_and_has", "{seat} gets {card}, and has {worth}")
SHOWS: Final = Sentence("banking.shows", "{seat} shows {cards}, worth {worth}")
PAYS: Final = Sentence("banking.pays", "{payer:seat} pays {amount} to {payee:seat}: {why:phrase}")
PAYS_SHORT: Final = Sentence(
    "banking.pays_short",
    "{payer:seat} pays {amount} to {payee:seat}, and is forgiven the rest of {owed}: {why:phrase}",
)
BROKE: Final = Sentence("banking.broke", "{seat} has no chips left", "B4")
AT_LEAST_ONE: Final = Sentence("banking.at_least_one", "a stake is at least 1", "B3")
NOT_FREE: Final = Sentence("banking.not_free", "that stakes {amount}, but you have {free} unstaked", "B3")
NOT_OWNED: Final = Sentence("banking.not_owned", "you cannot put up {amount}, since you own {own}", "B1")
ALL_YOU_OWN: Final = Sentence(
    "banking.all_you_own", "you own less than the {least} required, so you must put up your {own}", "B5"
)


def card_values(ace: int, king: int = 10, queen: int = 10, jack: int = 10) -> tuple[int, ...]:
    """A table indexed by card, in which the other cards count their number."""
    return by_rank({rank: rank for rank in range(2, 11)} | {ACE: ace, KING: king, QUEEN: queen, JACK: jack})


@mypyc_attr(allow_interpreted_subclasses=True)
class ChipScoring(Scoring):
    """B1, B4. The seats from `players` on are backers, whose chips do not end the match."""

    def __init__(self, players: int = MAX_SEATS) -> None:
        self.players = players

    def options(self) -> tuple[Option, ...]:
        return (
            START_SCORES._replace(
                about=START_CHIPS, low=1, high=MAX_CHIPS, label="Starting chips for each player"
            ),
            MAX_DEALS._replace(default=30),
            number("chips", CHIPS, 100, 1, MAX_CHIPS, "Starting chips"),
            word(
                "ends",
                ENDS,
                "first_broke",
                "last_standing",
                label="The match ends",
                word_labels=("When one player has no chips", "When only one player has chips"),
            ),
        )

    def opening(self, setup: Setup) -> Standing:
        chips = setup.numbers("start_scores") or (setup.number("chips"),) * setup.seats
        return super().opening(setup)._replace(scores=chips)

    def forfeit_score(self, setup: Setup) -> int:
        """Worse than losing every chip."""
        return -2 * max(self.opening(setup).scores) - 1

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        chips = standing.scores[: self.players]
        broke = chips.count(0)
        return broke > 0 if setup.word("ends") == "first_broke" else len(chips) - broke <= 1


class Bet(NamedTuple):
    """An open stake on a hand."""

    owner: int
    amount: int
    on: int  # the seat whose hand it lies on
    second_hand: bool = False  # B22


class BetResult(NamedTuple):
    """What a bet wins or loses, and why."""

    bet: Bet
    times: int  # how many stakes its owner wins, or if negative loses
    why: Phrase


@mypyc_attr(allow_interpreted_subclasses=True)
class BankingRules(Deal):
    """Dealing, staking and paying. A game extends BankingDeal, which adds the greedy player to this."""

    rule: ClassVar[str] = "B2"
    players: ClassVar[int] = MAX_SEATS  # any further seats hold no cards
    has_bank: ClassVar[bool] = True

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands: tuple[int, ...] = felt.each(HAND)
        self.open_cards: tuple[int, ...] = felt.each(OPEN_CARDS)
        self.values: tuple[int, ...] = ()  # by card
        self.chips: list[int] = list(standing.scores)  # B1: with the bank and the open stakes
        self.bets: list[Bet] = []  # those still open
        self.items: list[ScoreItem] = []
        self.bank: int = self.carried("bank")
        self.opening_bank: int = self.carried("opening_bank")  # 0 until a new banker has put one up
        self.deals_dealt: int = self.carried("deals_dealt")  # by this banker
        self.punters: tuple[int, ...] = ()
        self.seat_punters()
        self.note_chips(*range(self.seats))

    def carried(self, name: str, default: int = 0) -> int:
        return self.standing.carried.get(name, (default,))[0]

    # Seats

    def others(self, seat: int) -> list[int]:
        """B4. The other players who have chips, in the order of play from this seat on."""
        return [other for other in self.in_turn(seat)[1:] if other < self.players and self.chips[other]]

    def after(self, seat: int) -> int:
        return [*self.others(seat), seat][0]

    def seat_punters(self) -> None:
        self.punters = tuple(self.others(self.dealer))
        self.forehand = self.punters[0]

    # Cards

    def cards(self, seat: int) -> tuple[int, ...]:
        return self.felt.cards[self.hands[seat]] + self.felt.cards[self.open_cards[seat]]

    def worth(self, cards: tuple[int, ...]) -> int:
        return total(self.values, cards)

    def count(self, seat: int) -> int:
        return self.worth(self.cards(seat))

    def draw(self, zone: int) -> int:
        """B2."""
        return self.felt.draw(zone)[0]

    def deal_round(self) -> None:
        """B2. A card for each, face down."""
        for seat in (*self.punters, self.dealer):
            self.draw(self.hands[seat])

    def deal_face_up(self, seat: int) -> None:
        card = self.draw(self.open_cards[seat])
        if self.felt.cards[self.hands[seat]]:
            self.felt.say(GETS, seat, card)
        elif self.felt.events is not None:
            self.felt.say(GETS_AND_HAS, seat, card, self.count(seat))

    def show(self, seat: int) -> None:
        """Turn up whatever the seat still holds face down."""
        if self.felt.cards[self.hands[seat]]:
            if self.felt.events is not None:
                self.felt.say(SHOWS, seat, self.cards(seat), self.count(seat))
            self.felt.move_all(self.hands[seat], self.open_cards[seat])

    def throw_away(self, *seats: int) -> None:
        for seat in seats:
            self.felt.move_all(self.hands[seat], self.felt.one(SPENT))
            self.felt.move_all(self.open_cards[seat], self.felt.one(SPENT))

    # Chips

    def staked(self, seat: int) -> int:
        return sum([bet.amount for bet in self.bets if bet.owner == seat])

    def free(self, seat: int) -> int:
        """B3. What the seat can still stake."""
        return max(0, self.chips[seat] - self.staked(seat) - (self.bank if seat == self.dealer else 0))

    def note_chips(self, *seats: int) -> None:
        if self.felt.events is not None:
            for seat in seats:
                self.felt.note("chips", HOLDINGS(seat, self.free(seat), self.staked(seat)), seat)
            if self.has_bank and self.dealer in seats:
                self.felt.note("bank", BANK_HOLDS(self.bank))

    def bank_moves(self, least: int, most: int = NONE) -> list[Move]:
        """B5."""
        own = self.chips[self.dealer]
        return between("bank", min(least, own), own if most == NONE else min(most, own))

    def bank_objection(self, amount: int, least: int) -> Phrase | None:
        own = self.chips[self.dealer]
        if amount > own:
            return NOT_OWNED(amount, own)
        return ALL_YOU_OWN(least, own) if own < least else None

    def put_up(self, amount: int) -> None:
        self.bank = amount
        self.opening_bank = self.opening_bank or amount
        self.note_chips(self.dealer)

    def stake_objection(self, amount: int) -> Phrase | None:
        """B3."""
        if amount < 1:
            return AT_LEAST_ONE()
        free = self.free(self.to_act)
        return NOT_FREE(amount, free) if amount > free else None

    def place(self, bet: Bet) -> None:
        self.bets.append(bet)
        self.note_chips(bet.owner)

    def bet_of(self, seat: int) -> Bet:
        return next(bet for bet in self.bets if bet.owner == seat)

    def covered(self) -> int:
        """What the open bets come to."""
        return sum([bet.amount for bet in self.bets])

    def pay(self, payer: int, payee: int, owed: int, why: Phrase) -> None:
        """B3. Nobody goes into debt."""
        paid = min(owed, self.chips[payer])
        self.chips[payer] -= paid
        self.chips[payee] += paid
        if self.has_bank:
            self.bank = self.bank + paid if payee == self.dealer else max(0, self.bank - paid)
        if paid == owed:
            sentence, values = PAYS, [payer, paid, payee]
        else:
            sentence, values = PAYS_SHORT, [payer, paid, payee, owed]
        payment = Phrase(sentence.key, (*values, why), why.rule)
        self.items += [ScoreItem((payer,), -paid, payment), ScoreItem((payee,), paid, payment)]
        self.felt.say(sentence, *payment.values)
        self.note_chips(payer, payee)

    def settle(self, *results: BetResult) -> None:
        """B3. The banker first collects and then pays, each in the order given."""
        for bet, times, why in results:
            if times < 0:
                self.bets.remove(bet)
                self.pay(bet.owner, self.dealer, -times * bet.amount, why)
        for bet, times, why in results:
            if times > 0:
                self.bets.remove(bet)
                self.pay(self.dealer, bet.owner, times * bet.amount, why)

    def end_deal(self, bank_passes: bool) -> None:
        """B4. The bank also passes on if the banker drops out."""
        if bank_passes or not self.chips[self.dealer]:
            self.hand_over(self.after(self.dealer), NEW_BANK)
        else:
            kept = {"bank": self.bank, "opening_bank": self.opening_bank, "deals_dealt": self.deals_dealt + 1}
            self.hand_over(self.dealer, {name: (value,) for name, value in kept.items()})

    def hand_over(self, next_dealer: int, carry: dict[str, tuple[int, ...]]) -> None:
        for seat in range(self.seats):
            if self.standing.scores[seat] and not self.chips[seat]:
                self.felt.say(BROKE, seat)
        self.finish(Outcome(tuple(self.items), next_dealer, NONE, carry))
