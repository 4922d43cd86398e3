"""Subrosa: Rose with titles, which are combinations shown from the hand."""

from dataclasses import replace
from typing import Final

from cardhall.engines.cards.values import ACE, NONE
from cardhall.engines.games.rose import move_help
from cardhall.engines.games.rose.rose import ROSE, RoseDeal, RoseScoring
from cardhall.engines.games.rose.subrosa_greedy import best_title
from cardhall.engines.games.rose.titles import (
    Title,
    complete_titles,
    inner_titles,
    long_suit_titles,
    short_titles,
)
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import ONLY_PASS, PASS, PASS_FORM, Form, Move
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.text.phrases import Phrase, Sentence

TITLE_FORMS: Final = (
    Form("title run CARDS", "subrosa.move.run", "{seat} declares a run", in_order=True),
    Form("title six SUIT", "subrosa.move.six", "{seat} declares six {suit}"),
    Form("title four RANK", "subrosa.move.four", "{seat} declares four of the rank {rank}"),
    Form("title greats", "subrosa.move.greats", "{seat} declares greats"),
    Form("title smalls", "subrosa.move.smalls", "{seat} declares smalls"),
    Form("title rainbow", "subrosa.move.rainbow", "{seat} declares a rainbow"),
    Form("title seven SUIT", "subrosa.move.seven", "{seat} declares seven {suit}"),
    Form("title eight SUIT claim", "subrosa.move.claim", "{seat} declares eight {suit}, and claims the game"),
    Form(
        "title eight SUIT extend", "subrosa.move.extend", "{seat} declares eight {suit}, and extends the game"
    ),
    Form("title smalls short", "subrosa.move.smalls_short", "{seat} declares smalls, short"),
    Form("title rainbow short", "subrosa.move.rainbow_short", "{seat} declares a rainbow, short"),
    Form(
        "title four RANK short", "subrosa.move.four_short", "{seat} declares four of the rank {rank}, short"
    ),
)

TITLE_OR_PASS: Final = Sentence(
    "subrosa.title_or_pass", "declare a title before the new hand, or pass", "S8"
).without("title", ONLY_PASS)

ONE_TITLE: Final = Sentence("subrosa.one_title", "you have declared your one title: {title:phrase}", "S1")
TOO_LATE: Final = Sentence("subrosa.too_late", "a title is declared only in the first round of a trick", "S1")
FIRST_ROUND_ONLY: Final = Sentence(
    "subrosa.first_round_only", "that title can be declared only in the first round of the deal"
)
ONLY_COMPLETE: Final = Sentence(
    "subrosa.only_complete",
    "after seven of a suit no title may be short, or of seven or eight of a suit",
    "S8",
)
NEW_HAND_BARS: Final = Sentence(
    "subrosa.new_hand_bars", "no titles or jacks may be shown in the new hand", "S8"
)
SHORT_BARS: Final = Sentence(
    "subrosa.short_bars", "after a short title no jack may be shown, and no other short title declared", "S12"
)
NOT_SHORT: Final = Sentence(
    "subrosa.not_short",
    "a short title is smalls, four aces, a rainbow or four sevens, of which you lack one, two or three cards",
    "S11",
)
NOT_HELD: Final = {
    "run": Sentence("subrosa.no_run", "a run is 3, 4 or 5 in a row in one suit, named in rising order", "S3"),
    "six": Sentence("subrosa.no_six", "you do not hold six cards of that suit", "S3"),
    "four": Sentence("subrosa.no_four", "you do not hold all four cards of that rank", "S3"),
    "greats": Sentence("subrosa.no_greats", "you do not hold eight cards of the upper house", "S3"),
    "smalls": Sentence("subrosa.no_smalls", "you do not hold eight cards of the lower house", "S5"),
    "rainbow": Sentence("subrosa.no_rainbow", "you do not hold one card of each of the eight ranks", "S5"),
    "seven": Sentence("subrosa.no_seven", "you do not hold exactly seven cards of that suit", "S5"),
    "eight": Sentence("subrosa.no_eight", "you do not hold all eight cards of that suit", "S10"),
}

SHOWS: Final = Sentence("subrosa.shows", "{seat} shows {cards}", "S1")
DECLARED: Final = Sentence("subrosa.declared", "{title:phrase}, worth {value}", plural="value")
NEW_HAND: Final = Sentence(
    "subrosa.new_hand", "the cards are dealt again, and the complete titles stand", "S8"
)
CREDITED: Final = Sentence(
    "subrosa.credited", "{seats} are credited with a game, and this one goes on", "S10"
)

IN_EGALITE: Final = Sentence("subrosa.in_egalite", "{title:phrase}, with 20 for Égalité", "S6")
INNER: Final = Sentence("subrosa.inner", "{inner:phrase}, within {title:phrase}", "S4")
SWEPT: Final = Sentence("subrosa.swept", "the penalty for being swept after declaring {title:phrase}", "S7")
WINS_GAME: Final = Sentence("subrosa.wins_game", "a game won by {title:phrase}", "S10")
SHORT_MADE: Final = Sentence("subrosa.short_made", "{title:phrase}, made with {needs:phrase}", "S13")
SHORT_FAILED: Final = Sentence(
    "subrosa.short_failed", "the penalty for {title:phrase}, without {needs:phrase}", "S13"
)
HIGHER_TALLY: Final = Sentence("subrosa.higher_tally", "the higher tally ({tally} against {other})")
TWICE_THE_TALLY: Final = Sentence("subrosa.twice_the_tally", "twice the tally ({tally} against {other})")
A_SWEEP: Final = Sentence("subrosa.a_sweep", "a sweep")


class SubrosaDeal(RoseDeal):
    def __init__(self, setup: Setup, standing: Standing, felt: Felt) -> None:
        super().__init__(setup, standing, felt)
        self.titles: dict[int, Title] = {}  # by seat
        self.ruling_strength: int = 0
        self.short_seat: int = NONE
        self.to_ask: tuple[int, ...] = ()  # S8
        self.new_hand: bool = False

    def cards_for_titles(self) -> tuple[int, ...]:
        """S1: the hand. S8: with the card that it has already played."""
        hand = self.hand(self.to_act)
        if self.question is not TITLE_OR_PASS or len(hand) == 8:
            return hand
        return tuple(sorted([*hand, self.felt[self.trick][(self.to_act - self.leader) % 4]]))

    def titles_to_choose(self) -> list[Title]:
        if self.to_act in self.titles or self.new_hand or len(self.felt.cards[self.trick]) >= 4:  # S1, S8
            return []
        cards = self.cards_for_titles()
        titles = list(complete_titles(cards))
        if self.question is not TITLE_OR_PASS and self.in_first_round():
            titles += long_suit_titles(cards)
            if self.short_seat == NONE:  # S12
                titles += short_titles(cards)
        return titles

    def may_show_jack(self) -> bool:
        return self.short_seat == NONE and not self.new_hand and super().may_show_jack()  # S8, S12

    def legal(self) -> list[Move]:
        moves = [PASS] if self.question is TITLE_OR_PASS else super().legal()
        return moves + [title.move for title in self.titles_to_choose()]

    def refusal(self, move: Move) -> Phrase:
        if move.verb == "title" and set(move.cards) <= set(self.cards_for_titles()):
            return self.title_objection(move)
        return super().refusal(move)

    def objection(self, move: Move) -> Phrase | None:
        if self.question is TITLE_OR_PASS:
            return None
        if move.verb == "show" and (self.new_hand or self.short_seat != NONE):
            return NEW_HAND_BARS() if self.new_hand else SHORT_BARS()
        return super().objection(move)

    def title_objection(self, move: Move) -> Phrase:
        short = move.tail == "short"
        if self.new_hand:
            return NEW_HAND_BARS()
        if self.to_act in self.titles:
            return ONE_TITLE(self.titles[self.to_act].name)
        if len(self.felt[self.trick]) >= 4:
            return TOO_LATE()
        if short or move.kind in ("seven", "eight"):
            if self.question is TITLE_OR_PASS:
                return ONLY_COMPLETE()
            if not self.in_first_round():
                return FIRST_ROUND_ONLY().under("S11" if short else "S8" if move.kind == "seven" else "S1")
        if short:
            return NOT_SHORT() if self.short_seat == NONE else SHORT_BARS()
        not_held = NOT_HELD[move.kind]()
        return not_held.under("S5") if move.rank in (ACE, 7) else not_held

    def apply(self, move: Move) -> None:
        if move.verb == "title":
            self.declare(next(title for title in self.titles_to_choose() if title.move == move))
        elif move.verb == "pass":
            self.ask_for_titles(self.to_ask)
        else:
            super().apply(move)

    def declare(self, title: Title) -> None:
        seat = self.to_act
        self.titles[seat] = title
        if self.felt.events is not None:
            self.show_title(title)
        if title.ranking is not None and title.ranking.strength > self.ruling_strength:  # S5
            self.ranking, self.ruling_strength = title.ranking, title.ranking.strength
            self.felt.announce("ranks", title.ranking.about)
        if self.question is TITLE_OR_PASS:
            self.ask_for_titles(self.to_ask)
        elif title.move.kind == "seven":  # S8
            self.ask_for_titles(tuple([other for other in self.in_turn(seat) if other not in self.titles]))
        elif title.move.kind == "eight":
            self.claim_or_extend(title)
        elif title.lacking:
            self.short_seat = seat

    def show_title(self, title: Title) -> None:
        """S1."""
        felt, seat = self.felt, self.to_act
        for zone in (self.hands[seat], self.trick):
            cards = [card for card in title.cards if card in felt[zone]]
            if cards:
                felt.show(zone, cards)
        if title.ruled_out:
            felt.lacks(self.hands[seat], title.ruled_out)
        felt.say(SHOWS, seat, title.cards)
        value = title.value + sum([inner.value for inner in inner_titles(title)])
        felt.note("title", DECLARED(title.name, value).under(title.name.rule), seat)

    def ask_for_titles(self, seats: tuple[int, ...]) -> None:
        """S8."""
        if seats:
            self.to_ask = seats[1:]
            self.ask(seats[0], TITLE_OR_PASS)
            return
        for name, seat in (("title", self.short_seat), ("jack", self.jack_seat), ("open", self.opener)):
            if seat != NONE:
                self.felt.note(name, None, seat)
        self.titles.pop(self.short_seat, None)
        self.short_seat = self.jack = self.jack_seat = self.opener = NONE
        self.new_hand = True
        self.felt.say(NEW_HAND)
        self.begin()

    def claim_or_extend(self, title: Title) -> None:
        """S10."""
        seat, scoring = self.to_act, self.setup.game.scoring
        credited = scoring.credit(self.setup, self.standing, seat)
        if title.move.tail == "claim" or scoring.is_over(self.setup, credited):
            self.finish(
                Outcome((ScoreItem(self.setup.side(seat), 0, WINS_GAME(title.name)),), wins_game=seat)
            )
        else:
            self.felt.say(CREDITED, self.setup.side(seat))
            self.restate(credited)

    def worth(self, title: Title) -> tuple[int, Phrase]:
        """S6: a title's value in this deal, and its name with the reason."""
        if title.egalite and self.joker == NONE:
            return title.value + title.egalite, IN_EGALITE(title.name)
        return title.value, title.name

    def titles_of(self, side: tuple[int, ...]) -> list[Title]:
        return [title for seat, title in self.titles.items() if seat in side]

    def tally(self, side: tuple[int, ...], cards: list[int], last_winner: int) -> list[ScoreItem]:
        """S2, S4."""
        items = super().tally(side, cards, last_winner)
        for title in self.titles_of(side):
            if not title.lacking:
                value, name = self.worth(title)
                items.append(ScoreItem(side, value, name))
                items += [
                    ScoreItem(side, part.value, INNER(part.name, title.name)) for part in inner_titles(title)
                ]
        return items

    def beyond_tally(self, side: tuple[int, ...], rounds: int, tally: int, other: int) -> list[ScoreItem]:
        items = super().beyond_tally(side, rounds, tally, other)
        for title in self.titles_of(side):
            value, name = self.worth(title)
            if title.lacking:  # S13
                made, needs = (
                    (tally > other, HIGHER_TALLY(tally, other)),
                    (tally >= 2 * other, TWICE_THE_TALLY(tally, other)),
                    (rounds == 8, A_SWEEP()),
                )[title.lacking - 1]
                why = SHORT_MADE if made else SHORT_FAILED
                items.append(ScoreItem(side, value if made else -value, why(name, needs)))
            elif title.great and not rounds:  # S7
                items.append(ScoreItem(side, -value, SWEPT(name)))
        return items

    def greedy(self) -> Move:
        title = best_title(self.titles_to_choose(), self.hand(self.to_act), self.joker)
        if title is not None:
            return title.move
        return PASS if self.question is TITLE_OR_PASS else super().greedy()


SUBROSA: Final = replace(
    ROSE,
    id="subrosa",
    name="Subrosa",
    about="Rose with titles: combinations shown from the hand, the greatest of which change the play.",
    moves=(*ROSE.moves, *TITLE_FORMS, PASS_FORM),
    deal=SubrosaDeal,
    scoring=RoseScoring(target=501),
    forfeit=400,
    rulebook="cardhall.engines:rulebooks/subrosa.md",
    base_rulebook="cardhall.engines:rulebooks/rose.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/subrosa.md",
    move_help=move_help.SUBROSA,
)
