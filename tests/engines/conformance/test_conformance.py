from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from cardhall.engines import kit
from cardhall.engines.conformance.inputs import some_options
from cardhall.engines.conformance.suite import CHECKS, check_game, check_table
from cardhall.engines.games.banking.ajnc import AJNC
from cardhall.engines.registry import all_games, find_game
from tests.support.repeats import repeats

TABLES = [(game.id, seats) for game in all_games().values() for seats in sorted(game.seats)]


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_game_conforms(game, seats):
    report = check_table(find_game(game), seats, matches=repeats(2, 6))
    assert [(fault.check.name, fault.detail, fault.record.to_json()) for fault in report.faults] == []
    assert report.swaps > 0
    assert report.misfits <= report.swaps // 20


def test_the_options_take_each_word_and_both_bounds():
    tried = list(islice(some_options(find_game("munta"), 3, Random(0)), 4))
    assert {options["ends"] for options in tried} == {"first_broke", "last_standing"}
    assert {options["first_dealer"] for options in tried} == {0, 1, 2}
    assert {options["max_stake"] for options in tried} >= {1, 20, 10_000}
    assert {len(options["start_scores"]) for options in tried} == {0, 3}


BID = kit.Sentence("toy.bid", "bid", "X1")
TRICKS = kit.Sentence("toy.tricks", "the tricks taken", "X2")
NO_RULE = kit.Sentence("toy.no_rule", "because")
HINT = kit.Sentence("toy.hint", "think of {card}", "X3")


class Sound(kit.TrickDeal):
    """Forehand bids, to no effect, and then five tricks are played."""

    def begin(self):
        self.deal_out(5)
        self.ask(self.forehand, BID)

    def opening_moves(self):
        return kit.between("bid", 0, 100_000)

    def open_with(self, move):
        self.lead(self.forehand)

    def score(self, last_winner):
        return kit.Outcome(
            tuple(kit.ScoreItem((seat,), won, TRICKS()) for seat, won in enumerate(self.tricks))
        )

    def secret(self):
        return self.felt[kit.PACK][0]


TOY = kit.Game(
    id="toy",
    name="Toy",
    about="",
    seats=(2, 3),
    pack=kit.PACK_32,
    zones=kit.TRICK_ZONES,
    moves=(kit.Form("bid N", "toy.move.bid", "{seat} bids {amount}"), kit.PLAY_FORM),
    deal=Sound,
    scoring=kit.Race(target=9, games_to_win=2),
)


class NeverEnds(Sound):
    def open_with(self, move):
        self.ask(self.after(self.to_act), BID)


class Crashes(Sound):
    def score(self, last_winner):
        return 1 / 0


class LosesACard(Sound):
    def open_with(self, move):
        self.felt.cards[kit.PACK] = self.felt[kit.PACK][1:]
        super().open_with(move)


class DoublesACard(Sound):
    def open_with(self, move):
        self.felt.cards[self.won[0]] = (self.secret(),)
        super().open_with(move)


class MovesACardSilently(DoublesACard, LosesACard):
    pass


class ScoresWithoutAnItem(Sound):
    def open_with(self, move):
        self.restate(self.standing._replace(scores=tuple(score + 1 for score in self.standing.scores)))
        super().open_with(move)


class ScoresWithoutARule(Sound):
    def score(self, last_winner):
        return kit.Outcome((kit.ScoreItem((last_winner,), 5, NO_RULE()),))


class ListsAMoveThatFails(Sound):
    def open_with(self, move):
        self.lead([self.forehand][move.amount // 100_000])


class ListsAMoveTwice(Sound):
    def opening_moves(self):
        return super().opening_moves() * 2


class ChangesWhenItRefuses(Sound):
    def objection(self, move):
        self.tricks[self.to_act] -= 1


class RefusesWithoutARule(Sound):
    def objection(self, move):
        return NO_RULE()


class HasAMoveWithoutNotation(Sound):
    def opening_moves(self):
        return [kit.Move("bid", amount=1, suit=kit.HEARTS)]


class SharesStateWithItsCopies(Sound):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.played = tuple([] for _ in range(self.seats))

    def apply(self, move):
        self.played[self.to_act].append(move)
        super().apply(move)


class PlaysOtherwiseWithoutEvents(Sound):
    def score(self, last_winner):
        self.tricks[0] += self.felt.events is None
        return super().score(last_winner)


class RollsItsOwnDice(Sound):
    dice = Random(0)

    def begin(self):
        super().begin()
        self.felt.say(HINT, self.dice.choice(kit.PACK_32))


class RemembersOutsideTheStanding(Sound):
    def begin(self):
        played_before = bool(self.cards_won(tuple(range(self.seats))))
        super().begin()
        if played_before:
            self.felt.say(NO_RULE)


class UsesAnUnknownKey(Sound):
    def open_with(self, move):
        self.felt.note("bid", kit.Phrase("toy.unknown"))
        super().open_with(move)


class PassesTextForACard(Sound):
    def open_with(self, move):
        self.felt.say(HINT, "AS")
        super().open_with(move)


class OpensAHandUntold(Sound):
    def open_with(self, move):
        self.felt.seers[self.hands[0]] = 0xFFFF
        super().open_with(move)


class ChangesTheDealerUntold(Sound):
    def open_with(self, move):
        self.standing = self.standing._replace(dealer=self.forehand)
        super().open_with(move)


class StatesAFalseFact(Sound):
    def open_with(self, move):
        self.felt.lacks(self.hands[0], frozenset(kit.pack_of([kit.ACE, kit.KING])))
        super().open_with(move)


class LeaksInANote(Sound):
    def begin(self):
        super().begin()
        self.felt.note("hint", HINT(self.secret()))


class LeaksInAPrompt(Sound):
    def begin(self):
        super().begin()
        self.ask(self.forehand, HINT, self.hand(self.forehand)[0])


class LeaksInARefusal(Sound):
    def objection(self, move):
        return HINT(self.secret())


class LeaksInAChoice(Sound):
    def opening_moves(self):
        return kit.between("bid", 0, kit.RANK[self.secret()])


class LeaksInTheOrderOfTurns(Sound):
    def begin(self):
        super().begin()
        self.ask(self.holder(min(self.hand(0) + self.hand(1))), BID)


class HasAnIllegalGreedyMove(Sound):
    def greedy(self):
        return kit.Move("bid", amount=1)


class PeeksForItsGreedyMove(Sound):
    def greedy(self):
        return kit.Move("bid", amount=self.secret()) if self.question is BID else super().greedy()


BROKEN_GAMES = [
    (NeverEnds, "ending", "deal 1 is not over after 5000 moves"),
    (Crashes, "ending", "ZeroDivisionError: division by zero (in score, "),
    (LosesACard, "cards", "; doubled: none"),
    (DoublesACard, "cards", "lost: none; doubled: "),
    (MovesACardSilently, "cards", "the cards in pack changed without an event"),
    (ScoresWithoutAnItem, "scores", "the scores went from [0, 0] to [1, 1] without an item"),
    (ScoresWithoutARule, "scores", "the score item toy.no_rule cites no rule"),
    (ListsAMoveThatFails, "moves", "'bid 100000' is listed, but raises IndexError"),
    (ListsAMoveTwice, "moves", "a move is listed twice"),
    (HasAnIllegalGreedyMove, "moves", "the greedy move, 'bid 1', is not listed"),
    (ChangesWhenItRefuses, "moves", "changed: tricks"),
    (RefusesWithoutARule, "moves", "the refusal toy.no_rule cites no rule"),
    (HasAMoveWithoutNotation, "notation", "'bid H 1' does not read as the move"),
    (SharesStateWithItsCopies, "copy", "playing on a copy changed the original's played"),
    (PlaysOtherwiseWithoutEvents, "copy", "ends differently after the same moves"),
    (RollsItsOwnDice, "record", "the record replays to other events"),
    (RemembersOutsideTheStanding, "record", "depends on more than its standing and its packs"),
    (UsesAnUnknownKey, "words", "the key toy.unknown has no sentence"),
    (PassesTextForACard, "words", "the argument card of toy.hint has the type card, but is 'AS'"),
    (OpensAHandUntold, "views", "may look at hand/0, but was not shown its cards"),
    (ChangesTheDealerUntold, "views", "was not told of a change to the standing"),
    (StatesAFalseFact, "facts", "not to be in seat 0's hand' is not true of "),
    (LeaksInANote, "secrets", "gets 'think of "),
    (LeaksInAPrompt, "secrets", "is to think of "),
    (LeaksInARefusal, "secrets", "the refusal 'X3: think of "),
    (LeaksInAChoice, "secrets", "is to bid' with the choices bid 0 to "),
    (PeeksForItsGreedyMove, "secrets", "gets the greedy move 'bid "),
    (LeaksInTheOrderOfTurns, "secrets", "is to bid'"),
]


def faults_of(game, matches=3):
    return {fault.check.name: fault for fault in check_table(game, game.seats[0], matches).faults}


def test_the_game_that_the_broken_ones_start_from_is_sound():
    assert [(report.seats, report.faults, report.misfits) for report in check_game(TOY, 3)] == [
        (2, (), 0),
        (3, (), 0),
    ]


@pytest.mark.parametrize(
    ("deal", "check", "detail"), BROKEN_GAMES, ids=[row[0].__name__ for row in BROKEN_GAMES]
)
def test_a_broken_game_is_caught(deal, check, detail):
    assert detail in faults_of(replace(TOY, deal=deal))[check].detail


def test_a_game_that_makes_chips_is_caught():
    class Mints(Sound):
        def score(self, last_winner):
            return kit.Outcome((kit.ScoreItem((0,), 1, TRICKS()),))

    fault = faults_of(replace(TOY, deal=Mints, scoring=AJNC.scoring))["chips"]
    assert fault.detail == "the seats began with 200 chips in all, and now own [101, 100]"


def test_each_check_has_a_broken_game():
    assert {check.name for check in CHECKS} == {"chips", *[check for _, check, _ in BROKEN_GAMES]}


def test_an_effect_of_hidden_cards_needs_its_fact():
    class TellsNoTotals(Sound):
        def begin(self):
            super().begin()
            if sum(kit.RANK[card] for card in self.hand(0)) > 55:
                self.felt.say(NO_RULE)

    class TellsTotals(TellsNoTotals):
        def begin(self):
            super().begin()
            high = sum(kit.RANK[card] for card in self.hand(0)) > 55
            self.felt.totals((self.hands[0],), kit.RANK, range(56, 76) if high else range(56))

    assert list(faults_of(replace(TOY, deal=TellsNoTotals))) == ["secrets"]
    assert list(faults_of(replace(TOY, deal=TellsTotals))) == []


def test_a_missing_fact_that_only_makes_moves_illegal_is_counted():
    class MustPlayTheLowest(Sound):
        def legal(self):
            return super().legal()[:1]

    report = check_table(replace(TOY, deal=MustPlayTheLowest), 2, 3)
    assert report.faults == ()
    assert report.misfits > report.swaps // 4


def test_a_fault_comes_with_the_record_that_leads_to_it():
    record = faults_of(replace(TOY, deal=LosesACard))["cards"].record
    assert len(record.moves) == 1
    assert sum(map(len, record.replay().deal.felt.cards)) == 31
