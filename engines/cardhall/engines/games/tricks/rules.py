"""What the games of plain tricks share: dealing (C3), the duty to follow, and who takes a trick (C5)."""

from functools import cache, lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.copies import copies_of
from cardhall.engines.cards.masks import BIT, mask_of_pack
from cardhall.engines.cards.values import CARD_SLOTS, NONE, RANK, TAROTS, by_rank, heights_of
from cardhall.engines.games.tricks.seating import Seating, seating_of
from cardhall.engines.games.tricks.suits import PRINTED, Suits, with_trumps
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import PLAY, Move
from cardhall.engines.rules.sheet import Outcome, Standing
from cardhall.engines.rules.zones import HAND, TRICK, WAITING, WON, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

TRICK_ZONES: Final = (HAND, TRICK, WON)  # the hands, the trick and the cards won
LEFT_OVER: Final = ZoneKind("cards_left_over", Role.ASIDE, Spread.STACK, Open.TO_NOBODY)
NO_WORTHS: Final = by_rank({})
SECOND_COPIES: Final = BIT[CARD_SLOTS]  # a mask of cards that is not less has some

LEAD: Final = Sentence("prompt.lead", "lead a card")
FOLLOW: Final = Sentence("prompt.follow", "play a card")
MUST_FOLLOW: Final = Sentence("refusal.must_follow", "you hold {suit:a_suit}, so you must follow")
MUST_FOLLOW_TRUMPS: Final = Sentence("refusal.must_follow_trumps", "you hold a trump, so you must play one")
MUST_TRUMP: Final = Sentence(
    "refusal.must_trump", "you cannot follow and hold {suit:a_suit}, so you must trump"
)
TAKES_TRICK: Final = Sentence("said.takes_trick", "{seat} takes the trick")
SHOWS_AND_LEADS: Final = Sentence("said.shows_and_leads", "{seat} shows {card}, and has the lead")
TRUMPS: Final = Sentence("note.trumps", "{suit} are trumps")
RANKS: Final = Sentence("note.ranks", "ranks run {ranks}")


class Duty:
    """Whoever holds any of these cards must play one, or a free card, and is told `why` if they do not."""

    def __init__(self, cards: frozenset[int], why: Phrase, free: frozenset[int] = frozenset()) -> None:
        self.cards = cards - free
        self.why = why
        self._meets = bytes([card in self.cards for card in range(CARD_SLOTS)])  # quicker than a set
        self._allows = bytes([card in cards or card in free for card in range(CARD_SLOTS)])

    def plays(self, hand: tuple[int, ...]) -> list[Move]:
        """What it leaves this hand to play; nothing if it does not bind the hand."""
        for held in hand:
            if self._meets[held]:
                return [PLAY[card] for card in hand if self._allows[card]]
        return []


@cache
def follow_or_trump(led: int, trumps: int, free: frozenset[int], suits: Suits = PRINTED) -> tuple[Duty, ...]:
    """The usual duties: follow the suit led, or else play a trump."""
    if trumps == NONE:
        return (Duty(suits.cards[led], MUST_FOLLOW(led), free),)
    as_printed = MUST_FOLLOW(led) if led == trumps else MUST_TRUMP(trumps)
    trump = Duty(suits.cards[trumps], as_printed if suits is PRINTED else MUST_FOLLOW_TRUMPS(), free)
    return (trump,) if led == trumps else (Duty(suits.cards[led], MUST_FOLLOW(led), free), trump)


@lru_cache(maxsize=256)
def _with_on_top(heights: tuple[int, ...], cards: tuple[int, ...]) -> tuple[int, ...]:
    above = max(heights) + len(cards)
    padded = heights + (0,) * (CARD_SLOTS - len(heights))
    return tuple([above - cards.index(card) if card in cards else own for card, own in enumerate(padded)])


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickRules(Deal):
    """The play of plain tricks. A game extends TrickDeal, which adds the greedy player to this."""

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.hands: tuple[int, ...] = felt.each(HAND)  # by seat, the zone of its hand
        self.trick: int = felt.one(TRICK)  # the zone of the trick
        self.won: tuple[int, ...] = felt.each(WON)  # by seat, the zone of the cards that it has won
        self.trumps: int = NONE  # their suit
        self.heights: tuple[int, ...] = RANK  # by card: the greater wins within a suit
        self.free: frozenset[int] = frozenset()  # cards of no suit, which may be played at any turn
        self.leader: int = NONE  # of this trick; NONE until the first lead
        self.led: int = NONE  # the suit of this trick
        self.duties: tuple[Duty, ...] = ()  # in this trick; the first that a hand can meet binds it
        self.tricks: list[int] = [0] * self.seats  # how many each seat has taken
        self.unplayed: int = mask_of_pack(setup.pack)
        self.voids: list[int] = [0] * self.seats  # by seat: a bit for each suit that it has failed to play
        self.worths: tuple[int, ...] = NO_WORTHS  # by card: what `greedy` gains by winning it
        self.penalties: bool = False  # whether those worths add up to a loss
        self._suits: Suits = PRINTED
        self._seating: Seating = seating_of(self.seats, frozenset())
        self._overrides_strength: bool = type(self).strength is not TrickRules.strength

    def deal_out(self, size: int, waiting: int = 0) -> None:
        """C3. Shuffle, and give each seat `size` cards in hand, and so many more in the zone WAITING."""
        self.felt.shuffle()
        for seat in self.in_turn(self.forehand):
            self.felt.draw(self.hands[seat], size)
            if waiting:
                self.felt.draw(self.felt.each(WAITING)[seat], waiting)

    def pick_up(self) -> None:
        """Everyone takes their waiting cards into hand."""
        for seat in self.in_turn(self.forehand):
            self.felt.move_all(self.felt.each(WAITING)[seat], self.hands[seat])

    def set_trumps(self, suit: int) -> None:
        """Make a suit trumps, and tell everyone."""
        self.trumps = suit
        self.felt.announce("trumps", TRUMPS(suit))

    def set_ranks(self, ranks: tuple[int, ...]) -> None:
        """Rank every suit so, from the top."""
        self.heights = heights_of(ranks)
        self.felt.announce("ranks", RANKS(ranks))

    def set_top_trumps(self, cards: tuple[int, ...]) -> None:
        """Make these cards the highest trumps, from the top, and take them out of their own suits.

        Call it after `set_ranks` and `set_trumps`. Without a suit of trumps, they are the only trumps.
        Hands are sorted to match.
        """
        if cards and self.trumps == NONE:
            self.trumps = TAROTS
        self._suits = with_trumps(frozenset(cards), self.trumps)
        self.heights = _with_on_top(self.heights, cards)
        if self.felt.events is not None:
            trumps = [card for card in self.setup.pack if self._suits.of[card] == self.trumps]
            self.felt.arrange(sorted(trumps, key=lambda card: -self.heights[card]))

    def sit_out(self, seat: int) -> None:
        """From the next lead on, this seat plays no card."""
        self._seating = seating_of(self.seats, self._seating.out | {seat})

    def suit_of(self, card: int) -> int:
        """The suit that a card counts as in this deal."""
        return self._suits.of[card]

    def set_worths(self, worths: tuple[int, ...]) -> None:
        """Tell `greedy` what each card scores for whoever wins it. If that is a loss, it avoids tricks."""
        self.worths = worths
        self.penalties = sum(worths) < 0

    def hand(self, seat: int) -> tuple[int, ...]:
        """The cards that a seat holds."""
        return self.felt.cards[self.hands[seat]]

    def holder(self, card: int) -> int:
        """The first seat that has the card in hand, or NONE."""
        return next((seat for seat in range(self.seats) if card in self.hand(seat)), NONE)

    def cards_won(self, seats: tuple[int, ...]) -> list[int]:
        """The cards in the tricks that these seats took."""
        return [card for seat in seats for card in self.felt[self.won[seat]]]

    def tricks_of(self, seat: int) -> int:
        """How many tricks the seat's side has taken."""
        return sum([self.tricks[member] for member in self.setup.side(seat)])

    def lead(self, seat: int) -> None:
        """Start a trick. If this seat sits out, the next one leads."""
        seat = self._seating.orders[seat][0]
        self.leader = seat
        self.led = NONE
        self.duties = ()
        self.ask(seat, LEAD)

    def show_and_lead(self, card: int) -> None:
        """The holder of this card shows it, and starts a trick."""
        seat = self.holder(card)
        self.felt.show(self.hands[seat], (card,))
        self.felt.say(SHOWS_AND_LEADS, seat, card)
        self.lead(seat)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        """The duties in a trick of this suit, strongest first: by default to follow, and then to trump."""
        return follow_or_trump(led, self.trumps, self.free, self._suits)

    def opening_moves(self) -> list[Move]:
        """The legal moves before the first lead."""
        raise NotImplementedError

    def open_with(self, move: Move) -> None:
        """Make one of them."""
        raise NotImplementedError

    def legal(self) -> list[Move]:
        if self.leader == NONE:
            return self.opening_moves()
        hand = self.felt.cards[self.hands[self.to_act]]
        for duty in self.duties:
            if plays := duty.plays(hand):
                return plays
        return [PLAY[card] for card in hand]

    def objection(self, move: Move) -> Phrase | None:
        return self.binding_duty() if move.verb == "play" and self.question is FOLLOW else None

    def binding_duty(self) -> Phrase | None:
        """What the seat to act is told of the duty that binds it."""
        for duty in self.duties:
            if duty.plays(self.hand(self.to_act)):
                return duty.why.under(duty.why.rule or self.rule)
        return None

    def apply(self, move: Move) -> None:
        if self.leader == NONE:
            self.open_with(move)
            return
        felt, seat, card = self.felt, self.to_act, move.cards[0]
        felt.move(card, self.hands[seat], self.trick)
        if self.unplayed < SECOND_COPIES:
            self.unplayed ^= BIT[card]
        else:  # the card's own bit goes last
            self.unplayed ^= max([self.unplayed & BIT[copy] for copy in copies_of(card)])
        if self.led == NONE:
            self.set_suit(card)
        elif card not in self.free:
            suit = self._suits.of[card]
            if suit != self.led:
                self.voids[seat] |= 1 << self.led
                if suit != self.trumps and self.trumps != NONE and len(self.duties) != 1:
                    self.voids[seat] |= 1 << self.trumps
            if felt.events is not None:
                for duty in self.duties:  # whoever passes a duty over shows that they cannot meet it
                    if card in duty.cards:
                        break
                    felt.lacks(self.hands[seat], duty.cards)
        seating = self._seating
        if len(felt.cards[self.trick]) % seating.size:
            self.to_act = seating.after[seat]
            self.question = FOLLOW
        else:
            self.end_round()

    def set_suit(self, card: int) -> None:
        """A card was played to a trick that has no suit yet."""
        if card not in self.free:
            self.led = self._suits.of[card]
            self.duties = self.duties_when(self.led)

    def strength(self, card: int) -> int:
        """In this trick, the card of greatest strength wins; of equals, the first. By default C5."""
        return _usual_strength(self, card)

    def best_card(self) -> int:
        """Of those in the trick so far."""
        best, greatest = NONE, 0
        for card in self.felt.cards[self.trick]:
            strength = strength_in(self, card)
            if best == NONE or strength > greatest:
                best, greatest = card, strength
        return best

    def winning(self) -> int:
        """The seat whose card is the best in the trick so far."""
        place, seating = self.felt.cards[self.trick].index(self.best_card()), self._seating
        return seating.orders[self.leader][place % seating.size]

    def end_round(self) -> None:
        """Everyone has played a card."""
        self.take_trick(self.winning())

    def take_trick(self, winner: int) -> None:
        """Count the trick, put it with the winner's cards, and call `after_trick`."""
        self.tricks[winner] += 1
        self.felt.say(TAKES_TRICK, winner)
        self.felt.move_all(self.trick, self.won[winner])
        self.after_trick(winner)

    def after_trick(self, winner: int) -> None:
        """Let the winner lead, or score the deal if their hand is empty."""
        if self.felt.cards[self.hands[winner]]:
            self.lead(winner)
        else:
            self.finish(self.score(winner))

    def score(self, last_winner: int) -> Outcome:
        """The outcome of a deal whose last trick went to this seat."""
        raise NotImplementedError

    # What the greedy player asks of the rules

    def allies(self, seat: int) -> tuple[int, ...]:
        """The seat, and those whose tricks count with its own."""
        return self.setup.side(seat)

    def avoids_tricks(self) -> bool:
        """Whether the seat to act would rather lose this trick."""
        return self.penalties

    def trumps_against(self, led: int) -> int:
        """The suit that would trump a lead of this one, or NONE."""
        return self.trumps

    def takers(self, cards: list[int], best: int) -> list[int]:
        """Those of the cards that would beat the best of the trick so far."""
        to_beat = strength_in(self, best)
        return [card for card in cards if strength_in(self, card) > to_beat]


def _usual_strength(deal: TrickRules, card: int) -> int:
    suit = deal._suits.of[card]
    if suit == deal.trumps:
        return 200 + deal.heights[card]
    return 100 + deal.heights[card] if suit == deal.led else 0


def strength_in(deal: TrickRules, card: int) -> int:
    """`deal.strength`, without the slow call from compiled code into a plugin that does not override it."""
    return deal.strength(card) if deal._overrides_strength else _usual_strength(deal, card)
