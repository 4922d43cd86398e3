"""Scarto and four-handed tarocchi."""

from dataclasses import replace
from functools import cache
from typing import ClassVar, Final

from cardhall.engines.cards.values import (
    ACE,
    CAVALIER,
    DIAMONDS,
    FOOL,
    HEARTS,
    JACK,
    KING,
    NONE,
    PACK_78,
    QUEEN,
    RANK,
    SUIT,
    TAROTS,
    by_rank,
    heights_of,
    total,
)
from cardhall.engines.games.tricks import move_help
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.greedy import GreedyPlayer
from cardhall.engines.games.tricks.rules import RANKS, TRICK_ZONES
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import DISCARD, LAY_AWAY_FORM, PLAY_FORM, Move
from cardhall.engines.rules.options import flag, word
from cardhall.engines.rules.scoring import FixedDeals
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import PACK, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

SCART: Final = ZoneKind("scart", Role.ASIDE, Spread.FAN, Open.TO_OWNER, per_seat=True)
HONOUR: Final = 5
PLAIN_RANKS: Final = (KING, QUEEN, CAVALIER, JACK, 10, 9, 8, 7, 6, 5, 4, 3, 2, ACE)
REVERSED_RANKS: Final = (KING, QUEEN, CAVALIER, JACK, ACE, 2, 3, 4, 5, 6, 7, 8, 9, 10)

LAY_AWAY: Final = Sentence("tarot.lay_away", "lay a card away in the scart ({left} to go)", "T3")
NO_HONOUR: Final = Sentence("tarot.no_honour", "{card} is an honour, and no honour may be laid away", "T3")
RED_RANKS: Final = Sentence("tarot.red_ranks", "hearts and diamonds run {ranks}", "T1")
ANGEL: Final = Sentence("tarot.angel", "{high:card} ranks above {low:card}", "T1")
CARD_POINTS: Final = Sentence("tarot.card_points", "the values of the cards won", "T2")
PAYS_FOR_FOOL: Final = Sentence("tarot.pays_for_fool", "a 1-point card handed over for the Fool", "T6")
YIELDS_FOOL: Final = Sentence("tarot.yields_fool", "the Fool handed over, for want of a 1-point card", "T6")
TWO_THIRDS: Final = Sentence(
    "tarot.two_thirds", "two thirds of the number of cards won, which is {size}", "T7"
)
WINS_DEAL: Final = Sentence("tarot.wins_deal", "more than half the pack wins the deal", "T11")


@cache
def ranks_and_values(
    reversed_reds: bool, angel_high: bool, excuse: bool
) -> tuple[tuple[int, ...], tuple[int, ...], frozenset[int]]:
    """T1 and T2: each card's height and value, and the honours."""
    heights = list(heights_of(PLAIN_RANKS))
    values = list(by_rank({KING: HONOUR, QUEEN: 4, CAVALIER: 3, JACK: 2}, other=1))
    for card in PACK_78:
        if SUIT[card] == TAROTS:
            heights[card] = RANK[card]
        elif reversed_reds and SUIT[card] in (HEARTS, DIAMONDS):
            heights[card] = heights_of(REVERSED_RANKS)[card]
    top = FOOL + (20 if angel_high else 21)
    heights[top] = 22
    heights[FOOL] = -1000 if excuse else 23  # T6: it cannot win, or it is the highest trump
    values[top] = values[FOOL + 1] = values[FOOL] = HONOUR
    return tuple(heights), tuple(values), frozenset([card for card in PACK_78 if values[card] == HONOUR])


@cache
def worths_of(values: tuple[int, ...], excuse: bool) -> tuple[int, ...]:
    """What each card is worth beyond a plain one. As an excuse the Fool stays with its owner."""
    return tuple([0 if excuse and card == FOOL else value - 1 for card, value in enumerate(values)])


class TarotDeal(TrickDeal):
    rule: ClassVar[str] = "T5"

    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        excuse = setup.word("fool") == "excuse"
        heights, values, honours = ranks_and_values(
            setup.flag("reversed_reds"), setup.flag("angel_high"), excuse
        )
        self.heights = heights
        self.values: tuple[int, ...] = values
        self.honours: frozenset[int] = honours
        self.worths = worths_of(values, excuse)
        self.trumps = TAROTS
        self.free = frozenset([FOOL] if excuse else [])
        self.scart: int = felt.each(SCART)[self.dealer]
        self.fool_owner: int = NONE
        self.fool_creditor: int = NONE  # the seat of another side that won the Fool's trick

    def begin(self) -> None:
        self.deal_out(25 if self.seats == 3 else 19)  # T9, T10
        self.felt.note("ranks", RANKS(PLAIN_RANKS))
        if self.setup.flag("reversed_reds"):
            self.felt.note("red_ranks", RED_RANKS(REVERSED_RANKS))
        if self.setup.flag("angel_high"):
            self.felt.note("angel", ANGEL(FOOL + 20, FOOL + 21))
        left_over = self.felt.draw(self.hands[self.dealer], len(self.felt[PACK]))  # T3
        self.ask(self.dealer, LAY_AWAY, len(left_over))

    def opening_moves(self) -> list[Move]:
        return [DISCARD[card] for card in self.hand(self.dealer) if card not in self.honours]

    def objection(self, move: Move) -> Phrase | None:
        if self.question is LAY_AWAY and move.verb == "discard":
            return NO_HONOUR(move.card)
        return super().objection(move)

    def open_with(self, move: Move) -> None:
        self.felt.move(move.card, self.hands[self.dealer], self.scart)
        self.felt.lacks(self.scart, self.honours)
        left = len(self.hand(self.dealer)) - len(self.hand(self.forehand))
        if left:
            self.ask(self.dealer, LAY_AWAY, left)
        else:  # T4
            self.lead(self.dealer if self.setup.word("first_lead") == "dealer" else self.forehand)

    def take_trick(self, winner: int) -> None:
        trick = self.felt.cards[self.trick]
        if self.free and FOOL in trick:  # T6
            self.fool_owner = (self.leader + trick.index(FOOL)) % self.seats
            if winner not in self.setup.side(self.fool_owner):
                self.fool_creditor = winner
                self.felt.move(FOOL, self.trick, self.won[self.fool_owner])
        super().take_trick(winner)

    def score(self, last_winner: int) -> Outcome:
        won = {side: self.cards_won(side) for side in self.setup.sides}
        won[self.setup.side(self.dealer)] += self.felt[self.scart]  # T3
        items = [ScoreItem(side, total(self.values, cards), CARD_POINTS()) for side, cards in won.items()]
        if self.fool_creditor != NONE:  # T6
            debtor, creditor = self.setup.side(self.fool_owner), self.setup.side(self.fool_creditor)
            paid = next((card for card in won[debtor] if self.values[card] == 1), FOOL)
            won[debtor].remove(paid)
            won[creditor].append(paid)
            why = YIELDS_FOOL() if paid == FOOL else PAYS_FOR_FOOL()
            items += [ScoreItem(debtor, -self.values[paid], why), ScoreItem(creditor, self.values[paid], why)]
        half = 65
        if self.setup.word("counting") == "traditional":  # T7
            half = 39
            items += [
                ScoreItem(side, -round(len(won[side]) * 2 / 3), TWO_THIRDS(len(won[side]))) for side in won
            ]
        if self.seats == 4:  # T11
            points = Outcome(tuple(items)).points(self.seats)
            items += [ScoreItem(side, 0, WINS_DEAL()) for side in won if points[side[0]] > half]
        return Outcome(tuple(items))

    def greedy_opening(self, moves: list[Move]) -> Move:
        return DISCARD[GreedyPlayer(self).lay_away([move.card for move in moves], counts_for_us=True)]


COUNTING: Final = Sentence(
    "tarot.counting", "count the values alone, or less two thirds of a point a card", "T7"
)
OPTIONS: Final = (
    flag(
        "reversed_reds",
        Sentence("tarot.reversed_reds", "the red pip cards rank from the ace down to 10", "T1"),
        "Red cards in reverse order",
    ),
    flag(
        "angel_high",
        Sentence("tarot.angel_high", "trump 20 is the honour, and ranks above trump 21", "T1"),
        "The Angel is highest",
    ),
    word(
        "first_lead",
        Sentence("tarot.first_lead", "who leads to the first trick", "T4"),
        "dealer",
        "forehand",
        word_labels=("The dealer", "The player after the dealer"),
    ),
    word(
        "fool",
        Sentence("tarot.fool", "the Fool is an excuse, or the top trump", "T6"),
        "excuse",
        "top_trump",
        label="The Fool",
        word_labels=("An excuse", "The highest trump"),
    ),
)

SCARTO: Final = Game(
    id="scarto",
    name="Scarto",
    about="The simplest tarot game of Piedmont: three players, each alone, win tricks for their card points.",
    seats=(3,),
    pack=PACK_78,
    zones=(*TRICK_ZONES, SCART),
    moves=(LAY_AWAY_FORM, PLAY_FORM),
    deal=TarotDeal,
    scoring=FixedDeals(3),  # T8
    options=(*OPTIONS, word("counting", COUNTING, "simple", "traditional")),
    forfeit=131,
    rulebook="cardhall.engines:rulebooks/tarot.md",
    section="Both games",  # which has nearly all the rules of either
    how_to_play="cardhall.engines:rulebooks/how-to-play/scarto.md",
    move_help=move_help.TAROT,
)

TAROCCHI: Final = replace(
    SCARTO,
    id="tarocchi",
    name="Tarocchi",
    about="Tarot for two partnerships, who fight for more than half of the pack's points.",
    seats=(4,),
    partners=True,
    scoring=FixedDeals(4),
    options=(*OPTIONS, word("counting", COUNTING, "traditional", "simple")),
    how_to_play="cardhall.engines:rulebooks/how-to-play/tarocchi.md",
)
