"""What OpenSpiel does not have of the classics' rules, and what must hold of every example."""

import ast
import re
from importlib.resources import files
from inspect import getsourcefile
from pathlib import Path

import pytest

from benchmarks.examples import example_games
from cardhall.engines.cards.notation import codes_of, read_cards
from cardhall.engines.conformance.suite import check_table
from cardhall.engines.conformance.survey import Survey
from cardhall.engines.languages.checking import faults_in_words
from cardhall.engines.rules.events import Acted
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View
from tests.support.matches import legal, play, play_at_random, refusal
from tests.support.repeats import repeats
from tests.support.toys import begin

GAMES = example_games()
TABLES = [(name, seats) for name in GAMES if name != "hearts" for seats in GAMES[name].seats]
QUICK_TABLES = [(name, seats) for name, seats in TABLES if seats == max(GAMES[name].seats)]


def account(match):
    return [(item.seats, item.points, Speaker().cite(item.why)) for item in match.sheet[0].items]


@pytest.mark.parametrize(("name", "seats"), repeats(QUICK_TABLES, TABLES))
def test_the_game_conforms_and_is_sampled(name, seats):
    report = check_table(GAMES[name], seats, repeats(1, 6))
    assert ([fault.detail for fault in report.faults], report.warnings) == ([], ())
    failed, decisions = Survey().add(GAMES[name], seats, repeats(1, 10), "")
    assert failed < decisions / 100


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_game_is_short_imports_only_the_kit_and_cites_rules_that_its_rulebook_has(game):
    source = Path(getsourcefile(game.deal)).read_text()
    assert len(source.splitlines()) <= 200
    imports = [
        ast.unparse(node) for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    ours = [line for line in imports if "cardhall" in line]
    assert all(re.match(r"from cardhall\.engines( import kit$|\.kit import)", line) for line in ours)
    package, _, path = game.rulebook.partition(":")
    rules = set(re.findall(r"\*\*([A-Z]\d+)\*\*", files(package).joinpath(path).read_text()))
    assert set(re.findall(r"\b[A-Z]\d+\b", source)) <= rules
    assert faults_in_words(game) == []


def test_o2_o7_oh_hell_goes_down_to_one_card_and_up_again():
    match, sizes = begin(GAMES["oh-hell"], most_cards=3), []
    while match.result is None:
        sizes.append(len(match.deal.hand(0)))
        play_at_random(match, until=lambda match: len(match.sheet) == len(sizes))
    assert sizes == [3, 2, 1, 2, 3]


def test_e2_the_left_bower_is_a_trump_and_is_sorted_as_one():
    match = begin(GAMES["euchre"], "AH 9C 10C JC QC  JD 9S 10S JS QS  KC AC KS AS 9D  10D QD KD AD 9H  10H")
    play(match, "make H, discard 10D, together, play AH")
    assert refusal(match, "play 9S") == "E6: you hold a trump, so you must play one"
    assert codes_of(View(match.setup, match.seen_by(SPECTATOR)).card_order) == "JH JD AH KH QH 10H 9H"


def test_z4_z7_an_eight_names_a_suit_and_cards_left_cost_their_numbers():
    match = begin(
        GAMES["crazy-eights"], "8C 2H 3H 4H 5H 6H 7H  8D 10S AS 2S KC 3C 4C  9D", seats=2, most_draws=1
    )
    assert refusal(match, "play 8C") == "Z4: name a suit with an eight, and with no other card"
    assert legal(play(match, "play 8C H")) == {"draw", *[f"play 8D {suit}" for suit in "CDHS"]}
    play(match, ", ".join(f"draw, pass, play {rank}H" for rank in range(2, 8)))
    assert account(match) == [((1,), -128, "Z7: left in hand: 2C 3C 4C 5C 6C 7C 9C 10C KC 8D 2S 10S AS")]


def test_r7_r8_melds_lie_apart_and_a_run_grows_card_by_card():
    match = begin(GAMES["gin-rummy"], "2H 3H 4H KC KD KH 9C 9D 9H AC  5H 6H 7H KS 2S 4S 6S 8S 10S QS  QD")
    play(match, "take, knock QD, meld 4H 2H 3H, meld KC KD KH, meld 9C 9D 9H, done")
    assert legal(match) == {"add 5H to 2H", "add KS to KC", "done"}
    play(match, "add 5H to 2H, add 6H to 2H, add 7H to 2H")
    zones = View(match.setup, match.seen_by(SPECTATOR)).zones()
    melds = {zone.id: codes_of(sight.card for sight in sights) for zone, sights in zones if "meld" in zone.id}
    assert melds == {"meld.1/0": "2H 3H 4H 5H 6H 7H", "meld.2/0": "KC KD KH", "meld.3/0": "9C 9D 9H"}
    assert account(play(match, "done, done")) == [((0,), 49, "R9: deadwood of 1 against 50")]


def test_r10_the_deal_ends_when_both_give_back_what_they_took():
    match = play(
        begin(GAMES["gin-rummy"], "2H 3H 4H KC KD KH 9C 9D 9H AC  5H 6H 7H KS 2S 4S 6S 8S 10S QS  QD"),
        "take, discard QD, take, discard QD",
    )
    assert account(match) == [((0, 1), 0, "R6: nobody knocked")]
    assert all(event.move in match.moves for event in match.seen_by(SPECTATOR) if isinstance(event, Acted))


def test_p3_p4_p5_a_card_takes_its_equal_before_a_sum_and_may_sweep():
    match = begin(GAMES["scopa"], "5C 5H 2S 3S  KD 5D AC  5S KC 4D")
    assert legal(match) == {
        "take 5D 5C",
        "take 5D 5H",
        "play AC",
        "take KD 5C 5H",
        "take KD 5C 2S 3S",
        "take KD 5H 2S 3S",
    }
    assert refusal(match, "play KD") == "P4: KD can take, so it must"
    assert refusal(match, "take 5D 2S 3S").startswith("P3: a card takes one of its own value")
    play(match, "take KD 5H 5C, take 5S 3S 2S")
    assert match.deal.sweeps == [0, 1]


def test_p2_three_kings_on_the_table_are_shuffled_back():
    assert len(begin(GAMES["scopa"], "KC KD KH 2C").packs()) == 2


@pytest.mark.parametrize(
    ("first_pile", "items"),
    [
        ("7C 7H 7S 6D", [((0,), "P8: the best primiera, 81"), ((1,), "P7: the most cards, 36")]),
        ("7D 7C 7H", [((0,), "P7: the settebello, 7D"), ((1,), "P8: the best primiera, 75")]),
        ("2D 3D 4D 5D 6D AD", [((0,), "P7: the most diamonds, 6"), ((1,), "P7: the settebello, 7D")]),
    ],
)
def test_p7_p8_scopas_points(first_pile, items):
    deal, cards = begin(GAMES["scopa"]).deal, read_cards(first_pile)
    deal.felt.cards[deal.taken[0]] = cards
    deal.felt.cards[deal.taken[1]] = tuple(card for card in deal.setup.pack if card not in cards)
    scored = [(item.seats, Speaker().cite(item.why)) for item in deal.score()]
    assert len(scored) == 4 and set(items) <= set(scored)


TOP = "10H 10H QC QS QS QH QH QD QD JC JC JS "
SECOND = "QC JS JH JH JD JD AD 10D 10D KD KD 9D "
CLUBS = "AD 9D AC AC 10C 10C KC KC 9C 9C AH AH "


def doppelkopf(pack, moves):
    return play(begin(GAMES["doppelkopf"], pack, max_deals=1), moves)


def play_highest(match):
    while match.result is None:
        cards = [move for move in match.choices if move.cards]
        match.play(max(cards, key=lambda move: match.deal.heights[move.card]))
    return match


def test_d2_d6_a_trump_is_no_card_of_its_printed_suit_and_the_first_of_two_wins():
    match = doppelkopf(CLUBS + TOP, "pass, pass, pass, pass, play AC")
    assert len(legal(match) - {"re"}) == len(set(TOP.split()))
    match = doppelkopf("AH" + TOP[3:] + "AH" + SECOND[2:], "pass, pass, pass, pass, play AH")
    assert legal(match) == {"play AH", "contra"}
    assert play(match, "play AH").deal.winning() == 0


def test_d3_nobody_is_told_who_holds_the_other_queen_of_clubs():
    one, other = (
        doppelkopf(pack, "pass, pass, pass, pass") for pack in (TOP + SECOND + CLUBS, TOP + CLUBS + SECOND)
    )
    assert (one.deal.re, other.deal.re) == ((0, 1), (0, 2))
    assert one.seen_by(0) == other.seen_by(0) and one.deal.allies(0) == other.deal.allies(0) == (0,)


def test_d7_d8_d9_the_score_of_a_deal_in_which_re_takes_every_trick():
    match = doppelkopf(TOP + SECOND + CLUBS, "pass, pass, pass, pass, re")
    assert "re" not in legal(match)
    row = play_highest(match).sheet[0]
    whys = [Speaker().say(item.why) for item in row.items if item.seats == (0, 1)]
    assert whys[:6] == [
        "seat 0 and seat 1 won, with 240 card points",
        *[f"the losers have under {points}" for points in (90, 60, 30)],
        "the losers took no trick",
        "re was announced",
    ]
    assert whys.count("seat 0 caught a fox") == 1
    assert row.sides == ((0, 1), (2, 3)) and row.points == (len(whys) + 1,) * 2 + (-len(whys) - 1,) * 2


def test_d4_d8_a_soloist_wins_or_loses_three_times_as_much():
    row = play_highest(doppelkopf(TOP + SECOND + CLUBS, "solo D")).sheet[0]
    assert (row.sides, row.points) == (((0,), (1, 2, 3)), (15, -5, -5, -5))


@pytest.mark.parametrize(("lead", "re"), [("9D", (0, 1)), ("10H", (0,))])
def test_d5_the_first_other_to_take_a_trick_joins_a_marriage(lead, re):
    match = doppelkopf(
        "10H 10H QC QC 9D 9S 9S KS KS 10S 10S AS  QS QS QH QH QD QD JC JC JS JS JH JH",
        "marry, pass, pass, pass",
    )
    assert "re" not in legal(match)
    play(match, f"play {lead}")
    while match.deal.bride >= 0:
        match.play(max(match.choices, key=lambda move: match.deal.heights[move.card]))
    assert match.deal.re == re and "re" in legal(match)
