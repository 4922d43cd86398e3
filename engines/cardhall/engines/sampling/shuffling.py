"""A shuffle that compiles. `Random.shuffle` would take a third of a sample's time."""

from random import Random


def shuffle(cards: list[int], rng: Random) -> None:
    chance = rng.random
    for last in range(len(cards) - 1, 0, -1):
        other = int(chance() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
