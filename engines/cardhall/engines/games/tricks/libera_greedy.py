"""How the greedy player helps to name the Libera."""

from functools import cache

from cardhall.engines.cards.values import CARD_SLOTS, LOWER_HOUSE, PACK_32, RANK, SUIT, UPPER_HOUSE, total
from cardhall.engines.rules.moves import Move


def fits(libera: int, naming: Move) -> bool:
    house = LOWER_HOUSE if RANK[libera] in LOWER_HOUSE else UPPER_HOUSE
    if naming.verb == "suit":
        return SUIT[libera] == naming.suit
    if naming.verb == "house":
        return (naming.kind == "lower") == (house == LOWER_HOUSE)
    return house[naming.amount - 1] == RANK[libera]


def promise(card: int, libera: int) -> int:
    """The card's hand points, and the cards that it may win."""
    same_house = (RANK[card] in LOWER_HOUSE) == (RANK[libera] in LOWER_HOUSE)
    if SUIT[card] == SUIT[libera]:
        return 12 if card == libera else 5 if same_house else 4
    return 6 if RANK[card] == RANK[libera] else 1 if same_house else 0


@cache
def prospects(namings: tuple[Move, ...]) -> tuple[int, ...]:
    """By card: its mean promise over the Liberas that these namings leave, in 32nds."""
    left = [libera for libera in PACK_32 if all(fits(libera, naming) for naming in namings)]
    table = [0] * CARD_SLOTS
    for card in PACK_32:
        table[card] = sum([promise(card, libera) for libera in left]) * 32 // len(left)
    return tuple(table)


def best_naming(hand: tuple[int, ...], fixed: tuple[Move, ...], moves: list[Move]) -> Move:
    return max(moves, key=lambda move: total(prospects((*fixed, move)), hand))
