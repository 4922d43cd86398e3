from collections import Counter
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest

from cardhall.engines.cards.values import total
from cardhall.engines.games.banking.seventeen_and_four import VALUES
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.sampling import Sampler
from cardhall.engines.sampling.counting import Bin, BinFiller, Quota
from tests.engines.sampling.positions import own_events, turns, twin, unknown_cards
from tests.support.matches import play, start


def agrees(drawn, weights):
    """A chi-square test at the level of 0.1%, with Wilson and Hilferty's critical value."""
    assert set(drawn) <= set(weights)
    scale, degrees = drawn.total() / sum(weights.values()), len(weights) - 1
    statistic = sum((drawn[key] - weight * scale) ** 2 / (weight * scale) for key, weight in weights.items())
    return statistic < degrees * (1 - 2 / (9 * degrees) + 3.09 * sqrt(2 / (9 * degrees))) ** 3


def placement_of(deal, unknown, swap=None):
    return tuple(
        frozenset((swap or {}).get(card, card) for card in cards if card in unknown)
        for cards in deal.felt.cards
    )


def fitting_placements(match):
    """By the rules alone: every order of the unknown cards is played again."""
    unknown, fitting = unknown_cards(match), set()
    for order in permutations(unknown):
        swap = dict(zip(unknown, order, strict=True))
        placement = placement_of(match.deal, unknown, swap)
        if placement not in fitting and twin(match, swap) is not None:
            fitting.add(placement)
    return fitting


def test_the_chi_square_test_notices_a_bias():
    assert agrees(Counter(a=210, b=195, c=195), dict.fromkeys("abc", 1))
    assert not agrees(Counter(a=260, b=170, c=170), dict.fromkeys("abc", 1))


@pytest.mark.parametrize(
    ("game", "seats", "seed", "placements"),
    [
        ("libera", 3, 6, 12),
        ("libera", 4, 1, 12),
        ("two-headed-lion", 3, 1, 30),
        ("rainbow-satire", 4, 4, 24),
        ("rose", 4, 1, 90),
    ],
)
def test_every_fitting_placement_is_as_likely_as_another(game, seats, seed, placements):
    setup = Setup(find_game(game), seats, {"max_deals": 1})
    match = next(match for match in turns(setup, seed, never="open") if len(unknown_cards(match)) <= 6)
    fitting, unknown = fitting_placements(match), unknown_cards(match)
    assert len(fitting) == placements
    sampler, rng = Sampler(setup, own_events(match)), Random(0)
    drawn = Counter(placement_of(sampler.sample(rng), unknown) for _ in range(500))
    assert agrees(drawn, dict.fromkeys(fitting, 1))


def test_an_unseen_bust_is_as_likely_as_the_orders_of_the_pack_that_give_it():
    match = play(start("seventeen-and-four", "10C KD 7C 9C 8C QD"), "bank 20, bet 1, bet 1, hit")
    orders = Counter(
        tuple(sorted(VALUES[card] for card in cards))
        for cards in permutations(unknown_cards(match), 3)
        if total(VALUES, cards[:2]) < 21 < total(VALUES, cards)
    )
    sampler, rng = Sampler(match.setup, own_events(match)), Random(0)
    drawn = Counter(
        tuple(sorted(VALUES[card] for card in sampler.sample(rng).cards(0))) for _ in range(2_000)
    )
    assert agrees(drawn, orders)


def test_filling_is_uniform_under_overlapping_masks_and_a_quota():
    values = (0, 0, 1, 1, 2, 2, 3)
    bins = [Bin(2, 0b0111110), Bin(2, 0b1111011), Bin(3, 0b1101111)]
    ways = [
        places
        for places in product(range(3), repeat=7)
        if all(places.count(place) == each.room for place, each in enumerate(bins))
        if all(bins[place].may_hold >> card & 1 for card, place in enumerate(places))
        if sum(values[card] for card, place in enumerate(places) if place < 2) == 5
    ]
    filler, rng = BinFiller(list(range(7)), bins, [Quota((0, 1), values, 5)]), Random(0)
    drawn = Counter()
    for _ in range(3_000):
        places = {card: place for place, cards in enumerate(filler.draw(rng)) for card in cards}
        drawn[tuple(places[card] for card in range(7))] += 1
    assert len(ways) == 15 and agrees(drawn, dict.fromkeys(ways, 1))


def test_bins_that_cannot_be_filled_give_nothing():
    assert BinFiller([0, 1], [Bin(1, 0b01), Bin(1, 0b01)], []).draw(Random(0)) is None
