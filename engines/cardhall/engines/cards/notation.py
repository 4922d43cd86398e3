"""How cards are written and read: `10H`, `T21`, `FOOL`, `JOKER`."""

import re
from collections.abc import Iterable
from typing import Final

from cardhall.engines.cards.values import ALL_CARDS, FOOL, JOKER, RANK, RED_JOKER, SUIT

SUIT_CODES: Final = "CDHST"
RANK_CODES: Final[dict[int, str]] = dict(
    enumerate(("2", "3", "4", "5", "6", "7", "8", "9", "10", *"JCQKA"), 2)
)
_NAMED: Final = {FOOL: "FOOL", JOKER: "JOKER", RED_JOKER: "REDJOKER"}


def code_of(card: int) -> str:
    if card < FOOL:
        return RANK_CODES[RANK[card]] + SUIT_CODES[SUIT[card]]
    return _NAMED.get(card) or f"T{RANK[card]}"


def codes_of(cards: Iterable[int]) -> str:
    return " ".join([code_of(card) for card in cards])


CARDS_BY_CODE: Final[dict[str, int]] = {code_of(card): card for card in ALL_CARDS}
RANKS_BY_CODE: Final[dict[str, int]] = {code: rank for rank, code in RANK_CODES.items()} | {"T": 10}

# These patterns match text that has been through `plain`.
SUIT_PATTERN: Final = "[CDHS]"
RANK_PATTERN: Final = "(?:10|[2-9TJCQKA])"
CARD_PATTERN: Final = rf"(?:FOOL|(?:RED ?)?JOKER|{RANK_PATTERN} ?{SUIT_PATTERN}|T ?(?:2[01]|1[0-9]|[1-9]))"
_CARD_OR_WORD: Final = re.compile(rf"{CARD_PATTERN}(?![^ ])|[^ ]+")
_SIGN_FIRST: Final = re.compile(rf"(?<![^ ])([♣♦♥♠♧♢♡♤])({RANK_PATTERN})(?![^ ])")
_SIGNS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
_FILLERS: Final = str.maketrans(",", " ", "\ufe0e\ufe0f\ufeff\u200b")


def plain(text: str) -> str:
    """What a person typed, in capitals, with single spaces, and with letters for the suit signs."""
    spaced = " ".join(text.translate(_FILLERS).upper().split())
    return _SIGN_FIRST.sub(r"\2\1", spaced).translate(_SIGNS)


def read_cards(text: str) -> tuple[int, ...]:
    """The cards in a text, in order. Raises ValueError with the first word that is no card."""
    cards: list[int] = []
    for word in _CARD_OR_WORD.findall(plain(text)):
        code = word.replace(" ", "")
        card = CARDS_BY_CODE.get(code, CARDS_BY_CODE.get("10" + code[1:]) if code[0] == "T" else None)
        if card is None:
            raise ValueError(word)
        cards.append(card)
    return tuple(cards)
