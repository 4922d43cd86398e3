"""The kit's means for games beyond plain tricks, each on a small game."""

from dataclasses import replace
from random import Random

import pytest

from cardhall.engines import kit
from cardhall.engines.bots.board_score import board_score
from cardhall.engines.cards.notation import codes_of, read_cards
from cardhall.engines.conformance.suite import check_table
from cardhall.engines.conformance.survey import Survey
from cardhall.engines.errors import BadPack
from cardhall.engines.narration import tell
from cardhall.engines.rules.events import Acted, Moved
from cardhall.engines.rules.moves import form_of, is_among, notation, read_move
from cardhall.engines.rules.viewers import BareViewersWarning
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View
from tests.support import toys
from tests.support.matches import legal, play, play_at_random, refusal
from tests.support.repeats import repeats
from tests.support.toys import BOX, CALLING, PILE, SEALED_BIDS, SWAPPING, TOYS, WHIST, begin


def moves_told(match, viewer):
    acted = [event for event in match.seen_by(viewer) if isinstance(event, Acted)]
    return [(notation(event.move), Speaker().say(tell(event, match.setup))) for event in acted]


def in_view(match, viewer, zone_id):
    zones = {zone.id: sights for zone, sights in View(match.setup, match.seen_by(viewer)).zones()}
    return codes_of(sight.card for sight in zones[zone_id])


def report_on(game, **changes):
    return check_table(replace(game, **changes), game.seats[0], 2)


@pytest.mark.parametrize("game", TOYS.values(), ids=TOYS)
def test_each_toy_conforms_and_is_sampled(game):
    for seats in game.seats:
        report = check_table(game, seats, repeats(1, 10))
        assert ([fault.detail for fault in report.faults], report.warnings, report.misfits) == ([], (), 0)
        assert Survey().add(game, seats, repeats(2, 20), "").failed == 0


def test_equal_cards_give_one_move_and_the_first_of_them_wins():
    match = begin(WHIST, "AC AC KC 10D 10D  KC JC 10C JD JD  JOKER JOKER REDJOKER AH AH")
    assert [notation(move) for move in match.choices] == ["play KC", "play AC", "play 10D"]
    play(match, "play KC, play KC")
    assert match.deal.winning() == 0
    assert refusal(match, "play AH") == "C7: you hold a trump, so you must play one"
    assert legal(match) == {"play JOKER", "play REDJOKER"}
    assert play(match, "play red joker").deal.tricks == [0, 0, 1]


def test_a_written_pack_may_have_a_card_as_often_as_the_game_has():
    with pytest.raises(BadPack, match="JOKER is there more than 2 times"):
        begin(WHIST, "JOKER JOKER JOKER")


def test_a_shuffle_strikes_only_as_many_equal_cards_as_are_kept():
    felt = begin(WHIST, "AC").deal.felt
    felt.shuffle(keep=felt.each(kit.HAND))
    assert sorted(card for cards in felt.cards for card in cards) == sorted(WHIST.pack)


def test_an_open_stack_keeps_its_order_and_gives_up_the_topmost_of_equal_cards():
    match = begin(WHIST, "AS AS 10C KD JC")
    felt, hand, pile = match.deal.felt, match.deal.hands[0], match.deal.felt.one(PILE)
    felt.move_some(read_cards("AS 10C AS"), hand, pile)
    assert in_view(match, SPECTATOR, "pile") == "AS 10C AS"
    felt.move(felt.top(pile), pile, hand)
    assert in_view(match, SPECTATOR, "pile") == codes_of(felt[pile]) == "AS 10C"


def test_the_order_of_a_closed_stack_stays_hidden_when_it_is_turned_up():
    def told(*order):
        match = begin(WHIST, "AS 10C")
        felt = match.deal.felt
        for card in read_cards(" ".join(order)):
            felt.move(card, match.deal.hands[0], felt.one(BOX))
        felt.move_all(felt.one(BOX), felt.one(PILE))
        return match.seen_by(1)

    assert told("AS", "10C") == told("10C", "AS")


def test_a_secret_move_shows_only_its_verb_until_it_is_revealed():
    match = play(begin(SEALED_BIDS), "bid 5, bid 41")
    secret = [("bid", f"seat {seat} makes a secret move") for seat in (0, 1)]
    assert moves_told(match, SPECTATOR) == secret
    assert moves_told(match, 0) == [("bid 5", "seat 0 bids 5"), secret[1]]
    assert match.seen_by(2) == play(begin(SEALED_BIDS), "bid 50, bid 0").seen_by(2)
    said = [Speaker().say(tell(event, match.setup)) for event in play(match, "bid 7").seen_by(SPECTATOR)]
    assert "a secret move comes to light: seat 1 bids 41" in said


def test_the_check_warns_of_a_secret_move_that_shows_and_fails_a_false_reveal():
    class Untold(toys.SealedBids):
        def tell_bids(self): ...

    class Lies(toys.SealedBids):
        def tell_bids(self):
            self.felt.reveal(self.dealer, kit.Move("bid", amount=51))

    [warning] = report_on(SEALED_BIDS, deal=Untold).warnings
    assert warning.startswith("a secret move shows: ")
    assert "'bid 51' is revealed, but the move was" in report_on(SEALED_BIDS, deal=Lies).faults[0].detail


def test_an_open_move_names_a_card_that_nobody_saw_move():
    match = begin(CALLING, "7C 8C 9C 10C JC")
    assert refusal(match, "call 7C") == "Y1: that is not open to you; you are to go on"
    assert moves_told(play(match, "call AC"), SPECTATOR) == [("call AC", "seat 0 calls AC")]


def test_the_check_catches_a_hidden_partner_who_is_given_away():
    class Tells(toys.Calling):
        def open_with(self, move):
            super().open_with(move)
            self.felt.note("partner", toys.POINTS(), self.partner)

    assert [fault.check.name for fault in report_on(CALLING, deal=Tells).faults] == ["secrets"]


def test_the_check_catches_a_leak_of_the_second_of_two_equal_cards():
    class Tells(toys.Whist):
        def begin(self):
            self.felt.shuffle()
            seen = self.felt.draw(self.felt.one(PILE), 8)
            for hand in self.hands:
                self.felt.draw(hand, 5)
            self.felt.note("twin", toys.POINTS(), self.holder(seen[0]))
            self.open()

    assert [fault.check.name for fault in report_on(WHIST, deal=Tells).faults] == ["secrets"]


def test_a_called_partner_is_no_opponent_in_the_board_score():
    match = play(begin(CALLING, "AC KC QC JC 10C  7D", max_deals=1), "call 7D")
    row = play_at_random(match).sheet[0]
    assert (row.points, row.sides) == ((5, 5, 0, 0), ((0, 1), (2, 3)))
    assert [board_score(match.setup, row.points, seat, row.sides) for seat in range(4)] == [5, 5, -5, -5]


def test_six_seats_form_the_sides_that_the_game_names_and_the_check_warns_if_it_names_none():
    assert kit.Setup(WHIST, 6).sides == ((0, 2, 4), (1, 3, 5))
    assert kit.Setup(replace(WHIST, side_counts={6: 3}), 6).side(4) == (1, 4)
    with pytest.raises(ValueError, match="6 seats cannot form 4 equal sides"):
        kit.Setup(replace(WHIST, side_counts={6: 4}), 6)
    [warning] = check_table(replace(WHIST, side_counts={}, partners=True), 6, 1).warnings
    assert "side_counts={6: 2}" in warning


def test_a_bare_number_of_viewers_is_warned_of_and_the_survey_shows_who_saw():
    def peeking(viewers):
        class Peeks(toys.Whist):
            def open(self):
                self.felt.draw(self.hands[2], 1, seen_by=viewers)
                self.felt.move(self.hand(2)[0], self.hands[2], self.felt.one(BOX))
                super().open()

        return replace(WHIST, deal=Peeks)

    assert report_on(peeking(kit.only(0) | kit.only(1))).warnings == ()
    assert report_on(peeking(sum(map(kit.only, (0, 1))))).warnings == ()
    assert "write only(seat)" in report_on(peeking(0)).warnings[0]
    survey = Survey()
    with pytest.warns(BareViewersWarning):
        survey.add(peeking(2), 3, 1, "")
    assert set(survey.cards["pack to hand"]) == {"the receiver", "the receiver and another seat"}


def test_the_cards_of_a_move_may_be_named_in_any_order_and_stay_hidden():
    match = play(begin(SWAPPING, "10C JC KC AC AD"), "give KC JC to 1")
    assert moves_told(match, 1) == [("give JC KC to 1", "seat 0 gives JC KC to seat 1")]
    assert moves_told(match, 2) == [("give 1", "seat 0 gives cards to seat 1")]
    assert [event.cards for event in match.seen_by(2) if isinstance(event, Moved)][-1] == ()


@pytest.mark.parametrize(
    ("pattern", "text", "cards", "targets"),
    [
        ("take CARD CARDS", "take KD 5C 5H", "KD", "5C 5H"),
        ("swap CARDS for CARDS", "swap 2C JOKER for 4D 5D", "2C JOKER", "4D 5D"),
        ("add low CARDS to CARD N now", "add low 2C 3C to 4C 7 now", "2C 3C", "4C"),
    ],
)
def test_a_form_may_have_two_groups_of_cards(pattern, text, cards, targets):
    move = read_move(text.upper(), [kit.Form(pattern, "toys.move.any", "{seat} moves")])
    assert (notation(move), codes_of(move.cards), codes_of(move.targets)) == (text, cards, targets)


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("swap CARDS CARDS", "needs a word between"),
        ("bid N N", "one N too many"),
        ("x CARD CARD CARD", "too many"),
    ],
)
def test_a_form_that_cannot_be_read_says_why(pattern, fault):
    with pytest.raises(ValueError, match=fault):
        kit.Form(pattern, "toys.move.any", "{seat} moves")


def test_forms_of_one_verb_are_told_apart_by_their_arguments():
    forms = [
        kit.Form(f"play {rest}", "toys.move.any", "{seat} moves") for rest in ("CARD", "CARD SUIT", "CARDS")
    ]
    found = [form_of(read_move(text, forms), forms) for text in ("play 8H", "play 8H S", "play 8H 8S")]
    assert found == forms


def test_a_verb_may_have_several_ranges_of_amounts():
    choices = kit.between("bid", 0, 2) + kit.between("bid", 4, 9)
    assert [bid for bid in range(11) if not is_among(kit.Move("bid", amount=bid), choices)] == [3, 10]


def test_a_seat_that_sits_out_is_passed_over():
    match = begin(WHIST, "10C 10D 10H 10S 10S  JC JC JD JD JH  AC KC KD KH KS")
    match.deal.sit_out(1)
    play(match, "play 10C, play AC")
    assert (match.deal.tricks, match.to_act) == ([0, 0, 1], 2)
    rng = Random(0)
    while not match.sheet:
        assert match.to_act != 1
        match.play(rng.choice([match.deal.greedy(), *match.choices]))
