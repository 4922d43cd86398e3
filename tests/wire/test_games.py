from random import Random

import pytest

from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import RANK
from cardhall.engines.games import banking
from cardhall.engines.text.language import ENGLISH
from cardhall.wire.games import encode_game
from tests.support.matches import play_at_random, start

each_banking_game = pytest.mark.parametrize("game", banking.GAMES, ids=lambda game: game.id)


def sum_of(cards, counting):
    """As the comments on Counting tell a frontend to."""
    ranks = [RANK_CODES[RANK[card]] for card in cards]
    total = sum(counting.values[rank] for rank in ranks)
    if counting.two_aces and ranks == ["A", "A"]:
        total = counting.two_aces
    if "A" in ranks and total + counting.ace_bonus <= counting.target:
        total += counting.ace_bonus
    return total % counting.modulus if counting.modulus else total


@each_banking_game
def test_the_counting_gives_the_engines_worth_of_any_hand(game):
    counting, deal, rng = encode_game(game, ENGLISH).counting, start(game.id).deal, Random(1)
    for _ in range(3_000):
        cards = tuple(rng.sample(game.pack, rng.choice((1, 2, 2, 3, 4, 6))))
        assert sum_of(cards, counting) == deal.worth(cards)


@each_banking_game
def test_the_countings_zones_hold_whole_hands_and_all_of_them(game):
    counting = encode_game(game, ENGLISH).counting

    def look(match):
        deal, numbers = match.deal, match.setup.layout.numbers
        for seat in range(match.setup.seats):
            hands = [deal.felt[numbers[kind][seat]] for kind in counting.zones]
            hands.append(
                tuple(card for kind in counting.joined_zones for card in deal.felt[numbers[kind][seat]])
            )
            second = [deal.felt[numbers["second_hand"][seat]]] if "second_hand" in numbers else []
            assert set(hands) - {()} == {deal.cards(seat), *second} - {()}

    for seed in range(5):
        play_at_random(start(game.id, seed=str(seed), chips=1_000), seed, until=look)
