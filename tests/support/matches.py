"""Sets up matches in the rulebooks' notation."""

from random import Random

import pytest

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.cards.notation import code_of, codes_of, read_cards
from cardhall.engines.errors import IllegalMove
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import notation, spelled_out
from cardhall.engines.views import View


def start(game, *packs, players=None, seed="", **options):
    """A match on these packs, each of which may stop short."""
    setup = Setup(find_game(game), players, options)
    return Match(setup, pack_source(setup.pack, seed, packs))


def blocks(game, size, *hands, players=None):
    """A pack that deals these cards first in each block of `size`, forehand's first, and others after."""
    named = [read_cards(hand) for hand in hands]
    spare = [card for card in Setup(find_game(game), players).pack if not any(card in hand for hand in named)]
    return codes_of(
        card for hand in named for card in [*hand, *(spare.pop(0) for _ in range(size - len(hand)))]
    )


def play(match, moves):
    """Make moves that are separated by commas."""
    for text in moves.split(","):
        match.play(match.read(text), referee=True)
    return match


def play_at_random(match, seed=0, until=lambda match: False):
    rng = Random(seed)
    while match.result is None and not until(match):
        match.play(any_of(match.choices, rng))
    return match


def legal(match):
    return {notation(move) for move in spelled_out(match.choices)}


def refusal(match, text):
    """What the mover is told of an illegal move."""
    with pytest.raises(IllegalMove) as refused:
        match.play(match.read(text))
    return str(refused.value)


def sees(match, viewer):
    return {code_of(card) for card in View(match.setup, match.seen_by(viewer)).face_up()}
