"""The order of ranks in each suit, as a deal's notes state it, so that a frontend can sort a hand."""

from collections.abc import Mapping
from typing import Any, Final

from cardhall.engines.cards.values import DIAMONDS, HEARTS, NONE, RANK, SUITS, TAROTS
from cardhall.engines.text.phrases import CATALOGUE, Phrase

TAROT_RANKS: Final = tuple(range(21, -1, -1))

RankOrders = tuple[tuple[int, tuple[int, ...]], ...]


def rank_orders(notes: Mapping[tuple[str, int], Phrase]) -> RankOrders:
    """Each suit whose order a note states, with its ranks from the top.

    The note `ranks` holds for all four suits, or for the one that it names. `red_ranks` then holds for
    hearts and diamonds, and `angel` puts one tarot above another.
    """
    orders: dict[int, tuple[int, ...]] = {}
    for name, suits in (("ranks", SUITS), ("red_ranks", (DIAMONDS, HEARTS))):
        phrase = notes.get((name, NONE))
        if phrase is not None:
            for ranks in _arguments(phrase, "ranks")[:1]:
                orders |= {suit: tuple(ranks) for suit in _arguments(phrase, "suit") or suits}
    angel = notes.get(("angel", NONE))
    exchanged = [] if angel is None else [RANK[card] for card in _arguments(angel, "card")]
    if len(exchanged) == 2:
        other = {exchanged[0]: exchanged[1], exchanged[1]: exchanged[0]}
        orders[TAROTS] = tuple([other.get(rank, rank) for rank in TAROT_RANKS])
    return tuple(sorted(orders.items()))


def _arguments(phrase: Phrase, kind: str) -> list[Any]:
    kinds = CATALOGUE[phrase.key].arguments.values()
    return [value for each, value in zip(kinds, phrase.values, strict=True) if each == kind]
