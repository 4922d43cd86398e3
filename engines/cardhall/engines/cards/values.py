"""A card is a small int. Here are the suits, ranks and packs, and tables that are indexed by card."""

from collections.abc import Iterable
from typing import Final

NONE: Final = -1  # no card, seat, suit, rank or amount

CLUBS: Final = 0  # the suits are 0 to 3, in this order
DIAMONDS: Final = 1
HEARTS: Final = 2
SPADES: Final = 3
TAROTS: Final = 4
JOKERS: Final = 5
SUITS: Final = (CLUBS, DIAMONDS, HEARTS, SPADES)

JACK: Final = 11  # the ranks 2 to 10 are their own numbers, and these follow in the usual order (C5)
CAVALIER: Final = 12  # only in Italian and tarot packs, so a queen is not the jack plus 1
QUEEN: Final = 13
KING: Final = 14
ACE: Final = 15

FOOL: Final = 64
JOKER: Final = 86  # of none of the four suits; a pack may hold several
RED_JOKER: Final = 87  # for a game that tells two jokers apart
CARD_SLOTS: Final = 88  # the length of a table that is indexed by card

# By card, the suit that is printed on it.
SUIT: Final[tuple[int, ...]] = (*[min(card // 16, TAROTS) for card in range(JOKER)], JOKERS, JOKERS)
# By card, its rank.
RANK: Final[tuple[int, ...]] = (*[card % 16 if card < FOOL else card - FOOL for card in range(JOKER)], 0, 1)


def card_of(rank: int, suit: int) -> int:
    """The card of this rank and suit. Equal cards of a doubled pack are the same int."""
    return suit * 16 + rank


def pack_of(ranks: Iterable[int]) -> tuple[int, ...]:
    """The four suits in these ranks, in the order that every shuffle starts from. A rank may come twice."""
    return tuple(sorted(card_of(rank, suit) for rank in ranks for suit in SUITS))


RANKS_32: Final[tuple[int, ...]] = (ACE, KING, QUEEN, JACK, 10, 9, 8, 7)
RANKS_52: Final[tuple[int, ...]] = (*RANKS_32, 6, 5, 4, 3, 2)
PACK_32: Final = pack_of(RANKS_32)  # from the 7 to the ace
PACK_52: Final = pack_of(RANKS_52)  # from the 2 to the ace
PACK_78: Final = pack_of((*RANKS_52, CAVALIER)) + tuple(range(FOOL, JOKER))
ALL_CARDS: Final[tuple[int, ...]] = (*PACK_78, JOKER, RED_JOKER)
SUIT_CARDS: Final[tuple[frozenset[int], ...]] = tuple(
    [frozenset([card for card in ALL_CARDS if SUIT[card] == suit]) for suit in range(JOKERS + 1)]
)

# The two houses of the Damjanicus pack, each from its number 1 to its number 4.
LOWER_HOUSE: Final[tuple[int, ...]] = (7, 8, 9, 10)
UPPER_HOUSE: Final[tuple[int, ...]] = (JACK, QUEEN, KING, ACE)


def by_rank(values: dict[int, int], other: int = 0) -> tuple[int, ...]:
    """A table indexed by card, from a value for each rank. Tarots, jokers and other ranks get `other`."""
    return tuple(values.get(RANK[card], other) if card < FOOL else other for card in range(CARD_SLOTS))


def by_card(values: dict[int, int]) -> tuple[int, ...]:
    """A table indexed by card, from the values of some cards. The others get 0."""
    return tuple(values.get(card, 0) for card in range(CARD_SLOTS))


def heights_of(ranks: Iterable[int]) -> tuple[int, ...]:
    """A table indexed by card, from ranks listed from the top: the higher card has the greater height."""
    return by_rank({rank: 20 - place for place, rank in enumerate(ranks)})


def round_the_corner(top: int) -> tuple[int, ...]:
    """The ranks of the 32-card pack from this one down, with the ace after the 7."""
    place = RANKS_32.index(top)
    return RANKS_32[place:] + RANKS_32[:place]


def least_costly(cards: list[int], costs: list[int]) -> int:
    """Each card has its cost at the same place. Of equals, the first."""
    return cards[costs.index(min(costs))]


def total(values: tuple[int, ...], cards: Iterable[int]) -> int:
    """What the cards are worth by a table that is indexed by card."""
    return sum([values[card] for card in cards])
