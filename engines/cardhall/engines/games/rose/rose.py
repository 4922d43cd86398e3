"""Rose: its announcements and its score (R8 to R17)."""

from typing import Final

from mypy_extensions import mypyc_attr

from cardhall.engines.cards.values import HEARTS, JACK, NONE, PACK_32, RANK, SUIT, total
from cardhall.engines.games.rose import move_help
from cardhall.engines.games.rose.family import RoundsDeal
from cardhall.engines.games.rose.greedy import jack_to_show, takes_the_rest
from cardhall.engines.games.rose.rules import JOKER_SUIT, ROUNDS_FORMS, ROUNDS_ZONES, partner
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import SHOW, SHOW_FORM, Form, Move
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.text.phrases import Phrase, Sentence

OPEN_FORM: Final = Form("open", "rose.move.open", "{seat} announces open play")
OPEN: Final = Move("open")
OPEN_BONUS: Final = {3: 6, 4: 10, 5: 15, 6: 20, 7: 25, 8: 30}  # R13, by the cards held
PENALTY: Final = 30

ONLY_A_JACK: Final = Sentence("rose.only_a_jack", "only a jack may be shown, and {card} is none", "R8")
ONE_JACK: Final = Sentence(
    "rose.one_jack", "{seat} has shown a jack, and only one may be shown in a deal", "R8"
)
JACK_TOO_LATE: Final = Sentence(
    "rose.jack_too_late", "a jack may be shown only in the deal's first round", "R8"
)
OPEN_ONCE: Final = Sentence("rose.open_once", "{seat} plays open, which can be done only once a deal", "R9")
OPEN_NEEDS_THREE: Final = Sentence(
    "rose.open_needs_three", "open play needs 3 cards, and you hold {size}", "R9"
)
OPEN_WHEN_OUT: Final = Sentence(
    "rose.open_when_out", "you are out of this trick, so you cannot take it", "R9"
)
PARTNER_ON_TOP: Final = Sentence(
    "rose.partner_on_top", "you cannot play open while your partner holds the top card", "R9"
)

EGALITE: Final = Sentence("rose.egalite", "there is no joker suit: Égalité", "R8")
SHOWED_JACK: Final = Sentence("rose.showed_jack", "showed {card}, and needs the higher tally", "R14")
PLAYS_OPEN: Final = Sentence("rose.plays_open", "plays open, for {bonus}", "R9", plural="bonus")
OPEN_FAILS: Final = Sentence(
    "rose.open_fails", "the open play fails, so {seats} get its tricks and all the cards still held", "R10"
)

CARD_POINTS: Final = Sentence("rose.card_points", "card points", "R11")
ROUNDS: Final = Sentence("rose.rounds", "1 for each round taken", "R11")
LAST_TRICK: Final = Sentence("rose.last_trick", "the last trick", "R11")
SWEEP: Final = Sentence("rose.sweep", "a sweep, which scores all the card points", "R12")
SWEPT: Final = Sentence("rose.swept", "the penalty for being swept", "R12")
OPEN_MADE: Final = Sentence("rose.open_made", "open play with {size} cards", "R13", plural="size")
JACK_MADE: Final = Sentence("rose.jack_made", "{card} shown, and a tally of {tally} against {other}", "R14")
JACK_FAILED: Final = Sentence(
    "rose.jack_failed", "the penalty for {card} shown, and a tally of only {tally} against {other}", "R14"
)
NOTHING_ELSE: Final = Sentence("rose.nothing_else", "a side with a penalty scores nothing else", "R15")


def points_of(items: list[ScoreItem]) -> int:
    return sum([item.points for item in items])


@mypyc_attr(allow_interpreted_subclasses=True)
class RoseDeal(RoundsDeal):
    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.jack: int = NONE
        self.jack_seat: int = NONE
        self.opener: int = NONE
        self.open_size: int = 0  # how many cards the opener held
        self.won_before_open: int = 0  # and how many the opener had won

    def in_first_round(self) -> bool:
        """Whether this is the very first round of the deal."""
        return len(self.felt.cards[self.hands[self.to_act]]) == 8

    def may_show_jack(self) -> bool:
        """R8."""
        return self.jack == NONE and self.in_first_round()

    def legal(self) -> list[Move]:
        moves, seat = super().legal(), self.to_act
        hand = self.felt.cards[self.hands[seat]]
        if len(hand) == 8 and self.may_show_jack():
            moves += [SHOW[card] for card in hand if RANK[card] == JACK]
        if self.opener == NONE and len(hand) >= 3 and seat not in self.out and self.holder != partner(seat):
            moves.append(OPEN)  # R9
        return moves

    def objection(self, move: Move) -> Phrase | None:
        if move.verb == "show":
            if RANK[move.card] != JACK:
                return ONLY_A_JACK(move.card)
            return JACK_TOO_LATE() if self.jack == NONE else ONE_JACK(self.jack_seat)
        if move.verb != "open":
            return super().objection(move)
        if self.opener != NONE:
            return OPEN_ONCE(self.opener)
        if len(self.hand(self.to_act)) < 3:
            return OPEN_NEEDS_THREE(len(self.hand(self.to_act)))
        return OPEN_WHEN_OUT() if self.to_act in self.out else PARTNER_ON_TOP()

    def apply(self, move: Move) -> None:
        if move.verb == "show":
            self.show_jack(move.card)
        elif move.verb == "open":
            self.play_open()
        else:
            super().apply(move)

    def show_jack(self, jack: int) -> None:
        """R8."""
        self.jack, self.jack_seat = jack, self.to_act
        self.joker = NONE if SUIT[jack] == HEARTS else SUIT[jack]
        self.felt.show(self.hands[self.to_act], (jack,))
        self.felt.announce(
            "joker_suit", EGALITE() if self.joker == NONE else JOKER_SUIT(self.joker).under("R8")
        )
        self.felt.note("jack", SHOWED_JACK(jack), self.to_act)

    def play_open(self) -> None:
        """R9."""
        seat = self.opener = self.to_act
        self.open_size = len(self.hand(seat))
        self.won_before_open = len(self.felt[self.won[seat]])
        self.felt.note("open", PLAYS_OPEN(OPEN_BONUS[self.open_size]), seat)
        for other in self.in_turn(seat):
            if other != partner(seat):
                self.felt.expose(self.hands[other])
        self.put_out(partner(seat), "R9")
        if self.challenger == partner(seat):
            self.set_challenger(seat)
            self.give_turn(seat)

    def lead(self, seat: int) -> None:
        super().lead(seat)
        if self.opener != NONE:
            self.put_out(partner(self.opener), "R9")

    def after_trick(self, winner: int) -> None:
        if self.opener == NONE or self.opener == winner:
            super().after_trick(winner)
        else:  # R10
            self.felt.say(OPEN_FAILS, self.setup.side(winner))
            self.finish(self.score(winner))

    def cards_taken(self, side: tuple[int, ...], last_winner: int) -> list[int]:
        """R7, R10. Whatever the other side does not keep goes to the side of the last trick."""
        kept: list[int] = []
        for seat in self.setup.side(self.after(last_winner)):
            won = self.felt[self.won[seat]]
            kept += won[: self.won_before_open] if seat == self.opener else won
        return [card for card in PACK_32 if card not in kept] if last_winner in side else kept

    def tally(self, side: tuple[int, ...], cards: list[int], last_winner: int) -> list[ScoreItem]:
        """R11 to R13, for a side that took these cards."""
        points = total(self.ranking.values, cards)
        if len(cards) == len(PACK_32):
            items = [ScoreItem(side, points, SWEEP())]
        else:
            items = [ScoreItem(side, points, CARD_POINTS()), ScoreItem(side, len(cards) // 4, ROUNDS())]
            if last_winner in side:
                items.append(ScoreItem(side, 5, LAST_TRICK()))
        if self.opener == last_winner and self.opener in side:
            items.append(ScoreItem(side, OPEN_BONUS[self.open_size], OPEN_MADE(self.open_size)))
        return items

    def beyond_tally(self, side: tuple[int, ...], rounds: int, tally: int, other: int) -> list[ScoreItem]:
        """R12, R14: bonuses, and below 0 penalties, for a side that took so many rounds."""
        items = [] if rounds else [ScoreItem(side, -PENALTY, SWEPT())]
        if self.jack_seat in side and tally > other:
            items.append(ScoreItem(side, 20 if self.joker == NONE else 8, JACK_MADE(self.jack, tally, other)))
        elif self.jack_seat in side:
            items.append(ScoreItem(side, -PENALTY, JACK_FAILED(self.jack, tally, other)))
        return items

    def score(self, last_winner: int) -> Outcome:
        taken = {side: self.cards_taken(side, last_winner) for side in self.setup.sides}
        tallies = {
            side: self.tally(side, cards, last_winner) if cards else [] for side, cards in taken.items()
        }
        both = sum([points_of(tally) for tally in tallies.values()])
        items: list[ScoreItem] = []
        for side, tally in tallies.items():
            own = points_of(tally)
            beyond = self.beyond_tally(side, len(taken[side]) // 4, own, both - own)
            gains = tally + [item for item in beyond if item.points > 0]
            penalties = [item for item in beyond if item.points < 0]
            items += gains
            if penalties:  # R15
                if gains:
                    items.append(ScoreItem(side, -points_of(gains), NOTHING_ELSE()))
                items.append(min(penalties, key=lambda penalty: penalty.points))
        return Outcome(tuple(items))

    def greedy(self) -> Move:
        if self.may_show_jack():
            jack = jack_to_show(self)
            if jack != NONE:
                return SHOW[jack]
        may_open = self.top == NONE and self.opener == NONE and len(self.hand(self.to_act)) >= 3
        return OPEN if may_open and takes_the_rest(self) else super().greedy()


class RoseScoring(Race):
    """A race with a floor (R16), in which the losers deal first in the next game (R17)."""

    def __init__(self, target: int) -> None:
        super().__init__(target, games_to_win=3, floor=-200, floor_rule="R16")

    def new_game(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        if standing.dealer in setup.side(winner):  # R17
            standing = standing._replace(dealer=(standing.dealer + 1) % setup.seats)
        return super().new_game(setup, standing, winner)


ROSE: Final = Game(
    id="rose",
    name="Rose",
    about="Ružička: nobody has to follow suit, and a trick lasts for as long as both sides fight for it.",
    seats=(4,),
    pack=PACK_32,
    zones=ROUNDS_ZONES,
    moves=(*ROUNDS_FORMS, SHOW_FORM, OPEN_FORM),
    deal=RoseDeal,
    scoring=RoseScoring(target=301),
    partners=True,
    forfeit=200,
    rulebook="cardhall.engines:rulebooks/rose.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/rose.md",
    move_help=move_help.ROSE,
)
