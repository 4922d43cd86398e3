"""What holds for the greedy policy of every game, a plugin's included."""

import runpy
from dataclasses import replace
from random import Random

import pytest

from cardhall.engines import kit
from cardhall.engines.bots.boards import board_setup, entrant_scores, rotations
from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.conformance.snapshot import changes, snapshot
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import all_games
from cardhall.engines.rules.moves import notation
from cardhall.engines.sampling import Sampler
from tests.support.plugins import HEARTS as HEARTS_PACKAGE

HEARTS = runpy.run_path(str(HEARTS_PACKAGE / "cardhall_hearts" / "__init__.py"))["GAME"]
GAMES = all_games() | {"hearts": HEARTS}
TABLES = [(game.id, seats) for game in GAMES.values() for seats in sorted(game.seats)]


def positions(game, seats, size, events):
    """Of matches in which one move in five is random, so that greedy meets what it would never do."""
    setup, rng = kit.Setup(GAMES[game], seats), Random(0)
    match = None
    for number in range(size):
        if match is None or match.result is not None:
            match = Match(setup, pack_source(setup.pack, f"greedy/{number}"), events)
        yield match
        match.play(any_of(match.choices, rng) if rng.random() < 0.2 else match.deal.greedy())


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_move_is_legal_and_changes_nothing(game, seats):
    for match in positions(game, seats, 600, events=False):
        before = snapshot(match.deal) if match.turn % 10 == 0 else None
        match.check(match.deal.greedy())
        assert before is None or not changes(before, match.deal)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_move_does_not_depend_on_cards_that_the_mover_cannot_know(game, seats):
    rng, other_deals = Random(1), 0
    for match in positions(game, seats, 180, events=True):
        if rng.random() < 0.3:
            sampler = Sampler(match.setup, match.seen_by(match.to_act, match.anchor))
            for guess in (sampler.sample(rng), sampler.sample(rng)):
                other_deals += guess.felt.cards != match.deal.felt.cards
                assert guess.greedy() == match.deal.greedy()
    assert other_deals > 20


@pytest.mark.parametrize("game", GAMES)
def test_it_beats_random_play(game):
    setup, rng, scores = board_setup(GAMES[game]), Random(0), []
    for board in range(120 if game == "baccarat" else 25):
        tables = []
        for lineup in rotations(setup, ["greedy"] + ["random"] * (len(setup.sides) - 1)):
            match = Match(setup, pack_source(setup.pack, f"greedy/{board}"), events=False)
            while match.result is None:
                is_greedy = lineup[match.to_act] == "greedy"
                match.play(match.deal.greedy() if is_greedy else any_of(match.choices, rng))
            tables.append((lineup, match.sheet))
        scores.append(entrant_scores(setup, tables)["greedy"])
    mean = sum(scores) / len(scores)
    assert mean > 2 * sum((score - mean) ** 2 for score in scores) ** 0.5 / len(scores)


def hearts(pack, moves, deals=3):
    """Seat 0 is forehand, and nothing is passed in the fourth deal."""
    standing = kit.Standing(deals, 3, (0, 0, 0, 0), (0, 0, 0, 0), {})
    match = Match(kit.Setup(HEARTS), pack_source(HEARTS.pack, "", [pack]), standing=standing)
    for move in moves.split():
        match.play(match.read(f"play {move}"))
    return notation(match.deal.greedy())


HEARTS_PACK = (
    "2C 3C 4C 5C 6C 7C 8C 9C 2S 3S 4S 5S 6S  AC 2D 3D 4D 5D 6D 7D 8D 9D 10D 7S 8S 9S "
    "KC JD KD AD 2H 3H 4H 5H 6H 7H 10S JS AS  QC JC 10C 8H 9H 10H JH QH KH AH QS KS QD"
)


def test_a_plugin_whose_cards_are_penalties_passes_and_throws_the_worst():
    assert hearts("QS AH 2C 3C 4C 5C 2D 3D 4D 5D 2S 3S 4S", "", deals=0) == "pass QS"
    assert hearts(HEARTS_PACK, "2C AC KC") == "play QC"  # the highest that loses
    assert hearts(HEARTS_PACK, "2C AC KC QC 7S AS") == "play QS"


@pytest.mark.parametrize(
    ("moves", "chosen"),
    [
        (kit.between("bid", 3, 9), "bid 3"),
        ([*kit.between("bid", 3, 9), kit.Move("pass")], "pass"),
        ([kit.Move("name", suit=kit.HEARTS), kit.Move("name", suit=kit.SPADES)], "name H"),
        ([kit.Move("ask", cards=(kit.card_of(kit.ACE, kit.SPADES),))], "ask AS"),  # which it does not hold
    ],
)
def test_a_plugin_gets_a_legal_answer_to_any_opening(moves, chosen):
    class Opening(HEARTS.deal):
        def opening_moves(self):
            return moves

    setup = kit.Setup(replace(HEARTS, deal=Opening))
    assert notation(Match(setup, pack_source(setup.pack, "", [HEARTS_PACK])).deal.greedy()) == chosen
