"""Blackjack, by home rules."""

from collections.abc import Callable
from typing import ClassVar, Final

from cardhall.engines.cards.values import ACE, PACK_52, RANK, total
from cardhall.engines.games.banking import move_help
from cardhall.engines.games.banking.family import BankingDeal
from cardhall.engines.games.banking.greedy import (
    banker_draws_at_blackjack,
    chance_on,
    punter_draws_at_blackjack,
)
from cardhall.engines.games.banking.rules import (
    BANKING_ZONES,
    BET_FORM,
    GETS_AND_HAS,
    HIT,
    HIT_FORM,
    RULEBOOK,
    STAND,
    STAND_FORM,
    Bet,
    BetResult,
    ChipScoring,
    card_values,
)
from cardhall.engines.games.banking.twenty_one import compare, two_aces
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Setup
from cardhall.engines.rules.moves import Form, Move, between
from cardhall.engines.rules.options import number
from cardhall.engines.rules.sheet import Standing
from cardhall.engines.rules.zones import Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

VALUES: Final = card_values(ace=1)
MAX_BET: Final = 5
SECOND_HAND: Final = ZoneKind("second_hand", Role.ASIDE, Spread.ROW, Open.TO_ALL, per_seat=True)
DOUBLE: Final = Move("double")
SPLIT: Final = Move("split")

BET: Final = Sentence("blackjack.bet", "bet on the first card", "B19")
PUNT: Final = Sentence("blackjack.punt", "hit or stand", "B21")
PUNT_FIRST: Final = (
    Sentence("blackjack.punt_first", "hit or stand, or double on 11, or split a pair", "B21")
    .without("double", Sentence("blackjack.may_split", "hit, stand or split").without("split", PUNT))
    .without("split", Sentence("blackjack.may_double", "hit, stand or double"))
)
PUNT_SPLIT: Final = Sentence(
    "blackjack.punt_split", "hit or stand on {cards}, or double on 11", "B22"
).without("double", Sentence("blackjack.punt_on", "hit or stand on {cards}"))
DRAW: Final = Sentence("blackjack.draw", "hit or stand", "B23")

BANKERS_DEAL: Final = Sentence("blackjack.bankers_deal", "this is the banker's deal {deal} of {deals}", "B18")
SECOND_TURN: Final = Sentence("blackjack.second_turn", "{seat} plays the second hand, from {card}", "B22")

OVER_MAX: Final = Sentence("blackjack.over_max", "a bet is at most {most}", "B19")
NOT_FIRST: Final = Sentence("blackjack.not_first", "only a hand's first move may double or split it", "B22")
NOT_11: Final = Sentence("blackjack.not_11", "only 11 may be doubled, and you have {worth}", "B22")
NO_PAIR: Final = Sentence("blackjack.no_pair", "only cards of one rank may be split, not {cards}", "B22")
SPLIT_ONCE: Final = Sentence("blackjack.split_once", "a split hand may not be split again", "B22")
PUNTERS_ONLY: Final = Sentence("blackjack.punters_only", "only a punter may double or split", "B22")

BOTH_NATURALS: Final = Sentence(
    "blackjack.both_naturals", "the banker's natural takes the stake from another natural", "B20"
)
BANKERS_NATURAL: Final = Sentence("blackjack.bankers_natural", "the banker's natural takes double", "B20")
NATURAL: Final = Sentence("blackjack.natural", "a natural is paid double", "B20")
BUST: Final = Sentence("blackjack.bust", "over 21 pays double", "B21")
SEVENS: Final = Sentence("blackjack.sevens", "three 7s are paid triple", "B21")
SIX_CARDS: Final = Sentence("blackjack.six_cards", "six cards are paid triple", "B21")
TWENTY_ONE: Final = Sentence("blackjack.twenty_one", "21 is paid double", "B21")
FIVE_CARDS: Final = Sentence("blackjack.five_cards", "standing on five cards is paid double", "B21")
BANKER_BUST: Final = Sentence("blackjack.banker_bust", "a banker over 21 pays double", "B23")
GIVES_BACK: Final = Sentence(
    "blackjack.gives_back", "a banker over 21 gives back what a busted hand paid", "B23"
)
BANKERS_21: Final = Sentence("blackjack.bankers_21", "the banker's 21 takes double", "B23")
BANKERS_SEVENS: Final = Sentence("blackjack.bankers_sevens", "the banker's three 7s take triple", "B23")


def worth_of(cards: tuple[int, ...]) -> int:
    """B18. An ace counts 11 where that does not bust the hand."""
    points = total(VALUES, cards)
    return points + 10 if points <= 11 and ACE in [RANK[card] for card in cards] else points


def is_natural(cards: tuple[int, ...]) -> bool:
    """B19. Only for a hand's first two cards."""
    return worth_of(cards) == 21 or two_aces(cards)


def is_three_sevens(cards: tuple[int, ...]) -> bool:
    return [RANK[card] for card in cards] == [7, 7, 7]


def is_played_out(cards: tuple[int, ...]) -> bool:
    """B21."""
    return worth_of(cards) >= 21 or len(cards) == 6


class BlackjackDeal(BankingDeal):
    has_bank: ClassVar[bool] = False  # B18

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.second_hands: tuple[int, ...] = felt.each(SECOND_HAND)
        self.turn: int = 0  # the place in `bets` of the hand in play; those before it stand
        self.busts: list[tuple[int, int]] = []  # for each busted hand, its owner and what it paid

    def worth(self, cards: tuple[int, ...]) -> int:
        return worth_of(cards)

    def hand(self, bet: Bet) -> tuple[int, ...]:
        return self.felt.cards[self.second_hands[bet.owner]] if bet.second_hand else self.cards(bet.owner)

    def has(self, seat: int, test: Callable[[tuple[int, ...]], bool]) -> bool:
        """Whether the seat's cards meet a test that would settle them. If not, all can tell."""
        if test(self.cards(seat)):
            return True
        if self.felt.events is not None and self.felt[self.hands[seat]]:
            seen = self.felt[self.open_cards[seat]]
            self.felt.lacks(self.hands[seat], frozenset([card for card in PACK_52 if test((card, *seen))]))
        return False

    def begin(self) -> None:
        """B18, B19."""
        self.felt.shuffle()
        self.felt.note("deal", BANKERS_DEAL(self.deals_dealt + 1, self.setup.number("deals_per_bank")))
        self.deal_round()
        self.ask(self.forehand, BET)

    def legal(self) -> list[Move]:
        if self.question is BET:
            return between("bet", 1, min(MAX_BET, self.free(self.to_act)))
        if self.question is PUNT or self.question is DRAW:
            return [HIT, STAND]
        return [HIT, STAND, *[move for move in (DOUBLE, SPLIT) if self.objection(move) is None]]

    def objection(self, move: Move) -> Phrase | None:
        question = self.question
        if question is BET:
            if move.verb != "bet":
                return None
            return OVER_MAX(MAX_BET) if move.amount > MAX_BET else self.stake_objection(move.amount)
        if move.verb not in ("double", "split"):
            return None
        if question is DRAW:  # B22
            return PUNTERS_ONLY()
        if question is PUNT:
            return NOT_FIRST()
        bet = self.bets[self.turn]
        cards = self.hand(bet)
        if move.verb == "double" and worth_of(cards) != 11:
            return NOT_11(worth_of(cards))
        if move.verb == "split" and question is PUNT_SPLIT:
            return SPLIT_ONCE()
        if move.verb == "split" and RANK[cards[0]] != RANK[cards[1]]:
            return NO_PAIR(cards)
        return self.stake_objection(bet.amount)

    def apply(self, move: Move) -> None:
        seat, verb = self.to_act, move.verb
        if verb == "bet":
            self.place(Bet(seat, move.amount, seat))
            if len(self.bets) < len(self.punters):
                self.ask(self.punters[len(self.bets)], BET)
            else:
                self.deal_second_round()
        elif self.question is DRAW:
            self.banker_plays(move)
        elif verb == "hit":
            self.hit(self.bets[self.turn], first_move=False)
        elif verb == "stand":
            self.stand(self.bets[self.turn])
        elif verb == "double":
            self.double(self.bets[self.turn])
        else:
            self.split(self.bets[self.turn])

    def show_and_settle(self, *results: BetResult) -> None:
        """B19."""
        for result in results:
            self.show(result.bet.owner)
        self.settle(*results)

    def deal_second_round(self) -> None:
        for seat in (*self.punters, self.dealer):
            self.deal_face_up(seat)
        if self.has(self.dealer, is_natural):  # B20
            self.show(self.dealer)
            self.show_and_settle(*[self.against_natural(bet) for bet in self.bets])
        else:
            naturals = [bet for bet in self.bets if self.has(bet.owner, is_natural)]
            self.show_and_settle(*[BetResult(bet, 2, NATURAL()) for bet in naturals])
        self.next_hand()

    def against_natural(self, bet: Bet) -> BetResult:
        if is_natural(self.hand(bet)):
            return BetResult(bet, -1, BOTH_NATURALS())
        return BetResult(bet, -2, BANKERS_NATURAL())

    def next_hand(self) -> None:
        if self.turn < len(self.bets):
            bet = self.bets[self.turn]
            if bet.second_hand:  # B22
                self.felt.say(SECOND_TURN, bet.owner, self.hand(bet)[0])
                self.hit(bet, first_move=True)
            else:
                self.ask(bet.owner, PUNT_FIRST)
        elif self.bets:  # B23
            self.show(self.dealer)
            self.ask(self.dealer, DRAW)
        else:
            self.end_deal(bank_passes=self.deals_dealt + 1 == self.setup.number("deals_per_bank"))  # B18

    def hit(self, bet: Bet, first_move: bool) -> None:
        """B21. The card comes before a split hand's first move, and otherwise is a move."""
        seat = bet.owner
        if bet.second_hand:
            card = self.draw(self.second_hands[seat])
            self.felt.say(GETS_AND_HAS, seat, card, worth_of(self.hand(bet)))
            played_out = is_played_out(self.hand(bet))
        else:
            self.deal_face_up(seat)
            played_out = self.has(seat, is_played_out)
        if played_out:
            self.settle_at_once(bet)
            self.next_hand()
        elif first_move:
            self.ask(seat, PUNT_SPLIT, self.hand(bet))
        else:
            self.ask(seat, PUNT)

    def settle_at_once(self, bet: Bet) -> None:
        cards = self.hand(bet)
        if worth_of(cards) > 21:
            self.busts.append((bet.owner, min(2 * bet.amount, self.chips[bet.owner])))
            self.show_and_settle(BetResult(bet, -2, BUST()))
        elif is_three_sevens(cards):
            self.show_and_settle(BetResult(bet, 3, SEVENS()))
        elif len(cards) == 6:
            self.show_and_settle(BetResult(bet, 3, SIX_CARDS()))
        else:
            self.show_and_settle(BetResult(bet, 2, TWENTY_ONE()))

    def stand(self, bet: Bet) -> None:
        if len(self.hand(bet)) == 5:
            self.show_and_settle(BetResult(bet, 2, FIVE_CARDS()))
        else:
            self.turn += 1
        self.next_hand()

    def double(self, bet: Bet) -> None:
        """B22."""
        self.show(bet.owner)
        self.bets[self.turn] = bet._replace(amount=2 * bet.amount)
        self.note_chips(bet.owner)
        self.ask(bet.owner, PUNT)

    def split(self, bet: Bet) -> None:
        seat = bet.owner
        second_card = self.felt[self.open_cards[seat]][0]
        self.show(seat)
        self.felt.move(second_card, self.open_cards[seat], self.second_hands[seat])
        self.bets.insert(self.turn + 1, bet._replace(second_hand=True))
        self.note_chips(seat)
        self.hit(bet, first_move=True)

    def banker_plays(self, move: Move) -> None:
        """B23."""
        if move.verb == "hit":
            self.deal_face_up(self.dealer)
        bankers = self.count(self.dealer)
        if bankers > 21:
            self.show_and_settle(*[BetResult(bet, 2, BANKER_BUST()) for bet in self.bets])
            for seat, paid in self.busts:
                if paid:
                    self.pay(self.dealer, seat, paid, GIVES_BACK())
        elif is_three_sevens(self.cards(self.dealer)):
            self.show_and_settle(*[BetResult(bet, -3, BANKERS_SEVENS()) for bet in self.bets])
        elif bankers == 21:
            self.show_and_settle(*[BetResult(bet, -2, BANKERS_21()) for bet in self.bets])
        elif move.verb == "stand":
            self.show_and_settle(
                *[compare(bet, worth_of(self.hand(bet)), bankers, "B23") for bet in self.bets]
            )
        if not self.bets:
            self.next_hand()

    def greedy_among(self, moves: list[Move]) -> Move:
        if DOUBLE in moves:
            return DOUBLE
        if SPLIT in moves and 12 <= worth_of(self.hand(self.bets[self.turn])) <= 16:  # the worst sums
            return SPLIT
        return super().greedy_among(moves)

    def greedy_draws(self) -> bool:
        if self.question is DRAW:
            cards = self.cards(self.dealer)
            return banker_draws_at_blackjack(worth_of(cards), total(VALUES, cards), bool(self.busts))
        cards = self.hand(self.bets[self.turn])
        return punter_draws_at_blackjack(worth_of(cards), total(VALUES, cards), len(cards))

    def greedy_stake(self) -> int:
        return chance_on(self.count(self.to_act))


BLACKJACK: Final = Game(
    id="blackjack",
    name="Blackjack",
    about="Twenty-one by home rules: the bank goes round, the banker draws at will, and busts pay double.",
    seats=(3, 2, 4, 5, 6),
    pack=PACK_52,
    zones=(*BANKING_ZONES, SECOND_HAND),
    moves=(
        BET_FORM,
        HIT_FORM,
        STAND_FORM,
        Form("double", "blackjack.move.double", "{seat} doubles the stake"),
        Form("split", "blackjack.move.split", "{seat} splits the hand"),
    ),
    deal=BlackjackDeal,
    scoring=ChipScoring(),
    options=(
        number(
            "deals_per_bank",
            Sentence("blackjack.deals_per_bank", "how many deals each banker deals", "B18"),
            5,
            1,
            10_000,
            "Deals for each banker",
        ),
    ),
    board_deals=5,
    rulebook=RULEBOOK,
    section="Blackjack",
    how_to_play="cardhall.engines:rulebooks/how-to-play/blackjack.md",
    move_help=move_help.BLACKJACK,
    counting=Counting(VALUES, (SECOND_HAND,), joined_zones=BANKING_ZONES, ace_bonus=10, target=21),
)
